#include "dialects/numpy/conventions.hpp"

#include <algorithm>
#include <cmath>

#include "dialects/common/checks.hpp"

namespace opscope::numpy {
namespace {

constexpr std::string_view dtype_aliases =
    "int:int64 int_:int64 intp:int64 long:int64 i8:int64 intc:int32 i4:int32 i:int32 short:int16 i2:int16 "
    "byte:int8 i1:int8 "
    "uint:uint64 u8:uint64 u4:uint32 u2:uint16 ubyte:uint8 u1:uint8 float:float64 double:float64 f8:float64 "
    "d:float64 "
    "single:float32 f4:float32 f:float32 half:float16 f2:float16 bool_:bool";

}  // namespace

const Conventions& conventions(const Args& args) {
  return static_cast<const Conventions&>(*args.dialect().arithmetic);
}

Ref array_of(Args& args, const Value& value, Key key) {
  const Conventions& rules = conventions(args);
  const Ref given = args.to_tensor(value, key);
  const Ref x = cast(given, rules.held_as(args, given.dtype()));
  return rules.has_weak_types ? x : with_weak_dtype(x, false);
}

Ref array_of(Args& args, Key key) { return array_of(args, args[key], key); }

bool holds(const Value& value, Value::Kind kind) {
  return value.kind == kind ||
         std::ranges::any_of(value.items, [kind](const Value& item) { return holds(item, kind); });
}

Ref raveled(Ref x) { return x.rank() == 1 ? x : reshape(x, {x.size()}); }

Ref positions_along(Program& program, const Ints& shape, int64_t axis, DType dtype) {
  return reshape(sequence(program, dtype, shape[axis]),
                 Ints::filled(shape.size(), 1).with(axis, shape[axis]));
}

Ref computed(const Args& args, Ref result, bool weak) {
  return with_weak_dtype(result, conventions(args).has_weak_types ? weak : result.rank() == 0);
}

DType dtype_named_by(const Args& args, std::string_view name) {
  for (std::string_view rest = dtype_aliases; !rest.empty();) {
    std::string_view pair = take_until(rest, ' ');
    if (take_until(pair, ':') == name) name = pair;
  }
  const std::optional<DType> dtype = dtype_named(name);
  if (name == "object" || name == "str") unmodelled("dtype/unmodelled", {{"dtype", Value(name)}});
  return conventions(args).held_as(args, dtype ? *dtype : args.dtype_or("dtype", DType::Float64));
}

DType dtype_or(const Args& args, DType if_none) {
  return args.is_none("dtype") ? if_none : dtype_named_by(args, args["dtype"].text);
}

int64_t axis_of(const Args& args, int64_t axis, int rank) {
  return normalize_axis(axis, rank, conventions(args).axis_error);
}

Ints axes_of(Args& args, int rank) {
  const Conventions& rules = conventions(args);
  const Value& axis = args["axis"];
  if (rules.written_in_c && axis.kind == Value::Kind::List) args.refuse_type("axis", "int | tuple[int]");
  if (rules.written_in_c && rank == 0 && axis.is_int() && (axis.integer == 0 || axis.integer == -1))
    return {};
  return normalize_axes(ints_of(args, "axis"), rank, rules.axis_error, value_error);
}

Ints ints_of(Args& args, Key key) {
  if (conventions(args).written_in_c && holds(args[key], Value::Kind::Bool)) args.refuse_type(key, "int");
  return args.ints(key);
}

Scalar single_number(Args& args, Key key) {
  const Value& value = args[key];
  if (value.is_sequence() || (value.is_tensor() && args.ref(value).rank() > 0)) {
    unmodelled("numpy/array-parameter", {{"argument", args.name_of(key)}});
  }
  return args.number(key);
}

void require_numbers_only(const Value& data) {
  if (holds(data, Value::Kind::None) || holds(data, Value::Kind::Text))
    unmodelled("dtype/unmodelled", {{"dtype", "object"}});
}

Ints shape_of(Args& args, Key key) {
  const Ints shape = ints_of(args, key);
  require_shape(shape, conventions(args).shape_error);
  return shape;
}

void require_storable(const Scalar& number, DType dtype) {
  if (!is_integer(dtype) || number.as(dtype) == (number.integral ? number : std::trunc(number.real))) return;
  reject(number.is_nan() ? value_error : overflow_error, "numpy/number-does-not-fit",
         {{"value", Value(number)}, {"dtype", dtype}});
}

void require_same_kind(DType from, DType to, const char* error) {
  const bool loses_sign = is_unsigned(to) && contains(dtypes::signed_integers, from);
  if (category_of(from) > category_of(to) || loses_sign)
    reject(error, "numpy/cast-changes-kind", {{"from", from}, {"to", to}});
}

Ref stored_as(Args& args, const Value& value, DType dtype) {
  if (value.is_tensor()) {
    // An array that the library could not hold is still NumPy's, and NumPy converts it in one step.
    const Ref given = args.ref(value);
    const bool is_held = conventions(args).held_as(args, given.dtype()) == given.dtype();
    return is_held ? cast(array_of(args, value, 0), dtype)
                   : copy(given, dtype, compiled_overflow(given.dtype(), dtype));
  }
  const Literal literal = read_literal(args, value, value_error);
  for (const Scalar& number : literal.numbers) require_storable(number, dtype);
  // The package that gives NumPy this dtype reads a Python int as an int64.
  if (dtype == DType::BFloat16 && literal.overflowing(DType::Int64))
    reject(type_error, "numpy/number-does-not-fit",
           {{"value", Value(*literal.overflowing(DType::Int64))}, {"dtype", dtype}});
  if (literal.tensors.empty()) return literal.to_tensor(dtype);
  Refs parts;
  for (const Value& item : value.items) parts.push_back(stored_as(args, item, dtype));
  return stack(parts, dtype, 0);
}

Scalar staged_as(const Scalar& number, DType dtype) {
  return (number.integral || !is_integer(dtype) ? number : saturated(number, dtype)).as(dtype);
}

Ref writable(Ref x) {
  if (x.layout().read_only) reject(value_error, "numpy/read-only");
  return x;
}

void Promotion::add(const Value& operand) {
  if (operand.is_number())
    weak_ = std::max(weak_, category_of(operand));
  else if (args_.ref(operand).layout().weak)
    weak_ = std::max(weak_, category_of(args_.ref(operand).dtype()));
  else
    add(args_.ref(operand).dtype());
}

// Floats first: int8, uint8 and float16 give float16, although the two integers alone give int16.
DType Promotion::strong_dtype() const {
  DType result = DType::Bool;
  for (int dtype = dtype_count - 1; dtype > 0; --dtype) {
    if (contains(strong_, DType(dtype))) result = conventions(args_).promote(result, DType(dtype));
  }
  return result;
}

DType Promotion::dtype() const {
  if (weak_ <= category_of(strong_dtype())) return strong_dtype();
  return weak_ == Category::Float ? conventions(args_).real : conventions(args_).integer;
}

bool Promotion::is_weak() const {
  return conventions(args_).has_weak_types && weak_ > category_of(strong_dtype());
}

Promotion promotion_of(const Args& args, const Refs& arrays) {
  Promotion promotion(args);
  for (const Ref array : arrays) promotion.add(array);
  return promotion;
}

Value operand_of(Args& args, const Value& value) {
  return value.is_number() ? value : array_of(args, value, 1);
}

DType dtype_of(Args& args, const Literal& literal) {
  const Conventions& rules = conventions(args);
  DType of_numbers = literal.dtype(rules.integer, rules.real);
  // An int past the end of int64 is a uint64, and promotes with the others as one.
  if (of_numbers == DType::Int64 && literal.overflowing(of_numbers))
    of_numbers = literal.mixes_int64_and_uint64() ? DType::Float64 : DType::UInt64;
  if (literal.tensors.empty()) return of_numbers;
  Promotion promotion(args);
  for (const Ref tensor : literal.tensors) promotion.add(array_of(args, tensor, 0));
  if (literal.numbers.empty()) return promotion.dtype();
  if (rules.has_weak_types)
    promotion.add(Value(literal.kind));
  else
    promotion.add(of_numbers);
  return promotion.dtype();
}

}  // namespace opscope::numpy
