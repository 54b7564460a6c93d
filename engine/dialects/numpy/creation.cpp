// Constructors and casts.

#include <algorithm>
#include <cmath>

#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/common/subscript.hpp"
#include "dialects/numpy/functions.hpp"

namespace opscope::numpy {
namespace {

Value contiguous_array(Args& args) { return with_least_rank(contiguous(args.ref(from_data(args))), 1); }

}  // namespace

Value from_data(Args& args) {
  const Value& data = args[0];
  if (conventions(args).written_in_c) require_numbers_only(data);
  const Literal literal = read_literal(args, data, value_error);
  const DType dtype = dtype_or(args, dtype_of(args, literal));
  const bool is_new = !data.is_tensor() || dtype != args.ref(data).dtype();
  const bool has_weak_types = conventions(args).has_weak_types;
  if (is_new && args["copy"] == Value(false) && !has_weak_types) reject(value_error, "numpy/copy-needed");
  const Ref x = stored_as(args, data, dtype);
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
  const Value given = args.has("fill_value") ? args["fill_value"] : Value(double(args.variant()));
  const bool is_staged = rules.has_weak_types && given.is_number();
  const Ref fill = is_staged ? Ref() : array_of(args, given, "fill_value");
  const Ref model = like ? like : fill;
  const DType dtype =
      dtype_or(args, model ? model.dtype() : dtype_of(args, read_literal(args, given, value_error)));
  if (given.is_int() && !is_staged) require_storable(given.scalar(), dtype);
  const Ref value =
      is_staged ? scalar(args.program(), dtype, staged_as(given.scalar(), dtype)) : cast(fill, dtype);
  const bool weak = model ? model.layout().weak : args.has("fill_value") && !given.is_bool();
  const Ref spread = rules.has_weak_types ? require_broadcast_to(value, shape, value_error)
                                          : fitted(value, shape, value_error);
  return with_weak_dtype(copy(spread), weak && args.is_none("dtype"));
}

Value arange(Args& args) {
  const bool from_zero = args.is_none("stop") || args.is_none(0);
  const Scalar start = from_zero ? Scalar(0) : args.number(0);
  const Scalar stop = args.is_none("stop") ? args.number(0) : args.number("stop");
  const Scalar step = args.is_none("step") ? Scalar(1) : args.number("step");
  const bool integral = start.integral && stop.integral && step.integral;
  const DType dtype = dtype_or(args, integral ? conventions(args).integer : conventions(args).real);
  const bool is_staged = conventions(args).has_weak_types;
  const bool is_endless = is_staged && std::isinf(stop.real - start.real) && std::isfinite(step.real);
  const char* error = step.real == 0 ? "ZeroDivisionError" : is_endless ? overflow_error : value_error;
  const int64_t count = std::max<int64_t>(range_length(start, stop, step, error), 0);
  if (dtype == DType::Bool && (is_staged || count > 2)) args.refuse_type("dtype", "int | float");
  if (is_staged)
    return sequence(args.program(), dtype, count, staged_as(start, dtype),
                    is_float(dtype) ? step : staged_as(step, dtype));
  // The first two values are stored as Python numbers, and the rest follow from them.
  for (int i = 0; i < std::min<int64_t>(count, 2); ++i)
    require_storable(i == 0 ? start : start + step, dtype);
  const Scalar first = start.as(dtype);
  return sequence(args.program(), dtype, count, first, (start + step).as(dtype) + first * -1);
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
     arange},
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

const Table creation_table{Family::Support, packed<entries>};

}  // namespace opscope::numpy
