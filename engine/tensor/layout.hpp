#pragma once

#include <optional>

#include "tensor/dtype.hpp"
#include "tensor/ints.hpp"

namespace opscope {

/// Everything about a tensor but its bytes. Strides and offset count elements.
struct Layout {
  /// First: see `NodeHead`.
  Ints shape;
  Ints strides;
  int64_t offset = 0;
  DType dtype = DType::Float32;
  /// The dtype came from a Python scalar, and yields in promotion where a framework has that notion.
  bool weak = false;
  /// A view that its framework refuses to write through. Views of it are read-only too.
  bool read_only = false;

  /// Row-major. Refuses a shape past the limits.
  static Layout contiguous(DType dtype, const Ints& shape);

  int rank() const { return shape.size(); }
  int64_t size() const { return shape.product(); }
  bool is_contiguous() const;
  /// Several cells share an element, as after a broadcast.
  bool overlaps_itself() const;
  int64_t offset_of(const Ints& position) const;
  /// The strides that show the same elements in another shape, if no copy is needed.
  std::optional<Ints> strides_for(const Ints& new_shape) const;

  bool operator==(const Layout& other) const;
};

Ints row_major_strides(const Ints& shape);
Ints position_of(int64_t cell, const Ints& shape);
/// The row-major cell, or -1 if the position lies outside the shape.
int64_t cell_of(const Ints& position, const Ints& shape);
/// Steps to the next position in row-major order; false after the last.
bool advance(Ints& position, const Ints& shape);
std::optional<Ints> broadcast_shapes(const Ints& a, const Ints& b);

}  // namespace opscope
