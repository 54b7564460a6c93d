#include "dialects/common/indices.hpp"
#include "dialects/common/subscript.hpp"
#include "dialects/torch/indexing.hpp"

namespace opscope::torch {
namespace {

/// `Tensor.scatter` and its relatives. `src` may be larger than the index: only its leading corner is used.
Value scatter_elements(Args& a, Combiner combiner, bool include_old = true) {
  const Ref x = a.tensor(0);
  const Ref index = at_least_1d(a.tensor(2));
  const bool is_value = a.has("value");
  const Scalar value = is_value ? a.number(3) : 0;
  const Ref src = is_value ? x : at_least_1d(a.tensor(3));
  const int64_t dim = dim_of(a, 1, x);
  if (index.size() > 0) require_dtype(a, 2, index, dtypes::indices, runtime_error);
  require_same_dtype(x, src, runtime_error);
  const DTypes kernels = combiner == Combiner::Mean                  ? usual_numbers
                         : combiner >= Combiner::Max || !include_old ? usual_dtypes
                                                                     : dtypes::all;
  if (index.size() == 0) {
    // The division after the scatter still runs.
    if (combiner == Combiner::Mean) require_kernel(a, x.dtype(), kernels);
    return deliver(a, x, copy(x));
  }

  const Ref target = at_least_1d(x);
  require_index_within(index, target, dim, runtime_error);
  if (!is_value) {
    // Sizes are compared before ranks, so an axis that src lacks is an IndexError.
    for (int axis = 0; axis < index.rank() && index.dim(axis) <= src.dim(wrap_dim(axis, src.rank()));) ++axis;
    require_index_within(index, src, -1, runtime_error);
  }
  require_kernel(a, x.dtype(), kernels);
  if (!is_value && index.shape() != src.shape()) a.quirk("torch/scatter-uses-part-of-src");
  const Ref updates =
      is_value ? broadcast_to(scalar(a.program(), x.dtype(), checked(value, x.dtype())), index.shape())
               : crop(src, index.shape());
  // Writes of one value agree, in whatever order they happen.
  const Scatter op{elements_along(dim, element_rules), combiner, include_old, NanRule::Propagate, is_value};
  const Ref result = scatter(target, updates, {index}, op);
  return deliver(a, x, x.rank() == 0 ? squeeze(result, {0}) : result);
}

Value scatter_plainly(Args& a) { return scatter_elements(a, a.variant<Combiner>()); }

Value scatter_with_reduce(Args& a) {
  a.text("reduce");
  return scatter_elements(a, a.choice("reduce", runtime_error) == 0 ? Combiner::Add : Combiner::Multiply);
}

Value scatter_reduce(Args& a) {
  constexpr Combiner combiners[]{Combiner::Add, Combiner::Multiply, Combiner::Mean, Combiner::Max,
                                 Combiner::Min};
  const std::string& name = a.text("reduce");
  const Combiner combiner = name == "max"   ? Combiner::Max
                            : name == "min" ? Combiner::Min
                                            : combiners[a.choice("reduce", runtime_error)];
  return scatter_elements(a, combiner, strict_flag(a, "include_self"));
}

Value index_add_or_copy(Args& a) {
  const auto combiner = a.variant<Combiner>();
  const bool adds = combiner == Combiner::Add;
  const Ref x = a.tensor(0);
  const int64_t dim = dim_of(a, "dim", x);
  const Ref index = at_least_1d(a.tensor("index"));
  const Ref source = a.tensor("source");
  const Scalar alpha = adds ? a.number("alpha") : 1;
  require_rank(a, "index", index, 1, 1, index_error);
  require_dtype(a, "index", index, adds ? dtypes::indices : only(DType::Int64), runtime_error);
  require_same_dtype(x, source, runtime_error);
  const Ref target = at_least_1d(x);
  Ref updates = at_least_1d(source);
  const char* count_error = adds ? runtime_error : index_error;
  if (adds || (x.rank() > 0 && source.rank() > 0)) require_same_rank(x, source, count_error);
  require_same_shape(updates.shape().without({dim}), target.shape().without({dim}), runtime_error);
  require_same_shape(updates.shape(), target.shape().with(dim, index.size()), count_error);

  if (!(alpha == 1)) updates = binary(Function::Multiply, updates, checked(alpha, x.dtype()));

  // The commonest sums are handed to scatter_add, which raises its own class.
  const bool scatters = adds && x.rank() > 1 && (dim == 0 || dim == x.rank() - 1) && alpha == 1 &&
                        index.dtype() == DType::Int64;
  if (!scatters && (!adds || x.rank() <= 1 || (x.size() > 0 && index.size() > 0)))
    require_kernel(a, x.dtype(), usual_dtypes);
  const Scatter op{slices_along(dim, scatters ? element_rules : IndexRules{}), combiner};
  return deliver(
      a, x,
      x.size() == 0 && x.rank() > 1 ? copy(x) : reshape(scatter(target, updates, {index}, op), x.shape()));
}

/// The key's mask, if it holds no other array.
Ref only_mask(const Args& a, const Value& key) {
  Ref mask;
  for (const Value& item : key.is_tuple() ? std::span(key.items) : std::span(&key, 1)) {
    const bool is_mask = item.is_tensor() && contains(subscript_rules.mask_dtypes, a.ref(item).dtype());
    if (is_mask && !mask)
      mask = a.ref(item);
    else if (is_mask || item.is_sequence() ||
             (item.is_tensor() && (a.ref(item).rank() > 0 || a.has("indices"))))
      return {};
  }
  return mask;
}

/// Writes through index arrays or masks.
void put(const Args& a, const Value& key, const Subscript& cells, Ref values, Combiner combiner,
         DType dtype) {
  // One value under one mask is handed to masked_fill, which takes any dtype.
  const bool fills = values.size() == 1 && combiner == Combiner::Replace && only_mask(a, key);
  if (fills) require_dtype(a, 1, only_mask(a, key), only(DType::Bool), runtime_error);
  cells.write(values, runtime_error, {{}, combiner, true, NanRule::Propagate, values.size() == 1});
  if (values.dtype() != dtype && fills) checked(values.peek().at_cell(0), dtype);
  if (values.dtype() != dtype && !fills)
    reject(runtime_error, "tensors/dtypes-differ", {{"first", dtype}, {"second", values.dtype()}});
  require_kernel(a, dtype, usual_dtypes);
}

Value index_put(Args& a) {
  const Ref x = a.tensor(0);
  Value key(Value::Kind::Tuple);
  for (const Ref index : a.tensors("indices")) key.add(index);
  const Ref values = a.tensor("values");

  const Combiner combiner = strict_flag(a, "accumulate") ? Combiner::Add : Combiner::Replace;
  // Unless the call is handed to masked_fill, a mask without axes is ignored.
  if (values.size() != 1 || combiner == Combiner::Add || !only_mask(a, key))
    std::erase_if(key.items,
                  [&](const Value& item) { return only_mask(a, item) && a.ref(item).rank() == 0; });
  if (key.items.empty()) a.refuse_value("indices", "len(indices) > 0", runtime_error);
  const Ref target = is_in_place(a) ? x : copy(x);
  SubscriptRules rules = subscript_rules;
  rules.scalar_tensors_are_ints = false;
  const Subscript cells(a, target, key, rules);
  if (values.size() != 1 || !only_mask(a, key)) require_broadcast_to(values, cells.shape(), runtime_error);
  put(a, key, cells, values, combiner, x.dtype());
  return is_in_place(a) ? a.in_place(x, x) : target;
}

Value set_item(Args& a) {
  const Ref x = a.tensor(0);
  if (x.dtype() == DType::UInt64 && a[2].is_int() && a[2].real < 0)
    reject("OverflowError", "torch/overflow", {{"value", a[2]}, {"dtype", x.dtype()}});
  const Ref values = a[2].is_number()
                         ? scalar(a.program(), x.dtype(), checked_fill(a.number(2), x.dtype(), 1))
                         : a.tensor(2);
  const Subscript cells = subscript(a, x);
  if (cells.is_basic()) {
    if (values.rank() > 0) require_writable(cells.read());
    cells.write(values, runtime_error);
  } else {
    put(a, a[1], cells, values, Combiner::Replace, x.dtype());
  }
  return {};
}

Value masked_fill(Args& a) {
  const Ref x = a.tensor(0);
  const Ref mask = a.tensor("mask");
  const Scalar value = a.number("value");
  require_broadcast(x.shape(), mask.shape(), runtime_error);
  require_dtype(a, "mask", mask, only(DType::Bool), runtime_error);
  require_kernel(a, x.dtype(), usual_dtypes);
  return deliver(a, x, where(mask, scalar(a.program(), x.dtype(), checked(value, x.dtype())), x));
}

constexpr const char* scatter_names = "scatter Tensor.scatter Tensor.scatter_";

constexpr Entry entries[]{
    {scatter_names, "input|x:Tensor, dim|axis:int, index:Index, src:Tensor, *, out:Unmodelled=None",
     scatter_plainly, Combiner::Replace},
    {scatter_names, "input|x:Tensor, dim|axis:int, index:Index, value:float, *, out:Unmodelled=None",
     scatter_plainly, Combiner::Replace},
    {scatter_names,
     "input|x:Tensor, dim|axis:int, index:Index, src:Tensor, *, reduce:'add'|'multiply'|str, "
     "out:Unmodelled=None",
     scatter_with_reduce},
    {scatter_names,
     "input|x:Tensor, dim|axis:int, index:Index, value:float, *, reduce:'add'|'multiply'|str, "
     "out:Unmodelled=None",
     scatter_with_reduce},
    {"scatter_add Tensor.scatter_add Tensor.scatter_add_",
     "input|x:Tensor, dim|axis:int, index:Index, src:Tensor, *, out:Unmodelled=None", scatter_plainly,
     Combiner::Add},
    {"scatter_reduce Tensor.scatter_reduce Tensor.scatter_reduce_",
     "input|x:Tensor, dim|axis:int, index:Index, src:Tensor, reduce:'sum'|'prod'|'mean'|'amax'|'amin', *, "
     "include_self:bool=True, out:Unmodelled=None",
     scatter_reduce},
    {"index_add Tensor.index_add Tensor.index_add_",
     "input|x:Tensor, dim|axis:int, index:Index, source:Tensor, *, alpha:float=1, out:Unmodelled=None",
     index_add_or_copy, Combiner::Add},
    {"index_copy Tensor.index_copy Tensor.index_copy_",
     "input|x:Tensor, dim|axis:int, index:Index, source:Tensor, *, out:Unmodelled=None", index_add_or_copy,
     Combiner::Replace},
    {"index_put Tensor.index_put Tensor.index_put_",
     "input|x:Tensor, indices:Tensors|Index, values:Tensor, accumulate:bool=False", index_put},
    {"masked_fill Tensor.masked_fill Tensor.masked_fill_", "input|x:Tensor, mask:Tensor, value:float",
     masked_fill},
    {"Tensor.__setitem__", "self:Tensor, key:Any, value:Tensor|float, / -> Any", set_item},
};

}  // namespace

const Table scatter_table{Family::Scatter, packed<entries>};

}  // namespace opscope::torch
