// Einsum and the products that it generalises.

#include <algorithm>

#include "dialects/jax/jax.hpp"

namespace opscope::jax {
namespace {

/// How many operands besides the `own` one have the label, at any size or only at one other than 1.
int other_holders(const Refs& operands, const Contract& op, size_t own, int64_t label, bool only_long) {
  int count = 0;
  for (size_t i = 0; i < operands.size(); ++i) {
    const int axis = op.operands[i].find(label);
    count +=
        i != own && axis >= 0 && (!only_long || operands[i].dim(axis) != 1 || op.operands[i].count(label) > 1)
            ? 1
            : 0;
  }
  return count;
}

/// A diagonal is taken with a mask, so where a label that no other operand stretches has size 1 on some axes,
/// those count as padded with zeros to the size of the label's last axis.
void square_diagonals(Refs& operands, Contract& op) {
  for (size_t i = 0; i < operands.size(); ++i) {
    const Ints& labels = op.operands[i];
    const Ints none = Ints::filled(labels.size(), 0);
    Ints widths = none;
    for (int axis = 0; axis < labels.size(); ++axis) {
      const int64_t label = labels[axis];
      if (other_holders(operands, op, i, label, true) > 0) continue;
      const int64_t size = op.sizes[size_t(label)] = operands[i].dim(-1 - labels.reversed().find(label));
      widths[axis] = size - operands[i].dim(axis);
      // Another operand's axis of size 1 is broadcast only if the label's first axis here is longer.
      if (widths[axis] > 0 && axis == labels.find(label) && other_holders(operands, op, i, label, false) > 0)
        reject(op.output.contains(label) ? type_error : assertion_error, "einsum/size",
               {{"label", op.names[size_t(label)].c_str()},
                {"first", 1},
                {"second", size},
                {"equation", op.equation().c_str()}});
    }
    if (widths != none) operands[i] = pad(operands[i], {none, widths});
  }
}

/// XLA multiplies cell by cell where one operand has every label of the other. If that one is a mask, the
/// product becomes a selection: False times NaN is 0.
bool selects_by_mask(const Refs& operands, const Contract& op, size_t mask) {
  const Ints& own = op.operands[mask];
  const Ints& other = op.operands[1 - mask];
  const auto is_long = [&](int64_t label) { return op.sizes[size_t(label)] != 1; };
  const auto is_outer = [&](int64_t label) { return !own.contains(label) && op.output.contains(label); };
  return operands[mask].dtype() == DType::Bool && !own.has_repeats() &&
         std::ranges::none_of(other, [&](int64_t label) { return is_outer(label) && is_long(label); }) &&
         std::ranges::all_of(own,
                             [&](int64_t label) { return op.output.contains(label) || !is_long(label); });
}

Value einsum(Args& args) {
  const ContractionOrder order =
      args.flag("optimize") ? ContractionOrder::Best : ContractionOrder::LeftToRight;
  Refs operands;
  Contract op =
      read_einsum(args, args["operands"], operands,
                  {.broadcasts_diagonals = true, .sums_ellipsis = true, .any_label = true, .order = order});
  square_diagonals(operands, op);
  if (sums_ellipsis(op)) args.quirk("jax/einsum-sums-ellipsis");
  Ref result = contract_promoted(args, operands, op);
  for (size_t mask = 0; mask < 2 && operands.size() == 2 && result.dtype() == DType::Float32; ++mask) {
    if (!selects_by_mask(operands, op, mask)) continue;
    args.quirk("jax/mask-hides-nan");
    Refs marks = operands;
    marks[1 - mask] = full(args.program(), DType::Bool, operands[1 - mask].shape(), 1);
    result = with_weak_dtype(where(contract(marks, op), result, scalar(args.program(), DType::Float32, 0)),
                             result.layout().weak);
  }
  const auto is_wider_integer = [&](Ref operand) {
    return is_integer(operand.dtype()) && byte_width(operand.dtype()) > 2;
  };
  if (is_half(result.dtype()) && operands.size() > 2 && std::ranges::any_of(operands, is_wider_integer))
    args.unspecified("jax/einsum-path-refuses");
  return result;
}

constexpr const char* product =
    "a:Tensor, b:Tensor, *, precision:Ignored=None, preferred_element_type:Unmodelled=None, "
    "out_sharding:Ignored=None";
constexpr const char* two = "self:Tensor, other:Tensor, /";

constexpr Entry entries[]{
    {"numpy.einsum",
     "*operands:Any, out:Unmodelled=None, optimize:Any='auto', precision:Ignored=None, "
     "preferred_element_type:Unmodelled=None, out_sharding:Ignored=None",
     einsum},
    {"numpy.matmul", product, matmul_call},
    {"Tensor.__matmul__", two, matmul_call},
    {"Tensor.__rmatmul__", two, matmul_call, true},
    {"numpy.dot Tensor.dot", product, dot},
    {"numpy.tensordot",
     "a:Tensor, b:Tensor, axes:Any=2, *, precision:Ignored=None, preferred_element_type:Unmodelled=None, "
     "out_sharding:Ignored=None",
     tensordot_call, false},
};

}  // namespace

const Table einsum_table{Family::Einsum, packed<entries>};

}  // namespace opscope::jax
