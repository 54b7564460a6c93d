#include <algorithm>

#include "dialects/common/indices.hpp"
#include "dialects/torch/indexing.hpp"

namespace opscope::torch {

Subscript subscript(Args& a, Ref x) {
  constexpr int longest_legacy_tuple = 31;
  Value key = a[1];
  if (key.is_text()) a.refuse_type(1, "int | slice | Tensor");
  // As in old NumPy, a short list of more than numbers stands for a tuple.
  const auto is_number = [](const Value& item) { return item.is_number(); };
  if (key.kind == Value::Kind::List && key.size() <= longest_legacy_tuple &&
      !std::ranges::all_of(key.items, is_number))
    key.kind = Value::Kind::Tuple;
  const Value ellipsis(Value::Kind::Ellipsis);
  if (key.is_tuple() && key.size() > 1 && key.items.back() == ellipsis) key.items.pop_back();
  return {a, x, key, subscript_rules};
}

namespace {

Ref gather_elements(Args& a, Ref x, int64_t dim, Ref index, const IndexRules& rules) {
  if (index.size() == 0) return full(a.program(), x.dtype(), index.shape(), 0);
  require_dtype(a, "index", index, dtypes::indices, runtime_error);
  require_index_within(at_least_1d(index), at_least_1d(x), dim, runtime_error);
  const Ref result = gather(at_least_1d(x), {at_least_1d(index)}, {elements_along(dim, rules)});
  return index.rank() == 0 ? squeeze(result, {0}) : result;
}

Value gather_along(Args& a) {
  const Ref x = a.tensor(0);
  const Ref index = a.tensor("index");
  return gather_elements(a, x, dim_of(a, "dim", x), index, element_rules);
}

Value take_along_dim(Args& a) {
  Ref x = a.tensor(0);
  Ref index = a.tensor("indices");
  if (a.is_none("dim"))
    return gather_elements(a, view_as(x, {x.size()}), 0, view_as(index, {index.size()}), element_rules);
  require_same_rank(x, index, runtime_error);
  require_dtype(a, "indices", index, only(DType::Int64), runtime_error);
  const int64_t dim = normalize_axis(strict_integer(a, "dim"), x.rank(), index_error);
  broadcast_except(x, index, dim, runtime_error);
  a.quirk("torch/take-along-dim-wraps");
  const IndexRules rules{NegativeIndex::Wrap, x.dim(dim) > 0 ? OutOfRange::Wrap : OutOfRange::Error,
                         runtime_error};
  return gather_elements(a, x, dim, index, rules);
}

Value index_select(Args& a) {
  const Ref x = a.tensor(0);
  const int64_t dim = dim_of(a, "dim", x);
  const Ref index = at_least_1d(a.tensor("index"));
  require_rank(a, "index", index, 1, 1, index_error);
  if (x.rank() == 0) require_same_shape(index.shape(), {1}, index_error);
  require_dtype(a, "index", index, dtypes::indices, runtime_error);
  // Axis 1 and empty tensors have code of their own.
  const IndexRules rules = dim == 1 || x.size() == 0 ? element_rules : IndexRules{};
  // Indices are checked even where they select no cell.
  if (x.size() == 0) check_unused_index(x, index, dim, rules);
  const Ref result = gather(at_least_1d(x), {index}, {slices_along(dim, rules)});
  return x.rank() == 0 ? squeeze(result, {0}) : result;
}

Value take(Args& a) {
  const Ref x = a.tensor(0);
  const Ref index = a.tensor("index");
  require_dtype(a, "index", index, only(DType::Int64), runtime_error);
  if (index.size() > 0 && x.size() > 0) require_kernel(a, x.dtype(), usual_dtypes);
  return gather(reshape(x, {x.size()}), {index}, {slices_along(0, {NegativeIndex::Wrap})});
}

Value get_item(Args& a) { return subscript(a, a.tensor(0)).read(); }

constexpr Entry entries[]{
    {"gather Tensor.gather",
     "input|x:Tensor, dim|axis:int, index:Index, *, sparse_grad:Ignored=False, out:Unmodelled=None",
     gather_along},
    {"take_along_dim Tensor.take_along_dim",
     "input|x:Tensor, indices:Index, dim|axis:int|None=None, *, out:Unmodelled=None", take_along_dim},
    {"index_select Tensor.index_select", "input|x:Tensor, dim|axis:int, index:Index, *, out:Unmodelled=None",
     index_select},
    {"take Tensor.take", "input|x:Tensor, index:Index, *, out:Unmodelled=None", take},
    {"Tensor.__getitem__", "self:Tensor, key:Any, /", get_item},
};

}  // namespace

const Table gather_table{Family::Gather, packed<entries>};

}  // namespace opscope::torch
