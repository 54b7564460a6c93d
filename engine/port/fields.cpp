#include "port/fields.hpp"

#include <algorithm>

#include "inspect/describe.hpp"
#include "port/pure.hpp"
#include "port/python_text.hpp"
#include "port/values.hpp"
#include "port/views.hpp"

namespace opscope::port {
namespace {

Value list_of(const Ints& numbers) {
  Value list = numbers;
  list.kind = Value::Kind::List;
  return list;
}

/// An argument, or the Python number that stands for a constant.
Value operand(Ref ref) {
  if (const std::optional<Scalar> number = scalar_behind(ref)) return python_number(*number, ref.dtype());
  return ref.node().as<View>() ? operand(ref.node().inputs[0]) : Value(ref);
}

Value operands(const Refs& refs, size_t first = 0) {
  Value list = Value::list();
  for (size_t i = first; i < refs.size(); ++i) list.add(operand(refs[i]));
  return list;
}

class Describer {
 public:
  Describer(const Node& node, Wording& wording) : node_(node), shape_(node.layout.shape), wording_(wording) {}

  void operator()(const auto& /*op*/) const {}

  void operator()(const Constant& op) const {
    if (op.values.size() > 1 && std::ranges::count(op.values, op.values[0]) == int64_t(op.values.size()))
      filled(op.values[0]);
    if (op.values.empty()) return filled(0);
    offer("literal");
    set({{"values", nested_values(node_.layout.dtype, shape_, op.values)}});
  }

  void operator()(const Sequence& op) const {
    const bool whole = op.start.real == double(op.start.integer) && op.step.real == double(op.step.integer);
    const Scalar start = whole ? Scalar(op.start.integer) : Scalar(op.start.real);
    const Scalar step = whole ? Scalar(op.step.integer) : Scalar(op.step.real);
    // Half a step short of the next value, rounding cannot change the count.
    Value bounds = Value::list(
        {start, start + step * (whole ? Scalar(shape_[0]) : Scalar(double(shape_[0]) - 0.5)), step});
    if (step == 1) bounds.items.pop_back();
    if (step == 1 && start == 0) bounds.items.erase(bounds.items.begin());
    offer("range");
    set({{"bounds", bounds}});
  }

  void operator()(const Random& op) const {
    offer(op.kind == Random::Kind::Integer  ? "random_integers"
          : op.kind == Random::Kind::Normal ? "random_normal"
                                            : "random_uniform");
    set({{"low", int64_t(op.first)}});
    set({{"high", int64_t(op.second)}});
  }

  void operator()(const View& op) const {
    if (const std::optional<Update> update = as_update(node_)) {
      offer("update");
      set({{"base", operand(update->base)}});
      set({{"key", subscript_of(update->view.node()).value_or(Value())}});
      return set({{"values", operand(update->values)}});
    }
    if (const std::optional<Scalar> number = scalar_behind(node_.inputs[0])) return filled(*number);
    if (const std::optional<Ints> order = permutation_of(node_)) {
      offer("permute");
      set({{"order", *order}});
    }
    if (keeps_order(node_)) return unit_axes(op);
    if (only_broadcasts(node_)) offer("broadcast");
    if (const std::optional<Value> key = subscript_of(node_)) slices(op, *key);
    if (op.slides >= 0 && op.follows == Ints::range(0, shape_.size() - 1) && op.start.all_equal(0) &&
        op.step.all_equal(1)) {
      offer("sliding_windows");
      set({{"size", shape_[-1]}});
      set({{"axis", op.slides}});
    }
  }

  void operator()(const Reshape& /*op*/) const { offer("reshape"); }

  void operator()(const Cast& /*op*/) const {
    if (const std::optional<Scalar> number = scalar_behind(node_.inputs[0])) return filled(*number);
    offer(node_.inputs[0].dtype() == node_.layout.dtype ? "copy" : "cast");
  }

  void operator()(const Window& /*op*/) const { add_window_fields(node_, wording_); }

  void operator()(const Gather& op) const { addressed("gather", op.addressing, ""); }

