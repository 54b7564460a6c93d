#pragma once

#include "ops/program.hpp"

namespace opscope::port {

/// What a target's phrases may ask about one node.
struct Wording {
  /// The keys to look up in its spellings, best first.
  Value idioms = Value::list();
  /// Its tensors are node numbers.
  Value fields = Value::dict();

  /// Adds the idiom whose name is these words in a row.
  void offer(const char* first, const char* second = "", const char* third = "");
  void set(Details more);
  /// As a list, where `set` gives a tuple.
  void set_list(const char* name, const Ints& numbers);
  /// One int where all are equal, else a tuple.
  void set_each(const char* name, const Ints& numbers);
};

Value fields_of(Details fields);

/// The node's operands are its program's arguments, or broadcasts of those or of a number.
Wording wording_for(const Node& node);
void add_window_fields(const Node& node, Wording& wording);

/// The axes that a framework would call spatial, for a window that lists more.
std::vector<WindowAxis> spatial_axes(const Node& window);
/// Each cell stays where it is.
bool passes_through(const WindowAxis& along, int64_t length);
/// The padding after the input that the last window reaches.
int64_t reached_padding(const WindowAxis& along, int64_t length);

}  // namespace opscope::port
