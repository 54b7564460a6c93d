#pragma once

#include "port/script.hpp"

namespace opscope::port {

/// A script with its inputs, and how a sentence names it.
struct Side {
  Script script;
  Tensors inputs;
  Value title;
  /// Which of `inputs` are random or guessed, and so may be replaced by the other side's.
  Flags replaceable = {};
};

/// Which of the first side's inputs stands for each of the second's.
struct Pairing {
  struct Link {
    /// -1 if none does.
    int input = -1;
    /// For each axis of the second side's input, the axis of the first's; -1 for an extra one of size 1.
    Ints axes = {};
  };
  std::vector<Link> links;
  /// +1 if the second side has channels last where the first has them first, and -1 the other way round.
  int channel_move = 0;
  /// Some linked inputs hold different values.
  bool inputs_differ = false;

  /// The second side's inputs, for these of the first.
  Tensors apply(const Tensors& first, Tensors second) const;
};

/// The order of axes that makes such a move.
Ints channel_order(int rank, int move);
Tensor with_channels_moved(const Tensor& tensor, int move);

/// Also gives the second side the first's values, where either side's are replaceable.
Pairing pair_inputs(const Side& first, Side& second);

}  // namespace opscope::port
