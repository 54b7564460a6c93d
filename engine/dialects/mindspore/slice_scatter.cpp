// The scatters that update whole slices: rows, or those that index tuples point to.
#include "dialects/common/arithmetic.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/common/indices.hpp"
#include "dialects/common/strays.hpp"
#include "dialects/mindspore/promotion.hpp"
#include "dialects/mindspore/rules.hpp"
#include "ops/work_limit.hpp"

namespace opscope::mindspore {
namespace {

constexpr IndexRules strict{.error_type = runtime_error};
constexpr IndexRules skipped{.out_of_range = OutOfRange::Drop};

/// `Combiner`'s first five, and two more.
enum class Update : uint8_t { Replace, Add, Multiply, Max, Min, Subtract, Divide };

bool holds(const Tensor& tensor, double number) {
  for (int64_t cell = 0; cell < tensor.size(); ++cell) {
    if (tensor.at_cell(cell).real == number) return true;
  }
  return false;
}

/// One index tuple at a time, since a later update goes on dividing what a zero has left.
Ref divide_in_turn(Ref x, Ref updates, const Refs& indices, const Addressing& addressing) {
  const int64_t count = indices[0].size();
  check_work(double(count) * double(x.size() + 100000), 200);
  const Ref slices = reshape(updates, Ints{count} + updates.shape().slice(indices[0].rank()));
  Refs columns;
  for (const Ref index : indices) columns.push_back(reshape(index, {count}));
  for (int64_t turn = 0; turn < count; ++turn) {
    Refs tuple;
    for (const Ref column : columns) tuple.push_back(select(column, 0, turn));
    const Ref old = gather(x, tuple, {addressing});
    x = scatter(x, guarded_quotient({Function::Divide}, old, select(slices, 0, turn)), tuple, {addressing});
  }
  return x;
}

/// Each of the three kernels meets a zero in its own way. Without one, dividing by each update in turn is
/// dividing by their product, in integers too.
Ref divide_at(Args& args, Ref x, Ref updates, const Refs& indices, const Addressing& addressing) {
  const bool takes_rows = args.callee() == "ops.scatter_div";
  const bool is_guarded = args.has("use_locking");
  if (x.size() > 0 && (takes_rows || is_guarded || !is_float(x.dtype()))) {
    const Tensor divisors = updates.peek();
    if (holds(divisors, 0)) {
      if (takes_rows) args.refuse_value("updates", "!= 0", value_error);
      if (!is_guarded || (contains(dtypes::indices, x.dtype()) && holds(divisors, -1)))
        args.unspecified("mindspore/scatter-division-crashes");
      if (is_guarded) return divide_in_turn(x, updates, indices, addressing);
    }
  }
  const DType wide = is_float(x.dtype())      ? DType::Float64
                     : is_unsigned(x.dtype()) ? DType::UInt64
                                              : DType::Int64;
  const Ref divisors = scatter(full(args.program(), wide, x.shape(), 1), cast(updates, wide), indices,
                               {addressing, Combiner::Multiply});
  return cast(binary(Function::Divide, cast(x, wide), divisors), x.dtype());
}

Ref update(Args& args, Ref x, Ref updates, const Refs& indices, const Addressing& addressing) {
  const auto how = args.variant<Update>();
  if (how == Update::Subtract)
    return scatter(x, unary(Function::Negate, updates), indices, {addressing, Combiner::Add});
  if (how == Update::Divide) return divide_at(args, x, updates, indices, addressing);
  if (how == Update::Replace && indices.size() > 1 && x.size() > 0 &&
      has_stray_index(x, indices, addressing)) {
    args.quirk("mindspore/index-spills");
    const Ref offsets = unchecked_offsets(Layout::contiguous(x.dtype(), x.shape()), indices, addressing);
    return scatter_flat(x, updates, offsets, replacing_rules);
  }
  const bool restarts = how == Update::Max && args.callee().starts_with("ops.scatter");
  return scatter(x, updates, indices,
                 {.addressing = addressing,
                  .combiner = Combiner(how),
                  .nan = restarts ? NanRule::Restart : NanRule::KeepIfFirst});
}

/// Checks that `updates` has a slice of `x` for each index tuple, and applies them.
Ref update_by_tuples(Args& args, Ref x, Ref updates, DTypes allowed, const IndexRules& rules = strict) {
  const Ref indices = args.tensor("indices");
  require_rank(args, "indices", indices, 2, limits::rank, value_error);
  const int64_t depth = indices.dim(-1);
  const Ints batch = indices.shape().slice(0, -1);
  require_axes(x, depth);
  require_same_shape(updates.shape(), batch + x.shape().slice(depth), value_error);
  require_dtype(args, "indices", indices, args.has("shape") ? widened_indices : dtypes::indices, type_error);
  require_same_dtype(x, updates, type_error);
  require_dtype(args, "updates", updates, allowed, type_error);
  if (depth > 0) return update(args, x, updates, split_tuples(indices), slices_along(0, rules));
  return squeeze(update(args, unsqueeze(x, {0}), updates, {full(args.program(), DType::Int64, batch, 0)},
                        slices_along(0, rules)),
                 {0});
}

const IndexRules& tuple_rules(const Args& args) {
  return args.variant<Update>() == Update::Replace ? replacing_rules : strict;
}

Value scatter_by_tuples(Args& args) {
  const auto how = args.variant<Update>();
  const Ref x =
      tensor_of(args, 0, how == Update::Divide ? kernel_numbers - DType::Int8 - DType::UInt8 : dtypes::all);
  const Ref result = update_by_tuples(
      args, x, args.tensor(2), how == Update::Replace ? kernel_dtypes : kernel_numbers, tuple_rules(args));
  require_not_empty(args, 0, x, runtime_error);
  return result;
}

Value scatter_into_zeros(Args& args) {
  if (!args["shape"].is_tuple()) args.refuse_type("shape", "tuple[int]");
  const Ints shape = args.ints("shape");
  if (shape.any_below(1)) args.refuse_value("shape", ">= 1", value_error);
  const Ref updates = args.tensor("updates");
  return update_by_tuples(args, broadcast_to(scalar(args.program(), updates.dtype(), 0), shape), updates,
                          kernel_dtypes);
}

/// An in-place operator converts its updates, but never its target.
Ref converted_for(Ref x, Ref updates) {
  if (promote(x.dtype(), updates.dtype()) != x.dtype()) require_same_dtype(x, updates, type_error);
  return cast(updates, x.dtype());
}

/// An in-place kernel is handed a copy of a strided tensor, and so leaves the original as it was.
Ref store(const Args& args, Ref x, Ref result) {
  if (x.layout().is_contiguous()) return assign(x, result);
  args.quirk("mindspore/in-place-misses-views");
  return result;
}

/// Most of these kernels do nothing at all if any of their inputs is empty.
bool is_skipped(Args& args) {
  return args.callee() != "ops.scatter_nd_update" &&
         (args.tensor(0).size() == 0 || args.tensor(1).size() == 0);
}

Value scatter_by_tuples_in_place(Args& args) {
  const Ref x = args.tensor(0);
  const Ref result = update_by_tuples(args, x, converted_for(x, args.tensor(2)), kernel_numbers,
                                      is_skipped(args) ? skipped : tuple_rules(args));
  if (!is_skipped(args) && args.tensor(1).size() > 0) require_not_empty(args, 0, x, value_error);
  const Ref stored = store(args, x, is_skipped(args) ? copy(x) : result);
  return args.variant<Update>() == Update::Replace ? result : stored;
}

Value scatter_rows(Args& args) {
  const Ref x = args.tensor(0);
  const Ref updates = converted_for(x, args.tensor(2));
  const Ref indices = args.tensor(1);
  require_same_shape(updates.shape(), indices.shape() + x.shape().slice(1), value_error);
  require_dtype(args, 0, x, kernel_numbers, type_error);
  require_dtype(args, 1, indices, dtypes::indices, type_error);
  args.quirk("mindspore/scatter-takes-rows");
  const Addressing rows = slices_along(0, is_skipped(args) ? skipped : strict);
  if (x.rank() > 0) return store(args, x, update(args, x, updates, {indices}, rows));
  return store(args, x, squeeze(update(args, unsqueeze(x, {0}), updates, {indices}, rows), {0}));
}

Value index_add(Args& args) {
  const bool by_dim = args.has("dim");
  const Key index_key = by_dim ? 2 : 1;
  const Ref x = tensor_of(args, 0, kernel_numbers - dtypes::wide_unsigned - DType::Int64);
  const Ref index = args.tensor(index_key);
  Ref source = args.tensor(by_dim ? 3 : 2);
  if (by_dim && !is_int_equal(args["alpha"], 1))
    source = arithmetic.binary(args, Function::Multiply, source, args["alpha"]);
  source = converted_for(x, source);
  const int64_t axis = normalize_axis(args.integer(by_dim ? 1 : 3), x.rank(), value_error);
  require_rank(args, index_key, index, 1, 1, value_error);
  require_same_shape(source.shape(), x.shape().with(axis, index.size()), value_error);
  require_dtype(args, index_key, index, only(DType::Int32), type_error);
  require_not_empty(args, 0, x, runtime_error);
  require_not_empty(args, index_key, index, runtime_error);
  args.quirk("mindspore/index-add-in-place");
  return store(args, x, scatter(x, source, {index}, {slices_along(axis, strict), Combiner::Add}));
}

/// The indices and the values are vectors. With fewer indices than axes, the values run along the last axis.
Value index_put(Args& args) {
  const bool accumulates = strict_flag(args, "accumulate");
  const Ref x = args.tensor(0);
  const Refs indices = args.tensors("indices");
  const Ref values = args.tensor("values");
  const auto depth = int(indices.size());
  if (depth == 0) args.refuse_value("indices", "len > 0", runtime_error);
  require_axes(x, depth);
  require_rank(args, "values", values, 1, 1, value_error);
  Ints count{1};
  for (const Ref index : indices) {
    require_rank(args, "indices", index, 1, 1, value_error);
    require_dtype(args, "indices", index, dtypes::indices, type_error);
    count = require_broadcast(count, index.shape(), value_error);
  }
  const Ref updates = require_broadcast_to(values, count + x.shape().slice(depth), value_error);
  require_same_dtype(x, values, type_error);
  require_dtype(args, 0, x, kernel_numbers, type_error);
  if (count[0] == 0) {
    for (const Ref index : indices) require_same_shape(index.shape(), count, value_error);
    args.unspecified("mindspore/index-put-crashes");
    return copy(x);
  }
  require_not_empty(args, "values", values, value_error);
  Refs spread;
  for (const Ref index : indices) spread.push_back(broadcast_to(index, count));
  const IndexRules rules{.negative = NegativeIndex::Wrap, .error_type = value_error};
  const Ref result = scatter(x, updates, spread, {slices_along(0, rules), Combiner(accumulates)});
  for (int axis = 0; axis < depth; ++axis) {
    if (x.size() == 0) check_unused_index(x, indices[size_t(axis)], axis, rules);
    rewrite_negative_indices(args, indices[size_t(axis)], x.dim(axis));
  }
  return result;
}

constexpr const char* by_indices = "input_x:Tensor, indices:Index, updates:Tensor";
constexpr const char* locking = "input_x:Tensor, indices:Index, updates:Tensor, use_locking:Ignored=False";

constexpr Entry entries[]{
    {"ops.tensor_scatter_update", by_indices, scatter_by_tuples, Update::Replace},
    {"ops.tensor_scatter_add Tensor.scatter_add", by_indices, scatter_by_tuples, Update::Add},
    {"ops.tensor_scatter_sub Tensor.scatter_sub", by_indices, scatter_by_tuples, Update::Subtract},
    {"ops.tensor_scatter_mul Tensor.scatter_mul", by_indices, scatter_by_tuples, Update::Multiply},
    {"ops.tensor_scatter_div Tensor.scatter_div", by_indices, scatter_by_tuples, Update::Divide},
    {"ops.tensor_scatter_max Tensor.scatter_max", by_indices, scatter_by_tuples, Update::Max},
    {"ops.tensor_scatter_min Tensor.scatter_min", by_indices, scatter_by_tuples, Update::Min},
    {"ops.scatter_nd", "indices:Index, updates:Tensor, shape:Ints", scatter_into_zeros, Update::Add},
    {"ops.ScatterNd", "; indices:Index, updates:Tensor, shape:Ints", scatter_into_zeros, Update::Add},
    {"ops.TensorScatterUpdate", "; input_x:Tensor, indices:Index, updates:Tensor", scatter_by_tuples,
     Update::Replace},
    {"ops.scatter_nd_update", by_indices, scatter_by_tuples_in_place, Update::Replace},
    {"ops.scatter_nd_add", locking, scatter_by_tuples_in_place, Update::Add},
    {"ops.scatter_nd_sub", locking, scatter_by_tuples_in_place, Update::Subtract},
    {"ops.scatter_nd_mul", locking, scatter_by_tuples_in_place, Update::Multiply},
    {"ops.scatter_nd_div", locking, scatter_by_tuples_in_place, Update::Divide},
    {"ops.scatter_nd_max", locking, scatter_by_tuples_in_place, Update::Max},
    {"ops.scatter_nd_min", locking, scatter_by_tuples_in_place, Update::Min},
    {"ops.scatter_update", by_indices, scatter_rows, Update::Replace},
    {"ops.scatter_add", by_indices, scatter_rows, Update::Add},
    {"ops.scatter_mul", by_indices, scatter_rows, Update::Multiply},
    {"ops.scatter_div", by_indices, scatter_rows, Update::Divide},
    {"ops.scatter_max", by_indices, scatter_rows, Update::Max},
    {"ops.scatter_min", by_indices, scatter_rows, Update::Min},
    {"mint.index_add Tensor.index_add", "input:Tensor, dim:int, index:Index, source:Tensor, *, alpha:float=1",
     index_add},
    {"ops.index_add Tensor.index_add",
     "x:Tensor, indices:Index, y:Tensor, axis:int, use_lock:Ignored=True, check_index_bound:Ignored=True",
     index_add},
    {"Tensor.index_put", "self:Tensor, indices:Tensors, values:Tensor, accumulate:bool=False", index_put},
    {"Tensor.index_add_ Tensor.index_put_", any_arguments, no_cpu_kernel},
};

}  // namespace

const Table slice_scatter_table{Family::Scatter, packed<entries>};

}  // namespace opscope::mindspore
