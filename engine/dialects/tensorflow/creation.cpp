#include "dialects/common/arithmetic.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/common/literals.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/tensorflow/conversion.hpp"
#include "ops/elementwise.hpp"
#include "ops/reduce.hpp"
#include "ops/source.hpp"
#include "ops/view.hpp"

namespace opscope::tensorflow {
namespace {

/// A tensor of another dtype is taken for a NumPy array, which the engine cannot tell it from.
Ref converted(Args& args) {
  if (args.is_none("dtype")) {
    return args.is_none("dtype_hint") ? convert(args, args[0])
                                      : convert_towards(args, args[0], args.dtype_or("dtype_hint", {}));
  }
  const DType dtype = args.dtype_or("dtype", {});
  const Ref x = convert_as(args, args[0], dtype);
  if (x.dtype() != dtype) args.quirk("tensorflow/only-arrays-are-cast");
  // NumPy rounds once.
  if (dtype == DType::Float16) args.program().halves_via_float32 = false;
  return cast(x, dtype);
}

Ints shape_argument(Args& args, Key key, int lowest_rank = 0) {
  const Ints shape = int_tensor(args, key, lowest_rank, 1);
  require_shape(shape, invalid_argument);
  return shape;
}

Value constant_tensor(Args& args) {
  const Ref x = converted(args);
  if (args.is_none("shape")) return x;
  const Ints shape = args.ints("shape");
  require_shape(shape, value_error);
  if (x.size() == shape.product()) return reshape(x, shape);
  if (x.size() != 1)
    reject(type_error, "reshape/size", {{"from", x.shape()}, {"size", x.size()}, {"shape", shape}});
  require_rank(args, 0, x, 0, 1, invalid_argument);
  return broadcast_to(reshape(x, {}), shape);
}

Value cast_tensor(Args& args) {
  const Ref x = args.tensor(0);
  return cast(x, args.dtype_or("dtype", x.dtype()));
}

Value filled(Args& args) {
  return full(args.program(), args.dtype_or("dtype", DType::Float32), shape_argument(args, 0),
              args.variant());
}

Value filled_like(Args& args) {
  const Ref x = args.tensor(0);
  return full(args.program(), args.dtype_or("dtype", x.dtype()), x.shape(), args.variant());
}

Value fill(Args& args) {
  const Ref value = args.tensor("value");
  require_rank(args, "value", value, 0, value.size() == 1 ? 1 : 0, invalid_argument);
  return broadcast_to(reshape(value, {}), shape_argument(args, 0));
}

Value eye(Args& args) {
  const int64_t rows = args.integer(0);
  const Ints shape{rows, args.integer_or("num_columns", rows)};
  return eye_matrix(args, shape, args.dtype_or("dtype", DType::Float32), invalid_argument);
}

Value range(Args& args) {
  const bool from_zero = args.is_none("limit");
  DType dtype = args.dtype_or("dtype", DType::Int32);
  for (const char* key : {"start", "limit", "delta"}) {
    if (args.is_none(key)) continue;
    const Ref bound = args.is_none("dtype") ? args.tensor(key) : convert_as(args, args[key], dtype);
    require_rank(args, key, bound, 0, 0, invalid_argument);
    if (args.is_none("dtype")) {
      require_dtype(args, key, bound, dtypes::floats | dtypes::indices, assertion_error);
      dtype = std::max(dtype, bound.dtype());
    }
  }
  require_kernel(args, "dtype", scalar(args.program(), dtype, 0), dtypes::floats | dtypes::indices,
                 dtypes::signed_integers | DType::UInt16 | DType::UInt32);
  const Scalar start = from_zero ? 0 : args.number("start").as(dtype);
  const Scalar limit = args.number(from_zero ? "start" : "limit").as(dtype);
  const Scalar delta = args.number("delta").as(dtype);
  if (delta.real > 0 ? limit < start : start < limit)
    reject(invalid_argument, "tensorflow/range-points-away",
           {{"start", Value(start)}, {"limit", Value(limit)}, {"delta", Value(delta)}});
  // The length is a quotient in the dtype itself, so 0.3 / 0.1 is 3 in float32.
  const Scalar steps = Scalar(Scalar(limit.real - start.real).as(dtype).real / delta.real);
  const int64_t length = delta.real == 0 || !is_float(dtype)
                             ? range_length(start, limit, delta, invalid_argument)
                             : range_length(0, steps.as(dtype), 1, invalid_argument);
  return sequence(args.program(), dtype, length, start, delta);
}

Value random_tensor(Args& args) {
  const DType dtype = args.dtype_or("dtype", DType::Float32);
  Random distribution{args.variant<Random::Kind>()};
  const bool uniform = distribution.kind == Random::Kind::Uniform;
  if (!contains(uniform ? dtypes::floats | dtypes::indices : dtypes::floats, dtype))
    args.refuse_value("dtype", uniform ? "float* | int32 | int64" : "float*",
                      uniform ? value_error : type_error);
  if (is_integer(dtype) && args.is_none(2)) args.refuse_type(2, "int", value_error);
  convert_as(args, args[1], dtype);
  distribution.first = args.number(1).real;
  if (!args.is_none(2)) {
    convert_as(args, args[2], dtype);
    distribution.second = args.number(2).real;
  }
  const Ints shape = shape_argument(args, 0, 1);
  if (is_integer(dtype)) {
    distribution.kind = Random::Kind::Integer;
    if (distribution.first >= distribution.second && !shape.contains(0))
      args.refuse_value(2, "> minval", invalid_argument);
  }
  return random(args.program(), dtype, shape, distribution);
}

enum class Measure : uint8_t { Shape, Size, Rank };

Value measure(Args& args) {
  const Ref x = args.tensor(0);
  const DType dtype = args.dtype_or("out_type", DType::Int32);
  const auto what = args.variant<Measure>();
  if (what != Measure::Shape)
    return scalar(args.program(), dtype, what == Measure::Size ? x.size() : x.rank());
  if (!contains(dtypes::indices, dtype)) args.refuse_value("out_type", "int32 | int64", invalid_argument);
  return constant(args.program(), dtype, x.shape());
}

Value sequence_mask(Args& args) {
  const Ref lengths = args.tensor(0);
  int64_t longest = args.integer_or("maxlen", 0);
  if (longest < 0) args.refuse_value("maxlen", ">= 0", invalid_argument);
  if (args.is_none("maxlen") && lengths.size() > 0)
    longest =
        std::max<int64_t>(reduce(lengths, Ints::range(0, lengths.rank()), {}).peek().at_cell(0).integer, 0);
  const Ref ends = unsqueeze(cast(lengths, DType::Int64), {lengths.rank()});
  return cast(binary(Function::Less, sequence(args.program(), DType::Int64, longest), ends),
              args.dtype_or("dtype", DType::Bool));
}

constexpr const char* of_shape =
    "shape:Ints, dtype:dtype='float32', name:Ignored=None, layout:Unmodelled=None";
constexpr const char* of_tensor =
    "input:Tensor, dtype:dtype|None=None, name:Ignored=None, layout:Unmodelled=None";
constexpr const char* of_measure = "input:Tensor, out_type:dtype|None=None, name:Ignored=None";

constexpr Entry entries[]{
    {"constant", "value:Data, dtype:dtype|None=None, shape:Ints|None=None, name:Ignored=None",
     constant_tensor},
    {"convert_to_tensor", "value:Data, dtype:dtype|None=None, dtype_hint:dtype|None=None, name:Ignored=None",
     constant_tensor},
    {"cast dtypes.cast", "x:Tensor, dtype:dtype, name:Ignored=None", cast_tensor},
    {"identity stop_gradient", "input:Tensor, name:Ignored=None", cast_tensor},
    {"zeros", of_shape, filled, 0},
    {"ones", of_shape, filled, 1},
    {"zeros_like", of_tensor, filled_like, 0},
    {"ones_like", of_tensor, filled_like, 1},
    {"fill", "dims:Ints, value:float, name:Ignored=None, layout:Unmodelled=None", fill},
    {"eye linalg.eye",
     "num_rows:int, num_columns:int|None=None, batch_shape:Unmodelled=None, dtype:dtype='float32', "
     "name:Ignored=None",
     eye},
    {"range", "start:float, limit:float|None=None, delta:float=1, dtype:dtype|None=None, name:Ignored=None",
     range},
    {"random.uniform",
     "shape:Ints, minval:float=0, maxval:float|None=None, dtype:dtype='float32', seed:Ignored=None, "
     "name:Ignored=None",
     random_tensor, Random::Kind::Uniform},
    {"random.normal",
     "shape:Ints, mean:float=0.0, stddev:float=1.0, dtype:dtype='float32', seed:Ignored=None, "
     "name:Ignored=None",
     random_tensor, Random::Kind::Normal},
    {"shape", of_measure, measure, Measure::Shape},
    {"size", of_measure, measure, Measure::Size},
    {"rank", "input:Tensor, name:Ignored=None", measure, Measure::Rank},
    {"sequence_mask", "lengths:Index, maxlen:int|None=None, dtype:dtype='bool', name:Ignored=None",
     sequence_mask},
};

}  // namespace

extern const Table creation_table{Family::Support, packed<entries>};

}  // namespace opscope::tensorflow
