#include "oracle/replay.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "inspect/explanation.hpp"
#include "oracle/json.hpp"

namespace opscope::recorded {
namespace {

double tolerance_of(DType dtype) {
  static const Value tolerances = [] {
    std::ifstream file(OPSCOPE_SOURCE_DIR "/tests/oracle/tolerances.json");
    std::string text;
    std::getline(file, text, '\0');
    return parse_json(text);
  }();
  return is_float(dtype) ? tolerances.find(dtype)->real : 0;
}

/// Each method names the first difference, or returns null.
struct Comparison {
  const Value* mode;
  const std::vector<const Value*>& expected_tensors;
  const std::vector<Tensor>& our_tensors;

  bool same(const Scalar& expected, const Scalar& ours, DType dtype) const {
    if (expected == ours || (mode != nullptr && *mode == "shape")) return true;
    return mode != nullptr && is_float(dtype) && std::isfinite(expected.real) &&
           std::abs(expected.real - ours.real) <= tolerance_of(dtype) * (1 + std::abs(expected.real));
  }

  /// Whether another order of a product's sums gives our value.
  bool is_also_right(const Value& recorded, const Tensor& ours, int64_t cell) const {
    const Value* also = recorded.find("also");
    const Value* others = also != nullptr ? also->find(std::to_string(cell).c_str()) : nullptr;
    return others != nullptr && std::ranges::any_of(others->items, [&](const Value& other) {
             return same(decode_number(other, is_float(ours.dtype)), ours.at_cell(cell), ours.dtype);
           });
  }

  const char* between(const Value& recorded, const Tensor& ours) const {
    const Tensor expected = decode_tensor(recorded);
    if (expected.shape != ours.shape) return "shape";
    if (expected.dtype != ours.dtype) return "dtype";
    if (expected.weak != ours.weak) return ours.weak ? "strong, ours weak" : "weak, ours strong";
    for (int64_t cell = 0; cell < ours.size(); ++cell)
      if (!same(expected.at_cell(cell), ours.at_cell(cell), ours.dtype) &&
          !is_also_right(recorded, ours, cell))
        return "values";
    return nullptr;
  }

