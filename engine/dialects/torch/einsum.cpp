#include "dialects/common/einsum.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "dialects/torch/rules.hpp"

namespace opscope::torch {
namespace {

constexpr EinsumRules einsum_rules{
    .equation_error = runtime_error, .size_error = runtime_error, .sums_ellipsis = true};

using Labels = uint64_t;

/// The labels that an operand has at a size other than 1.
Labels long_labels(const Ints& labels, Ref operand) {
  Labels set = 0;
  for (int axis = 0; axis < labels.size(); ++axis) set |= Labels(operand.dim(axis) != 1) << labels[axis];
  return set;
}

DType summed_dtype(DType dtype) { return is_float(dtype) ? dtype : DType::Int64; }

/// Replaces the first `count` operands by their product in `dtype`, with the labels that are still needed.
void contract_leading(Refs& operands, Contract& op, size_t count, Labels needed, DType dtype) {
  Contract part = op;
  part.operands.resize(count);
  part.output = {};
  for (const Ints& labels : part.operands) {
    for (const int64_t label : labels)
      if ((needed >> label & 1) != 0 && !part.output.contains(label)) part.output.push_back(label);
  }
  // What the part has summed, the other operands have at size 1 if at all.
  for (const int64_t label : part.summed()) op.sizes[size_t(label)] = 1;
  const auto last = std::ptrdiff_t(count) - 1;
  op.operands.erase(op.operands.begin(), op.operands.begin() + last);
  op.operands[0] = part.output;
  operands[count - 1] = contract_as({operands.begin(), operands.begin() + last + 1}, dtype, part);
  operands.erase(operands.begin(), operands.begin() + last);
}

/// `bmm` gets its operands swapped if every label that the left one lacks comes before all that it alone has.
/// The order is the output's, then an ellipsis, then the alphabet.
bool swaps_operands(const Contract& op, Labels left, Labels right) {
  int last_lacking = -1;
  int first_own = INT_MAX;
  for (int label = 0; label < std::ssize(op.names); ++label) {
    const int place =
        op.output.contains(label) ? op.output.find(label) : most_labels + op.names[size_t(label)].back();
    if ((left >> label & 1) == 0)
      last_lacking = std::max(last_lacking, place);
    else if ((right >> label & 1) == 0)
      first_own = std::min(first_own, place);
  }
  return last_lacking >= 0 && first_own < INT_MAX && last_lacking < first_own;
}

/// PyTorch works from left to right with `sum`, `mul` and `bmm`, and the dtype follows from which it meets:
/// `sum` widens integers, `mul` promotes, and `bmm` wants equal dtypes.
Ref contract_in_steps(const Args& a, Refs operands, Contract op) {
  std::vector<Labels> needed(operands.size(), 0);
  for (const int64_t label : op.output) needed.back() |= Labels{1} << label;
  for (size_t i = operands.size() - 1; i > 0; --i)
    needed[i - 1] = needed[i] | long_labels(op.operands[i], operands[i]);

  Labels empty = 0;
  for (size_t label = 0; label < op.sizes.size(); ++label) empty |= Labels(op.sizes[label] == 0) << label;

  DType dtype = operands[0].dtype();
  if (operands.size() == 1 && !op.summed().empty()) dtype = summed_dtype(dtype);
  Labels held = long_labels(op.operands[0], operands[0]);
  for (size_t step = 1, next = 1; step < needed.size(); ++step, ++next) {
    const Labels own = long_labels(op.operands[next], operands[next]);
    DType left = (held & ~own & ~needed[step]) != 0 ? summed_dtype(dtype) : dtype;
    DType right =
        (own & ~held & ~needed[step]) != 0 ? summed_dtype(operands[next].dtype()) : operands[next].dtype();
    const bool multiplies_matrices = (held & own & ~needed[step]) != 0;
    if (multiplies_matrices && swaps_operands(op, held & (own | needed[step]), own)) std::swap(left, right);
    if (multiplies_matrices && ((held | own) & empty) == 0) {
      require_kernel(a, left, usual_numbers);
      if (left != right) reject(runtime_error, "tensors/dtypes-differ", {{"first", left}, {"second", right}});
    }
    const DType product = multiplies_matrices ? right : promote(left, right);
    if (next > 1 && product != dtype) {
      contract_leading(operands, op, next, needed[step - 1], dtype);
      next = 1;
    }
    dtype = product;
    held = (held | own) & needed[step];
  }
  return contract_as(operands, dtype, op);
}

/// An empty axis that one operand has alone is summed to zeros first, and those times an infinity are NaN.
void sum_empty_axes(Refs& operands, Contract& op) {
  for (const int64_t label : op.summed()) {
    std::vector<size_t> holders;
    for (size_t i = 0; i < operands.size(); ++i)
      if ((long_labels(op.operands[i], operands[i]) >> label & 1) != 0) holders.push_back(i);
    if (op.sizes[size_t(label)] != 0 || holders.size() != 1) continue;
    op.sizes[size_t(label)] = 1;
    Ref& x = operands[holders[0]];
    Ints shape = x.shape();
    for (int axis = 0; axis < x.rank(); ++axis) shape[axis] += op.operands[holders[0]][axis] == label ? 1 : 0;
    x = full(x.program(), summed_dtype(x.dtype()), shape, 0);
  }
}

Value einsum(Args& a) {
  const Value& rest = a["operands"];
  if (rest.items.empty()) reject(value_error, "call/missing", {{"argument", "operands"}});
  Refs operands;
  std::string equation;
  if (a[0].is_tensor()) {
    Value all = rest;
    all.items.insert(all.items.begin(), a[0]);
    equation = equation_from_sublists(a, all.items, operands, value_error);
  } else {
    const Value& listed =
        rest.size() == 1 && rest[0].is_sequence() && (rest[0].items.empty() || !rest[0][0].is_number())
            ? rest[0]
            : rest;
    if (listed.items.empty()) reject(value_error, "call/missing", {{"argument", "operands"}});
    equation = a.text(0);
    for (const Value& item : listed.items) operands.push_back(a.to_tensor(item, "operands"));
  }
  Contract op = parse_einsum(equation, operands, einsum_rules);
  if (operands.size() == 1 && op.summed().empty()) return relabelled(operands[0], op);
  if (sums_ellipsis(op)) a.quirk("torch/einsum-sums-ellipsis");
  sum_empty_axes(operands, op);
  return contract_in_steps(a, operands, op);
}

/// The variant is the rank that both operands must have, or 0 for any.
Value product(Args& a) {
  const Ref left = a.tensor(0);
  const Ref right = a.tensor(1);
  if (const int rank = a.variant(); rank > 0) {
    require_rank(a, 0, left, rank, rank, runtime_error);
    require_rank(a, 1, right, rank, rank, runtime_error);
    if (rank == 3) require_same_shape({left.dim(0)}, {right.dim(0)}, runtime_error);
  }
  // With nothing to multiply, the batched kernel returns before it looks at a dtype.
  const bool has_work = left.size() > 0 && right.size() > 0;
  if (has_work || left.rank() < 2 || right.rank() < 3) require_same_dtype(left, right, runtime_error);
  const Ref result = matmul(cast(left, right.dtype()), right, runtime_error);
  if (has_work || result.rank() == 0) require_kernel(a, left.dtype(), usual_numbers);
  return result;
}

Value tensor_dot(Args& a) {
  const Ref left = a.tensor(0);
  const Ref right = a.tensor(1);
  const Value& dims = a["dims"];
  Ints left_axes;
  Ints right_axes;
  if (dims.is_sequence()) {
    if (dims.size() != 2) a.refuse_value("dims", "len(dims) == 2", value_error);
    if (!dims[0].is_sequence() || !dims[1].is_sequence())
      a.refuse_type("dims", "tuple[list[int], list[int]]");
    left_axes = a.to_ints(dims[0], "dims");
    right_axes = a.to_ints(dims[1], "dims");
  } else {
    if (dims.is_float() || dims.is_none())
      a.refuse_type("dims", "int | tuple[list[int], list[int]]", runtime_error);
    const int64_t count = a.integer("dims");
    if (count < 0 || count > left.rank() || count > right.rank())
      a.refuse_value("dims", "0 <= dims <= min(a.ndim, b.ndim)", runtime_error);
    left_axes = Ints::range(-count, 0);
    right_axes = Ints::range(0, count);
  }
  if (left_axes.size() != right_axes.size())
    a.refuse_value("dims", "len(dims[0]) == len(dims[1])", runtime_error);
  require_same_dtype(left, right, runtime_error);
  left_axes = normalize_axes(left_axes, left.rank(), index_error, runtime_error);
  right_axes = normalize_axes(right_axes, right.rank(), index_error, runtime_error);
  const Ref result = tensordot(left, right, left_axes, right_axes, runtime_error, true);
  // Against an axis of size 1, the other operand's axis is summed first.
  for (int i = 0; i < left_axes.size(); ++i) {
    const Ref summed = right.dim(right_axes[i]) == 1 ? left : left.dim(left_axes[i]) == 1 ? right : Ref();
    if (summed && summed.size() > 0) require_kernel(a, left.dtype(), usual_dtypes);
  }
  // One number from operands that are not contiguous is a product and a sum, which take bools.
  const auto is_flat = [](Ref x, const Ints& axes) {
    return permute(x, axes + Ints::range(0, x.rank()).without(axes)).layout().is_contiguous();
  };
  const bool sums_products = result.size() == 1 && !(is_flat(left, left_axes) && is_flat(right, right_axes));
  if (result.size() == 1 || (left.size() > 0 && right.size() > 0))
    require_kernel(a, left.dtype(), sums_products ? usual_dtypes : usual_numbers);
  return result;
}

constexpr Entry entries[]{
    {"einsum", "equation:str|Tensor, /, *operands:Tensor|Tensors|Any", einsum},
    {"matmul Tensor.matmul", "input|x:Tensor, other:Tensor, *, out:Unmodelled=None", product},
    {"Tensor.__matmul__", "self:Tensor, other:Tensor, /", product},
    {"dot Tensor.dot", "input|x:Tensor, tensor:Tensor, *, out:Unmodelled=None", product, 1},
    {"mm Tensor.mm", "input|x:Tensor, mat2:Tensor, out_dtype:Unmodelled=None, *, out:Unmodelled=None",
     product, 2},
    {"bmm Tensor.bmm", "input|x:Tensor, mat2:Tensor, out_dtype:Unmodelled=None, *, out:Unmodelled=None",
     product, 3},
    {"tensordot", "a:Tensor, b:Tensor, dims:int|Any=2, out:Unmodelled=None", tensor_dot},
};

}  // namespace

const Table einsum_table{Family::Einsum, packed<entries>};

}  // namespace opscope::torch
