#include "dialects/common/arithmetic.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope {
namespace {

using namespace mindspore;

constexpr auto names = [] {
  return
#include "dialects/mindspore/names.inc"
      ;
};

// Of two rows with one name, the earlier is tried first.
constexpr const Table* tables[]{&max_pooling_table,   &average_pooling_table, &adaptive_pooling_table,
                                &slice_scatter_table, &element_scatter_table, &gather_table,
                                &shape_table,         &product_table,         &join_table,
                                &pad_table,           &creation_table,        &operator_table,
                                &arithmetic_table,    &reduction_table};

}  // namespace

extern const Dialect mindspore_dialect{.id = "mindspore",
                                       .title = "MindSpore",
                                       .version = "2.10.0",
                                       .tables = tables,
                                       .names = name_filter<names>,
                                       .arithmetic = &arithmetic,
                                       .halves_via_float32 = true};

}  // namespace opscope
