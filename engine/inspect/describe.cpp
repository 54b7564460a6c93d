#include "inspect/describe.hpp"

#include <array>
#include <utility>

#include "ops/contract_plan.hpp"

namespace opscope {
namespace {

/// More than a picture can show.
constexpr size_t most_sources = 4096;
constexpr int most_arrows = 1 << 16;

template <class Enum, size_t Count>
const char* word(Enum value, const char* const (&words)[Count]) {
  return words[size_t(value)];
}

template <class Items>
Value list_of(const Items& items) {
  Value list = Value::list();
  for (const auto& item : items) list.add(item);
  return list;
}

Value describe(const WindowAxis& along) {
  Value out = Value::dict();
  out.add("axis", along.axis)
      .add("size", along.size)
      .add("stride", along.stride)
      .add("dilation", along.dilation);
  out.add("padBefore", along.pad_before).add("padAfter", along.pad_after).add("count", along.count);
  out.add("countedFrom", double(along.counted_from)).add("countedTo", double(along.counted_to));
  out.add("adaptive", along.adaptive);
  return out;
}

Value describe(const Addressing& addressing) {
  Value out = Value::dict();
  out.add("form", word(addressing.form, {"elements", "slices"}))
      .add("axis", addressing.axis)
      .add("batchAxes", addressing.batch_axes);
  out.add("negative", word(addressing.rules.negative, {"wrap", "outOfRange"}));
  return out.add("outOfRange",
                 word(addressing.rules.out_of_range, {"error", "drop", "clamp", "wrap", "stop"}));
}

void add_fields(const auto& /*op*/, Value& /*out*/) {}

void add_fields(const Window& op, Value& out) {
  Value axes = Value::list();
  for (const WindowAxis& along : op.axes) axes.add(describe(along));
  out.add("axes", axes)
      .add("reducer", name_of(op.reduction.reducer))
      .add("divisor", op.divisor ? Value(*op.divisor) : Value());
}

void add_fields(const Gather& op, Value& out) { out.add("addressing", describe(op.addressing)); }

void add_fields(const Scatter& op, Value& out) {
  out.add("addressing", describe(op.addressing))
      .add("combiner", name_of(op.combiner))
      .add("includeOld", op.include_old);
}

void add_fields(const Contract& op, Value& out) {
  Value names = Value::list();
  for (const std::string& name : op.names) names.add(name.c_str());
  out.add("operands", list_of(op.operands))
      .add("output", op.output)
      .add("names", names)
      .add("sizes", list_of(op.sizes));
}

void add_fields(const Pad& op, Value& out) {
  out.add("before", op.before).add("after", op.after).add("mode", name_of(op.mode)).add("fill", op.fill.real);
}

void add_fields(const Collate& op, Value& out) {
  out.add("axis", op.axis)
      .add("sampleShape", op.sample_shape)
      .add("padFirst", op.pad_first)
      .add("fill", op.fill.real);
}

void add_fields(const Concat& op, Value& out) { out.add("axis", op.axis); }

void add_fields(const Elementwise& op, Value& out) { out.add("function", name_of(op.function)); }

void add_fields(const Reduce& op, Value& out) {
  out.add("axes", op.axes).add("reducer", name_of(op.reduction.reducer));
}

void add_fields(const View& op, Value& out) {
  out.add("follows", op.follows).add("start", op.start).add("step", op.step).add("slides", op.slides);
}

Value describe(const Node& node) {
  Value inputs = Value::list();
  for (const Ref input : node.inputs) inputs.add(input.id());
  Value out = Value::dict();
  out.add("id", node.id).add("inputs", inputs).add("owner", node.owner).add("dtype", node.layout.dtype);
  out.add("shape", node.layout.shape).add("strides", node.layout.strides).add("offset", node.layout.offset);
  out.add("op", word(node.op.index(), {"input", "constant", "sequence", "random", "view", "reshape", "cast",
                                       "assign", "window", "windowIndices", "gather", "scatter", "contract",
                                       "pad", "collate", "concat", "elementwise", "reduce"}));
  std::visit([&](const auto& op) { add_fields(op, out); }, node.op);
  return out;
}

Value describe_plan(const Contract& op, ContractionOrder order) {
  const ContractionPlan plan = plan_contraction(op, order);
  std::vector<Ints> labels = op.operands;
  Value steps = Value::list();
  for (const ContractionStep& step : plan.steps) {
    Contract part = op;
    part.operands.clear();
    for (const int operand : step.operands) part.operands.push_back(labels[size_t(operand)]);
    part.output = labels.emplace_back(step.labels);
    steps.add(Value::dict()
                  .add("operands", list_of(step.operands))
                  .add("equation", part.equation().c_str())
                  .add("flops", step.flops)
                  .add("elements", step.elements));
  }
  return Value::dict()
      .add("steps", steps)
      .add("flops", plan.flops)
      .add("largestIntermediate", plan.largest_intermediate);
}

}  // namespace

const char* name_of(Reducer reducer) {
  return word(reducer, {"max", "min", "sum", "mean", "product", "argmax", "argmin"});
}

const char* name_of(Combiner combiner) {
  return word(combiner, {"replace", "add", "multiply", "max", "min", "mean"});
}

const char* name_of(PadMode mode) { return word(mode, {"constant", "edge", "reflect", "symmetric", "wrap"}); }

Value describe(const Note& note) { return Value::dict().add("rule", note.rule).add("details", note.details); }

Value describe(const std::vector<Note>& notes) {
  Value all = Value::list();
  for (const Note& note : notes) all.add(describe(note));
  return all;
}

Value describe(const Failure& failure) {
  return describe(failure.note)
      .add("kind", word(failure.kind, {"rejected", "absent", "unmodelled", "limit"}))
      .add("type", failure.type);
}

Value describe(const Explanation& explanation) {
  const Program& program = explanation.program();
  Value nodes = Value::list();
  for (int id = 0; id < program.size(); ++id) nodes.add(describe(program[id].node()));
  const std::optional<Failure>& failure = explanation.failure();
  // The nodes are most of the reply, so they are moved from one level to the next.
  Value about = Value::dict();
  about.add(Value("nodes"), std::move(nodes));
  about.add("outputs", list_of(program.outputs)).add("quirks", describe(explanation.quirks()));
  Value out = Value::dict();
  out.add(Value("program"), std::move(about)).add("error", failure ? describe(*failure) : Value());
  out.add("hasValues", explanation.has_values()).add("unspecified", explanation.unspecified());
  return out;
}

Value describe_trace(Explanation& explanation, const Node& node, int64_t cell) {
  const Trace trace = explanation.trace(node, cell, most_sources);
  Value out = Value::list();
  out.items.reserve(2 + 6 * trace.sources.size());
  out.add(trace.divisor ? Value(*trace.divisor) : Value()).add(trace.truncated);
  for (const Source& source : trace.sources) {
    const int input = node.inputs[size_t(source.input)].id();
    const Tensor& tensor = explanation.tensor(input);
    const int64_t read = cell_of(source.position, tensor.shape);
    out.add(input).add(read).add(Value(source.position)).add(int(source.role)).add(source.term);
    out.add(read >= 0 && tensor.has_values() ? Value(tensor.at(source.position).real) : Value());
  }
  return out;
}

Value describe_arrows(Explanation& explanation, const Node& node) {
  if (!node.as<Gather>()) require_op<Scatter>(node);
  const Inputs inputs = explanation.inputs_of(node);
  const Inputs indices = inputs.from(int(first_index_input(node)));
  Value arrows = Value::list();
  if (!indices.have_values()) return arrows;
  each_arrow(addressing_of(node), inputs[0], indices, [&](const Ints& /*position*/, const Arrow& arrow) {
    Value out = Value::dict();
    out.add("cell", arrows.size())
        .add("index", arrow.index)
        .add("target", arrow.lands() ? cell_of(arrow.target, inputs[0].shape) : -1);
    arrows.add(out.add("fate", word(arrow.fate, {"direct", "wrapped", "clamped", "dropped", "refused"})));
    return arrows.size() < most_arrows;
  });
  return arrows;
}

Value describe_plans(const Node& node) {
  const Contract& op = require_op<Contract>(node);
  return Value::dict()
      .add("default", describe_plan(op, op.framework_order))
      .add("best", describe_plan(op, ContractionOrder::Best));
}

}  // namespace opscope
