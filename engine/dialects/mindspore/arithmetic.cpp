#include "dialects/common/arithmetic.hpp"

#include "dialects/common/checks.hpp"
#include "dialects/common/literals.hpp"
#include "dialects/mindspore/promotion.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

Ref operand(Args& args, const Value& value, DType dtype) {
  if (value.is_number()) return through_float32(args, value, dtype);
  return is_python_list(value) ? read_literal(args, value, type_error).to_tensor(dtype)
                               : operand_as(args, value, dtype);
}

DTypes dtypes_with_kernel(const Args& args, Function function, const Value& left) {
  if (is_comparison(function)) return kernel_dtypes;
  if (is_bitwise(function)) return dtypes::integers | DType::Bool;
  const bool is_older = is_older_operator(args) || is_python_list(args[1]);

  switch (function) {
    case Function::Add:
      return is_older ? dtypes::numbers : dtypes::all;
    case Function::Subtract:
      return is_older ? kernel_numbers - DType::UInt32 - DType::UInt64 : dtypes::all;
    case Function::Divide:
      return left.is_number() && args.is_method() ? kernel_dtypes : dtypes::all;
    case Function::Remainder:
      return kernel_numbers - dtypes::wide_unsigned;
    case Function::Maximum:
      return kernel_dtypes - DType::UInt16;
    case Function::Power:
    case Function::Minimum:
      return kernel_numbers;
    default:
      return dtypes::all;
  }
}

/// Every dtype floors its float64 quotient. An integer's remainder by 0 is NaN, converted.
Ref floored(const Args& args, Function function, Ref a, Ref b, bool is_never_zero) {
  const DType dtype = a.dtype();
  if (is_integer(dtype) && byte_width(dtype) == 8) args.quirk("mindspore/integers-round-in-float64");
  const Elementwise op{.function = function, .rounds_quotient = true};
  if (function == Function::FloorDivide && !is_never_zero) return guarded_quotient(op, a, b);
  const Ref result = elementwise(op, {a, b});
  if (is_never_zero || is_float(dtype) || byte_width(dtype) < 4) return result;
  return where(b, result, scalar(a.program(), dtype, Scalar::lowest(dtype)));
}

Ref apply_binary(Args& args, Function function, const Value& left, const Value& right) {
  DType dtype = common_dtype(args, function, left, right);
  if (function == Function::Divide && !is_float(dtype)) dtype = DType::Float32;
  const Ref a = operand(args, left, dtype);
  const Ref b = operand(args, right, dtype);
  const DTypes allowed = dtypes_with_kernel(args, function, left);
  if (is_bitwise(function)) require_dtype(args, 0, a, allowed, type_error);
  const Ints shape = require_broadcast(a.shape(), b.shape(), value_error);
  require_dtype(args, 0, a, allowed, type_error);
  const bool is_never_zero = right.is_number() && right.scalar().as(dtype).real != 0;
  if (function == Function::Divide && !is_never_zero && args.callee() != "Tensor.__rtruediv__")
    return guarded_quotient({function}, a, b);
  if (function == Function::FloorDivide || function == Function::Remainder)
    return floored(args, function, a, b, is_never_zero);
  if (function == Function::Power && !is_float(dtype)) {
    args.quirk("mindspore/integer-power-in-float64");
    return cast(binary(function, cast(a, DType::Float64), cast(b, DType::Float64)), dtype);
  }
  if (function != Function::Maximum && function != Function::Minimum) return binary(function, a, b);
  if (a.shape() != b.shape() && a.rank() > 0 && b.rank() > 0) {
    const Ref spread = broadcast_to(a, shape);
    require_not_empty(args, 0, spread, runtime_error);
    require_rank(args, 0, spread, 1, function == Function::Maximum ? 8 : 7, runtime_error);
  }
  if (!is_float(dtype)) return binary(function, a, b);
  quirk_on(args, "mindspore/maximum-drops-first-nan");
  return where(binary(function == Function::Maximum ? Function::Greater : Function::Less, a, b), a, b);
}

