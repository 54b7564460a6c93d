#include "dialects/numpy/port.hpp"
#include "port/target.hpp"

namespace opscope::port {
namespace {

DType stored(DType dtype) { return dtype == DType::BFloat16 ? DType::Float32 : dtype; }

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
};

}  // namespace opscope::port
