// The scatters that update single elements along an axis.
#include "dialects/common/checks.hpp"
#include "dialects/common/indices.hpp"
#include "dialects/mindspore/lowerings.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

/// At an index out of range, the kernel gives up the rest of its thread's share of the updates.
constexpr IndexRules unchecked_indices{
    .negative = NegativeIndex::Wrap, .out_of_range = OutOfRange::Stop, .out_of_range_is_unspecified = true};

/// Shapes are checked only when the kernel starts.
int64_t element_axis(Args& args, Key key, Ref x, Ref index, Ref updates) {
  require_rank(args, 0, x, 1, limits::rank, runtime_error);
  if (updates.shape() != index.shape()) {
    reject(runtime_error, "mindspore/scatter-needs-equal-shapes",
           {{"index", index.shape()}, {"src", updates.shape()}});
  }
  const int64_t axis = normalize_axis(args.integer(key), x.rank(), runtime_error);
  require_index_within(index, x, axis, runtime_error);
  return axis;
}

Value scatter_along(Args& args) {
  const int reduce = args.has("reduce") ? args.choice("reduce", value_error) : 0;
  const Ref x = args.tensor(0);
  const Ref index = args.tensor(2);
  const Value& src = args[3];
  const Ref updates =
      src.is_number() ? broadcast_to(through_float32(args, src, x.dtype()), index.shape()) : args.tensor(3);
  require_same_dtype(x, updates, type_error);
  require_not_empty(args, 0, x, runtime_error);
  if (!src.is_number()) require_not_empty(args, 3, updates, runtime_error);
  if (src.is_int() || src.is_bool())
    reject(type_error, "mindspore/scatter-value-must-be-float", {{"value", src}});
  require_dtype(args, 0, x, kernel_dtypes, type_error);
  require_dtype(args, 2, index, widened_indices, type_error);
  const int64_t axis = element_axis(args, 1, x, index, updates);
  if (reduce > 1) args.refuse_value("reduce", "'none' | 'add'", runtime_error);
  args.quirk("mindspore/scatter-remembers-rank");
  if (reduce == 1) args.quirk("mindspore/scatter-remembers-reduce");
  return scatter(x, updates, {index}, {elements_along(axis, unchecked_indices), Combiner(reduce)});
}

constexpr Entry entries[]{
    {"Tensor.scatter",
     "input:Tensor, dim:int, index:Index, src:Tensor|float, reduce:'none'|'add'|'multiply'='none'",
     scatter_along},
    {"ops.scatter Tensor.scatter", "input:Tensor, axis:int, index:Index, src:Tensor|float", scatter_along},
    {"mint.scatter", "input:Tensor, dim:int, index:Index, src:Tensor|float", scatter_along},
    {"ops.tensor_scatter_elements",
     "input_x:Tensor, indices:Index, updates:Tensor, axis:int=0, reduction:'none'|'add'|'multiply'='none'",
     scatter_elements},
    {"mint.scatter_add Tensor.scatter_add Tensor.scatter_add_",
     "input:Tensor, dim:int, index:Index, src:Tensor", no_cpu_kernel},
    {"Tensor.scatter_", any_arguments, no_cpu_kernel},
};

}  // namespace

Value scatter_elements(Args& args) {
  const auto combiner = Combiner(args.choice("reduction", value_error));
  const Ref x = args.tensor(0);
  const Ref indices = args.tensor(1);
  const Ref updates = args.tensor(2);
  require_rank(args, 0, x, 1, limits::rank, value_error);
  require_same_rank(x, indices, value_error);
  require_same_rank(x, updates, value_error);
  require_dtype(args, 1, indices, dtypes::indices, type_error);
  require_same_dtype(x, updates, type_error);
  require_dtype(args, 0, x, kernel_dtypes, type_error);
  const int64_t axis = element_axis(args, "axis", x, indices, updates);
  if (combiner == Combiner::Multiply) args.refuse_value("reduction", "'none' | 'add'", runtime_error);
  return scatter(x, updates, {indices}, {elements_along(axis, unchecked_indices), combiner});
}

const Table element_scatter_table{Family::Scatter, packed<entries>};

}  // namespace opscope::mindspore
