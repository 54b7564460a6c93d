#include "kernels/pool_turned.hpp"

#include "kernels/move.hpp"

namespace opscope::kernels {
namespace {

/// Of one plane. Turned, a group of these stays in the second-level cache.
constexpr ptrdiff_t most_turned_cells = 8192;
/// And a group of these in the first.
constexpr ptrdiff_t near_cells = 256;

bool is_wide(const Slide& slide) { return slide.size > 12 && slide.overlaps_much(); }

ptrdiff_t fewest_planes(DType dtype) { return running_bytes / byte_width(dtype); }

/// The planes start `pitch` bytes apart: in the output, and in the input.
bool pool_planes(const Pooling& pooling, std::array<ptrdiff_t, 2> pitch, Fold fold, const Division& division,
                 PoolScratch& scratch) {
  const int width = byte_width(pooling.dtype);
  const auto& [depth, rows, columns] = pooling.slides;
  const ptrdiff_t length = depth.length * rows.length * columns.length;
  const ptrdiff_t count = depth.count * rows.count * columns.count;
  const ptrdiff_t fewest = fewest_planes(pooling.dtype);
  const ptrdiff_t group =
      fewest * std::clamp<ptrdiff_t>(near_cells / std::max(length, count), 1, pooling.planes / fewest);
  const ptrdiff_t cell_bytes = group * width;
  auto* in = scratch.transposed.take<std::byte>(int64_t{length + count} * cell_bytes);
  Pooling turned = pooling;
  turned.in = in;
  turned.out = in + length * cell_bytes;
  turned.planes = 1;
  turned.channels = group;
  bool finite = true;
  for (ptrdiff_t next = 0; next < pooling.planes; next += group) {
    const ptrdiff_t first = std::min(next, pooling.planes - group);
    move(width, in, pooling.in + first * pitch[1], {length, {cell_bytes, width}}, {group, {width, pitch[1]}});
    finite &= run_passes(turned, fold, division, scratch);
    move(width, pooling.out + first * pitch[0], turned.out, {group, {pitch[0], width}},
         {count, {width, cell_bytes}});
  }
  return finite;
}

}  // namespace

bool suits_turning(const Pooling& pooling) {
  if (pooling.channels > 1 || pooling.planes < fewest_planes(pooling.dtype)) return false;
  int64_t cells = 1;
  for (const Slide& slide : pooling.slides) cells *= std::max(slide.length, slide.count);
  const auto& [depth, height, width] = pooling.slides;
  if (cells > most_turned_cells) return false;
  if (is_wide(width)) return true;
  if (height.count < 2 || width.count < 2) return false;
  return width.overlaps_much() ? width.size > 5 && width.length < 12 * width.size : cells <= 40;
}

bool pool_turned(const Pooling& pooling, Fold fold, const Division& division, PoolScratch& scratch) {
  std::array<ptrdiff_t, 2> pitch{byte_width(pooling.dtype), byte_width(pooling.dtype)};
  for (const Slide& slide : pooling.slides) pitch = {pitch[0] * slide.count, pitch[1] * slide.length};
  return pool_planes(pooling, pitch, fold, division, scratch);
}

bool suits_stretches(const Pass& pass) {
  const Slide& columns = pass.columns();
  return pass.channels == 1 && is_wide(columns) && columns.size <= most_turned_cells &&
         columns.even_count() >= std::max(4 * columns.size, 16 * fewest_planes(pass.dtype));
}

bool pool_in_stretches(const Pass& pass, const Division& division, PoolScratch& scratch) {
  const int width = byte_width(pass.dtype);
  const Slide& columns = pass.columns();
  const ptrdiff_t window_bytes = columns.stride * width;
  Pooling stretches = pass;
  stretches.planes = fewest_planes(pass.dtype);
  // Long enough for their overlap to matter little.
  const ptrdiff_t longest = std::max(2 * near_cells, 4 * columns.size) / columns.stride + 2;
  const ptrdiff_t groups = columns.even_count() / (longest * stretches.planes) + 1;
  const ptrdiff_t windows = (columns.even_count() + groups - 1) / groups;
  const ptrdiff_t apart = windows / stretches.planes;
  const ptrdiff_t count = windows - (stretches.planes - 1) * apart;
  stretches.slides[2] = {.length = (count - 1) * columns.stride + columns.size,
                         .count = count,
                         .size = columns.size,
                         .even_to = count,
                         .stride = columns.stride};
  bool finite = pool_directly(pass, {columns.even_from, columns.even_to});
  for (ptrdiff_t plane = 0; plane < pass.planes; ++plane) {
    for (ptrdiff_t next = columns.even_from; next < columns.even_to; next += windows) {
      const ptrdiff_t first = std::min(next, columns.even_to - windows);
      stretches.in = pass.in + (plane * columns.length + columns.span(first).first) * width;
      stretches.out = pass.out + (plane * columns.count + first) * width;
      finite &= pool_planes(stretches, {apart * width, apart * window_bytes}, pass.fold, division, scratch);
    }
  }
  return finite;
}

}  // namespace opscope::kernels
