#include "dialects/common/einsum.hpp"

#include <algorithm>

namespace opscope {
namespace {

constexpr int64_t ellipsis = -1;
/// Ellipsis axes get codes above any character's: `first_ellipsis_code` is the leftmost of them.
constexpr int64_t first_ellipsis_code = 256;

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

class EquationReader {
 public:
  EquationReader(std::string_view equation, const EinsumRules& rules) : equation_(equation), rules_(rules) {}

  Contract read(const Refs& operands) {
    std::string text;
    for (const char c : equation_.text) {
      if (c != ' ') text += rules_.folds_case && c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
    }
    const size_t arrow = text.find("->");
    const std::string_view inputs = std::string_view(text).substr(0, arrow);
    const auto terms = size_t(std::count(inputs.begin(), inputs.end(), ',')) + 1;
    if (terms != operands.size())
      refuse("einsum/operand-count", {{"terms", terms}, {"operands", operands.size()}});
    if (terms > limits::einsum_operands)
      past_limit("limit/einsum-operands", {{"count", terms}, {"limit", limits::einsum_operands}});

    for (size_t start = 0; op_.operands.size() < terms;) {
      const std::string_view term = inputs.substr(start, inputs.find(',', start) - start);
      start += term.size() + 1;
      add_term(term, operands[op_.operands.size()]);
    }
    for (size_t i = 0; i < terms; ++i) label_operand(op_.operands[i], operands[i]);
    if (rules_.output_error != nullptr) rules_.equation_error = rules_.output_error;
    label_output(arrow == std::string::npos ? implicit_output()
                                            : codes_of(std::string_view(text).substr(arrow + 2)));
    op_.framework_order = rules_.order;
    return op_;
  }

 private:
  [[noreturn]] void refuse(const char* rule, Details details, const char* error = nullptr) const {
    Note note(rule, details);
    note.details.add("equation", equation_);
    throw Failure(Failure::Kind::Rejected, error != nullptr ? error : rules_.equation_error, note);
  }

  Ints codes_of(std::string_view term) const {
    Ints codes;
    for (size_t i = 0; i < term.size(); ++i) {
      const char c = term[i];
      if (c == '.') {
        if (term.substr(i, 3) != "..." || codes.contains(ellipsis)) refuse("einsum/bad-ellipsis", {});
        codes.push_back(ellipsis);
        i += 2;
      } else if (is_letter(c) || (rules_.any_label && c > ' ' && c != ',' && c != '-' && c != '>')) {
        codes.push_back(c);
      } else {
        refuse("einsum/bad-label", {{"term", Value(term)}});
      }
    }
    return codes;
  }

  void add_term(std::string_view term, Ref operand) {
    const Ints codes = codes_of(term);
    const int unnamed = operand.rank() - (codes.size() - codes.count(ellipsis));
    if (unnamed < 0 || (unnamed > 0 && !codes.contains(ellipsis)))
      refuse("einsum/rank", {{"term", Value(term)}, {"shape", operand.shape()}}, rules_.rank_error);
    if (codes.contains(ellipsis) && !rules_.broadcasts_ellipsis) {
      if (has_ellipsis_ && unnamed != ellipsis_rank_)
        refuse("einsum/rank", {{"term", Value(term)}, {"shape", operand.shape()}}, rules_.size_error);
      has_ellipsis_ = true;
    }
    ellipsis_rank_ = std::max(ellipsis_rank_, unnamed);
    op_.operands.push_back(codes);
  }

  /// Spells the ellipsis out as its last `count` axes, so that ellipses line up on the right.
  Ints spelled_out(const Ints& codes, int count) const {
    const int at = codes.find(ellipsis);
    if (at < 0) return codes;
    const int64_t end = first_ellipsis_code + ellipsis_rank_;
    return codes.slice(0, at) + Ints::range(end - count, end) + codes.slice(at + 1);
  }

  size_t label_of(int64_t code) const {
    return size_t(std::find(codes_.begin(), codes_.end(), code) - codes_.begin());
  }

  static std::string name_of(int64_t code) {
    if (code < first_ellipsis_code) return {char(code)};
    // Two digits at most, where std::to_string is half a kilobyte.
    const int64_t axis = code - first_ellipsis_code;
    std::string name = "…";
    if (axis > 9) name += char('0' + axis / 10);
    return name += char('0' + axis % 10);
  }

  void label_operand(Ints& term, Ref operand) {
    const Ints codes = spelled_out(term, operand.rank() - term.size() + 1);
    term = codes;
    for (int axis = 0; axis < codes.size(); ++axis) {
      const size_t label = label_of(codes[axis]);
      const int64_t size = operand.dim(axis);
      if (label == codes_.size()) {
        codes_.push_back(codes[axis]);
        uses_.push_back(0);
        op_.sizes.push_back(size);
        op_.names.push_back(name_of(codes[axis]));
      }
      ++uses_[label];
      term[axis] = int64_t(label);
      const int first = codes.find(codes[axis]);
      const int64_t known =
          first < axis && !rules_.broadcasts_diagonals ? operand.dim(first) : op_.sizes[label];
      const bool broadcasts =
          (first == axis || rules_.broadcasts_diagonals) &&
          (codes[axis] < first_ellipsis_code ? rules_.broadcasts_labels : rules_.broadcasts_ellipsis);
      const bool is_empty = known == 0 || (size == 0 && op_.operands.size() > 2);
      if (is_empty && rules_.empty_label_matches_any && codes[axis] < first_ellipsis_code) {
        op_.sizes[label] = 0;
        continue;
      }
      if (size != known && !(broadcasts && (size == 1 || known == 1))) {
        refuse("einsum/size", {{"label", op_.names[label].c_str()}, {"first", known}, {"second", size}},
               rules_.size_error);
      }
      if (size != 1 && op_.sizes[label] != 0) op_.sizes[label] = size;
    }
  }

