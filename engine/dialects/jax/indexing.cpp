// Reading and writing by index. No index is ever refused for being out of range: a mode says what becomes of
// it.

#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/indices.hpp"
#include "dialects/common/subscript.hpp"
#include "dialects/jax/jax.hpp"

namespace opscope::jax {

void require_mode(Args& args) {
  if (!args.is_none("mode")) args.choice("mode", value_error);
}

Scalar fill_for(Args& args, DType dtype) {
  if (!args.is_none("fill_value")) return args.number("fill_value").as(dtype);
  if (is_float(dtype)) return Scalar::nan();
  return contains(dtypes::signed_integers, dtype) ? Scalar::lowest(dtype) : Scalar::highest(dtype);
}

namespace {

/// `unchecked` is what XLA does where indices are promised to be in range. An unknown mode is refused only by
/// `require_mode`, since JAX reads the mode only when it has something to gather or scatter.
IndexRules rules_of(Args& args, OutOfRange by_default, OutOfRange unchecked) {
  const bool wraps = args.is_none("wrap_negative_indices") || args.flag("wrap_negative_indices");
  IndexRules rules{wraps ? NegativeIndex::Wrap : NegativeIndex::OutOfRange, by_default};
  if (args.is_none("mode")) return rules;
  rules.out_of_range_is_unspecified = args["mode"] == "promise_in_bounds";
  rules.out_of_range = args["mode"] == "clip"              ? OutOfRange::Clamp
                       : rules.out_of_range_is_unspecified ? unchecked
                                                           : OutOfRange::Drop;
  return rules;
}

/// Whether an item of a key does more than add an axis or take a run of cells.
bool needs_index(const Value& item) {
  if (item.kind == Value::Kind::Slice) return !item[2].is_none() && !(item[2] == Value(1));
  return !item.is_none() && item.kind != Value::Kind::Ellipsis;
}

Subscript subscript_of(Args& args, Ref x, const IndexRules& rules, const char* out_of_range_quirk) {
  const Value& key = args[1];
  if (key.kind == Value::Kind::List) reject(type_error, "jax/list-as-index");
  Subscript subscript(args, x, key, {.item_error = type_error, .index = rules, .miscounts_lone_bools = true});
  if (subscript.miscount() != Subscript::Miscount::Nothing) args.quirk("jax/bool-among-indices");
  if (subscript.has_int_out_of_range() && args.is_none("mode")) args.quirk(out_of_range_quirk);
  return subscript;
}

void require_bool_in_range(const Subscript& subscript) {
  if (subscript.miscount() == Subscript::Miscount::PastLastAxis)
    reject(value_error, "jax/bool-past-last-axis");
}

Ref like(Ref result, Ref x) { return with_weak_dtype(result, x.layout().weak); }

Value get(Args& args) {
  const Ref x = array_of(args, 0);
  const Subscript subscript =
      subscript_of(args, x, rules_of(args, OutOfRange::Clamp, OutOfRange::Clamp), "jax/read-is-clamped");
  require_bool_in_range(subscript);
  if (const int64_t size = subscript.shape().product(); size > 0) {
    require_not_empty(args, 0, x, index_error);
    const Value& key = args[1];
    if (size != x.size() || (key.is_tuple() ? std::ranges::any_of(key.items, needs_index) : needs_index(key)))
      require_mode(args);
  }
  return like(subscript.read(fill_for(args, x.dtype())), x);
}

Value take(Args& args) {
  Ref x = array_of(args, 0);
  Ref indices = args.tensor(1);
  const int64_t axis = axis_or_flatten(args, x);
  if (args["mode"] == "raise") args.refuse_value("mode", "'fill' | 'wrap' | 'clip'", not_implemented_error);
  const int mode = args.is_none("mode") ? 0 : args.choice("mode", value_error);
  const IndexRules rules{mode == 2 ? NegativeIndex::OutOfRange : NegativeIndex::Wrap,
                         mode == 0   ? OutOfRange::Drop
                         : mode == 1 ? OutOfRange::Wrap
                                     : OutOfRange::Clamp};
  if (x.dim(axis) == 0) {
    if (indices.size() > 0) require_not_empty(args, 0, x, index_error);
    return x;
  }
  // Wrapping takes the length in the indices' dtype, and modulo True everything is 0.
  if (indices.dtype() == DType::Bool && mode == 1) indices = binary(Function::And, indices, false);
  const bool converts = indices.size() == 0 || (indices.dtype() == DType::Bool && mode != 2);
  if (!converts) require_dtype(args, 1, indices, dtypes::integers, value_error);
  return like(gather(x, {converts ? cast(indices, DType::Int32) : indices},
                     {slices_along(axis, rules), fill_for(args, x.dtype())}),
              x);
}

Value take_along_axis(Args& args) {
  Ref x = array_of(args, 0);
  Ref indices = args.tensor(1);
  require_dtype(args, 1, indices, dtypes::integers, type_error);
  if (args.is_none("axis")) require_rank(args, 1, indices, 1, 1, value_error);
  const int64_t axis = axis_or_flatten(args, x);
  broadcast_except(x, indices, axis, value_error);
  if (x.dim(axis) == 0) return full(args.program(), x.dtype(), indices.shape(), 0);
  require_mode(args);
  IndexRules rules = rules_of(args, OutOfRange::Drop, OutOfRange::Clamp);
  if (rules.out_of_range_is_unspecified && args.is_none("wrap_negative_indices"))
    rules.negative = NegativeIndex::OutOfRange;
  return like(gather(x, {indices}, {elements_along(axis, rules), fill_for(args, x.dtype())}), x);
}

/// An update is computed in the dtype that x and the values have in common, and converted back at the end.
DType common_dtype(Args& args, Ref x, Ref values) { return promotion_of(args, {x, values}).dtype(); }

Value update(Args& args) {
  const auto function = args.variant<Function>();
  const Ref x = array_of(args, 0);
  const Value& given = args["values"];
  Ref values;
  if (given.is_sequence())
    values = stored_as(args, given, dtype_of(args, read_literal(args, given, value_error)));
  else
    values = given.is_int() && is_integer(x.dtype()) && !overflows(given, x.dtype())
                 ? operand_as(args, given, x.dtype())
                 : array_of(args, "values");
  const Ref wide = cast(x, common_dtype(args, x, values));
  const Subscript subscript =
      subscript_of(args, wide, rules_of(args, OutOfRange::Drop, OutOfRange::Drop), "jax/write-is-dropped");
  if (subscript.shape().contains(0) || x.size() == 0) return x;
  require_bool_in_range(subscript);
  values = require_broadcast_to(cast(values, wide.dtype()), subscript.shape(), value_error);
  if (function <= Function::Multiply) require_numeric(function, wide.dtype());
  require_mode(args);
  if (function == Function::Subtract) values = unary(Function::Negate, values);
  const Ref result = subscript.updated(args, args[1], values, {{}, combiner_of(function)});
  return like(cast(result, x.dtype()), x);
}

Value put_along_axis(Args& args) {
  // The function is compiled, so a Python number is converted before its body runs.
  if (args["values"].is_number()) array_of(args, "values");
  if (args.flag("inplace")) reject(value_error, "jax/immutable");
  const Ref whole = array_of(args, 0);
  const Ref indices = args.tensor(1);
  const Ref values = array_of(args, "values");
  const DType dtype = common_dtype(args, whole, values);
  Ref x = cast(whole, dtype);
  if (args.is_none("axis")) x = raveled(x);
  require_same_rank(indices, x, value_error);
  const Ref updates = require_broadcast_to(cast(values, dtype), indices.shape(), value_error);
  const int64_t axis = normalize_axis(args.integer_or("axis", 0), x.rank(), assertion_error);
  // Booleans are taken for a mask, which has too many axes, or cannot be compiled.
  const char* mask_error = x.rank() > 1 ? index_error : "NonConcreteBooleanIndexError";
  require_dtype(args, 1, indices, dtypes::integers, is_float(indices.dtype()) ? type_error : mask_error);
  const Scatter how{elements_along(axis, rules_of(args, OutOfRange::Drop, OutOfRange::Drop))};
  const Ref result = put_along(args, x, indices, updates, how, value_error);
  if (indices.size() > 0 && !x.shape().with(axis, 1).contains(0)) require_mode(args);
  return like(cast(args.is_none("axis") ? reshape(result, whole.shape()) : result, whole.dtype()), whole);
}

Value put(Args& args) {
  if (args.flag("inplace")) reject(value_error, "jax/immutable");
  const Ref x = array_of(args, 0);
  const Ref indices = raveled(args.tensor(1));
  const Ref values = raveled(array_of(args, 2));
  if (x.size() == 0 || indices.size() == 0 || values.size() == 0) return x;
  if (args["mode"] == "raise") args.refuse_value("mode", "'clip' | 'wrap'", not_implemented_error);
  IndexRules rules{NegativeIndex::Wrap, OutOfRange::Clamp};
  if (!args.is_none("mode"))
    rules = args.choice("mode", value_error) == 0 ? IndexRules{.out_of_range = OutOfRange::Clamp}
                                                  : IndexRules{.out_of_range = OutOfRange::Wrap};
  // An array without axes unravels no index, and then cannot take a row of values.
  require_rank(args, 0, x, 1, limits::rank, value_error);
  require_dtype(args, 1, indices, dtypes::integers | DType::Bool, type_error);
  const DType dtype = common_dtype(args, x, values);
  const Ref result =
      put_flat(cast(x, dtype), cast(indices, DType::Int32), cast(values, dtype), {slices_along(0, rules)});
  return like(cast(result, x.dtype()), x);
}

Value set_item(Args& /*args*/) { reject(type_error, "jax/immutable"); }

constexpr Entry reads[]{
    {"numpy.take Tensor.take",
     "a:Tensor, indices:Index, axis:int|None=None, out:Unmodelled=None, mode:'fill'|'wrap'|'clip'|None=None, "
     "unique_indices:Ignored=False, indices_are_sorted:Ignored=False, fill_value:float|None=None",
     take},
    {"numpy.take_along_axis",
     "arr:Tensor, indices:Index, axis:int|None=-1, mode:'clip'|'promise_in_bounds'|'fill'|'drop'|None=None, "
     "fill_value:float|None=None, *, wrap_negative_indices:bool|None=None",
     take_along_axis},
    {"lax.gather",
     "operand:Tensor, start_indices:Index, dimension_numbers:Any, slice_sizes:Ints, *, "
     "unique_indices:Ignored=False, indices_are_sorted:Ignored=False, "
     "mode:'clip'|'promise_in_bounds'|'fill'|'drop'|None=None, fill_value:float|None=None",
     lax_gather},
    {"lax.GatherDimensionNumbers",
     "offset_dims:Ints, collapsed_slice_dims:Ints, start_index_map:Ints, operand_batching_dims:Ints=(), "
     "start_indices_batching_dims:Ints=() -> Any",
     dimension_numbers},
    {"Tensor.__getitem__", "self:Tensor, key:Any, /", get},
    {"Tensor.at.get",
     "self:Tensor, key:Any, /, *, indices_are_sorted:Ignored=False, unique_indices:Ignored=False, "
     "mode:'clip'|'promise_in_bounds'|'fill'|'drop'|None=None, fill_value:float|None=None, "
     "out_sharding:Ignored=None, wrap_negative_indices:bool=True",
     get},
};

constexpr const char* at =
    "self:Tensor, key:Any, /, values:Tensor|float, *, indices_are_sorted:Ignored=False, "
    "unique_indices:Ignored=False, mode:'clip'|'promise_in_bounds'|'fill'|'drop'|None=None, "
    "out_sharding:Ignored=None, wrap_negative_indices:bool=True";

constexpr const char* windows =
    "operand:Tensor, scatter_indices:Index, updates:Tensor, dimension_numbers:Any, *, "
    "indices_are_sorted:Ignored=False, unique_indices:Ignored=False, "
    "mode:'clip'|'promise_in_bounds'|'fill'|'drop'|None=None";

constexpr Entry writes[]{
    {"Tensor.at.set", at, update, Function::Where},
    {"Tensor.at.add", at, update, Function::Add},
    {"Tensor.at.subtract", at, update, Function::Subtract},
    {"Tensor.at.multiply Tensor.at.mul", at, update, Function::Multiply},
    {"Tensor.at.max", at, update, Function::Maximum},
    {"Tensor.at.min", at, update, Function::Minimum},
    {"numpy.put_along_axis",
     "arr:Tensor, indices:Index, values:Tensor|float, axis:int|None, inplace:bool=True, *, "
     "mode:'clip'|'promise_in_bounds'|'fill'|'drop'|None=None",
     put_along_axis},
    {"numpy.put", "a:Tensor, ind:Index, v:Tensor|float, mode:'clip'|'wrap'|None=None, *, inplace:bool=True",
     put},
    {"lax.scatter", windows, lax_scatter, Function::Where},
    {"lax.scatter_add", windows, lax_scatter, Function::Add},
    {"lax.scatter_mul", windows, lax_scatter, Function::Multiply},
    {"lax.scatter_max", windows, lax_scatter, Function::Maximum},
    {"lax.scatter_min", windows, lax_scatter, Function::Minimum},
    {"lax.ScatterDimensionNumbers",
     "update_window_dims:Ints, inserted_window_dims:Ints, scatter_dims_to_operand_dims:Ints, "
     "operand_batching_dims:Ints=(), scatter_indices_batching_dims:Ints=() -> Any",
     dimension_numbers},
    {"Tensor.__setitem__", "self:Tensor, key:Any, value:Any, / -> Any", set_item},
};

}  // namespace

const Table gather_table{Family::Gather, packed<reads>};
const Table scatter_table{Family::Scatter, packed<writes>};

}  // namespace opscope::jax
