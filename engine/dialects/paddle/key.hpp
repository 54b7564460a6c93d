#pragma once

#include "dialects/paddle/paddle.hpp"

namespace opscope::paddle {

/// What stands between the brackets. Paddle applies it in three passes: ints and slices, then each None, then
/// the index arrays. It counts the places of the last two wrongly.
struct SubscriptKey {
  SubscriptKey(Args& args, Ref x, const Value& key);

  /// The first two passes. A plain assignment of a tensor places each None by yet another count.
  Ref basic_view(Args& args, Ref x, bool for_plain_write = false) const;
  bool has_lone_mask() const { return arrays.size() == 1 && arrays[0].dtype() == DType::Bool; }
  bool arrays_are_apart() const {
    return !arrays.empty() && indexed_axes[-1] - indexed_axes[0] >= indexed_axes.size();
  }
  /// Where the arrays' own axes go.
  int64_t result_axis() const { return arrays_are_apart() ? 0 : indexed_axes[0]; }

  /// The ints and slices, with a whole slice for every other axis that is named.
  Value basic{Value::Kind::Tuple};
  /// For each None and lone bool. Counted before ints remove their axes.
  Ints new_axes;
  Ints removed_axes;
  /// Index arrays and masks. A lone bool is a mask on its new axis.
  Refs arrays;
  /// The axes that they cover. No None is counted, although each has made an axis by then.
  Ints indexed_axes;
  /// Paddle keeps room for two such places an axis, and lone bools have taken more.
  bool overruns = false;
};

}  // namespace opscope::paddle
