#pragma once

#include "dialects/common/subscript.hpp"
#include "dialects/torch/rules.hpp"

// What reading and writing through an index share.
namespace opscope::torch {

/// Of gather and scatter, which take no negative index.
inline constexpr IndexRules element_rules{.error_type = runtime_error};

inline constexpr SubscriptRules subscript_rules{
    .negative_step_error = value_error,
    .ints_join_arrays = false,
    .empty_ellipsis_separates = false,
    .scalar_tensors_are_ints = true,
    .index_dtypes = dtypes::indices,
    .mask_dtypes = DType::Bool | DType::UInt8,
    .refuses_empty_axis = true,
};

/// `x[key]`, where the key is the call's second argument.
Subscript subscript(Args& a, Ref x);

}  // namespace opscope::torch
