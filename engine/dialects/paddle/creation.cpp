#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "dialects/common/literals.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/paddle/paddle.hpp"

namespace opscope::paddle {
namespace {

DType natural_dtype(const Literal& literal) {
  if (literal.tensors.empty()) {
    const DType longest = literal.mixes_int64_and_uint64() ? DType::Float32 : DType::UInt64;
    return literal.dtype(literal.overflowing(DType::Int64) ? longest : DType::Int64, DType::Float32);
  }
  DType dtype = literal.numbers.empty() ? DType::Bool : literal.dtype(DType::Int64, DType::Float64);
  for (const Ref tensor : literal.tensors) dtype = promote_by_value_range(dtype, tensor.dtype());
  return dtype;
}

/// A tensor from a NumPy array. NumPy has no bfloat16, and uint16 stands for its bits.
Ref from_array(const Args& args, Ref array) {
  if (as_named(args, array.dtype()) == array.dtype()) return array;
  Tensor bits = array.peek();
  bits.dtype = DType::BFloat16;
  std::vector<Scalar> values(size_t(bits.size()));
  for (int64_t cell = 0; Scalar& value : values) value = bits.at_cell(cell++);
  return constant(args.program(), bits.dtype, bits.shape, std::move(values));
}

/// A tensor as the data is taken for a NumPy array.
Value to_tensor(Args& args) {
  const Value& data = args[0];
  if (!data.is_tensor() && (!args.has("data") || !(data.is_number() || data.is_sequence())))
    args.refuse_type(0, "list | ndarray", type_error);
  const Literal literal = read_literal(args, data, value_error);
  const DType own = natural_dtype(literal);
  const DType wanted = args.dtype_or("dtype", own);
  // NumPy rounds once.
  if (wanted == DType::Float16) args.program().halves_via_float32 = false;
  if (wanted != DType::UInt16 && wanted != DType::BFloat16)
    return from_array(args, literal.to_tensor(wanted));
  // To these two it is Paddle that casts, and not NumPy.
  return is_wide_unsigned(own) ? from_array(args, literal.to_tensor(own))
                               : literal.to_tensor(dtype_or(args, own));
}

/// `paddle.Tensor(...)` keeps an array's dtype, and makes float32 of a list.
Value construct(Args& args) {
  if (args[0].is_tensor()) return from_array(args, copy(args.tensor(0)));
  if (!args[0].is_sequence()) unmodelled("call/unmodelled-argument", {{"argument", args[0].type_name()}});
  return read_literal(args, args[0], value_error).to_tensor(DType::Float32);
}

enum class Fill : uint8_t { Zeros, Ones, Given, Uniform, Normal, Integers };

Ref random_integers(Args& args, const Ints& shape) {
  const int64_t low = args.is_none("high") ? 0 : strict_integer(args, "low");
  const char* key = args.is_none("high") ? "low" : "high";
  const int64_t high = strict_integer(args, key);
  if (high <= low) args.refuse_value(key, args.is_none("high") ? "> 0" : "> low", value_error);
  const DType dtype = dtype_or(args, DType::Int64);
  const Ref result = random(args.program(), dtype, shape, {Random::Kind::Integer, double(low), double(high)});
  require_kernel(args, "dtype", result, dtypes::indices);
  return result;
}

/// `full_like` compares a finite value with the ends of the dtype, in float32.
void require_within_range(const Args& args, const Scalar& value, DType dtype) {
  if (dtype == DType::Float64 || !std::isfinite(value.real)) return;
  const Scalar rounded = value.as(DType::Float32);
  if (rounded < Scalar::lowest(dtype) || Scalar::highest(dtype).as(DType::Float32) < rounded)
    args.refuse_value("fill_value", name_of(dtype), value_error);
}

Value filled(Args& args) {
  const auto fill = args.variant<Fill>();
  const Ref like = args.has("x") ? args.tensor(0) : Ref();
  const Ints shape = args.has("shape") ? shape_argument(args, "shape") : like.shape();
  require_shape_fits(shape.size());
  if (fill <= Fill::Given) require_shape(shape, value_error);
  if (!is_allocatable(args, shape)) return full(args.program(), DType::Float32, {0}, 0);
  if (fill == Fill::Integers) return random_integers(args, shape);
  const DType usual = like ? like.dtype() : args["fill_value"].is_bool() ? DType::Bool : DType::Float32;
  DType dtype = dtype_or(args, usual);
  if (args.callee().starts_with("empty")) dtype = as_named(args, dtype);
  if (fill <= Fill::Given) {
    Scalar value = fill == Fill::Given ? args.number("fill_value") : int(fill);
    if (like) value = value.real;
    const Ref result = supported(full(args.program(), dtype, shape, value));
    if (like && like.size() > 0) require_within_range(args, value, dtype);
    return result;
  }
  Random distribution{fill == Fill::Normal ? Random::Kind::Normal : Random::Kind::Uniform};
  if (args.has("min"))
    distribution = {Random::Kind::Uniform, args.number("min").real, args.number("max").real};
  const Ref result = random(args.program(), dtype, shape, distribution);
  require_kernel(args, "dtype", result, dtypes::floats);
  return result;
}

Value arange(Args& args) {
  const Value start = args.is_none("end") ? Value(0) : Value(args.number("start"));
  const Value end = args.number(args.is_none("end") ? "start" : "end");
  const Value step = args.number("step");
  const DType dtype =
      dtype_or(args, start.is_float() || end.is_float() || step.is_float() ? DType::Float32 : DType::Int64);
  require_kernel(args, "dtype", scalar(args.program(), dtype, 0), usual_dtypes);
  // The bounds are converted first, so an integer dtype truncates the step.
  const Scalar first = start.scalar().as(dtype);
  const Scalar by = step.scalar().as(dtype);
  const int64_t count = range_length(first, end.scalar().as(dtype), by, value_error);
  return sequence(args.program(), dtype, std::max<int64_t>(count, 0), first, by);
}

Value eye(Args& args) {
  const Ints shape{args.integer(0), args.integer_or(1, args.integer(0))};
  const Ref result = eye_matrix(args, shape, dtype_or(args, DType::Float32), type_error);
  require_kernel(args, "dtype", result, usual_dtypes | DType::Float16);
  return result;
}

/// `x` itself where the dtype is the same, except from `cast`, and from `to` with the dtype's name.
Value convert(Args& args) {
  const Ref x = args.tensor(0);
  const DType dtype = dtype_or(args, args.has("other") ? args.tensor(1).dtype() : args.variant<DType>());
  const bool copies_itself = args.callee().ends_with("to") && args[1].integer == 1 && dtype == x.dtype();
  if (copies_itself) args.quirk("paddle/to-name-copies");
  return copies_itself || args.callee().ends_with("cast") ? copy(x, dtype) : cast(x, dtype);
}

Value clone(Args& args) { return copy(supported(args.tensor(0))); }

Value make_contiguous(Args& args) {
  const Ref x = args.tensor(0);
  if (has_plain_strides(x)) return x;
  args.quirk("paddle/contiguous-in-place");
  return args.in_place(x, copy(x));
}

Value is_contiguous(Args& args) { return has_plain_strides(args.tensor(0)); }
Value count_cells(Args& args) { return scalar(args.program(), DType::Int64, args.tensor(0).size()); }
Value shape_tensor(Args& args) {
  return constant(args.program(), DType::Int64, kernel_input(args, 0, every_dtype - DType::Int16).shape());
}

Value fill_in_place(Args& args) {
  if (args.has("value") && !args[1].is_number()) args.refuse_type(1, "int | float", type_error);
  if (args[1].is_float() && std::isnan(args[1].scalar().real)) args.refuse_value(1, "!= nan", value_error);
  return written_if_in_place(
      args, scalar(args.program(), args.tensor(0).dtype(), args[1].is_none() ? 0 : args[1].scalar()));
}

#define DTYPE "dtype:dtype|None=None, "
#define PLACE "device:Ignored=None, requires_grad:Ignored=False, pin_memory:Unmodelled=False"
#define OPTIONS DTYPE "name:Ignored=None, *, out:Unmodelled=None, " PLACE
#define LIKE_OPTIONS DTYPE "name:Ignored=None, *, " PLACE

constexpr const char* sizes = "*shape:int, " DTYPE "name:Ignored=None, out:Unmodelled=None, " PLACE;
constexpr const char* one_shape = "shape|size:Ints|Index, " OPTIONS;
constexpr const char* like = "x|input:Tensor, " LIKE_OPTIONS;
constexpr const char* self = "self:Tensor";

constexpr Entry entries[]{
    {"to_tensor", "data:Data, " DTYPE "place:Ignored=None, stop_gradient:Ignored=True", to_tensor},
    {"tensor", "data:Data, " DTYPE PLACE, to_tensor},
    {"Tensor", "value:Data, /, *rest:Unmodelled, **options:Unmodelled", construct},
    {"from_numpy", "ndarray:Tensor", to_tensor},
    {"zeros empty", one_shape, filled, Fill::Zeros},
    {"zeros empty", sizes, filled, Fill::Zeros},
    {"ones", one_shape, filled, Fill::Ones},
    {"ones", sizes, filled, Fill::Ones},
    {"rand", one_shape, filled, Fill::Uniform},
    {"rand", sizes, filled, Fill::Uniform},
    {"randn", one_shape, filled, Fill::Normal},
    {"randn", sizes, filled, Fill::Normal},
    {"full", "shape|size:Ints|Index, fill_value:float, " OPTIONS, filled, Fill::Given},
    {"uniform", "shape:Ints, " DTYPE "min:float=-1.0, max:float=1.0, seed:Unmodelled=0, name:Ignored=None",
     filled, Fill::Uniform},
    {"randint", "low:int=0, high:int|None=None, shape:Ints=[1], " DTYPE "name:Ignored=None", filled,
     Fill::Integers},
    {"zeros_like empty_like", like, filled, Fill::Zeros},
    {"ones_like", like, filled, Fill::Ones},
    {"full_like", "x|input:Tensor, fill_value:float, " LIKE_OPTIONS, filled, Fill::Given},
    {"arange",
     "start:float=0, end:float|None=None, step:float=1, " DTYPE
     "*, out:Unmodelled=None, name:Ignored=None, " PLACE,
     arange},
    {"eye", "num_rows|n:int, num_columns|m:int|None=None, " OPTIONS, eye},
    {"cast Tensor.cast Tensor.astype Tensor.to", "x:Tensor, dtype:dtype", convert},
    {"Tensor.type_as", "self:Tensor, other:Tensor", convert},
    {"Tensor.bool", self, convert, DType::Bool},
    {"Tensor.int", self, convert, DType::Int32},
    {"Tensor.long", self, convert, DType::Int64},
    {"Tensor.half", self, convert, DType::Float16},
    {"Tensor.float", self, convert, DType::Float32},
    {"Tensor.double", self, convert, DType::Float64},
    {"clone Tensor.clone", "x:Tensor", clone},
    {"Tensor.contiguous", self, make_contiguous},
    {"Tensor.is_contiguous", "self:Tensor -> Any", is_contiguous},
    {"numel Tensor.numel", "x:Tensor, name:Ignored=None", count_cells},
    {"shape", "input:Tensor", shape_tensor},
    {"Tensor.fill_", "x:Tensor, value:float", fill_in_place},
    {"Tensor.zero_", self, fill_in_place},
};

}  // namespace

Ref literal_tensor(Args& args, const Value& value) {
  const Literal literal = read_literal(args, value, value_error);
  return from_array(args, literal.to_tensor(natural_dtype(literal)));
}

const Table creation_table{Family::Support, packed<entries>};

}  // namespace opscope::paddle