/// `~x` is a logical not, in every dtype.
Ref apply_unary(Args& args, Function function, const Value& /*operand*/) {
  if (function == Function::Invert)
    return unary(function, cast(tensor_of(args, 0, kernel_dtypes), DType::Bool));
  return unary(function, tensor_of(args, 0,
                                   function == Function::Abs ? kernel_dtypes - dtypes::wide_unsigned
                                                             : dtypes::numbers));
}

/// Only the square root converts integers.
Value real_function(Args& args) {
  const auto function = args.variant<Function>();
  const Ref x = tensor_of(args, 0, function == Function::Sqrt ? kernel_dtypes : kernel_floats);
  return unary(function, is_float(x.dtype()) ? x : cast(x, DType::Float32));
}

Value relu(Args& args) {
  quirk_on(args, "mindspore/relu-of-nan");
  const Ref x = tensor_of(args, 0, kernel_dtypes);
  return where(binary(Function::Greater, x, Scalar(0)), x, scalar(args.program(), x.dtype(), 0));
}

Value choose(Args& args) {
  const DType dtype = common_dtype(args, Function::Where, args[1], args[2]);
  const Ref condition = tensor_of(args, 0, only(DType::Bool));
  const Ref a = operand(args, args[1], dtype);
  const Ref b = operand(args, args[2], dtype);
  require_broadcast(condition.shape(), require_broadcast(a.shape(), b.shape(), value_error), value_error);
  require_dtype(args, 1, a, kernel_dtypes, type_error);
  return where(condition, a, b);
}

Value compare_tensor(Args& args) {
  args.tensor(0);
  return binary_function(args);
}

/// `==` and `!=` take whatever is no number or tensor for unequal.
Value compare_with_object(Args& args) {
  args.quirk("mindspore/list-is-never-equal");
  return args.variant<Function>() == Function::NotEqual;
}

constexpr const char* two = "input:Tensor|float, other:Tensor|float";
constexpr const char* tensor_first = "input:Tensor, other:Tensor|float";
constexpr const char* scaled = "input:Tensor|float, other:Tensor|float, *, alpha:Unmodelled=1";
constexpr const char* with_object = "self:Tensor, other:Any, / -> Any";
constexpr const char* one = "input:Tensor";

constexpr Entry entries[]{
    {"ops.add", two, binary_function, Function::Add},
    {"mint.add Tensor.add", scaled, binary_function, Function::Add},
    {"ops.sub", two, binary_function, Function::Subtract},
    {"mint.sub Tensor.sub", scaled, binary_function, Function::Subtract},
    {"ops.mul mint.mul Tensor.mul", two, binary_function, Function::Multiply},
    {"ops.div mint.div Tensor.div",
     "input:Tensor|float, other:Tensor|float, *, rounding_mode:Unmodelled=None", binary_function,
     Function::Divide},
    {"ops.maximum mint.maximum Tensor.maximum", two, binary_function, Function::Maximum},
    {"ops.minimum mint.minimum Tensor.minimum", two, binary_function, Function::Minimum},
    {"ops.eq ops.equal", tensor_first, compare_tensor, Function::Equal},
    {"ops.ne", two, binary_function, Function::NotEqual},
    {"ops.lt", tensor_first, compare_tensor, Function::Less},
    {"ops.le", two, binary_function, Function::LessEqual},
    {"ops.gt", two, binary_function, Function::Greater},
    {"ops.ge", two, binary_function, Function::GreaterEqual},
    {"Tensor.__eq__", with_object, compare_with_object, Function::Equal},
    {"Tensor.__ne__", with_object, compare_with_object, Function::NotEqual},
    {"ops.neg mint.neg", one, unary_function, Function::Negate},
    {"ops.abs mint.abs Tensor.abs", one, unary_function, Function::Abs},
    {"ops.exp", one, real_function, Function::Exp},
    {"ops.log", one, real_function, Function::Log},
    {"ops.sqrt", "x:Tensor", real_function, Function::Sqrt},
    {"ops.relu", "input:Tensor, inplace:Unmodelled=False", relu},
    {"nn.ReLU", "; input:Tensor", relu},
    {"ops.where mint.where", "condition:Tensor, input:Tensor|float, other:Tensor|float", choose},
};

}  // namespace

const Arithmetic arithmetic{apply_binary, apply_unary};
const Table arithmetic_table{Family::Support, packed<entries>};

}  // namespace opscope::mindspore
