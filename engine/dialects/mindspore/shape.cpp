#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/mindspore/lowerings.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

/// The variant tells whether None may stand for every axis.
Value squeeze_tensor(Args& args) {
  const Ref x = args.tensor(0);
  const Key key = args.has("dim") ? "dim" : "axis";
  if (args[key].is_bool()) args.refuse_type(key, "int | tuple[int]");
  const Ints axes = args.is_none(key) && args.variant<bool>() ? Ints{} : args.ints(key);
  if (x.rank() == 0) return squeeze(x, {});
  if (!axes.empty()) return squeeze_axes(x, normalize_axes(axes, x.rank(), value_error, nullptr), nullptr);
  if (args.given(key) && !args.is_none(key)) args.quirk("mindspore/no-axes-squeezes-all");
  return squeeze(x, unit_axes(x));
}

Value flatten_tensor(Args& args) {
  Ref x = args.tensor(0);
  const int64_t rank = std::max(x.rank(), 1);
  const int64_t start = strict_int(args, "start_dim");
  const int64_t end = strict_int(args, "end_dim");
  if (args.has("order") && args.is_method()) args.text("order");
  if (args.has("order") && args.choice("order", value_error) == 1) {
    if (rank == 1) return reshape(x, {x.size()});
    x = transposed(x);
  }
  // Only `nn.Flatten` checks the default axes. With them a Flatten kernel runs, which copies.
  const bool by_kernel = args.variant<bool>() && start == 1 && end == -1;
  if (by_kernel && rank == 1 && !args.is_layer()) return reshape(x, {x.size()});
  const int64_t first = normalize_axis(start, rank, value_error);
  const int64_t last = normalize_axis(end, rank, value_error);
  if (first > last) args.refuse_value("start_dim", "<= end_dim", value_error);
  if (by_kernel && !args.is_layer() && !args.given("start_dim")) args.quirk("mindspore/flatten-keeps-batch");
  if (!by_kernel) return flatten(x, first, last);
  require_dtype(args, 0, x, kernel_dtypes, type_error);
  return copy(flatten(x, first, last));
}

Value swap_two_axes(Args& args) {
  const Ref x = args.tensor(0);
  const int64_t rank = std::max(x.rank(), args.variant());
  const int64_t first = normalize_axis(args.integer(1), rank, value_error);
  const int64_t second = normalize_axis(args.integer(2), rank, value_error);
  return x.rank() == 0 ? squeeze(x, {}) : swap_axes(x, first, second);
}

Value broadcast_tensor(Args& args) {
  if (args.is_method() && !args.given(1) && args[1].size() == 0)
    reject(type_error, "call/missing", {{"argument", "shape"}});
  const Ref x = args.tensor(0);
  const Ints shape = args.has("other") ? args.tensor(1).shape() : int_sequence(args, 1);
  const Ref result = broadcast_or_keep(x, shape);
  // The real result fails only when it is read.
  if (shape.any_below(-1)) require_shape(shape, result.size() == 0 ? value_error : runtime_error);
  return result;
}

Value flip_tensor(Args& args) {
  const Ref x = args.tensor(0);
  const Ints axes = normalize_axes(int_sequence(args, 1), x.rank(), value_error, value_error);
  require_dtype(args, 0, x, kernel_dtypes, type_error);
  require_rank(args, 0, x, 0, 8, runtime_error);
  return copy(flip(x, axes));
}

Value transpose_matrix(Args& args) {
  const Ref x = args.tensor(0);
  return x.rank() == 2 ? transposed(x) : x;
}

Value ravel(Args& args) {
  const Ref x = args.tensor(0);
  return reshape(x, {x.size()});
}

Value copy_tensor(Args& args) { return copy(args.tensor(0)); }

constexpr const char* self = "self:Tensor";
constexpr const char* by_dims = "input:Tensor, start_dim:int=0, end_dim:int=-1";

