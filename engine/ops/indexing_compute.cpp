#include <cstring>

#include "kernels/combine.hpp"
#include "kernels/copy.hpp"
#include "ops/index_walk.hpp"

namespace opscope {
namespace {

using kernels::Element;
using kernels::Transfer;
using Turning = IndexWalk::Shortcuts::Turning;

void mark_out_of_range(const Addressing& addressing, const IndexWalk& walk, const Work& work) {
  if (work.mark_unspecified && addressing.rules.out_of_range_is_unspecified && walk.met_out_of_range()) {
    work.output.storage->unspecified = true;
  }
}

/// Calls `visit(target, update)` for each cell that lands: slow, and only for what is rarely asked.
void each_cell(IndexWalk& walk, kernels::Callback<std::byte*, const std::byte*> visit) {
  walk.run([&](const Transfer& cells) {
    for (ptrdiff_t i = 0; i < cells.count; ++i) {
      for (ptrdiff_t j = 0; j < cells.slice.length; ++j) {
        visit(cells.indexed + cells.offsets[i] + j * cells.slice.step[1],
              cells.walk + i * cells.walk_step + j * cells.slice.step[0]);
      }
    }
  });
}

/// The same targets, with one value for every update.
Transfer with_update(Transfer cells, Element& update) {
  cells.walk = update.bytes.data();
  cells.walk_step = cells.slice.step[0] = 0;
  return cells;
}

kernels::Combination combination_of(const Scatter& op) {
  using Kind = kernels::Combination::Kind;
  const Kind kind = op.combiner == Combiner::Multiply ? Kind::Multiply
                    : op.combiner == Combiner::Max    ? Kind::Larger
                    : op.combiner == Combiner::Min    ? Kind::Smaller
                                                      : Kind::Add;
  return {kind, nan_enters(op.nan), nan_leaves(op.nan)};
}

kernels::RowKernels row_kernels_of(const Scatter& op, DType dtype, DType index_dtype) {
  if (op.combiner == Combiner::Replace) return kernels::row_scatter(dtype, index_dtype);
  return kernels::row_combine(dtype, index_dtype, combination_of(op));
}

/// The value that the first update replaces.
Scalar identity_of(const Scatter& op, DType dtype) {
  const Reduction reduction{reducer_of(op.combiner)};
  return reduction.reducer == Reducer::Sum ? Scalar(-0.0) : reduction.neutral(dtype);
}

/// Takes the old values out of the cells that get an update.
void forget_old_values(const Scatter& op, IndexWalk& walk, const Tensor& out) {
  const int width = byte_width(out.dtype);
  if (op.nan != NanRule::KeepIfFirst || (op.combiner != Combiner::Max && op.combiner != Combiner::Min)) {
    Element identity(out.dtype, identity_of(op, out.dtype));
    return walk.run([&](const Transfer& cells) { kernels::scatter(width, with_update(cells, identity)); });
  }
  // Under this rule no value yields to a first NaN alone, so each cell starts from its first update.
  const Tensor started = Tensor::empty(DType::Bool, out.shape);
  kernels::fill(started, 0);
  each_cell(walk, [&](std::byte* target, const std::byte* update) {
    bool& seen = started.as<bool>()[(target - out.data()) / width];
    if (!seen) std::memcpy(target, update, size_t(width));
    seen = true;
  });
}

void divide_by_counts(const Scatter& op, const Work& work) {
  const Tensor counts = Tensor::empty(DType::Int32, work.output.shape);
  kernels::fill(counts, op.include_old ? 1 : 0);
  Element one(DType::Int32, 1);
  IndexWalk(op.addressing, work.inputs[1], counts, work.inputs.from(2)).run([&](const Transfer& cells) {
    kernels::combine(DType::Int32, combination_of(op), with_update(cells, one));
  });
  kernels::divide_sums(work.output.dtype, work.output.data(), counts.as<int32_t>(), ptrdiff_t(counts.size()));
}

}  // namespace

void compute(const Gather& op, const Work& work) {
  const Tensor& out = work.output;
  if (out.shape.contains(0)) return;
  const int width = byte_width(out.dtype);
  IndexWalk walk(op.addressing, out, work.inputs[0], work.inputs.from(1));
  walk.run([&](const Transfer& cells) { kernels::gather(width, cells); },
           {kernels::row_gather(out.dtype, work.inputs[1].dtype), Turning::Reads, {}},
           [&](const Transfer& cells) {
             kernels::move(width, cells.walk, Element(out.dtype, op.fill).bytes.data(),
                           {cells.count, {cells.walk_step, 0}},
                           {cells.slice.length, {cells.slice.step[0], 0}});
           });
  mark_out_of_range(op.addressing, walk, work);
}

void compute(const Scatter& op, const Work& work) {
  const Tensor& x = work.inputs[0];
  const Tensor& out = work.output;
  // A run may hand over x itself, to spare a copy that would only be assigned back.
  const bool in_place = out.storage == x.storage;
  if (work.inputs[1].shape.contains(0)) return in_place ? void() : kernels::copy(out, x);
  IndexWalk walk(op.addressing, work.inputs[1], out, work.inputs.from(2));
  const int width = byte_width(out.dtype);
  const bool replaces = op.combiner == Combiner::Replace;
  const bool forgets = !replaces && !op.include_old;

  const bool squares = replaces || (op.combiner == Combiner::Add && out.dtype == DType::Float32);
  IndexWalk::Shortcuts shortcuts{
      row_kernels_of(op, out.dtype, work.inputs[2].dtype), squares ? Turning::Writes : Turning::None, {}};
  // In place, a bad index must be refused before the first write.
  if (in_place)
    walk.run([](const Transfer&) {});
  else if (forgets || !x.is_contiguous())
    kernels::copy(out, x);
  else
    shortcuts.backlog = {out.data(), x.data(), ptrdiff_t(out.size() * width)};
  if (forgets) forget_old_values(op, walk, out);
  walk.run(
      [&](const Transfer& cells) {
        if (replaces)
          kernels::scatter(width, cells);
        else
          kernels::combine(out.dtype, combination_of(op), cells);
      },
      shortcuts);
  if (op.combiner == Combiner::Mean) divide_by_counts(op, work);

  mark_out_of_range(op.addressing, walk, work);
  if (!work.mark_unspecified || !replaces || op.ordered) return;
  each_cell(walk, [&](const std::byte* target, const std::byte* update) {
    if (!(Scalar::load(out.dtype, target) == Scalar::load(out.dtype, update)))
      out.storage->unspecified = true;
  });
}

}  // namespace opscope
