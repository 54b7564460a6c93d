#include "dialects/common/arithmetic.hpp"

#include "dialects/common/checks.hpp"
#include "dialects/tensorflow/conversion.hpp"
#include "ops/elementwise.hpp"
#include "ops/reduce.hpp"
#include "ops/source.hpp"
#include "ops/view.hpp"

namespace opscope::tensorflow {
namespace {

/// An input that must be bool. Beside a list it is Python that converts the inputs, and so refuses first.
Ref bool_input(Args& args, Key key, bool beside_list) {
  const Ref x = convert_as(args, args[key], DType::Bool);
  require_dtype(args, key, x, only(DType::Bool), beside_list ? value_error : invalid_argument);
  return x;
}

DTypes accepted_dtypes(const Args& args, Function function) {
  if (is_bitwise(function)) return args.is_method() ? dtypes::integers | DType::Bool : only(DType::Bool);
  if (function == Function::Equal || function == Function::NotEqual) return dtypes::all;
  if (function == Function::Power || function == Function::Negate || function == Function::Abs)
    return dtypes::floats | dtypes::signed_integers;
  return function >= Function::Floor ? dtypes::floats : dtypes::numbers;
}

/// Addition and division try the left dtype on the right operand; every other op insists on one dtype.
Refs operands_of(Args& args, Function function, const Value& left, const Value& right) {
  const bool is_reflected = !left.is_tensor() && (args.is_method() || args.callee().ends_with("divide"));
  if ((function != Function::Add && function != Function::Divide) || (is_reflected && right.is_tensor()))
    return convert_matching(args, Value::list({left, right}));
  const Ref a = args.to_tensor(left, 0);
  const Ref b = convert_towards(args, right, a.dtype());
  require_same_dtype(a, b, function == Function::Add ? invalid_argument : type_error);
  return {a, b};
}

Ref divide(const Args& args, Ref a, Ref b) {
  require_dtype(args, 0, a, dtypes::numbers, type_error);
  const DType dtype = is_float(a.dtype())          ? a.dtype()
                      : byte_width(a.dtype()) <= 2 ? DType::Float32
                                                   : DType::Float64;
  return broadcast_binary({.function = Function::Divide, .flushes_subnormals = true}, cast(a, dtype),
                          cast(b, dtype), invalid_argument);
}

bool is_bool_tensor(const Args& args, const Value& value) {
  return value.is_tensor() && args.ref(value).dtype() == DType::Bool;
}

Ref binary_op(Args& args, Function function, const Value& left, const Value& right) {
  if (function == Function::Multiply && args.is_method() &&
      (is_bool_tensor(args, left) || is_bool_tensor(args, right))) {
    const DType own = args.tensor(0).dtype();
    const Ref a = cast(left.is_tensor() ? args.ref(left) : convert_as(args, left, own), DType::Int32);
    args.quirk("tensorflow/bool-product-is-bool");
    return cast(
        broadcast_binary({function}, a, cast(args.to_tensor(right, 1), DType::Int32), invalid_argument),
        DType::Bool);
  }
  // Python's `type` has a reflected |, which TensorFlow's fallback then looks for on the value itself.
  if (function == Function::Or && !right.is_tensor() &&
      convert_towards(args, right, args.tensor(0).dtype()).dtype() != args.tensor(0).dtype())
    args.refuse_type(1, name_of(args.tensor(0).dtype()), "AttributeError");
  const bool tests_equality =
      args.is_method() && (function == Function::Equal || function == Function::NotEqual);
  if (tests_equality && right.is_none()) unmodelled("call/unmodelled-argument", {{"argument", "None"}});
  const Refs operands = operands_of(args, function, left, right);
  const Ref a = operands[0];
  const Ref b = operands[1];
  if (function == Function::Divide) return divide(args, a, b);
  require_dtype(args, 0, a, accepted_dtypes(args, function), invalid_argument);
  if (tests_equality && !broadcast_shapes(a.shape(), b.shape())) {
    args.quirk("tensorflow/unequal-shapes-compare-false");
    return scalar(args.program(), DType::Bool, function == Function::NotEqual);
  }
  if (function == Function::FloorDivide && is_float(a.dtype()))
    return unary(Function::Floor, divide(args, a, b));
  return broadcast_binary({function, invalid_argument, invalid_argument}, a, b, invalid_argument);
}

Ref unary_op(Args& args, Function function, const Value& operand) {
  const Ref x = args.to_tensor(operand, 0);
  require_dtype(args, 0, x, accepted_dtypes(args, function), invalid_argument);
  return unary(function, x);
}

/// Where a list cannot take the tensor's dtype, the operator is left to the list, which repeats itself.
Value times_list(Args& args) {
  constexpr int64_t most_items = 1 << 16;
  const Ref x = args.tensor(0);
  const Value& list = args[1];
  const bool is_count = x.rank() == 0 && is_integer(x.dtype());
  if (!is_count || list.kind == Value::Kind::Sequence || !list.is_sequence() ||
      convert_towards(args, list, x.dtype()).dtype() == x.dtype())
    return binary_function(args);
  args.quirk("tensorflow/scalar-repeats-list");
  const int64_t count = args.integer(0);
  if (count > most_items / std::max<int64_t>(convert(args, list).size(), 1))
    unmodelled("call/unmodelled-argument", {{"argument", "other"}});
  Value repeated(list.kind);
  for (int64_t i = 0; i < count * list.size(); ++i) repeated.add(list[i % list.size()]);
  return repeated;
}

Value logical(Args& args) {
  // One number is converted before the tensors are looked at.
  if (args[1].is_number()) bool_input(args, 1, false);
  const Ref a = bool_input(args, 0, args[1].is_sequence());
  return broadcast_binary({args.variant<Function>()}, a, bool_input(args, 1, args[0].is_sequence()),
                          invalid_argument);
}

Value relu(Args& args) {
  const Ref x = args.tensor(0);
  require_dtype(args, 0, x, dtypes::numbers, invalid_argument);
  return binary(Function::Maximum, x, 0);
}

Value select_where(Args& args) {
  if (args.is_none("x") && args.is_none("y")) unmodelled("tensorflow/where-without-values");
  const Refs values = convert_matching(args, Value::list({args["x"], args["y"]}));
  const Ref condition = bool_input(args, 0, args["x"].is_sequence() || args["y"].is_sequence());
  require_broadcast(condition.shape(),
                    require_broadcast(values[0].shape(), values[1].shape(), invalid_argument),
                    invalid_argument);
  return where(condition, values[0], values[1]);
}

Value reduction(Args& args) {
  const bool is_logical = args.callee().ends_with("any") || args.callee().ends_with("all");
  const Ref x = is_logical ? bool_input(args, 0, args["axis"].is_sequence()) : args.tensor(0);
  if (!is_logical) require_dtype(args, 0, x, dtypes::numbers, invalid_argument);
  const Ints axes = args.is_none("axis") ? Ints::range(0, x.rank())
                                         : normalize_axes(int_tensor(args, "axis", 0, limits::rank), x.rank(),
                                                          invalid_argument, invalid_argument);
  if (args.variant<Reducer>() == Reducer::Mean && is_integer(x.dtype()))
    args.quirk("tensorflow/integer-mean-truncates");
  const bool keep = args.flag("keepdims");
  if (args.variant<Reducer>() != Reducer::Mean || !is_half(x.dtype()))
    return reduce(x, axes, {args.variant<Reducer>()}, keep);
  args.quirk("tensorflow/half-mean-overflows");
  return binary(Function::Divide, reduce(x, axes, {Reducer::Sum}, keep), x.shape().pick(axes).product());
}

Value arg_reduction(Args& args) {
  const Ref x = args.tensor(0);
  const auto reducer = args.variant<Reducer>();
  const DType dtype = args.dtype_or("output_type", DType::Int64);
  if (!contains(reducer == Reducer::ArgMax ? dtypes::indices | DType::Int16 | DType::UInt16 : dtypes::indices,
                dtype))
    args.refuse_value("output_type", "int32 | int64", invalid_argument);
  const int64_t axis = normalize_axis(args.is_none("axis") ? 0 : int_tensor(args, "axis", 0, 0)[0], x.rank(),
                                      invalid_argument);
  if (x.size() > 0) require_rank(args, 0, x, 1, 7, invalid_argument);
  if (x.dim(axis) == 0) require_not_empty(args, 0, x, invalid_argument);
  const Scalar start = reducer == Reducer::ArgMax ? Scalar::lowest(x.dtype()) : Scalar::highest(x.dtype());
  return cast(reduce(x, {axis}, {reducer, NanRule::Skip, TieRule::First, start}), dtype);
}

constexpr const char* two = "x:Tensor|float, y:Tensor|float, name:Ignored=None";
constexpr const char* one = "x:Tensor, name:Ignored=None";
constexpr const char* over_axes =
    "input_tensor:Tensor, axis:Ints|None=None, keepdims:bool=False, name:Ignored=None";
constexpr const char* over_axis =
    "input:Tensor, axis:int|None=None, output_type:dtype='int64', name:Ignored=None";

// Each of these is both in tf and in tf.math.
#define BOTH(name) name " math." name

constexpr Entry entries[]{
    {BOTH("add"), two, binary_function, Function::Add},
    {BOTH("subtract"), two, binary_function, Function::Subtract},
    {BOTH("multiply"), two, binary_function, Function::Multiply},
    {"Tensor.__mul__", "self:Tensor, other:Data, /", times_list, Function::Multiply},
    {BOTH("divide") " " BOTH("truediv"), two, binary_function, Function::Divide},
    {"math.floordiv", two, binary_function, Function::FloorDivide},
    {"math.floormod math.mod", two, binary_function, Function::Remainder},
    {BOTH("pow"), two, binary_function, Function::Power},
    {BOTH("maximum"), two, binary_function, Function::Maximum},
    {BOTH("minimum"), two, binary_function, Function::Minimum},
    {BOTH("logical_and"), two, logical, Function::And},
    {BOTH("logical_or"), two, logical, Function::Or},
    {BOTH("equal"), two, binary_function, Function::Equal},
    {BOTH("not_equal"), two, binary_function, Function::NotEqual},
    {BOTH("less"), two, binary_function, Function::Less},
    {BOTH("less_equal"), two, binary_function, Function::LessEqual},
    {BOTH("greater"), two, binary_function, Function::Greater},
    {BOTH("greater_equal"), two, binary_function, Function::GreaterEqual},
    {BOTH("negative"), one, unary_function, Function::Negate},
    {BOTH("abs"), one, unary_function, Function::Abs},
    {BOTH("logical_not"), one, unary_function, Function::Invert},
    {BOTH("floor"), one, unary_function, Function::Floor},
    {BOTH("sqrt"), one, unary_function, Function::Sqrt},
    {BOTH("exp"), one, unary_function, Function::Exp},
    {"math.log", one, unary_function, Function::Log},
    {"nn.relu", "features:Tensor, name:Ignored=None", relu},
    {"where", "condition:Tensor, x:Tensor|float|None=None, y:Tensor|float|None=None, name:Ignored=None",
     select_where},
    {BOTH("reduce_sum"), over_axes, reduction, Reducer::Sum},
    {BOTH("reduce_mean"), over_axes, reduction, Reducer::Mean},
    {BOTH("reduce_prod"), over_axes, reduction, Reducer::Product},
    {BOTH("reduce_max") " " BOTH("reduce_any"), over_axes, reduction, Reducer::Max},
    {BOTH("reduce_min") " " BOTH("reduce_all"), over_axes, reduction, Reducer::Min},
    {BOTH("argmax"), over_axis, arg_reduction, Reducer::ArgMax},
    {BOTH("argmin"), over_axis, arg_reduction, Reducer::ArgMin},
};

}  // namespace

extern const Arithmetic arithmetic{binary_op, unary_op};
extern const Table arithmetic_table{Family::Support, packed<entries>};

}  // namespace opscope::tensorflow
