#include "dialects/common/batches.hpp"

namespace opscope {

void require_joinable(const Refs& tensors, int64_t free_axis, const char* error) {
  if (tensors.empty()) reject(error, "collate/no-tensors");
  const Ints& first = tensors[0].shape();
  for (size_t i = 1; i < tensors.size(); ++i) {
    const Ints& shape = tensors[i].shape();
    if (shape.size() == first.size() && shape.without({free_axis}) == first.without({free_axis})) continue;
    reject(error, free_axis < 0 ? "collate/shapes-differ" : "concat/shapes-differ",
           {{"first", first}, {"other", shape}, {"position", i}, {"axis", free_axis}});
  }
}

Value batch_samples(Args& args, const Value& samples, const BatchRules& rules) {
  const Value& first = samples[0];
  const bool is_dict = first.kind == Value::Kind::Dict;
  if (!is_dict && !first.is_sequence()) return rules.join(args, samples);

  for (const Value& sample : samples.items) {
    if (is_dict ? sample.kind == Value::Kind::Dict : sample.is_sequence() && sample.size() == first.size())
      continue;
    reject(runtime_error, "collate/structure",
           {{"first", first.type_name()},
            {"first_length", first.size()},
            {"other", sample.type_name()},
            {"other_length", sample.size()}});
  }
  Value batch(rules.tuples_become_lists && !is_dict && first.keys.empty() ? Value::Kind::List : first.kind);
  batch.keys = first.keys;
  batch.text = first.text;
  for (int field = 0; field < first.size(); ++field) {
    // As `[sample[key] for sample in samples]` and `zip(*samples)` give them.
    Value fields(is_dict ? Value::Kind::List : Value::Kind::Tuple);
    for (const Value& sample : samples.items) {
      const Value* found = is_dict ? sample.find(first.keys[size_t(field)]) : &sample[field];
      if (found == nullptr) reject("KeyError", "collate/missing-key", {{"key", first.keys[size_t(field)]}});
      fields.add(*found);
    }
    batch.add(batch_samples(args, fields, rules));
  }
  return batch;
}

}  // namespace opscope
