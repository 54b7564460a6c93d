// Writing by index, always in place.

#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/indices.hpp"
#include "dialects/common/subscript.hpp"
#include "dialects/numpy/indexing.hpp"

namespace opscope::numpy {

Combiner combiner_of(Function function) {
  switch (function) {
    case Function::Add:
    case Function::Subtract:
      return Combiner::Add;
    case Function::Multiply:
      return Combiner::Multiply;
    case Function::Maximum:
      return Combiner::Max;
    case Function::Minimum:
      return Combiner::Min;
    default:
      return Combiner::Replace;
  }
}

Ref put_flat(Ref x, Ref indices, Ref values, const Scatter& how) {
  const Ref repeated = pad(values, {{0}, {indices.size() - values.size()}, PadMode::Wrap});
  return reshape(scatter(raveled(x), repeated, {indices}, how), x.shape());
}

Ref put_along(Args& args, Ref x, Ref indices, Ref values, Scatter how, const char* mismatch_error) {
  const int64_t axis = how.addressing.axis;
  const Ints given = indices.shape();
  Ref stretched = x;
  broadcast_except(stretched, indices, axis, mismatch_error);
  if (indices.size() > given.product())
    args.quirk("numpy/put-along-axis-broadcasts", {{"indices", given}, {"shape", indices.shape()}});
  values = fitted(values, indices.shape(), value_error);
  if (stretched == x) return scatter(x, values, {indices}, how);

  // Several rows of indices share one row of x, which only a full coordinate for each update can say.
  Refs coordinates;
  for (int other = 0; other < x.rank(); ++other) {
    const Ref counted = positions_along(args.program(), x.shape(), other);
    coordinates.push_back(other == axis ? indices : broadcast_to(counted, indices.shape()));
  }
  how.addressing = slices_along(0, how.addressing.rules);
  return scatter(x, values, coordinates, how);
}

namespace {

constexpr int64_t most_rounds = 256;
constexpr SubscriptRules writing_rules{.scalar_tensors_are_ints = true, .checks_unused_indices = true};

/// NumPy walks indices and values in the order of their memory, so only then does the last of several writes
/// win.
bool is_row_major(const Args& args, const Value& value) {
  if (value.is_tensor()) return args.ref(value).layout().is_contiguous();
  return std::ranges::all_of(value.items, [&](const Value& item) { return is_row_major(args, item); });
}

Scatter replacing(const Args& args, const Addressing& addressing = {}) {
  return {.addressing = addressing, .ordered = is_row_major(args, args[1]) && is_row_major(args, args[2])};
}

Value put_along_axis(Args& args) {
  const AlongAxis along(args);
  // Flattening hands the function a read-only copy, unless it can be a view of contiguous memory.
  if (args.is_none("axis") && !array_of(args, "arr").layout().is_contiguous())
    reject(value_error, "numpy/read-only");
  const Scatter how = replacing(args, elements_along(along.axis, {NegativeIndex::Wrap}));
  const Ref values = stored_as(args, args["values"], along.x.dtype());
  assign(writable(along.x), put_along(args, along.x, along.indices, values, how, index_error));
  return {};
}

Value put(Args& args) {
  if (!args[0].is_tensor()) args.refuse_type(0, "ndarray");
  const Ref x = writable(array_of(args, 0));
  const Scatter how{.addressing = slices_along(0, rules_of_mode(args)), .ordered = true};
  const Ref indices = raveled(flat_indices(args));
  if (indices.size() > 0) require_not_empty(args, 0, x, index_error);
  const Ref values = raveled(stored_as(args, args[2], x.dtype()));
  if (values.size() == 0) return {};
  assign(x, put_flat(x, indices, values, how));
  return {};
}

Value set_item(Args& args) {
  const Ref x = writable(array_of(args, 0));
  const Value& key = args[1];
  const Value& given = args[2];
  const Subscript subscript(args, x, key, writing_rules);
  const int rank = subscript.shape().size();
  const bool one_cell = rank == 0 && !holds(key, Value::Kind::Ellipsis);
  if (one_cell && given.is_sequence() && x.dtype() != DType::Bool)
    args.refuse_type(2, "float", is_float(x.dtype()) ? value_error : type_error);
  if (!one_cell && subscript.is_basic() && given.is_sequence())
    require_rank(args, 2, args.tensor(2), 0, rank, value_error);
  const Ref values = stored_as(args, given, x.dtype());
  const Value& only_item = key.is_tuple() && key.size() == 1 ? key[0] : key;
  const bool whole_mask = only_item.is_tensor() ? args.ref(only_item).dtype() == DType::Bool &&
                                                      args.ref(only_item).shape() == x.shape()
                                                : only_item.is_bool() && x.rank() == 0;
  if (whole_mask) require_rank(args, 2, values, 0, 1, type_error);
  if (one_cell && x.dtype() != DType::Bool) require_rank(args, 2, values, 0, 0, value_error);
  subscript.write(values, value_error, replacing(args));
  return {};
}

Value fill(Args& args) {
  const Ref x = writable(array_of(args, 0));
  const Ref value = stored_as(args, args[1], x.dtype());
  require_rank(args, 1, value, 0, 0, value_error);
  assign(x, value);
  return {};
}

/// Each update is computed in the values' wider dtype and converted back before the next one, so a cell's
/// second update needs a second scatter.
void update_in_rounds(Args& args, Ref x, Ref values, Function function) {
  Program& program = args.program();
  const Ref numbered = reshape(sequence(program, DType::Int64, x.size()), x.shape());
  const Ref cells = raveled(Subscript(args, numbered, args[1], subscript_rules).read());
  const Tensor targets = cells.peek();
  std::vector<int64_t> seen(size_t(x.size()));
  std::vector<Scalar> turns;
  for (int64_t i = 0; i < cells.size(); ++i) turns.emplace_back(seen[size_t(targets.at({i}).integer)]++);
  const int64_t rounds = seen.empty() ? 0 : std::ranges::max(seen);
  if (rounds > most_rounds) past_limit("limit/lossy-updates", {{"count", rounds}, {"limit", most_rounds}});

  const Ref turn = constant(program, DType::Int64, cells.shape(), turns);
  const Addressing dropping = slices_along(0, {.out_of_range = OutOfRange::Drop});
  Ref flat = raveled(x);
  for (int64_t round = 0; round < rounds; ++round) {
    const Ref due = where(binary(Function::Equal, turn, round), cells, scalar(program, DType::Int64, -1));
    const Ref updated =
        binary(function, cast(gather(flat, {due}, {dropping}), values.dtype()), raveled(values));
    flat = scatter(flat, copy(updated, x.dtype(), Overflow::Wrap), {due}, {dropping});
  }
  assign(x, reshape(flat, x.shape()));
}

Value with_ints_as_arrays(Args& args, Value key) {
  for (Value& item : key.items) {
    if (key.is_tuple() && item.is_int()) item = scalar(args.program(), DType::Int64, item.integer);
  }
  return key;
}

Value ufunc_at(Args& args) {
  if (args.is_none(2)) reject(value_error, "call/missing", {{"argument", "b"}});
  if (!args[0].is_tensor()) args.refuse_type(0, "ndarray");
  const auto function = args.variant<Function>();
  const Ref x = writable(array_of(args, 0));
  Ref values = array_of(args, 2);
  const DType wide = promote_by_value_range(x.dtype(), values.dtype());
  require_defined(function, wide);
  const bool takes_flat_loop =
      x.rank() == 1 && values.rank() == 1 && values.dtype() == x.dtype() && wide != DType::Bool;
  values = cast(values, wide);
  if (function == Function::Subtract) values = unary(Function::Negate, values);
  const Subscript subscript(args, x, with_ints_as_arrays(args, args[1]), subscript_rules);
  const Ints shape = subscript.shape();
  const bool overruns = subscript.index_axis() > 0 && values.rank() > shape.size();
  if (overruns) args.unspecified("numpy/at-with-spare-axes");
  if (takes_flat_loop && subscript.index_axis() == 0 && values.size() > 1 && values.size() < shape.product())
    args.unspecified("numpy/at-does-not-broadcast");
  // An int out of range is met before values that do not fit.
  if (broadcast_shapes(values.shape(), shape) != shape) Subscript(args, x, args[1], writing_rules).shape();
  values = overruns ? fitted(values, shape, value_error) : require_broadcast_to(values, shape, value_error);
  const bool picks = function == Function::Maximum || function == Function::Minimum;
  // Wrapping sums and products come out the same whenever they are narrowed, and floats differ only by
  // rounding.
  if (wide == x.dtype() || is_float(x.dtype()) || (is_integer(x.dtype()) && is_integer(wide) && !picks)) {
    subscript.write(values, value_error, {{}, combiner_of(function)});
  } else {
    args.quirk("numpy/at-converts-each-update", {{"dtype", x.dtype()}, {"computed", wide}});
    update_in_rounds(args, x, values, function == Function::Subtract ? Function::Add : function);
  }
  return {};
}

constexpr const char* at = "a:Tensor, indices:Any, b:Data|None=None, / -> Any";

constexpr Entry entries[]{
    {"put_along_axis", "arr:Tensor, indices:Index, values:Tensor|float, axis:int|None -> Any",
     put_along_axis},
    {"put", "a:Tensor, ind:Index, v:Tensor|float, mode:'raise'|'wrap'|'clip'='raise' -> Any", put},
    {"Tensor.put",
     "self:Tensor, indices:Index, values:Tensor|float, mode:'raise'|'wrap'|'clip'='raise' -> Any", put},
    {"Tensor.__setitem__", "self:Tensor, key:Any, value:Tensor|float, / -> Any", set_item},
    {"Tensor.fill", "self:Tensor, value:float, / -> Any", fill},
    {"add.at", at, ufunc_at, Function::Add},
    {"subtract.at", at, ufunc_at, Function::Subtract},
    {"multiply.at", at, ufunc_at, Function::Multiply},
    {"maximum.at", at, ufunc_at, Function::Maximum},
    {"minimum.at", at, ufunc_at, Function::Minimum},
};

}  // namespace

const Table scatter_table{Family::Scatter, packed<entries>};

}  // namespace opscope::numpy