  void operator()(const Scatter& op) const {
    set({{"updates", operand(node_.inputs[1])}});
    set({{"include_old", Value(op.include_old)}});
    addressed("scatter", op.addressing, (std::string(".") + name_of(op.combiner)).c_str());
  }

  void operator()(const Contract& op) const {
    if (is_matrix_product(op)) offer("matmul");
    // Ellipsis axes get letters that the equation does not use.
    Contract lettered = op;
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const std::string used = joined(op.names, " ");
    const char* next = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (std::string& name : lettered.names) {
      if (name.size() == 1 && is_letter(name[0])) continue;
      while (*next != 0 && used.find(*next) != std::string::npos) ++next;
      if (*next == 0) return;
      name = *next++;
    }

    offer("einsum");
    set({{"equation", lettered.equation().c_str()}});
  }

  void operator()(const Pad& op) const {
    offer("pad.", name_of(op.mode));
    Value pairs = Value::list();
    Ints from_first;
    Ints from_last;
    for (int axis = 0; axis < shape_.size(); ++axis) {
      pairs.add(list_of({op.before[axis], op.after[axis]}));
      from_first = from_first + Ints{op.before[axis], op.after[axis]};
      from_last = Ints{op.before[axis], op.after[axis]} + from_last;
    }
    set({{"pairs", pairs}});
    set_list("from_first", from_first);
    set_list("befores_afters", op.before + op.after);
    for (int axes = shape_.size(); axes > 0 && from_last.slice(2 * int64_t{axes}).all_equal(0); --axes) {
      const Ints last = from_last.slice(0, 2 * int64_t{axes});
      if (axes <= 3) set({{axes == 1 ? "last_1" : axes == 2 ? "last_2" : "last_3", last}});
      if (axes == 1 || !from_last.slice(2 * int64_t{axes} - 2).all_equal(0)) set({{"from_last", last}});
    }
    set({{"value", python_number(op.fill, node_.layout.dtype)}});
    if (op.fill.real != 0) set({{"fill", python_number(op.fill, node_.layout.dtype)}});
  }

  void operator()(const Collate& op) const {
    offer(std::ranges::all_of(node_.inputs, [&](Ref sample) { return sample.shape() == op.sample_shape; })
              ? "stack"
              : "pad_batch");
    set({{"axis", op.axis}});
    set({{"batch_first", Value(op.axis == 0)}});
    set({{"value", op.fill.real}});
  }

  void operator()(const Concat& op) const {
    offer("concat");
    set({{"axis", op.axis}});
  }

  void operator()(const Elementwise& op) const { offer(name_of(op.function)); }

  void operator()(const Reduce& op) const {
    if (op.axes.empty()) return;
    offer("reduce.", name_of(op.reduction.reducer));
    set_axes(op.axes);
  }

 private:
  void offer(const char* first, const char* second = "", const char* third = "") const {
    wording_.offer(first, second, third);
  }
  void set(Details fields) const { wording_.set(fields); }
  void set_list(const char* name, const Ints& numbers) const { wording_.set_list(name, numbers); }

  void set_axes(const Ints& axes) const {
    set_list("axes", axes);
    wording_.set_each("axis_or_axes", axes);
    if (axes.size() == 1) set({{"axis", axes[0]}});
  }

  void filled(const Scalar& value) const {
    if (value.real == 0 || value.real == 1) offer(value.real == 0 ? "zeros" : "ones");
    offer("full");
    set({{"value", python_number(value, node_.layout.dtype)}});
  }

  void unit_axes(const View& op) const {
    const Ints& from = node_.inputs[0].shape();
    Ints gone;
    for (int axis = 0; axis < from.size(); ++axis) {
      if (op.follows[axis] < 0) gone.push_back(axis);
    }
    const Ints added = Ints::range(0, shape_.size()).without(op.follows);
    const bool squeezes = added.empty() && from.without(gone) == shape_;
    const Ints& axes = squeezes ? gone : added;
    if (!axes.empty() && (squeezes || shape_.without(added) == from)) {
      offer(squeezes ? "squeeze" : "unsqueeze");
      set_axes(axes);
    }
    offer("reshape");
  }

