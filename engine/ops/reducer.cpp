#include "ops/reducer.hpp"

namespace opscope {

bool Reduction::picks() const {
  return reducer != Reducer::Sum && reducer != Reducer::Mean && reducer != Reducer::Product;
}

Scalar Reduction::neutral(DType dtype) const {
  if (!picks()) return reducer == Reducer::Product ? 1 : 0;
  return picks_largest() ? Scalar::bottom(dtype) : Scalar::top(dtype);
}

Accumulator::Accumulator(const Reduction& reduction, DType dtype)
    : reduction_(reduction),
      value_((reduction.picks() && reduction.start ? *reduction.start : reduction.neutral(dtype))
                 .as(reduction.sums_in_float64 ? DType::Float64 : dtype)) {}

bool Accumulator::wins(const Scalar& value) const {
  const bool takes_any = winner_ < 0 && !reduction_.start;
  if (value.is_nan()) {
    // Among several NaNs, an arg-reduction names the first.
    if (value_.is_nan() && reduction_.reducer >= Reducer::ArgMax) return false;
    return reduction_.nan == NanRule::KeepIfFirst ? takes_any : reduction_.nan != NanRule::Skip;
  }
  if (value_.is_nan()) return reduction_.nan == NanRule::Restart;
  if (takes_any || (reduction_.picks_largest() ? value_ < value : value < value_)) return true;
  return reduction_.tie == TieRule::Last && value == value_;
}

void Accumulator::add(const Scalar& value) {
  if (!reduction_.picks()) {
    value_ = reduction_.reducer == Reducer::Product ? value_ * value : value_ + value;
  } else if (wins(value)) {
    value_ = value;
    winner_ = count_;
  }
  ++count_;
}

Scalar Accumulator::result(int64_t divisor) const {
  if (reduction_.reducer >= Reducer::ArgMax) return winner_ < 0 ? 0 : winner_;
  if (reduction_.reducer != Reducer::Mean) return value_;
  if (!value_.integral) return value_.real / double(divisor);
  if (divisor == -1) return value_ * -1;
  return divisor == 0 ? 0 : value_.integer / divisor;
}

}  // namespace opscope
