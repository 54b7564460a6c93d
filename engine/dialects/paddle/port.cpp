#include "port/target.hpp"

namespace opscope::port {
namespace {

/// Paddle's only unsigned dtype is uint8.
DType stored(DType dtype) {
  return dtype == DType::UInt16                   ? DType::Int32
         : contains(dtypes::wide_unsigned, dtype) ? DType::Int64
                                                  : dtype;
}

Hazards risks(const Step& step) {
  // It collates Python numbers into a NumPy array, not a tensor.
  const bool collates_numbers =
      step.call.name.ends_with("collate_fn") &&
      runs_any(step, [](const Node& node) { return node.as<Constant>() != nullptr; });
  return collates_numbers || runs_any(step, is_integer_power) ? Always : 0U;
}

}  // namespace

extern const Target paddle_dialect_target{
    .namespaces = R"(
nn.functional. F. import paddle.nn.functional as F
nn. nn. import paddle.nn as nn
. paddle. import paddle
)",
    .dtype_text = "'$'",
    .spellings = R"(
literal: to_tensor($values)
literal: to_tensor($values, dtype=$dtype)
zeros: zeros($shape_list)
zeros: zeros($shape_list, dtype=$dtype)
ones: ones($shape_list)
ones: ones($shape_list, dtype=$dtype)
full: full($shape_list, $value, dtype=$dtype)
range: arange(*$bounds)
range: arange(*$bounds, dtype=$dtype)
random_normal: randn($shape_list, dtype=$dtype)
random_uniform: rand($shape_list, dtype=$dtype)
random_integers: randint($low, $high, $shape_list)
copy: Tensor.clone($x)
cast: Tensor.astype($x, $dtype)
assign: Tensor.__setitem__($x, ..., $values)
update: Tensor.__setitem__(Tensor.clone($base), $key, $values)
permute: Tensor.transpose($x, $order)
squeeze: Tensor.squeeze($x, {$axis|$axes})
unsqueeze: Tensor.unsqueeze($x, {$axis|$axes})
reshape: Tensor.reshape($x, $shape_list)
broadcast: broadcast_to($x, $shape_list)
flip: flip($x, $axes)
pool.max: nn.functional.max_pool#d($x, $size, stride=$stride, padding={$pad|'SAME'|$pad_pairs}, ceil_mode={False|True}, data_format=$?last_format)
pool.max: nn.MaxPool#D($size, stride=$stride, padding={$pad|'SAME'|$pad_pairs}, ceil_mode={False|True}, data_format=$?last_format)($x)
pool.max_indices: nn.functional.max_pool#d($x, $size, stride=$stride, padding=$pad, return_mask=True, ceil_mode={False|True})
pool.mean: nn.functional.avg_pool#d($x, $size, stride=$stride, padding={$pad|'SAME'}, ceil_mode={False|True}, exclusive={True|False}, divisor_override=$?divisor, data_format=$?last_format)
pool.mean: nn.AvgPool#D($size, stride=$stride, padding={$pad|'SAME'}, ceil_mode={False|True}, exclusive={True|False}, divisor_override=$?divisor, data_format=$?last_format)($x)
adaptive.max: nn.functional.adaptive_max_pool#d($x, $count)
adaptive.max_indices: nn.functional.adaptive_max_pool#d($x, $count, return_mask=True)
adaptive.mean: nn.functional.adaptive_avg_pool#d($x, $count, data_format=$?last_format)
naive.max: nn.functional.max_pool#d($x, $size, stride=$stride, padding=$half_pad)
naive.mean: nn.functional.avg_pool#d($x, $size, stride=$stride, padding=$half_pad)
naive.adaptive_max: nn.functional.adaptive_max_pool#d($x, $count)
naive.adaptive_mean: nn.functional.adaptive_avg_pool#d($x, $count)
gather_elements: take_along_axis($x, $index, $axis, broadcast={True|False})
gather_slices: index_select($x, $index, axis=$axis)
scatter_elements.replace: put_along_axis($x, $index, $updates, $axis, broadcast={True|False})
scatter_elements.add: put_along_axis($x, $index, $updates, $axis, reduce='add', include_self=$include_old, broadcast={True|False})
scatter_elements.multiply: put_along_axis($x, $index, $updates, $axis, reduce='mul', include_self=$include_old, broadcast={True|False})
scatter_elements.max: put_along_axis($x, $index, $updates, $axis, reduce='amax', include_self=$include_old, broadcast={True|False})
scatter_elements.min: put_along_axis($x, $index, $updates, $axis, reduce='amin', include_self=$include_old, broadcast={True|False})
scatter_elements.mean: put_along_axis($x, $index, $updates, $axis, reduce='mean', include_self=$include_old, broadcast={True|False})
scatter_slices.replace: scatter($x, $index, $updates)
scatter_slices.add: index_add($x, $index, $axis, $updates)
scatter_tuples.replace: index_put($x, $key, $updates)
scatter_tuples.add: index_put($x, $key, $updates, accumulate=True)
einsum: einsum($equation, *$operands)
pad.constant: nn.functional.pad($x, $from_first, value=$?fill)
pad.edge: nn.functional.pad($x, {$last_1|$last_2|$last_3}, mode='replicate')
pad.reflect: nn.functional.pad($x, {$last_1|$last_2|$last_3}, mode='reflect')
pad.wrap: nn.functional.pad($x, {$last_1|$last_2|$last_3}, mode='circular')
stack: stack($operands, axis=$axis)
concat: concat($operands, axis=$axis)
maximum: maximum($x, $y)
minimum: minimum($x, $y)
abs: abs($x)
sqrt: sqrt($x)
exp: exp($x)
log: log($x)
where: where($x, $y, $z)
reduce.sum: Tensor.sum($x, {$axis|$axes})
reduce.mean: Tensor.mean($x, {$axis|$axes})
reduce.max: Tensor.max($x, {$axis|$axes})
reduce.min: Tensor.min($x, {$axis|$axes})
reduce.argmax: Tensor.argmax($x, $axis)
reduce.argmin: Tensor.argmin($x, $axis)
)",
    .counterparts = R"(
scatter: put_along_axis
concat: concat cat concatenate
permute: transpose
defaultcollate: default_collate_fn
)",
    .pools_by_name = true,
    .stored = stored,
    .risks = risks,
};

}  // namespace opscope::port
