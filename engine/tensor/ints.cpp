#include "tensor/ints.hpp"

#include <algorithm>
#include <cmath>

#include "tensor/failure.hpp"

namespace opscope {

void Ints::hold(int64_t item) noexcept {
  size_ = 1;
  items_[0] = item;
}

void Ints::hold(const int64_t* items, size_t count) {
  size_ = 0;
  for (size_t i = 0; i < count; ++i) push_back(items[i]);
}

Ints::Ints(const Ints& other) noexcept { *this = other; }

Ints& Ints::operator=(const Ints& other) noexcept {  // NOLINT(bugprone-unhandled-self-assignment): harmless
  // Element by element: for a few items, WebAssembly's memory.copy costs more than the loop.
  const int count = other.size_;
  for (size_ = 0; size_ < count; ++size_) items_[size_] = other.items_[size_];
  return *this;
}

Ints Ints::filled(int64_t count, int64_t value) {
  Ints result;
  while (result.size_ < count) result.push_back(value);
  return result;
}

Ints Ints::range(int64_t from, int64_t to) {
  Ints result;
  for (int64_t i = from; i < to; ++i) result.push_back(i);
  return result;
}

int64_t Ints::at(int64_t index) const {
  expect(index >= -size_ && index < size_, "the axis exists");
  return (*this)[index];
}

void Ints::push_back(int64_t value) {
  if (size_ == capacity) past_limit("limit/rank", {{"limit", limits::rank}});
  items_[size_++] = value;
}

void Ints::insert(int64_t index, int64_t value) { *this = slice(0, index) + Ints{value} + slice(index); }

void Ints::erase(int64_t index) { *this = without({index < 0 ? index + size_ : index}); }

Ints Ints::slice(int64_t from, int64_t to) const {
  const auto clamp = [&](int64_t i) { return std::clamp<int64_t>(i < 0 ? i + size_ : i, 0, size_); };
  return pick(range(clamp(from), clamp(to)));
}

Ints Ints::with(int64_t index, int64_t value) const {
  Ints result = *this;
  result[index] = value;
  return result;
}

Ints Ints::pick(const Ints& indices) const {
  Ints result;
  for (const int64_t index : indices) result.push_back((*this)[index]);
  return result;
}

Ints Ints::without(const Ints& indices) const {
  Ints result;
  for (int i = 0; i < size_; ++i) {
    if (!indices.contains(i)) result.push_back(items_[i]);
  }
  return result;
}

Ints Ints::reversed() const {
  Ints result = *this;
  std::reverse(result.begin(), result.end());
  return result;
}

Ints Ints::sorted() const {
  // Insertion, because std::sort is several kilobytes of code for lists this short.
  Ints result;
  for (const int64_t item : *this) {
    result.insert(std::upper_bound(result.begin(), result.end(), item) - result.begin(), item);
  }
  return result;
}

int Ints::find(int64_t value) const noexcept {
  const int64_t* found = std::find(begin(), end(), value);
  return found == end() ? -1 : int(found - begin());
}

int Ints::count(int64_t value) const noexcept { return int(std::count(begin(), end(), value)); }

bool Ints::any_below(int64_t bound) const noexcept {
  return std::any_of(begin(), end(), [&](int64_t item) { return item < bound; });
}

bool Ints::has_repeats() const {
  return std::any_of(begin(), end(), [&](int64_t item) { return count(item) > 1; });
}

int64_t Ints::product() const {
  // Zeros are left out of the bound, so that the strides of an empty tensor cannot wrap either.
  double bound = 1;
  uint64_t product = 1;
  for (const int64_t item : *this) {
    bound *= item == 0 ? 1 : std::fabs(double(item));
    product *= uint64_t(item);
  }
  if (bound > double(limits::shape_elements)) {
    past_limit("limit/elements", {{"shape", *this}, {"limit", limits::shape_elements}});
  }
  return int64_t(product);
}

bool Ints::operator==(const Ints& other) const noexcept {
  if (size_ != other.size_) return false;
  for (int i = 0; i < size_; ++i) {
    if (items_[i] != other.items_[i]) return false;
  }
  return true;
}

Ints Ints::operator+(const Ints& other) const {
  Ints result = *this;
  for (const int64_t item : other) result.push_back(item);
  return result;
}

}  // namespace opscope
