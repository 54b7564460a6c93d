// `pad`, in every mode.

#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/numpy/functions.hpp"
#include "dialects/numpy/pad_values.hpp"

namespace opscope::numpy {
namespace {

/// In the order of the signature's words. The first five are `PadMode`'s, and the last four `Statistic`'s.
enum class Mode : uint8_t {
  Constant,
  Edge,
  Reflect,
  Symmetric,
  Wrap,
  Empty,
  LinearRamp,
  Maximum,
  Minimum,
  Mean,
  Median
};

/// Before and after the first axis, then the next.
using Sides = std::vector<Scalar>;

const char* option_of(Mode mode) {
  if (mode >= Mode::Maximum) return "stat_length";
  if (mode == Mode::Reflect || mode == Mode::Symmetric) return "reflect_type";
  return mode == Mode::Constant ? "constant_values" : mode == Mode::LinearRamp ? "end_values" : "";
}

/// A number, a pair or a pair for each axis, as one number for each side. One number for each axis, as a
/// column, is taken only with `columns`.
Sides sides_of(Args& args, const char* name, const Value& value, int rank, bool columns) {
  Literal literal = read_literal(args, value, conventions(args).shape_error);
  if (!literal.tensors.empty()) {
    const Tensor known = literal.to_tensor(dtype_of(args, literal)).peek();
    literal.numbers.clear();
    for (int64_t cell = 0; cell < known.size(); ++cell) literal.numbers.push_back(known.at_cell(cell));
  }
  const Ints shape = (Ints{1, 1} + literal.shape).slice(literal.shape.size());
  const bool is_column = literal.shape.size() == 2 && shape[1] == 1;
  if (literal.shape.size() > 2 || broadcast_shapes(shape, {rank, 2}) != Ints{rank, 2} ||
      (is_column && !columns)) {
    reject(value_error, "numpy/pad-pairs", {{"argument", name}, {"shape", literal.shape}, {"rank", rank}});
  }
  Sides sides;
  for (int side = 0; side < 2 * rank; ++side)
    sides.push_back(literal.numbers[size_t(side / 2 % shape[0] * shape[1] + side % shape[1])]);
  return sides;
}

Pad widths_of(Args& args, int rank, bool strict) {
  Value given = args["pad_width"];
  if (given.kind == Value::Kind::Dict && !strict) {
    const Value by_axis = given;
    given = Value::list();
    given.items.resize(size_t(rank), Ints{0, 0});
    for (int i = 0; i < by_axis.size(); ++i) {
      const Value& width = by_axis[i];
      const int64_t axis =
          normalize_axis(args.to_integer(by_axis.keys[size_t(i)], "pad_width"), rank, index_error);
      given.items[size_t(axis)] = width.is_int() ? Value::tuple({width, width}) : width;
    }
  }
  const Literal literal = read_literal(args, given, conventions(args).shape_error);
  const bool is_read = rank > 0 || !strict;
  if (is_read && !is_integer(dtype_of(args, literal))) args.refuse_type("pad_width", "int");
  const bool has_negative =
      std::ranges::any_of(literal.numbers, [](const Scalar& width) { return width.real < 0; });
  Ints widths;
  for (const Scalar& width : sides_of(args, "pad_width", given, rank, !strict))
    widths.push_back(width.integer);
  if (widths.any_below(0) || (is_read && has_negative)) args.refuse_value("pad_width", ">= 0", value_error);
  return pad_from_first_axis(widths);
}

Ref pad_constant(Ref x, Pad op, const Sides& fills) {
  if (std::ranges::count(fills, fills[0]) == std::ssize(fills)) {
    op.fill = fills[0];
    return pad(x, op);
  }
  // Corners take the value of the last axis.
  const Ints none = Ints::filled(x.rank(), 0);
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (op.before[axis] > 0)
      x = pad(x, {none.with(axis, op.before[axis]), none, op.mode, fills[2 * size_t(axis)]});
    if (op.after[axis] > 0)
      x = pad(x, {none, none.with(axis, op.after[axis]), op.mode, fills[2 * size_t(axis) + 1]});
  }
  return x;
}

/// The cells before the start of x. `option` is a ramp's end value, or the number of cells in a statistic.
Ref margin(Args& args, Ref x, int64_t axis, int64_t width, Mode mode, const Scalar& option) {
  if (mode == Mode::LinearRamp) return ramp_towards(args, slice(x, axis, 0, 1), axis, width, option);
  const Ref cells = slice(x, axis, 0, std::min(option.integer, x.dim(axis)));
  return broadcast_to(statistic_along(cells, axis, Statistic(int(mode) - int(Mode::Maximum))),
                      x.shape().with(axis, width));
}

Ref pad_computed(Args& args, Ref x, const Pad& op, Mode mode, const Sides& options) {
  for (int axis = 0; axis < x.rank(); ++axis) {
    Refs parts{x};
    if (op.before[axis] > 0)
      parts.insert(parts.begin(), margin(args, x, axis, op.before[axis], mode, options[2 * size_t(axis)]));
    if (op.after[axis] > 0)
      parts.push_back(flip(
          margin(args, flip(x, {axis}), axis, op.after[axis], mode, options[2 * size_t(axis) + 1]), {axis}));
    x = concat(parts, x.dtype(), axis);
  }
  return x;
}

/// The numbers of the mode's own keyword.
Sides options_of(Args& args, Ref x, Mode mode, bool strict) {
  const char* name = option_of(mode);
  const Value* given = args["kwargs"].find(name);
  if (given != nullptr && mode < Mode::Maximum) require_numbers_only(*given);
  if (given == nullptr || given->is_none())
    return Sides(2 * size_t(x.rank()), mode >= Mode::Maximum ? limits::shape_elements : 0);
  Sides sides = sides_of(args, name, *given, x.rank(), !strict || mode == Mode::Constant);
  // One number or one pair stays in NumPy's own scalars, which an unsigned dtype takes unchecked.
  const Ints shape = read_literal(args, *given, value_error).shape;
  const bool wraps = is_unsigned(x.dtype()) && shape.product() <= 2 && shape != Ints{2, 1};
  for (Scalar& number : sides) {
    const int64_t least = strict || mode < Mode::Mean ? 1 : 0;
    if (mode >= Mode::Maximum && number.integer < least)
      reject(value_error, "argument/at-least", {{"argument", name}, {"lowest", least}, {"value", *given}});
    if (mode != Mode::Constant || !is_integer(x.dtype())) continue;
    if (strict) number = staged_as(number, x.dtype());
    if (!strict && !wraps) require_storable(number, x.dtype());
  }
  return sides;
}

Ref padded(Args& args, Ref x, Pad op, Mode mode, bool strict) {
  if (mode == Mode::Empty) return pad(x, op);
  if (mode == Mode::Constant) return pad_constant(x, op, options_of(args, x, mode, strict));
  if (strict && mode > Mode::Empty) {
    if (mode != Mode::Mean)
      require_not_empty(args, 0, x,
                        mode == Mode::Maximum || mode == Mode::Minimum ? value_error : type_error);
    return pad_computed(args, x, op, mode, options_of(args, x, mode, strict));
  }
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (x.dim(axis) == 0 && op.before[axis] + op.after[axis] > 0)
      reject(value_error, "numpy/pad-empty-axis", {{"axis", axis}, {"mode", args["mode"]}});
  }
  const Value* reflect_type = args["kwargs"].find("reflect_type");
  const bool is_odd = reflect_type != nullptr && *reflect_type == "odd";
  // Twice a bool is an int, which cannot be joined to the bools.
  if (is_odd && strict && !(op.before + op.after).all_equal(0))
    require_dtype(args, 0, x, dtypes::numbers, type_error);
  if (x.size() == 0) return pad(x, op);
  if (mode > Mode::Empty) return pad_computed(args, x, op, mode, options_of(args, x, mode, strict));
  op.mode = PadMode(mode);
  if (!is_odd) return pad(x, op);
  const Ints none = Ints::filled(x.rank(), 0);
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (x.dim(axis) == 1 && !strict)
      x = pad(x, {none.with(axis, op.before[axis]), none.with(axis, op.after[axis]), PadMode::Edge});
    else
      x = reflect_odd(x, axis, op.before[axis], op.after[axis], mode == Mode::Symmetric, strict);
  }
  return x;
}

}  // namespace

