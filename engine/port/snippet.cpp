#include "port/snippet.hpp"

#include <algorithm>
#include <utility>

#include "inspect/explanation.hpp"
#include "port/fields.hpp"
#include "port/python_text.hpp"
#include "port/translate.hpp"
#include "port/values.hpp"

namespace opscope::port {
namespace {

/// Where each object is now, in some run.
class Places {
 public:
  int& operator[](int object) {
    if (size_t(object) >= slots_.size()) slots_.resize(size_t(object) + 1, -1);
    return slots_[size_t(object)];
  }
  int count() const { return int(slots_.size()); }

  Slots of(const std::vector<int>& objects) {
    Slots slots;
    for (const int object : objects) slots.push_back((*this)[object]);
    return slots;
  }

  Call placed(const Snippet::Action& action) {
    Call call = action.call;
    each_tensor(call, [&](int64_t& tensor) { tensor = (*this)[action.arguments[size_t(tensor)]]; });
    return call;
  }

 private:
  Slots slots_;
};

/// Runs the source and its port side by side, so that each call is translated with the values that it gets.
class SnippetPorter {
 public:
  SnippetPorter(const Snippet& snippet, const std::string& framework, const SnippetLayout& layout)
      : snippet_(snippet),
        framework_(framework),
        layout_(layout),
        speller_(framework, {}),
        source_(snippet.input_values()),
        port_(given_inputs()) {
    const std::vector<int> inputs = snippet.input_objects();
    for (int slot = 0; slot < int(inputs.size()); ++slot) {
      in_source_[inputs[size_t(slot)]] = slot;
      if (layout.inputs_given) place(inputs[size_t(slot)], slot);
    }
    for (size_t i = 0; i < snippet.actions.size(); ++i) {
      for (const int object : snippet.actions[i].arguments) last_use_[object] = int(i);
    }
    Run whole(snippet.input_values());
    whole.perform(snippet.script(-1));
    options_ = {layout.without_einsum,
                std::ranges::any_of(whole.steps(), [](const Step& step) { return step.written >= 0; })};
  }

  SnippetPort run() {
    std::vector<int> ends;
    size_t next = 0;
    for (const int end : layout_.group_ends) {
      for (; next < size_t(end); ++next) port_action(next);
      group_start_ = port_.steps().size();
      ends.push_back(int(group_start_));
    }
    verify();
    PythonWriter writer(port_, names_, layout_.reserved);
    for (const int end : ends) result_.code.push_back(writer.write_until(size_t(end)));
    result_.imports = writer.imports();
    return result_;
  }

 private:
  Tensors given_inputs() const {
    Tensors inputs = layout_.inputs_given ? snippet_.input_values() : Tensors();
    for (Tensor& input : inputs) input = converted(input, stored_dtype(speller_.target(), input.dtype));
    return inputs;
  }

  const std::string& name_of(int object) const {
    static const std::string none;
    return size_t(object) < layout_.names.size() ? layout_.names[size_t(object)] : none;
  }

  bool is_wanted(int object) { return !name_of(object).empty() || last_use_[object] > int(action_); }

  /// Whether the step that made this slot may assign to `name`, without hiding what a later step uses.
  bool can_take_name(int slot, const std::string& name) const {
    const auto is_hidden = [&](int other) { return other != slot && names_[size_t(other)] == name; };
    for (size_t i = port_.steps().size(); i-- > group_start_;) {
      const Step& step = port_.steps()[i];
      if (std::ranges::count(step.results, slot) > 0) return true;
      if (std::ranges::any_of(step.arguments, is_hidden) || std::ranges::any_of(step.results, is_hidden))
        return false;
    }
    return slot < port_.input_count() && port_.steps().empty();
  }

  /// Two objects never have one slot, since either's name may be assigned again.
  void place(int object, int slot) {
    const std::string& name = name_of(object);
    names_.resize(size_t(port_.size()));
    const int holder = holders_[slot];
    const bool is_free = holder < 0 || !is_wanted(holder);
    const bool keeps_name = !name.empty() && names_[size_t(slot)] == name;
    if (!keeps_name && !(is_free && (name.empty() || can_take_name(slot, name)))) {
      slot = port_.record_alias(slot);
      names_.emplace_back();
    }
    names_[size_t(slot)] = name;
    holders_[slot] = object;
    in_port_[object] = slot;
  }

  Slots adopt(const Spelling& spelling, const Slots& inputs) {
    result_.hazards |= spelling.hazards;
    return spelling.script.outputs.empty() ? Slots() : port_.perform(spelling.script, inputs);
  }

