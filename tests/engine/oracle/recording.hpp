#pragma once

#include <string>
#include <vector>

#include "dialects/call.hpp"

// Reads what tests/oracle recorded. docs/oracle.md describes the format.
namespace opscope::recorded {

/// A tensor as it was recorded, and as the engine holds it.
struct Tensors {
  std::vector<const Value*> recorded;
  std::vector<Tensor> held;
};

struct Recording {
  std::string framework;
  /// One JSON object for each call.
  std::vector<Value> lines;
};

Recording read_recording(const std::string& path);

/// Text holds what JSON cannot: NaN, infinities and long integers.
Scalar decode_number(const Value& json, bool is_real);
Tensor decode_tensor(const Value& json);
/// Appends the tensors that it meets.
Value decode(const Value& json, Tensors& tensors);
Call decode_call(const std::string& framework, const Value& line, Tensors& tensors);

/// Short Python-like text, for reports.
std::string describe(const Tensor& tensor);
std::string describe(const Value& value, const std::vector<Tensor>& tensors = {});
std::string describe(const Call& call, const std::vector<Tensor>& tensors);

}  // namespace opscope::recorded
