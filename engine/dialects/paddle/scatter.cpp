#include <algorithm>

#include "dialects/common/indices.hpp"
#include "dialects/common/subscript.hpp"
#include "dialects/paddle/paddle.hpp"

namespace opscope::paddle {
namespace {

/// A `reduce` word. `scatter_reduce` renames 'sum' and 'prod' before it calls `put_along_axis`.
Combiner read_combiner(Args& args) {
  if (args.is_none("reduce")) return args.variant<Combiner>();
  const Value& word = args["reduce"];
  const bool renames = args.callee().ends_with("reduce");
  if (word == "assign") return Combiner::Replace;
  if (word == "add" || (renames && word == "sum")) return Combiner::Add;
  if (word == "mul" || word == "multiply" || (renames && word == "prod")) return Combiner::Multiply;
  if (word == "amax") return Combiner::Max;
  if (word == "amin") return Combiner::Min;
  if (word != "mean") args.choice("reduce", value_error);
  return Combiner::Mean;
}

/// With `broadcast`, the index grows to x's shape on every other axis, unless it is longer than x somewhere.
Ref broadcast_index(Args& args, Ref x, Ref index, int64_t axis) {
  for (int other = 0; other < x.rank(); ++other) {
    if (index.dim(other) > x.dim(other)) return index;
  }
  const Ints shape = x.shape().with(axis, index.dim(axis));
  if (shape == index.shape()) return supported(index);
  args.quirk("paddle/index-broadcasts", {{"index", index.shape()}, {"shape", shape}});
  return expanded(index, shape);
}

/// Where the checked indices point, in cells, on an axis of this length and stride.
Ref offsets_along(Ref index, int64_t length, int64_t stride, const IndexRules& rules) {
  return gather(sequence(index.program(), DType::Int64, length, 0, stride), {index},
                {slices_along(0, rules)});
}

/// `put_along_axis`, and the PyTorch-style calls that Paddle turns into it.
Value put_elements(Args& args) {
  const Ref x = args.tensor(0);
  const char* index_key = args.has("indices") ? "indices" : "index";
  const char* values_key = args.has("values") ? "values" : args.given("value") ? "value" : "src";
  if (args.has("value") && args.is_none("src") == args.is_none("value"))
    reject(type_error, "paddle/src-or-value");
  Ref index = args.tensor(index_key);
  require_same_rank(x, index, value_error);
  const int64_t axis =
      normalize_axis(args.integer(args.has("axis") ? "axis" : "dim"), x.rank(), assertion_error);
  const Value& given = args[values_key];
  Ref values = given.is_tensor() ? args.ref(given) : literal_tensor(args, given);
  IndexRules rules = checked_index(index_error);
  if (args.flag("broadcast")) {
    index = broadcast_index(args, x, index, axis);
    values = expanded(values, index.shape());
  } else {
    if (!given.is_tensor()) values = cast(values, x.dtype());
    if (!given.is_tensor() && values.size() == 1) values = expanded(values, index.shape());
    require_same_rank(index, values, value_error);
    if (given.is_tensor()) require_index_within(index, x, axis, runtime_error);
    require_index_within(index, values, -1, runtime_error);
    values = crop(values, supported(index).shape());
    rules.past_end_error_type = runtime_error;
  }
  if (!args.callee().ends_with('_') || args.has("value")) require_index(args, index_key, index, type_error);
  require_kernel(args, 0, x, usual_dtypes | DType::UInt8 | DType::Int16);
  const Combiner combiner = read_combiner(args);
  const bool ignores_index = !contains(dtypes::indices, index.dtype());
  if (ignores_index) args.quirk("paddle/index-dtype-ignored");
  // Python checks the upper end, and the kernel, which has nothing to write to, no more.
  if (!ignores_index && x.size() == 0 && !args.flag("broadcast"))
    check_unused_index(x, index, axis,
                       {.out_of_range = OutOfRange::Drop, .past_end_error_type = runtime_error});
  const bool has_updates = !ignores_index && index.size() > 0;
  if (has_updates) require_same_dtype(x, values, value_error);
  if (!has_updates || x.size() == 0) return written_if_in_place(args, copy(x));
  const bool include_old = !args.has("include_self") || strict_flag(args, "include_self");
  const Scatter op{elements_along(axis, rules), combiner, include_old, NanRule::KeepIfFirst};
  for (int other = 0; other < x.rank(); ++other) {
    if (other == axis || index.dim(other) <= x.dim(other)) continue;
    args.quirk("paddle/scatter-spills");
    const Ints strides = row_major_strides(x.shape());
    const Ref offsets = binary(Function::Add, offsets_along(index, x.dim(axis), strides[axis], rules),
                               cell_offsets(args.program(), index.shape(), strides.with(axis, 0), 0));
    return written_if_in_place(args, scatter_flat(x, values, offsets, unchecked_offset, op));
  }
  return written_if_in_place(args, scatter(x, values, {index}, op));
}

Value scatter_rows(Args& args) {
  const Ref x = kernel_input(args, 0, usual_dtypes);
  const Ref index = row_index(args);
  Ref updates = args.tensor("updates");
  const bool overwrite = strict_flag(args, "overwrite");
  require_rank(args, 0, x, 1, limits::rank, value_error);
  const int rank = x.rank() - 1 + index.rank();
  require_rank(args, "updates", updates, rank, rank, value_error);
  if (index.rank() == 1) {
    if (index.dim(0) > updates.dim(0)) require_same_shape(index.shape(), {updates.dim(0)}, value_error);
    updates = slice(updates, 0, 0, index.dim(0));
  }
  if (x.size() == 0 || updates.size() == 0) return written_if_in_place(args, copy(x));
  require_index(args, "index", index);
  require_same_dtype(x, updates, value_error);
  args.quirk(overwrite ? "paddle/scatter-takes-rows" : "paddle/scatter-zeroes-then-adds");
  constexpr IndexRules rules = checked_index(index_error);
  const Scatter op{slices_along(0, rules), overwrite ? Combiner::Replace : Combiner::Add, overwrite};
  if (index.rank() == 0 && updates.shape() != x.shape().slice(1)) {
    // Rows are taken to be as long as the update.
    args.quirk("paddle/scatter-spills");
    const Ref offsets =
        binary(Function::Add, offsets_along(index, x.dim(0), updates.size(), rules),
               cell_offsets(args.program(), updates.shape(), row_major_strides(updates.shape()), 0));
    return written_if_in_place(args, scatter_flat(x, updates, offsets, unchecked_offset, op));
  }
  require_same_shape(updates.shape(), index.shape() + x.shape().slice(1), value_error);
  return written_if_in_place(args, scatter(x, updates, {index}, op));
}

Value scatter_nd(Args& args) {
  const Ref updates = args.tensor("updates");
  if (args.has("shape")) require_shape(args.ints("shape"), value_error);
  const Ref x =
      args.has("shape") ? full(args.program(), updates.dtype(), args.ints("shape"), 0) : args.tensor(0);
  require_same_dtype(x, updates, type_error);
  const Ref index = args.tensor("index");
  if (index.size() == 0) return arithmetic.binary(args, Function::Add, x, updates);
  require_kernel(args, 0, x, usual_dtypes | DType::UInt8);
  require_tuples(args, index, x);
  const Addressing addressing = slices_along(0, checked_index(index_error));
  require_same_shape(updates.shape(), index.shape().slice(0, -1) + x.shape().slice(index.dim(-1)),
                     value_error);
  if (x.size() == 0) return copy(x);
  require_index(args, "index", index);
  return scatter(x, updates, split_tuples(index), {addressing, Combiner::Add});
}

Value index_add(Args& args) {
  Ref values = args.tensor("value");
  if (args["alpha"] != Value(1)) values = scaled(args, values, args["alpha"]);
  const Ref x = kernel_input(args, 0, usual_dtypes | DType::Float16);
  if (x.size() == 0 || args.tensor("index").shape() == Ints{0}) return written_if_in_place(args, copy(x));
  const int64_t axis = normalize_axis(strict_integer(args, "axis"), x.rank(), index_error);
  const Ref index = args.tensor("index");
  require_index(args, "index", index);
  require_rank(args, "index", index, 1, 1, value_error);
  require_same_dtype(x, values, value_error);
  require_same_rank(values, x, value_error);
  require_same_shape(values.shape().with(axis, x.dim(axis)), x.shape(), value_error);
  if (values.size() == 0) return written_if_in_place(args, copy(x));
  const Ints used = x.shape().with(axis, index.dim(0));
  if (values.dim(axis) < index.dim(0)) require_same_shape(values.shape(), used, runtime_error);
  if (values.shape() != used) {
    args.quirk("paddle/index-add-ignores-extra");
    values = reshape(crop(reshape(values, {values.size()}), {used.product()}), used);
  }
  const Scatter op{slices_along(axis, checked_index(value_error)), Combiner::Add};
  return written_if_in_place(args, scatter(x, values, {index}, op));
}

/// The variant marks the in-place form whose tensor is passed by name.
Value index_put(Args& args) {
  const Ref x = supported(args.tensor(0));
  if (args.variant<bool>()) args.unspecified("paddle/in-place-by-name");
  Value key(Value::Kind::Tuple);
  for (const Ref index : args.tensors("indices")) key.add(index);
  if (key.size() == 0) args.refuse_type("indices", "list[Tensor]");
  const Ref values = args.tensor("value");
  require_rank(args, 0, x, 0, most_kernel_axes, value_error);
  if (x.size() == 0) return written_if_in_place(args, copy(x));
  require_same_dtype(x, values, value_error);
  const Ref target = args.callee().ends_with('_') ? x : copy(x);
  static constexpr SubscriptRules rules{.error = value_error,
                                        .item_error = value_error,
                                        .index_dtypes = dtypes::indices,
                                        .index = unchecked_index};
  const Combiner combiner = strict_flag(args, "accumulate") ? Combiner::Add : Combiner::Replace;
  const Subscript cells(args, target, key, rules);
  require_rank(args, "indices", cells.indices()[0], 1, limits::rank, value_error);
  if (has_stray_index(target, cells.indices(), cells.addressing())) {
    assign(target, scatter_unchecked(args, target, fitted(values, cells.shape(), value_error),
                                     cells.indices(), {cells.addressing(), combiner}));
  } else if (cells.shape().product() > 0 || args.ref(key[0]).dtype() != DType::Bool) {
    cells.write(values, value_error, {{}, combiner});
  }
  return target == x ? args.in_place(x, x) : target;
}

#define REDUCE "'assign'|'add'|'mul'|'multiply'|'mean'|'amin'|'amax'"
#define ELEMENTS "input:Tensor, dim:int, index:Index, src:Tensor|float=None, reduce:" REDUCE "|None=None, "
#define ROWS "x:Tensor, index:Index, updates:Tensor, overwrite:bool=True, name:Ignored=None"
#define SLICES "value|source:Tensor, alpha:float=1, name:Ignored=None"
#define PUT "indices:Tensors, value|values:Tensor, accumulate:bool=False, name:Ignored=None"
#define OUT "out:Unmodelled=None"

constexpr Entry entries[]{
    {"put_along_axis Tensor.put_along_axis Tensor.put_along_axis_",
     "arr:Tensor, indices:Index, values:Tensor|float, axis:int, reduce:" REDUCE
     "='assign', include_self:bool=True, broadcast:bool=True",
     put_elements},
    {"scatter Tensor.scatter", ROWS ", " OUT, scatter_rows},
    {"scatter Tensor.scatter", ELEMENTS OUT ", value:float=None", put_elements, Combiner::Replace},
    {"scatter_ Tensor.scatter_", ROWS, scatter_rows},
    {"scatter_ Tensor.scatter_", ELEMENTS "value:float=None", put_elements, Combiner::Replace},
    {"scatter_add scatter_add_ Tensor.scatter_add Tensor.scatter_add_",
     "input:Tensor, dim:int, index:Index, src:Tensor|float", put_elements, Combiner::Add},
    {"scatter_reduce Tensor.scatter_reduce",
     "input:Tensor, dim:int, index:Index, src:Tensor|float, reduce:'sum'|'prod'|" REDUCE
     ", *, include_self:bool=True",
     put_elements},
    {"scatter_nd Tensor.scatter_nd", "index:Index, updates:Tensor, shape:Ints, name:Ignored=None",
     scatter_nd},
    {"scatter_nd_add Tensor.scatter_nd_add", "x:Tensor, index:Index, updates:Tensor, name:Ignored=None",
     scatter_nd},
    {"index_add Tensor.index_add", "x|input:Tensor, index:Index, axis|dim:int, " SLICES ", *, " OUT,
     index_add},
    {"index_add_ Tensor.index_add_", "x|input:Tensor, index:Index, axis|dim:int, " SLICES, index_add},
    {"index_add index_add_ Tensor.index_add Tensor.index_add_",
     "x:Tensor, axis:int, /, index:Index, value|source:Tensor, *, alpha:float=1, name:Ignored=None",
     index_add},
    {"index_add index_add_ Tensor.index_add Tensor.index_add_",
     "x:Tensor, axis:int, index:Index, /, value|source:Tensor, *, overridden|index:Ignored, alpha:float=1",
     index_add},
    {"index_put Tensor.index_put", "@native x|input:Tensor, " PUT, index_put},
    {"index_put_ Tensor.index_put_", "@native x:Tensor, /, " PUT, index_put},
    {"index_put_", "@native *, x|input:Tensor, " PUT, index_put, true},
    {"Tensor.__setitem__", "self:Tensor, key:Any, value:Data, / -> Any", set_item},
};

}  // namespace

const Table scatter_table{Family::Scatter, packed<entries>};

}  // namespace opscope::paddle
