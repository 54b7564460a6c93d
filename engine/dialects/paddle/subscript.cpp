#include "dialects/common/indices.hpp"
#include "dialects/paddle/key.hpp"

namespace opscope::paddle {
namespace {

/// The view in which the arrays index neighbouring axes, from `result_axis` on.
Ref indexed_view(Args& args, const SubscriptKey& key) {
  const Ref view = key.basic_view(args, args.tensor(0));
  if (!key.new_axes.empty()) require_room_for_axes(view.rank());
  if (!key.arrays_are_apart()) return view;
  return permute(view, key.indexed_axes + Ints::range(0, view.rank()).without(key.indexed_axes));
}

/// Index tensors of one shape. Their dtypes are left to the kernels, which may never look.
Refs broadcast_indices(Args& args, const SubscriptKey& key, bool whole_masks, const char* error) {
  Refs indices;
  for (const Ref array : key.arrays) {
    for (const Ref index : array.dtype() == DType::Bool ? true_positions(array) : Refs{array}) {
      indices.push_back(index);
      if (whole_masks || array.dtype() != DType::Bool || array.rank() == 1) continue;
      args.quirk("paddle/mask-beside-array");
      break;
    }
  }
  Ints shape;
  for (const Ref index : indices) shape = require_broadcast(shape, index.shape(), error);
  for (Ref& index : indices) index = index.shape() == shape ? index : broadcast_to(supported(index), shape);
  return indices;
}

Ints selected_shape(Ref view, const Refs& indices, int64_t axis) {
  return slices_along(axis, {}).walk_shape(view.shape(), indices[0].shape(), int(indices.size()));
}

/// Offsets are unsigned in the kernels that index a view through its strides.
void check_strides(Args& args, Ref view) {
  for (int axis = 0; axis < view.rank(); ++axis) {
    if (view.layout().strides[axis] < 0 && view.dim(axis) > 1)
      args.unspecified("paddle/backward-slice-with-array");
  }
}

/// Those kernels look at the first index before they find that there is nothing to do. False if so.
bool kernel_runs(Args& args, Ref view, const Refs& indices, bool is_empty) {
  supported(view);
  require_index(args, 1, indices[0]);
  if (is_empty) return false;
  for (const Ref index : indices) require_index(args, 1, index);
  check_strides(args, view);
  return true;
}

/// The path for a strided tensor or an empty index, through `gather` or `gather_nd`. It forgets to move
/// neighbouring indexed axes to the front, and so indexes the leading axes.
Ref read_slowly(Args& args, Ref view, const SubscriptKey& key, const Refs& indices) {
  supported(indices[0]);
  for (const Ref index : indices) {
    if (index.size() > 0) require_same_dtype(indices[0], index, value_error);
  }
  const bool takes_rows = key.has_lone_mask() && indices.size() == 1;
  require_kernel(args, 0, view, every_dtype - (takes_rows ? only(DType::Float16) : dtypes::halves));
  const Ref taken =
      gathered(args, view, indices, slices_along(0, checked_index(takes_rows ? index_error : value_error)));
  if (key.result_axis() == 0) return taken;
  args.quirk(has_plain_strides(args.tensor(0)) ? "paddle/empty-index-loses-axis"
                                               : "paddle/strided-index-takes-first-axes");
  if (key.has_lone_mask()) return taken;
  const int64_t first = indices[0].rank();
  const int64_t rest = first + key.result_axis();
  return permute(taken, Ints::range(first, rest) + Ints::range(0, first) + Ints::range(rest, taken.rank()));
}

/// The view's layout, counted from the tensor's first cell. Before a write through an index, the whole tensor
/// is made contiguous, and is then still written through this layout.
Layout layout_within(Args& args, Ref view) {
  const Layout& whole = args.tensor(0).layout();
  args.quirk(whole.is_contiguous() ? "paddle/index-spills" : "paddle/strided-write");
  Layout layout = view.layout();
  layout.offset -= whole.offset;
  return layout;
}

Ref gather_unchecked(Args& args, Ref view, const Refs& indices, const Addressing& addressing) {
  const Ref x = args.tensor(0);
  if (!has_stray_index(view, indices, addressing)) return gather(view, indices, {addressing});
  return gather(reshape(x, {x.size()}), {unchecked_offsets(layout_within(args, view), indices, addressing)},
                {slices_along(0, unchecked_offset)});
}

/// The kernels walk a view's axes from `first` on in the order of their strides, whatever the order of the
/// other side.
Ref in_storage_order(Ref x, int first = 0) {
  for (int axis = first; axis < x.rank(); ++axis) {
    for (int later = axis + 1; later < x.rank(); ++later) {
      if (x.layout().strides[axis] < x.layout().strides[later]) x = swap_axes(x, axis, later);
    }
  }
  return x;
}

void fill_masked(Args& args, Ref view, const SubscriptKey& key, Ref value, bool is_view) {
  const Ref x = args.tensor(0);
  const Ref mask = key.arrays[0];
  supported(x);
  if (mask.rank() < view.rank()) require_room_for_axes(view.rank());
  const int axis = mask.dim(0) == view.dim(0) || mask.rank() == view.rank() ? 0 : 1;
  if (axis != key.result_axis()) args.quirk("paddle/masked-fill-moves-axis");
  const Ref aligned = reshape(mask, mask.shape() + Ints::filled(view.rank() - axis - mask.rank(), 1));
  const Ref selected = require_broadcast_to(aligned, view.shape(), value_error);
  if (is_view) check_strides(args, view);
  if (!is_view || x.layout().is_contiguous()) {
    assign(view, where(selected, value, view));
    return;
  }
  // What is not selected goes to a spare cell in front.
  const Layout stale = layout_within(args, in_storage_order(view));
  const Ref offsets =
      reshape(cell_offsets(args.program(), stale.shape, stale.strides, stale.offset + 1), view.shape());
  const Ref spaced = scatter_flat(pad(reshape(x, {x.size()}), {{1}, {0}}), broadcast_to(value, view.shape()),
                                  where(selected, offsets, scalar(args.program(), DType::Int64, 0)),
                                  unchecked_offset, {.addressing = {}, .ordered = true});
  assign(x, reshape(slice(spaced, 0, 1, x.size()), x.shape()));
}

Ref assigned_values(Args& args) {
  const DType dtype = args.tensor(0).dtype();
  return args[2].is_sequence() ? cast(literal_tensor(args, args[2]), dtype)
                               : operand_as(args, args[2], dtype);
}

void write_slices(Args& args, SubscriptKey& key) {
  const Ref x = args.tensor(0);
  const bool is_number = args[2].is_number();
  // Of an empty tensor's key, only the ints are checked.
  for (Value& item : key.basic.items) {
    if (x.size() == 0 && item.kind == Value::Kind::Slice) item.items[2] = {};
  }
  const Ref view = key.basic_view(args, x, !is_number);
  require_rank(args, 0, supported(x), 0, most_kernel_axes, value_error);
  if (x.size() == 0) return;
  if (x.rank() == 0 && (x.dtype() != DType::Float32 || !is_number))
    reject(value_error, "paddle/set-item-of-scalar");
  if (!is_number) require_shape_fits(view.rank());
  const Ref values = assigned_values(args);
  if (values.size() > 0 || view.size() > 0) assign(view, fitted(values, view.shape(), value_error));
}

void write_indexed(Args& args, const SubscriptKey& key) {
  const Ref x = args.tensor(0);
  const Ref view = indexed_view(args, key);
  if (is_wide_unsigned(x.dtype()) && args[2].is_number()) return args.quirk("paddle/unsigned-write-is-lost");
  Ref values = assigned_values(args);
  const bool is_view = key.result_axis() > 0 || !key.new_axes.empty() || view.layout() != x.layout();
  if (key.has_lone_mask() && (args[2].is_number() || (values.size() == 1 && !is_view)))
    return fill_masked(args, view, key, reshape(values, {}), is_view);
  const Refs indices = broadcast_indices(args, key, true, "SystemError");
  const Ints selected = selected_shape(view, indices, key.result_axis());
  if (values.size() == 0) return;
  if (x.size() > 0 && indices[0].size() == 0) reject(value_error, "paddle/write-to-nothing");
  values = fitted(values, selected, value_error);
  if (!kernel_runs(args, view, indices, x.size() == 0) || selected.contains(0)) return;
  const Addressing addressing = slices_along(key.result_axis(), unchecked_index);
  if (x.layout().is_contiguous() && !has_stray_index(view, indices, addressing)) {
    assign(view, scatter(view, values, indices, {addressing}));
    return;
  }
  const Ref offsets = unchecked_offsets(layout_within(args, view), indices, addressing);
  assign(x, scatter_flat(x, values, offsets, unchecked_offset));
}

}  // namespace

Value get_item(Args& args) {
  const SubscriptKey key(args, args.tensor(0), args[1]);
  if (key.overruns) return undefined_result(args, args.tensor(0));
  const Ref view = indexed_view(args, key);
  if (key.arrays.empty()) return view;
  const int64_t axis = key.result_axis();
  const bool has_lone_mask = key.has_lone_mask();
  // A None may have shifted it.
  if (has_lone_mask)
    require_same_shape(key.arrays[0].shape(), view.shape().pick(key.indexed_axes), index_error);
  const Refs indices = broadcast_indices(args, key, has_lone_mask, value_error);
  const Ints selected = selected_shape(view, indices, axis);
  require_shape_fits(selected.size());
  if (!has_lone_mask || key.arrays[0].rank() < view.rank()) {
    if (!has_plain_strides(args.tensor(0)) || (!has_lone_mask && indices[0].size() == 0))
      return read_slowly(args, view, key, indices);
    if (!kernel_runs(args, view, indices, selected.contains(0)))
      return full(args.program(), view.dtype(), selected, 0);
  }
  const Addressing addressing = slices_along(axis, unchecked_index);
  const auto count = int(indices.size());
  if (!key.arrays_are_apart() || count == key.indexed_axes.size())
    return gather_unchecked(args, supported(view), indices, addressing);
  return reshape(gather_unchecked(args, in_storage_order(view, count), indices, addressing), selected);
}

Value set_item(Args& args) {
  const Ref x = args.tensor(0);
  // A bool by itself stands for all cells or for none.
  const Value& item = args[1].is_tuple() && args[1].size() == 1 ? args[1][0] : args[1];
  if (item.is_bool() && !item.truthy()) return {};
  SubscriptKey key(args, x, item.is_bool() ? Value(Value::Kind::Ellipsis) : args[1]);
  if (key.overruns)
    assign(x, undefined_result(args, x));
  else if (key.arrays.empty())
    write_slices(args, key);
  else
    write_indexed(args, key);
  return {};
}

}  // namespace opscope::paddle
