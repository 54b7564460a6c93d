// Einsum and the products that it generalises.

#include "dialects/jax/jax.hpp"

namespace opscope::jax {
namespace {

Value einsum(Args& args) {
  const ContractionOrder order =
      args.flag("optimize") ? ContractionOrder::Best : ContractionOrder::LeftToRight;
  Refs operands;
  const Contract op =
      read_einsum(args, args["operands"], operands,
                  {.broadcasts_diagonals = true, .sums_ellipsis = true, .any_label = true, .order = order});
  if (sums_ellipsis(op)) args.quirk("jax/einsum-sums-ellipsis");
  const Promotion promotion = promotion_of(args, operands);
  return computed(args, contract_in_steps(args, operands, op, promotion.dtype()), promotion.is_weak());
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
