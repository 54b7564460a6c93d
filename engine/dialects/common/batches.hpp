#pragma once

#include "dialects/args.hpp"

namespace opscope {

/// Refuses no tensors, and shapes that differ on any axis but `free_axis` (-1 for none).
void require_joinable(const Refs& tensors, int64_t free_axis, const char* error);

/// How a framework turns a list of nested samples into one nested batch.
struct BatchRules {
  /// Joins the same field of every sample, where the first is no tuple, list or dict.
  Value (*join)(Args& args, const Value& fields);
  /// Plain tuples come back as lists.
  bool tuples_become_lists = false;
};

/// `[(a, 0), (b, 1)]` becomes `(join([a, b]), join([0, 1]))`. `samples` is not empty.
Value batch_samples(Args& args, const Value& samples, const BatchRules& rules);

}  // namespace opscope
