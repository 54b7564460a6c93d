#include "dialects/common/einsum.hpp"

#include <algorithm>
#include <vector>

#include "dialects/common/einsum_path.hpp"
#include "dialects/paddle/paddle.hpp"

namespace opscope::paddle {
namespace {

/// An operand, or the product of several. Labels are sets of bits.
struct Factor {
  /// The operand whose dtype it has.
  Ref source;
  uint64_t labels = 0;
  uint64_t empty_labels = 0;
  /// Paddle finds a label's axis as it was before diagonals were taken, so repeats must come last.
  bool repeats_early = false;
};
using Factors = std::vector<Factor>;

Factors factors_of(std::string_view equation, const Refs& operands, const Contract& op) {
  const auto is_dotted = [&](int64_t label) { return op.names[size_t(label)].size() > 1; };
  const auto most_dotted = std::ranges::count_if(op.output, is_dotted);
  Factors factors;
  for (const Ints& labels : op.operands) {
    Factor factor{operands[factors.size()]};
    const std::string_view term = take_until(equation, ',');
    // A short ellipsis is filled up with axes of size 1, but the planner is given the term as it was.
    const size_t dots = term.find('.');
    const bool is_filled_up =
        dots != std::string::npos && std::ranges::count_if(labels, is_dotted) < most_dotted;
    if (is_filled_up && operands.size() > 2) reject(assertion_error, "paddle/einsum-uneven-ellipses");
    const auto before_dots = std::ranges::count_if(term.substr(0, dots), [](char c) { return c != ' '; });
    factor.repeats_early = is_filled_up && labels.slice(0, before_dots).has_repeats();
    for (int axis = 0; axis < labels.size(); ++axis) {
      const uint64_t bit = uint64_t{1} << labels[axis];
      factor.repeats_early |= (factor.labels & bit) == 0 && labels.slice(0, axis).has_repeats();
      factor.labels |= bit;
      if (factor.source.dim(axis) == 0) factor.empty_labels |= bit;
    }
    factors.push_back(factor);
  }
  return factors;
}

/// Replaces two factors by their product, at the end.
void multiply(Factors& factors, int64_t earlier, int64_t later, const Contract& op) {
  const Factor a = factors[size_t(later)];
  const Factor b = factors[size_t(earlier)];
  factors.erase(factors.begin() + later);
  factors.erase(factors.begin() + earlier);
  uint64_t kept = label_bits(op.output);
  for (const Factor& other : factors) kept |= other.labels;
  factors.push_back({a.source, (a.labels | b.labels) & kept, (a.empty_labels | b.empty_labels) & kept});
}

/// One run of the kernel. It takes the first factor's dtype, and checks no more if either is empty.
void check_product(const Args& args, const Factor& first, const Factor& second) {
  require_kernel(args, "operands", first.source, dtypes::full_floats);
  if ((first.empty_labels | second.empty_labels) != 0) return;
  require_same_dtype(first.source, second.source, value_error);
  if (first.repeats_early || second.repeats_early) reject(value_error, "paddle/einsum-diagonal-order");
}

/// Among three operands or more, the later factor of each pair comes first.
DType product_dtype(const Args& args, Factors factors, const Contract& op) {
  if (factors.size() <= 2) {
    check_product(args, factors.front(), factors.back());
    return factors[0].source.dtype();
  }
  while (factors.size() > 1) {
    std::vector<uint64_t> labels;
    for (const Factor& factor : factors) labels.push_back(factor.labels);
    const Ints path = factors.size() <= most_operands_searched ? opt_einsum_path(labels, op) : Ints{0, 1};
    for (int at = 0; at < path.size(); at += 2) {
      check_product(args, factors[size_t(path[at + 1])], factors[size_t(path[at])]);
      multiply(factors, path[at], path[at + 1], op);
    }
  }
  return factors[0].source.dtype();
}

/// The kernel looks each character of `output` up in a table of letters before it checks them, and with an
/// empty operand it checks nothing. A comma or a digit lands on the stack, and ends the process.
bool has_stray_label(std::string_view output, bool has_empty) {
  if (!has_empty) return output.find_first_of(",0123456789") != std::string::npos;
  const auto others = std::ranges::count_if(output, [](char c) { return c != ' ' && c < 'A'; });
  return others > (output.find("...") == std::string::npos ? 2 : 5);
}

bool keeps_empty_label(const Contract& op, std::string_view output) {
  for (size_t label = 0; label < op.sizes.size(); ++label) {
    const std::string& name = op.names[label];
    const auto spells = [&](char c) { return (c | ' ') == name[0]; };
    if (op.sizes[label] == 0 && (name.size() > 1 || std::ranges::any_of(output, spells))) return true;
  }
  return false;
}

}  // namespace

Value einsum(Args& args) {
  constexpr const char* attribute_error = "AttributeError";
  if (!args[0].is_text()) args.refuse_type(0, "str", attribute_error);
  const std::string_view equation = args.text(0);
  bool has_empty = false;
  for (const Value& operand : args["operands"].items) {
    const bool count_fits = std::ranges::count(equation, ',') + 1 == args["operands"].size();
    if (!operand.is_tensor())
      reject(count_fits ? attribute_error : assertion_error, "paddle/einsum-takes-no-list");
    has_empty |= args.ref(operand).size() == 0;
  }
  Refs operands = args.tensors("operands");
  const std::string_view inputs = equation.substr(0, equation.find("->"));
  const std::string_view output = equation.substr(inputs.size());
  if (!output.empty() && inputs.find("...") != std::string::npos && output.find("...") == std::string::npos)
    reject(assertion_error, "einsum/ellipsis-left-out", {{"equation", args[0]}});
  // An operand with an ellipsis goes through `unsqueeze` first.
  std::string_view terms = inputs;
  for (const Ref operand : operands) {
    if (take_until(terms, ',').find("...") != std::string::npos) supported(operand);
  }
  EinsumRules rules{.equation_error = assertion_error,
                    .broadcasts_diagonals = true,
                    .repeats_in_output = true,
                    .folds_case = true,
                    .order = ContractionOrder::Best,
                    .output_error = value_error};
  if (operands.size() > 2) {
    if (output.find(',') != std::string::npos) rules.output_error = "KeyError";
  } else if (has_stray_label(output, has_empty) && !operands.empty()) {
    return undefined_result(args, operands[0]);
  } else if (has_empty) {
    // An unknown label gets a size of -1, which only a size of 0 beside it hides from the allocator.
    if (!keeps_empty_label(parse_einsum(inputs, operands, rules), output)) rules.output_error = runtime_error;
  }
  const Contract op = parse_einsum(equation, operands, rules);
  const DType dtype = product_dtype(args, factors_of(inputs, operands, op), op);
  if (std::ranges::any_of(equation, [](char c) { return c >= 'A' && c <= 'Z'; }))
    args.quirk("paddle/einsum-folds-case");
  if (op.output.has_repeats()) args.quirk("paddle/einsum-writes-diagonal");
  for (size_t i = 0; i < operands.size(); ++i) {
    if (op.operands[i].has_repeats()) operands[i] = broadcast_to(operands[i], op.shape_of(op.operands[i]));
  }
  const bool changes_nothing =
      operands.size() == 1 && op.output == op.operands[0] && !op.output.has_repeats();
  return changes_nothing && has_plain_strides(operands[0]) ? operands[0] : contract_as(operands, dtype, op);
}

}  // namespace opscope::paddle
