#include "dialects/common/shapes.hpp"

#include <algorithm>

#include "dialects/common/checks.hpp"
#include "ops/geometry.hpp"

namespace opscope {

Ints infer_shape(Ref x, const Ints& requested, const char* error) {
  if (requested.any_below(-1) || requested.count(-1) > 1)
    reject(error, "reshape/bad-shape", {{"shape", requested}});
  Ints shape = requested;
  const int unknown = shape.find(-1);
  if (unknown >= 0) {
    const int64_t known = shape.without({unknown}).product();
    if (known == 0) reject(error, "reshape/ambiguous", {{"shape", requested}});
    shape[unknown] = x.size() / known;
  }
  if (shape.product() != x.size())
    reject(error, "reshape/size", {{"from", x.shape()}, {"size", x.size()}, {"shape", requested}});
  return shape;
}

Ref flatten(Ref x, int64_t first, int64_t last) {
  const Ints& shape = x.shape();
  return reshape(
      x, shape.slice(0, first) + Ints{shape.slice(first, last + 1).product()} + shape.slice(last + 1));
}

Ref with_least_rank(Ref x, int64_t rank) {
  return rank > x.rank() ? unsqueeze(x, Ints::range(0, rank - x.rank())) : x;
}

Ints unit_axes(Ref x) {
  Ints axes;
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (x.dim(axis) == 1) axes.push_back(axis);
  }
  return axes;
}

Ref squeeze_axes(Ref x, const Ints& axes, const char* error) {
  Ints removed;
  for (const int64_t axis : axes) {
    if (x.dim(axis) == 1)
      removed.push_back(axis);
    else if (error != nullptr)
      reject(error, "squeeze/size-not-one", {{"axis", axis}, {"size", x.dim(axis)}});
  }
  return squeeze(x, removed);
}

Ints keep_sizes(Ref x, const Ints& requested) {
  Ints shape = requested;
  for (int back = -std::min(x.rank(), shape.size()); back < 0; ++back) {
    if (shape[back] == -1) shape[back] = x.dim(back);
  }
  return shape;
}

Value pieces_of(Ref x, int64_t dim, int64_t count, int64_t length) {
  constexpr int64_t most_pieces = 1 << 14;
  if (count > most_pieces) past_limit("limit/pieces", {{"count", count}, {"limit", most_pieces}});
  Value pieces(Value::Kind::Tuple);
  for (int64_t i = 0; i < count; ++i)
    pieces.add(length < 0 ? select(x, dim, i)
                          : slice(x, dim, i * length, std::min(length, x.dim(dim) - i * length)));
  return pieces;
}

Value slices_of(Ref x, int64_t dim) { return pieces_of(x, dim, x.dim(dim), -1); }

Ref with_axes_moved(Ref x, const Ints& sources, const Ints& destinations) {
  Ints order = Ints::range(0, x.rank()).without(sources);
  for (const int64_t place : destinations.sorted()) order.insert(place, sources[destinations.find(place)]);
  return permute(x, order);
}

Ref transposed(Ref x) { return permute(x, Ints::range(0, x.rank()).reversed()); }

Ref eye_matrix(Args& args, const Ints& shape, DType dtype, const char* error, int64_t diagonal) {
  require_shape(shape, error);
  const Ref rows = unsqueeze(sequence(args.program(), DType::Int64, shape[0], diagonal), {1});
  return cast(binary(Function::Equal, rows, sequence(args.program(), DType::Int64, shape[1])), dtype);
}

Pad pad_from_first_axis(const Ints& widths) {
  require_geometry(widths);
  Pad op;
  for (int i = 0; i < widths.size(); ++i) (i % 2 == 0 ? op.before : op.after).push_back(widths[i]);
  return op;
}

Pad pad_from_last_axis(const Ints& widths, int rank) {
  const Pad reversed = pad_from_first_axis(widths + Ints::filled(2 * rank - widths.size(), 0));
  return {reversed.before.reversed(), reversed.after.reversed()};
}

}  // namespace opscope
