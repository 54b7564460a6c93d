#include "dialects/common/checks.hpp"
#include "dialects/common/indices.hpp"
#include "dialects/mindspore/lowerings.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

constexpr IndexRules wrapping{.negative = NegativeIndex::Wrap, .error_type = runtime_error};

Ref take_slices(Args& args, Key index_key, int64_t given_axis, int64_t batch_axes) {
  const Ref x = args.tensor(0);
  const Ref indices = args.tensor(index_key);
  const int64_t axis = normalize_axis(given_axis, x.rank(), value_error);
  if (batch_axes < 0) batch_axes += indices.rank();
  if (batch_axes < 0 || batch_axes > axis || batch_axes > indices.rank())
    args.refuse_value("batch_dims", "<= axis", value_error);
  require_same_shape(x.shape().slice(0, batch_axes), indices.shape().slice(0, batch_axes), runtime_error);
  require_dtype(args, 0, x, kernel_dtypes, type_error);
  require_dtype(args, index_key, indices, widened_indices, type_error);
  require_rank(args, 0, x, 1, 8, runtime_error);
  if (x.size() == 0 && !x.shape().slice(0, axis).contains(0)) check_unused_index(x, indices, axis, wrapping);
  return gather(x, {indices}, {slices_along(axis, wrapping, batch_axes)});
}

Value gather_slices(Args& args) {
  args.quirk("mindspore/gather-takes-slices");
  return take_slices(args, 1, args.integer("axis"), args.integer("batch_dims"));
}

Value index_select(Args& args) {
  require_rank(args, "index", args.tensor("index"), 1, 1, value_error);
  return take_slices(args, "index", strict_int(args, 1), 0);
}

Value gather_elements(Args& args) {
  const Ref x = args.tensor(0);
  const Ref index = args.tensor("index");
  const int64_t axis = axis_or_scalar(args, "dim", x);
  require_index_within(index, x, axis, value_error);
  require_dtype(args, "index", index, dtypes::indices, type_error);
  require_dtype(args, 0, x, kernel_dtypes, type_error);
  const Ref result = x.rank() == 0 ? gather(unsqueeze(x, {0}), {index}, {slices_along(0, wrapping)})
                                   : gather(x, {index}, {elements_along(axis, wrapping)});
  rewrite_negative_indices(args, index, x.rank() == 0 ? 1 : x.dim(axis));
  return result;
}

Value gather_by_tuples(Args& args) {
  const Ref x = args.tensor(0);
  Ref indices = args.tensor(1);
  if (indices.rank() == 0) indices = unsqueeze(indices, {0});
  require_axes(x, indices.dim(-1));
  require_dtype(args, 0, x, kernel_dtypes, type_error);
  require_dtype(args, 1, indices, widened_indices, type_error);
  if (indices.dim(-1) == 0) return copy(broadcast_to(x, indices.shape().slice(0, -1) + x.shape()));
  return gather(x, split_tuples(indices), {slices_along(0, {.error_type = runtime_error})});
}

/// Clipping leaves a negative index that is in range to wrap.
Value take(Args& args) {
  const int mode = args.has("mode") ? args.choice("mode", value_error) : 0;
  Ref x = args.tensor(0);
  if (args.is_none("axis")) x = reshape(x, {x.size()});
  const int64_t axis = normalize_axis(args.integer_or("axis", 0), x.rank(), value_error);
  if (mode == 2) args.refuse_value("mode", "'clip' | 'wrap'", not_implemented_error);
  const Ref indices = tensor_of(args, 1, dtypes::indices);
  require_dtype(args, 0, x, kernel_dtypes, type_error);
  if (x.dim(axis) == 0 && indices.size() > 0) require_not_empty(args, 0, x, runtime_error);
  return gather(x, {indices},
                {slices_along(axis, {NegativeIndex::Wrap, mode == 0 ? OutOfRange::Clamp : OutOfRange::Wrap,
                                     runtime_error})});
}

constexpr Entry entries[]{
    {"Tensor.gather mint.gather ops.gather_elements Tensor.gather_elements",
     "input:Tensor, dim:int, index:Index", gather_elements},
    {"ops.gather_d", "x:Tensor, dim:int, index:Index", gather_elements},
    {"ops.gather Tensor.gather", "input_params:Tensor, input_indices:Index, axis:int, batch_dims:int=0",
     gather_slices},
    {"ops.gather_nd Tensor.gather_nd", "input_x:Tensor, indices:Index", gather_by_tuples},
    {"ops.Gather", "batch_dims:int=0; input_params:Tensor, input_indices:Index, axis:int", gather_slices},
    {"ops.GatherD", "; x:Tensor, dim:int, index:Index", gather_elements},
    {"ops.GatherNd", "; input_x:Tensor, indices:Index", gather_by_tuples},
    {"ops.index_select", "input:Tensor, axis:int, index:Index", index_select},
    {"Tensor.index_select", "input:Tensor, dim|axis:int, index:Index", index_select},
    {"Tensor.take", "self:Tensor, indices:Index, axis:int|None=None, mode:'clip'|'wrap'|'raise'='clip'",
     take},
    {"Tensor.take", "self:Tensor, index:Index", take},
    {"Tensor.__getitem__", "self:Tensor, index:Any, /", get_item},
    {"Tensor.__setitem__", "self:Tensor, index:Any, value:Tensor|Data, / -> Any", set_item},
    {"mint.index_select mint.take ops.take", any_arguments, no_cpu_kernel},
};

}  // namespace

const Table gather_table{Family::Gather, packed<entries>};

}  // namespace opscope::mindspore
