// Making tensors, and converting them.
#include "dialects/common/arithmetic.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/common/literals.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/mindspore/lowerings.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

constexpr int given_value = -1;

void require_kernel_for(const Args& args, DType dtype) {
  if (dtype == DType::BFloat16) args.refuse_value("dtype", "!= bfloat16", type_error);
}

Ref fill(Args& args, const Ints& shape, DType dtype) {
  require_shape(shape, value_error);
  if (args.variant() == given_value && !shape.empty()) require_kernel_for(args, dtype);
  return full(args.program(), dtype, shape,
              args.variant() == given_value ? args.number("fill_value") : Scalar(args.variant()));
}

Value filled_like(Args& args) {
  const Ref x = tensor_of(args, 0, args.variant() == 1 ? kernel_dtypes : dtypes::all);
  return fill(args, x.shape(), args.dtype_or("dtype", x.dtype()));
}

Value filled_with_value(Args& args) {
  if (args.is_none("dtype") && args["fill_value"].is_float()) args.quirk("mindspore/full-defaults-to-int64");
  return fill(args, int_sequence(args, 0), args.dtype_or("dtype", DType::Int64));
}

Value arange(Args& args) {
  const bool has_start = !args.is_none("end");
  const Scalar start = has_start ? args.number("start") : Scalar(0);
  const Scalar end = args.number(has_start ? "end" : "start");
  const Scalar step = args.number("step");
  const int64_t count = range_length(start, end, step, value_error);
  if ((end.real - start.real) * step.real < 0)
    reject(value_error, "range/no-end", {{"start", start.real}, {"stop", end.real}, {"step", step.real}});
  const DType dtype = start.integral && end.integral && step.integral ? DType::Int64 : DType::Float32;
  return cast(sequence(args.program(), dtype, count, start, step), args.dtype_or("dtype", dtype));
}

Value eye(Args& args) {
  const int64_t rows = args.integer("n");
  const Ints shape{rows, args.integer_or("m", rows)};
  const Ref result = eye_matrix(args, shape, args.dtype_or("dtype", DType::Float32), value_error);
  require_kernel_for(args, result.dtype());
  return result;
}

Value random_tensor(Args& args) {
  Random distribution{args.variant<Random::Kind>()};
  const bool is_integral = distribution.kind == Random::Kind::Integer;
  const DType dtype = args.dtype_or("dtype", is_integral ? DType::Int64 : DType::Float32);
  if (!contains(is_integral ? dtypes::signed_integers : dtypes::floats, dtype))
    args.refuse_value("dtype", is_integral ? "int" : "float", value_error);
  if (is_integral) {
    distribution.first = double(strict_int(args, "low"));
    distribution.second = double(strict_int(args, "high"));
    if (distribution.first >= distribution.second) args.refuse_value("high", "> low", runtime_error);
  }
  const Ints shape = args.ints("size");
  require_shape(shape, value_error);
  return random(args.program(), dtype, shape, distribution);
}

Value convert_to_variant(Args& args) { return contiguous(cast(args.tensor(0), args.variant<DType>())); }

Value move_to_device(Args& args) {
  if (dtype_named(args["device"].text)) args.refuse_type("device", "str");
  unmodelled("call/unmodelled-argument", {{"argument", "device"}});
}

constexpr const char* self = "self:Tensor";
constexpr const char* like = "input:Tensor, *, dtype:dtype|None=None";
constexpr const char* sized = "size:Ints, *, dtype:dtype|None=None";
constexpr const char* sampled = "*size:Ints, dtype:dtype|None=None, seed:Ignored=None";

