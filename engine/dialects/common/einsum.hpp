#pragma once

#include "dialects/args.hpp"

namespace opscope {

/// Where frameworks differ in reading an equation.
struct EinsumRules {
  /// For an equation that is wrong in itself, or for its operands' ranks.
  const char* equation_error = value_error;
  /// For sizes that disagree.
  const char* size_error = value_error;
  /// In place of `equation_error`, for a term that does not fit its operand's rank.
  const char* rank_error = nullptr;
  /// In place of `equation_error`, for an output that lacks the ellipsis.
  const char* ellipsis_error = nullptr;
  /// `ij,jk` on 2×1 and 3×2: a named axis of size 1 stretches.
  bool broadcasts_labels = true;
  bool broadcasts_ellipsis = true;
  /// A label of size 0 goes with any later size, and among three operands or more, which get reordered, with
  /// any earlier one. It stays 0, and the caller must cut the operands down.
  bool empty_label_matches_any = false;
  /// `ii` on 1×3: an axis of size 1 stretches within one operand too.
  bool broadcasts_diagonals = false;
  /// `...i->i`: ellipsis axes that the output leaves out are summed, not refused.
  bool sums_ellipsis = false;
  /// `i->ii` writes a diagonal.
  bool repeats_in_output = false;
  /// `I` and `i` are one label.
  bool folds_case = false;
  /// Any character may be a label, not only a letter.
  bool any_label = false;
  ContractionOrder order = ContractionOrder::LeftToRight;
  /// Replaces `equation_error` for what is wrong after the arrow.
  const char* output_error = nullptr;
};

/// The contraction that an equation means for these operands.
Contract parse_einsum(std::string_view equation, const Refs& operands, const EinsumRules& rules);

/// Rewrites the sublist form, `a, [0, 1], b, [1, 2], [0, 2]`, as an equation, and collects the operands.
/// Labels 0 to 25 become A to Z, and 26 to 51 a to z.
std::string equation_from_sublists(Args& args, std::span<const Value> arguments, Refs& operands,
                                   const char* error);

bool is_ellipsis_axis(const Contract& op, int64_t label);
bool sums_ellipsis(const Contract& op);
/// A transpose or a diagonal of the one operand, as a view. Nothing is summed.
Ref relabelled(Ref x, const Contract& op);

/// Casts the operands to `dtype`, and contracts them.
Ref contract_as(const Refs& operands, DType dtype, Contract op);

/// NumPy's matmul: a vector is a row on the left and a column on the right, and batch axes broadcast.
/// The dtypes already agree.
Ref matmul(Ref a, Ref b, const char* error);
/// Sums over pairs of axes, which are normalised. The dtypes already agree.
Ref tensordot(Ref a, Ref b, const Ints& a_axes, const Ints& b_axes, const char* error,
              bool broadcasts = false);

}  // namespace opscope
