#pragma once

#include <optional>

#include "tensor/scalar.hpp"

namespace opscope {

enum class Reducer : uint8_t { Max, Min, Sum, Mean, Product, ArgMax, ArgMin };

/// What NaN does to a maximum, named after the effect of the comparison that a framework's loop makes.
enum class NanRule : uint8_t {
  /// `x > best || isnan(x)`: any NaN makes the result NaN, and the last one wins.
  Propagate,
  /// `x > best`: NaN never wins.
  Skip,
  /// `x > best`, starting from the first cell: NaN stays only if it comes first.
  KeepIfFirst,
  /// `best > x ? best : x`: NaN wins, and loses to whatever follows it.
  Restart,
};

/// Whether a NaN replaces the best so far, after the first cell.
constexpr bool nan_enters(NanRule rule) { return rule == NanRule::Propagate || rule == NanRule::Restart; }
/// Whether a number replaces a best that is NaN.
constexpr bool nan_leaves(NanRule rule) { return rule == NanRule::Skip || rule == NanRule::Restart; }

enum class TieRule : uint8_t { First, Last };

struct Reduction {
  Reducer reducer = Reducer::Max;
  NanRule nan = NanRule::Propagate;
  TieRule tie = TieRule::First;
  /// What a maximum or minimum starts from, such as -FLT_MAX. A cell must beat it to win, and an empty window
  /// yields it. Left out, the first cell that the NaN rule allows wins, and an empty window yields infinity.
  std::optional<Scalar> start = std::nullopt;
  /// A sum of integers is kept in float64, which rounds it from 2^53 on, and is then cast back.
  bool sums_in_float64 = false;

  bool picks() const;
  bool picks_largest() const { return reducer == Reducer::Max || reducer == Reducer::ArgMax; }
  /// The value that changes no result. It takes no account of `start`.
  Scalar neutral(DType dtype) const;
  bool operator==(const Reduction& other) const = default;
};

/// The scalar definition of a reduction, fed one value at a time.
class Accumulator {
 public:
  Accumulator(const Reduction& reduction, DType dtype);

  void add(const Scalar& value);
  /// A mean is divided by `divisor`; in integers it truncates.
  Scalar result(int64_t divisor) const;
  /// Which of the added values was picked, or -1.
  int64_t winner() const { return winner_; }

 private:
  bool wins(const Scalar& value) const;

  Reduction reduction_;
  Scalar value_;
  int64_t count_ = 0;
  int64_t winner_ = -1;
};

}  // namespace opscope
