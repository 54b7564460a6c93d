#include "kernels/pool.hpp"

#include "kernels/pool_lines.hpp"
#include "kernels/pool_turned.hpp"

// A window over several axes is a window over each in turn. This file picks the order, and a kernel for each.
namespace opscope::kernels {
namespace {

bool is_one_whole_window(const Slide& slide) {
  return slide.count == 1 && slide.span(0).count == slide.length;
}

/// Whether vectors of neighbouring windows can do most of an axis that has no channels inside it.
bool suits_vectors_of_windows(const Slide& slide) {
  return slide.stride == 1 && slide.even_count() >= 4 && 2 * slide.even_count() >= slide.count;
}

/// Counted in vector loads, with two for storing a result.
bool is_cheaper_together(const Slide& rows, const Slide& columns) {
  const double together = double(rows.count) * double(rows.size) * double(columns.size);
  return together <=
         double(rows.length) * double(columns.size + 2) + double(rows.count) * double(rows.size + 2);
}

bool run_pass(const Pass& pass, PoolScratch& scratch) {
  if (pass.rows().passes_through() && pass.columns().overlaps_much()) {
    if (pass.channels * byte_width(pass.dtype) >= running_bytes) return pool_running(pass, scratch.kernel);
    // One axis alone is one pass, so these leave `scratch.between` alone.
    const Division division{pass.divisor.applies ? pass.divisor.value : 1};
    if (suits_turning(pass)) return pool_turned(pass, pass.fold, division, scratch);
    if (suits_stretches(pass)) return pool_in_stretches(pass, division, scratch);
  }
  const LinesKernel kernel = lines_kernel(pass);
  return kernel != nullptr ? pool_by_lines(pass, kernel, scratch.kernel) : pool_directly(pass);
}

/// Windows that are whole rows, on all the rows of a plane, are one long window.
void merge_whole_axes(std::array<Slide, Pooling::axes>& slides) {
  for (int left = 2; left > 0 && is_one_whole_window(slides[1]) && is_one_whole_window(slides[2]); --left) {
    const ptrdiff_t length = slides[1].length * slides[2].length;
    slides = {Slide{}, slides[0], Slide{.length = length, .size = length}};
  }
}

/// Divides each sum in the output by the cells that its window counts.
template <class T>
void divide_cells(const Pooling& pooling, double empty) {
  const auto& [depth, height, width] = pooling.slides;
  T* out = reinterpret_cast<T*>(pooling.out);
  for (ptrdiff_t slab = 0; slab < pooling.planes * depth.count; ++slab) {
    for (ptrdiff_t row = 0; row < height.count; ++row) {
      const double rows = double(depth.span(slab % depth.count).counted) * double(height.span(row).counted);
      for (ptrdiff_t column = 0, windows = 0; column < width.count; column += windows) {
        windows = width.alike_from(column);
        const auto divisor = T(rows * double(width.span(column).counted));
        ptrdiff_t left = windows * pooling.channels;
        for (; left >= lanes<T> && divisor != 0; left -= lanes<T>, out += lanes<T>)
          store_vector(out, load<T>(out) / divisor);
        for (; left > 0; --left, ++out) *out = divisor == 0 ? T(empty) : *out / divisor;
      }
    }
  }
}

/// The fewest and the most cells that a window counts.
std::array<double, 2> counted_range(const Pooling& pooling) {
  std::array<double, 2> range{1, 1};
  for (const Slide& slide : pooling.slides) {
    ptrdiff_t fewest = slide.span(slide.even_from).counted;
    ptrdiff_t most = fewest;
    for (ptrdiff_t i = 0; i < slide.count - slide.even_count(); ++i) {
      fewest = std::min(fewest, slide.uneven[i].counted);
      most = std::max(most, slide.uneven[i].counted);
    }
    range = {range[0] * double(fewest), range[1] * double(most)};
  }
  return range;
}

}  // namespace

bool run_passes(const Pooling& pooling, Fold fold, const Division& division, PoolScratch& scratch) {
  if (suits_turning(pooling)) return pool_turned(pooling, fold, division, scratch);
  auto slides = pooling.slides;
  merge_whole_axes(slides);
  Pass pass{pooling, fold, {}, false};
  pass.slides = {Slide{}, slides[1], slides[2]};
  const LinesKernel lines = lines_kernel(pass);
  // The commonest call needs no plan, and a tiny one cannot afford it.
  if (lines != nullptr && fold != Fold::Sum && slides[0].passes_through())
    return pool_by_lines(pass, lines, scratch.kernel);
  const bool has_vectors = pooling.channels > 1 || suits_vectors_of_windows(slides[2]);
  const bool joins_rows = lines != nullptr || (has_vectors && is_cheaper_together(slides[1], slides[2]));
  std::array<int, Pooling::axes> order{2};
  int count = 1;
  if (!joins_rows && !slides[1].passes_through()) order[count++] = 1;
  if (!slides[0].passes_through()) order[count++] = 0;
  // A sum may go in any order, and leaves its awkward axis until the others have shrunk the data.
  if (fold == Fold::Sum && !has_vectors && !joins_rows) {
    for (int i = 1; i < count; ++i) std::swap(order[i - 1], order[i]);
  }

  // Divisors that differ need a pass of their own, unless one pass sees whole windows shape by shape.
  const auto [fewest, most] = division.by ? std::array{*division.by, *division.by} : counted_range(pooling);
  pass.counts = fewest != most && fewest > 0 && count == 1 && slides[0].span(0).counted == 1 &&
                slides[1].count > 1 && slides[2].count > 1;
  const bool divides_after = (fewest != most || most == 0) && !pass.counts;

  std::array<ptrdiff_t, Pooling::axes> extents{slides[0].length, slides[1].length, slides[2].length};
  bool finite = true;
  for (int i = 0; i < count; ++i, pass.in = pass.out) {
    const int axis = order[i];
    const int first_axis = axis == 2 && joins_rows ? 1 : axis;
    const bool last = i + 1 == count;
    pass.slides[1] = first_axis < axis ? slides[1] : Slide{};
    pass.slides[2] = slides[axis];
    pass.planes = pooling.planes;
    pass.channels = pooling.channels;
    for (int other = 0; other < Pooling::axes; ++other) {
      if (other < first_axis)
        pass.planes *= extents[other];
      else if (other > axis)
        pass.channels *= extents[other];
      else
        extents[other] = slides[other].count;
    }
    const int64_t cells = int64_t{pass.planes} * pass.rows().count * pass.columns().count * pass.channels;
    pass.out = last ? pooling.out : scratch.between[i].take<std::byte>(cells * byte_width(pooling.dtype));
    pass.divisor = {most, last && !divides_after && most != 1};
    // A tile may lie wholly in the padding of an axis that a later pass does.
    if (cells == 0) continue;
    finite &= run_pass(pass, scratch);
  }
  if (divides_after)
    (pooling.dtype == DType::Float32 ? divide_cells<float> : divide_cells<double>)(pooling, division.empty);
  return finite;
}

bool pool(const Pooling& pooling, Fold fold, const Division& division, PoolScratch& scratch) {
  if (fold != Fold::LargestSkippingNan)
    return run_passes(pooling, fold, division, scratch) || !holds_nan(pooling);
  // Folding the start into a NaN leaves the start.
  const ptrdiff_t cells = pooling.input_cells();
  Pooling numbers = pooling;
  auto* replaced = scratch.numbers.take<std::byte>(int64_t{cells} * byte_width(pooling.dtype));
  if (cells > 0) fold_start_in(pooling, Fold::Largest, replaced, pooling.in, cells);
  numbers.in = replaced;
  return pool(numbers, Fold::Largest, division, scratch);
}

}  // namespace opscope::kernels
