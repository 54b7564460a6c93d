#include "wire.hpp"

#include "handles.hpp"

namespace opscope::wire {
namespace {

using Kind = Value::Kind;

constexpr double largest_exact = 0x1p53;
constexpr double half_range = 0x1p32;

std::vector<double> buffer(1024);

class Writer {
 public:
  explicit Writer(std::span<const Tensor> tensors) : tensors_(tensors) {}

  void write(const Value& value) {
    if (value.is_int() && !(value.real > -largest_exact && value.real < largest_exact)) {
      const auto bits = uint64_t(value.integer);
      put(big_int_tag);
      put(value.real < 0 ? double(value.integer >> 32) : double(bits >> 32));
      return put(double(uint32_t(bits)));
    }
    const bool named = value.kind == Kind::Tuple && !value.keys.empty();
    put(named ? named_tuple_tag : int(value.kind));
    if (named || value.is_text()) {
      put(double(value.text.size()));
      for (const char byte : value.text) put(uint8_t(byte));
    }
    if (value.is_number()) put(value.real);
    if (value.is_tensor()) put(handles::add(tensors_[size_t(value.integer)]));
    if (value.kind < Kind::Sequence || value.kind > Kind::Slice) return;
    put(value.size());
    for (size_t i = 0; i < value.items.size(); ++i) {
      if (i < value.keys.size()) write(value.keys[i]);
      write(value.items[i]);
    }
  }

 private:
  void put(double word) {
    if (used_ == buffer.size()) reserve(2 * used_);
    buffer[used_++] = word;
  }

  std::span<const Tensor> tensors_;
  size_t used_ = 0;
};

}  // namespace

double* reserve(size_t words) {
  if (buffer.size() < words) buffer.resize(words);
  return buffer.data();
}

double* words() { return buffer.data(); }

Value read(const double*& at, int& next_tensor) {
  const auto tag = int(*at++);
  if (tag == big_int_tag) {
    Value value = int64_t(uint64_t(int64_t(at[0])) << 32 | uint32_t(at[1]));
    value.real = at[0] * half_range + at[1];
    at += 2;
    return value;
  }
  Value value(tag == named_tuple_tag ? Kind::Tuple : tag == str_tag ? Kind::Text : Kind(tag));
  value.integer = tag == str_tag ? 1 : 0;
  if (tag == named_tuple_tag || value.is_text()) {
    value.text.resize(size_t(*at++));
    for (char& byte : value.text) byte = char(uint8_t(*at++));
  }
  if (value.is_number()) {
    value.real = *at++;
    value.integer = Scalar(value.real).integer;
  }
  if (value.is_tensor()) value.integer = next_tensor++;
  if (value.kind < Kind::Sequence || value.kind > Kind::Slice) return value;
  const auto count = size_t(*at++);
  value.items.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    if (tag == named_tuple_tag || value.kind == Kind::Dict) value.keys.push_back(read(at, next_tensor));
    value.add(read(at, next_tensor));
  }
  return value;
}

void write(const Value& value, std::span<const Tensor> tensors) { Writer(tensors).write(value); }

}  // namespace opscope::wire
