#include "kernels/alike.hpp"

namespace opscope::kernels {
namespace {

using Steps = std::array<ptrdiff_t, 3>;

/// Moves to the next choice of one stretch of alike windows for each axis. Each begins with its even windows,
/// which read memory in order, and comes round to those before them.
bool advance(const Pooling& pooling, std::array<ptrdiff_t, Pooling::axes>& window) {
  for (int axis = Pooling::axes - 1; axis >= 0; --axis) {
    const Slide& slide = pooling.slides[axis];
    if ((window[axis] += slide.alike_from(window[axis])) == slide.count) window[axis] = 0;
    if (window[axis] != slide.even_from) return true;
  }
  return false;
}

void visit_runs(Nest<3>& nest, Alike& alike, Callback<const Alike&> visit) {
  alike.cells = nest.take_innermost();
  alike.runs = nest.take_innermost();
  const Steps first = alike.offset;
  Cursor at(nest);
  do {
    for (size_t i = 0; i < first.size(); ++i) alike.offset[i] = first[i] + at.offset[i];
    visit(alike);
  } while (at.advance());
}

}  // namespace

void deal_to_lanes(const Alike& alike, ptrdiff_t lane_count, Callback<const Alike&> visit) {
  const bool along_runs = alike.runs.length > alike.cells.length;
  const Loop<3>& longer = along_runs ? alike.runs : alike.cells;
  const Loop<3>& shorter = along_runs ? alike.cells : alike.runs;
  Alike dealt = alike;
  const ptrdiff_t stretch = std::max<ptrdiff_t>(longer.length / lane_count, 1);
  dealt.cells.length = std::min(longer.length, lane_count);
  // Stretches overlap by what is left over.
  dealt.runs = {longer.length - (dealt.cells.length - 1) * stretch, longer.step};
  for (ptrdiff_t turn = 0; turn < shorter.length; ++turn) {
    for (size_t i = 0; i < dealt.offset.size(); ++i) {
      dealt.offset[i] = alike.offset[i] + turn * shorter.step[i];
      dealt.cells.step[i] = stretch * longer.step[i];
    }
    visit(dealt);
  }
}

void each_alike(const Pooling& pooling, const Numbering& numbering, Range skipped,
                Callback<const Alike&> visit) {
  const ptrdiff_t width = byte_width(pooling.dtype);
  std::array<Steps, Pooling::axes> steps;
  std::array<ptrdiff_t, Pooling::axes> window;
  ptrdiff_t out_bytes = pooling.channels * width;
  ptrdiff_t in_bytes = out_bytes;
  for (int axis = Pooling::axes - 1; axis >= 0; --axis) {
    steps[axis] = {out_bytes, in_bytes, numbering.weights[axis]};
    window[axis] = pooling.slides[axis].even_from;
    out_bytes *= pooling.slides[axis].count;
    in_bytes *= pooling.slides[axis].length;
  }
  Nest<3> planes;
  ptrdiff_t inner_planes = pooling.planes;
  for (int level = 0; level < numbering.planes.depth(); ++level) {
    const Loop<1>& loop = numbering.planes[level];
    inner_planes /= loop.length;
    planes.add({loop.length, {inner_planes * out_bytes, inner_planes * in_bytes, loop.step[0]}});
  }
  planes.add({inner_planes, {out_bytes, in_bytes, 0}});

  do {
    if (window.back() >= skipped.from && window.back() < skipped.to) continue;
    Nest<3> nest = planes;
    Alike alike{{0, 0, numbering.first_index}, {}, {}, {}, 1};
    for (int axis = 0; axis < Pooling::axes; ++axis) {
      const Slide& slide = pooling.slides[axis];
      const Span span = slide.span(window[axis]);
      const auto [out, in, index] = steps[axis];
      nest.add({slide.alike_from(window[axis]), {out, slide.stride * in, slide.stride * index}});
      alike.offset = {alike.offset[0] + window[axis] * out, alike.offset[1] + span.first * in,
                      alike.offset[2] + span.first * index};
      alike.taps[axis] = {span.count, {0, slide.dilation * in, slide.dilation * index}};
      alike.counted *= double(span.counted);
    }
    nest.add({pooling.channels, {width, width, numbering.channel_weight}});
    visit_runs(nest, alike, visit);
  } while (advance(pooling, window));
}

}  // namespace opscope::kernels
