// The same values in another shape.

#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/jax/jax.hpp"

namespace opscope::jax {

Ints sequence_of(Args& args, Key key) {
  if (args[key].is_number()) args.refuse_type(key, "Sequence[int]");
  return args.ints(key);
}

namespace {

Value reshape_call(Args& args) {
  const Ref x = array_of(args, 0);
  const Ints shape = args.ints("shape");
  const bool divides_by_zero = shape.count(-1) == 1 && shape.contains(0);
  return reshape_in_order(args, x, infer_shape(x, shape, divides_by_zero ? "ZeroDivisionError" : type_error));
}

/// Counts no axis from the end.
Ref strictly_permuted(Args& args, Ref x, Key key) {
  const Ints order = sequence_of(args, key);
  if (order.sorted() != Ints::range(0, x.rank()))
    reject(type_error, "axis/not-a-permutation", {{"axes", order}, {"rank", x.rank()}});
  return permute(x, order);
}

Value lax_transpose(Args& args) { return strictly_permuted(args, array_of(args, 0), 1); }

Value lax_reshape(Args& args) {
  Ref x = array_of(args, 0);
  const Ints shape = shape_of(args, "new_sizes");
  if (!args.is_none("dimensions")) x = strictly_permuted(args, x, "dimensions");
  return reshape(x, infer_shape(x, shape, value_error));
}

Value lax_broadcast(Args& args) {
  const Ref x = array_of(args, 0);
  return require_broadcast_to(x, sequence_of(args, "sizes") + x.shape(), type_error);
}

Value broadcast_in_dim(Args& args) {
  const Ref x = array_of(args, 0);
  const Ints shape = sequence_of(args, "shape");
  const Ints places = sequence_of(args, "broadcast_dimensions");
  if (places.empty() && shape.size() == x.rank()) return x;
  const Ints added = Ints::range(0, shape.size()).without(places);
  if (places.size() != x.rank() || added.size() + x.rank() != shape.size()) {
    reject(type_error, "jax/broadcast-dimensions",
           {{"axes", places}, {"shape", x.shape()}, {"target", shape}});
  }
  const Ref placed =
      permute(unsqueeze(x, Ints::range(x.rank(), shape.size())), inverse_permutation(places + added));
  return require_broadcast_to(placed, shape, type_error);
}

Value lax_squeeze(Args& args) {
  const Ref x = array_of(args, 0);
  return squeeze_axes(x, normalize_axes(sequence_of(args, 1), x.rank(), value_error, value_error),
                      value_error);
}

Value lax_expand_dims(Args& args) {
  sequence_of(args, 1);
  return expand_dims(args);
}

constexpr Entry entries[]{
    {"numpy.squeeze Tensor.squeeze", "a:Tensor, axis:Ints|None=None", squeeze_call},
    {"numpy.expand_dims", "a:Tensor, axis:Ints", expand_dims},
    {"numpy.reshape",
     "a:Tensor, shape:Ints, order:'C'|'F'='C', *, copy:Ignored=None, out_sharding:Ignored=None",
     reshape_call},
    {"Tensor.reshape", "self:Tensor, /, *shape:Ints, order:'C'|'F'='C', out_sharding:Ignored=None",
     reshape_call},
    {"numpy.ravel Tensor.ravel Tensor.flatten", "a:Tensor, order:'C'|'F'='C', *, out_sharding:Ignored=None",
     ravel},
    {"numpy.transpose", "a:Tensor, axes:Ints|None=None", transpose},
    {"numpy.permute_dims", "a:Tensor, /, axes:Ints", lax_transpose},
    {"Tensor.transpose", "self:Tensor, /, *axes:Ints|None", transpose},
    {"Tensor.T", "@property self:Tensor", transpose},
    {"Tensor.mT", "@property self:Tensor", matrix_transpose},
    {"numpy.swapaxes Tensor.swapaxes", "a:Tensor, axis1:int, axis2:int", swapaxes},
    {"numpy.moveaxis", "a:Tensor, source:Ints, destination:Ints", moveaxis},
    {"numpy.broadcast_to", "array:Tensor, shape:Ints, *, out_sharding:Ignored=None", broadcast_call},
    {"numpy.flip", "m:Tensor, axis:Ints|None=None", flip_call},
    {"numpy.tile", "A:Tensor, reps:Ints", tile},
    {"numpy.repeat Tensor.repeat",
     "a:Tensor, repeats:int, axis:int|None=None, *, total_repeat_length:Unmodelled=None", repeat},
    {"lax.broadcast", "operand:Tensor, sizes:Ints, *, out_sharding:Ignored=None", lax_broadcast},
    {"lax.broadcast_in_dim",
     "operand:Tensor, shape:Ints, broadcast_dimensions:Ints, *, out_sharding:Ignored=None", broadcast_in_dim},
    {"lax.squeeze", "array:Tensor, dimensions:Ints", lax_squeeze},
    {"lax.expand_dims", "array:Tensor, dimensions:Ints", lax_expand_dims},
    {"lax.reshape", "operand:Tensor, new_sizes:Ints, dimensions:Ints|None=None, *, out_sharding:Ignored=None",
     lax_reshape},
    {"lax.transpose", "operand:Tensor, permutation:Ints", lax_transpose},
};

}  // namespace

const Table shape_table{Family::Shape, packed<entries>};

}  // namespace opscope::jax
