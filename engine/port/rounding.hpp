#pragma once

#include "port/script.hpp"

// Results that each framework rounds in its own way.
namespace opscope::port {

/// Whether the last bit, the order of a sum or a NaN decides the result, so that no port can match it.
bool hangs_on_rounding(const Program& program, const Tensors& tensors);
/// Whether a product or a sum of these values would show what 16-bit partial results lose.
bool has_coarse_sum(const Program& program, const Tensors& tensors);
/// A reduction to a sum or a mean, of floats.
bool adds_floats(const Node& node);

}  // namespace opscope::port
