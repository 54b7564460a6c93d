#include <algorithm>
#include <utility>
#include <vector>

#include "dialects/common/indices.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/paddle/paddle.hpp"

namespace opscope::paddle {

Ref expanded(Ref x, const Ints& shape) {
  if (shape.empty()) return x;
  require_room_for_axes(shape.size());
  supported(x);
  return require_broadcast_to(x, keep_sizes(x, shape), value_error);
}

namespace {

/// A 0-d tensor has no strides to reuse, and is copied.
Ref in_shape(Ref x, const Ints& shape) {
  return reshape(x.rank() == 0 && !shape.empty() ? copy(x) : x, shape);
}

/// In `paddle.reshape`, 0 keeps a size.
Ref reshaped(Args& args, Ref x, const Ints& requested) {
  require_shape_fits(requested.size());
  // Python returns the tensor itself for the shape that it has.
  if (requested != x.shape()) supported(x);
  Ints shape = requested;
  if (x.size() == 0 && shape.contains(0) && shape.count(-1) == 1) {
    // Among the sizes that are not 0, the -1 takes what is left.
    Ints have, want;
    for (const int64_t size : x.shape()) have.push_back(size == 0 ? 1 : size);
    for (const int64_t size : shape) want.push_back(size == 0 || size == -1 ? 1 : size);
    if (shape.count(0) == x.shape().count(0) && have.product() % want.product() == 0)
      shape[shape.find(-1)] = have.product() / want.product();
  }
  for (int axis = 0; axis < std::min(shape.size(), x.rank()) && x.size() > 0; ++axis) {
    if (shape[axis] != 0) continue;
    shape[axis] = x.dim(axis);
    args.quirk("paddle/zero-keeps-size");
  }
  return in_shape(x, infer_shape(x, shape, value_error));
}

/// A view, which an in-place form makes of its argument.
Value viewed(Args& args, Ref result) {
  return args.callee().ends_with('_') ? args.in_place(args.tensor(0), result) : result;
}

/// The widest unsigned dtypes have no views, and are transposed into a copy.
Ref reordered(Ref view) { return is_wide_unsigned(view.dtype()) ? copy(view) : view; }

/// `transpose_` makes that copy over its own input, so that a cell may be read after it was written.
Value transposed_over_itself(Args& args, Ref x, Ref view) {
  constexpr int64_t most_in_one_block = 1024;
  if (x.size() > most_in_one_block) unmodelled("dtype/unmodelled", {{"dtype", x.dtype()}});
  args.quirk("paddle/transpose-overwrites-input");
  std::vector<Scalar> sources(size_t(x.size()));
  for (int64_t cell = 0; cell < x.size(); ++cell) {
    const int64_t read = view.layout().offset_of(position_of(cell, view.shape())) - x.layout().offset;
    sources[size_t(cell)] = read >= 0 && read < cell ? sources[size_t(read)] : read;
  }
  const Ref cells = constant(args.program(), DType::Int64, view.shape(), std::move(sources));
  const Ref values = gather(reshape(x, {x.size()}), {cells}, {slices_along(0, {})});
  return args.in_place(x, assign(reshape(x, view.shape()), values));
}

/// When `squeeze_` removes nothing, it still drops the stride of each listed axis that equals the one before.
/// The later strides move up, and the last axes are left with 0.
Ref without_repeated_strides(Args& args, Ref x, const Ints& axes) {
  const Ints& strides = x.layout().strides;
  View op{{}, Ints::filled(x.rank(), 0), Ints::filled(x.rank(), 1)};
  int kept = 0;
  for (int axis = 0; axis < x.rank(); ++axis) {
    const bool drops = axis > 0 && axes.contains(axis) && strides[axis] == strides[axis - 1];
    if (drops) args.quirk("paddle/in-place-squeeze-loses-strides");
    if (!drops && x.dim(kept) > x.dim(axis)) return undefined_result(args, x);
    op.follows.push_back(drops ? -1 : kept++);
  }
  return view(x, op, x.shape());
}

Value squeeze_call(Args& args) {
  const Ref x = supported(args.tensor(0));
  const Ints given = args.is_none("axis") ? Ints{} : strict_ints(args, "axis");
  if (given.empty() && args["axis"].is_tensor()) return viewed(args, x);
  if (given.empty() && !args.is_none("axis")) args.quirk("paddle/empty-axes-squeeze-all");
  const Ints axes = normalize_axes(given, std::max(x.rank(), 1), value_error, nullptr);
  const Ref result = squeeze_axes(x, given.empty() || x.rank() == 0 ? unit_axes(x) : axes, nullptr);
  const bool misreads = args.callee().ends_with('_') && result.rank() == x.rank() && x.size() > 0;
  return viewed(args, misreads ? without_repeated_strides(args, x, axes) : result);
}

Value unsqueeze_call(Args& args) {
  const Ref x = supported(args.tensor(0));
  const Ints given = args.is_none("axis") ? Ints{} : args.ints("axis");
  require_room_for_axes(x.rank() + given.size());
  Ints inserted;
  for (const int64_t axis : given) {
    const int64_t at = normalize_axis(axis, x.rank() + inserted.size() + 1, value_error);
    for (int64_t& earlier : inserted) {
      if (earlier >= at || axis < 0) args.quirk("paddle/unsqueeze-in-turn");
      if (earlier >= at) ++earlier;
    }
    inserted.push_back(at);
  }
  return viewed(args, unsqueeze(x, inserted.sorted()));
}

Value reshape_call(Args& args) {
  if (args[1].is_number()) args.refuse_type(1, "list[int]");
  if (args[1].is_tensor() && args.tensor(1).size() == 1) supported(args.tensor(0));
  return viewed(args, reshaped(args, args.tensor(0), shape_argument(args, 1)));
}

Value view_call(Args& args) {
  const Ref x = supported(args.tensor(0));
  if (args[1].is_text()) unmodelled("call/unmodelled-argument", {{"argument", "dtype"}});
  const Ints requested = args.has("other") ? args.tensor(1).shape() : shape_argument(args, 1);
  // Sizes are checked as for `reshape`, but a 0 then stays 0.
  const Ints shape = reshaped(args, x, requested).shape();
  if (requested.contains(0)) args.refuse_value(1, "!= 0", runtime_error);
  if (x.rank() == 0 ? !shape.empty() : !x.layout().strides_for(shape))
    reject(value_error, "paddle/view-needs-copy", {{"shape", shape}});
  return reshape(x, shape);
}

Value flatten_call(Args& args) {
  const Ref x = args.tensor(0);
  const int rank = args.callee().ends_with('_') ? x.rank() : std::max(x.rank(), 1);
  const int64_t first = normalize_axis(args.integer_or("start_axis", 0), rank, value_error);
  const int64_t last = normalize_axis(args.integer_or("stop_axis", -1), rank, value_error);
  if (first > last) args.refuse_value("start_axis", "<= stop_axis", value_error);
  supported(x);
  return viewed(args, x.rank() == 0 ? in_shape(x, {1}) : flatten(x, first, last));
}

Value unflatten(Args& args) {
  const Ref x = args.tensor(0);
  const int64_t axis = normalize_axis(args.integer("axis"), x.rank(), assertion_error);
  return reshaped(args, x, x.shape().slice(0, axis) + strict_ints(args, "shape") + x.shape().slice(axis + 1));
}

Value permute_call(Args& args) {
  const Ref x = args.tensor(0);
  if (!args[1].is_sequence()) args.refuse_type(1, "list[int]", type_error);
  const Ref view =
      permute(x, normalize_permutation(shape_argument(args, 1), x.rank(), value_error, value_error));
  if (!args.callee().ends_with('_')) return reordered(view);
  const bool overwrites = is_wide_unsigned(x.dtype()) && x.layout().is_contiguous();
  return overwrites ? transposed_over_itself(args, x, view) : args.in_place(x, view);
}

Value swap_call(Args& args) {
  // Paddle looks for the tensor among the positional arguments before Python can miss it.
  if (!args.given(0)) reject(index_error, "call/missing", {{"argument", "x"}});
  const Ref x = args.tensor(0);
  return reordered(swap_axes(x, normalize_axis(args.integer("dim0"), x.rank(), index_error),
                             normalize_axis(args.integer("dim1"), x.rank(), index_error)));
}

Value move_axes(Args& args) {
  const Ref x = args.tensor(0);
  const Ints from = args.ints(1);
  const Ints to = args.ints(2);
  if (from.size() != to.size()) args.refuse_value(2, "len(source)", assertion_error);
  const Ints sources = normalize_axes(from, x.rank(), assertion_error, value_error);
  return reordered(with_axes_moved(x, sources, normalize_axes(to, x.rank(), assertion_error, value_error)));
}

enum class Transpose : uint8_t { All, Matrix, LastTwo };

Value transpose_call(Args& args) {
  const Ref x = args.tensor(0);
  const auto form = args.variant<Transpose>();
  if (form == Transpose::Matrix) require_rank(args, 0, x, 0, 2, value_error);
  if (form == Transpose::Matrix ? x.rank() < 2 : form == Transpose::All && x.rank() == 1) return x;
  if (form != Transpose::LastTwo) return reordered(transposed(x));
  require_rank(args, 0, x, 2, limits::rank, value_error);
  return reordered(swap_axes(x, x.rank() - 2, x.rank() - 1));
}

Value expand_call(Args& args) {
  const Ref x = args.tensor(0);
  // A tensor of one element is read as -1, and its error is raised only after the call.
  if (!args.has("y") && args[1].is_tensor() && args.tensor(1).shape() == Ints{1}) expanded(x, {-1});
  const Ints shape = args.has("y") ? args.tensor(1).shape() : shape_argument(args, 1);
  if (args.has("y")) require_kernel(args, 0, x, usual_dtypes | DType::Bool);
  if (shape.empty() && !args.has("y")) return x;
  if (args.has("y") && shape.contains(0) && shape.size() >= x.rank())
    return full(args.program(), x.dtype(), shape, 0);
  if (shape.empty()) require_rank(args, 0, x, 0, 0, value_error);
  return copy(expanded(x, shape));
}

Value flip_call(Args& args) {
  const Ref x = kernel_input(args, 0, usual_dtypes | DType::Bool);
  const Ints axes = strict_ints(args, "axis");
  // Only a repeat right after itself is noticed.
  const char* repeat_error = std::ranges::adjacent_find(axes) != axes.end() ? value_error : nullptr;
  return copy(flip(x, normalize_axes(axes, x.rank(), value_error, repeat_error)));
}

#define TRANSPOSE "transpose swapaxes swapdims Tensor.transpose Tensor.swapaxes Tensor.swapdims"
#define NAME ", name:Ignored=None"

constexpr Entry entries[]{
    {"squeeze Tensor.squeeze", "x|input:Tensor, axis|dim:Ints|None=None" NAME, squeeze_call},
    {"squeeze_ Tensor.squeeze_", "x:Tensor, axis:Ints|None=None" NAME, squeeze_call},
    {"unsqueeze Tensor.unsqueeze", "x|input:Tensor, axis|dim:Ints" NAME, unsqueeze_call},
    {"unsqueeze_ Tensor.unsqueeze_", "x:Tensor, axis:Ints" NAME, unsqueeze_call},
    {"reshape Tensor.reshape", "x:Tensor, /, *shape:int", reshape_call},
    {"reshape Tensor.reshape", "x|input:Tensor, shape:Ints|Index" NAME, reshape_call},
    {"reshape_ Tensor.reshape_", "x:Tensor, shape:Ints|Index" NAME, reshape_call},
    {"view Tensor.view", "x:Tensor, /, *shape:int", view_call},
    {"view Tensor.view", "x:Tensor, shape_or_dtype|size|dtype:Ints|dtype" NAME, view_call},
    {"view_as Tensor.view_as", "x:Tensor, other:Tensor" NAME, view_call},
    {"flatten Tensor.flatten", "x|input:Tensor, start_axis|start_dim:int=0, stop_axis|end_dim:int=-1" NAME,
     flatten_call},
    {"flatten_ Tensor.flatten_", "x:Tensor, start_axis:int=0, stop_axis:int=-1" NAME, flatten_call},
    {"nn.Flatten", "start_axis:int=1, stop_axis:int=-1; input:Tensor", flatten_call},
    {"ravel Tensor.ravel", "input:Tensor", flatten_call},
    {"unflatten Tensor.unflatten", "x|input:Tensor, axis|dim:int, shape|sizes:Ints" NAME, unflatten},
    {"nn.Unflatten", "axis:int, shape:Ints" NAME "; input:Tensor", unflatten},
    {TRANSPOSE, "x|input:Tensor, dim0|axis0:int, dim1|axis1:int", swap_call},
    {TRANSPOSE, "x|input:Tensor, perm:Ints" NAME, permute_call},
    {TRANSPOSE, "x:Tensor, overridden:int, /, dim1:int, *, dim0:int", swap_call},
    {"transpose swapaxes swapdims", "x:Tensor=None, *, dim0|axis0:int, dim1|axis1:int", swap_call},
    {"transpose_ Tensor.transpose_", "x:Tensor, perm:Ints" NAME, permute_call},
    {"permute Tensor.permute", "input:Tensor, /, *dims:int", permute_call},
    {"permute Tensor.permute", "input:Tensor, dims:Ints", permute_call},
    {"moveaxis Tensor.moveaxis", "x:Tensor, source:Ints, destination:Ints" NAME, move_axes},
    {"Tensor.T", "@property self:Tensor", transpose_call, Transpose::All},
    {"t Tensor.t", "input:Tensor" NAME, transpose_call, Transpose::Matrix},
    {"Tensor.mT", "@property self:Tensor", transpose_call, Transpose::LastTwo},
    {"matrix_transpose Tensor.matrix_transpose", "x:Tensor" NAME, transpose_call, Transpose::LastTwo},
    {"expand Tensor.expand", "x:Tensor, /, *shape:int", expand_call},
    {"expand broadcast_to Tensor.expand Tensor.broadcast_to", "x|input:Tensor, shape|size:Ints|Index" NAME,
     expand_call},
    {"expand_as Tensor.expand_as", "@native x:Tensor, y|other:Tensor" NAME, expand_call},
    {"flip Tensor.flip", "x:Tensor, axis:Ints" NAME, flip_call},
};

}  // namespace

const Table shape_table{Family::Shape, packed<entries>};

}  // namespace opscope::paddle
