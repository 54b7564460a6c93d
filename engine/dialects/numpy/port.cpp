#include "dialects/numpy/port.hpp"
#include "port/target.hpp"

namespace opscope::port {
namespace {

DType stored(DType dtype) { return dtype == DType::BFloat16 ? DType::Float32 : dtype; }

/// `ufunc.at` can read past values that it has to broadcast, unless they are one number.
Hazards risks(const Step& step) {
  const auto broadcasts_values = [](const Node& node) {
    if (!node.as<Scatter>()) return false;
    const Ref updates = node.inputs[1];
    return updates.layout().overlaps_itself() && updates.node().as<View>() &&
           updates.node().inputs[0].rank() > 0;
  };
  return step.call.name.ends_with(".at") && runs_any(step, broadcasts_values) ? Always : 0U;
}

}  // namespace

extern const Target numpy_dialect_target{
    .namespaces = ". np. import numpy as np",
    .dtype_text = "np.$",
    .spellings = NUMPY_SPELLINGS("") R"(
random_normal: random.standard_normal($shape)
random_uniform: random.random($shape)
random_integers: random.randint($low, $high, $shape)
assign: Tensor.__setitem__($x, ..., $values)
update: Tensor.__setitem__(Tensor.copy($base), $key, $values)
sliding_windows: lib.stride_tricks.sliding_window_view($x, $size, axis=$axis)
scatter_elements.replace: put_along_axis(Tensor.copy($x), $index, $updates, $axis)
scatter_subscript.replace: Tensor.__setitem__(Tensor.copy($x), $key, $updates)
scatter_tuples.add: add.at(Tensor.copy($x), $key, $updates)
scatter_tuples.multiply: multiply.at(Tensor.copy($x), $key, $updates)
scatter_tuples.max: maximum.at(Tensor.copy($x), $key, $updates)
scatter_tuples.min: minimum.at(Tensor.copy($x), $key, $updates)
)",
    .counterparts = NUMPY_COUNTERPARTS "scatter: put_along_axis",
    .stored = stored,
    .risks = risks,
};

}  // namespace opscope::port
