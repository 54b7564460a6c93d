// Joining arrays.

#include "dialects/common/batches.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/numpy/functions.hpp"

namespace opscope::numpy {
namespace {

/// The arrays in a list. Of one array, whose rows are joined, the first row stands for all.
Refs parts_of(Args& args) {
  Refs parts;
  if (args[0].is_tensor()) {
    const Ref whole = array_of(args, 0);
    require_rank(args, 0, whole, 1, limits::rank, type_error);
    if (whole.dim(0) > 0) parts.push_back(select(whole, 0, 0));
  } else {
    for (const Ref part : args.tensors(0)) parts.push_back(array_of(args, part, 0));
  }
  if (parts.empty()) reject(value_error, "collate/no-tensors");
  return parts;
}

/// The axis to join along, once the parts have the rank that this kind of joining gives them.
int64_t prepare(Args& args, Joining joining, Refs& parts) {
  const int least_rank = joining == Joining::Vertical ? 2 : joining == Joining::Horizontal ? 1 : 0;
  const bool flattens = joining == Joining::Concatenate && args.is_none("axis");
  for (Ref& part : parts) {
    part = with_least_rank(part, least_rank);
    if (flattens) part = raveled(part);
  }
  if (joining == Joining::Stack) {
    require_joinable(parts, -1, value_error);
    return axis_of(args, args.integer("axis"), parts[0].rank() + 1);
  }
  require_rank(args, 0, parts[0], 1, limits::rank, value_error);
  const int64_t axis =
      axis_of(args, args.integer_or("axis", joining == Joining::Horizontal && parts[0].rank() > 1 ? 1 : 0),
              parts[0].rank());
  require_joinable(parts, axis, conventions(args).shape_error);
  return axis;
}

Ref join_rows(Args& args, const Ints& row_shape, int64_t axis, DType dtype) {
  const Ref whole = cast(array_of(args, 0), dtype);
  const Ref stacked = copy(move_axis(reshape(whole, Ints{whole.dim(0)} + row_shape), 0, axis));
  return args.variant<Joining>() == Joining::Stack ? stacked : flatten(stacked, axis, axis + 1);
}

}  // namespace

Value join(Args& args) {
  const auto joining = args.variant<Joining>();
  Refs parts = parts_of(args);
  const int64_t axis = prepare(args, joining, parts);
  Promotion promotion(args);
  // A number has no axis, so it can only be joined when flattened, and then it counts as in arithmetic.
  const auto is_number = [&](int i) {
    return joining == Joining::Concatenate && args[0].is_sequence() && args[0][i].is_number();
  };
  for (int i = 0; i < std::ssize(parts); ++i)
    promotion.add(is_number(i) ? args[0][i] : Value(parts[size_t(i)]));
  const DType dtype = dtype_or(args, promotion.dtype());
  for (int i = 0; i < std::ssize(parts) && !args.is_none("dtype"); ++i) {
    Ref& part = parts[size_t(i)];
    if (args.has("casting") && !(is_number(i) && category_of(part.dtype()) == category_of(dtype)))
      require_same_kind(part.dtype(), dtype, type_error);
    part = cast(part, dtype);
  }
  const Ref joined = args[0].is_tensor()         ? join_rows(args, parts[0].shape(), axis, dtype)
                     : joining == Joining::Stack ? stack(parts, dtype, axis)
                                                 : concat(parts, dtype, axis);
  return with_weak_dtype(joined, promotion.is_weak() && args.is_none("dtype"));
}

namespace {

constexpr const char* along_fixed_axis =
    "tup:Tensors, *, dtype:dtype|None=None, casting:Unmodelled='same_kind'";

constexpr Entry entries[]{
    {"stack",
     "arrays:Tensors, axis:int=0, out:Unmodelled=None, *, dtype:dtype|None=None, "
     "casting:Unmodelled='same_kind'",
     join, Joining::Stack},
    {"concatenate concat",
     "arrays:Tensors, /, axis:int|None=0, out:Unmodelled=None, *, dtype:dtype|None=None, "
     "casting:Unmodelled='same_kind'",
     join, Joining::Concatenate},
    {"vstack", along_fixed_axis, join, Joining::Vertical},
    {"hstack", along_fixed_axis, join, Joining::Horizontal},
};

}  // namespace

const Table collate_table{Family::Collate, packed<entries>};

}  // namespace opscope::numpy
