#include "dialects/common/einsum.hpp"

#include "dialects/common/checks.hpp"
#include "dialects/tensorflow/conversion.hpp"
#include "ops/view.hpp"

namespace opscope::tensorflow {
namespace {

constexpr DTypes product_dtypes = dtypes::floats | dtypes::indices;

Value einsum(Args& args) {
  const std::string& equation = args.text(0);
  for (const Value& input : args["inputs"].items) {
    if (!input.is_tensor() && input.kind != Value::Kind::Sequence)
      args.refuse_type("inputs", "*Tensor", "AttributeError");
  }
  Refs operands = convert_matching(args, args["inputs"]);
  // With one or two operands it is the kernel that checks ranks and ellipses; with more, the planner.
  const char* rank_error = operands.size() > 2 ? value_error : invalid_argument;
  const Contract op = parse_einsum(equation, operands,
                                   {.size_error = invalid_argument,
                                    .rank_error = rank_error,
                                    .ellipsis_error = invalid_argument,
                                    .broadcasts_labels = false,
                                    .empty_label_matches_any = true,
                                    .order = ContractionOrder::Best});
  require_kernel(args, "inputs", operands[0], product_dtypes, dtypes::all);
  const bool has_ellipsis_axes = !op.output.empty() && op.names[size_t(op.output[0])].size() > 1;
  if (has_ellipsis_axes && equation.find('>') == std::string::npos &&
      equation.find("...") != equation.rfind("..."))
    reject(invalid_argument, "tensorflow/implicit-output-drops-ellipsis", {{"equation", args[0]}});
  for (size_t i = 0; i < operands.size(); ++i) {
    Ints shape = operands[i].shape();
    for (int axis = 0; axis < shape.size(); ++axis) {
      const auto label = size_t(op.operands[i][axis]);
      if (op.sizes[label] == 0 && op.names[label].size() == 1) shape[axis] = 0;
    }
    if (shape == operands[i].shape()) continue;
    args.unspecified("tensorflow/empty-label-is-unchecked");
    operands[i] = crop(operands[i], shape);
  }
  return contract(operands, op);
}

Ref transposed_if(Args& args, Ref x, const char* transpose, const char* adjoint) {
  if (args.flag(transpose) && args.flag(adjoint)) args.refuse_value(adjoint, "False", value_error);
  return args.flag(transpose) || args.flag(adjoint) ? swap_axes(x, x.rank() - 2, x.rank() - 1) : x;
}

void match_for_kernel(const Args& args, Ref& a, Ref& b, bool batched) {
  // Two plain matrices may mix these two dtypes, which goes to the kernel for sparse matrices.
  if (!batched && (a.dtype() | b.dtype()) == (DType::BFloat16 | DType::Float32)) {
    a = cast(a, DType::Float32);
    b = cast(b, DType::Float32);
  }
  require_same_dtype(a, b, invalid_argument);
  require_kernel(args, 0, a, batched ? product_dtypes | DType::Int16 : product_dtypes,
                 dtypes::wide_unsigned | DType::UInt8);
}

Value matrix_product(Args& args) {
  const int left = args.variant();
  Ref a = left == 0 ? args.tensor(0) : convert_as(args, args[1], args.tensor(0).dtype());
  Ref b = convert_towards(args, args[1 - left], a.dtype());
  const bool batched = a.rank() > 2 || b.rank() > 2;
  // Python conjugates an operand before it asks for an adjoint in place of a transpose, and the reverse.
  if (args.flag(batched ? "transpose_a" : "adjoint_a"))
    require_dtype(args, 0, a, dtypes::numbers, type_error);
  if (args.flag(batched ? "transpose_b" : "adjoint_b"))
    require_dtype(args, 1, b, dtypes::numbers, type_error);
  match_for_kernel(args, a, b, batched);
  require_rank(args, left, a, 2, limits::rank, invalid_argument);
  require_rank(args, 1 - left, b, 2, limits::rank, invalid_argument);
  return matmul(transposed_if(args, a, "transpose_a", "adjoint_a"),
                transposed_if(args, b, "transpose_b", "adjoint_b"), invalid_argument);
}

Value tensor_dot(Args& args) {
  Ref a = args.tensor(0);
  Ref b = args.tensor(1);
  const Value& axes = args["axes"];
  Ints left;
  Ints right;
  if (axes.is_int()) {
    if (axes.integer < 0 || axes.integer > a.rank())
      args.refuse_value("axes", "0 <= axes <= a.ndim", value_error);
    left = Ints::range(a.rank() - axes.integer, a.rank());
    right = Ints::range(0, axes.integer);
  } else {
    if (axes.size() != 2) args.refuse_type("axes", "int | [a_axes, b_axes]", value_error);
    left = args.to_ints(axes[0], "axes");
    right = args.to_ints(axes[1], "axes");
    if (left.size() != right.size()) args.refuse_value("axes", "len(a_axes) == len(b_axes)", value_error);
  }
  left = normalize_axes(left, a.rank(), index_error, value_error);
  right = normalize_axes(right, b.rank(), index_error, value_error);
  match_for_kernel(args, a, b, false);
  // Both sides are flattened to matrices, so only the products of the paired sizes must agree.
  const Ints sizes = a.shape().pick(left);
  if (sizes == b.shape().pick(right) || sizes.product() != b.shape().pick(right).product())
    return tensordot(a, b, left, right, invalid_argument);
  args.quirk("tensorflow/tensordot-flattens-pairs");
  const Ref regrouped =
      reshape(permute(b, right + Ints::range(0, b.rank()).without(right)), sizes + b.shape().without(right));
  return tensordot(a, regrouped, left, Ints::range(0, left.size()), invalid_argument);
}

constexpr Entry entries[]{
    {"einsum linalg.einsum", "equation:str, *inputs:Tensor, optimize:Ignored='greedy', name:Ignored=None",
     einsum},
    {"matmul linalg.matmul",
     "a:Tensor, b:Tensor, transpose_a:bool=False, transpose_b:bool=False, adjoint_a:bool=False, "
     "adjoint_b:bool=False, "
     "a_is_sparse:Unmodelled=False, b_is_sparse:Unmodelled=False, output_type:Unmodelled=None, "
     "grad_a:Ignored=False, "
     "grad_b:Ignored=False, name:Ignored=None",
     matrix_product},
    {"Tensor.__matmul__", "self:Tensor, other:Tensor, /", matrix_product},
    {"Tensor.__rmatmul__", "self:Tensor, other:Tensor, /", matrix_product, 1},
    {"tensordot linalg.tensordot", "a:Tensor, b:Tensor, axes:int|Data, name:Ignored=None", tensor_dot},
};

}  // namespace

extern const Table einsum_table{Family::Einsum, packed<entries>};

}  // namespace opscope::tensorflow
