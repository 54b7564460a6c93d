#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/indices.hpp"
#include "dialects/common/subscript.hpp"
#include "dialects/onnx/node.hpp"
#include "ops/indexing.hpp"
#include "ops/view.hpp"

namespace opscope::onnx {
namespace {

constexpr IndexRules rules{NegativeIndex::Wrap, OutOfRange::Error, invalid};

/// What a gather and the scatter that undoes it share.
struct Target {
  Ref x;
  Refs indices;
  Addressing addressing;
};

Target slices(Args& args) {
  const Ref x = data_input(args);
  return {x, {index_input(args, 1, dtypes::indices)}, slices_along(axis_attribute(args, x.rank()), rules)};
}

Target elements(Args& args) {
  Target target = slices(args);
  require_index_within(target.indices[0], target.x, target.addressing.axis, invalid);
  target.addressing.form = Addressing::Form::Elements;
  return target;
}

Target tuples(Args& args) {
  const Ref x = data_input(args);
  const Ref indices = index_input(args, 1, only(DType::Int64));
  require_rank(args, 0, x, 1, limits::rank, invalid);
  require_rank(args, 1, indices, 1, limits::rank, invalid);
  const int64_t batch = args.integer_or("batch_dims", 0);
  if (batch < 0 || batch >= std::min(x.rank(), indices.rank()))
    args.refuse_value("batch_dims", "0 <= batch_dims < min(data.ndim, indices.ndim)", invalid);
  require_same_shape(x.shape().slice(0, batch), indices.shape().slice(0, batch), invalid);
  if (indices.dim(-1) < 1 || indices.dim(-1) > x.rank() - batch)
    reject(invalid, "onnx/index-tuple-length", {{"length", indices.dim(-1)}, {"most", x.rank() - batch}});
  return {x, split_tuples(indices), slices_along(batch, rules, batch)};
}

enum class By : uint8_t { Slices, Elements, Tuples };

Target target_of(Args& args) {
  const auto by = args.variant<By>();
  Target target = by == By::Slices ? slices(args) : by == By::Elements ? elements(args) : tuples(args);
  // Indices must be in range even if the slices that they pick are empty.
  for (size_t k = 0; target.x.size() == 0 && k < target.indices.size(); ++k)
    check_unused_index(target.x, target.indices[k], target.addressing.axis + int64_t(k), rules);
  return target;
}

Value gather_from(Args& args) {
  const auto [x, indices, addressing] = target_of(args);
  const Ints own{addressing.axis < x.rank() - 1 || args.integer_or("axis", 0) >= 0 ? addressing.axis : -1};
  if (args.variant<By>() == By::Elements && indices[0].shape().without(own) != x.shape().without(own))
    args.quirk("onnx/reference-wants-full-indices");
  note_if_empty(args, indices[0]);
  return gather(x, indices, {addressing});
}

Value scatter_into(Args& args) {
  const auto [x, indices, addressing] = target_of(args);
  const Ref updates = input_like(args, "updates", x);
  require_same_shape(addressing.walk_shape(x.shape(), indices[0].shape(), int(indices.size())),
                     updates.shape(), invalid);
  const auto combiner = Combiner(args.choice("reduction", invalid));
  if (combiner >= Combiner::Max) {
    leave_nan_open(args);
    if (args.variant<By>() == By::Tuples) args.quirk("onnx/reference-scatter-nd-extremes");
  }
  return scatter(x, updates, indices, {addressing, combiner});
}

Ints beside_starts(Args& args, Key key, const Ints& if_none) {
  if (args.is_none(key)) return if_none;
  if (args[key].is_tensor() && args["starts"].is_tensor()) input_like(args, key, args.tensor("starts"));
  const Ints values = vector_input(args, key, dtypes::indices);
  if (values.size() != if_none.size())
    reject(invalid, "onnx/list-length",
           {{"argument", args.name_of(key)}, {"count", if_none.size()}, {"value", values}});
  return values;
}

Value slice_axes(Args& args) {
  Ref x = data_input(args);
  const Ints starts = vector_input(args, "starts", dtypes::indices);
  if (args.is_none("ends")) args.refuse_type("ends", "Tensor");
  const Ints ends = beside_starts(args, "ends", starts);
  const Ints axes =
      normalize_axes(beside_starts(args, "axes", Ints::range(0, starts.size())), x.rank(), invalid, invalid);
  const Ints steps = beside_starts(args, "steps", Ints::filled(starts.size(), 1));
  if (steps.contains(0)) reject(invalid, "subscript/zero-step");
  for (int i = 0; i < axes.size(); ++i) {
    const int64_t length = x.dim(axes[i]);
    // Going backwards from before the start gives the first cell, where Python gives none.
    const SliceRange range = resolve_slice(std::max(starts[i], -length), ends[i], steps[i], length);
    if (steps[i] < 0 && starts[i] < -length && range.count > 0) args.quirk("onnx/reference-slices-as-python");
    x = slice(x, axes[i], range.start, range.count, range.step);
  }
  return x;
}

#define REDUCTION "reduction:'none'|'add'|'mul'|'max'|'min'='none', " OUTPUTS

constexpr const char* along_axis = "data:Tensor, indices:Index, /, *, axis:int=0, " OUTPUTS;

constexpr Entry gathers[]{
    {"Gather", along_axis, gather_from, By::Slices},
    {"GatherElements", along_axis, gather_from, By::Elements},
    {"GatherND", "data:Tensor, indices:Index, /, *, batch_dims:int=0, " OUTPUTS, gather_from, By::Tuples},
    {"Slice",
     "data:Tensor, starts:Index, ends:Index, axes:Index|None=None, steps:Index|None=None, /, *, " OUTPUTS,
     slice_axes},
};

constexpr Entry scatters[]{
    {"ScatterElements", "data:Tensor, indices:Index, updates:Tensor, /, *, axis:int=0, " REDUCTION,
     scatter_into, By::Elements},
    {"ScatterND", "data:Tensor, indices:Index, updates:Tensor, /, *, " REDUCTION, scatter_into, By::Tuples},
};

}  // namespace

extern const Table gather_table{Family::Gather, packed<gathers>};
extern const Table scatter_table{Family::Scatter, packed<scatters>};

}  // namespace opscope::onnx
