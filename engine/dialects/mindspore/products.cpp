#include "dialects/common/checks.hpp"
#include "dialects/common/einsum.hpp"
#include "dialects/mindspore/lowerings.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

constexpr DTypes matrix_dtypes = kernel_numbers - dtypes::wide_unsigned;

Contract read_equation(Args& args, Refs& operands, const EinsumRules& rules) {
  const Value& rest = args["operands"];
  if (args["equation"].is_tensor()) {
    std::vector<Value> arguments{args["equation"]};
    arguments.insert(arguments.end(), rest.items.begin(), rest.items.end());
    const std::string equation = equation_from_sublists(args, arguments, operands, value_error);
    return parse_einsum(equation, operands, rules);
  }
  const std::string& equation = args.text("equation");
  // Only the primitive takes its operands in one list.
  for (const Value& operand : rest.items) {
    if (is_python_list(operand))
      reject(args.variant<bool>() ? type_error : runtime_error, "mindspore/einsum-operand-list");
  }
  operands = args.tensors("operands");
  return parse_einsum(equation, operands, rules);
}

/// On Ascend it is built from matrix products, after PyTorch's.
Value ascend_einsum(Args& args) {
  Refs operands;
  Contract op = read_equation(args, operands, {.sums_ellipsis = true});
  for (const Ref operand : operands) require_same_dtype(operands[0], operand, type_error);
  args.quirk("mindspore/einsum-has-no-cpu-kernel");
  return contract(operands, std::move(op));
}

/// With nothing to sum, the kernel leaves its output as it found it.
Ref written_by_kernel(const Args& args, Ref a, Ref product) {
  if (a.size() == 0 && product.size() > 0) args.unspecified("mindspore/nothing-to-read");
  return product;
}

Value matrix_product(Args& args) {
  const Ref a = args.tensor(0);
  const Ref b = args.tensor(1);
  require_rank(args, 0, a, 1, limits::rank, value_error);
  require_rank(args, 1, b, 1, limits::rank, value_error);
  require_same_dtype(a, b, type_error);
  const Ref product = written_by_kernel(args, a, matmul(a, b, b.rank() == 1 ? value_error : runtime_error));
  require_dtype(args, 0, a, b.rank() > 2 ? kernel_numbers : matrix_dtypes, type_error);
  return product;
}

Value batch_matrix_product(Args& args) {
  const Ref a = args.tensor(0);
  const Ref b = args.tensor(1);
  require_rank(args, 0, a, 2, limits::rank, value_error);
  require_same_rank(a, b, value_error);
  require_same_shape(a.shape().slice(0, -2), b.shape().slice(0, -2), value_error);
  require_same_dtype(a, b, type_error);
  const Ref product = written_by_kernel(args, a, matmul(a, b, value_error));
  require_dtype(args, 0, a, kernel_numbers, type_error);
  return product;
}

Value tensor_dot(Args& args) {
  const Ref a = args.tensor(0);
  const Ref b = args.tensor(1);
  const Value& axes = args["axes"];
  Ints left;
  Ints right;
  if (axes.is_int()) {
    if (axes.integer < 0 || axes.integer > a.rank() || axes.integer > b.rank())
      args.refuse_value("axes", "0 <= axes <= ndim", value_error);
    left = Ints::range(a.rank() - axes.integer, a.rank());
    right = Ints::range(0, axes.integer);
  } else {
    if (axes.size() != 2)
      args.refuse_type("axes", "int | tuple[Ints, Ints]", axes.is_sequence() ? value_error : type_error);
    left = normalize_axes(args.to_ints(axes[0], "axes"), a.rank(), value_error, value_error);
    right = normalize_axes(args.to_ints(axes[1], "axes"), b.rank(), value_error, value_error);
  }
  require_same_dtype(a, b, type_error);
  const Ref product = written_by_kernel(args, a, tensordot(a, b, left, right, value_error));
  require_dtype(args, 0, a, matrix_dtypes, type_error);
  return product;
}

constexpr const char* equation_and_operands = "@documented equation:str|Tensor, *operands:Tensor|Any";

constexpr Entry entries[]{
    {"ops.einsum", equation_and_operands, einsum},
    {"ops.Einsum", "@documented equation:str; x:Tensors", einsum},
    {"mint.einsum", equation_and_operands, ascend_einsum, true},
    {"ops.matmul mint.matmul Tensor.matmul Tensor.__matmul__", "input:Tensor, other:Tensor", matrix_product},
    {"ops.bmm Tensor.bmm", "input_x:Tensor, mat2:Tensor", batch_matrix_product},
    {"ops.tensor_dot", "x1:Tensor, x2:Tensor, axes:int|Any", tensor_dot},
    {"mint.mm", any_arguments, no_cpu_kernel},
};

}  // namespace

/// The GPU operator: nothing broadcasts, and a result without axes gets one.
Value einsum(Args& args) {
  constexpr EinsumRules rules{
      .broadcasts_labels = false, .broadcasts_ellipsis = false, .sums_ellipsis = true};
  Refs operands = args.is_layer() ? args.tensors(0) : Refs{};
  Contract op = args.is_layer() ? parse_einsum(args.text("equation"), operands, rules)
                                : read_equation(args, operands, rules);
  for (const Ref operand : operands) {
    require_rank(args, "operands", operand, 1, limits::rank, value_error);
    require_not_empty(args, "operands", operand, value_error);
    require_same_dtype(operands[0], operand, type_error);
  }

  require_dtype(args, "operands", operands[0], kernel_floats, type_error);
  args.quirk("mindspore/einsum-has-no-cpu-kernel");
  const Ref result = contract(operands, std::move(op));
  if (result.rank() > 0) return result;
  args.quirk("mindspore/einsum-result-has-an-axis");
  return unsqueeze(result, {0});
}

const Table product_table{Family::Einsum, packed<entries>};

}  // namespace opscope::mindspore
