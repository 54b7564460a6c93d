#include "dialects/mindspore/rules.hpp"

#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"

namespace opscope::mindspore {

Ref tensor_of(Args& args, Key key, DTypes allowed) {
  const Ref x = args.tensor(key);
  require_dtype(args, key, x, allowed, type_error);
  return x;
}

int64_t strict_int(Args& args, Key key) {
  if (!args[key].is_int()) args.refuse_type(key, "int");
  return args[key].integer;
}

bool strict_flag(const Args& args, Key key) {
  if (args.has(key) && !args[key].is_bool()) args.refuse_type(key, "bool");
  return args.flag(key);
}

bool is_int_equal(const Value& value, int64_t number) { return value.is_int() && value.integer == number; }

bool is_python_list(const Value& value) { return value.is_sequence() && value.kind != Value::Kind::Sequence; }

Ints int_sequence(Args& args, Key key) {
  if (!args[key].is_sequence()) args.refuse_type(key, "tuple[int] | list[int]");
  return args.ints(key);
}

void refuse_count(const Args& args, Key key, int count, const char* error) {
  reject(error, "argument/per-axis",
         {{"argument", args.name_of(key)}, {"count", count}, {"value", args[key]}});
}

void require_axes(Ref x, int64_t count, const char* error) {
  if (count > x.rank()) reject(error, "subscript/too-many", {{"count", count}, {"shape", x.shape()}});
}

Ints int_or_tuple(Args& args, Key key, int count, int64_t lowest) {
  const Value& value = args[key];
  if (!value.is_int() && !value.is_tuple()) args.refuse_type(key, "int | tuple[int]");
  if (value.is_tuple() && value.size() != count) refuse_count(args, key, count, value_error);
  return per_axis(args, key, count, lowest, value_error);
}

int pooled_axes(const Args& args) {
  const std::string& name = args.callee();
  return name.back() == 'd' ? name[name.size() - 2] - '0' : 2;
}

int64_t axis_or_scalar(Args& args, Key key, Ref x) {
  return normalize_axis(args.integer(key), std::max(x.rank(), 1), value_error);
}

Ref broadcast_or_keep(Ref x, const Ints& shape) {
  Ints sizes = shape;
  for (int64_t& size : sizes) size = size < -1 ? 1 : size;
  return require_broadcast_to(x, keep_sizes(x, sizes), value_error);
}

Ref through_float32(const Args& args, const Value& number, DType dtype) {
  const Scalar given = number.scalar();
  const Scalar taken = number.is_float() ? given.as(DType::Float32) : given;
  if (dtype == DType::Float64 && !(taken == given)) args.quirk("mindspore/number-is-float32");
  // A float32 tensor would round it all the same, and its program then shows the number as it was written.
  return scalar(args.program(), dtype, dtype == DType::Float32 ? given : taken);
}

void require_stackable(const Args& args, const Value& list, Ref x) {
  if (list.size() > 0 && !list[0].is_number()) require_dtype(args, 0, x, kernel_dtypes, type_error);
}

Ref guarded_quotient(const Elementwise& op, Ref a, Ref b) {
  const Ref exact = elementwise(op, {a, b});
  const Ref top = scalar(a.program(), a.dtype(), Scalar::top(a.dtype()));
  const Ref bottom = scalar(a.program(), a.dtype(), Scalar::bottom(a.dtype()));
  return where(b, exact, where(binary(Function::Greater, a, Scalar(0)), top, where(a, bottom, exact)));
}

void quirk_on(const Args& args, const char* rule, const Scalar& value) {
  args.program().value_quirks.push_back({rule, value});
}

void rewrite_negative_indices(const Args& args, Ref index, int64_t length) {
  if (index.id() >= args.program().argument_count() || !index.layout().is_contiguous()) return;
  quirk_on(args, "mindspore/negative-indices-are-rewritten", -1);
  assign(index, binary(Function::Remainder, index, length));
}

Ref integer_mean(Ref sum, int64_t count) {
  return cast(binary(Function::Divide, cast(sum, DType::Float32), count), sum.dtype());
}

Value no_cpu_kernel(Args& args) {
  reject(runtime_error, "mindspore/no-cpu-kernel", {{"name", args.callee().c_str()}});
}

}  // namespace opscope::mindspore
