#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "tensor/limits.hpp"

namespace opscope {

/// A short list of integers: a shape, strides, axes or pad widths. It lives inline and has no destructor,
/// which keeps allocations and exception clean-up code out of every dialect.
class Ints {
 public:
  static constexpr int capacity = 2 * limits::rank;

  Ints() : size_(0) {}
  /// Most lists hold one item, which need not pass through memory.
  [[gnu::always_inline]] Ints(std::initializer_list<int64_t> items) {
    items.size() == 1 ? hold(*items.begin()) : hold(items.begin(), items.size());
  }
  Ints(const Ints& other) noexcept;
  Ints& operator=(const Ints& other) noexcept;

  static Ints filled(int64_t count, int64_t value);
  /// from, from + 1, ..., to - 1
  static Ints range(int64_t from, int64_t to);

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  /// A negative index counts from the end, as in Python.
  int64_t& operator[](int64_t index) { return items_[index < 0 ? index + size_ : index]; }
  int64_t operator[](int64_t index) const { return items_[index < 0 ? index + size_ : index]; }
  /// As `[]`, and checked.
  int64_t at(int64_t index) const;
  int64_t* begin() { return items_; }
  int64_t* end() { return items_ + size_; }
  const int64_t* begin() const { return items_; }
  const int64_t* end() const { return items_ + size_; }

  void push_back(int64_t value);
  void insert(int64_t index, int64_t value);
  void erase(int64_t index);

  /// Python's `items[from:to]`.
  Ints slice(int64_t from, int64_t to = capacity) const;
  Ints with(int64_t index, int64_t value) const;
  Ints pick(const Ints& indices) const;
  Ints without(const Ints& indices) const;
  Ints reversed() const;
  Ints sorted() const;

  /// The index of the first match, or -1.
  int find(int64_t value) const noexcept;
  bool contains(int64_t value) const { return find(value) >= 0; }
  int count(int64_t value) const noexcept;
  bool all_equal(int64_t value) const { return count(value) == size_; }
  bool any_below(int64_t bound) const noexcept;
  bool has_repeats() const;
  /// Refuses a product past `limits::shape_elements`, so that it cannot wrap.
  int64_t product() const;

  bool operator==(const Ints& other) const noexcept;
  /// Concatenation.
  Ints operator+(const Ints& other) const;

 private:
  void hold(const int64_t* items, size_t count);
  void hold(int64_t item) noexcept;

  int size_;  // NOLINT(modernize-use-default-member-init): `hold` sets it, and callers need not
  int64_t items_[capacity];  // NOLINT(modernize-avoid-c-arrays)
};

/// Division that rounds down or up for negative numerators too. The denominator is positive.
constexpr int64_t floor_div(int64_t a, int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }
constexpr int64_t ceil_div(int64_t a, int64_t b) { return a / b + (a % b > 0 ? 1 : 0); }
constexpr int64_t floor_mod(int64_t a, int64_t b) { return a % b + (a % b < 0 ? b : 0); }

}  // namespace opscope
