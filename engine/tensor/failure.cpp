#include "tensor/failure.hpp"

#include <span>
#include <utility>

namespace opscope {
namespace {

/// A note outlives the tensors of its call, so it names their type instead.
void forget_tensors(Value& value) {
  if (value.is_tensor()) value = value.type_name();
  for (Value& item : value.items) forget_tensors(item);
}

}  // namespace

Detail::Detail(const char* name, int64_t number) noexcept
    : name_(name), kind_(Kind::Integer), integer_(number) {}
Detail::Detail(const char* name, double number) noexcept : name_(name), kind_(Kind::Real), real_(number) {}
Detail::Detail(const char* name, DType dtype) noexcept : name_(name), kind_(Kind::DType), dtype_(dtype) {}
Detail::Detail(const char* name, const char* text) noexcept : name_(name), kind_(Kind::Text), text_(text) {}
Detail::Detail(const char* name, const Ints& numbers) noexcept
    : name_(name), kind_(Kind::Ints), ints_(&numbers) {}
Detail::Detail(const char* name, const Value& value) noexcept
    : name_(name), kind_(Kind::Value), value_(&value) {}

Value Detail::value() const {
  switch (kind_) {
    case Kind::Integer:
      return integer_;
    case Kind::Real:
      return real_;
    case Kind::DType:
      return dtype_;
    case Kind::Text:
      return text_;
    case Kind::Ints:
      return *ints_;
    case Kind::Value:
      break;
  }
  return *value_;
}

Note::Note(const char* rule, const Detail* details, size_t count) : rule(rule), details(Value::dict()) {
  for (const Detail& detail : std::span(details, count)) this->details.add(detail.name(), detail.value());
  forget_tensors(this->details);
}

Failure::Failure(Kind kind, const char* type, Note note) : kind(kind), type(type), note(std::move(note)) {}

void fail(Failure::Kind kind, const char* type, const char* rule, const Detail* details, size_t count) {
  throw Failure(kind, type, {rule, details, count});
}

void expect(bool condition, const char* assumption) {
  if (!condition) unmodelled("engine/assumption", {{"assumption", assumption}});
}

}  // namespace opscope