Value pad_call(Args& args) {
  const bool strict = args.variant<bool>();
  const Ref x = array_of(args, "array");
  const Pad op = widths_of(args, x.rank(), strict);
  const auto mode = Mode(args.choice("mode", strict ? not_implemented_error : value_error));
  for (const Value& keyword : args["kwargs"].keys) {
    if (!(keyword == option_of(mode)))
      reject(value_error, "numpy/pad-keyword", {{"argument", keyword}, {"mode", args["mode"]}});
    // The compiler keys its cache on these, and cannot hash a list.
    if (strict && mode != Mode::Constant && holds(*args["kwargs"].find(keyword), Value::Kind::List))
      reject(value_error, "argument/type",
             {{"argument", keyword},
              {"expected", "int | tuple"},
              {"type", "list"},
              {"value", *args["kwargs"].find(keyword)}});
  }
  if (x.rank() == 0 && !strict && mode != Mode::Reflect && mode != Mode::Symmetric)
    options_of(args, x, mode, strict);
  const Ref result = x.rank() == 0 ? x : padded(args, x, op, mode, strict);
  return with_weak_dtype(result == x ? copy(x) : result, x.layout().weak);
}

namespace {

constexpr Entry entries[]{{"pad", pad_parameters, pad_call, false}};

}  // namespace

const Table pad_table{Family::Collate, packed<entries>};

}  // namespace opscope::numpy
