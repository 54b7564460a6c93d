#include "kernels/scratch.hpp"

#include <utility>

namespace opscope::kernels {

void* Scratch::take_bytes(int64_t bytes) {
  if (bytes <= inline_bytes) return inline_.data();
  if (storage_ == nullptr || storage_->size() < bytes) {
    release();
    storage_ = new Storage(bytes);
  }
  return storage_->data();
}

[[gnu::noinline]] void Scratch::release() noexcept { delete std::exchange(storage_, nullptr); }

}  // namespace opscope::kernels
