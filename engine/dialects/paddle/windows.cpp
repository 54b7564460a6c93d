#include "dialects/paddle/windows.hpp"

#include <algorithm>

#include "dialects/common/shapes.hpp"

namespace opscope::paddle {
namespace {

constexpr DTypes plain_kernels = dtypes::full_floats | DType::Float16;

/// 2 for channels first, 1 for channels last.
int first_pooled_axis(const Args& args) {
  return args.has("data_format") ? 2 - args.choice("data_format", value_error) : 2;
}

struct Padding {
  Pad widths;
  bool same = false;
};

/// A word, one int, one for each pooled axis, two for each, or a pair for every axis of the input.
Padding read_padding(Args& args, int first_axis) {
  const Value& given = args["padding"];
  const int count = pooled_axes(args);
  if (given.is_text()) {
    const auto spells = [&](std::string_view word) {
      return std::ranges::equal(given.text, word, [](char a, char b) { return (a | ' ') == b; });
    };
    if (!spells("same") && !spells("valid")) args.refuse_value("padding", "'SAME' | 'VALID'", value_error);
    if (spells("valid") && args.flag("ceil_mode")) reject(value_error, "paddle/valid-with-ceil");
    return {{Ints::filled(count, 0), Ints::filled(count, 0)}, spells("same")};
  }
  if (given.size() == count + 2 && given[0].is_sequence()) {
    Ints flat;
    for (int axis = 0; axis < given.size(); ++axis) {
      const Ints pair = args.to_ints(given[axis], "padding");
      const bool pooled = axis >= first_axis && axis < first_axis + count;
      if (pair.size() != 2 || (!pooled && !pair.all_equal(0)))
        reject(value_error, "paddle/padding-pairs", {{"padding", given}});
      if (pooled) flat = flat + pair;
    }
    return {pad_from_first_axis(flat)};
  }
  if (given.size() == 2 * count) return {pad_from_first_axis(strict_ints(args, "padding"))};
  const Ints even = per_pooled_axis(args, "padding");
  return {{even, even}};
}

}  // namespace

int pooled_axes(const Args& args) { return args.callee().end()[-2] - '0'; }

Ints per_pooled_axis(Args& args, Key key, int64_t lowest) {
  const Value& value = args[key];
  const int count = pooled_axes(args);
  if (value.is_tensor()) args.refuse_type(key, "int | list[int]", "NotSupportedTensorArgumentError");
  if (value.is_sequence() ? value.size() != count : !value.is_int() && !value.is_bool())
    reject(value_error, "argument/per-axis",
           {{"argument", args.name_of(key)}, {"count", count}, {"value", value}});
  strict_ints(args, key);
  return per_axis(args, key, count, lowest, value_error);
}

Ref batched_input(Args& args) {
  const Ref x = args.tensor(0);
  require_rank(args, 0, x, pooled_axes(args) + 2, pooled_axes(args) + 2, value_error);
  return x;
}

Pooling sliding(Args& args, Reducer reducer) {
  // A line is made a plane first.
  if (pooled_axes(args) == 1) supported(args.tensor(0));
  const bool with_mask = args.flag("return_mask");
  const int64_t lowest = reducer == Reducer::Mean ? 1 : -limits::geometry;
  const Ints kernel = per_pooled_axis(args, "kernel_size", lowest);
  Ints stride = args.is_none("stride") ? kernel : per_pooled_axis(args, "stride", lowest);
  const int first_axis = first_pooled_axis(args);
  const Padding padding = read_padding(args, first_axis);
  const Ref x = batched_input(args);
  require_kernel(args, 0, x, with_mask ? dtypes::full_floats : plain_kernels);
  if (with_mask && (first_axis == 1 || padding.widths.before != padding.widths.after))
    reject(value_error, "paddle/mask-needs-plain-pooling");
  if (stride.contains(0) && padding.same && !with_mask) {
    args.unspecified("paddle/unchecked-argument");
    stride = Ints::filled(stride.size(), 1);
  }
  if (stride.contains(0))
    args.refuse_value(args.is_none("stride") ? "kernel_size" : "stride", "!= 0", value_error);
  if (padding.same && with_mask) args.quirk("paddle/mask-drops-same");

  Ints steps = stride;
  for (int64_t& step : steps) step = std::abs(step);
  Pooling pooling{x, sliding_window(reducer, first_axis, kernel, steps), {}};
  pad_explicitly(pooling.op, x.shape(), padding.widths.before, padding.widths.after, Rounding::Floor);
  for (WindowAxis& along : pooling.op.axes) {
    const int64_t length = x.dim(along.axis);
    const int64_t step = stride[along.axis - first_axis];
    if (padding.same && !with_mask) {
      const int64_t total =
          std::max<int64_t>(((length + step - 1) / step - 1) * step + along.size - length, 0);
      along.pad_before = total / 2;
      along.pad_after = total - along.pad_before;
    }
    const int64_t room = length + along.pad_before + along.pad_after - along.size;
    along.count = (room + (strict_flag(args, "ceil_mode") ? step - 1 : 0)) / step + 1;
    if (room < 0 && along.count >= 0)
      args.quirk("paddle/kernel-larger-than-input", {{"kernel", along.size}, {"length", length}});
    if (along.count > 0 && (along.count - 1) * step - along.pad_before >= length)
      args.quirk(args.flag("ceil_mode") ? "paddle/ceil-keeps-empty-window" : "paddle/window-in-padding");
    else if (along.pad_before >= along.size)
      args.quirk("paddle/window-in-padding");
    along.size = std::max<int64_t>(along.size, 0);
  }
  Ints shape = x.shape();
  for (const WindowAxis& along : pooling.op.axes) shape[along.axis] = along.count;
  // With a mask, nothing but the allocator looks at a negative count, and it sees only the product.
  if (with_mask && !is_allocatable(args, shape)) {
    for (WindowAxis& along : pooling.op.axes) along.count = 0;
  }
  require_windows(pooling.op, x.shape(), 0, value_error);

  for (WindowAxis& along : pooling.op.axes) {
    // Without a mask, windows end where the leading padding would, were it on both sides.
    if (along.pad_before < 0 && !with_mask) {
      const int64_t kept = std::max<int64_t>(x.dim(along.axis) + along.pad_before, 0);
      pooling.x = slice(pooling.x, along.axis, 0, kept);
    }
    if (stride[along.axis - first_axis] > 0 || along.count < 2) continue;
    along.pad_before += (along.count - 1) * along.stride;
    pooling.backwards.push_back(along.axis);
  }
  return pooling;
}

Pooling adaptive(Args& args, Reducer reducer) {
  const int first_axis = first_pooled_axis(args);
  const Ref x = batched_input(args);
  const Value& given = args["output_size"];
  Ints counts;
  if (pooled_axes(args) == 1 || given.is_int()) {
    counts = per_pooled_axis(args, "output_size");
  } else if (!given.is_sequence()) {
    args.refuse_type("output_size", "int | list[int]", type_error);
  } else if (given.size() != pooled_axes(args)) {
    reject(given.size() < pooled_axes(args) ? index_error : value_error, "argument/per-axis",
           {{"argument", "output_size"}, {"count", pooled_axes(args)}, {"value", given}});
  }
  for (int i = counts.size(); i < pooled_axes(args); ++i)
    counts.push_back(given[i].is_none() ? x.dim(first_axis + i) : args.to_integer(given[i], "output_size"));
  require_kernel(args, 0, x, reducer == Reducer::Max ? dtypes::full_floats : plain_kernels);
  const Ints shape = x.shape().slice(0, first_axis) + counts + x.shape().slice(first_axis + counts.size());
  if (!is_allocatable(args, shape)) counts = Ints::filled(counts.size(), 0);
  return {x, adaptive_window(reducer, first_axis, counts), {}};
}

}  // namespace opscope::paddle
