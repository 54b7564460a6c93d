#include "dialects/common/arithmetic.hpp"

#include "dialects/common/checks.hpp"
#include "dialects/onnx/node.hpp"
#include "ops/elementwise.hpp"
#include "ops/reduce.hpp"
#include "ops/view.hpp"

namespace opscope::onnx {
namespace {

constexpr DTypes signed_numbers = dtypes::floats | dtypes::signed_integers;

DTypes accepted_dtypes(Function function) {
  if (is_bitwise(function)) return only(DType::Bool);
  if (function == Function::Equal) return dtypes::all;
  if (function == Function::Negate) return signed_numbers;
  return function >= Function::Floor ? dtypes::floats : dtypes::numbers;
}

void note_large_integers(const Args& args, Ref x) {
  if (x.dtype() == DType::Int64) args.quirk("onnx/runtime-mishandles-large-int64");
}

Value binary_node(Args& args) {
  const auto function = args.variant<Function>();
  const Ref a = data_input(args, accepted_dtypes(function));
  return broadcast_binary({.function = function,
                           .zero_division_error = invalid,
                           .overflow_crashes = function == Function::Divide},
                          a, input_like(args, 1, a), invalid);
}

Value unary_node(Args& args) {
  const auto function = args.variant<Function>();
  return unary(function, data_input(args, accepted_dtypes(function)));
}

Value variadic_node(Args& args) {
  Ref result;
  for (const Ref input : all_inputs(args, dtypes::numbers))
    result = result ? broadcast_binary({args.variant<Function>()}, result, input, invalid) : input;
  note_large_integers(args, result);
  return result;
}

Value modulo(Args& args) {
  const bool as_in_c = args.flag("fmod");
  const Ref a = data_input(args, as_in_c ? dtypes::numbers : dtypes::integers);
  const Ref b = input_like(args, 1, a);
  if (a.size() == 0) args.quirk("onnx/runtime-mishandles-empty-input");
  const Elementwise op{Function::Remainder, invalid};
  if (!as_in_c) return broadcast_binary(op, a, b, invalid);
  note_large_integers(args, a);
  // The lowest integer has no absolute value.
  if (is_integer(a.dtype()))
    return binary(
        Function::Subtract, a,
        binary(Function::Multiply, broadcast_binary({Function::Divide, invalid}, a, b, invalid), b));
  const Ref rest = broadcast_binary(op, unary(Function::Abs, a), unary(Function::Abs, b), invalid);
  return where(binary(Function::Less, a, 0), unary(Function::Negate, rest), rest);
}

/// The exponent may have any dtype; the result has the base's.
Value power(Args& args) {
  const Ref base = data_input(args, dtypes::floats | dtypes::indices);
  const Ref exponent = args.tensor(1);
  require_dtype(args, 1, exponent, dtypes::numbers, invalid);
  const bool exact = is_integer(base.dtype()) && is_integer(exponent.dtype());
  if (exact) args.quirk("onnx/runtime-integer-power-in-float64");
  DType dtype = base.dtype() == exponent.dtype() ? base.dtype() : DType::Float64;
  if (exact)
    dtype = exponent.dtype() == DType::UInt64 ? DType::UInt64
                                              : promote_by_category(base.dtype(), exponent.dtype());
  return cast(broadcast_binary({Function::Power}, cast(base, dtype), cast(exponent, dtype), invalid),
              base.dtype());
}

Value relu(Args& args) { return binary(Function::Maximum, data_input(args, signed_numbers), 0); }

Value where_node(Args& args) {
  // A JavaScript array arrives as float32, even if it holds bools.
  const Ref condition = cast(
      data_input(args, args[0].kind == Value::Kind::Sequence ? dtypes::all : only(DType::Bool)), DType::Bool);
  const Ref x = args.tensor(1);
  const Ref y = input_like(args, 2, x);
  require_broadcast(condition.shape(), require_broadcast(x.shape(), y.shape(), invalid), invalid);
  return where(condition, x, y);
}

Value reduce_node(Args& args) {
  const Reduction reduction{args.variant<Reducer>()};
  const Ref x =
      data_input(args, reduction.picks() ? dtypes::all - (DType::Int16 | DType::UInt16) : wide_numbers);
  Ints axes = args.is_none("axes") ? Ints{} : axes_input(args, x.rank());
  if (x.size() == 0) args.quirk("onnx/runtime-mishandles-empty-input");
  if (axes.empty() && args.flag("noop_with_empty_axes")) return x;
  if (axes.empty()) axes = Ints::range(0, x.rank());
  if (reduction.picks()) {
    leave_nan_open(args);
    note_large_integers(args, x);
  }
  if (reduction.reducer == Reducer::Mean) {
    const int64_t count = x.shape().pick(axes).product();
    if (count == 0) args.unspecified("onnx/mean-of-nothing");
    // The sum wraps around in the integers' own dtype.
    if (is_integer(x.dtype()))
      return binary(Function::Divide, reduce(x, axes.sorted(), {Reducer::Sum}, args.flag("keepdims")), count);
  }
  return reduce(x, axes.sorted(), reduction, args.flag("keepdims"));
}

Value arg_reduce_node(Args& args) {
  const Ref x = data_input(args, dtypes::numbers);
  const int64_t axis = axis_attribute(args, x.rank());
  if (x.dim(axis) == 0) require_not_empty(args, 0, x, invalid);
  leave_nan_open(args);
  if (x.size() == 0) args.quirk("onnx/runtime-mishandles-empty-input");
  const TieRule tie = args.flag("select_last_index") ? TieRule::Last : TieRule::First;
  return reduce(x, {axis}, {args.variant<Reducer>(), NanRule::Propagate, tie}, args.flag("keepdims"));
}

constexpr const char* two = "A:Tensor, B:Tensor|float, /, *, " OUTPUTS;
constexpr const char* one = "X:Tensor, /, *, " OUTPUTS;
constexpr const char* several = "*data:Tensor, " OUTPUTS;
constexpr const char* over_axes =
    "data:Tensor, axes:Index|None=None, /, *, keepdims:int=1, noop_with_empty_axes:int=0, " OUTPUTS;
constexpr const char* over_axis =
    "data:Tensor, /, *, axis:int=0, keepdims:int=1, select_last_index:int=0, " OUTPUTS;

constexpr Entry entries[]{
    {"Add", two, binary_node, Function::Add},
    {"Sub", two, binary_node, Function::Subtract},
    {"Mul", two, binary_node, Function::Multiply},
    {"Div", two, binary_node, Function::Divide},
    {"And", two, binary_node, Function::And},
    {"Or", two, binary_node, Function::Or},
    {"Xor", two, binary_node, Function::Xor},
    {"Equal", two, binary_node, Function::Equal},
    {"Less", two, binary_node, Function::Less},
    {"LessOrEqual", two, binary_node, Function::LessEqual},
    {"Greater", two, binary_node, Function::Greater},
    {"GreaterOrEqual", two, binary_node, Function::GreaterEqual},
    {"Mod", "A:Tensor, B:Tensor|float, /, *, fmod:int=0, " OUTPUTS, modulo},
    {"Pow", "X:Tensor, Y:Tensor|float, /, *, " OUTPUTS, power},
    {"Max", several, variadic_node, Function::Maximum},
    {"Min", several, variadic_node, Function::Minimum},
    {"Neg", one, unary_node, Function::Negate},
    {"Abs", one, unary_node, Function::Abs},
    {"Not", one, unary_node, Function::Invert},
    {"Floor", one, unary_node, Function::Floor},
    {"Sqrt", one, unary_node, Function::Sqrt},
    {"Exp", one, unary_node, Function::Exp},
    {"Log", one, unary_node, Function::Log},
    {"Relu", one, relu},
    {"Where", "condition:Tensor, X:Tensor, Y:Tensor|float, /, *, " OUTPUTS, where_node},
    {"ReduceSum", over_axes, reduce_node, Reducer::Sum},
    {"ReduceMean", over_axes, reduce_node, Reducer::Mean},
    {"ReduceProd", over_axes, reduce_node, Reducer::Product},
    {"ReduceMax", over_axes, reduce_node, Reducer::Max},
    {"ReduceMin", over_axes, reduce_node, Reducer::Min},
    {"ArgMax", over_axis, arg_reduce_node, Reducer::ArgMax},
    {"ArgMin", over_axis, arg_reduce_node, Reducer::ArgMin},
};

}  // namespace

extern const Table arithmetic_table{Family::Support, packed<entries>};

}  // namespace opscope::onnx
