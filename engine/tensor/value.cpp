#include "tensor/value.hpp"

#include <array>
#include <utility>

namespace opscope {

Value::Value() noexcept = default;
Value::Value(Kind kind) noexcept : kind(kind) {}
Value::Value(Kind kind, const Value* items, size_t count) : kind(kind) {
  for (size_t i = 0; i < count; ++i) add(items[i]);
}
Value::Value(Kind kind, int64_t number) noexcept : kind(kind), integer(number), real(double(number)) {}
Value::Value(bool flag) noexcept : Value(Kind::Bool, int64_t{flag}) {}
Value::Value(double number) noexcept : Value(Scalar(number)) {}
Value::Value(const Scalar& number) noexcept
    : kind(number.integral ? Kind::Int : Kind::Float), integer(number.integer), real(number.real) {}
Value::Value(std::string_view text) : kind(Kind::Text), text(text) {}
Value::Value(const char* text) : Value(std::string_view(text)) {}
Value::Value(DType dtype) : Value(name_of(dtype)) {}

Value::Value(const Ints& numbers) : kind(Kind::Tuple) {
  for (const int64_t number : numbers) add(number);
}

Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) { return *this = Value(other); }
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value Value::tensor(int64_t slot) noexcept { return {Kind::Tensor, slot}; }

bool Value::is_number() const noexcept { return is_bool() || is_int() || is_float(); }
bool Value::is_list() const noexcept { return kind == Kind::List || kind == Kind::Sequence; }
bool Value::is_tuple() const noexcept { return kind == Kind::Tuple || kind == Kind::Sequence; }
bool Value::is_sequence() const noexcept { return is_list() || is_tuple(); }
int Value::size() const noexcept { return int(items.size()); }

Scalar Value::scalar() const noexcept {
  Scalar number = real;
  number.integer = integer;
  number.integral = !is_float();
  return number;
}

bool Value::truthy() const noexcept {
  if (is_number()) return real != 0;
  if (is_text()) return !text.empty();
  if (is_sequence() || kind == Kind::Dict) return !items.empty();
  return !is_none();
}

const char* Value::type_name() const noexcept {
  static constexpr std::array names{"NoneType", "bool",  "int",  "float", "str",      "list",
                                    "list",     "tuple", "dict", "slice", "ellipsis", "Tensor"};
  return names[size_t(kind)];
}

Value& Value::add(Value item) {
  items.push_back(std::move(item));
  return *this;
}

Value& Value::add(Value key, Value item) {
  keys.push_back(std::move(key));
  return add(std::move(item));
}

Value& Value::add(const char* key, const Ints& numbers) { return add(key, Value(numbers)); }

Value& Value::add(const char* key, const Value& item) { return add(Value(key), item); }

const Value* Value::find(const Value& key) const noexcept {
  for (size_t i = 0; i < keys.size(); ++i) {
    if (keys[i] == key) return &items[i];
  }
  return nullptr;
}

bool Value::operator==(const Value& other) const noexcept {
  if (is_number() && other.is_number()) return scalar() == other.scalar();
  if (is_sequence() && other.is_sequence()) return items == other.items;
  return kind == other.kind && (integer == other.integer || is_text()) && text == other.text &&
         items == other.items && keys == other.keys;
}

bool Value::operator==(const char* other) const noexcept { return is_text() && text == other; }

}  // namespace opscope
