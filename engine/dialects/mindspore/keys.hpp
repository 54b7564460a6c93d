#pragma once

#include "dialects/common/subscript.hpp"

// What reading and assigning through `x[...]` share. Ints, None and forward slices make views. Anything else
// goes through older code, which hands the indices to a gather or scatter kernel.
namespace opscope::mindspore {

inline constexpr SubscriptRules subscript_rules{
    .error = value_error,
    .index_dtypes = dtypes::signed_integers,
    .checks_mask_shape = false,
    .index = {.negative = NegativeIndex::Wrap, .error_type = runtime_error}};

/// A slice's bounds, which are brought into [0, length] as if it ran forwards.
struct Bounds {
  int64_t start;
  int64_t stop;
  int64_t step;

  /// Below 0 if the bounds are the wrong way round for the step.
  int64_t span() const { return step < 0 ? start - stop : stop - start; }
};

int64_t step_of(Args& args, const Value& slice);
Bounds bounds_of(Args& args, const Value& slice, Ref x, int64_t axis);

/// A list that holds anything but numbers counts as a tuple.
bool is_tuple_key(const Value& key);
/// The key as a tuple, with slices in place of its ellipsis. `scalar_error` is for one item on rank 0.
Value spell_out(Args& args, Ref x, const Value& key, const char* scalar_error);

inline bool is_slice(const Value& item) { return item.kind == Value::Kind::Slice; }
bool is_mask(const Args& args, const Value& item);
/// Whether the item is a mask without a true cell.
bool selects_nothing(const Args& args, const Value& item);
bool keeps_view(Args& args, const Value& item);
/// How many of x's axes the item uses up.
int axes_of(const Args& args, const Value& item);

/// The subscript code takes tensors of up to 8 axes.
void require_few_axes(int64_t rank);
/// Refuses an int, or one in a list, that is out of range. A list that selects nothing becomes False.
void check_numbers(Value& item, Ref x, int64_t axis);

}  // namespace opscope::mindspore
