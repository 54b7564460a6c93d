#pragma once

#include "dialects/args.hpp"

// The lowering functions that several tables share, such as those of version 1.10 and the current one.
namespace opscope::mindspore {

Value max_pool_primitive(Args& args);
Value pad_by_pairs(Args& args);
Value scatter_elements(Args& args);
Value expand_dims(Args& args);
Value reshape_tensor(Args& args);
Value permute_tensor(Args& args);
Value make_contiguous(Args& args);
Value einsum(Args& args);
Value stack_tensors(Args& args);
Value concat_tensors(Args& args);
Value batch(Args& args);
Value get_item(Args& args);
Value set_item(Args& args);
Value from_data(Args& args);
Value convert(Args& args);
Value filled(Args& args);
Value reduce_axes(Args& args);

}  // namespace opscope::mindspore