  void slices(const View& op, const Value& key) const {
    set({{"key", key}});
    offer("slice");
    if (op.follows != Ints::range(0, shape_.size())) return;
    Ints axes;
    Ints ends;
    for (int axis = 0; axis < shape_.size(); ++axis) {
      if (shape_[axis] == node_.inputs[0].dim(axis) && op.step[axis] == 1) continue;
      const int64_t end = op.start[axis] + shape_[axis] * op.step[axis];
      axes.push_back(axis);
      ends.push_back(end < 0 ? -node_.inputs[0].dim(axis) - 1 : end);
    }
    if (shape_ == node_.inputs[0].shape()) offer("flip");
    set_list("axes", axes);
    set_list("starts", op.start.pick(axes));
    set_list("ends", ends);
    set_list("steps", op.step.pick(axes));
  }

  void addressed(const char* verb, const Addressing& op, const char* suffix) const {
    const Value indices = operands(node_.inputs, first_index_input(node_));
    set({{"axis", op.axis}, {"batch", op.batch_axes}, {"index", indices[0]}, {"indices", indices}});
    if (op.form == Addressing::Form::Elements) return offer(verb, "_elements", suffix);
    if (op.batch_axes == 0) {
      Value key = Value::tuple({});
      while (key.size() < op.axis) key.add(whole_slice());
      for (const Value& index : indices.items) key.add(index);
      set({{"key", key}});
    }
    if (indices.size() == 1) offer(verb, "_slices", suffix);
    if (op.axis == op.batch_axes) offer(verb, "_tuples", suffix);
    if (op.batch_axes == 0) offer(verb, "_subscript", suffix);
  }

  static bool is_matrix_product(const Contract& op) {
    if (op.operands.size() != 2 || op.summed().size() != 1) return false;
    const Ints& a = op.operands[0];
    const Ints& b = op.operands[1];
    const int64_t inner = op.summed()[0];
    if (a.empty() || b.empty() || a.has_repeats() || b.has_repeats() || a[-1] != inner ||
        b[b.size() == 1 ? -1 : -2] != inner)
      return false;
    const Ints a_batch = a.slice(0, -2);
    const Ints b_batch = b.slice(0, -2);
    const Ints& batch = a_batch.size() > b_batch.size() ? a_batch : b_batch;
    const bool aligned = batch.slice(batch.size() - a_batch.size()) == a_batch &&
                         batch.slice(batch.size() - b_batch.size()) == b_batch;
    return aligned && !op.output.has_repeats() && op.output == batch + a.slice(-2, -1) + b.slice(1).slice(-1);
  }

  const Node& node_;
  const Ints& shape_;
  Wording& wording_;
};

}  // namespace

void Wording::offer(const char* first, const char* second, const char* third) {
  idioms.add(first).items.back().text.append(second).append(third);
}

void Wording::set(Details more) {
  for (const Detail& field : more) fields.add(field.name(), field.value());
}

void Wording::set_list(const char* name, const Ints& numbers) { fields.add(name, list_of(numbers)); }

void Wording::set_each(const char* name, const Ints& numbers) {
  fields.add(name, !numbers.empty() && numbers.all_equal(numbers[0]) ? Value(numbers[0]) : Value(numbers));
}

Value fields_of(Details fields) {
  Wording wording;
  wording.set(fields);
  return wording.fields;
}

Wording wording_for(const Node& node) {
  Wording wording;
  wording.set({{"dtype", node.layout.dtype}, {"shape", node.layout.shape}});
  wording.set_list("shape_list", node.layout.shape);
  if (!as_update(node)) {
    const Value all = operands(node.inputs);
    wording.set({{"operands", all}});
    for (int i = 0; i < std::min(all.size(), 3); ++i)
      wording.set({{i == 0 ? "x" : i == 1 ? "y" : "z", all[i]}});
  }
  std::visit(Describer(node, wording), node.op);
  return wording;
}

}  // namespace opscope::port
