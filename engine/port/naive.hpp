#pragma once

#include "port/script.hpp"

namespace opscope::port {

/// What someone would write first: the same arguments under the other framework's name. Nothing is checked.
struct NaivePort {
  /// On the call's tensors. It may be refused when it runs.
  Script script;
  /// Which of the script's calls is the counterpart itself; those before it prepare its arguments.
  /// Only a division by a number may follow it.
  size_t main_call = 0;
  /// See `Pairing::channel_move`.
  int channel_move = 0;
};

/// Nothing if the target has no such name.
std::optional<NaivePort> naive_port(const Call& call, const Tensors& tensors, const std::string& framework);

}  // namespace opscope::port
