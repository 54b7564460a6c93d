#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "tensor/ints.hpp"
#include "tensor/scalar.hpp"

namespace opscope {

/// A Python value: an argument, a result, or a detail of an error. It holds no tensor data.
struct Value {
  enum class Kind : uint8_t {
    None,
    Bool,
    Int,
    Float,
    /// Also a dtype, unless `integer` is 1.
    Text,
    /// A JavaScript array: a tuple or a list, whichever the framework accepts.
    Sequence,
    List,
    Tuple,
    Dict,
    /// Items: start, stop, step.
    Slice,
    Ellipsis,
    /// `integer` is a position in the tensors that travel with the value.
    Tensor,
  };

  Kind kind = Kind::None;
  int64_t integer = 0;
  double real = 0;
  /// Also the type name of a named tuple.
  std::string text;
  std::vector<Value> items;
  /// A dict's keys, or a named tuple's fields.
  std::vector<Value> keys;

  Value() noexcept;
  explicit Value(Kind kind) noexcept;
  [[gnu::always_inline]] Value(Kind kind, std::initializer_list<Value> items)
      : Value(kind, items.begin(), items.size()) {}
  Value(bool flag) noexcept;
  template <std::integral T>
  Value(T number) : Value(Kind::Int, int64_t(number)) {}
  Value(double number) noexcept;
  Value(const Scalar& number) noexcept;
  Value(std::string_view text);
  Value(const char* text);
  Value(DType dtype);
  /// A tuple of ints.
  Value(const Ints& numbers);

  // Out of line, so that each is in the binary once.
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  static Value tensor(int64_t slot) noexcept;
  [[gnu::always_inline]] static Value tuple(std::initializer_list<Value> items) {
    return items.size() == 0 ? Value(Kind::Tuple) : Value(Kind::Tuple, items);
  }
  [[gnu::always_inline]] static Value list(std::initializer_list<Value> items = {}) {
    return items.size() == 0 ? Value(Kind::List) : Value(Kind::List, items);
  }
  static Value dict() { return Value(Kind::Dict); }

  bool is_none() const { return kind == Kind::None; }
  bool is_bool() const { return kind == Kind::Bool; }
  /// A bool is not an int here, although it is in Python: most frameworks tell them apart.
  bool is_int() const { return kind == Kind::Int; }
  bool is_float() const { return kind == Kind::Float; }
  bool is_text() const { return kind == Kind::Text; }
  bool is_tensor() const { return kind == Kind::Tensor; }
  // Out of line, where a call is smaller than the body.
  [[gnu::pure]] bool is_number() const noexcept;
  [[gnu::pure]] bool is_list() const noexcept;
  [[gnu::pure]] bool is_tuple() const noexcept;
  [[gnu::pure]] bool is_sequence() const noexcept;
  [[gnu::pure]] int size() const noexcept;

  const Value& operator[](int64_t index) const { return items[size_t(index)]; }
  Scalar scalar() const noexcept;
  /// Python's truth value.
  bool truthy() const noexcept;
  /// Python's name for the type, for messages.
  const char* type_name() const noexcept;

  Value& add(Value item);
  /// Adds a dict entry or a named tuple's field.
  Value& add(Value key, Value item);
  // The same, with the temporaries made here and not at each of many callers.
  template <class T>
    requires std::is_scalar_v<T>
  [[gnu::noinline]] Value& add(T item) {
    return add(Value(item));
  }
  template <class T>
    requires std::is_scalar_v<T>
  [[gnu::noinline]] Value& add(const char* key, T item) {
    return add(key, Value(item));
  }
  Value& add(const char* key, const Ints& numbers);
  Value& add(const char* key, const Value& item);
  const Value* find(const Value& key) const noexcept;

  /// Deep equality. An int equals the float of the same value, and a list a tuple.
  bool operator==(const Value& other) const noexcept;
  bool operator==(const char* other) const noexcept;

 private:
  Value(Kind kind, int64_t number) noexcept;
  Value(Kind kind, const Value* items, size_t count);
};

}  // namespace opscope
