#include "dialects/common/arithmetic.hpp"
#include "dialects/tensorflow/conversion.hpp"

namespace opscope {
namespace tensorflow {

extern const Table pooling_table, pooling_layer_table, scatter_table, gather_table, shape_table,
    shape_layer_table, einsum_table, collate_table, collate_layer_table, dataset_table, creation_table,
    arithmetic_table;
extern const Arithmetic arithmetic;

constexpr const Table* tables[]{
    &pooling_table,     &pooling_layer_table, &scatter_table, &gather_table,        &shape_table,
    &shape_layer_table, &einsum_table,        &collate_table, &collate_layer_table, &dataset_table,
    &creation_table,    &arithmetic_table,    &operator_table};

Overflow overflow(DType from, DType to) {
  return from == DType::Float64 && to == DType::Int64 ? Overflow::ByLane : compiled_overflow(from, to);
}

constexpr auto names = [] {
  return
#include "dialects/tensorflow/names.inc"
      ;
};

}  // namespace tensorflow

extern const Dialect tensorflow_dialect{.id = "tensorflow",
                                        .title = "TensorFlow",
                                        .version = "2.19.1",
                                        .tables = tensorflow::tables,
                                        .names = name_filter<tensorflow::names>,
                                        .has_views = false,
                                        .to_tensor = tensorflow::convert,
                                        .arithmetic = &tensorflow::arithmetic,
                                        .overflow = tensorflow::overflow,
                                        .halves_via_float32 = true};

}  // namespace opscope
