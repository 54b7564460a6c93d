// Einsum and the products that it generalises.

#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/numpy/functions.hpp"

namespace opscope::numpy {
namespace {

/// Two arrays in their common dtype.
struct Factors {
  /// With `skips_empty_list`, a right operand that is a list without numbers has no say in the dtype.
  Factors(Args& args, int left, int right, bool skips_empty_list = false)
      : a(array_of(args, left)), b(array_of(args, right)) {
    if (skips_empty_list && b.size() == 0 && !holds(args[right], Value::Kind::Tensor)) b = cast(b, a.dtype());
    const Promotion promotion = promotion_of(args, {a, b});
    // Only a weak int32 can be wider than the integer that it is promoted to, and XLA's product will not
    // narrow it.
    if (is_integer(promotion.dtype()) &&
        std::max(byte_width(a.dtype()), byte_width(b.dtype())) > byte_width(promotion.dtype()))
      require_same_dtype(a, b, type_error);
    a = cast(a, promotion.dtype());
    b = cast(b, promotion.dtype());
    weak = promotion.is_weak();
  }

  Ref a;
  Ref b;
  bool weak;
};

/// NumPy has BLAS scale an array by a factor of one element. BLAS skips a factor of 0, so 0 × infinity is 0.
Ref as_blas_scales(const Args& args, Ref product, Ref a, Ref b) {
  const bool scales = (a.size() == 1) != (b.size() == 1) && contains(dtypes::full_floats, a.dtype());
  if (!scales || !conventions(args).written_in_c) return product;
  const Ref factor = reshape(a.size() == 1 ? a : b, {});
  return where(factor, product, scalar(args.program(), a.dtype(), 0));
}

/// The parsers written in Python, NumPy's and opt_einsum's, trip over some bad equations before they can
/// refuse them.
const char* python_parser_error(std::string_view rule, std::string_view equation, const Refs& operands,
                                bool maps_labels, bool quotes_text) {
  const std::string_view inputs = equation.substr(0, equation.find("->"));
  const auto commas_in = [](std::string_view text) { return size_t(std::ranges::count(text, ',')); };
  // Term by term, an ellipsis is checked and then its operand is looked up.
  std::string_view rest = inputs;
  for (size_t i = 0; !rest.empty() && inputs.find('-') == std::string_view::npos; ++i) {
    const std::string_view term = take_until(rest, ',');
    const auto dots = std::ranges::count(term, '.');
    if (dots == 0) continue;
    if (dots != 3 || term.find("...") == std::string_view::npos) return value_error;
    if (i >= operands.size()) return index_error;
    const auto labels = std::ssize(term) - dots - std::ranges::count(term, ' ');
    if (operands[i].rank() > 0 && labels > operands[i].rank()) return value_error;
  }
  if (rule == "einsum/unknown-output" && maps_labels) return "KeyError";
  if (rule == "einsum/bad-label" && operands.size() > 1 && commas_in(equation) > commas_in(inputs))
    return "KeyError";
  const bool only_last_has_axes = std::ranges::find_if(operands, &Ref::rank) == operands.end() - 1;
  const bool has_no_labels = inputs.find_first_not_of(", ") == std::string_view::npos;
  return rule == "einsum/rank" && quotes_text && has_no_labels && only_last_has_axes ? index_error
                                                                                     : value_error;
}

Value einsum(Args& args) {
  // With a path, NumPy reads the equation in Python, by other rules than in C.
  const bool optimizes = args.flag("optimize");
  const EinsumRules rules{.sums_ellipsis = optimizes,
                          .order = optimizes ? ContractionOrder::Best : ContractionOrder::AllAtOnce};
  Refs operands;
  const Contract op = read_einsum(args, args["operands"], operands, rules);

  if (operands.size() == 1 && op.summed().empty() && !op.output.empty()) return relabelled(operands[0], op);
  const Ref result = computed(args, contract_as(operands, promotion_of(args, operands).dtype(), op));
  for (const Ref operand : operands) {
    if (optimizes && operand.dtype() != result.dtype()) args.unspecified("numpy/einsum-path-narrows");
  }
  return result;
}

}  // namespace

Contract read_einsum(Args& args, const Value& given, Refs& operands, const EinsumRules& rules) {
  if (given.size() < 2) reject(value_error, "collate/no-tensors");
  const bool has_text = given[0].is_text();
  const std::string equation =
      has_text ? given[0].text : equation_from_sublists(args, given.items, operands, value_error);
  for (int i = 1; has_text && i < given.size(); ++i) operands.push_back(args.to_tensor(given[i], "operands"));
  for (Ref& operand : operands) operand = array_of(args, operand, "operands");
  try {
    return parse_einsum(equation, operands, rules);
  } catch (Failure& failure) {
    if (rules.sums_ellipsis && failure.kind == Failure::Kind::Rejected)
      failure.type = python_parser_error(failure.note.rule, equation, operands, !has_text && rules.any_label,
                                         !rules.any_label);
    throw;
  }
}

Value matmul_call(Args& args) {
  const auto [a, b, weak] = Factors(args, args.variant(), 1 - args.variant());
  const bool inner_differs = a.rank() > 0 && b.rank() > 0 && a.dim(-1) != b.dim(b.rank() == 1 ? -1 : -2);
  const bool batches_fit = broadcast_shapes(a.shape().slice(0, -2), b.shape().slice(0, -2)).has_value();
  return computed(
      args, matmul(a, b, inner_differs && batches_fit ? conventions(args).shape_error : value_error), weak);
}

Value dot(Args& args) {
  const auto [a, b, weak] = Factors(args, 0, 1, true);
  const int summed = a.rank() == 0 || b.rank() == 0 ? 0 : 1;
  const Ref product =
      tensordot(a, b, Ints::filled(summed, a.rank() - 1), Ints::filled(summed, std::max(b.rank() - 2, 0)),
                conventions(args).shape_error);
  return computed(args, a.rank() <= 2 && b.rank() <= 2 ? as_blas_scales(args, product, a, b) : product, weak);
}

Value tensordot_call(Args& args) {
  const auto [a, b, weak] = Factors(args, 0, 1);
  const char* error = conventions(args).shape_error;
  const Value& axes = args["axes"];
  if (axes.is_sequence() && axes.size() != 2) args.refuse_type("axes", "int | tuple[Ints, Ints]", error);
  const int64_t count =
      axes.is_sequence() ? 0 : std::clamp<int64_t>(args.integer("axes"), 0, limits::rank + 1);
  Ints left = axes.is_sequence() ? args.to_ints(axes[0], "axes") : Ints::range(-count, 0);
  Ints right = axes.is_sequence() ? args.to_ints(axes[1], "axes") : Ints::range(0, count);
  const bool indexes_shapes = args.variant<bool>();
  const char* axis_error = indexes_shapes ? index_error : axes.is_sequence() ? value_error : error;
  // Pair by pair, and only up to the first that disagrees.
  for (int i = 0; left.size() == right.size() && i < left.size(); ++i) {
    left[i] = normalize_axis(left[i], a.rank(), axis_error);
    right[i] = normalize_axis(right[i], b.rank(), axis_error);
    if (indexes_shapes && a.dim(left[i]) != b.dim(right[i])) break;
  }
  return with_weak_dtype(as_blas_scales(args, tensordot(a, b, left, right, error), a, b), weak);
}

namespace {

constexpr const char* two = "self:Tensor, other:Tensor, /";

constexpr Entry entries[]{
    {"einsum",
     "*operands:Any, out:Unmodelled=None, optimize:Any=False, dtype:Unmodelled=None, order:Unmodelled='K', "
     "casting:Unmodelled='safe'",
     einsum},
    {"matmul",
     "x1:Tensor, x2:Tensor, /, out:Unmodelled=None, *, axes:Unmodelled=None, casting:Unmodelled='same_kind', "
     "order:Unmodelled='K', dtype:Unmodelled=None",
     matmul_call},
    {"Tensor.__matmul__", two, matmul_call},
    {"Tensor.__rmatmul__", two, matmul_call, true},
    {"dot Tensor.dot", "a:Tensor, b:Tensor, out:Unmodelled=None", dot},
    {"tensordot", "a:Tensor, b:Tensor, axes:Any=2", tensordot_call, true},
};

}  // namespace

const Table einsum_table{Family::Einsum, packed<entries>};

}  // namespace opscope::numpy
