#include "port/recipes.hpp"
#include "port/views.hpp"

namespace opscope::port {
namespace {

using Form = Addressing::Form;

/// The most cells in the mask that stands in for a scatter.
constexpr int64_t largest_mask = int64_t{1} << 22;

/// A gather or a scatter, taken apart.
struct Access {
  const Node& node;
  Addressing addressing;
  Ref x;
  /// Null for a gather.
  Ref updates;
  Refs indices;

  Access(const Node& node, const Refs& in)
      : node(node),
        addressing(addressing_of(node)),
        x(in[0]),
        updates(node.as<Gather>() ? Ref() : in[1]),
        indices(in.begin() + ptrdiff_t(first_index_input(node)), in.end()) {}

  int count() const { return int(indices.size()); }
  int64_t length(int k) const { return x.dim(addressing.axis + k); }
  Ints walk() const { return addressing.walk_shape(x.shape(), indices[0].shape(), count()); }

  /// An index tensor, or one of its shape, laid along the walk.
  Ref along_walk(Ref index) const {
    return broadcast_to(
        unsqueeze(index, Ints::range(0, walk().size()).without(addressing.index_follows(index.rank()))),
        walk());
  }

  Ref build() const {
    if (!updates) return gather(x, indices, {addressing, node.as<Gather>()->fill});
    Scatter op = *node.as<Scatter>();
    op.addressing = addressing;
    return scatter(x, updates, indices, op);
  }
};

template <DType Index>
Refs with_index_dtype(const Node& node, const Refs& in) {
  Access access(node, in);
  bool changed = false;
  for (Ref& index : access.indices) {
    changed |= index.dtype() != Index;
    index = cast(index, Index);
  }
  return changed ? Refs{access.build()} : Refs{};
}

/// Wraps or clamps an index by hand, as the rules would. One that they drop stays out of range.
Ref resolved(Ref index, const IndexRules& rules, int64_t length) {
  index = cast(index, DType::Int64);
  const bool wraps = rules.negative == NegativeIndex::Wrap;
  if (rules.out_of_range == OutOfRange::Wrap || (wraps && rules.out_of_range == OutOfRange::Error))
    return binary(Function::Remainder, index, length);
  if (wraps) index = where(binary(Function::Less, index, 0), binary(Function::Add, index, length), index);
  if (rules.out_of_range != OutOfRange::Clamp) return index;
  return binary(Function::Minimum, binary(Function::Maximum, index, 0), length - 1);
}

Refs with_plain_indices(const Node& node, const Refs& in) {
  Access access(node, in);
  IndexRules& rules = access.addressing.rules;
  const bool moves = rules.out_of_range == OutOfRange::Clamp || rules.out_of_range == OutOfRange::Wrap;
  if (rules.negative != NegativeIndex::Wrap && !moves) return {};
  for (int k = 0; k < access.count(); ++k)
    access.indices[size_t(k)] = resolved(access.indices[size_t(k)], rules, access.length(k));
  rules = {.out_of_range = moves ? OutOfRange::Error : rules.out_of_range};
  return {access.build()};
}

/// Some frameworks want an element index as long as the tensor on the other axes.
Refs with_tensor_cut_down(const Node& node, const Refs& in) {
  Access access(node, in);
  if (access.addressing.form != Form::Elements || access.updates) return {};
  access.x = crop(access.x, access.walk().with(access.addressing.axis, access.length(0)));
  return access.x == in[0] ? Refs{} : Refs{access.build()};
}

/// One index tensor of rank 1.
Refs with_flat_index(const Node& node, const Refs& in) {
  Access access(node, in);
  if (access.addressing.form != Form::Slices || access.addressing.batch_axes > 0 ||
      access.indices[0].rank() == 1)
    return {};
  for (Ref& index : access.indices) index = flat(index);
  if (access.updates) access.updates = reshape(access.updates, access.walk());
  return {reshape(access.build(), node.layout.shape)};
}

Refs with_indexed_axes_first(const Node& node, const Refs& in) {
  Access access(node, in);
  const int64_t axis = access.addressing.axis;
  if (access.addressing.form != Form::Slices || access.addressing.batch_axes > 0 || axis == 0) return {};
  const auto order = [&](int count, int rank) {
    return Ints::range(axis, axis + count) + Ints::range(0, axis) + Ints::range(axis + count, rank);
  };
  const Ints x_order = order(access.count(), access.x.rank());
  const Ints walk_order = order(access.indices[0].rank(), access.walk().size());
  access.x = permute(access.x, x_order);
  if (access.updates) access.updates = permute(access.updates, walk_order);
  access.addressing.axis = 0;
  return {permute(access.build(), inverse_permutation(access.updates ? x_order : walk_order))};
}

Refs slices_as_elements(const Node& node, const Refs& in) {
  Access access(node, in);
  if (access.addressing.form != Form::Slices || access.count() > 1 || access.walk().size() != access.x.rank())
    return {};
  access.indices = {access.along_walk(access.indices[0])};
  access.addressing.form = Form::Elements;
  access.addressing.batch_axes = 0;
  return {access.build()};
}

/// An index tensor for every axis: the given ones, and positions for the others.
Refs with_every_axis_indexed(const Node& node, const Refs& in) {
  Access access(node, in);
  if (access.addressing.form == Form::Slices && access.addressing.batch_axes == 0) return {};
  Refs all;
  size_t next = 0;
  for (const int64_t followed :
       access.addressing.x_follows(access.x.rank(), access.indices[0].rank(), access.count())) {
    all.push_back(followed >= 0 ? positions_along(access.x.program(), access.walk(), followed)
                                : access.along_walk(cast(access.indices[next++], DType::Int64)));
  }
  access.indices = all;
  access.addressing = {.form = Form::Slices, .rules = access.addressing.rules};
  return {access.build()};
}

/// The combiner's own neutral value goes into the cells first.
Refs with_old_values_cleared(const Node& node, const Refs& in) {
  const Access access(node, in);
  if (!access.updates) return {};
  Scatter op = *node.as<Scatter>();
  const DType dtype = access.x.dtype();
  const auto write = [&](Ref into, Ref values, Combiner combiner) {
    return scatter(into, values, access.indices, {op.addressing, combiner, true, op.nan});
  };
  if (op.combiner == Combiner::Replace || (op.include_old && op.combiner != Combiner::Mean)) return {};
  const Scalar neutral = Reduction{reducer_of(op.combiner)}.neutral(dtype);
  const Ref start = op.include_old
                        ? access.x
                        : write(access.x, broadcast_number(access.updates, neutral), Combiner::Replace);
  if (op.combiner != Combiner::Mean) return {write(start, access.updates, op.combiner)};
  Ref counts = write(broadcast_number(access.x, op.include_old ? 1 : 0), broadcast_number(access.updates, 1),
                     Combiner::Add);
  if (!op.include_old) counts = binary(Function::Maximum, counts, 1);
  return {binary(is_float(dtype) ? Function::Divide : Function::FloorDivide,
                 write(start, access.updates, Combiner::Add), counts)};
}

/// The row-major cell of x that each cell of the walk points to, flat. A dropped index gives x's size.
Ref flat_cells(const Access& access) {
  Program& program = access.x.program();
  const IndexRules& rules = access.addressing.rules;
  const Ints strides = row_major_strides(access.x.shape());
  const Ints follows = access.addressing.x_follows(access.x.rank(), access.indices[0].rank(), access.count());
  const Ints walk = access.walk();
  Ref cells;
  Ref valid;
  size_t next = 0;
  for (int axis = 0; axis < follows.size(); ++axis) {
    const int64_t length = access.x.dim(axis);
    Ref part;
    if (follows[axis] >= 0) {
      if (walk[follows[axis]] == 1) continue;
      const Ref offsets = sequence(program, DType::Int64, walk[follows[axis]], 0, strides[axis]);
      part = as_column(offsets, walk.size() - follows[axis]);
    } else {
      Ref index = resolved(access.indices[next++], rules, length);
      index = unsqueeze(index,
                        Ints::range(0, walk.size()).without(access.addressing.index_follows(index.rank())));
      if (rules.out_of_range == OutOfRange::Drop) {
        const Ref inside = binary(Function::And, binary(Function::GreaterEqual, index, 0),
                                  binary(Function::Less, index, length));
        valid = valid ? binary(Function::And, valid, inside) : inside;
      }
      part = strides[axis] == 1 ? index : binary(Function::Multiply, index, strides[axis]);
    }
    cells = cells ? binary(Function::Add, cells, part) : part;
  }
  if (valid) cells = where(valid, cells, broadcast_number(cells, access.x.size()));
  return flat(broadcast_to(cells, walk));
}

/// On flat tensors, with one spare cell for dropped indices to point at.
Refs flattened(const Node& node, const Refs& in) {
  Access access(node, in);
  const bool drops = access.addressing.rules.out_of_range == OutOfRange::Drop;
  const int64_t size = access.x.size();
  access.indices = {flat_cells(access)};
  access.addressing = {.form = Form::Slices};
  access.x = flat(access.x);
  if (drops)
    access.x =
        pad(access.x, {{0}, {1}, PadMode::Constant, access.updates ? Scalar(0) : node.as<Gather>()->fill});
  if (!access.updates) return {reshape(access.build(), node.layout.shape)};
  access.updates = flat(access.updates);
  return {reshape(crop(access.build(), {size}), node.layout.shape)};
}

/// A mask of which update goes to which cell, and a reduction over the updates.
Refs scatter_by_mask(const Node& node, const Refs& in) {
  const Access access(node, in);
  if (!access.updates || double(access.x.size()) * double(access.updates.size()) > double(largest_mask))
    return {};
  const Scatter& op = *node.as<Scatter>();
  Program& program = access.x.program();
  const DType dtype = access.x.dtype();
  const Ref old = flat(access.x);
  const Ref updates = flat(access.updates);
  const Ref hits =
      binary(Function::Equal, as_column(sequence(program, DType::Int64, old.size()), 2), flat_cells(access));
  const auto over_updates = [&](Ref values, Reducer reducer, const Scalar& neutral) {
    return reduce(where(hits, values, scalar(program, values.dtype(), neutral)), {1}, {reducer, op.nan});
  };
  const Ref last = over_updates(sequence(program, DType::Int64, updates.size()), Reducer::Max, -1);
  Ref result;
  if (op.combiner == Combiner::Replace) {
    result = take(updates, binary(Function::Maximum, last, 0));
  } else {
    const Reduction reduction{reducer_of(op.combiner)};
    result = over_updates(updates, reduction.reducer, reduction.neutral(dtype));
    if (op.include_old) result = combined(reduction.reducer, old, result);
    if (op.combiner == Combiner::Mean) {
      const Ref counts = binary(op.include_old ? Function::Add : Function::Maximum,
                                reduce(cast(hits, dtype), {1}, {Reducer::Sum}), 1);
      result = binary(is_float(dtype) ? Function::Divide : Function::FloorDivide, result, counts);
    }
  }
  return {reshape(where(binary(Function::GreaterEqual, last, 0), result, old), node.layout.shape)};
}

constexpr Recipe recipes[]{
    {with_index_dtype<DType::Int64>},
    {with_index_dtype<DType::Int32>},
    {with_plain_indices},
    {with_tensor_cut_down},
    {with_flat_index},
    {with_indexed_axes_first},
    {slices_as_elements},
    {with_every_axis_indexed},
    {with_old_values_cleared},
    {through<DType::Float32>, false, LargeIntegers},
    {through<DType::Int64>},
    {flattened, true},
    {scatter_by_mask, true},
};

}  // namespace

std::span<const Recipe> indexing_recipes() { return recipes; }

}  // namespace opscope::port
