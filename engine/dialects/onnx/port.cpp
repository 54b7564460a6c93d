#include <algorithm>

#include "port/python_text.hpp"
#include "port/target.hpp"

namespace opscope::port {
namespace {

std::string type_name(std::string dtype) {
  for (char& c : dtype) c = c >= 'a' ? char(c - 'a' + 'A') : c;
  return dtype == "FLOAT32" ? "FLOAT" : dtype == "FLOAT64" ? "DOUBLE" : dtype;
}

/// The reference evaluator's Gather raises unless its indices are contiguous, and its views are NumPy's.
bool may_be_strided(const Run& run, int slot) {
  Flags strided(size_t(run.size()), 0);
  for (const Step& step : run.steps()) {
    int any = step.call.name == "Transpose" || step.call.name == "Slice" ? 1 : 0;
    for (const int argument : step.arguments) any |= strided[size_t(argument)];
    for (const int result : step.results) strided[size_t(result)] = any;
  }
  return strided[size_t(slot)] != 0;
}

/// A line that makes a node, and an expression that runs it.
std::string write_node(const Run& run, const Step& step, const std::vector<std::string>& inputs,
                       const std::vector<std::string>& attributes) {
  std::vector<std::string> names;
  std::vector<std::string> feeds;
  for (const std::string& input : inputs) {
    const char letter = char('a' + feeds.size() % 26);
    names.push_back(input == "None" ? "''"
                                    : spliced({"'", {&letter, 1}, std::string(feeds.size() / 26, '_'), "'"}));
    if (input != "None") feeds.push_back(spliced({names.back(), ": ", input}));
  }
  if (step.call.name == "Gather" && step.arguments.size() == 2 && may_be_strided(run, step.arguments[1]))
    feeds.back() += ".copy()";
  const bool has_two = step.results.size() > 1;
  std::string text = spliced({"node = onnx.helper.make_node('", step.call.name, "', [", joined(names),
                              has_two ? "], ['y', 'i']" : "], ['y']"});
  for (const std::string& attribute : attributes) {
    if (attribute.starts_with("to='"))
      text += ", to=onnx.TensorProto." + type_name(attribute.substr(4, attribute.size() - 5));
    else if (!attribute.starts_with("outputs="))
      text += ", " + attribute;
  }
  return spliced({text, ")\nReferenceEvaluator(node).run(None, {", joined(feeds), has_two ? "})" : "})[0]"});
}

/// Where the reference evaluator raises, although the specification has an answer.
bool is_beyond_reference(const Node& node) {
  if (is_integer_power(node)) return !is_unsigned(node.inputs[1].dtype());
  if ((!node.as<Gather>() && !node.as<Scatter>()) || addressing_of(node).form != Addressing::Form::Elements)
    return false;
  // It scatters with a loop for each rank, and gathers with `numpy.choose`, which takes few choices.
  return node.as<Scatter>() ? node.layout.rank() > 4 : node.inputs[0].dim(addressing_of(node).axis) >= 32;
}

/// Ported code runs on the reference evaluator, which does not follow the specification everywhere.
Hazards reference_risks(const Step& step) {
  if (step.call.framework != "onnx") return 0;
  const Program& program = step.lowered->program;
  const auto is_array = [](const Value& input) { return input.is_tensor() || input.is_none(); };
  const auto is_empty = [&](int id) { return program[id].size() == 0; };
  if (!std::ranges::all_of(step.call.arguments.positional.items, is_array) ||
      runs_any(step, is_beyond_reference) || has_quirk(step, "onnx/reference") ||
      std::ranges::any_of(program.outputs, is_empty))
    return Always;
  // Its pooling pads with NaN, and then leaves every NaN out.
  return step.call.name.ends_with("Pool") ? Nan : 0U;
}

DType stored(DType dtype) { return dtype == DType::BFloat16 ? DType::Float32 : dtype; }

}  // namespace

extern const Target onnx_dialect_target{
    .namespaces = ". onnx. import onnx; from onnx.reference import ReferenceEvaluator",
    .dtype_text = "'$'",
    .spellings = R"(
literal: numpy:array($values, dtype=$dtype)
zeros: numpy:zeros($shape, dtype=$dtype)
ones: numpy:ones($shape, dtype=$dtype)
full: numpy:full($shape, $value, dtype=$dtype)
range: numpy:arange(*$bounds, dtype=$dtype)
random_normal: numpy:Tensor.astype(numpy:random.standard_normal($shape), $dtype)
random_uniform: numpy:Tensor.astype(numpy:random.random($shape), $dtype)
random_integers: numpy:random.randint($low, $high, $shape)
copy: Identity($x)
cast: Cast($x, to=$dtype)
permute: Transpose($x, perm=$order)
squeeze: Squeeze($x, numpy:array($axes))
unsqueeze: Unsqueeze($x, numpy:array($axes))
reshape: Reshape($x, numpy:array($shape_list))
reshape: Reshape($x, numpy:array($shape_list, dtype='int64'), allowzero=1)
broadcast: Expand($x, numpy:array($shape_list))
slice: Slice($x, numpy:array($starts), numpy:array($ends), numpy:array($axes))
slice: Slice($x, numpy:array($starts), numpy:array($ends), numpy:array($axes), numpy:array($steps))
pool.max: MaxPool($x, kernel_shape=$sizes, strides=$strides, pads=$?reached_pads, dilations=$?dilations)
pool.max_indices: MaxPool($x, kernel_shape=$sizes, strides=$strides, pads=$?reached_pads, dilations=$?dilations, outputs=2)
pool.mean: AveragePool($x, kernel_shape=$sizes, strides=$strides, pads=$?reached_pads, dilations=$?dilations, count_include_pad={0|1})
naive.max: MaxPool($x, kernel_shape=$sizes, strides=$?given_strides, pads=$?pads, dilations=$?dilations, ceil_mode=$?ceil)
naive.mean: AveragePool($x, kernel_shape=$sizes, strides=$?given_strides, pads=$?pads, ceil_mode=$?ceil)
gather_elements: GatherElements($x, $index, axis=$axis)
gather_slices: Gather($x, $index, axis=$axis)
scatter_elements.replace: ScatterElements($x, $index, $updates, axis=$axis)
scatter_elements.add: ScatterElements($x, $index, $updates, axis=$axis, reduction='add')
scatter_elements.multiply: ScatterElements($x, $index, $updates, axis=$axis, reduction='mul')
scatter_elements.max: ScatterElements($x, $index, $updates, axis=$axis, reduction='max')
scatter_elements.min: ScatterElements($x, $index, $updates, axis=$axis, reduction='min')
matmul: MatMul($x, $y)
einsum: Einsum(*$operands, equation=$equation)
pad.constant: Pad($x, numpy:array($befores_afters), numpy:array($value, dtype=$dtype))
pad.edge: Pad($x, numpy:array($befores_afters), mode='edge')
pad.reflect: Pad($x, numpy:array($befores_afters), mode='reflect')
pad.wrap: Pad($x, numpy:array($befores_afters), mode='wrap')
concat: Concat(*$operands, axis=$axis)
add: Add($x, $y)
subtract: Sub($x, $y)
multiply: Mul($x, $y)
divide: Div($x, $y)
remainder: Mod($x, $y)
power: Pow($x, $y)
maximum: Max($x, $y)
minimum: Min($x, $y)
and: And($x, $y)
or: Or($x, $y)
xor: Xor($x, $y)
equal: Equal($x, $y)
less: Less($x, $y)
less_equal: LessOrEqual($x, $y)
greater: Greater($x, $y)
greater_equal: GreaterOrEqual($x, $y)
negate: Neg($x)
abs: Abs($x)
invert: Not($x)
floor: Floor($x)
sqrt: Sqrt($x)
exp: Exp($x)
log: Log($x)
where: Where($x, $y, $z)
reduce.sum: ReduceSum($x, numpy:array($axes), keepdims=0)
reduce.mean: ReduceMean($x, numpy:array($axes), keepdims=0)
reduce.product: ReduceProd($x, numpy:array($axes), keepdims=0)
reduce.max: ReduceMax($x, numpy:array($axes), keepdims=0)
reduce.min: ReduceMin($x, numpy:array($axes), keepdims=0)
reduce.argmax: ArgMax($x, axis=$axis, keepdims=0)
reduce.argmin: ArgMin($x, axis=$axis, keepdims=0)
)",
    .counterparts = R"(
scatter: ScatterElements
gather: GatherElements
takealongaxis: GatherElements
indexselect: Gather
permute: Transpose
broadcastto: Expand
)",
    .has_operators = false,
    .stored = stored,
    .write_call = write_node,
    .risks = reference_risks,
};

}  // namespace opscope::port