  void write_out(int object) {
    const std::optional<Random>& drawn = snippet_.actions[action_].drawn;
    place(object, adopt(translate_values(source_[in_source_[object]], framework_, drawn), {})[0]);
    literals_.push_back(object);
  }

  /// A literal that is only handed to a constructor or a cast is written once, as the result.
  bool only_converts_literal(const Snippet::Action& action, const Program& program) {
    if (action.arguments.size() != 1 || action.results.size() != 1 || written_argument(program) >= 0)
      return false;
    const int object = action.arguments[0];
    for (int id = 1; id < program.size(); ++id) {
      const Node& node = program[id].node();
      if (!only_moves(node) || node.layout.shape != program[0].shape() ||
          node.layout.strides != program[0].layout().strides)
        return false;
    }
    return name_of(object).empty() && last_use_[object] == int(action_) &&
           (in_port_[object] < 0 || std::ranges::count(literals_, object) > 0);
  }

  /// A target without arrays of its own is fed from NumPy, where an input is also given its shape.
  std::string framework_for(const Snippet::Action& action, const Program& program) {
    const bool shapes_input = !speller_.target().has_operators && program.size() == 2 &&
                              action.arguments.size() == 1 && program[1].node().as<Reshape>() &&
                              name_of(action.arguments[0]).empty() && !port_.steps().empty() &&
                              port_.steps().back().arguments.empty() &&
                              port_.steps().back().results == Slots{in_port_[action.arguments[0]]};
    return shapes_input ? "numpy" : framework_;
  }

  /// Whether the first argument is a new tensor that nothing else will read, so that it needs no copy.
  bool is_scratch(const Snippet::Action& action) {
    if (action.arguments.empty() || is_wanted(action.arguments[0])) return false;
    const int slot = in_port_[action.arguments[0]];
    const auto reads_it = [&](const Step& step) { return std::ranges::count(step.arguments, slot) > 0; };
    const auto creates_it = [&](const Step& step) {
      return step.arguments.empty() && step.results == Slots{slot};
    };
    return std::ranges::count(action.arguments, action.arguments[0]) == 1 &&
           std::ranges::any_of(port_.steps(), creates_it) && std::ranges::none_of(port_.steps(), reads_it);
  }

  void port_action(size_t index) {
    action_ = index;
    const Snippet::Action& action = snippet_.actions[index];
    const std::vector<const Tensor*> arguments = pointers_to(action.values);
    Lowered lowered(arguments);
    lower(action.call, lowered);
    const Program& program = lowered.program;
    const bool folds = only_converts_literal(action, program);

    Slots results;
    const int written = written_argument(program);
    if (!folds) {
      for (const int object : action.arguments) {
        if (in_port_[object] < 0) write_out(object);
      }
      const Slots inputs = in_port_.of(action.arguments);
      Spelling spelling = translate(action.call, source_.tensors(in_source_.of(action.arguments)),
                                    port_.tensors(inputs), framework_for(action, program), options_);
      const bool in_place = written >= 0 && shares_as_source(action.arguments[size_t(written)]) &&
                            write_in_place(spelling, written);
      if (written < 0 && is_scratch(action)) write_in_place(spelling, 0);
      results = adopt(spelling, inputs);
      if (written >= 0 && !in_place) store(action.arguments[size_t(written)], results.back());
    }
    source_.perform(in_source_.placed(action));
    const Slots& made = source_.steps().back().results;
    for (size_t i = 0; i < made.size() && i < action.results.size(); ++i) {
      const int object = action.results[i];
      in_source_[object] = made[i];
      if (folds)
        write_out(object);
      else if (written < 0 || object != action.arguments[size_t(written)])
        place(object, results[i]);
      if (program.size() == 1 && program[0].node().as<Constant>()) literals_.push_back(object);
    }
  }

  /// The objects that are still wanted, and share storage with this one.
  std::vector<int> sharers(int object, Places& places, const Run& run) {
    std::vector<int> found;
    for (int other = 0; other < places.count(); ++other) {
      if (other != object && places[other] >= 0 && is_wanted(other) &&
          run.share_storage(places[other], places[object]))
        found.push_back(other);
    }
    return found;
  }

  bool shares_as_source(int object) {
    return !port_[in_port_[object]].overlaps_itself() &&
           sharers(object, in_source_, source_) == sharers(object, in_port_, port_);
  }

