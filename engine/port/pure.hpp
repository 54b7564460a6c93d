#pragma once

#include "port/target.hpp"

// Programs as the porter wants them: nothing written in place, nothing incidental.
namespace opscope::port {

/// An empty program whose arguments are contiguous, with these dtypes and shapes. It cannot peek.
std::unique_ptr<Program> program_over(const Tensors& inputs);
Refs arguments_of(const Program& program);

/// The same op on other inputs, in `program`.
Ref clone_node(const Node& node, const Refs& inputs, DType dtype, Program& program);

struct Purity {
  /// An output that had storage of its own still has.
  bool keeps_copies = false;
  /// Products and sums of 16-bit floats are added up in 32 bits.
  bool widens_sums = false;
};

/// A program with the same outputs, in the target's dtypes. Views in a row become one, and copies go. A write
/// in place becomes a new value, which for an argument is one more output.
std::unique_ptr<Program> purified(const Program& program, const Target& target, const Purity& purity = {});

/// A copy of `base` in which one view has been overwritten. It is a View node with two inputs.
struct Update {
  Ref base;
  Ref view;
  Ref values;
};
std::optional<Update> as_update(const Node& node);

}  // namespace opscope::port