constexpr Entry entries[]{
    {"Tensor tensor",
     "input_data:Tensor|Data, dtype:dtype|None=None, shape:Unmodelled=None, init:Unmodelled=None, "
     "const_arg:Ignored=False, device:Ignored=None",
     from_data},
    {"from_numpy Tensor.from_numpy", "array:Tensor", make_contiguous},
    {"ops.cast", "input:Tensor, dtype:dtype", convert},
    {"Tensor.astype", "self:Tensor, dtype:dtype, copy:Ignored=True", convert},
    {"Tensor.to", "self:Tensor, dtype:dtype|None=None, non_blocking:Ignored=False, copy:Unmodelled=False",
     convert},
    {"Tensor.to",
     "self:Tensor, device|other:str|Tensor, dtype:Any=None, non_blocking:Any=False, copy:Any=False",
     move_to_device},
    {"Tensor.bool", self, convert_to_variant, DType::Bool},
    {"Tensor.int", self, convert_to_variant, DType::Int32},
    {"Tensor.long", self, convert_to_variant, DType::Int64},
    {"Tensor.half", self, convert_to_variant, DType::Float16},
    {"Tensor.float", self, convert_to_variant, DType::Float32},
    {"Tensor.double", self, convert_to_variant, DType::Float64},
    {"ops.zeros", "size:Ints, dtype:dtype|None=None", filled, 0},
    {"ops.ones", "shape:Ints, dtype:dtype|None=None", filled, 1},
    {"mint.zeros", sized, filled, 0},
    {"mint.ones", sized, filled, 1},
    {"ops.full", "size:Ints, fill_value:float, *, dtype:dtype|None=None", filled_with_value, given_value},
    {"ops.zeros_like", like, filled_like, 0},
    {"ops.ones_like", like, filled_like, 1},
    {"ops.full_like", "input:Tensor, fill_value:float, *, dtype:dtype|None=None", filled_like, given_value},
    {"ops.arange", "start:float=0, end:float|None=None, step:float=1, *, dtype:dtype|None=None", arange},
    {"ops.eye mint.eye", "n:int, m:int|None=None, dtype:dtype|None=None", eye},
    {"ops.rand", sampled, random_tensor, Random::Kind::Uniform},
    {"ops.randn", sampled, random_tensor, Random::Kind::Normal},
    {"ops.randint", "low:int, high:int, size:Ints, seed:Ignored=None, *, dtype:dtype|None=None",
     random_tensor, Random::Kind::Integer},
    {"mint.full mint.arange mint.rand mint.randn mint.randint mint.ones_like mint.zeros_like Tensor.fill_ "
     "Tensor.zero_",
     any_arguments, no_cpu_kernel},
};

}  // namespace

Value from_data(Args& args) {
  Literal literal = read_literal(args, args[0], type_error);
  // The numbers pass through a NumPy array, which may round them.
  if (literal.mixes_int64_and_uint64()) literal.kind = Value::Kind::Float;
  if (literal.kind == Value::Kind::Float) {
    for (Scalar& number : literal.numbers) number = number.real;
  }
  DType natural =
      literal.dtype(literal.overflowing(DType::Int64) ? DType::UInt64 : DType::Int64, DType::Float32);
  if (!literal.tensors.empty()) natural = literal.tensors[0].dtype();
  for (const Ref tensor : literal.tensors) natural = promote_by_value_range(natural, tensor.dtype());
  const DType dtype = args.dtype_or("dtype", natural);
  return args[0].is_tensor() ? cast(args.tensor(0), dtype) : literal.to_tensor(dtype);
}

Value convert(Args& args) {
  const Ref x = args.tensor(0);
  if (args.is_none("dtype") && !args.has("non_blocking")) args.refuse_type("dtype", "dtype");
  const Ref converted = cast(x, args.dtype_or("dtype", x.dtype()));
  return args.is_method() ? contiguous(converted) : converted;
}

Value filled(Args& args) {
  const Ints shape = args.ints(0);
  if (shape.empty() && args.is_none("dtype")) args.refuse_value(0, "len > 0", type_error);
  return fill(args, shape, args.dtype_or("dtype", DType::Float32));
}

const Table creation_table{Family::Support, packed<entries>};

}  // namespace opscope::mindspore
