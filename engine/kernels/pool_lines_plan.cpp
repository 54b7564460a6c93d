#include <utility>

#include "kernels/move.hpp"
#include "kernels/pool_lines.hpp"

namespace opscope::kernels {
namespace {

constexpr ptrdiff_t prefetched_bytes = 2048;

bool run_planes(Lines& lines, LinesKernel kernel, Scratch& scratch) {
  const Pass& pass = lines.pass;
  const Slide& rows = pass.rows();
  const int width = byte_width(pass.dtype);
  const bool sums = pass.fold == Fold::Sum;
  const ptrdiff_t kept = rows.size - rows.stride;
  const ptrdiff_t pitch = pass.columns().length * pass.channels * width;
  const ptrdiff_t out_pitch = pass.columns().count * pass.channels * width;
  std::byte* const out = lines.out;
  const std::byte* const in = lines.in[0];
  // Several channels may take whole vectors for each window. After the buffers comes a row of zeros.
  const auto rounded = [](ptrdiff_t bytes) { return (bytes + vector_bytes - 1) & -vector_bytes; };
  const ptrdiff_t buffer_bytes =
      pass.channels > 1 ? lines.windows * rounded(pass.channels * width) : rounded(out_pitch);
  std::byte* padding = scratch.take<std::byte>(2 * int64_t{buffer_bytes} + pitch);
  for (std::byte*& buffer : lines.kept) buffer = std::exchange(padding, padding + buffer_bytes);
  const auto fill = [&](std::byte* to, ptrdiff_t bytes) {
    move(width, to, pass.start, {1, {}}, {bytes / width, {width, 0}});
  };
  if (sums && rows.even_count() < rows.count) fill(padding, pitch);

  const ptrdiff_t line_bytes = rows.stride * pitch;
  const auto look_ahead = [&](ptrdiff_t row) {
    const ptrdiff_t first = std::max<ptrdiff_t>(row, 0) * pitch + prefetched_bytes;
    const ptrdiff_t room = pass.planes * rows.length * pitch - first;
    if (room >= line_bytes && room < lines.count * line_bytes) lines.count = room / line_bytes;
    lines.ahead = pass.in + (room >= line_bytes ? first : 0);
  };
  bool finite = true;
  for (ptrdiff_t plane = 0; plane < pass.planes; ++plane) {
    const auto is_inside = [&](ptrdiff_t row) { return row >= 0 && row < rows.length; };
    const auto row_at = [&](ptrdiff_t row) {
      if (sums && !is_inside(row)) return static_cast<const std::byte*>(padding + (in - pass.in));
      // To a maximum, the nearest row again is as good as padding.
      return in + (plane * rows.length + std::clamp<ptrdiff_t>(row, 0, rows.length - 1)) * pitch;
    };
    // The rows above the first line get into the buffers as lines of their own, whose output is written over.
    lines.out = out + plane * rows.count * out_pitch;
    lines.count = 1;
    for (ptrdiff_t row = rows.origin; row < rows.origin + kept; ++row) {
      lines.in = {row_at(row), row_at(row)};
      if (kept == 1 && !is_inside(row))
        fill(lines.kept[0], buffer_bytes);
      else
        finite &= kernel(lines);
    }
    for (ptrdiff_t line = 0; line < rows.count; line += lines.count) {
      const ptrdiff_t row = rows.origin + line * rows.stride + kept;
      lines.out = out + (plane * rows.count + line) * out_pitch;
      lines.in = {row_at(row), row_at(row + 1)};
      lines.count =
          row < 0 || pass.counts ? rows.alike_from(line) : std::max<ptrdiff_t>(rows.even_to - line, 1);
      if (pass.is_far) look_ahead(plane * rows.length + row);
      if (pass.counts) lines.divisor = {double(rows.span(line).counted * rows.size), true};
      finite &= kernel(lines);
    }
  }
  return finite;
}

}  // namespace

bool pool_by_lines(const Pass& pass, LinesKernel kernel, Scratch& scratch) {
  const Slide& columns = pass.columns();
  const ptrdiff_t cell_bytes = pass.channels * byte_width(pass.dtype);
  const auto start_of = [&](ptrdiff_t window) { return columns.origin + window * columns.stride; };
  const bool takes_edges = pass.channels == 1 && columns.size == 3 && !pass.counts;
  const bool starts_padded = takes_edges && columns.even_from > 0 && start_of(columns.even_from - 1) == -1;
  const bool ends_padded =
      takes_edges && columns.even_to < columns.count && start_of(columns.even_to) == columns.length - 2;
  const Range done{columns.even_from - (starts_padded ? 1 : 0), columns.even_to + (ends_padded ? 1 : 0)};
  Lines lines{pass,
              pass.out + done.from * cell_bytes,
              {pass.in + (start_of(done.from) + columns.size - 2) * cell_bytes},
              pass.planes,
              done.to - done.from,
              {},
              pass.divisor,
              starts_padded,
              ends_padded,
              pass.in};
  bool finite = pass.rows().passes_through() ? kernel(lines) : run_planes(lines, kernel, scratch);
  if (lines.windows < columns.count) finite &= pool_directly(pass, done);
  const bool may_hold_infinity = !finite || pass.fold == Fold::LargestOrNan;
  // The kernels leave a maximum's start out, which spares up to a third of their comparisons.
  if (pass.start_rank >= (may_hold_infinity ? Pooling::Start::AboveInfinity : Pooling::Start::AboveSome)) {
    fold_start_in(pass, pass.fold, pass.out, pass.out,
                  pass.planes * pass.rows().count * columns.count * pass.channels);
  }
  return finite;
}

}  // namespace opscope::kernels
