#include "dialects/torch/creation.hpp"

#include <cmath>

#include "dialects/common/literals.hpp"
#include "dialects/common/shapes.hpp"

namespace opscope::torch {
namespace {

/// Refuses the first fault in the order that PyTorch stores the items. `first` is the first item at this
/// depth.
void check_items(Args& a, const Value& item, const Value& first, int depth, std::optional<DType> dtype) {
  if (item.is_number() && !first.is_sequence() && dtype && is_integer(*dtype)) checked(item.scalar(), *dtype);
  if (item.is_none())
    reject(dtype ? type_error : runtime_error, "literal/not-a-number",
           {{"type", item.type_name()}, {"value", item}});
  if (item.is_sequence() != first.is_sequence()) read_literal(a, Value::list({first, item}), type_error);
  if (item.size() != first.size())
    reject(value_error, "literal/ragged",
           {{"depth", depth}, {"expected", Ints{first.size()}}, {"found", Ints{item.size()}}});
  for (const Value& inner : item.items) check_items(a, inner, first[0], depth + 1, dtype);
}

}  // namespace

Ref from_data(Args& a, const Value& data, std::optional<DType> wanted) {
  if (data.is_tensor()) return copy(a.ref(data), wanted.value_or(a.ref(data).dtype()));
  // The first item at each depth gives the shape. If that is empty, the other items are never read.
  Ints shape;
  for (const Value* first = &data; first->is_sequence(); first = &first->items[0]) {
    shape.push_back(first->size());
    if (first->items.empty()) return full(a.program(), wanted.value_or(DType::Float32), shape, 0);
  }
  check_items(a, data, data, 0, wanted);
  const Literal literal = read_literal(a, data, value_error);
  DType dtype = literal.dtype(DType::Int64, DType::Float32);
  if (!literal.tensors.empty())
    dtype =
        literal.numbers.empty() ? promote_all(literal.tensors) : promote(dtype, promote_all(literal.tensors));
  return literal.to_tensor(wanted.value_or(dtype));
}

void require_device(const Args& a, Key key) {
  if (!a[key].is_text()) return;
  const std::string_view text = a.text(key);
  if (dtype_named(text)) a.refuse_type(key, "device");
  for (std::string_view known = "cpu cuda mps xpu xla hip hpu meta"; !known.empty();) {
    if (take_until(known, ' ') == text.substr(0, text.find(':'))) return;
  }
  a.refuse_value(key, "'cpu' | 'cuda' | 'mps' | ...", runtime_error);
}

namespace {

/// Reads the keywords that every constructor has.
DType dtype_option(const Args& a, DType otherwise) {
  const DType dtype = a.dtype_or("dtype", otherwise);
  require_device(a, "device");
  if (strict_flag(a, "requires_grad") && !is_float(dtype))
    reject(runtime_error, "torch/integer-gradient", {{"dtype", dtype}});
  return dtype;
}

Value tensor(Args& a) {
  const std::optional<DType> wanted =
      a.is_none("dtype") ? std::nullopt : std::optional(a.dtype_or("dtype", {}));
  const bool may_share = a.variant<bool>() && a[0].is_tensor();
  const Ref result =
      may_share ? cast(a.tensor(0), wanted.value_or(a.tensor(0).dtype())) : from_data(a, a[0], wanted);
  dtype_option(a, result.dtype());
  return result;
}

/// `torch.FloatTensor([1, 2])` holds those numbers, and `torch.FloatTensor(1, 2)` has that shape.
Value typed_tensor(Args& a) {
  const Value& given = a[0];
  if (given.size() == 1 && !given[0].is_number()) return from_data(a, given[0], a.variant<DType>());
  const Ints shape = given.items.empty() ? Ints{0} : a.ints(0);
  require_shape(shape, runtime_error);
  return full(a.program(), a.variant<DType>(), shape, 0);
}

enum class Fill : uint8_t { Zeros, Ones, Given, Uniform, Normal, Integers };

Value filled(Args& a) {
  const auto fill = a.variant<Fill>();
  const Ref model = a.has("input") ? a.tensor("input") : Ref();
  const Ints shape = a.has("size") ? strict_ints(a, "size") : model.shape();
  const Scalar value = fill == Fill::Given ? a.number("fill_value") : fill == Fill::Ones;
  const DType inferred = fill == Fill::Integers || a["fill_value"].is_int() ? DType::Int64
                         : a["fill_value"].is_bool()                        ? DType::Bool
                                                                            : DType::Float32;
  const DType dtype = a.dtype_or("dtype", model ? model.dtype() : inferred);
  if (fill == Fill::Uniform || (fill == Fill::Normal && !shape.contains(0)))
    require_kernel(a, dtype, dtypes::floats);
  dtype_option(a, dtype);
  require_shape(shape, runtime_error);
  if (fill <= Fill::Given)
    return full(a.program(), dtype, shape, checked_fill(value, dtype, shape.product()));
  if (fill != Fill::Integers) {
    return random(a.program(), dtype, shape,
                  {fill == Fill::Normal ? Random::Kind::Normal : Random::Kind::Uniform});
  }
  const int64_t low = a.integer_or("low", 0);
  const int64_t high = a.integer("high");
  if (high <= low) a.refuse_value("high", "> low", runtime_error);
  checked(low, dtype);
  checked(high - 1, dtype);
  return random(a.program(), dtype, shape, {Random::Kind::Integer, double(low), double(high)});
}

Value arange(Args& a) {
  Scalar start = a.has("start") ? a.number("start") : 0;
  const Scalar end = a.number("end");
  Scalar step = a.has("step") ? a.number("step") : 1;
  const DType dtype =
      a.dtype_or("dtype", start.integral && end.integral && step.integral ? DType::Int64 : DType::Float32);
  require_kernel(a, dtype, usual_numbers);
  const int64_t count = range_length(start, end, step, runtime_error);
  if ((end.real - start.real) * step.real < 0)
    a.refuse_value("end", step.real > 0 ? ">= start" : "<= start", runtime_error);
  dtype_option(a, dtype);
  if (!is_float(dtype)) {
    start = start.as(DType::Int64);
    step = step.as(DType::Int64);
  }
  return sequence(a.program(), dtype, count, start, step);
}

/// Each half counts from its own end, which shows in integers and beside an infinity.
Ref evenly_spaced(Args& a, DType dtype, int64_t steps) {
  if (steps < 2)
    return full(a.program(), dtype, {steps}, steps == 0 ? 0 : checked_fill(a.number("start"), dtype, 1));
  require_kernel(a, dtype, usual_numbers);
  const auto bound = [&](Key key) {
    return (is_float(dtype) ? a.number(key) : checked(a.number(key), dtype)).real;
  };
  const double start = bound("start");
  const double end = bound("end");
  const double step = (end - start) / double(steps - 1);
  if (is_float(dtype) && std::isfinite(step)) return sequence(a.program(), dtype, steps, start, step);
  const Ref back = sequence(a.program(), dtype, steps - steps / 2, end, -step);
  return concat({sequence(a.program(), dtype, steps / 2, start, step), flip(back, {0})}, dtype, 0);
}

Value linspace(Args& a) {
  const int64_t steps = strict_integer(a, "steps");
  const DType dtype = a.dtype_or("dtype", DType::Float32);
  a.number("start");
  a.number("end");
  if (steps < 0) a.refuse_value("steps", ">= 0", runtime_error);
  const Ref result = evenly_spaced(a, dtype, steps);
  dtype_option(a, dtype);
  return result;
}

Value eye(Args& a) {
  const Ints shape{strict_integer(a, "n"), a.integer_or("m", a.integer("n"))};
  const Ref result = eye_matrix(a, shape, dtype_option(a, DType::Float32), runtime_error);
  require_kernel(a, result.dtype(), usual_dtypes);
  return result;
}

#define OPTIONS                                                                                       \
  "dtype:dtype|None=None, device:str|None=None, requires_grad:bool=False, pin_memory:Ignored=False, " \
  "layout:Unmodelled=None, memory_format:Unmodelled=None, generator:Unmodelled=None, "                \
  "names:Unmodelled=None, out:Unmodelled=None"

constexpr const char* sizes = "*size:Ints, " OPTIONS;
constexpr const char* size_by_name = "*, size:Ints, " OPTIONS;
constexpr const char* like = "input|x:Tensor, *, " OPTIONS;
constexpr const char* new_sizes = "input:Tensor, *size:Ints, " OPTIONS;
constexpr const char* new_size_by_name = "input:Tensor, *, size:Ints, " OPTIONS;
constexpr const char* data_or_sizes = "*data:Data|Tensor";

constexpr Entry entries[]{
    {"tensor", "data:Data|Tensor, *, " OPTIONS, tensor},
    {"as_tensor", "data:Data|Tensor, dtype:dtype|None=None, device:str|None=None", tensor, true},
    {"Tensor FloatTensor", data_or_sizes, typed_tensor, DType::Float32},
    {"DoubleTensor", data_or_sizes, typed_tensor, DType::Float64},
    {"LongTensor", data_or_sizes, typed_tensor, DType::Int64},
    {"IntTensor", data_or_sizes, typed_tensor, DType::Int32},
    {"BoolTensor", data_or_sizes, typed_tensor, DType::Bool},
    {"zeros empty", sizes, filled, Fill::Zeros},
    {"zeros empty", size_by_name, filled, Fill::Zeros},
    {"ones", sizes, filled, Fill::Ones},
    {"ones", size_by_name, filled, Fill::Ones},
    {"rand", sizes, filled, Fill::Uniform},
    {"rand", size_by_name, filled, Fill::Uniform},
    {"randn", sizes, filled, Fill::Normal},
    {"randn", size_by_name, filled, Fill::Normal},
    {"full", "size:Ints, fill_value:float, *, " OPTIONS, filled, Fill::Given},
    {"randint", "low:int, high:int, size:Ints, *, " OPTIONS, filled, Fill::Integers},
    {"randint", "high:int, size:Ints, *, " OPTIONS, filled, Fill::Integers},
    {"zeros_like empty_like", like, filled, Fill::Zeros},
    {"ones_like", like, filled, Fill::Ones},
    {"rand_like", like, filled, Fill::Uniform},
    {"randn_like", like, filled, Fill::Normal},
    {"full_like", "input|x:Tensor, fill_value:float, *, " OPTIONS, filled, Fill::Given},
    {"Tensor.new_zeros", new_sizes, filled, Fill::Zeros},
    {"Tensor.new_zeros", new_size_by_name, filled, Fill::Zeros},
    {"Tensor.new_ones", new_sizes, filled, Fill::Ones},
    {"Tensor.new_ones", new_size_by_name, filled, Fill::Ones},
    {"Tensor.new_full", "input:Tensor, size:Ints, fill_value:float, *, " OPTIONS, filled, Fill::Given},
    {"arange", "start:float, end:float, step:float=1, *, " OPTIONS, arange},
    {"arange", "end:float, *, " OPTIONS, arange},
    {"linspace", "start:float, end:float, steps:int, *, " OPTIONS, linspace},
    {"eye", "n:int, m:int|None=None, *, " OPTIONS, eye},
};

}  // namespace

const Table creation_table{Family::Support, packed<entries>};

}  // namespace opscope::torch
