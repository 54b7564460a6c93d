// JAX contracts two operands at a time, along opt_einsum's path. That shows in three ways: a short diagonal
// is padded or stretched, a bool mask hides NaN, and two integer operands may be refused.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "dialects/common/checks.hpp"
#include "dialects/common/einsum_path.hpp"
#include "dialects/jax/jax.hpp"

namespace opscope::jax {
namespace {

/// The distinct `labels`, in order, that are among `others`, or with `among` false that are not.
Ints filtered(const Ints& labels, const Ints& others, bool among = true) {
  Ints result;
  for (const int64_t label : labels) {
    if (others.contains(label) == among && !result.contains(label)) result.push_back(label);
  }
  return result;
}

Ints joined(const Ints& a, const Ints& b) { return filtered(a + b, {}, false); }

/// An operand, or the result of a step. Steps are only followed: nothing is computed until a mask needs it.
struct Term {
  Ints labels;
  Ints shape;
  DType dtype = DType::Bool;
  /// The operands that are multiplied in it.
  Ints members;

  int64_t size_of(int64_t label) const { return shape[labels.find(label)]; }
  Ints long_labels() const {
    Ints result;
    for (int axis = 0; axis < shape.size(); ++axis) {
      if (shape[axis] != 1) result.push_back(labels[axis]);
    }
    return result;
  }
  void erase(int axis) {
    labels.erase(axis);
    shape.erase(axis);
  }
};

/// The real result may differ from ours, if there is anything for a mask to hide.
void doubt_masking(Args& args, const char* rule) {
  for (const double value : {NAN, INFINITY, -INFINITY})
    args.program().value_quirks.push_back({rule, value, true});
}

class Steps {
 public:
  Steps(Args& args, const Refs& operands, const Contract& op, DType dtype)
      : args_(args), operands_(operands), op_(op), dtype_(dtype) {
    for (const Ref operand : operands) {
      const size_t i = terms_.size();
      terms_.push_back({op.operands[i], operand.shape(), operand.dtype(), {int64_t(i)}});
    }
  }

  Ref follow(const Ints& path) {
    if (path.empty()) sum_alone(terms_[0], op_.output);
    for (int i = 0; i < path.size(); i += 2) {
      const Term later = take(path[i + 1]);
      multiply(later, take(path[i]));
    }
    return contracted(terms_.back().members, op_.output);
  }

 private:
  Term take(int64_t place) {
    const Term term = terms_[size_t(place)];
    terms_.erase(terms_.begin() + place);
    return term;
  }

  void multiply(Term left, Term right) {
    Ints needed = op_.output;
    for (const Term& other : terms_) needed = joined(needed, other.labels);
    const Ints kept = terms_.empty() ? op_.output : filtered(left.labels + right.labels, needed);
    squeeze_against(left, right);
    squeeze_against(right, left);
    sum_alone(left, joined(kept, right.labels));
    sum_alone(right, joined(kept, left.labels));

    Term product{kept, {}, dtype_, left.members + right.members};
    for (const int64_t label : filtered(left.labels, right.labels)) {
      if (left.size_of(label) == right.size_of(label)) continue;
      reject(kept.contains(label) ? type_error : assertion_error, "einsum/size",
             {{"label", op_.names[size_t(label)].c_str()},
              {"first", right.size_of(label)},
              {"second", left.size_of(label)},
              {"equation", op_.equation().c_str()}});
    }
    if (!is_float(left.dtype) && !is_float(right.dtype) &&
        std::max(byte_width(left.dtype), byte_width(right.dtype)) > byte_width(dtype_))
      reject(type_error, "jax/einsum-narrows",
             {{"first", right.dtype}, {"second", left.dtype}, {"dtype", dtype_}});
    select_by(left, right, kept);
    select_by(right, left, kept);
    for (const int64_t label : kept)
      product.shape.push_back((left.labels.contains(label) ? left : right).size_of(label));
    terms_.push_back(product);
  }

  /// An axis of size 1 is broadcast only if the first axis with its label in the other term is longer.
  static void squeeze_against(Term& term, const Term& other) {
    for (int axis = term.shape.size() - 1; axis >= 0; --axis) {
      const int64_t label = term.labels[axis];
      if (term.shape[axis] == 1 && other.labels.contains(label) && other.size_of(label) != 1)
        term.erase(axis);
    }
  }

  /// Sums over the labels that are not `needed`, and takes diagonals. Those are taken with a mask, so a short
  /// one counts as padded with zeros to the size of its last axis.
  void sum_alone(Term& term, const Ints& needed) {
    for (int axis = 0; axis < term.labels.size();) {
      const int64_t label = term.labels[axis];
      const int64_t last_size = term.shape[-1 - term.labels.reversed().find(label)];
      if (term.shape[axis] != last_size)
        resize(size_t(term.members[0]), label,
               needed.contains(label) ? last_size : std::min(last_size, term.shape[axis]));
      if (needed.contains(label) && term.labels.count(label) == 1) {
        ++axis;
        continue;
      }
      // XLA drops a sum of one cell, and may then see the mask again.
      if (term.dtype == DType::Bool && dtype_ == DType::Float32 && term.shape[axis] == 1)
        doubt_masking(args_, "jax/mask-may-hide-nan");
      term.dtype = dtype_;
      term.erase(axis);
    }
  }

