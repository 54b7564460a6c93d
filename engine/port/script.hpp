#pragma once

#include "dialects/call.hpp"

namespace opscope::port {

using Tensors = std::vector<Tensor>;
using Slots = std::vector<int>;
/// Not `std::vector<bool>`, which is kilobytes of code.
using Flags = std::vector<int>;

/// Calls in a row. Their `Value::tensor(i)` is a slot: the inputs come first, then each call's results.
struct Script {
  int input_count = 0;
  std::vector<Call> calls = {};
  /// Left empty, they are the last call's results.
  Slots outputs = {};
};

struct Step {
  /// Its tensors are slots.
  Call call;
  /// The slot of each of the program's arguments.
  Slots arguments;
  Slots results;
  std::shared_ptr<const Lowered> lowered;
  /// The slot that the call writes to in place, or -1.
  int written = -1;
};

/// Calls being run, with every tensor kept. It never writes to the tensors that it was given.
class Run {
 public:
  /// Results of more elements are shape-only, so that real model sizes are answered at once.
  static constexpr int64_t most_elements = int64_t{1} << 22;

  explicit Run(Tensors inputs);

  /// The result, whose tensors are slots. A call that only writes gives the tensor that it wrote to.
  Value perform(const Call& call);
  /// Runs a script on these slots, and returns its outputs' slots.
  Slots perform(const Script& script, const Slots& inputs);
  /// The same, on this run's own inputs.
  Slots perform(const Script& script);

  /// Keeps a call that was refused, so that it can be written out. Returns a slot for its result.
  int record_refused(const Call& call);

  /// A second slot for the same tensor, made by a step without a call: `b = a`.
  int record_alias(int slot);
  /// Known for shape-only tensors too.
  bool share_storage(int a, int b) const { return owners_[size_t(a)] == owners_[size_t(b)]; }

  Script script(const Slots& outputs) const;
  Tensors tensors(const Slots& chosen) const;
  const Tensor& operator[](int slot) const { return slots_[size_t(slot)]; }
  int size() const { return int(slots_.size()); }
  int input_count() const { return input_count_; }
  const std::vector<Step>& steps() const { return steps_; }

 private:
  void take_own_copy(const Tensor& tensor);

  int input_count_;
  Tensors slots_;
  /// By slot: a number for its storage.
  Slots owners_;
  int next_owner_;
  std::vector<Step> steps_;
  std::vector<const Storage*> borrowed_;
};

/// A script of one call, whose tensors are its inputs.
Script script_of(const Call& call, int input_count);
Slots first_slots(int count);
/// The tensors in a value, in order of appearance.
Slots slots_in(const Value& value);
/// The arguments that a program writes to in place.
Slots written_arguments(const Program& program);
/// The first of those, or -1.
int written_argument(const Program& program);

template <class Visit>
void each_tensor(Value& value, Visit&& visit) {
  if (value.is_tensor()) visit(value.integer);
  for (Value& item : value.items) each_tensor(item, visit);
}

/// In the order in which JavaScript numbers them.
template <class Visit>
void each_tensor(Call& call, Visit&& visit) {
  for (Value* part :
       {&call.arguments.positional, &call.arguments.keywords, &call.init.positional, &call.init.keywords})
    each_tensor(*part, visit);
}

}  // namespace opscope::port
