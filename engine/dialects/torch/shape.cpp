#include <algorithm>

#include "dialects/common/shapes.hpp"
#include "dialects/torch/rules.hpp"

namespace opscope::torch {
namespace {

Value viewed(Args& a, Ref x, Ref view) { return is_in_place(a) ? a.in_place(x, view) : view; }

/// The second argument: sizes, or a tensor to take them from.
Ints sizes_of(Args& a) { return a.has("other") ? a.tensor(1).shape() : strict_ints(a, 1); }

Value squeeze_dims(Args& a) {
  const Ref x = a.tensor(0);
  const Ints dims = a.has("dim") ? dims_of(a, "dim", x) : unit_axes(x);
  const Ref result = squeeze_axes(x, dims, nullptr);
  if (result.rank() + dims.size() != x.rank()) a.quirk("torch/squeeze-ignores-larger-axis");
  return viewed(a, x, result);
}

Value unsqueeze_dim(Args& a) {
  const Ref x = a.tensor(0);
  return viewed(a, x, unsqueeze(x, {wrap_dim(strict_integer(a, "dim"), x.rank() + 1)}));
}

Value reshape_or_view(Args& a) {
  const Ref x = a.tensor(0);
  if (a[1].size() == 1 && a[1][0].is_text()) unmodelled("call/unmodelled-argument", {{"argument", "dtype"}});
  const Ints shape = infer_shape(x, sizes_of(a), runtime_error);
  return a.variant<bool>() ? view_as(x, shape) : reshape(x, shape);
}

Value flatten_dims(Args& a) {
  const Ref x = a.tensor("input");
  const int64_t first = dim_of(a, "start_dim", x);
  const int64_t last = dim_of(a, "end_dim", x);
  if (first > last) a.refuse_value("start_dim", "<= end_dim", runtime_error);
  return flatten(x, first, last);
}

Value ravel(Args& a) { return reshape(contiguous(a.tensor(0)), {a.tensor(0).size()}); }

Value permute_dims(Args& a) {
  const Ref x = a.tensor(0);
  return permute(x, normalize_permutation(strict_ints(a, 1), x.rank(), runtime_error, index_error));
}

Value transpose(Args& a) {
  const Ref x = a.tensor(0);
  const int64_t first = dim_of(a, 1, x);
  const int64_t second = dim_of(a, 2, x);
  return viewed(a, x, first == second ? x : swap_axes(x, first, second));
}

Value reverse_dims(Args& a) {
  const Ref x = a.tensor(0);
  require_rank(a, 0, x, 0, a.variant(), runtime_error);
  return transposed(x);
}

Value transpose_matrices(Args& a) {
  const Ref x = a.tensor(0);
  if (x.rank() == 0) return x;
  require_rank(a, 0, x, 2, limits::rank, runtime_error);
  return swap_axes(x, x.rank() - 2, x.rank() - 1);
}

Value move_dims(Args& a) {
  const Ref x = a.tensor(0);
  if (a[1].is_sequence() != a[2].is_sequence()) a.refuse_type(2, a[1].type_name());
  if (a[1].size() != a[2].size()) a.refuse_value(2, "len(destination) == len(source)", runtime_error);
  const Ints sources = dims_of(a, 1, x);
  return with_axes_moved(x, sources, dims_of(a, 2, x));
}

Value expand(Args& a) {
  const Ref x = a.tensor(0);
  const Ints shape = keep_sizes(x, sizes_of(a));
  bool slips_through = shape.any_below(0) && shape.contains(0) && shape.size() >= x.rank();
  for (int back = -shape.size(); back < 0 && slips_through; ++back)
    slips_through = -back > x.rank() ? shape[back] != -1 || x.rank() == 0
                                     : x.dim(back) == 1 || x.dim(back) == shape[back];
  return slips_through ? with_negative_size(a, x, shape) : require_broadcast_to(x, shape, runtime_error);
}

Value repeat(Args& a) {
  Ref x = a.tensor(0);
  const Ints repeats = strict_ints(a, 1);
  require_rank(a, 0, x, 0, repeats.size(), runtime_error);
  require_shape(repeats, runtime_error);
  x = with_least_rank(x, repeats.size());
  Pad op{Ints::filled(x.rank(), 0), {}, PadMode::Wrap};
  for (int axis = 0; axis < x.rank(); ++axis)
    op.after.push_back(Ints{x.dim(axis), repeats[axis]}.product() - x.dim(axis));
  return pad(x, op);
}

Value flip_dims(Args& a) {
  const Ref x = a.tensor(0);
  strict_ints(a, 1);
  return copy_like(flip(x, dims_of(a, 1, x)), x.dtype(), x);
}

Value narrow(Args& a) {
  const Ref x = a.tensor(0);
  const int64_t start = strict_integer(a, "start");
  const int64_t length = strict_integer(a, "length");
  require_rank(a, 0, x, 1, limits::rank, runtime_error);
  if (length < 0) a.refuse_value("length", ">= 0", runtime_error);
  const int64_t dim = dim_of(a, "dim", x);
  if (start < -x.dim(dim) || start > x.dim(dim))
    a.refuse_value("start", "abs(start) <= size(dim)", index_error);
  const int64_t first = start < 0 ? start + x.dim(dim) : start;
  if (length > x.dim(dim) - first) a.refuse_value("length", "<= size(dim) - start", runtime_error);
  return slice(x, dim, first, length);
}

Value unbind(Args& a) {
  const Ref x = a.tensor(0);
  return slices_of(x, normalize_axis(strict_integer(a, "dim"), x.rank(), index_error));
}

Value split(Args& a) {
  const Ref x = a.tensor(0);
  const Ints sizes = int_or_ints(a, 1);
  require_rank(a, 0, x, 1, limits::rank, runtime_error);
  const int64_t dim = dim_of(a, "dim", x);
  const int64_t length = x.dim(dim);
  if (a[1].is_sequence()) {
    Value pieces(Value::Kind::Tuple);
    int64_t start = 0;
    for (const int64_t size : sizes) {
      if (size < 0 || size > length - start) break;
      pieces.add(slice(x, dim, start, size));
      start += size;
    }
    if (pieces.size() != sizes.size() || start != length)
      a.refuse_value(1, "sum(sizes) == size(dim)", runtime_error);
    return pieces;
  }
  const bool counts_chunks = a.has("chunks");
  if (sizes[0] < (counts_chunks || length > 0 ? 1 : 0)) a.refuse_value(1, "> 0", runtime_error);
  if (length == 0) return pieces_of(x, dim, counts_chunks ? sizes[0] : 1, 0);
  const int64_t size = counts_chunks ? ceil_div(length, sizes[0]) : sizes[0];
  return pieces_of(x, dim, ceil_div(length, size), size);
}

Value chunk(Args& a) {
  strict_integer(a, "chunks");
  return split(a);
}

Value diagonal(Args& a) {
  const Ref x = a.tensor(0);
  const int64_t offset =
      std::clamp(strict_integer(a, "offset"), -limits::shape_elements, limits::shape_elements);
  const int64_t rows = dim_of(a, "dim1", x);
  const int64_t columns = dim_of(a, "dim2", x);
  if (rows == columns) a.refuse_value("dim2", "!= dim1", runtime_error);
  const Ints others = Ints::range(0, x.rank()).without({rows, columns});
  View op{{}, Ints::filled(x.rank(), 0), Ints::filled(x.rank(), 1)};
  for (int axis = 0; axis < x.rank(); ++axis)
    op.follows.push_back(others.contains(axis) ? others.find(axis) : others.size());
  const int64_t length =
      std::min(x.dim(rows) + std::min<int64_t>(offset, 0), x.dim(columns) - std::max<int64_t>(offset, 0));
  if (length > 0) op.start[offset < 0 ? rows : columns] = std::abs(offset);
  return view(x, op, x.shape().pick(others) + Ints{std::max<int64_t>(length, 0)});
}

constexpr const char* squeeze_names = "squeeze Tensor.squeeze Tensor.squeeze_";

constexpr Entry entries[]{
    {squeeze_names, "input|x:Tensor, dim|axis:Ints", squeeze_dims},
    {squeeze_names, "input|x:Tensor", squeeze_dims},
    {"Tensor.squeeze Tensor.squeeze_", "self:Tensor, *dim:int", squeeze_dims},
    {"unsqueeze Tensor.unsqueeze Tensor.unsqueeze_", "input|x:Tensor, dim|axis:int", unsqueeze_dim},
    {"Tensor.reshape", "self:Tensor, *shape:Ints", reshape_or_view},
    {"reshape Tensor.reshape", "input|x:Tensor, shape:Ints", reshape_or_view},
    {"Tensor.reshape_as", "self:Tensor, other:Tensor", reshape_or_view},
    {"Tensor.view", "self:Tensor, *size:Ints", reshape_or_view, true},
    {"Tensor.view", "self:Tensor, *, size:Ints", reshape_or_view, true},
    {"Tensor.view_as", "self:Tensor, other:Tensor", reshape_or_view, true},
    {"flatten Tensor.flatten", "input|x:Tensor, start_dim:int=0, end_dim:int=-1", flatten_dims},
    {"nn.Flatten", "start_dim:int=1, end_dim:int=-1; input:Tensor", flatten_dims},
    {"ravel Tensor.ravel", "input|x:Tensor", ravel},
    {"Tensor.permute", "self:Tensor, *dims:Ints", permute_dims},
    {"permute Tensor.permute", "input|x:Tensor, dims:Ints", permute_dims},
    {"transpose Tensor.transpose Tensor.transpose_", "input|x:Tensor, dim0:int, dim1:int", transpose},
    {"swapaxes Tensor.swapaxes", "input|x:Tensor, axis0:int, axis1:int", transpose},
    {"t Tensor.t", "input|x:Tensor", reverse_dims, 2},
    {"Tensor.T", "@property self:Tensor", reverse_dims, limits::rank},
    {"Tensor.mT", "@property self:Tensor", transpose_matrices},
    {"movedim Tensor.movedim moveaxis Tensor.moveaxis", "input|x:Tensor, source:Ints, destination:Ints",
     move_dims},
    {"Tensor.expand Tensor.broadcast_to", "self:Tensor, *size:Ints", expand},
    {"broadcast_to Tensor.expand Tensor.broadcast_to", "input|x:Tensor, size:Ints", expand},
    {"Tensor.expand_as", "self:Tensor, other:Tensor", expand},
    {"Tensor.repeat", "self:Tensor, *repeats:Ints", repeat},
    {"Tensor.repeat", "self:Tensor, *, repeats:Ints", repeat},
    {"Tensor.flip", "self:Tensor, *dims:Ints", flip_dims},
    {"flip Tensor.flip", "input|x:Tensor, dims:Ints", flip_dims},
    {"narrow Tensor.narrow", "input|x:Tensor, dim|axis:int, start:int, length:int", narrow},
    {"unbind Tensor.unbind", "input|x:Tensor, dim|axis:int=0 -> Tensors", unbind},
    {"split", "tensor:Tensor, split_size_or_sections:Ints, dim:int=0 -> Tensors", split},
    {"Tensor.split", "self:Tensor, split_size:Ints, dim:int=0 -> Tensors", split},
    {"chunk Tensor.chunk", "input|x:Tensor, chunks:int, dim|axis:int=0 -> Tensors", chunk},
    {"diagonal Tensor.diagonal", "input|x:Tensor, offset:int=0, dim1:int=0, dim2:int=1", diagonal},
};

}  // namespace

const Table shape_table{Family::Shape, packed<entries>};

}  // namespace opscope::torch
