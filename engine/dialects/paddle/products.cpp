#include <algorithm>

#include "dialects/common/einsum.hpp"
#include "dialects/paddle/paddle.hpp"

namespace opscope::paddle {
namespace {

Ref transposed_if(Args& args, Key flag, Ref x) {
  return strict_flag(args, flag) && x.rank() > 1 ? swap_axes(x, x.rank() - 2, x.rank() - 1) : x;
}

/// The dtype that `matmul` computes in.
DType working_dtype(const Args& args, DType dtype) {
  if (!is_integer(dtype)) return dtype;
  args.quirk("paddle/integers-multiply-as-floats");
  return DType::Float32;
}

Value matmul_call(Args& args) {
  const Ref a = args.tensor(0);
  Ref b = args.tensor(1);
  // The right operand picks the kernel. The operator converts it first.
  if (args.callee().ends_with("__")) b = cast(b, a.dtype());
  require_kernel(args, 1, b, usual_dtypes);
  if (a.size() > 0 && b.size() > 0) require_same_dtype(a, b, value_error);
  const DType working = working_dtype(args, b.dtype());
  const Ref product = cast(matmul(transposed_if(args, "transpose_x", cast(a, working)),
                                  transposed_if(args, "transpose_y", cast(b, working)), value_error),
                           b.dtype());
  if (a.rank() == b.rank() || std::min(a.rank(), b.rank()) < 3) return product;
  // Room is made for the batch of the operand with more axes, without broadcasting. Only the kernel for
  // floats corrects that, and only if it has something to multiply.
  const Ints room = (a.rank() > b.rank() ? a : b).shape().slice(0, -2) + product.shape().slice(-2);
  if (room == product.shape()) return product;
  if (a.size() == 0 || b.size() == 0) return full(args.program(), product.dtype(), room, 0);
  if (!is_float(b.dtype())) args.unspecified("paddle/unchecked-argument");
  return product;
}

Value bmm(Args& args) {
  const Ref a = args.tensor(0);
  const Ref b = kernel_input(args, 1, dtypes::full_floats);
  require_rank(args, 0, a, 3, 3, value_error);
  require_rank(args, 1, b, 3, 3, value_error);
  require_same_shape({a.dim(0)}, {b.dim(0)}, value_error);
  // With nothing to sum, the result is left unset.
  if (a.dim(2) == 0 && a.dim(0) * a.dim(1) > 0 && b.dim(2) > 0) args.unspecified("paddle/unchecked-argument");
  return matmul_call(args);
}

/// Of two vectors, or row by row of two matrices.
Value dot(Args& args) {
  const Ref a = kernel_input(args, 0, usual_dtypes);
  const Ref b = args.tensor(1);
  require_rank(args, 0, a, 1, 2, runtime_error);
  require_same_rank(a, b, runtime_error);
  // A size of 0 goes with any other.
  Ints shape = a.shape();
  for (int axis = 0; axis < a.rank(); ++axis) {
    if (b.dim(axis) == 0) shape[axis] = 0;
    if (shape[axis] > 0 && shape[axis] != b.dim(axis))
      require_same_shape(a.shape(), b.shape(), runtime_error);
  }
  if (shape.contains(0)) return full(args.program(), a.dtype(), shape.slice(0, -1), 0);
  require_same_dtype(a, b, value_error);
  const Refs operands{a, b};
  return contract(operands, parse_einsum("...i,...i", operands, {}));
}

Value tensordot_call(Args& args) {
  const Ref a = args.tensor(0);
  const Ref b = args.tensor(1);
  const Value& axes = args["axes"];
  Ints first, second;
  if (axes.is_int()) {
    if (axes.integer < 0) args.refuse_value("axes", ">= 0", assertion_error);
    const int64_t count = std::min<int64_t>(axes.integer, limits::rank + 1);
    first = Ints::range(a.rank() - count, a.rank());
    second = Ints::range(0, count);
  } else if (axes.size() == 0 || axes[0].is_int()) {
    first = args.ints("axes");
  } else {
    first = args.to_ints(axes[0], "axes");
    if (axes.size() > 1) second = args.to_ints(axes[1], "axes");
  }
  // The shorter list is completed from the longer.
  first = first + second.slice(first.size());
  second = second + first.slice(second.size());
  const Ints a_axes = normalize_axes(first, a.rank(), index_error, value_error);
  const Ints b_axes = normalize_axes(second, b.rank(), index_error, value_error);
  const DType working = working_dtype(args, b.dtype());
  const Ref result = tensordot(cast(a, working), cast(b, working), a_axes, b_axes, assertion_error, true);
  require_kernel(args, 1, b, usual_dtypes);
  // Only a matrix needs no reshaping.
  if (a.rank() != 2 || a_axes.size() != 1) supported(a);
  // An axis that is paired with one of size 1 is summed first, and so is no longer empty.
  bool has_terms = result.size() > 0;
  for (int i = 0; i < a_axes.size(); ++i) has_terms &= a.dim(a_axes[i]) + b.dim(b_axes[i]) > 0;
  if (has_terms) require_same_dtype(a, b, value_error);
  return cast(result, b.dtype());
}

constexpr Entry entries[]{
    {"einsum", "equation:str, *operands:Tensor", einsum},
    {"matmul Tensor.matmul",
     "@native x|input:Tensor, y|other:Tensor, transpose_x:bool=False, transpose_y:bool=False, "
     "name:Ignored=None, *, out:Unmodelled=None",
     matmul_call},
    {"Tensor.__matmul__", "self:Tensor, other:Tensor, /", matmul_call},
    {"mm Tensor.mm", "input:Tensor, mat2:Tensor, name:Ignored=None", matmul_call},
    {"bmm Tensor.bmm", "@native x|input:Tensor, y|mat2:Tensor, name:Ignored=None, *, out:Unmodelled=None",
     bmm},
    {"dot Tensor.dot", "@native x|input:Tensor, y|tensor:Tensor, name:Ignored=None, *, out:Unmodelled=None",
     dot},
    {"tensordot Tensor.tensordot", "x:Tensor, y:Tensor, axes:Any=2, name:Ignored=None", tensordot_call},
};

}  // namespace

const Table einsum_table{Family::Einsum, packed<entries>};

}  // namespace opscope::paddle
