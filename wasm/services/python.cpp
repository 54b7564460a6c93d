// What the Python evaluator needs of tensors besides calls. Only the full build has it.
#ifdef OPSCOPE_FULL

#include <cstring>
#include <vector>

#include "../boundary/service.hpp"
#include "dialects/binding.hpp"
#include "print/python_side.hpp"
#include "tensor/failure.hpp"

namespace opscope {
namespace {

template <class Field>
void read_option(const Value& options, const char* name, Field& field) {
  if (const Value* given = options.find(name)) field = int(given->scalar().integer);
}

const Service print_tensor("print", [](Request& request) {
  const Value& given = request[2];
  PrintOptions options;
  read_option(given, "repr", options.repr);
  read_option(given, "precision", options.precision);
  read_option(given, "lineWidth", options.line_width);
  read_option(given, "threshold", options.threshold);
  read_option(given, "edgeItems", options.edge_items);
  read_option(given, "scientific", options.scientific);
  read_option(given, "suppressSmall", options.suppress_small);
  read_option(given, "numpy1", options.numpy_1);
  read_option(given, "needsGradient", options.needs_gradient);
  read_option(given, "crossed", options.crossed);
  return Value(print(request[0].text, request.tensor(1), options));
});

const Service ask("checkQuestion", [](Request& request) {
  check_question(request[0].text, request[1], request.tensor(2).shape);
  return Value();
});

const Service conversions("conversions", [](Request& request) {
  const PythonSide& side = python_side_of(request[0].text);
  return Value::list({side.foreign_error == nullptr ? "" : side.foreign_error, side.shares_with_numpy});
});

DType dtype_in(const Value& name) { return dtype_named(name.text).value_or(DType::Bool); }

const Service range("range", [](Request& request) {
  return request.give(range_of(request[0].text, dtype_in(request[1]), request[2].truthy()));
});

const Service tolerances("tolerances",
                         [](Request& request) { return torch_tolerances(dtype_in(request[0])); });

const Service layer_settings("layerSettings", [](Request& request) {
  std::vector<Tensor> tensors;
  const Call call = request.call(request[0], tensors);
  const auto settings = python_side_of(request[0][0].text).layer_settings;
  if (settings == nullptr || !tensors.empty()) return Value();
  const Binding binding = bind(call, BindStage::ConstructorOnly);
  Value arguments = Value::dict();
  for (size_t i = 0; i < size_t(binding.overload->signature().init_count); ++i)
    arguments.add(binding.parameters()[i].name(), binding.value(i));
  return settings(request[0][1].text, arguments);
});

const Service is_weak("isWeak", [](Request& request) -> Value { return request.tensor(0).weak; });

const Service alias("alias", [](Request& request) { return request.give(request.tensor(0)); });

/// Where its storage begins, and how many elements past that the tensor does.
const Service address("address", [](Request& request) {
  const Tensor& tensor = request.tensor(0);
  return Value::list(
      {tensor.has_values() ? reinterpret_cast<uintptr_t>(tensor.storage->data()) : 0, tensor.offset});
});

/// Whether some element of storage belongs to both tensors.
const Service overlap("overlap", [](Request& request) -> Value {
  const Tensor& a = request.tensor(0);
  const Tensor& b = request.tensor(1);
  if (!a.has_values() || a.storage != b.storage || a.size() == 0 || b.size() == 0) return false;
  expect(a.size() + b.size() < int64_t{1} << 24, "tensors that are checked for overlap have few elements");
  std::vector<bool> taken(size_t(a.storage->size() / byte_width(a.dtype)));
  Ints position = Ints::filled(a.rank(), 0);
  do taken[size_t(a.offset_of(position))] = true;
  while (advance(position, a.shape));
  position = Ints::filled(b.rank(), 0);
  do {
    if (taken[size_t(b.offset_of(position))]) return true;
  } while (advance(position, b.shape));
  return false;
});

/// The elements of storage from a tensor's first in memory to its last.
struct Extent {
  explicit Extent(const Tensor& tensor) : first(tensor.offset), count(tensor.size() > 0 ? 1 : 0) {
    for (int axis = 0; axis < tensor.rank() && count > 0; ++axis) {
      const int64_t reach = (tensor.shape[axis] - 1) * tensor.strides[axis];
      if (reach < 0) first += reach;
      count += reach < 0 ? -reach : reach;
    }
  }

  int64_t first;
  int64_t count;
};

/// A copy with the same strides, and the bytes that it took. Past the given bytes it is shape-only.
const Service snapshot("snapshot", [](Request& request) {
  const Tensor& tensor = request.tensor(0);
  const Extent extent(tensor);
  const int width = byte_width(tensor.dtype);
  const int64_t bytes = extent.count * width;
  Tensor copy(static_cast<const Layout&>(tensor));
  if (!tensor.has_values() || bytes >= request[1].integer) return Value::list({request.give(copy), 0});
  copy.offset -= extent.first;
  copy.storage = std::make_shared<Storage>(bytes);
  copy.storage->unspecified = tensor.storage->unspecified;
  if (bytes > 0)
    std::memcpy(copy.storage->data(), tensor.storage->data() + extent.first * width, size_t(bytes));
  return Value::list({request.give(copy), bytes});
});

}  // namespace
}  // namespace opscope

#endif
