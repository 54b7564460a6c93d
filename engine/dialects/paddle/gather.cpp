#include "dialects/common/indices.hpp"
#include "dialects/paddle/paddle.hpp"

namespace opscope::paddle {

Ref row_index(Args& args) {
  const Ref index = args.tensor("index");
  if (index.rank() > 2 || (index.rank() == 2 && index.dim(1) > 1))
    reject(value_error, "paddle/index-is-a-list", {{"shape", index.shape()}});
  return index.rank() == 2 ? reshape(index, {index.size()}) : index;
}

void require_tuples(Args& args, Ref index, Ref x) {
  require_rank(args, "index", index, 1, limits::rank, value_error);
  if (index.dim(-1) > x.rank())
    reject(value_error, "subscript/too-many", {{"count", index.dim(-1)}, {"shape", x.shape()}});
}

Ref gathered(Args& args, Ref x, const Refs& indices, const Addressing& addressing) {
  const Ints shape = addressing.walk_shape(x.shape(), indices[0].shape(), int(indices.size()));
  if (x.size() > 0 && shape.product() > 0) {
    require_index(args, "index", indices[0]);
    return gather(x, indices, {addressing});
  }
  const Ref unset = full(args.program(), x.dtype(), shape, 0);
  return unset.size() == 0 ? unset : undefined_result(args, unset);
}

namespace {

constexpr DTypes select_kernels = usual_dtypes | DType::Bool | DType::BFloat16;

/// `take_along_axis`, and the PyTorch-style `gather` that Paddle turns into it.
Value take_elements(Args& args) {
  Ref x = args.tensor(0);
  const char* index_key = args.has("indices") ? "indices" : "index";
  // `gather` takes a tensor in second place for the index, which is then given twice.
  if (!args.has("broadcast") && args["dim"].is_tensor()) args.refuse_type("dim", "int", type_error);
  Ref index = args.tensor(index_key);
  require_same_rank(x, index, value_error);
  const int64_t axis = normalize_axis(args.integer("dim"), x.rank(), assertion_error);
  if (args.flag("broadcast")) supported(index);
  if (args.flag("broadcast"))
    broadcast_except(x, index, axis, value_error);
  else
    require_index_within(index, x, axis, runtime_error);
  require_kernel(args, 0, x, usual_dtypes | DType::UInt8 | DType::Int16);
  if (index.size() > 0 && !contains(dtypes::indices, index.dtype()))
    return undefined_result(args, cast(index, x.dtype()));
  return gathered(args, x, {index}, elements_along(axis, checked_index(index_error)));
}

Value gather_slices(Args& args) {
  const Ref x = kernel_input(args, 0, every_dtype - DType::Float16);
  const Ref index = row_index(args);
  const int64_t given = args.integer_or("axis", 0);
  if (given < -x.rank()) return undefined_result(args, x);
  const int64_t axis = normalize_axis(given, x.rank(), index_error);
  if (axis > 0 && !contains(dtypes::indices, index.dtype())) return undefined_result(args, x);
  args.quirk("paddle/gather-takes-slices");
  return gathered(args, x, {index}, slices_along(axis, checked_index(index_error)));
}

Value index_select(Args& args) {
  if (args["axis"].is_tensor()) args.refuse_type("axis", "int", type_error);
  if (args["index"].is_int()) reject(type_error, "call/missing", {{"argument", "index"}});
  const Ref x = kernel_input(args, 0, select_kernels);
  const int64_t axis = normalize_axis(strict_integer(args, "axis"), x.rank(), index_error);
  const Ref index = row_index(args);
  require_rank(args, "index", index, 1, 1, value_error);
  require_same_shape({args.tensor("index").dim(0)}, index.shape(), value_error);
  return gathered(args, x, {index}, slices_along(axis, checked_index(value_error)));
}

Value gather_nd(Args& args) {
  const Ref index = args.tensor("index");
  const Ref x = kernel_input(args, 0, every_dtype - dtypes::halves);
  require_tuples(args, index, x);
  if (index.dim(-1) == 0) return copy(broadcast_to(x, index.shape().slice(0, -1) + x.shape()));
  return gathered(args, x, split_tuples(index), slices_along(0, checked_index(value_error)));
}

Value take(Args& args) {
  const int mode = args.choice("mode", value_error);
  Ref index = args.tensor("index");
  require_index(args, "index", index, type_error);
  const Ref x = args.tensor(0);
  // 'wrap' first divides each index by the length.
  if (mode != 1 || x.size() > 0 || index.size() == 0) require_kernel(args, 0, x, select_kernels);
  IndexRules rules = checked_index(mode == 1 ? "EnforceNotMet" : value_error);
  // 'raise' adds the length to a negative index, and so does the `index_select` that it then calls.
  if (mode == 0)
    index = where(binary(Function::Less, index, 0), binary(Function::Add, index, x.size()), index);
  if (mode > 0 && x.size() > 0)
    rules = {NegativeIndex::OutOfRange, mode == 1 ? OutOfRange::Wrap : OutOfRange::Clamp};
  return gather(reshape(x, {x.size()}), {index}, {slices_along(0, rules)});
}

Value index_sample(Args& args) {
  const Ref x = kernel_input(args, 0, usual_dtypes);
  const Ref index = args.tensor("index");
  require_rank(args, 0, x, 2, 2, value_error);
  require_rank(args, "index", index, 2, 2, value_error);
  require_same_shape({x.dim(0)}, {index.dim(0)}, value_error);
  if (index.size() == 0) return copy(index, x.dtype());
  require_index(args, "index", index);
  return gather(x, {index}, {elements_along(1, {.error_type = value_error})});
}

constexpr Entry entries[]{
    {"take_along_axis take_along_dim Tensor.take_along_axis Tensor.take_along_dim",
     "arr|input:Tensor, indices:Index, axis|dim:int, broadcast:bool=True, *, out:Unmodelled=None",
     take_elements},
    {"gather Tensor.gather",
     "x:Tensor, index:Index, axis:int|None=None, name:Ignored=None, out:Unmodelled=None", gather_slices},
    {"gather Tensor.gather", "input:Tensor, dim:int, index:Index, out:Unmodelled=None", take_elements},
    {"gather_nd Tensor.gather_nd", "x:Tensor, index:Index, name:Ignored=None", gather_nd},
    {"index_select Tensor.index_select",
     "x|input:Tensor, index:Index, axis|dim:int=0, name:Ignored=None, *, out:Unmodelled=None", index_select},
    {"index_select Tensor.index_select", "x:Tensor, axis:int, /, index:Index, *, out:Unmodelled=None",
     index_select},
    {"index_sample Tensor.index_sample", "x:Tensor, index:Index", index_sample},
    {"take Tensor.take", "x:Tensor, index:Index, mode:'raise'|'wrap'|'clip'='raise', name:Ignored=None",
     take},
    {"Tensor.__getitem__", "self:Tensor, key:Any, /", get_item},
};

}  // namespace

const Table gather_table{Family::Gather, packed<entries>};

}  // namespace opscope::paddle
