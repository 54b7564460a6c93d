#pragma once

#include "ops/contract.hpp"

namespace opscope {

struct ContractionStep {
  /// The contraction's operands are numbered from 0, and each step's result takes the next number.
  std::vector<int> operands;
  /// The last step's labels are the contraction's output.
  Ints labels;
  /// A multiply and an add count as two.
  double flops = 0;
  double elements = 0;
};

struct ContractionPlan {
  std::vector<ContractionStep> steps;
  double flops = 0;
  /// In elements; the output is not an intermediate.
  double largest_intermediate = 0;
};

/// Labels as a set of bits.
uint64_t label_bits(const Ints& labels);

/// Every step has one or two operands, except the single step of `AllAtOnce`.
ContractionPlan plan_contraction(const Contract& op, ContractionOrder order);

}  // namespace opscope
