#include "print/print.hpp"

#include "print/python_side.hpp"
#include "print/text.hpp"
#include "tensor/failure.hpp"

namespace opscope {

std::string print(std::string_view framework, const Tensor& tensor, const PrintOptions& options) {
  expect(options.precision.value_or(0) >= 0 && options.precision.value_or(0) <= most_places &&
             options.edge_items > 0,
         "the print precision is from 0 to 100, and at least one edge item is shown");
  if (!tensor.has_values())
    return "<shape " + tuple_text(tensor.shape) + ", " + name_of(tensor.dtype) + ", no values>";
  return python_side_of(framework).print(tensor, options);
}

}  // namespace opscope
