// One batch of a tf.data pipeline whose samples are known only by their dtypes and ranks.
#include <algorithm>

#include "dialects/common/batches.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/tensorflow/conversion.hpp"
#include "ops/collate.hpp"

namespace opscope::tensorflow {
namespace {

/// In tf.data tuples and dicts nest, and a list is one tensor. A JavaScript array of numbers is a list.
bool is_nested(const Value& value) {
  if (value.kind != Value::Kind::Sequence) return value.kind == Value::Kind::Dict || value.is_tuple();
  return std::ranges::any_of(value.items,
                             [](const Value& item) { return item.is_tensor() || is_nested(item); });
}

/// The part of `value` that stands where `field` does in `model`.
const Value& counterpart(const Value& model, int field, const Value& value, const char* type_differs,
                         const char* size_differs) {
  const bool is_dict = model.kind == Value::Kind::Dict;
  const bool same_type = is_dict ? value.kind == model.kind : value.is_tuple();
  const Value* found = !same_type || value.size() != model.size() ? nullptr
                       : is_dict                                  ? value.find(model.keys[size_t(field)])
                                                                  : &value[field];
  if (found != nullptr) return *found;
  reject(same_type ? size_differs : type_differs, "collate/structure",
         {{"first", model.type_name()},
          {"first_length", model.size()},
          {"other", value.type_name()},
          {"other_length", value.size()}});
}

bool is_dropped(Args& args) {
  return args[0].size() < args.integer("batch_size") && args.flag("drop_remainder");
}

Ints padded_shape(Args& args, const Refs& parts, const Value& wanted) {
  Ints shape = bounding_shape(parts);
  if (wanted.is_none()) return shape;
  const Value sizes = wanted.is_sequence() ? wanted : Value::list({wanted});
  const auto holds = [&](const Value& size) {
    return std::ranges::find(sizes.items, size) != sizes.items.end();
  };
  if (sizes.size() != shape.size() || (holds(Value()) && holds(-1)))
    args.refuse_value("padded_shapes", "[int | None] * sample.ndim", value_error);
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (sizes[axis].is_none() || sizes[axis] == Value(-1)) continue;
    const int64_t size = args.to_integer(sizes[axis], "padded_shapes");
    if (size < shape[axis] && !is_dropped(args))
      reject("DataLossError", "tensorflow/padded-shape-too-small", {{"padded", wanted}, {"shape", shape}});
    shape[axis] = std::max(size, shape[axis]);
  }
  return shape;
}

Value join(Args& args, const Value& samples, const Value& shape, const Value& fill) {
  const Refs parts = convert_matching(args, samples);
  const DType dtype = parts[0].dtype();
  if (!args.has("padded_shapes")) {
    require_joinable(parts, -1, invalid_argument);
    return stack(parts, dtype, 0);
  }
  Collate op;
  if (!fill.is_none()) {
    const Ref value = convert(args, fill);
    require_rank(args, "padding_values", value, 0, 0, value_error);
    if (value.dtype() != dtype)
      reject(type_error, "tensorflow/padding-value-dtype", {{"found", value.dtype()}, {"dtype", dtype}});
    op.fill = fill.is_number() ? fill.scalar() : value.peek().at_cell(0);
  }
  for (const Ref part : parts) require_same_rank(parts[0], part, invalid_argument);
  op.sample_shape = padded_shape(args, parts, shape);
  return collate(parts, dtype, op);
}

/// Walks the samples, the padded shapes and the padding values side by side.
Value batch_fields(Args& args, const Value& samples, const Value& shapes, const Value& fills) {
  const Value& first = samples[0];
  if (!is_nested(first)) return join(args, samples, shapes, fills);
  Value batch = first;
  for (int field = 0; field < first.size(); ++field) {
    Value column = Value::list();
    for (const Value& sample : samples.items)
      column.add(counterpart(first, field, sample, invalid_argument, invalid_argument));
    batch.items[size_t(field)] = batch_fields(
        args, column, shapes.is_none() ? shapes : counterpart(first, field, shapes, type_error, value_error),
        fills.size() > 0 ? counterpart(first, field, fills, type_error, value_error) : fills);
  }
  return batch;
}

/// The first batch, or None if there is none.
Value first_batch(Args& args) {
  Value samples = args[0];
  if (!samples.is_sequence()) args.refuse_type(0, "list");
  const int64_t size = args.integer("batch_size");
  if (size < 1) args.refuse_value("batch_size", "> 0", invalid_argument);
  if (samples.items.empty()) return {};
  // A dropped batch is never joined, but the arguments are still checked against the first sample.
  samples.items.resize(is_dropped(args) ? 1 : size_t(std::min<int64_t>(samples.size(), size)));
  Value batch = batch_fields(args, samples, args["padded_shapes"], args["padding_values"]);
  return is_dropped(args) ? Value() : batch;
}

constexpr Entry entries[]{
    {"data.Dataset.batch",
     "samples:Any, /, batch_size:int, drop_remainder:bool=False, num_parallel_calls:Ignored=None, "
     "deterministic:Ignored=None, name:Ignored=None -> Any",
     first_batch},
    {"data.Dataset.padded_batch",
     "samples:Any, /, batch_size:int, padded_shapes:Any=None, padding_values:Any=None, "
     "drop_remainder:bool=False, name:Ignored=None -> Any",
     first_batch},
};

}  // namespace

extern const Table dataset_table{Family::Collate, packed<entries>};

}  // namespace opscope::tensorflow
