#pragma once

#include "kernels/alike.hpp"
#include "kernels/pool.hpp"
#include "kernels/simd.hpp"

namespace opscope::kernels {

/// What a sum is divided by.
struct Divisor {
  double value = 1;
  bool applies = false;
};

/// Pooling over the height and the width; the depth passes through.
struct Pass : Pooling {
  Fold fold;
  Divisor divisor;
  /// Each window is divided by the cells that it counts instead.
  bool counts;

  const Slide& rows() const { return slides[1]; }
  const Slide& columns() const { return slides[2]; }
  Divisor divisor_for(double counted) const { return counts ? Divisor{counted, true} : divisor; }
};

// A fold says how two vectors become one; `earlier` comes first in row-major order. Kernels keep to that
// order for a maximum, which is how a tie between -0 and 0 comes out as in a framework's scalar loop.

template <class Element, Fold How>
class Folding {
 public:
  using T = Element;
  using V = Vector<T>;
  static constexpr Fold how = How;
  static constexpr bool sums = How == Fold::Sum;

  Folding(const Pass& pass, const Divisor& divisor)
      : start(splat<T>(pass.start)), divisor_(T(divisor.value)), divides_(divisor.applies) {}

  V operator()(V earlier, V later) const {
    if constexpr (sums)
      return earlier + later;
    else if constexpr (How == Fold::LastLargest)
      return larger(later, earlier);
    else if constexpr (How == Fold::LargestOrNan)
      return larger(earlier, later) | xsimd::bitwise_cast(later != later);
    else
      return larger(earlier, later);
  }

  /// A part of a window, made fit to be its beginning.
  V started(V part) const { return (*this)(start, part); }

  /// Notices NaN and infinity at one addition a vector, where handling NaN would take two more instructions
  /// for each fold.
  template <size_t N>
  void watch(const std::array<V, N>& cells) {
    static_assert(N == 1 || N == 2 || N == 4);
    if constexpr (watches && N == 4)
      probe_ += (cells[0] + cells[1]) + (cells[2] + cells[3]);
    else if constexpr (watches && N == 2)
      probe_ += cells[0] + cells[1];
    else if constexpr (watches)
      probe_ += cells[0];
  }
  /// The same by multiplying zero, for a loop of little else: processors compare and add in the same units.
  void watch_aside(const Square<T>& cells) {
    V product(0);
    for (const V& vector : cells) product *= vector;
    watch(std::array{product});
  }
  bool met_only_finite() const { return !watches || xsimd::all(probe_ - probe_ == V(0)); }

  template <size_t N>
  void finish(std::array<V, N>& folded) const {
    if constexpr (sums) {
      if (!divides_) return;
      stay_a_branch();
      for (V& vector : folded) vector /= divisor_;
    }
  }
  V finished(V folded) const {
    std::array one{folded};
    finish(one);
    return one[0];
  }

  V start;

 private:
  static constexpr bool watches =
      std::is_floating_point_v<T> && (How == Fold::Largest || How == Fold::LastLargest);

  V probe_{0};
  V divisor_;
  bool divides_;
};

/// Calls `visit(Folding<T, How>*)` with a null pointer of the type that does the job.
template <class Visit>
auto with_folding(DType dtype, Fold fold, Visit visit) {
  const auto floats = [&]<class T>(T) {
    if (fold == Fold::Sum) return visit(static_cast<Folding<T, Fold::Sum>*>(nullptr));
    if (fold == Fold::LargestOrNan) return visit(static_cast<Folding<T, Fold::LargestOrNan>*>(nullptr));
    return visit(static_cast<Folding<T, Fold::Largest>*>(nullptr));
  };
  if (dtype == DType::Int32) return visit(static_cast<Folding<int32_t, Fold::Largest>*>(nullptr));
  if (dtype == DType::Int64) return visit(static_cast<Folding<int64_t, Fold::Largest>*>(nullptr));
  if (fold == Fold::LastLargest) return visit(static_cast<Folding<float, Fold::LastLargest>*>(nullptr));
  return dtype == DType::Float32 ? floats(float{}) : floats(double{});
}

// These are false if a fold that does not handle NaN may have met a cell that is not finite.

/// All the passes of a pooling.
bool run_passes(const Pooling& pooling, Fold fold, const Division& division, PoolScratch& scratch);

/// Any pass, tap by tap, except for the columns that are `done`.
bool pool_directly(const Pass& pass, Range done = {});

/// out[i] = fold(start, in[i]), for some cells.
void fold_start_in(const Pooling& pooling, Fold fold, std::byte* out, const std::byte* in, ptrdiff_t cells);

/// Regular columns only, and `running_bytes` of channels or more: constant time a window, however wide.
bool pool_running(const Pass& pass, Scratch& scratch);
inline constexpr ptrdiff_t running_bytes = 4 * vector_bytes;

}  // namespace opscope::kernels
