#include "dialects/torch/rules.hpp"

namespace opscope {
namespace torch {
namespace {

constexpr const Table* tables[]{
    &pooling_table,
    &scatter_table,
    &gather_table,
    &shape_table,
    &einsum_table,
    &pad_table,
    &collate_table,
    &creation_table,
    &conversion_table,
    &arithmetic_table,
    &reduction_table,
    &operator_table,
    &in_place_operator_table,
};

Overflow overflow(DType from, DType to) {
  return to == DType::UInt8 ? Overflow::WrapWide : compiled_overflow(from, to);
}

constexpr auto names = [] {
  return
#include "dialects/torch/names.inc"
      ;
};

}  // namespace
}  // namespace torch

extern const Dialect torch_dialect{
    .id = "torch",
    .title = "PyTorch",
    .version = "2.14.1",
    .tables = torch::tables,
    .names = name_filter<torch::names>,
    .arithmetic = &torch::arithmetic,
    .overflow = torch::overflow,
    .halves_via_float32 = true,
};

}  // namespace opscope