  const char* between(const Value& expected, const Value& ours) const {
    const bool same_kind =
        expected.kind == ours.kind || (expected.is_sequence() && ours.kind == Value::Kind::Sequence);
    if (!same_kind || expected.size() != ours.size()) return "structure";
    if (ours.is_tensor())
      return between(*expected_tensors[size_t(expected.integer)], our_tensors[size_t(ours.integer)]);
    if (ours.is_float() || ours.is_int())
      return same(expected.scalar(), ours.scalar(), DType::Float64) ? nullptr : "values";
    if (ours.size() == 0) return ours.is_sequence() || expected == ours ? nullptr : "values";
    if (ours.kind == Value::Kind::Dict && expected.keys != ours.keys) return "structure";
    for (int i = 0; i < ours.size(); ++i)
      if (const char* difference = between(expected[i], ours[i])) return difference;
    return nullptr;
  }
};

bool shares_storage(const Outcome& outcome, const Tensor& argument) {
  for (const Tensor& result : outcome.tensors)
    if (result.size() > 0 && result.storage == argument.storage) return true;
  return false;
}

Verdict judge_result(const Value& line, const Outcome& outcome, const Tensors& arguments) {
  const Value* result = line.find("result");
  if (result == nullptr) {
    const Value* error = line.find("error");
    return {(error != nullptr ? error->text : "crash") + ", ours succeeds", false, ""};
  }
  Tensors expected;
  const Value expected_result = decode(*result, expected);
  const Comparison comparison{line.find("compare"), expected.recorded, outcome.tensors};
  if (const char* difference = comparison.between(expected_result, outcome.result))
    return {difference, false, ""};
  if (const Value* strides = line.find("resultStrides")) {
    const Tensor& ours = outcome.tensors[0];
    for (int axis = 0; axis < ours.rank(); ++axis)
      if (ours.shape[axis] > 1 && ours.strides[axis] != (*strides)[axis].integer)
        return {"strides", false, " for " + describe(*strides)};
  }
  for (size_t i = 0; i < arguments.held.size(); ++i) {
    const Value& recorded = *arguments.recorded[i];
    const Value* changed = recorded.find("after");
    const Value& after = changed != nullptr ? *changed : recorded;
    if (comparison.between(after, arguments.held[i]) != nullptr)
      return {"an argument afterwards", false,
              "\n    argument: " + describe(decode_tensor(after)) + ", ours " + describe(arguments.held[i])};
    const Value* shared = recorded.find("shared");
    if (shared != nullptr && shared->truthy() != shares_storage(outcome, arguments.held[i]))
      return {shared->truthy() ? "a view, ours a copy" : "a copy, ours a view", false, ""};
  }
  return {};
}

/// The gradients of the call's one contraction.
std::string judge_gradients(const Value& recorded, const Call& call, const Tensors& arguments) {
  Explanation explanation(call, arguments.held);
  const Node* node = &explanation.node(0);
  while (node->as<Contract>() == nullptr) node = &explanation.node(node->id + 1);
  const std::vector<Gradient> ours = explanation.gradients(*node);
  if (int(ours.size()) != recorded.size()) return "the number of gradients";
  const Value mode = "close";
  for (size_t i = 0; i < ours.size(); ++i) {
    if (Comparison{&mode, {}, {}}.between(recorded.items[i], ours[i].values) != nullptr)
      return "the gradient " + ours[i].equation;
  }
  return "";
}

std::string judge_failure(const std::string& framework, const Value& line, const Failure& failure) {
  const Value* error = line.find("error");
  // ONNX's specification says what is invalid, but names no exception.
  const bool class_counts = line.find("manyFaults") == nullptr && framework != "onnx";
  const bool is_refusal = failure.kind == Failure::Kind::Rejected || failure.kind == Failure::Kind::Absent;
  if (error != nullptr && is_refusal && (!class_counts || *error == failure.type)) return "";
  const std::string theirs = error != nullptr                ? error->text
                             : line.find("crash") != nullptr ? "crash"
                                                             : "succeeds";
  return theirs + ", ours " + (is_refusal ? failure.type : "not modelled") + " " + failure.note.rule;
}

std::string describe_answer(const Value& line) {
  Tensors tensors;
  if (const Value* result = line.find("result")) {
    try {
      const Value decoded = decode(*result, tensors);
      return describe(decoded, tensors.held);
    } catch (const Failure&) {
      return "a shape that no tensor has";
    }
  }
  const Value* message = line.find("message");
  return message != nullptr ? message->text.substr(0, std::min<size_t>(message->text.find("\n\n"), 240))
                            : "no result";
}

}  // namespace

Verdict replay(const std::string& framework, const Value& line) {
  Tensors arguments;
  const Call call = decode_call(framework, line, arguments);
  Verdict verdict;
  std::string ours;
  try {
    const Outcome outcome = invoke(call, arguments.held);
    verdict = judge_result(line, outcome, arguments);
    verdict.unspecified = outcome.unspecified;
    if (const Value* gradients = line.find("gradients"); gradients != nullptr && verdict.difference.empty())
      verdict.difference = judge_gradients(*gradients, call, arguments);
    if (!verdict.difference.empty()) ours = describe(outcome.result, outcome.tensors);
  } catch (const Failure& failure) {
    verdict.difference = judge_failure(framework, line, failure);
    ours = describe(failure.note.details);
  }
  if (verdict.difference.empty()) return verdict;
  Tensors before;
  decode_call(framework, line, before);
  verdict.report = describe(call, before.held) + "\n    real: " + describe_answer(line) +
                   "\n    ours: " + ours + verdict.report;
  return verdict;
}

}  // namespace opscope::recorded
