#pragma once

#include <array>
#include <cstddef>

#include "tensor/dtype.hpp"

namespace opscope::kernels {

/// The taps of one window that lie inside the input.
struct Span {
  ptrdiff_t first;
  ptrdiff_t count;
  /// This axis's factor in a mean's divisor.
  ptrdiff_t counted;
};

/// The windows along one axis. The default is an axis of one cell that passes through.
struct Slide {
  ptrdiff_t length = 1;
  ptrdiff_t count = 1;
  ptrdiff_t dilation = 1;
  /// No window has more taps.
  ptrdiff_t size = 1;
  /// The windows in [even_from, even_to) have all their taps, and start at `origin + window * stride`.
  ptrdiff_t even_from = 0;
  ptrdiff_t even_to = 1;
  ptrdiff_t origin = 0;
  ptrdiff_t stride = 1;
  /// The other windows, in order.
  const Span* uneven = nullptr;

  ptrdiff_t even_count() const { return even_to - even_from; }
  /// How many windows from this one on have its shape and are evenly spaced.
  ptrdiff_t alike_from(ptrdiff_t window) const {
    return window >= even_from && window < even_to ? even_to - window : 1;
  }
  /// Whether every window starts at `origin + window * stride`, has adjacent taps, and meets the input.
  bool is_regular() const {
    return dilation == 1 && even_count() > 0 && span(0).count > 0 && span(count - 1).count > 0;
  }
  /// Enough for a running fold to repay.
  bool overlaps_much() const { return int64_t{size - 1} * count >= 4 * int64_t{length} && is_regular(); }
  bool passes_through() const { return length == 1 && count == 1 && span(0).count == 1; }
  [[gnu::noinline]] Span span(ptrdiff_t window) const {
    if (window < even_from) return uneven[window];
    return window < even_to ? Span{origin + window * stride, size, size} : uneven[window - even_count()];
  }
};

/// Pooling between contiguous boxes of shape [planes, depth, height, width, channels]. Channels-first data
/// has 1 channel in this sense, and its channels are planes.
struct Pooling {
  static constexpr int axes = 3;

  /// float32, float64, int32 or int64.
  DType dtype;
  /// The vector after the last cell may be written too, so it is a later box's or `Storage::slack`.
  std::byte* out;
  const std::byte* in;
  ptrdiff_t planes;
  std::array<Slide, axes> slides;
  ptrdiff_t channels;
  /// The element that each window starts from.
  const std::byte* start;
  /// Which cells it can beat in a maximum: none, only -infinity, or numbers too.
  enum class Start : uint8_t { Neutral, AboveInfinity, AboveSome } start_rank;
  /// The box is part of a tensor that is too large to come from a cache.
  bool is_far = false;

  ptrdiff_t input_cells() const {
    return planes * slides[0].length * slides[1].length * slides[2].length * channels;
  }
};

/// Of an input of floats.
bool holds_nan(const Pooling& pooling);

}  // namespace opscope::kernels
