// lax.reduce_window, which is all the pooling that JAX has.

#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/windows.hpp"
#include "dialects/jax/jax.hpp"

namespace opscope::jax {
namespace {

enum class Padding : uint8_t { Valid, Same, SameLower, Explicit };

Reducer reducer_of(Args& args) {
  // The function arrives as its name, with or without its module.
  const std::string_view name = args["computation"].text;
  const std::string_view given = name.substr(name.rfind('.') + 1);
  if (given == "max" || given == "maximum") return Reducer::Max;
  if (given == "min" || given == "minimum") return Reducer::Min;
  if (given != "add") unmodelled("call/unmodelled-argument", {{"argument", "computation"}});
  return Reducer::Sum;
}

Padding padding_of(Args& args) {
  Value word = args["padding"];
  if (!word.is_text()) return Padding::Explicit;
  for (char& letter : word.text) letter = letter >= 'a' && letter <= 'z' ? char(letter - 'a' + 'A') : letter;
  if (word == "VALID") return Padding::Valid;
  if (word == "SAME" || word == "SAME_LOWER") return word == "SAME" ? Padding::Same : Padding::SameLower;
  args.refuse_value("padding", "'VALID' | 'SAME' | 'SAME_LOWER'", runtime_error);
}

/// One positive int for every axis of the operand, pooled or not. A wrong length is a TypeError, unless a
/// padding word is worked out first, which broadcasts it against the shape or zips it with the window.
Ints on_every_axis(Args& args, Key key, int rank, bool is_broadcast, bool is_zipped) {
  if (args.is_none(key)) return Ints::filled(rank, 1);
  const Ints values = sequence_of(args, key);
  const char* length_error =
      (is_zipped && values.size() > rank) || (is_broadcast && rank != 1 && values.size() != 1) ? value_error
                                                                                               : type_error;
  if (values.size() != rank)
    reject(length_error, "jax/int-for-each-axis",
           {{"argument", args.name_of(key)}, {"rank", rank}, {"value", values}});
  if (values.any_below(1)) args.refuse_value(key, "> 0", type_error);
  return values;
}

bool passes_through(const WindowAxis& along) {
  return along.size == 1 && along.stride == 1 && along.pad_before == 0 && along.pad_after == 0;
}

Value reduce_window(Args& args) {
  const Ref operand = array_of(args, "operand");
  const Ref start = array_of(args, "init_value");
  const Reducer reducer = reducer_of(args);
  const Padding padding = padding_of(args);
  const int rank = operand.rank();

  const bool same = padding == Padding::Same || padding == Padding::SameLower;
  // No strides broadcast against one axis, so there the dtypes are checked first.
  const bool lacks_strides = same && args.is_none("window_strides") && rank > 0;
  if (lacks_strides && rank > 1) args.refuse_type("window_strides", "Sequence[int]", value_error);
  const Ints sizes = on_every_axis(args, "window_dimensions", rank, same, false);
  const Ints strides = on_every_axis(args, "window_strides", rank, same, false);
  Window op =
      sliding_window(reducer, 0, sizes, strides,
                     on_every_axis(args, "window_dilation", rank, false, padding != Padding::Explicit));
  Ints gaps = on_every_axis(args, "base_dilation", rank, false, false);
  for (int64_t& gap : gaps) --gap;

  // An initial value that changes nothing may have any dtype, which is how -inf works for integers.
  require_rank(args, "init_value", start, 0, 0, type_error);
  const bool is_neutral = args.number("init_value") == Reduction{reducer}.neutral(start.dtype());
  if (!is_neutral) require_same_dtype(operand, start, type_error);
  if (reducer == Reducer::Sum) require_numeric(Function::Add, operand.dtype());
  if (lacks_strides) args.refuse_type("window_strides", "Sequence[int]", value_error);

  std::vector<Ints> widths{Ints::filled(rank, 0), Ints::filled(rank, 0)};
  if (padding == Padding::Explicit) widths = columns_of(args, "padding", rank, 2);
  if (same) {
    pad_same(op, operand.shape(), padding == Padding::SameLower);
    for (const WindowAxis& along : op.axes) {
      widths[0][along.axis] = along.pad_before;
      widths[1][along.axis] = along.pad_after;
    }
  }
  const Ref x = spread_out(operand, gaps, Reduction{reducer}.neutral(operand.dtype()));
  pad_explicitly(op, x.shape(), widths[0], widths[1], Rounding::Floor);
  for (WindowAxis& along : op.axes) along.count = std::max<int64_t>(along.count, 0);
  if (sizes.all_equal(1) && strides.all_equal(1) && (widths[0] + widths[1]).any_below(0))
    args.unspecified("jax/unit-window-crashes");

  std::erase_if(op.axes, passes_through);
  const Ref pooled = op.axes.empty() ? x : window(x, op);
  if (is_neutral) return with_weak_dtype(pooled, operand.layout().weak);
  return binary(reducer == Reducer::Sum   ? Function::Add
                : reducer == Reducer::Max ? Function::Maximum
                                          : Function::Minimum,
                pooled, start);
}

constexpr Entry entries[]{
    {"lax.reduce_window",
     "operand:Tensor, init_value:Tensor|float, computation:'max'|'min'|'add', window_dimensions:Ints, "
     "window_strides:Ints|None=None, padding:'VALID'|'SAME'|'SAME_LOWER'|Any='VALID', "
     "base_dilation:Ints|None=None, window_dilation:Ints|None=None",
     reduce_window},
};

}  // namespace

const Table pooling_table{Family::Pooling, packed<entries>};

}  // namespace opscope::jax
