#include "dialects/torch/rules.hpp"

#include <algorithm>
#include <cmath>

#include "dialects/common/shapes.hpp"

namespace opscope::torch {

void require_kernel(const Args& a, DType dtype, DTypes allowed) {
  if (!contains(allowed, dtype))
    reject(not_implemented_error, "torch/no-kernel", {{"name", a.callee().c_str()}, {"dtype", dtype}});
}

bool is_iterable(const Args& a, Key key) {
  return a[key].is_sequence() || (a[key].is_tensor() && a.ref(a[key]).rank() > 0);
}

int64_t strict_integer(Args& a, Key key) {
  if (a[key].is_bool() || is_iterable(a, key)) a.refuse_type(key, "int");
  return a.integer(key);
}

bool strict_flag(const Args& a, Key key) {
  if (a.has(key) && !a[key].is_bool()) a.refuse_type(key, "bool");
  return a.flag(key);
}

Ints int_or_ints(Args& a, Key key) {
  return a[key].is_sequence() ? a.ints(key) : Ints{strict_integer(a, key)};
}

Ints strict_ints(Args& a, Key key) {
  // Empty and not given: it is `*sizes`, with nothing in it.
  if (!a[key].is_sequence() || (a[key].items.empty() && !a.given(key))) a.refuse_type(key, "tuple[int]");
  return a.ints(key);
}

int64_t wrap_dim(int64_t dim, int rank) { return normalize_axis(dim, std::max(rank, 1), index_error); }

int64_t dim_of(Args& a, Key key, Ref x) { return wrap_dim(strict_integer(a, key), x.rank()); }

Ints dims_of(Args& a, Key key, Ref x) {
  return normalize_axes(int_or_ints(a, key), std::max(x.rank(), 1), index_error, runtime_error)
      .slice(0, x.rank());
}

Ref at_least_1d(Ref x) { return with_least_rank(x, 1); }

Ref view_as(Ref x, const Ints& shape) {
  if (!x.layout().strides_for(shape))
    reject(runtime_error, "torch/view-needs-copy",
           {{"from", x.shape()}, {"strides", x.layout().strides}, {"shape", shape}});
  return reshape(x, shape);
}

Ref with_negative_size(const Args& a, Ref x, Ints shape) {
  a.unspecified("torch/negative-size");
  for (int64_t& size : shape) size = std::max<int64_t>(size, 0);
  return full(x.program(), x.dtype(), shape, 0);
}

Scalar checked(const Scalar& value, DType dtype) {
  const double highest = Scalar::highest(dtype).real;
  // A negative int wraps into an unsigned type.
  const double lowest = value.integral && is_unsigned(dtype) ? -highest : Scalar::lowest(dtype).real;
  const bool fits = is_float(dtype)
                        ? !std::isfinite(value.real) || std::abs(value.real) <= highest
                        : dtype == DType::Bool || (value.real >= lowest && std::trunc(value.real) <= highest);
  if (!fits) reject(runtime_error, "torch/overflow", {{"value", Value(value)}, {"dtype", dtype}});
  return via_float32(value, dtype);
}

Scalar checked_fill(const Scalar& value, DType dtype, int64_t cells) {
  return cells == 1 && is_half(dtype) ? via_float32(value, dtype) : checked(value, dtype);
}

DType promote(DType a, DType b) {
  const bool has_wide_unsigned = contains(dtypes::wide_unsigned, a) || contains(dtypes::wide_unsigned, b);
  if (has_wide_unsigned && a != b && !is_float(a) && !is_float(b))
    reject(runtime_error, "torch/no-promotion", {{"first", a}, {"second", b}});
  return promote_by_category(a, b);
}

DType promote_all(const Refs& tensors) {
  DType dtype = tensors[0].dtype();
  for (const Ref tensor : tensors) dtype = promote(dtype, tensor.dtype());
  return dtype;
}

bool is_in_place(const Args& a) {
  return a.callee().ends_with("__") ? a.callee().starts_with("Tensor.__i") : a.callee().ends_with('_');
}

void require_writable(Ref x) {
  if (x.layout().overlaps_itself()) reject(runtime_error, "torch/write-to-expanded");
}

void require_storable(Ref target, const Ints& shape, DType dtype) {
  require_writable(target);
  if (shape != target.shape())
    reject(runtime_error, "shape/no-broadcast-to", {{"shape", shape}, {"target", target.shape()}});
  if (category_of(dtype) > category_of(target.dtype()))
    reject(runtime_error, "torch/in-place-dtype", {{"result", dtype}, {"dtype", target.dtype()}});
}

Ref store(Args& /*a*/, Ref target, Ref result) {
  require_storable(target, result.shape(), result.dtype());
  return assign(target, result);
}

Value deliver(Args& a, Ref x, Ref result) {
  return is_in_place(a) ? a.in_place(x, store(a, x, result)) : result;
}

}  // namespace opscope::torch