  /// The ellipsis, then the labels that appear once, in the order of their characters.
  Ints implicit_output() const {
    Ints codes{ellipsis};
    for (size_t label = 0; label < codes_.size(); ++label) {
      if (uses_[label] == 1 && codes_[label] < first_ellipsis_code) codes.push_back(codes_[label]);
    }
    return codes.sorted();
  }

  void label_output(const Ints& codes) {
    if (ellipsis_rank_ > 0 && !codes.contains(ellipsis) && !rules_.sums_ellipsis)
      refuse("einsum/ellipsis-left-out", {}, rules_.ellipsis_error);
    for (const int64_t code : spelled_out(codes, ellipsis_rank_)) {
      const auto label = int64_t(label_of(code));
      const bool unknown = size_t(label) == codes_.size();
      if (unknown || (op_.output.contains(label) && !rules_.repeats_in_output)) {
        refuse(unknown ? "einsum/unknown-output" : "einsum/repeated-output",
               {{"label", name_of(code).c_str()}});
      }
      op_.output.push_back(label);
    }
  }

  Value equation_;
  EinsumRules rules_;
  Contract op_;
  int ellipsis_rank_ = 0;
  bool has_ellipsis_ = false;
  /// By label.
  std::vector<int64_t> codes_;
  std::vector<int64_t> uses_;
};

void append_sublist(Args& args, const Value& sublist, const char* error, std::string& equation) {
  if (!sublist.is_sequence())
    reject(args.dialect().argument_type_error, "einsum/bad-sublist", {{"value", sublist}});
  for (const Value& item : sublist.items) {
    if (item.kind == Value::Kind::Ellipsis) {
      equation += "...";
    } else if (item.is_int() && item.integer >= 0 && item.integer < 52) {
      equation += char(item.integer < 26 ? 'A' + item.integer : 'a' + item.integer - 26);
    } else {
      reject(item.is_int() ? error : args.dialect().argument_type_error, "einsum/bad-sublist",
             {{"value", sublist}});
    }
  }
}

}  // namespace

Contract parse_einsum(std::string_view equation, const Refs& operands, const EinsumRules& rules) {
  return EquationReader(equation, rules).read(operands);
}

std::string equation_from_sublists(Args& args, std::span<const Value> arguments, Refs& operands,
                                   const char* error) {
  std::string equation;
  for (size_t i = 0; i + 1 < arguments.size(); i += 2) {
    if (i > 0) equation += ',';
    operands.push_back(args.to_tensor(arguments[i], 0));
    append_sublist(args, arguments[i + 1], error, equation);
  }
  if (arguments.size() % 2 == 1) append_sublist(args, arguments.back(), error, equation += "->");
  return equation;
}

bool is_ellipsis_axis(const Contract& op, int64_t label) { return op.names[size_t(label)].size() > 1; }

bool sums_ellipsis(const Contract& op) {
  return std::ranges::any_of(op.summed(), [&](int64_t label) { return is_ellipsis_axis(op, label); });
}

Ref relabelled(Ref x, const Contract& op) {
  View relabelling{op.operands[0], Ints::filled(x.rank(), 0), Ints::filled(x.rank(), 1)};
  for (int64_t& label : relabelling.follows) label = op.output.find(label);
  return view(x, relabelling, op.shape_of(op.output));
}

Ref contract_as(const Refs& operands, DType dtype, Contract op) {
  Refs converted;
  for (const Ref operand : operands) converted.push_back(cast(operand, dtype));
  return contract(converted, std::move(op));
}

Ref matmul(Ref a, Ref b, const char* error) {
  const bool fits = a.rank() > 0 && b.rank() > 0 && a.dim(-1) == b.dim(b.rank() == 1 ? -1 : -2) &&
                    broadcast_shapes(a.shape().slice(0, -2), b.shape().slice(0, -2));
  if (!fits) reject(error, "matmul/shapes", {{"first", a.shape()}, {"second", b.shape()}});
  const char* equation =
      a.rank() == 1 ? (b.rank() == 1 ? "j,j" : "j,...jk") : (b.rank() == 1 ? "...ij,j" : "...ij,...jk");
  return contract({a, b}, parse_einsum(equation, {a, b}, {}));
}

Ref tensordot(Ref a, Ref b, const Ints& a_axes, const Ints& b_axes, const char* error, bool broadcasts) {
  const Details shapes{
      {"first", a.shape()}, {"second", b.shape()}, {"first_axes", a_axes}, {"second_axes", b_axes}};
  if (a_axes.size() != b_axes.size() || a_axes.has_repeats() || b_axes.has_repeats())
    reject(error, "tensordot/axes", shapes);
  Ints left = Ints::range('a', 'a' + a.rank());
  Ints right = Ints::range('A', 'A' + b.rank());
  const Ints output = left.without(a_axes) + right.without(b_axes);
  for (int i = 0; i < a_axes.size(); ++i) {
    const int64_t m = a.dim(a_axes[i]);
    const int64_t n = b.dim(b_axes[i]);
    if (m != n && !(broadcasts && (m == 1 || n == 1))) reject(error, "tensordot/axes", shapes);
    right[b_axes[i]] = left[a_axes[i]];
  }
  std::string equation(left.begin(), left.end());
  equation.append(",").append(right.begin(), right.end()).append("->").append(output.begin(), output.end());
  return contract({a, b}, parse_einsum(equation, {a, b}, {}));
}

}  // namespace opscope
