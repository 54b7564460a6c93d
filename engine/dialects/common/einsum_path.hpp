#pragma once

#include <vector>

#include "ops/contract_plan.hpp"

// The order in which opt_einsum multiplies operands, for the frameworks that leave it to that package.
namespace opscope {

/// Beyond this opt_einsum goes by rules of thumb, which are not modelled.
inline constexpr size_t most_operands_searched = 4;

/// The first of the cheapest paths for factors with these `label_bits`: two places for each step, the earlier
/// first. A step takes its factors out of the list, and puts their product at the end.
Ints opt_einsum_path(const std::vector<uint64_t>& factors, const Contract& op);

}  // namespace opscope