  void resize(size_t operand, int64_t label, int64_t size) {
    const Ints& labels = op_.operands[operand];
    const Ints none = Ints::filled(labels.size(), 0);
    Ints widths = none;
    Ints corner = operands_[operand].shape();
    for (int axis = 0; axis < labels.size(); ++axis) {
      if (labels[axis] != label) continue;
      corner[axis] = std::min(corner[axis], size);
      widths[axis] = size - corner[axis];
    }
    operands_[operand] = pad(crop(operands_[operand], corner), {none, widths});
  }

  /// XLA multiplies cell by cell where the mask has every label of the other term, unless that makes a matrix
  /// times a vector. It then selects, if no transpose or reshape has come between the mask and the product.
  void select_by(const Term& mask, const Term& other, const Ints& kept) {
    if (mask.dtype != DType::Bool || !is_float(other.dtype) || dtype_ != DType::Float32) return;
    const Ints own = mask.long_labels();
    const Ints shared = other.long_labels();
    const bool sums = filtered(own, kept) != own;
    if (filtered(shared, own) != shared || (sums && own.size() > shared.size())) return;

    const auto place = size_t(other.members[0]);
    const bool is_whole_operand = other.members.size() == 1 && other.labels == op_.operands[place];
    // Two operands that are laid out alike are moved alike, but the moves of an earlier step would merge.
    const bool line_up =
        other.labels == mask.labels &&
        (is_whole_operand || (own == mask.labels && (own.size() == 1 || (own == kept && !own.empty()))));
    const bool scales = shared == other.labels && own == mask.labels && own.size() > shared.size() &&
                        (shared.empty() || own.size() == 2);
    if (mask.labels != op_.operands[size_t(mask.members[0])] || !(line_up || scales))
      return doubt_masking(args_, "jax/mask-may-hide-nan");

    const Ref x = is_whole_operand ? operands_[place] : contracted(other.members, other.labels);
    View spread{other.labels, Ints::filled(x.rank(), 0), Ints::filled(x.rank(), 1)};
    for (int64_t& label : spread.follows) label = mask.labels.find(label);
    operands_[place] = masked(args_, operands_[size_t(mask.members[0])], view(x, spread, mask.shape));
    op_.operands[place] = mask.labels;
  }

  /// Uses the operands up.
  Ref contracted(const Ints& members, const Ints& output) {
    Contract part = op_;
    part.operands.clear();
    part.output = output;
    std::ranges::fill(part.sizes, 1);
    Refs factors;
    for (const int64_t member : members.sorted()) {
      const Ref factor = std::exchange(operands_[size_t(member)], {});
      if (!factor) continue;
      factors.push_back(factor);
      part.operands.push_back(op_.operands[size_t(member)]);
      for (int axis = 0; axis < factor.rank(); ++axis) {
        if (factor.dim(axis) != 1) part.sizes[size_t(part.operands.back()[axis])] = factor.dim(axis);
      }
    }
    return contract_as(factors, dtype_, part);
  }

  Args& args_;
  Refs operands_;
  Contract op_;
  DType dtype_;
  std::vector<Term> terms_;
};

}  // namespace

Ref contract_in_steps(Args& args, const Refs& operands, const Contract& op, DType dtype) {
  bool has_mask = false;
  bool path_shows = false;
  for (size_t i = 0; i < operands.size(); ++i) {
    const Ref operand = operands[i];
    const Ints& labels = op.operands[i];
    has_mask |= operand.dtype() == DType::Bool && dtype == DType::Float32;
    path_shows |= is_integer(operand.dtype()) && byte_width(operand.dtype()) > byte_width(dtype);
    for (int axis = 0; axis < labels.size(); ++axis)
      path_shows |= operand.dim(axis) != operand.dim(labels.find(labels[axis]));
  }
  const Value& optimize = args["optimize"];
  const bool in_pairs = optimize == Value(false);
  const bool searches =
      optimize.is_none() || optimize == Value(true) || optimize == "auto" || optimize == "optimal";
  const bool knows_path =
      operands.size() <= 2 || (operands.size() <= most_operands_searched && (searches || in_pairs));
  if (knows_path && (has_mask || path_shows)) {
    std::vector<uint64_t> factors;
    Ints path;
    for (const Ints& labels : op.operands) {
      if (!factors.empty()) path = path + Ints{0, 1};
      factors.push_back(label_bits(labels));
    }
    if (searches) path = opt_einsum_path(factors, op);
    return Steps(args, operands, op, dtype).follow(path);
  }
  if (path_shows) args.unspecified("jax/einsum-path-unknown");
  if (has_mask) doubt_masking(args, "jax/einsum-path-unknown");
  return contract_as(operands, dtype, op);
}

}  // namespace opscope::jax
