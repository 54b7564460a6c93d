#pragma once

#include "port/conditions.hpp"

namespace opscope::port {

/// A script or a program, to be run on other inputs. It borrows what it is given.
class Behaviour {
 public:
  /// With `models`, each input is first converted to the dtype of its model.
  Behaviour(const Script& script, const Tensors* models = nullptr) : script_(&script), models_(models) {}
  /// The program takes contiguous arguments.
  Behaviour(const Program& program) : program_(&program) {}

  /// Throws a `Failure` where it refuses the inputs.
  Tensors operator()(Tensors inputs) const;

 private:
  const Script* script_ = nullptr;
  const Tensors* models_ = nullptr;
  const Program* program_ = nullptr;
};

/// Inputs that tell programs apart, each made to show one hazard, with what a reference program gives for
/// them. Where the reference refuses an input, a port may do anything. Where the reference guarantees its
/// result, a port must too.
class Probes {
 public:
  /// Inputs and results of more elements are not probed: see `hazards_between`.
  static constexpr int64_t most_elements = 1 << 13;

  /// Only inputs for `wanted` hazards are made.
  Probes(const Behaviour& reference, const Tensors& actual, const Uses& uses, Hazards wanted = ~0U);

  /// The hazards on which the candidate parts from the reference. It stops at the first in `fatal`.
  Hazards failures(const Behaviour& candidate, Hazards fatal);

 private:
  struct Probe {
    Hazard hazard;
    int variant;
    bool made = false;
    Tensors inputs = {};
    std::optional<Tensors> expected = std::nullopt;
  };

  void make(Probe& probe) const;
  bool passes(const Probe& probe, const Behaviour& candidate) const;

  Behaviour reference_;
  const Tensors& actual_;
  const Uses& uses_;
  std::vector<Probe> probes_;
};

}  // namespace opscope::port
