#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tensor/tensor.hpp"

namespace opscope {

/// What `set_printoptions` changes, and the facts about a tensor that only its printed form shows.
struct PrintOptions {
  /// Python's `repr` rather than its `str`.
  bool repr = false;
  std::optional<int> precision = {};
  std::optional<int> line_width = {};
  /// A tensor with more elements is shown by `edge_items` at each end of each axis.
  int64_t threshold = 1000;
  int64_t edge_items = 3;
  /// Forces or forbids exponents.
  std::optional<bool> scientific = {};
  /// Small numbers alone do not bring exponents.
  bool suppress_small = false;
  /// Arrays are printed as by NumPy 1, which is the one that MindSpore runs with.
  bool numpy_1 = false;
  bool needs_gradient = false;
  /// It crossed between MindSpore and NumPy. Such a tensor is printed by NumPy, and such an array's int64 is
  /// `long long`, which NumPy does not take for its default.
  bool crossed = false;
};

/// The tensor as that framework prints it.
std::string print(std::string_view framework, const Tensor& tensor, const PrintOptions& options);

}  // namespace opscope
