#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/tensorflow/conversion.hpp"
#include "ops/view.hpp"

namespace opscope::tensorflow {
namespace {

Value squeeze_tensor(Args& args) {
  const Ref x = args.tensor(0);
  if (args["axis"].is_tensor()) args.refuse_type("axis", "int | list[int]");
  const Ints axes = args.is_none("axis") ? Ints{} : args.ints("axis");
  if (!axes.empty())
    return squeeze_axes(x, normalize_axes(axes, x.rank(), invalid_argument, nullptr), invalid_argument);
  if (!args.is_none("axis")) args.quirk("tensorflow/no-axes-squeezes-all");
  return squeeze(x, unit_axes(x));
}

Value expand_dims(Args& args) {
  const Ref x = args.tensor(0);
  const Ints axes = int_tensor(args, "axis", 0, limits::rank);
  if (axes.size() != 1) args.refuse_type("axis", "int", invalid_argument);
  return unsqueeze(x, {normalize_axis(axes[0], x.rank() + 1, invalid_argument)});
}

int64_t nonzero_product(Ints sizes) {
  for (int64_t& size : sizes) size = std::max<int64_t>(size, 1);
  return sizes.product();
}

Value reshape_tensor(Args& args) {
  const Ref x = args.tensor(0);
  Ints shape = int_tensor(args, "shape", 0, 1);
  // Beside a 0, the -1 is worked out as if no size were 0.
  if (shape.contains(0) && shape.count(-1) == 1)
    shape[shape.find(-1)] = nonzero_product(x.shape()) / nonzero_product(shape);
  return reshape(x, infer_shape(x, shape, invalid_argument));
}

Value transpose(Args& args) {
  const Ref x = args.tensor(0);
  if (args.is_none("perm")) return transposed(x);
  const Ints given = int_tensor(args, "perm", 1, 1);
  const Ints order = normalize_permutation(given, x.rank(), invalid_argument, invalid_argument);
  if (given.any_below(0) && order != order.sorted()) args.unspecified("tensorflow/negative-perm-crashes");
  return permute(x, order);
}

Value broadcast(Args& args) {
  return require_broadcast_to(args.tensor(0), int_tensor(args, "shape", 1, 1), invalid_argument);
}

Value tile(Args& args) {
  const Ref x = args.tensor(0);
  const Ints multiples = int_tensor(args, "multiples", 1, 1);
  if (multiples.size() != x.rank() || multiples.any_below(0))
    args.refuse_value("multiples", "[>= 0] * input.ndim", invalid_argument);
  Ref tiled = x;
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (multiples[axis] == 1) continue;
    const Ref spread = unsqueeze(tiled, {axis});
    tiled = flatten(broadcast_to(spread, spread.shape().with(axis, multiples[axis])), axis, axis + 1);
  }
  if (tiled.size() > x.size()) require_dtype(args, 0, x, dtypes::all - DType::UInt16, unimplemented);
  return tiled;
}

Value reverse(Args& args) {
  const Ref x = args.tensor(0);
  if (x.rank() == 0 || x.size() == 0) return x;
  return flip(x,
              normalize_axes(int_tensor(args, "axis", 1, 1), x.rank(), invalid_argument, invalid_argument));
}

Value unstack(Args& args) {
  const Ref x = args.tensor(0);
  if (args.integer_or("num", 1) == 0) return Value::list();
  const int64_t axis =
      normalize_axis(args.integer("axis"), x.rank(), args.is_none("num") ? value_error : invalid_argument);
  if (args.integer_or("num", x.dim(axis)) != x.dim(axis))
    args.refuse_value("num", "value.shape[axis]", invalid_argument);
  Value parts = slices_of(x, axis);
  parts.kind = Value::Kind::List;
  return parts;
}

constexpr Entry entries[]{
    {"squeeze", "input:Tensor, axis:Ints|None=None, name:Ignored=None", squeeze_tensor},
    {"expand_dims", "input:Tensor, axis:int, name:Ignored=None", expand_dims},
    {"reshape", "tensor:Tensor, shape:Ints, name:Ignored=None", reshape_tensor},
    {"transpose", "a:Tensor, perm:Ints|None=None, conjugate:Ignored=False, name:Ignored=None", transpose},
    {"broadcast_to", "input:Tensor, shape:Ints, name:Ignored=None", broadcast},
    {"tile", "input:Tensor, multiples:Ints, name:Ignored=None", tile},
    {"reverse", "tensor:Tensor, axis:Ints, name:Ignored=None", reverse},
    {"unstack", "value:Tensor, num:int|None=None, axis:int=0, name:Ignored=None -> Tensors", unstack},
};

}  // namespace

extern const Table shape_table{Family::Shape, packed<entries>};

}  // namespace opscope::tensorflow
