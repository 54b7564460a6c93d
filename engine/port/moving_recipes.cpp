// Recipes for ops that only make or move cells: constants, views, casts, padding and joins.

#include <algorithm>

#include "dialects/common/subscript.hpp"
#include "port/pure.hpp"
#include "port/recipes.hpp"
#include "port/views.hpp"

namespace opscope::port {
namespace {

/// A view is a slice, a flip, a squeeze, a permutation, an unsqueeze and a broadcast, in that order.
Refs view_in_stages(const Node& node, const Refs& in) {
  const auto* op = node.as<View>();
  if (op == nullptr || in.size() > 1 || op->slides >= 0) return {};
  const Ints& shape = node.layout.shape;
  Ref x = in[0];
  View forwards = identity_view(x.rank());
  Ints lengths;
  Ints flipped;
  Ints fixed;
  for (int axis = 0; axis < x.rank(); ++axis) {
    const int64_t count = op->follows[axis] < 0 ? 1 : shape[op->follows[axis]];
    const int64_t step = count > 1 ? op->step[axis] : 1;
    forwards.start[axis] = op->start[axis] + std::min<int64_t>(step, 0) * (count - 1);
    forwards.step[axis] = std::abs(step);
    lengths.push_back(count);
    if (step < 0) flipped.push_back(axis);
    if (op->follows[axis] < 0) fixed.push_back(axis);
  }
  const Ints follows = op->follows.without(fixed);
  if (follows.has_repeats()) return {};
  Ints order;
  for (const int64_t followed : follows.sorted()) order.push_back(follows.find(followed));
  const Ints added = Ints::range(0, shape.size()).without(follows);

  if (lengths != x.shape()) x = view(x, forwards, lengths);
  if (!flipped.empty()) x = flip(x, flipped);
  if (!fixed.empty()) x = squeeze(x, fixed);
  if (order != order.sorted()) x = permute(x, order);
  if (!added.empty()) x = unsqueeze(x, added);
  x = broadcast_to(x, shape);
  return x != in[0] && x.node().inputs[0] == in[0] ? Refs{} : Refs{x};
}

Refs view_by_table(const Node& node, const Refs& in) {
  if (!node.as<View>() || in.size() > 1 || node.layout.size() > longest_table) return {};
  return {reshape(take(flat(in[0]), cell_table(redo(node, in)[0])), node.layout.shape)};
}

Refs update_by_scatter(const Node& node, const Refs& /*in*/) {
  /// More positions than this are computed, not written out.
  constexpr int64_t longest_list = 64;
  const std::optional<Update> update = as_update(node);
  if (!update) return {};
  const Layout& part = update->view.layout();
  const Ref cells = part.size() <= longest_list
                        ? cell_table(update->view)
                        : cell_offsets(*node.program, part.shape, part.strides, part.offset);
  return {written_at(update->base, cells, update->values)};
}

/// Frameworks part on floats that an integer cannot hold, but agree on how one integer wraps into another.
Refs cast_by_integer(const Node& node, const Refs& in) {
  const DType dtype = node.layout.dtype;
  if (!truncates(node) || dtype == DType::Int64) return {};
  return {cast(cast(in[0], byte_width(dtype) < 4 ? DType::Int32 : DType::Int64), dtype)};
}

Refs clamped_by_hand(const Node& node, const Refs& in) {
  if (!node.as<Cast>() || node.as<Cast>()->overflow != Overflow::Saturate) return {};
  return {cast(clamped(in[0], node.layout.dtype), node.layout.dtype)};
}

Refs pad_then_cut(const Node& node, const Refs& in) {
  const auto* op = node.as<Pad>();
  if (op == nullptr) return {};
  if ((op->before + op->after).all_equal(0)) return {in[0]};
  if (!(op->before + op->after).any_below(0)) return {};
  Pad positive = *op;
  View cut = identity_view(in[0].rank());
  for (int axis = 0; axis < in[0].rank(); ++axis) {
    positive.before[axis] = std::max<int64_t>(op->before[axis], 0);
    positive.after[axis] = std::max<int64_t>(op->after[axis], 0);
    cut.start[axis] = positive.before[axis] - op->before[axis];
  }
  return {view((positive.before + positive.after).all_equal(0) ? in[0] : pad(in[0], positive), cut,
               node.layout.shape)};
}

/// Joins blocks of the fill value on, or picks the repeated cells by index.
Refs pad_axis_by_axis(const Node& node, const Refs& in) {
  const auto* op = node.as<Pad>();
  if (op == nullptr || (op->mode == PadMode::Constant && (op->before + op->after).any_below(0))) return {};
  Ref x = in[0];
  Program& program = x.program();
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (op->before[axis] == 0 && op->after[axis] == 0) continue;
    if (op->mode == PadMode::Constant) {
      Refs parts;
      for (const int64_t width : {op->before[axis], int64_t{-1}, op->after[axis]}) {
        const Ref part =
            width < 0 ? x : broadcast_to(scalar(program, x.dtype(), op->fill), x.shape().with(axis, width));
        if (part.dim(axis) > 0) parts.push_back(part);
      }
      x = concat(parts, x.dtype(), axis);
      continue;
    }
    const int64_t length = node.layout.shape[axis];
    if (length > longest_table) return {};
    std::vector<Scalar> sources;
    for (int64_t i = 0; i < length; ++i)
      sources.emplace_back(padded_source(op->mode, i - op->before[axis], x.dim(axis)));
    x = take(x, constant(program, DType::Int64, {length}, sources), axis);
  }
  return {x};
}

/// The parts of a join, each in the result's dtype and padded to the batch's shape.
Refs with_even_parts(const Node& node, const Refs& in) {
  const auto* op = node.as<Collate>();
  if (op == nullptr && !node.as<Concat>()) return {};
  Refs parts;
  for (Ref part : in) {
    part = cast(part, node.layout.dtype);
    if (op != nullptr && part.shape() != op->sample_shape) {
      Pad widths{Ints::filled(part.rank(), 0), op->sample_shape, PadMode::Constant, op->fill};
      for (int axis = 0; axis < part.rank(); ++axis) widths.after[axis] -= part.dim(axis);
      if (op->pad_first) std::swap(widths.before, widths.after);
      part = pad(part, widths);
    }
    if (part.size() > 0) parts.push_back(part);
  }
  return parts == in ? Refs{} : redo(node, parts);
}

Refs stack_by_concat(const Node& node, const Refs& in) {
  const auto* op = node.as<Collate>();
  if (op == nullptr) return {};
  Refs parts;
  for (const Ref part : in) {
    if (part.shape() != op->sample_shape) return {};
    parts.push_back(unsqueeze(part, {op->axis}));
  }
  return {parts.size() == 1 ? cast(parts[0], node.layout.dtype) : concat(parts, node.layout.dtype, op->axis)};
}

/// A constant or a sequence, written out in a dtype that every framework has.
Refs as_plain_literal(const Node& node, const Refs& in) {
  Program& program = *node.program;
  const DType dtype = node.layout.dtype;
  const DType plain = dtype == DType::Float64 ? dtype : is_float(dtype) ? DType::Float32 : DType::Int64;
  if (const auto* op = node.as<Constant>(); op != nullptr && plain != dtype)
    return {cast(constant(program, plain, node.layout.shape, op->values), dtype)};
  const auto* op = node.as<Sequence>();
  if (op == nullptr || !in.empty() || node.layout.size() > longest_table) return {};
  std::vector<Scalar> values;
  for (int64_t i = 0; i < node.layout.size(); ++i) values.push_back(op->start + op->step * i);
  return {constant(program, dtype, node.layout.shape, values)};
}

constexpr Recipe recipes[]{
    {view_in_stages},          {pad_then_cut},
    {with_even_parts},         {stack_by_concat},
    {as_plain_literal},        {clamped_by_hand},
    {cast_by_integer},         {through<DType::Float32>, false, LargeIntegers},
    {through<DType::Int64>},   {through<DType::Float64>},
    {pad_axis_by_axis, true},  {view_by_table, true},
    {update_by_scatter, true},
};

}  // namespace

std::span<const Recipe> moving_recipes() { return recipes; }

}  // namespace opscope::port
