// Reading `x[...]`. The key is rewritten as the one that means in Python what this one means to MindSpore.
#include "dialects/common/checks.hpp"
#include "dialects/common/indices.hpp"
#include "dialects/mindspore/keys.hpp"
#include "dialects/mindspore/lowerings.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

void rewrite_slice(Args& args, Value& item, Ref x, int64_t axis, bool has_arrays) {
  const Bounds bounds = bounds_of(args, item, x, axis);
  if (bounds.step > 0) return;
  if (has_arrays) {
    args.quirk("mindspore/backward-slice-bounds");
    if (bounds.span() < 0) args.unspecified("mindspore/backward-slice-never-ends");
    item.items[0] = item.items[1] = 0;
    return;
  }
  if (x.size() == 0) args.unspecified("mindspore/nothing-to-read");
  if (!item[0].is_none()) item.items[0] = bounds.start;
  if (!item[1].is_none()) item.items[1] = bounds.stop;
  if (x.size() > 0 && item[0] == Value(x.dim(axis))) args.unspecified("mindspore/backward-slice-past-end");
}

/// The slicing kernel has a fast path for a result that differs from x in the size of one axis, which copies
/// the other axes as they are, if there is more than one block to copy.
Ref slice_by_kernel(Args& args, Ref x, const Value& key, Ref sliced) {
  Value forwards = key;
  bool is_reversed = false;
  int resized = 0;
  int64_t axis = 0;
  for (int place = 0; place < key.size(); ++place) {
    Value& item = forwards.items[size_t(place)];
    if (item.is_int()) return sliced;
    if (item.is_none()) continue;
    if (sliced.dim(place) != x.dim(axis)) {
      if (sliced.shape().slice(0, place + 1).product() == 1) return sliced;
      ++resized;
    } else if (x.dim(axis) > 1 && !keeps_view(args, item)) {
      item.items[0] = item.items[1] = item.items[2] = Value();
      is_reversed = true;
    }
    ++axis;
  }
  if (resized != 1 || !is_reversed) return sliced;
  args.quirk("mindspore/reversal-is-ignored");
  return Subscript(args, x, forwards, subscript_rules).read();
}

}  // namespace

Value get_item(Args& args) {
  const Ref x = args.tensor(0);
  const Value& given = args[1];
  // None, a bool or a tensor as the whole key is allowed one axis fewer.
  if (given.kind != Value::Kind::Ellipsis)
    require_few_axes(x.rank() + (given.is_none() || given.is_bool() || given.is_tensor() ? 1 : 0));
  if (given.is_bool() && given.truthy()) return unsqueeze(x, {0});
  Value key = spell_out(args, x, given, given.is_int() ? type_error : value_error);
  bool is_view = true;
  bool has_arrays = false;
  int64_t rank = x.rank();
  for (const Value& item : key.items) {
    is_view &= keeps_view(args, item);
    has_arrays |= !is_slice(item) && !keeps_view(args, item);
    rank += axes_of(args, item) == 0 ? 1 : 0;
  }
  bool has_empty_mask = false;
  int64_t axis = 0;
  for (Value& item : key.items) {
    if (is_slice(item)) rewrite_slice(args, item, x, axis, has_arrays);
    check_numbers(item, x, axis);
    if (item.is_bool() && !item.truthy()) reject(index_error, "mindspore/false-index");
    has_empty_mask |= selects_nothing(args, item);
    axis += axes_of(args, item);
  }
  const Subscript cells(args, x, is_view ? given : key, subscript_rules);
  const Ints shape = cells.shape();
  if (is_tuple_key(given)) require_few_axes(is_view ? shape.size() : rank);
  if (is_view) return cells.read();

  if (is_tuple_key(given)) {
    // An empty mask also loses the axes that the tuple does not reach.
    const int64_t kept = shape.size() - (has_empty_mask ? x.rank() - axis : 0);
    if (has_arrays && (x.size() == 0 || shape.contains(0)))
      return full(args.program(), x.dtype(), shape.slice(0, kept), 0);
  } else if (is_mask(args, given)) {
    require_same_shape(args.ref(given).shape(), x.shape().slice(0, axis), value_error);
    if (has_empty_mask) return cells.read();
  } else if (given.is_tensor()) {
    require_dtype(args, 1, args.ref(given), widened_indices, type_error);
    if (shape.contains(0)) check_unused_index(x, args.ref(given), 0, subscript_rules.index);
  }
  require_dtype(args, 0, x, kernel_dtypes, type_error);
  return has_arrays ? cells.read() : copy(slice_by_kernel(args, x, key, cells.read()));
}

}  // namespace opscope::mindspore