constexpr Entry entries[]{
    {"ops.squeeze Tensor.squeeze", "input:Tensor, axis:Ints|None=None", squeeze_tensor, true},
    {"mint.squeeze", "input:Tensor, dim:Ints", squeeze_tensor},
    {"ops.Squeeze", "axis:Ints=(); input:Tensor", squeeze_tensor},
    {"ops.unsqueeze mint.unsqueeze", "input:Tensor, dim:int", expand_dims},
    {"Tensor.unsqueeze", "input:Tensor, dim|axis:int", expand_dims},
    {"ops.expand_dims Tensor.expand_dims", "input_x:Tensor, axis:int", expand_dims},
    {"ops.ExpandDims", "; input_x:Tensor, axis:int", expand_dims},
    {"ops.reshape mint.reshape", "input:Tensor, shape:Ints", reshape_tensor},
    {"ops.Reshape", "; input:Tensor, shape:Ints", reshape_tensor},
    {"Tensor.reshape Tensor.view", "self:Tensor, *shape:Ints", reshape_tensor},
    {"Tensor.reshape Tensor.view", "self:Tensor, *, shape:Ints", reshape_tensor},
    {"Tensor.view", "self:Tensor, dtype:Unmodelled", reshape_tensor},
    {"ops.flatten", "input:Tensor, order:'C'|'F'='C', *, start_dim:int=1, end_dim:int=-1", flatten_tensor,
     true},
    {"mint.flatten", by_dims, flatten_tensor},
    {"Tensor.flatten", by_dims, flatten_tensor, true},
    {"Tensor.flatten", "input:Tensor, order:'C'|'F'|str='C', *, start_dim:int=0, end_dim:int=-1",
     flatten_tensor, true},
    {"nn.Flatten", "start_dim:int=1, end_dim:int=-1; x:Tensor", flatten_tensor, true},
    {"mint.nn.Flatten", "start_dim:int=1, end_dim:int=-1; input:Tensor", flatten_tensor},
    {"Tensor.ravel", self, ravel},
    {"mint.transpose Tensor.transpose", "input:Tensor, dim0:int, dim1:int", swap_two_axes, 1},
    {"ops.swapaxes Tensor.swapaxes", "input:Tensor, axis0:int, axis1:int", swap_two_axes},
    {"ops.transpose", "input:Tensor, dims:Ints", permute_tensor},
    {"mint.permute", "input:Tensor, dims:Ints", permute_tensor, true},
    {"ops.Transpose", "; input:Tensor, input_perm:Ints", permute_tensor},
    {"ops.permute", "input:Tensor, axis:Ints", permute_tensor},
    {"Tensor.permute Tensor.transpose", "self:Tensor, *axes:Ints", permute_tensor},
    {"Tensor.permute", "self:Tensor, *, dims:Ints", permute_tensor},
    {"ops.t Tensor.t", "input:Tensor", transpose_matrix},
    {"Tensor.T", "@property self:Tensor", permute_tensor},
    {"ops.broadcast_to mint.broadcast_to", "input:Tensor, shape:Ints", broadcast_tensor},
    {"Tensor.broadcast_to Tensor.expand", "self:Tensor, *shape:Ints", broadcast_tensor},
    {"Tensor.broadcast_to", "self:Tensor, *, shape:Ints", broadcast_tensor},
    {"Tensor.expand_as", "self:Tensor, other|x:Tensor", broadcast_tensor},
    {"ops.flip mint.flip Tensor.flip", "input:Tensor, dims:Ints", flip_tensor},
    {"Tensor.contiguous", self, make_contiguous},
    {"Tensor.copy", self, copy_tensor},
    {"Tensor.clone", any_arguments, no_cpu_kernel},
};

}  // namespace

Value make_contiguous(Args& args) { return contiguous(args.tensor(0)); }

Value expand_dims(Args& args) {
  const Ref x = args.tensor(0);
  if (args[1].is_bool()) args.refuse_type(1, "int");
  return unsqueeze(x, {normalize_axis(args.integer(1), x.rank() + 1, value_error)});
}

Value reshape_tensor(Args& args) {
  const Ref x = args.tensor(0);
  Ints shape = int_sequence(args, 1);
  if (shape.contains(0) && shape.count(-1) == 1) shape[shape.find(-1)] = 0;
  return reshape(x, infer_shape(x, shape, value_error));
}

/// The variant tells whether a list is refused.
Value permute_tensor(Args& args) {
  const Ref x = args.tensor(0);
  if (args.is_method() && args[1].size() == 0) return transposed(x);
  if (args.variant<bool>() && !args[1].is_tuple()) args.refuse_type(1, "tuple[int]");
  return permute(x, normalize_permutation(int_sequence(args, 1), x.rank(), value_error, value_error));
}

const Table shape_table{Family::Shape, packed<entries>};

}  // namespace opscope::mindspore
