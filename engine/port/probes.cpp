#include "port/probes.hpp"

#include <algorithm>
#include <utility>

#include "kernels/copy.hpp"
#include "ops/run.hpp"
#include "port/values.hpp"

namespace opscope::port {
namespace {

constexpr int actual_values = 0;
constexpr int all_negative = 2;
/// On these the maximum is a window's last or first cell, so no shift of its bounds can go unseen by chance.
constexpr int rising = 4;
constexpr int falling = 5;

/// Distinct where the dtype has room, never zero, and of both signs. Floats are quarters, whose sums are
/// exact.
Scalar plain_value(int64_t rank, int64_t count, DType dtype, bool negative) {
  if (dtype == DType::Bool) return rank % 2;
  const int64_t room = byte_width(dtype) == 1 || is_half(dtype) ? 120 : count;
  const int64_t span = std::min(count, room);
  const int64_t centred = rank % span - (negative ? span : span / 2);
  const int64_t value = is_unsigned(dtype) ? rank % span + 1 : centred + (centred >= 0 ? 1 : 0);
  return is_float(dtype) ? Scalar(double(value) * 0.75) : Scalar(value);
}

Tensor probe_data(const Tensor& actual, int64_t limit, Hazard hazard, int variant, uint64_t salt) {
  const DType dtype = actual.dtype;
  const int64_t count = actual.size();
  const std::vector<int64_t> order = shuffled(count, salt);
  return generated(dtype, actual.shape, [&](int64_t cell) -> Scalar {
    const uint64_t dice = scramble(uint64_t(cell), salt + 1);
    // Even cells, odd cells, scattered cells, and all.
    const bool chosen = variant < 2 ? (cell + int64_t(salt)) % 2 == 0 : variant > 2 || dice % 3 == 0;
    if (hazard == Nan && is_float(dtype) && chosen) return Scalar::nan();
    if (hazard == Infinity && is_float(dtype) && chosen)
      return variant == 1 || (variant == 2 && dice % 2 == 0) ? Scalar::top(dtype) : Scalar::bottom(dtype);
    if (hazard == Zeros && chosen) return 0;
    if (hazard == Ties) return variant == 0 ? 1 : 1 + dice % 2;
    if (hazard == LargeFloats && is_float(dtype) && limit > 0) {
      // Just past the limit, past 32 bits, and past 64.
      const double size = double(limit + 3) * (variant < 2 ? 1.25 : variant < 4 ? 0x1.4p25 : 0x1.4p57) + 7;
      return std::min(size, Scalar::highest(dtype).real) * (variant % 2 == 0 ? 1 : -1);
    }
    if (hazard == LargeIntegers && is_integer(dtype)) {
      const auto inset = int64_t(dice % 100);
      return dice % 3 == 0 ? Scalar::lowest(dtype) + inset : Scalar::highest(dtype) + -inset;
    }
    const int64_t rank = variant == rising    ? cell
                         : variant == falling ? count - 1 - cell
                                              : order[size_t(cell)];
    return plain_value(rank, count, dtype, hazard == Always && variant == all_negative);
  });
}

/// Moving every index by the same amount keeps those apart that were apart.
Tensor probe_index(const Tensor& actual, int64_t length, Hazard hazard, int variant, uint64_t salt) {
  if (length == 0) return actual;
  const Tensor given = kernels::contiguous(actual, DType::Int64);
  return generated(actual.dtype, actual.shape, [&](int64_t cell) -> int64_t {
    const uint64_t dice = scramble(uint64_t(cell), salt);
    const int64_t index =
        floor_mod(given.as<int64_t>()[cell] % length + (hazard == Always ? variant : 0), length);
    const bool is_signed = !is_unsigned(actual.dtype);
    if (hazard == RepeatedIndex) return variant == 0 ? 0 : int64_t(dice % uint64_t(length));
    if (hazard == NegativeIndices && is_signed) return index - length;
    if (hazard == IndexOutOfRange && cell % 2 == variant % 2)
      return variant == 2 && is_signed ? -length - 1 - index : length + index;
    return index;
  });
}

bool is_unspecified(const Tensor& tensor) { return tensor.has_values() && tensor.storage->unspecified; }

DType least_precise(const Tensors& tensors) {
  DType least = DType::Float64;
  for (const Tensor& tensor : tensors) {
    if (is_float(tensor.dtype) &&
        (tensor.dtype == DType::BFloat16 || (least != DType::BFloat16 && tensor.dtype < least)))
      least = tensor.dtype;
  }
  return least;
}

}  // namespace

Tensors Behaviour::operator()(Tensors inputs) const {
  if (script_ != nullptr) {
    for (size_t i = 0; models_ != nullptr && i < inputs.size(); ++i)
      inputs[i] = converted(inputs[i], (*models_)[i].dtype);
    Run run(std::move(inputs));
    return run.tensors(run.perform(*script_));
  }
  // The program's views count from the start of their storage.
  for (Tensor& input : inputs) {
    if (input.offset == 0 && input.is_contiguous()) continue;
    const Tensor given = std::exchange(input, Tensor::empty(input.dtype, input.shape));
    kernels::copy(input, given);
  }
  const std::vector<const Tensor*> arguments = pointers_to(inputs);
  Frame frame;
  frame.run(*program_, arguments, {.mark_unspecified = true});
  Tensors outputs;
  for (const int id : program_->outputs) outputs.push_back(frame[id]);
  return outputs;
}

Probes::Probes(const Behaviour& reference, const Tensors& actual, const Uses& uses, Hazards wanted)
    : reference_(reference), actual_(actual), uses_(uses) {
  const Hazards possible = possible_hazards(actual, uses);
  const auto add = [&](Hazard hazard, int from, int to) {
    for (int variant = from; variant < to && (possible & wanted & hazard) != 0; ++variant)
      probes_.push_back({hazard, variant});
  };
  probes_.push_back({Always, actual_values});
  add(Always, 1, wanted == Always ? 2 : falling + 1);
  add(Ties, 0, 2);
  add(Zeros, 2, 4);
  add(Nan, 0, 4);
  add(Infinity, 1, 4);
  add(LargeIntegers, 0, 1);
  add(LargeFloats, 0, 6);
  add(RepeatedIndex, 0, 3);
  add(NegativeIndices, 0, 1);
  add(IndexOutOfRange, 0, 3);
}

void Probes::make(Probe& probe) const {
  probe.made = true;
  probe.inputs = actual_;
  for (size_t i = 0; i < actual_.size() && (probe.hazard != Always || probe.variant != actual_values); ++i) {
    const uint64_t salt = uint64_t(probe.variant) + 7 * i;
    if (uses_[i].kind == Use::Kind::Data)
      probe.inputs[i] = probe_data(actual_[i], uses_[i].limit, probe.hazard, probe.variant, salt);
    if (uses_[i].kind == Use::Kind::Index)
      probe.inputs[i] = probe_index(actual_[i], uses_[i].limit, probe.hazard, probe.variant, salt);
  }
  try {
    probe.expected = reference_(probe.inputs);
  } catch (const Failure&) {
    probe.expected.reset();
  }
}

bool Probes::passes(const Probe& probe, const Behaviour& candidate) const {
  if (!probe.expected) return true;
  try {
    const Tensors got = candidate(probe.inputs);
    if (got.size() != probe.expected->size()) return false;
    for (size_t i = 0; i < got.size(); ++i) {
      const Tensor& expected = (*probe.expected)[i];
      if (got[i].shape != expected.shape || !got[i].has_values() || !expected.has_values()) return false;
      if (first_different_cell(expected, got[i], least_precise(actual_)) >= 0) return false;
      if (is_unspecified(got[i]) && !is_unspecified(expected) &&
          std::ranges::none_of(probe.inputs, is_unspecified))
        return false;
    }
    return true;
  } catch (const Failure&) {
    return false;
  }
}

Hazards Probes::failures(const Behaviour& candidate, Hazards fatal) {
  Hazards found = 0;
  for (Probe& probe : probes_) {
    if ((found & probe.hazard) != 0) continue;
    if (!probe.made) make(probe);
    if (!passes(probe, candidate)) found |= probe.hazard;
    if ((found & fatal) != 0) break;
  }
  return found;
}

}  // namespace opscope::port
