#include "dialects/common/checks.hpp"
#include "dialects/common/indices.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/common/subscript.hpp"
#include "dialects/tensorflow/tuples.hpp"
#include "ops/source.hpp"
#include "ops/view.hpp"

namespace opscope::tensorflow {
namespace {

constexpr DTypes index_dtypes = dtypes::indices | DType::Int16;
constexpr SubscriptRules subscript_rules{.error = invalid_argument,
                                         .item_error = type_error,
                                         .zero_step_error = invalid_argument,
                                         .scalar_tensors_are_ints = true,
                                         .index_dtypes = index_dtypes,
                                         .index = {NegativeIndex::Wrap, OutOfRange::Error, invalid_argument}};

Ref read_indices(Args& args) {
  const Ref indices = args.tensor("indices");
  require_dtype(args, "indices", indices, index_dtypes, invalid_argument);
  return indices;
}

Value gather_slices(Args& args) {
  const Ref x = args.tensor(0);
  const Ref indices = read_indices(args);
  int64_t batch = args.integer("batch_dims");
  const int64_t given_axis = args.is_none("axis") ? batch : int_tensor(args, "axis", 0, 0)[0];
  if (given_axis == 0 && batch != 0) args.quirk("tensorflow/axis-0-ignores-batch-dims");
  if (given_axis == 0) batch = 0;
  const int64_t axis = normalize_axis(given_axis, x.rank(), invalid_argument);
  if (batch < 0) batch += indices.rank();
  if (batch < 0 || batch > indices.rank() || batch > axis)
    args.refuse_value("batch_dims", "<= min(axis, indices.ndim)", invalid_argument);
  require_same_shape(x.shape().slice(0, batch), indices.shape().slice(0, batch), invalid_argument);
  return gather(x, {indices}, {slices_along(axis, strict_indices, batch)});
}

Value gather_tuples(Args& args) {
  const Ref x = args.tensor(0);
  Ref indices = read_indices(args);
  const int64_t batch = args.integer("batch_dims");
  if (batch != 0 && (batch < 0 || batch >= std::min(x.rank(), indices.rank())))
    args.refuse_value("batch_dims", "0 <= batch_dims < min(params.ndim, indices.ndim)", value_error);
  require_rank(args, 0, x, 1, limits::rank, invalid_argument);
  require_tuples(args, x.shape().slice(batch), indices, 1);
  // The indices are reshaped to the batch, so only their number must fit.
  const Ints batched = x.shape().slice(0, batch) + indices.shape().slice(batch);
  if (batched != indices.shape()) indices = reshape(indices, infer_shape(indices, batched, invalid_argument));
  const IndexRules rules = index_policy(args);
  const Ints outer = indices.shape().slice(0, -1);
  if (!outer.contains(0)) require_not_empty(args, 0, x, invalid_argument);
  if (indices.dim(-1) == 0)
    return broadcast_to(unsqueeze(x, Ints::range(batch, outer.size())), outer + x.shape().slice(batch));
  return gather(x, split_tuples(indices), {slices_along(batch, rules, batch)});
}

Ref masked(Args& args, Ref x, Ref mask, int64_t axis) {
  require_rank(args, 1, mask, 1, limits::rank, value_error);
  require_same_shape(x.shape().slice(axis, axis + mask.rank()), mask.shape(), value_error);
  Value key(Value::Kind::Tuple);
  for (int64_t i = 0; i < axis; ++i) key.add({Value::Kind::Slice, {Value(), Value(), Value()}});
  return Subscript(args, x, key.add(cast(mask, DType::Bool)), subscript_rules).read();
}

Value boolean_mask(Args& args) {
  const Ref x = args.tensor(0);
  const int64_t axis = normalize_axis(args.integer_or("axis", 0), x.rank(), value_error);
  const Ref mask = args.tensor("mask");
  if (args.integer_or("axis", 0) + mask.rank() == 0) args.refuse_value("axis", "!= -mask.ndim", value_error);
  return masked(args, x, mask, axis);
}

Value get_item(Args& args) {
  const Ref x = args.tensor(0);
  Value key = args[1];
  if (key.is_bool() || (key.is_tensor() && args.ref(key).dtype() == DType::Bool))
    return masked(args, x, args.tensor(1), 0);
  if (key.kind == Value::Kind::List) args.quirk("tensorflow/list-index-is-tuple");
  if (!key.is_sequence()) key = Value::tuple({key});
  key.kind = Value::Kind::Tuple;
  for (Value& item : key.items) {
    if (item.is_bool()) item = item.integer;
    const int rank = item.is_tensor() ? args.ref(item).rank() : 0;
    if (item.is_sequence() || rank > 0)
      reject(rank > 1 ? invalid_argument : type_error, "tensorflow/no-array-index");
    if (item.is_tensor()) require_dtype(args, 1, args.ref(item), index_dtypes, type_error);
  }
  return Subscript(args, x, key, subscript_rules).read();
}

Value slice_block(Args& args) {
  Ref x = args.tensor(0);
  const Ints begin = int_tensor(args, "begin", 1, 1);
  const Ints size = int_tensor(args, "size", 1, 1);
  bool fits =
      begin.size() == x.rank() && size.size() == x.rank() && !begin.any_below(0) && !size.any_below(-1);
  for (int axis = 0; fits && axis < x.rank(); ++axis)
    fits = std::max<int64_t>(size[axis], 0) <= x.dim(axis) - begin[axis];
  if (!fits)
    reject(invalid_argument, "tensorflow/slice-outside",
           {{"begin", begin}, {"size", size}, {"shape", x.shape()}});
  for (int axis = 0; axis < x.rank(); ++axis)
    x = slice(x, axis, begin[axis], size[axis] < 0 ? x.dim(axis) - begin[axis] : size[axis]);
  return x;
}

constexpr Entry entries[]{
    {"gather",
     "params:Tensor, indices:Index, validate_indices:Ignored=None, axis:int|None=None, batch_dims:int=0, "
     "name:Ignored=None",
     gather_slices},
    {"gather_nd", "params:Tensor, indices:Index, batch_dims:int=0, name:Ignored=None, " BAD_INDICES_POLICY,
     gather_tuples},
    {"boolean_mask", "tensor:Tensor, mask:Tensor, axis:int|None=None, name:Ignored=None", boolean_mask},
    {"slice", "input_:Tensor, begin:Ints, size:Ints, name:Ignored=None", slice_block},
    {"Tensor.__getitem__", "self:Tensor, key:Any, /", get_item},
};

}  // namespace

extern const Table gather_table{Family::Gather, packed<entries>};

}  // namespace opscope::tensorflow
