// Constructors and casts. A random key is two uint32, and the values drawn from it are opscope's own.

#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/jax/jax.hpp"

namespace opscope::jax {
namespace {

/// An array of 64 bits is NumPy's.
bool holds_own_array(const Args& args, const Value& value) {
  if (value.is_tensor()) return byte_width(args.ref(value).dtype()) < 8;
  return std::ranges::any_of(value.items, [&](const Value& item) { return holds_own_array(args, item); });
}

/// Lists that hold JAX's arrays are concatenated, and fail as a concatenation does.
Value from_nested(Args& args) {
  if (args[0].is_sequence() && holds_own_array(args, args[0])) {
    // Each item is converted first.
    if (!args.is_none("dtype")) {
      for (const Value& item : args[0].items) {
        if (!holds_own_array(args, item)) stored_as(args, item, dtype_or(args, DType::Float32));
      }
    }
    read_literal(args, args[0], type_error);
  }
  return from_data(args);
}

Value key_from_seed(Args& args) {
  return constant(args.program(), DType::UInt32, Ints{0, args.integer("seed")});
}

/// The same key gives the same values.
Ref drawn(Args& args, DType dtype, const Ints& shape, const Random& distribution) {
  const Ref key = array_of(args, "key");
  require_same_shape(key.shape(), {2}, type_error);
  require_dtype(args, "key", key, only(DType::UInt32), type_error);
  const Tensor words = key.peek();
  seed_random(uint64_t(words.at({0}).integer) << 32 | uint64_t(words.at({1}).integer));
  return random(args.program(), dtype, shape, distribution);
}

Value split(Args& args) {
  return drawn(args, DType::UInt32, shape_of(args, "num") + Ints{2}, {Random::Kind::Integer, 0, 0x1p32});
}

Value sample(Args& args) {
  Random distribution{args.variant<Random::Kind>()};
  if (args.has("minval"))
    distribution = {distribution.kind, single_number(args, "minval").real,
                    single_number(args, "maxval").real};
  const bool integral = distribution.kind == Random::Kind::Integer;
  const DType dtype = dtype_or(args, integral ? DType::Int32 : DType::Float32);
  if (integral ? !is_integer(dtype) : !is_float(dtype))
    args.refuse_value("dtype", integral ? "int" : "float", integral ? type_error : value_error);
  return drawn(args, dtype, shape_of(args, "shape"), distribution);
}

constexpr const char* of_shape =
    "shape:Ints, dtype:dtype|None=None, *, device:Ignored=None, out_sharding:Ignored=None";
constexpr const char* of_array =
    "a:Tensor, dtype:dtype|None=None, shape:Ints|None=None, *, device:Ignored=None, "
    "out_sharding:Ignored=None";

constexpr Entry entries[]{
    {"numpy.array",
     "object:Data, dtype:dtype|None=None, copy:Ignored=True, order:Unmodelled='K', ndmin:int=0, *, "
     "device:Ignored=None, out_sharding:Ignored=None",
     from_nested},
    {"numpy.asarray",
     "a:Data, dtype:dtype|None=None, order:Unmodelled=None, *, copy:Ignored=None, device:Ignored=None, "
     "out_sharding:Ignored=None",
     from_nested},
    {"numpy.copy Tensor.copy", "a:Tensor, order:Unmodelled=None", from_data},
    {"numpy.bool numpy.bool_ numpy.uint8 numpy.uint16 numpy.uint32 numpy.uint64 numpy.int8 numpy.int16 "
     "numpy.int32 numpy.int64 numpy.float16 numpy.bfloat16 numpy.float32 numpy.float64",
     "x:Data", scalar_type},
    {"numpy.astype", "x:Tensor, dtype:dtype, /, *, copy:Ignored=False, device:Ignored=None", astype},
    {"Tensor.astype", "self:Tensor, dtype:dtype, copy:Ignored=False, device:Ignored=None", astype},
    {"numpy.zeros numpy.empty", of_shape, filled, 0},
    {"numpy.ones", of_shape, filled, 1},
    {"numpy.zeros_like numpy.empty_like", of_array, filled, 0},
    {"numpy.ones_like", of_array, filled, 1},
    {"numpy.full",
     "shape:Ints, fill_value:Tensor|float, dtype:dtype|None=None, *, device:Ignored=None, "
     "out_sharding:Ignored=None",
     filled},
    {"numpy.full_like",
     "a:Tensor, fill_value:Tensor|float, dtype:dtype|None=None, shape:Ints|None=None, *, "
     "device:Ignored=None, out_sharding:Ignored=None",
     filled},
    {"numpy.arange",
     "start:float, stop:float|None=None, step:float|None=None, dtype:dtype|None=None, *, "
     "device:Ignored=None, out_sharding:Ignored=None",
     arange},
    {"numpy.linspace",
     "start:float, stop:float, num:int=50, endpoint:bool=True, retstep:Unmodelled=False, "
     "dtype:dtype|None=None, axis:Unmodelled=0, *, device:Ignored=None",
     linspace},
    {"numpy.eye", "N:int, M:int|None=None, k:int=0, dtype:dtype|None=None, *, device:Ignored=None", eye},
    {"numpy.shape", "a:Tensor -> Any", measure, Measure::Shape},
    {"numpy.ndim", "a:Tensor -> Any", measure, Measure::Rank},
    {"numpy.size", "a:Tensor, axis:Unmodelled=None -> Any", measure, Measure::Size},
    {"random.PRNGKey random.key", "seed:int, *, impl:Unmodelled=None", key_from_seed},
    {"random.split", "key:Tensor, num:Ints=2", split},
    {"random.uniform", "key:Tensor, shape:Ints=(), dtype:dtype|None=None, minval:float=0.0, maxval:float=1.0",
     sample, Random::Kind::Uniform},
    {"random.normal", "key:Tensor, shape:Ints=(), dtype:dtype|None=None", sample, Random::Kind::Normal},
    {"random.randint", "key:Tensor, shape:Ints, minval:int, maxval:int, dtype:dtype|None=None", sample,
     Random::Kind::Integer},
};

}  // namespace

const Table creation_table{Family::Support, packed<entries>};

}  // namespace opscope::jax
