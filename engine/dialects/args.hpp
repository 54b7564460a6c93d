#pragma once

#include "dialects/binding.hpp"

namespace opscope {

/// A parameter, by name or alias, or by its position among the call's parameters (a layer's constructor
/// parameters are not counted). One word, to keep the many call sites small.
class Key {
 public:
  Key(const char* name) : word_(reinterpret_cast<uintptr_t>(name)) {}
  Key(int position) : word_(uintptr_t(position)) {}

  bool is_position() const { return word_ < 64; }
  int position() const { return int(word_); }
  const char* name() const {
    return reinterpret_cast<const char*>(word_);
  }  // NOLINT(performance-no-int-to-ptr)

 private:
  uintptr_t word_;
};

/// The bound arguments of a call, as a lowering function sees them. An accessor refuses a value of the wrong
/// type with the dialect's `argument_type_error`. A name that the signature lacks reads as None, so that
/// several signatures can share one function.
class Args {
 public:
  Args(const Binding& binding, Lowered& lowered) : binding_(binding), lowered_(lowered) {}

  const Value& operator[](Key key) const noexcept;
  /// Whether the signature has this parameter.
  bool has(Key key) const noexcept;
  /// Whether the caller passed it.
  bool given(Key key) const noexcept;
  bool is_none(Key key) const { return (*this)[key].is_none(); }

  Ref tensor(Key key);
  /// A list or tuple of tensors.
  Refs tensors(Key key);
  /// Takes a bool, and an integer tensor of one element, as Python's `__index__` does.
  int64_t integer(Key key);
  int64_t integer_or(Key key, int64_t if_none);
  /// An int as a list of one, a sequence of ints, or an integer tensor's values. `*rest` may hold one
  /// sequence.
  Ints ints(Key key);
  /// A Python number, or a tensor of one element.
  Scalar number(Key key);
  /// Python's truth value.
  bool flag(Key key) const { return (*this)[key].truthy(); }
  const std::string& text(Key key) const;
  DType dtype_or(Key key, DType if_none) const;
  /// Which of the parameter's 'word' types was passed, counted from 0. Any other value raises `error`.
  int choice(Key key, const char* error) const;

  // The same, for a value inside an argument. `key` names it in messages.
  Ref to_tensor(const Value& value, Key key);
  int64_t to_integer(const Value& value, Key key);
  Ints to_ints(const Value& value, Key key);
  /// The tensor that `value.is_tensor()` stands for.
  Ref ref(const Value& value) const noexcept;

  /// Refuses an argument's type. `expected` is in Python's terms, such as "int | tuple[int]".
  [[noreturn]] void refuse_type(Key key, const char* expected, const char* error = nullptr) const;
  /// Refuses an argument's value. `expected` is a condition without words, such as "> 0".
  [[noreturn]] void refuse_value(Key key, const char* expected, const char* error) const;
  /// The parameter's name, for messages.
  Value name_of(Key key) const;

  const Dialect& dialect() const { return *binding_.overload->dialect; }
  Program& program() const { return lowered_.program; }
  /// The dotted name that was called.
  const std::string& callee() const { return binding_.overload->name; }
  bool is_layer() const noexcept { return binding_.signature->is_layer; }
  bool is_method() const;
  /// What `#` stood for in the name.
  int dimensions() const { return binding_.overload->dimensions; }
  template <class T = int>
  T variant() const {
    return T(binding_.overload->variant);
  }

  /// Records surprising behaviour that this call meets, for the user to see.
  [[gnu::always_inline]] void quirk(const char* rule, Details details = {}) const {
    details.size() == 0 ? note(rule, false) : note(rule, details.begin(), details.size(), false);
  }
  /// As `quirk`, where the real result depends on threads or stray memory, or the real process crashes.
  [[gnu::always_inline]] void unspecified(const char* rule, Details details = {}) const {
    details.size() == 0 ? note(rule, true) : note(rule, details.begin(), details.size(), true);
  }
  /// Ends an in-place call: the argument `target` becomes `result`, which is `assign(target, ...)` or a view
  /// of it.
  Value in_place(Ref target, Ref result);

 private:
  int index_of(Key key) const noexcept;
  void note(const char* rule, bool is_unspecified) const;
  void note(const char* rule, const Detail* details, size_t count, bool is_unspecified) const;

  const Binding& binding_;
  Lowered& lowered_;
};

}  // namespace opscope
