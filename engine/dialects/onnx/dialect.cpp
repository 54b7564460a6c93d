#include "dialects/common/arithmetic.hpp"
#include "dialects/common/literals.hpp"
#include "dialects/onnx/node.hpp"

namespace opscope {
namespace onnx {

extern const Table pooling_table, scatter_table, gather_table, shape_table, einsum_table, collate_table,
    creation_table, arithmetic_table;

namespace {

constexpr const Table* tables[]{&pooling_table, &scatter_table, &gather_table,   &shape_table,
                                &einsum_table,  &collate_table, &creation_table, &arithmetic_table};

constexpr auto names = [] {
  return
#include "dialects/onnx/names.inc"
      ;
};

/// ONNX has only tensors. Plain numbers stand for the ones that its own attributes hold.
Ref from_numbers(Args& args, const Value& value) {
  const Literal literal = read_literal(args, value, invalid);
  return literal.to_tensor(literal.dtype(DType::Int64, DType::Float32));
}

}  // namespace
}  // namespace onnx

extern const Dialect onnx_dialect{.id = "onnx",
                                  .title = "ONNX",
                                  .version = "1.22.0",
                                  .tables = onnx::tables,
                                  .names = name_filter<onnx::names>,
                                  .binding_error = onnx::invalid,
                                  .argument_type_error = onnx::invalid,
                                  .has_views = false,
                                  .to_tensor = onnx::from_numbers,
                                  .overflow = compiled_overflow};

}  // namespace opscope
