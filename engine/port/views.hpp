#pragma once

#include "ops/program.hpp"

// What kind of view a node is. Each test is false for any other op.
namespace opscope::port {

/// The most entries in a table of positions that a port writes out.
inline constexpr int64_t longest_table = 4096;

/// `:`
Value whole_slice();
View identity_view(int rank);
/// Every cell, in the same row-major order: only axes of size 1 come, go or move.
bool keeps_order(const Node& node);
/// As NumPy would broadcast its input.
bool only_broadcasts(const Node& node);
/// The order of a pure permutation.
std::optional<Ints> permutation_of(const Node& node);
/// The tuple for `x[...]`, if ints, slices and None can give this view.
std::optional<Value> subscript_of(const Node& node);
bool computes(const Node& node, Function function);
/// A power, in any dtype, whose operands are whole numbers.
bool is_power_of_integers(const Node& node);
/// A cast from a float to an integer.
bool truncates(const Node& node);
/// The integers behind floats that are only those, converted and broadcast. Null for other floats.
Ref integers_behind(Ref floats);
/// The rank-0 constant behind a node that is one or broadcasts one.
std::optional<Scalar> scalar_behind(Ref ref);

}  // namespace opscope::port
