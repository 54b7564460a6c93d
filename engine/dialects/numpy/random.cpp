// Random constructors, whose values come from opscope's own generator. A method of `default_rng()` is
// "random.Generator.<name>", without a receiver.

#include "dialects/numpy/functions.hpp"
#include "ops/program.hpp"

namespace opscope::numpy {
namespace {

using Kind = Random::Kind;

/// Without a size NumPy returns a Python number, or with `keeps_dtype` a scalar.
Value drawn(Args& args, DType dtype, const Random& distribution, bool keeps_dtype = false) {
  const bool sized = !args.is_none("size") && (args.given("size") || args["size"].size() > 0);
  const Ref values = random(args.program(), dtype, sized ? shape_of(args, "size") : Ints{}, distribution);
  if (sized) return values;
  return keeps_dtype ? Value(computed(args, values)) : Value(values.peek().at({}));
}

Value standard(Args& args) {
  const DType dtype = dtype_or(args, DType::Float64);
  if (!contains(dtypes::full_floats, dtype)) args.refuse_value("dtype", "float32 | float64", type_error);
  return drawn(args, dtype, {args.variant<Kind>()});
}

Value standard_of_sizes(Args& args) {
  for (const Value& size : args["size"].items) args.to_integer(size, "size");
  return standard(args);
}

Value uniform(Args& args) {
  const Random range{Kind::Uniform, single_number(args, "low").real, single_number(args, "high").real};
  if (args.variant<bool>() && range.second < range.first) args.refuse_value("high", ">= low", value_error);
  return drawn(args, DType::Float64, range);
}

Value normal(Args& args) {
  const Random bell{Kind::Normal, single_number(args, "loc").real, single_number(args, "scale").real};
  if (bell.second < 0) args.refuse_value("scale", ">= 0", value_error);
  return drawn(args, DType::Float64, bell);
}

Value integers(Args& args) {
  const DType dtype = dtype_or(args, DType::Int64);
  if (is_float(dtype)) args.refuse_value("dtype", "bool | int", type_error);
  const char* upper = args.is_none("high") ? "low" : "high";
  const double low = args.is_none("high") ? 0 : double(single_number(args, "low").integer);
  const double high = double(single_number(args, upper).integer) + (args.flag("endpoint") ? 1 : 0);
  if (args.is_none("size") || !args.ints("size").contains(0)) {
    if (high <= low) args.refuse_value(upper, args.is_none("high") ? "> 0" : "> low", value_error);
    const double outside = low < Scalar::lowest(dtype).real ? low : high - 1;
    if (outside < Scalar::lowest(dtype).real || outside > Scalar::highest(dtype).real) {
      reject(value_error, "numpy/number-does-not-fit", {{"value", outside}, {"dtype", dtype}});
    }
  }
  return drawn(args, dtype, {Kind::Integer, low, high}, args.has("endpoint") || !args.is_none("dtype"));
}

Value seed(Args& args) {
  const int64_t value = args.integer_or("seed", 0);
  if (value < 0 || value > UINT32_MAX) args.refuse_value("seed", "0 ... 2**32 - 1", value_error);
  if (!args.is_none("seed")) seed_random(uint64_t(value));
  // Seeding is the lowering's own effect, so the program cannot stand in for the next call.
  args.program().peeked = true;
  return {};
}

constexpr const char* generator_size = "size:Ints|None=None, dtype:dtype|None=None, out:Unmodelled=None";
constexpr const char* between = "low:float=0.0, high:float=1.0, size:Ints|None=None";

constexpr Entry entries[]{
    {"random.rand", "*size:int", standard_of_sizes, Kind::Uniform},
    {"random.randn", "*size:int", standard_of_sizes, Kind::Normal},
    {"random.random random.random_sample", "size:Ints|None=None", standard, Kind::Uniform},
    {"random.standard_normal", "size:Ints|None=None", standard, Kind::Normal},
    {"random.Generator.random", generator_size, standard, Kind::Uniform},
    {"random.Generator.standard_normal", generator_size, standard, Kind::Normal},
    {"random.uniform", between, uniform, false},
    {"random.Generator.uniform", between, uniform, true},
    {"random.normal random.Generator.normal", "loc:float=0.0, scale:float=1.0, size:Ints|None=None", normal},
    {"random.randint", "low:int, high:int|None=None, size:Ints|None=None, dtype:dtype|None=None", integers},
    {"random.Generator.integers",
     "low:int, high:int|None=None, size:Ints|None=None, dtype:dtype|None=None, endpoint:bool=False",
     integers},
    {"random.seed", "seed:int|None=None -> Any", seed},
};

}  // namespace

const Table random_table{Family::Support, packed<entries>};

}  // namespace opscope::numpy
