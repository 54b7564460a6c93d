#include "kernels/copy.hpp"

#include <algorithm>
#include <array>

#include "kernels/cast.hpp"
#include "kernels/convert.hpp"
#include "kernels/move.hpp"

namespace opscope::kernels {
namespace {

template <class Wide>
void convert_row(DType to_dtype, std::byte* to, DType from_dtype, const std::byte* from, const Loop<2>& row,
                 bool saturates) {
  std::array<Wide, wide_block> block;
  for (ptrdiff_t start = 0; start < row.length; start += wide_block) {
    const ptrdiff_t count = std::min(wide_block, row.length - start);
    widen(block.data(), from_dtype, from + start * row.step[1], row.step[1], count);
    if constexpr (std::is_same_v<Wide, double>) {
      if (saturates)
        saturate(block.data(), count, Scalar::lowest(to_dtype).real, Scalar::highest(to_dtype).real);
    }
    narrow(to_dtype, to + start * row.step[0], row.step[0], block.data(), count);
  }
}

void convert_all(DType to_dtype, std::byte* to, DType from_dtype, const std::byte* from, Nest<2>& nest,
                 bool saturates) {
  const Loop<2> row = nest.take_innermost();
  const bool adjacent = row.step[0] == byte_width(to_dtype) && row.step[1] == byte_width(from_dtype);
  const CastRow cast = adjacent ? fast_cast(to_dtype, from_dtype) : nullptr;
  const auto convert =
      is_float(to_dtype) || is_float(from_dtype) ? convert_row<double> : convert_row<int64_t>;
  Cursor at(nest);
  do {
    if (cast != nullptr)
      cast(to + at.offset[0], from + at.offset[1], row.length);
    else
      convert(to_dtype, to + at.offset[0], from_dtype, from + at.offset[1], row, saturates);
  } while (at.advance());
}

/// The loops over `from`'s cells.
[[gnu::noinline]] void add_loops(Nest<2>& nest, const Layout& to, const Layout& from) {
  for (int axis = 0; axis < from.rank(); ++axis) {
    nest.add({ptrdiff_t(from.shape[axis]), {byte_step(to, axis), byte_step(from, axis)}});
  }
}

/// `embed` in one pass over the memory of a contiguous `to`. False if `from`'s rows are not plain bytes.
bool embed_in_order(const Tensor& to, const Tensor& from, const Ints& corner, const Scalar& value) {
  const int width = byte_width(to.dtype);
  Nest<2> nest;
  add_loops(nest, to, from);
  const Loop<2> row = nest.take_innermost();
  if (to.dtype != from.dtype || row.step[0] != width || row.step[1] != width) return false;
  const Element element(to.dtype, value);
  const Loop<2> rows = nest.take_innermost();
  std::byte* first = to.storage->data() + to.offset_of(corner) * width;
  const std::byte* source = from.data();
  std::byte* filled = to.data();
  Cursor at(nest);
  do {
    filled = move_and_fill_gaps(width, first + at.offset[0], source + at.offset[1], rows, row.length * width,
                                filled, element.bytes.data());
  } while (at.advance());
  move_and_fill_gaps(width, to.data() + to.size() * width, source, {1, {}}, 0, filled, element.bytes.data());
  return true;
}

}  // namespace

[[gnu::noinline]] ptrdiff_t byte_step(const Layout& layout, int axis) {
  return layout.shape[axis] == 1 ? 0 : ptrdiff_t(layout.strides[axis] * byte_width(layout.dtype));
}

void copy(DType to_dtype, std::byte* to, DType from_dtype, const std::byte* from, Nest<2>& nest,
          bool saturates) {
  nest.follow_memory_of(0);
  if (to_dtype != from_dtype) return convert_all(to_dtype, to, from_dtype, from, nest, saturates);
  const int width = byte_width(to_dtype);
  const Loop<2> columns = nest.take_innermost();
  // Where the source is adjacent along another loop, the two together are a transposition.
  int partner = nest.depth() - 1;
  for (int level = 0; level < nest.depth(); ++level) {
    if (nest[level].step[1] == width && std::abs(columns.step[1]) > width) partner = level;
  }
  const Loop<2> rows = nest.take(partner);
  Cursor at(nest);
  do move(width, to + at.offset[0], from + at.offset[1], rows, columns);
  while (at.advance());
}

[[gnu::noinline]] void copy(const Tensor& to, const Tensor& from, bool saturates) {
  if (to.shape.contains(0)) return;
  Nest<2> nest;
  add_loops(nest, to, from);
  copy(to.dtype, to.data(), from.dtype, from.data(), nest, saturates);
}

[[gnu::noinline]] void fill(const Tensor& to, const Scalar& value) {
  if (to.shape.contains(0)) return;
  Nest<2> nest;
  for (int axis = 0; axis < to.rank(); ++axis)
    nest.add({ptrdiff_t(to.shape[axis]), {byte_step(to, axis), 0}});
  copy(to.dtype, to.data(), to.dtype, Element(to.dtype, value).bytes.data(), nest);
}

void embed(const Tensor& to, const Tensor& from, const Ints& corner, const Scalar& value) {
  if (from.shape == to.shape) return copy(to, from);
  if (from.shape.contains(0)) return fill(to, value);
  if (to.is_contiguous() && embed_in_order(to, from, corner, value)) return;
  // Each axis in turn loses its two margins, until only the place of `from` is left.
  Tensor box = to;
  for (int axis = 0; axis < to.rank(); ++axis) {
    box.shape[axis] = corner[axis];
    fill(box, value);
    box.offset += (corner[axis] + from.shape[axis]) * to.strides[axis];
    box.shape[axis] = to.shape[axis] - corner[axis] - from.shape[axis];
    fill(box, value);
    box.offset -= from.shape[axis] * to.strides[axis];
    box.shape[axis] = from.shape[axis];
  }
  copy(box, from);
}

Tensor contiguous(const Tensor& tensor, DType dtype) {
  if (tensor.dtype == dtype && tensor.is_contiguous()) return tensor;
  Tensor result = Tensor::empty(dtype, tensor.shape);
  copy(result, tensor);
  return result;
}

}  // namespace opscope::kernels
