#pragma once

#include "inspect/explanation.hpp"

// Programs and traces as plain values, in the forms that wasm/src/inspect/program.ts declares.
namespace opscope {

Value describe(const Note& note);
Value describe(const std::vector<Note>& notes);
/// The kind, the exception class, the rule and its details.
Value describe(const Failure& failure);
Value describe(const Explanation& explanation);
/// One flat list, since a picture asks for many: the divisor, whether sources are left out, and then for each
/// source its node, cell, position, role, term and value.
Value describe_trace(Explanation& explanation, const Node& node, int64_t cell);
Value describe_arrows(Explanation& explanation, const Node& node);
Value describe_plans(const Node& node);

const char* name_of(Reducer reducer);
const char* name_of(Combiner combiner);
const char* name_of(PadMode mode);

}  // namespace opscope
