#include "dialects/common/batches.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/torch/creation.hpp"

namespace opscope::torch {
namespace {

Ref stacked(const Refs& tensors, int64_t dim) {
  if (!tensors.empty()) dim = wrap_dim(dim, tensors[0].rank() + 1);
  require_joinable(tensors, -1, runtime_error);
  return stack(tensors, promote_all(tensors), dim);
}

Value stack_tensors(Args& a) { return stacked(a.tensors(0), strict_integer(a, "dim")); }

Ref concatenated(const Args& a, Refs tensors, int64_t dim) {
  if (tensors.empty()) reject(value_error, "collate/no-tensors");
  for (const Ref tensor : tensors) require_rank(a, 0, tensor, 1, limits::rank, runtime_error);
  const DType dtype = promote_all(tensors);
  // An empty vector goes with any shape, from the time when it was the only empty tensor.
  std::erase_if(tensors, [](Ref tensor) { return tensor.shape() == Ints{0}; });
  if (tensors.empty()) return full(a.program(), dtype, {0}, 0);
  dim = wrap_dim(dim, tensors[0].rank());
  require_joinable(tensors, dim, runtime_error);
  return concat(tensors, dtype, dim);
}

Value cat(Args& a) { return concatenated(a, a.tensors(0), strict_integer(a, "dim")); }

/// The variant is the rank that each tensor is first raised to: 1 for hstack, 2 for vstack.
Value stack_sideways(Args& a) {
  Refs tensors = a.tensors(0);
  if (tensors.empty()) reject(runtime_error, "collate/no-tensors");
  for (Ref& tensor : tensors) tensor = with_least_rank(tensor, a.variant());
  return concatenated(a, tensors, a.variant() == 1 && tensors[0].rank() > 1 ? 1 : 0);
}

Value pad_sequence(Args& a) {
  if (a[0].is_tensor()) require_rank(a, 0, a.tensor(0), 1, limits::rank, type_error);
  if (a[0].is_number() || a.is_none(0)) a.refuse_type(0, "list[Tensor]", runtime_error);
  Refs sequences;
  for (const Value& item : (a[0].is_tensor() ? slices_of(a.tensor(0), 0) : a[0]).items)
    sequences.push_back(a.to_tensor(item, 0));
  const bool batch_first = strict_flag(a, "batch_first");
  const Scalar fill = a.number("padding_value").real;
  if (sequences.empty()) reject(runtime_error, "collate/no-tensors");
  a.text("padding_side");
  const bool pad_first = a.choice("padding_side", runtime_error) == 1;
  const Ref first = sequences[0];
  require_rank(a, 0, first, 1, limits::rank, runtime_error);
  for (const Ref sequence : sequences) require_rank(a, 0, sequence, 1, limits::rank, index_error);
  // The first sequence decides the dtype and the trailing axes; the others are broadcast to them.
  for (Ref& sequence : sequences) {
    const Ints shape = first.shape().with(0, sequence.dim(0));
    if (shape != sequence.shape()) sequence = require_broadcast_to(sequence, shape, runtime_error);
  }
  if (!batch_first) a.quirk("torch/pad-sequence-is-time-first");
  return collate(sequences, first.dtype(),
                 {batch_first ? 0 : 1, bounding_shape(sequences), pad_first, checked(fill, first.dtype())});
}

Value join_fields(Args& a, const Value& fields) {
  const Value& first = fields[0];
  if (first.is_number())
    return from_data(a, fields, first.is_float() ? std::optional(DType::Float64) : std::nullopt);
  if (first.is_text()) return fields;
  if (!first.is_tensor()) reject(type_error, "torch/cannot-collate", {{"type", first.type_name()}});
  Refs tensors;
  for (const Value& field : fields.items) tensors.push_back(a.to_tensor(field, 0));
  return stacked(tensors, 0);
}

Value default_collate(Args& a) {
  const Value& batch = a[0];
  if (!batch.is_sequence()) a.refuse_type(0, "list");
  if (batch.items.empty()) reject(index_error, "collate/no-tensors");
  return batch_samples(a, batch, {.join = join_fields, .tuples_become_lists = true});
}

void make_lists(Value& data) {
  if (data.kind == Value::Kind::Tuple && data.keys.empty()) data.kind = Value::Kind::List;
  for (Value& item : data.items) make_lists(item);
}

Value default_convert(Args& a) {
  Value data = a[0];
  make_lists(data);
  return data;
}

constexpr Entry entries[]{
    {"stack", "tensors:Tensors, dim|axis:int=0, *, out:Unmodelled=None", stack_tensors},
    {"cat concat concatenate", "tensors:Tensors, dim|axis:int=0, *, out:Unmodelled=None", cat},
    {"hstack", "tensors:Tensors, *, out:Unmodelled=None", stack_sideways, 1},
    {"vstack", "tensors:Tensors, *, out:Unmodelled=None", stack_sideways, 2},
    {"nn.utils.rnn.pad_sequence",
     "sequences:Tensors|Tensor, batch_first:bool=False, padding_value:float=0.0, "
     "padding_side:'right'|'left'='right'",
     pad_sequence},
    {"utils.data.default_collate utils.data.dataloader.default_collate", "batch:Any -> Any", default_collate},
    {"utils.data.default_convert", "data:Any -> Any", default_convert},
};

}  // namespace

const Table collate_table{Family::Collate, packed<entries>};

}  // namespace opscope::torch
