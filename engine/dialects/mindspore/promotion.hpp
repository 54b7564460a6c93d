#pragma once

#include "dialects/args.hpp"
#include "ops/elementwise.hpp"

namespace opscope::mindspore {

/// The dtype that two tensors are converted to. uint16, uint32 and uint64 mix with bool at most.
DType promote(DType a, DType b, bool mixes_with_bool = true);

/// The functions of `ops` run the older operators, and so does a number minus a tensor.
bool is_older_operator(const Args& args);

/// A Python number yields to a tensor of its category. Products and quotients follow PyTorch further, where a
/// tensor of rank 0 does too; their older operators take a number for such a tensor.
DType common_dtype(Args& args, Function function, const Value& left, const Value& right);

}  // namespace opscope::mindspore
