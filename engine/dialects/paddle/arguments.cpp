#include <algorithm>

#include "dialects/paddle/paddle.hpp"

namespace opscope::paddle {

bool has_plain_strides(Ref x) { return x.size() == 0 || x.layout().strides == row_major_strides(x.shape()); }

Ref supported(Ref x) {
  if (is_wide_unsigned(x.dtype()))
    reject(runtime_error, "paddle/unsigned-has-no-kernel", {{"dtype", x.dtype()}});
  return x;
}

void require_kernel(const Args& args, Key key, Ref x, DTypes kernels) {
  require_dtype(args, key, supported(x), kernels, runtime_error);
}

Ref kernel_input(Args& args, Key key, DTypes kernels) {
  const Ref x = args.tensor(key);
  require_kernel(args, key, x, kernels);
  return x;
}

void require_index(const Args& args, Key key, Ref index, const char* error) {
  require_dtype(args, key, index, dtypes::indices, error);
}

void require_shape_fits(int rank) {
  if (rank > most_axes) reject("OSError", "paddle/too-many-axes", {{"most", most_axes}});
}

void require_room_for_axes(int rank) {
  constexpr int most = 8;
  if (rank > most) reject(value_error, "paddle/too-many-axes", {{"most", most}});
}

int64_t strict_integer(Args& args, Key key) {
  if (!args[key].is_int() && !args[key].is_tensor()) args.refuse_type(key, "int", type_error);
  return args.integer(key);
}

Ints strict_ints(Args& args, Key key) {
  const Value& value = args[key];
  for (const Value& item : value.is_sequence() ? std::span(value.items) : std::span(&value, 1)) {
    if (!item.is_int() && !item.is_tensor()) args.refuse_type(key, "int | list[int]", type_error);
  }
  if (value.is_tensor() && args.ref(value).shape() == Ints{1})
    reject("SystemError", "paddle/one-element-list");
  if (value.is_tensor()) require_index(args, key, args.ref(value), "OSError");
  return args.ints(key);
}

Ints shape_argument(Args& args, Key key) {
  if (!args.given(key) && args[key].items.empty())
    reject(type_error, "call/missing", {{"argument", args.name_of(key)}});
  return strict_ints(args, key);
}

bool is_allocatable(const Args& args, const Ints& shape) {
  if (!shape.any_below(0)) return true;
  // Without cells the tensor is made, and it is NumPy that refuses to show it.
  if (shape.contains(0)) require_shape(shape, value_error);
  if (std::ranges::count_if(shape, [](int64_t size) { return size < 0; }) % 2 == 1)
    require_shape(shape, runtime_error);
  args.unspecified("paddle/unchecked-argument");
  return false;
}

bool strict_flag(const Args& args, Key key) {
  if (!args[key].is_bool() && !args.is_none(key)) args.refuse_type(key, "bool", type_error);
  return args.flag(key);
}

DType as_named(const Args& args, DType dtype) {
  if (!is_wide_unsigned(dtype)) return dtype;
  if (dtype != DType::UInt16) reject(value_error, "paddle/unsigned-name", {{"dtype", dtype}});
  args.quirk("paddle/uint16-is-bfloat16");
  return DType::BFloat16;
}

DType dtype_or(const Args& args, DType if_none) {
  const DType dtype = args.dtype_or("dtype", if_none);
  if (args["dtype"].integer != 1) return dtype;
  // These two look a name up in tables of their own.
  if (dtype == DType::UInt16 && (args.callee().ends_with("sum") || args.callee().ends_with(".to")))
    reject(value_error, "paddle/unsigned-name", {{"dtype", dtype}});
  return as_named(args, dtype);
}

Value written_if_in_place(Args& args, Ref result) {
  if (!args.callee().ends_with('_')) return result;
  const Ref target = args.tensor(0);
  return args.in_place(target, assign(target, result));
}

Ref scatter_unchecked(const Args& args, Ref x, Ref updates, const Refs& indices, const Scatter& op) {
  args.quirk("paddle/index-spills");
  const Ref offsets = unchecked_offsets(Layout::contiguous(x.dtype(), x.shape()), indices, op.addressing);
  return scatter_flat(x, updates, offsets, unchecked_offset, op);
}

Ref undefined_result(Args& args, Ref stand_in) {
  args.unspecified("paddle/unchecked-argument");
  return copy(stand_in);
}

}  // namespace opscope::paddle
