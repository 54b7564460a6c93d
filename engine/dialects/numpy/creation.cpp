// Constructors and casts.

#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/numpy/functions.hpp"

namespace opscope::numpy {
namespace {

Ref with_least_rank(Ref x, int64_t rank) {
  return rank > x.rank() ? unsqueeze(x, Ints::range(0, rank - x.rank())) : x;
}

Value contiguous_array(Args& args) { return with_least_rank(contiguous(args.ref(from_data(args))), 1); }

}  // namespace

Value from_data(Args& args) {
  const Value& data = args[0];
  if (conventions(args).written_in_c) require_numbers_only(data);
  const Literal literal = read_literal(args, data, value_error);
  const Ref x = stored_as(args, data, dtype_or(args, dtype_of(args, literal)));
  const bool is_new = !data.is_tensor() || x.dtype() != args.ref(data).dtype();
  const bool has_weak_types = conventions(args).has_weak_types;
  if (is_new && args["copy"] == Value(false) && !has_weak_types) reject(value_error, "numpy/copy-needed");
  const bool copies = args.has("copy") ? args.flag("copy") : args.variant<bool>();
  const bool weak =
      has_weak_types && args.is_none("dtype") && (x.layout().weak || (data.is_number() && !data.is_bool()));
  return with_weak_dtype(with_least_rank(copies && !is_new ? copy(x) : x, args.integer_or("ndmin", 0)), weak);
}

Value scalar_type(Args& args) {
  const std::string_view name = args.callee();
  const Ref x = stored_as(args, args[0], dtype_named_by(args, name.substr(name.rfind('.') + 1)));
  return computed(args, x.rank() == 0 && args[0].is_tensor() ? copy(x) : x);
}

Value astype(Args& args) {
  const Ref x = array_of(args, 0);
  const Ref result = cast(x, dtype_or(args, conventions(args).real));
  const bool is_scalar =
      !conventions(args).has_weak_types && args[0].is_tensor() && args.ref(args[0]).layout().weak;
  return with_weak_dtype(result == x && args.flag("copy") ? copy(x) : result, is_scalar);
}

Value filled(Args& args) {
  const Conventions& rules = conventions(args);
  const Ref like = args.has("a") ? array_of(args, "a") : Ref();
  const Ints shape = like && args.is_none("shape") ? like.shape() : shape_of(args, "shape");
  Ref value = args.has("fill_value") ? array_of(args, "fill_value")
                                     : scalar(args.program(), rules.real, args.variant());
  const Ref model = like ? like : value;
  const DType dtype = dtype_or(args, model.dtype());
  if (args["fill_value"].is_int() && !rules.has_weak_types)
    require_storable(args["fill_value"].scalar(), dtype);
  value = cast(value, dtype);
  value = rules.has_weak_types ? require_broadcast_to(value, shape, value_error) : fitted_to(value, shape);
  return with_weak_dtype(copy(value), model.layout().weak && args.is_none("dtype"));
}

Value arange(Args& args) {
  const bool from_zero = args.is_none("stop") || args.is_none(0);
  const Scalar start = from_zero ? Scalar(0) : args.number(0);
  const Scalar stop = args.is_none("stop") ? args.number(0) : args.number("stop");
  const Scalar step = args.is_none("step") ? Scalar(1) : args.number("step");
  const bool integral = start.integral && stop.integral && step.integral;
  const DType dtype = dtype_or(args, integral ? conventions(args).integer : conventions(args).real);
  const int64_t count = std::max<int64_t>(
      range_length(start, stop, step, step.real == 0 ? "ZeroDivisionError" : value_error), 0);
  const Scalar first = start.as(dtype);
  const Scalar distance = args.variant<bool>() ? (start + step).as(dtype) + first * -1
                          : is_float(dtype)    ? step
                                               : step.as(dtype);
  return sequence(args.program(), dtype, count, first, distance);
}

Value linspace(Args& args) {
  const Conventions& rules = conventions(args);
  const int64_t count = args.integer("num");
  if (count < 0) args.refuse_value("num", ">= 0", value_error);
  const DType dtype = dtype_or(args, rules.real);
  const int64_t steps = std::max<int64_t>(count - (args.flag("endpoint") ? 1 : 0), 1);
  const Ref stop = scalar(args.program(), rules.real, single_number(args, "stop"));
  const Ref position = sequence(args.program(), rules.real, count);
  Ref line = rules.interpolate(args, scalar(args.program(), rules.real, single_number(args, "start")), stop,
                               position, steps, !is_float(dtype));
  line = where(binary(Function::Equal, position, steps), stop, line);
  return cast(is_integer(dtype) ? unary(Function::Floor, line) : line, dtype);
}

Value eye(Args& args) {
  const Ints shape{args.integer("N"), args.integer_or("M", args.integer("N"))};
  const int64_t diagonal = args.integer_or("k", 0);
  return eye_matrix(args, shape, dtype_or(args, conventions(args).real), value_error, diagonal);
}

Value measure(Args& args) {
  const Ints shape = read_literal(args, args[0], value_error).shape;
  if (args.variant<Measure>() == Measure::Shape) return shape;
  return args.variant<Measure>() == Measure::Rank ? shape.size() : shape.product();
}

namespace {

constexpr const char* of_shape =
    "shape:Ints, dtype:dtype|None=None, order:Unmodelled='C', *, device:Ignored=None, like:Unmodelled=None";
constexpr const char* of_array =
    "a:Tensor, dtype:dtype|None=None, order:Unmodelled='K', subok:Ignored=True, shape:Ints|None=None, *, "
    "device:Ignored=None";

constexpr Entry entries[]{
    {"array",
     "object:Data, dtype:dtype|None=None, *, copy:bool|None=True, order:Unmodelled='K', subok:Ignored=False, "
     "ndmin:int=0, ndmax:Unmodelled=0, like:Unmodelled=None",
     from_data},
    {"asarray asanyarray",
     "a:Data, dtype:dtype|None=None, order:Unmodelled=None, *, device:Ignored=None, copy:bool|None=None, "
     "like:Unmodelled=None",
     from_data},
    {"ascontiguousarray", "a:Data, dtype:dtype|None=None, *, like:Unmodelled=None", contiguous_array},
    {"copy", "a:Data, order:Unmodelled='K', subok:Ignored=False", from_data, true},
    {"Tensor.copy", "self:Tensor, order:Unmodelled='C'", from_data, true},
    {"bool bool_ uint8 uint16 uint32 uint64 int8 int16 int32 int64 float16 float32 float64",
     "value:Data=0, /", scalar_type},
    {"astype", "x:Tensor, dtype:dtype, /, *, copy:bool=True, device:Ignored=None", astype},
    {"Tensor.astype",
     "self:Tensor, dtype:dtype, order:Unmodelled='K', casting:Unmodelled='unsafe', subok:Ignored=True, "
     "copy:bool=True",
     astype},
    {"zeros empty", of_shape, filled, 0},
    {"ones", of_shape, filled, 1},
    {"zeros_like empty_like", of_array, filled, 0},
    {"ones_like", of_array, filled, 1},
    {"full",
     "shape:Ints, fill_value:Data, dtype:dtype|None=None, order:Unmodelled='C', *, device:Ignored=None, "
     "like:Unmodelled=None",
     filled},
    {"full_like",
     "a:Tensor, fill_value:Data, dtype:dtype|None=None, order:Unmodelled='K', subok:Ignored=True, "
     "shape:Ints|None=None, *, device:Ignored=None",
     filled},
    {"arange",
     "start:float|None=None, stop:float|None=None, step:float|None=1, dtype:dtype|None=None, *, "
     "device:Ignored=None, like:Unmodelled=None",
     arange, true},
    {"linspace",
     "start:float, stop:float, num:int=50, endpoint:bool=True, retstep:Unmodelled=False, "
     "dtype:dtype|None=None, axis:Unmodelled=0, *, device:Ignored=None",
     linspace},
    {"eye",
     "N:int, M:int|None=None, k:int=0, dtype:dtype|None=None, order:Unmodelled='C', *, device:Ignored=None, "
     "like:Unmodelled=None",
     eye},
    {"shape", "a:Tensor -> Any", measure, Measure::Shape},
    {"ndim", "a:Tensor -> Any", measure, Measure::Rank},
    {"size", "a:Tensor, axis:Unmodelled=None -> Any", measure, Measure::Size},
};

}  // namespace

const Table creation_table{Family::Support, entries};

}  // namespace opscope::numpy
