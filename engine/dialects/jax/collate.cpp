// Joining and padding.

#include <algorithm>

#include "dialects/common/batches.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/jax/jax.hpp"
#include "ops/geometry.hpp"

namespace opscope::jax {

std::vector<Ints> columns_of(Args& args, Key key, int rank, int width) {
  const Value& rows = args[key];
  if (!rows.is_sequence()) args.refuse_type(key, "Sequence[tuple]");
  std::vector<Ints> columns(static_cast<size_t>(width));
  for (const Value& row : rows.items) {
    if (!row.is_sequence()) args.refuse_type(key, "Sequence[tuple]");
    if (row.size() != width) break;
    for (int i = 0; i < width; ++i) columns[size_t(i)].push_back(args.to_integer(row[i], key));
  }
  if (rows.size() != rank || columns[0].size() != rank) {
    reject(value_error, "jax/row-for-each-axis",
           {{"argument", args.name_of(key)}, {"width", width}, {"rank", rank}, {"value", rows}});
  }
  return columns;
}

// 1 2 3 becomes the rows (1, 0), (2, 0), (3, 0), and then 1 0 2 0 3.
Ref spread_out(Ref x, const Ints& gaps, const Scalar& fill) {
  const Ints none = Ints::filled(x.rank() + 1, 0);
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (gaps[axis] == 0 || x.dim(axis) == 0) continue;
    x = flatten(
        pad(unsqueeze(x, {axis + 1}), {none, none.with(axis + 1, gaps[axis]), PadMode::Constant, fill}), axis,
        axis + 1);
    x = slice(x, axis, 0, x.dim(axis) - gaps[axis]);
  }
  return x;
}

namespace {

Value lax_pad(Args& args) {
  const Ref operand = array_of(args, 0);
  const Ref value = array_of(args, 1);
  require_rank(args, 1, value, 0, 0, value_error);
  const std::vector<Ints> config = columns_of(args, "padding_config", operand.rank(), 3);
  if (config[2].any_below(0)) args.refuse_value("padding_config", "interior >= 0", value_error);
  const Scalar fill = args.number(1);
  const Ref x = spread_out(operand, config[2], fill);
  Ints shape = x.shape();
  for (int axis = 0; axis < x.rank(); ++axis)
    shape[axis] += within_geometry(config[0][axis]) + within_geometry(config[1][axis]);
  require_shape(shape, value_error);
  require_same_dtype(operand, value, type_error);
  return with_weak_dtype(pad(x, {config[0], config[1], PadMode::Constant, fill}),
                         operand.layout().weak && value.layout().weak);
}

Value lax_concatenate(Args& args) {
  Refs parts = args.tensors(0);
  if (parts.empty()) reject(value_error, "collate/no-tensors");
  for (Ref& part : parts) part = array_of(args, part, 0);
  if (parts.size() == 1) return parts[0];
  const int64_t axis = args.integer("dimension");
  if (axis < 0) args.refuse_value("dimension", ">= 0", type_error);
  require_joinable(parts, normalize_axis(axis, parts[0].rank(), type_error), type_error);
  for (const Ref part : parts) require_same_dtype(parts[0], part, type_error);
  return with_weak_dtype(concat(parts, parts[0].dtype(), axis), promotion_of(args, parts).is_weak());
}

Value hstack(Args& args) {
  if (args[0].is_sequence() && args[0].items.empty()) reject(index_error, "collate/no-tensors");
  return join(args);
}

constexpr const char* along_fixed_axis = "tup:Tensors, dtype:dtype|None=None";

constexpr Entry entries[]{
    {"numpy.stack", "arrays:Tensors, axis:int=0, out:Unmodelled=None, dtype:dtype|None=None", join,
     Joining::Stack},
    {"numpy.concatenate", "arrays:Tensors, axis:int|None=0, dtype:dtype|None=None", join,
     Joining::Concatenate},
    {"numpy.concat", "arrays:Tensors, /, *, axis:int|None=0", join, Joining::Concatenate},
    {"numpy.vstack", along_fixed_axis, join, Joining::Vertical},
    {"numpy.hstack", along_fixed_axis, hstack, Joining::Horizontal},
    {"numpy.pad", pad_parameters, pad_call, true},
    {"lax.pad", "operand:Tensor, padding_value:Tensor|float, padding_config:Any", lax_pad},
    {"lax.concatenate", "operands:Tensors, dimension:int", lax_concatenate},
};

}  // namespace

const Table collate_table{Family::Collate, packed<entries>};

}  // namespace opscope::jax
