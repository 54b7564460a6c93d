#pragma once

#include <array>
#include <cstddef>

#include "tensor/storage.hpp"

namespace opscope::kernels {

/// Working memory that counts against the memory limits. A little of it is inline, so that a tiny call
/// allocates nothing.
class Scratch {
 public:
  Scratch() {}  // NOLINT(modernize-use-equals-default): `Scratch{}` must not zero the inline bytes
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  [[gnu::always_inline]] ~Scratch() {
    if (storage_ != nullptr) release();
  }

  /// Room for `count` elements, with `Storage::slack` after them. It replaces what an earlier call gave.
  template <class T>
  T* take(int64_t count) {
    return static_cast<T*>(take_bytes(count * int64_t{sizeof(T)}));
  }

 private:
  static constexpr int64_t inline_bytes = 512;

  void* take_bytes(int64_t bytes);
  void release() noexcept;

  alignas(16) std::array<std::byte, inline_bytes + Storage::slack> inline_;
  Storage* storage_ = nullptr;
};

}  // namespace opscope::kernels