  /// Turns "copy x, then write into the copy" into the write alone.
  bool write_in_place(Spelling& spelling, int argument) {
    Script& script = spelling.script;
    if (script.outputs.empty()) return false;
    Run trial(port_.tensors(in_port_.of(snippet_.actions[action_].arguments)));
    const Slots outputs = trial.perform(script);
    const std::vector<Step>& steps = trial.steps();
    const auto copying = std::ranges::find(steps, Slots{outputs.back()}, &Step::results);
    if (copying == steps.end() || copying->arguments != Slots{argument} ||
        steps.back().written != outputs.back())
      return false;

    const auto reads_original = [&](const Step& step) {
      return std::ranges::count(step.arguments, argument) > 0;
    };
    const bool only_copies = trial[argument].shape == trial[outputs.back()].shape &&
                             trial[argument].dtype == trial[outputs.back()].dtype;
    if (!only_copies || std::any_of(copying + 1, steps.end(), reads_original)) return false;

    const int copy = outputs.back();
    const auto renumber = [&](auto& slot) { slot = slot == copy ? argument : slot > copy ? slot - 1 : slot; };
    script.calls.erase(script.calls.begin() + (copying - steps.begin()));
    for (Call& call : script.calls) each_tensor(call, renumber);
    std::ranges::for_each(script.outputs, renumber);
    return true;
  }

  /// Gives an object its new value: by name where nothing else sees it, else in place.
  void store(int object, int value) {
    if (sharers(object, in_source_, source_).empty()) return place(object, value);
    const Value fields =
        fields_of({{"x", Value::tensor(in_port_[object])}, {"values", Value::tensor(value)}});
    if (!shares_as_source(object) || !speller_.perform("assign", fields, port_))
      unmodelled("port/aliasing", {{"framework", dialect_named(framework_).title}});
  }

  void verify() {
    if (speller_.target().check_program != nullptr) speller_.target().check_program(port_);
    if ((result_.hazards & OtherRandomValues) != 0) return;
    for (int object = 0; object < in_port_.count(); ++object) {
      if (name_of(object).empty() || in_port_[object] < 0) continue;
      const Tensor& wanted = source_[in_source_[object]];
      const Tensor& got = port_[in_port_[object]];
      if (got.shape != wanted.shape ||
          (wanted.has_values() && got.has_values() && first_different_cell(wanted, got) >= 0)) {
        unmodelled("port/values-drift", {{"name", name_of(object).c_str()}});
      }
    }
  }

  const Snippet& snippet_;
  const std::string& framework_;
  const SnippetLayout& layout_;
  Speller speller_;
  Options options_;
  Run source_;
  Run port_;
  Places in_source_;
  Places in_port_;
  /// By object: the last action that reads it.
  Places last_use_;
  /// By the port's slot.
  std::vector<std::string> names_;
  /// By the port's slot: the object that it was last given to.
  Places holders_;
  std::vector<int> literals_;
  size_t action_ = 0;
  /// The first of the port's steps in the group that is being ported.
  size_t group_start_ = 0;
  SnippetPort result_;
};

template <class Visit>
void each_input(const Snippet& snippet, Visit visit) {
  Places seen;
  for (const Snippet::Action& action : snippet.actions) {
    for (size_t i = 0; i < action.arguments.size(); ++i) {
      if (std::exchange(seen[action.arguments[i]], 1) < 0) visit(action.arguments[i], action.values[i]);
    }
    for (const int object : action.results) seen[object] = 1;
  }
}

}  // namespace

std::vector<int> Snippet::input_objects() const {
  std::vector<int> objects;
  each_input(*this, [&](int object, const Tensor& /*value*/) { objects.push_back(object); });
  return objects;
}

Tensors Snippet::input_values() const {
  Tensors values;
  each_input(*this, [&](int /*object*/, const Tensor& value) { values.push_back(value); });
  return values;
}

Script Snippet::script(int output_object) const {
  Script result;
  Places places;
  for (const int object : input_objects()) places[object] = result.input_count++;
  int next = result.input_count;
  for (const Action& action : actions) {
    result.calls.push_back(places.placed(action));
    for (const int object : action.results) places[object] = next++;
  }
  if (output_object >= 0) result.outputs = {places[output_object]};
  return result;
}

SnippetPort port_snippet(const Snippet& snippet, const std::string& framework, const SnippetLayout& layout) {
  return SnippetPorter(snippet, framework, layout).run();
}

}  // namespace opscope::port
