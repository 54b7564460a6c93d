// Reading by index.

#include "dialects/common/checks.hpp"
#include "dialects/common/indices.hpp"
#include "dialects/common/subscript.hpp"
#include "dialects/numpy/indexing.hpp"

namespace opscope::numpy {

int64_t axis_or_flatten(Args& args, Ref& x) {
  if (args.is_none("axis")) x = raveled(x);
  return axis_of(args, args.integer_or("axis", 0), x.rank());
}

Ref flat_indices(Args& args) {
  if (!args[1].is_tensor()) return stored_as(args, args[1], DType::Int64);
  const Ref indices = args.tensor(1);
  require_dtype(args, 1, indices, dtypes::integers | DType::Bool, type_error);
  return indices.dtype() == DType::Bool ? cast(indices, DType::Int64) : indices;
}

IndexRules rules_of_mode(Args& args) {
  const int mode = args.choice("mode", value_error);
  if (mode == 2) return {NegativeIndex::OutOfRange, OutOfRange::Clamp};
  return {NegativeIndex::Wrap, mode == 0 ? OutOfRange::Error : OutOfRange::Wrap};
}

AlongAxis::AlongAxis(Args& args) {
  for (const Key key : {Key("arr"), Key("indices")}) {
    if (!args[key].is_tensor() && args[key].kind != Value::Kind::Sequence)
      args.refuse_type(key, "ndarray", "AttributeError");
  }
  x = array_of(args, "arr");
  indices = args.tensor("indices");
  if (args.is_none("axis")) require_rank(args, "indices", indices, 1, 1, value_error);
  axis = axis_or_flatten(args, x);
  require_dtype(args, "indices", indices, dtypes::integers, index_error);
  require_same_rank(indices, x, value_error);
}

namespace {

Value take(Args& args) {
  Ref x = array_of(args, 0);
  const IndexRules rules = rules_of_mode(args);
  if (x.rank() == 0) x = raveled(x);
  const int64_t axis = axis_or_flatten(args, x);
  const Ref indices = flat_indices(args);

  // Indices are checked once for each position on the axes before theirs.
  if (x.size() == 0 && !x.shape().slice(0, axis).contains(0)) check_unused_index(x, indices, axis, rules);
  const Ref result = gather(x, {indices}, {slices_along(axis, rules)});
  if (result.size() > 0) require_not_empty(args, 0, x, index_error);
  return computed(args, result);
}

Value take_along_axis(Args& args) {
  AlongAxis along(args);
  broadcast_except(along.x, along.indices, along.axis, index_error);
  return gather(along.x, {along.indices}, {elements_along(along.axis, {NegativeIndex::Wrap})});
}

Value get_item(Args& args) {
  const Value& key = args[1];
  const Ref result = Subscript(args, array_of(args, 0), key, subscript_rules).read();
  // With an ellipsis one cell stays a view; without one it is a scalar of its own.
  return result.rank() > 0 || holds(key, Value::Kind::Ellipsis) ? result : computed(args, copy(result));
}

constexpr Entry entries[]{
    {"take Tensor.take",
     "a:Tensor, indices:Index, axis:int|None=None, out:Unmodelled=None, mode:'raise'|'wrap'|'clip'='raise'",
     take},
    {"take_along_axis", "arr:Tensor, indices:Index, axis:int|None=-1", take_along_axis},
    {"Tensor.__getitem__", "self:Tensor, key:Any, /", get_item},
};

}  // namespace

const Table gather_table{Family::Gather, packed<entries>};

}  // namespace opscope::numpy
