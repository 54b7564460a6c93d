#include "ops/indexing.hpp"

#include <algorithm>

#include "ops/program.hpp"

namespace opscope {
namespace {

Ints checked_walk_shape(const Addressing& addressing, Ref x, const Refs& indices) {
  const auto count = int(indices.size());
  expect(count > 0 && addressing.axis >= 0 && addressing.axis + count <= x.rank(), "the indexed axes exist");
  const Ints& shape = indices[0].shape();
  for (const Ref index : indices)
    expect(is_integer(index.dtype()) && index.shape() == shape, "indices are integers of one shape");
  if (addressing.form == Addressing::Form::Slices) {
    const int64_t batch = addressing.batch_axes;
    expect(batch <= addressing.axis && shape.slice(0, batch) == x.shape().slice(0, batch),
           "batch axes match");
  } else {
    expect(count == 1 && shape.size() == x.rank(), "an element index has its tensor's rank");
    for (int axis = 0; axis < x.rank(); ++axis) {
      expect(axis == addressing.axis || shape[axis] <= x.dim(axis) || shape.contains(0),
             "an element index fits its tensor");
    }
  }
  return addressing.walk_shape(x.shape(), shape, count);
}

Refs joined(Refs first, const Refs& rest) {
  for (const Ref ref : rest) first.push_back(ref);
  return first;
}

void add_index_sources(const Arrow& arrow, int first_input, int64_t term, Trace& out) {
  for (int k = 0; k < arrow.index.size(); ++k) {
    out.add({first_input + k, arrow.index_position, arrow.lands() ? Role::Index : Role::Dropped, term});
  }
}

/// The axes of x that no index moves along. One cell's updates all share its position on them, so that its
/// trace takes time for the indices alone. A walk that stops depends on the order of the leading axes.
Ints carried_axes(const Addressing& addressing, int rank, int index_count) {
  if (addressing.form == Addressing::Form::Elements) return {};
  const bool stops = addressing.rules.out_of_range == OutOfRange::Stop;
  return Ints::range(addressing.batch_axes, stops ? 0 : addressing.axis) +
         Ints::range(addressing.axis + index_count, rank);
}

}  // namespace

Ref gather(Ref x, Ref index, const Gather& op) { return gather(x, Refs{index}, op); }

Ref scatter(Ref x, Ref updates, Ref index, const Scatter& op) { return scatter(x, updates, Refs{index}, op); }

Reducer reducer_of(Combiner combiner) {
  switch (combiner) {
    case Combiner::Multiply:
      return Reducer::Product;
    case Combiner::Max:
      return Reducer::Max;
    case Combiner::Min:
      return Reducer::Min;
    default:
      return Reducer::Sum;
  }
}

size_t first_index_input(const Node& node) {
  return node.as<Gather>() ? 1 : node.as<Scatter>() ? 2 : node.inputs.size();
}

const Addressing& addressing_of(const Node& node) {
  return node.as<Gather>() ? node.as<Gather>()->addressing : node.as<Scatter>()->addressing;
}

Ints Addressing::walk_shape(const Ints& x, const Ints& index, int index_count) const {
  return form == Form::Elements ? index
                                : x.slice(0, axis) + index.slice(batch_axes) + x.slice(axis + index_count);
}

Ints Addressing::x_follows(int x_rank, int index_rank, int index_count) const {
  const int64_t resumes = axis + (form == Form::Elements ? 1 : index_rank - batch_axes);
  return Ints::range(0, axis) + Ints::filled(index_count, -1) +
         Ints::range(resumes, resumes + x_rank - axis - index_count);
}

Ints Addressing::index_follows(int index_rank) const {
  if (form == Form::Elements) return Ints::range(0, index_rank);
  return Ints::range(0, batch_axes) + Ints::range(axis, axis + index_rank - batch_axes);
}

Ref gather(Ref x, const Refs& indices, const Gather& op) {
  return x.program().add(op, joined({x}, indices), x.dtype(), checked_walk_shape(op.addressing, x, indices));
}

Ref scatter(Ref x, Ref updates, const Refs& indices, const Scatter& op) {
  expect(updates.shape() == checked_walk_shape(op.addressing, x, indices),
         "there is one update for each indexed cell");
  expect(updates.dtype() == x.dtype(), "updates have their target's dtype");
  expect(op.nan != NanRule::Skip, "a scatter does not skip NaN");
  return x.program().add(op, joined({x, updates}, indices), x.dtype(), x.shape());
}

ResolvedIndex resolve(const IndexRules& rules, int64_t index, int64_t length) {
  if (index >= 0 && index < length) return {index, Fate::Direct};
  if (index < 0 && index >= -length && rules.negative == NegativeIndex::Wrap)
    return {index + length, Fate::Wrapped};
  if (rules.out_of_range == OutOfRange::Error || (index >= length && rules.past_end_error_type != nullptr))
    return {index, Fate::Refused};
  if (length > 0 && rules.out_of_range == OutOfRange::Clamp)
    return {index < 0 ? 0 : length - 1, Fate::Clamped};
  if (length > 0 && rules.out_of_range == OutOfRange::Wrap) return {floor_mod(index, length), Fate::Wrapped};
  return {index, Fate::Dropped};
}

void refuse_index(const IndexRules& rules, int64_t index, int64_t axis, int64_t length) {
  const int64_t lowest = rules.negative == NegativeIndex::Wrap ? -length : 0;
  const bool own_type = index >= length && rules.past_end_error_type != nullptr;
  reject(own_type ? rules.past_end_error_type : rules.error_type, "index/out-of-range",
         {{"index", index}, {"axis", axis}, {"size", length}, {"lowest", lowest}, {"highest", length - 1}});
}

Arrow follow(const Addressing& addressing, const Layout& x, Inputs indices, const Ints& walk_position) {
  const int index_rank = indices[0].rank();
  Arrow arrow{walk_position.pick(addressing.index_follows(index_rank)), {}, {}, Fate::Direct};
  for (const int64_t followed : addressing.x_follows(x.rank(), index_rank, indices.size())) {
    if (followed >= 0) {
      arrow.target.push_back(walk_position[followed]);
      continue;
    }
    const int64_t index = indices[arrow.index.size()].at(arrow.index_position).integer;
    const ResolvedIndex resolved = resolve(addressing.rules, index, x.shape[arrow.target.size()]);
    arrow.index.push_back(index);
    arrow.target.push_back(resolved.index);
    arrow.fate = std::max(arrow.fate, resolved.fate);
  }
  return arrow;
}

void trace(const Gather& op, const Cell& cell, Trace& out) {
  const Inputs indices = cell.inputs.from(1);
  if (!indices.have_values()) return;
  Arrow found = follow(op.addressing, cell.inputs[0], indices, cell.position);
  if (op.addressing.rules.out_of_range == OutOfRange::Stop) {
    each_arrow(op.addressing, cell.inputs[0], indices, [&](const Ints& position, const Arrow& arrow) {
      found = arrow;
      return !(position == cell.position);
    });
  }
  if (found.lands()) out.add({0, found.target});
  add_index_sources(found, 1, 0, out);
}

Scalar fold(const Gather& op, const Cell& cell, Trace& trace) {
  return trace.sources[0].input == 0 ? cell.inputs.value_of(trace.sources[0]) : op.fill;
}

void trace(const Scatter& op, const Cell& cell, Trace& out) {
  out.add({0, cell.position});
  const Inputs indices = cell.inputs.from(2);
  if (!indices.have_values()) return;
  int64_t term = 0;
  size_t previous = 0;
  Layout line = cell.output;
  const Ints carried = carried_axes(op.addressing, line.rank(), indices.size());
  const Ints follows = op.addressing.x_follows(line.rank(), indices[0].rank(), indices.size());
  for (const int64_t axis : carried) line.shape[axis] = 1;
  each_arrow(op.addressing, line, indices, [&](Ints position, const Arrow& arrow) {
    if (!arrow.lands() || arrow.target.without(carried) != cell.position.without(carried)) return true;
    for (const int64_t axis : carried) position[follows[axis]] = cell.position[axis];
    if (op.combiner == Combiner::Replace || (term == 0 && !op.include_old))
      out.sources[previous].role = Role::Overwritten;
    previous = out.sources.size();
    out.add({1, position, Role::Used, ++term});
    add_index_sources(arrow, 2, term, out);
    return !out.truncated;
  });
}

Scalar fold(const Scatter& op, const Cell& cell, Trace& trace) {
  const DType dtype = cell.output.dtype;
  Accumulator accumulator({reducer_of(op.combiner), op.nan}, dtype);
  int64_t count = 0;
  Scalar last;
  for (const Source& source : trace.sources) {
    if (source.role != Role::Used) continue;
    last = cell.inputs.value_of(source);
    accumulator.add(last);
    ++count;
  }
  if (count == 1) return last;
  const Scalar total = accumulator.result(1);
  if (op.combiner != Combiner::Mean) return total;
  trace.divisor = count;
  return is_float(dtype) ? Scalar(total.real / double(count))
                         : Scalar(floor_div(total.as(dtype).integer, count));
}

}  // namespace opscope
