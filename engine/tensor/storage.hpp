#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace opscope {

/// The bytes behind a tensor and its views, counted against the memory limits. Also used for scratch.
class Storage {
 public:
  /// Vector loads may read this many bytes past the end. Only pooling writes there, in its own output.
  static constexpr size_t slack = 64;

  /// The bytes are not initialised.
  explicit Storage(int64_t bytes);
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  ~Storage();

  std::byte* data() const { return data_; }
  template <class T>
  T* as() const {
    return reinterpret_cast<T*>(data_);
  }
  int64_t size() const { return size_; }

  std::shared_ptr<Storage> clone() const;

  static int64_t live_bytes();
  /// The most bytes that were live at once since the last call.
  static int64_t take_peak_bytes();

  /// The real framework does not guarantee these values.
  bool unspecified = false;

 private:
  int64_t size_;
  void* block_;
  std::byte* data_;
};

}  // namespace opscope
