#pragma once

#include "port/script.hpp"

namespace opscope::port {

/// A kind of input on which two programs may part. As a port's condition it means that the input has none.
enum Hazard : unsigned {
  /// Any input at all.
  Always = 1U << 0,
  Nan = 1U << 1,
  Infinity = 1U << 2,
  Ties = 1U << 3,
  LargeIntegers = 1U << 4,
  NegativeIndices = 1U << 5,
  IndexOutOfRange = 1U << 6,
  RepeatedIndex = 1U << 7,
  /// Other values in a mask, or in a tensor that stands for a shape.
  OtherSettings = 1U << 8,
  /// Values that need a dtype which the target lacks.
  WideValues = 1U << 9,
  /// Random inputs that were too large to write out.
  OtherRandomValues = 1U << 10,
  Zeros = 1U << 11,
  /// Too large for the integer that they are cast to.
  LargeFloats = 1U << 12,
};
using Hazards = unsigned;
inline constexpr Hazards index_hazards = NegativeIndices | IndexOutOfRange | RepeatedIndex;

/// One note for each hazard, worded as a condition.
std::vector<Note> conditions_of(Hazards hazards);

/// What a program does with an input.
struct Use {
  enum class Kind : uint8_t { Fixed, Data, Index };
  Kind kind = Kind::Fixed;
  /// For an index, the length of the shortest axis that it points into. For floats that are cast to integers,
  /// the first size that one of those, or an int32, cannot hold. Else 0.
  int64_t limit = 0;
};
using Uses = std::vector<Use>;

/// By argument. One that no result depends on is `Fixed`: lowering may have read it.
Uses uses_of(const Program& program, const Uses& of_outputs = {});
/// By input.
Uses uses_of(const Run& run, const Slots& outputs);

/// The hazards that other values of these inputs could have.
Hazards possible_hazards(const Tensors& inputs, const Uses& uses);
/// The hazards in these values, for the program that takes them.
Hazards hazards_in(const Program& program, const Tensors& inputs, const Uses& uses);

}  // namespace opscope::port
