// The same values in another shape: views, unless a copy cannot be avoided.

#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/numpy/functions.hpp"
#include "ops/program.hpp"

namespace opscope::numpy {
namespace {

/// Axes as NumPy's Python functions take them: an int, a tuple or a list. Without `repeat_error`, repeats
/// stay.
Ints any_axes(Args& args, Key key, int rank, const char* repeat_error) {
  Ints axes = args.ints(key);
  for (int64_t& axis : axes) axis = axis_of(args, axis, rank);
  return repeat_error == nullptr ? axes : normalize_axes(axes, rank, value_error, repeat_error);
}

bool is_column_major(Args& args) {
  const Value& order = args["order"];
  if (order == "A" || order == "K") unmodelled("call/unmodelled-argument", {{"argument", "order"}});
  return !order.is_none() && args.choice("order", value_error) == 1;
}

/// Each axis becomes a pair, of which `copies` broadcasts one, and the pairs are merged again.
Ref multiplied(Ref x, const Ints& axes, const Ints& copies, bool cell_by_cell) {
  for (int i = 0; i < axes.size(); ++i) {
    if (copies[i] == 1) continue;
    const int64_t added = axes[i] + (cell_by_cell ? 1 : 0);
    const Ref paired = unsqueeze(x, {added});
    x = flatten(broadcast_to(paired, paired.shape().with(added, copies[i])), axes[i], axes[i] + 1);
  }
  return with_weak_dtype(copy(x), x.layout().weak);
}

Value reshape_call(Args& args) {
  const Ref x = array_of(args, 0);
  is_column_major(args);
  if (args.is_method() && args["shape"].items.empty())
    reject(type_error, "call/missing", {{"argument", "shape"}});
  Ints shape = ints_of(args, "shape");
  for (int64_t& size : shape) size = std::max<int64_t>(size, -1);
  const Ref result = reshape_in_order(args, x, infer_shape(x, shape, value_error));
  const bool is_view = result.node().owner == x.node().owner;
  if (!is_view && args["copy"] == Value(false)) reject(value_error, "numpy/copy-needed");
  return is_view && args.flag("copy") ? copy(result) : result;
}

Value read_only_broadcast(Args& args) { return read_only(args.ref(broadcast_call(args))); }

Value sliding_window_view(Args& args) {
  Ref x = array_of(args, "x");
  const Ints sizes = shape_of(args, "window_shape");
  const Ints axes =
      args.is_none("axis") ? Ints::range(0, x.rank()) : any_axes(args, "axis", x.rank(), nullptr);
  if (sizes.size() != axes.size()) {
    reject(value_error, "argument/per-axis",
           {{"argument", "window_shape"}, {"count", axes.size()}, {"value", sizes}});
  }
  for (int i = 0; i < axes.size(); ++i) {
    const int64_t length = x.dim(axes[i]);
    if (sizes[i] > length)
      reject(value_error, "pool/no-window-fits",
             {{"axis", axes[i]}, {"span", sizes[i]}, {"length", length}, {"padding", 0}});
    x = windows_along(x, axes[i], sizes[i]);
  }
  return args.flag("writeable") ? x : read_only(x);
}

}  // namespace

Value squeeze_call(Args& args) {
  const Ref x = array_of(args, 0);
  return squeeze_axes(x, args.is_none(1) ? unit_axes(x) : axes_of(args, x.rank()), value_error);
}

Value expand_dims(Args& args) {
  const Ref x = array_of(args, 0);
  return unsqueeze(x, any_axes(args, 1, x.rank() + args.ints(1).size(), value_error));
}

Ref reshape_in_order(Args& args, Ref x, const Ints& shape) {
  return is_column_major(args) ? transposed(reshape(transposed(x), shape.reversed())) : reshape(x, shape);
}

Value ravel(Args& args) {
  const Ref given = array_of(args, 0);
  const Ref x = is_column_major(args) ? transposed(given) : given;
  const bool copies = args.variant<bool>() || !x.layout().is_contiguous();
  return reshape(copies ? with_weak_dtype(copy(x), x.layout().weak) : x, {x.size()});
}

Value transpose(Args& args) {
  const Ref x = array_of(args, 0);
  const Value& axes = args[1];
  const bool reverses =
      args.is_method() ? axes.items.empty() || axes == Value::tuple({Value()}) : axes.is_none();
  if (reverses) return transposed(x);
  return permute(x, normalize_permutation(ints_of(args, 1), x.rank(), conventions(args).shape_error,
                                          conventions(args).axis_error));
}

Value swapaxes(Args& args) {
  const Ref x = array_of(args, 0);
  const char* error = conventions(args).written_in_c ? conventions(args).axis_error : index_error;
  const int64_t first = normalize_axis(args.integer(1), x.rank(), error);
  return swap_axes(x, first, normalize_axis(args.integer(2), x.rank(), error));
}

Value matrix_transpose(Args& args) {
  const Ref x = array_of(args, 0);
  require_rank(args, 0, x, 2, limits::rank, value_error);
  return swap_axes(x, x.rank() - 2, x.rank() - 1);
}

Value moveaxis(Args& args) {
  const Ref x = array_of(args, 0);
  const Ints source = any_axes(args, "source", x.rank(), conventions(args).shape_error);
  const Ints destination = any_axes(args, "destination", x.rank(), value_error);
  if (source.size() != destination.size()) {
    reject(value_error, "argument/per-axis",
           {{"argument", "destination"}, {"count", source.size()}, {"value", destination}});
  }
  return with_axes_moved(x, source, destination);
}

Value broadcast_call(Args& args) {
  const Ref x = array_of(args, 0);
  return require_broadcast_to(x, shape_of(args, "shape"), value_error);
}

Value flip_call(Args& args) {
  const Ref x = array_of(args, 0);
  const Ints axes = args.is_none("axis") ? Ints::range(0, x.rank())
                                         : any_axes(args, "axis", x.rank(), conventions(args).shape_error);
  return x.rank() == 0 ? computed(args, copy(x), x.layout().weak) : flip(x, axes);
}

Value tile(Args& args) {
  Ref x = array_of(args, 0);
  Ints copies = args.ints("reps");
  x = with_least_rank(x, copies.size());
  // Only the result's sizes are checked, and any number of empty axes is empty.
  for (int back = -copies.size(); back < 0; ++back)
    copies[back] = x.dim(back) == 0 && conventions(args).written_in_c ? 1 : copies[back];
  require_shape(copies, conventions(args).written_in_c ? value_error : "MLIRError");
  return multiplied(x, Ints::range(x.rank() - copies.size(), x.rank()), copies, false);
}

Value repeat(Args& args) {
  Ref x = array_of(args, 0);
  const int64_t axis = axis_or_flatten(args, x);
  const bool skips_count = x.dim(axis) == 0 && conventions(args).written_in_c;
  const Ints copies = skips_count ? Ints{1} : shape_of(args, "repeats");
  if (copies.size() != 1) unmodelled("numpy/array-parameter", {{"argument", "repeats"}});
  return multiplied(x, {axis}, copies, true);
}

namespace {

constexpr const char* in_order = "a:Tensor, order:'C'|'F'='C'";

constexpr Entry entries[]{
    {"squeeze Tensor.squeeze", "a:Tensor, axis:Ints|None=None", squeeze_call},
    {"expand_dims", "a:Tensor, axis:Ints", expand_dims},
    {"reshape", "a:Tensor, /, shape:Ints, order:'C'|'F'='C', *, copy:bool|None=None", reshape_call},
    {"Tensor.reshape", "self:Tensor, /, *shape:Ints, order:'C'|'F'='C', copy:bool|None=None", reshape_call},
    {"ravel Tensor.ravel", in_order, ravel, false},
    {"Tensor.flatten", in_order, ravel, true},
    {"transpose permute_dims", "a:Tensor, axes:Ints|None=None", transpose},
    {"Tensor.transpose", "self:Tensor, /, *axes:Ints|None", transpose},
    {"Tensor.T", "@property self:Tensor", transpose},
    {"Tensor.mT", "@property self:Tensor", matrix_transpose},
    {"swapaxes", "a:Tensor, axis1:int, axis2:int", swapaxes},
    {"Tensor.swapaxes", "self:Tensor, axis1:int, axis2:int, /", swapaxes},
    {"moveaxis", "a:Tensor, source:Ints, destination:Ints", moveaxis},
    {"broadcast_to", "array:Tensor, shape:Ints, subok:Ignored=False", read_only_broadcast},
    {"flip", "m:Tensor, axis:Ints|None=None", flip_call},
    {"tile", "A:Tensor, reps:Ints", tile},
    {"repeat Tensor.repeat", "a:Tensor, repeats:int, axis:int|None=None", repeat},
    {"lib.stride_tricks.sliding_window_view",
     "x:Tensor, window_shape:Ints, axis:Ints|None=None, *, subok:Ignored=False, writeable:bool=False",
     sliding_window_view},
};

}  // namespace

const Table shape_table{Family::Shape, packed<entries>};

}  // namespace opscope::numpy
