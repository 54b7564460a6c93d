#include "dialects/paddle/paddle.hpp"

namespace opscope {
namespace {

constexpr auto names = [] {
  return
#include "dialects/paddle/names.inc"
      ;
};

constexpr const Table* tables[]{
    &paddle::pooling_table,   &paddle::scatter_table, &paddle::gather_table,   &paddle::shape_table,
    &paddle::einsum_table,    &paddle::collate_table, &paddle::creation_table, &paddle::arithmetic_table,
    &paddle::reduction_table, &operator_table,
};

}  // namespace

extern const Dialect paddle_dialect{.id = "paddle",
                                    .title = "Paddle",
                                    .version = "3.3.1",
                                    .tables = tables,
                                    .names = name_filter<names>,
                                    .argument_type_error = value_error,
                                    .arithmetic = &paddle::arithmetic,
                                    .overflow = compiled_overflow,
                                    .halves_via_float32 = true};

}  // namespace opscope
