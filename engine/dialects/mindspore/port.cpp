#include "port/target.hpp"

namespace opscope::port {
namespace {

constexpr const char* namespaces = R"(
nn. nn. from mindspore import nn
ops. ops. from mindspore import ops
. ms. import mindspore as ms
)";

constexpr const char* spellings = R"(
literal: Tensor($values, $dtype)
zeros: ops.zeros($shape, $dtype)
ones: ops.ones($shape, $dtype)
full: ops.full($shape, $value, dtype=$dtype)
range: ops.arange(*$bounds)
range: ops.arange(*$bounds, dtype=$dtype)
random_normal: ops.randn($shape, dtype=$dtype)
random_uniform: ops.rand($shape, dtype=$dtype)
random_integers: ops.randint($low, $high, $shape)
copy: Tensor.copy($x)
cast: Tensor.astype($x, $dtype)
assign: Tensor.__setitem__($x, ..., $values)
update: Tensor.__setitem__(Tensor.copy($base), $key, $values)
permute: ops.transpose($x, $order)
squeeze: ops.squeeze($x, $axis_or_axes)
unsqueeze: Tensor.unsqueeze($x, $axis)
unsqueeze: ops.expand_dims($x, $axis)
reshape: Tensor.reshape($x, $shape)
broadcast: ops.broadcast_to($x, $shape)
flip: ops.flip($x, $axes)
pool.max: nn.MaxPool#d($size, stride=$stride, pad_mode={'valid'|'same'})($x)
pool.max: nn.MaxPool#d($size, stride=$stride, pad_mode='pad', padding=$pad, dilation=$?dilation, ceil_mode={False|True})($x)
pool.max_indices: nn.MaxPool#d($size, stride=$stride, pad_mode='pad', padding=$pad, dilation=$?dilation, ceil_mode={False|True}, return_indices=True)($x)
pool.mean: nn.AvgPool#d($size, stride=$stride, pad_mode={'valid'|'same'})($x)
pool.mean: nn.AvgPool#d($size, stride=$stride, pad_mode='pad', padding=$pad, ceil_mode={False|True}, count_include_pad={True|False}, divisor_override=$?divisor)($x)
adaptive.max: nn.AdaptiveMaxPool#d($count)($x)
adaptive.max_indices: nn.AdaptiveMaxPool#d($count, return_indices=True)($x)
adaptive.mean: nn.AdaptiveAvgPool#d($count)($x)
naive.max: nn.MaxPool#d($size, stride=$stride, pad_mode=$same_or_valid)($x)
naive.mean: nn.AvgPool#d($size, stride=$stride, pad_mode=$same_or_valid)($x)
naive.adaptive_max: nn.AdaptiveMaxPool#d($count)($x)
naive.adaptive_mean: nn.AdaptiveAvgPool#d($count)($x)
gather_elements: ops.gather_elements($x, $axis, $index)
gather_slices: ops.gather($x, $index, $axis, batch_dims=$batch)
scatter_elements.replace: ops.scatter($x, $axis, $index, $updates)
scatter_elements.add: ops.tensor_scatter_elements($x, $index, $updates, axis=$axis, reduction='add')
scatter_tuples.replace: ops.tensor_scatter_update($x, ops.stack($indices, axis=-1), $updates)
scatter_tuples.add: ops.tensor_scatter_add($x, ops.stack($indices, axis=-1), $updates)
scatter_tuples.multiply: ops.tensor_scatter_mul($x, ops.stack($indices, axis=-1), $updates)
scatter_tuples.max: ops.tensor_scatter_max($x, ops.stack($indices, axis=-1), $updates)
scatter_tuples.min: ops.tensor_scatter_min($x, ops.stack($indices, axis=-1), $updates)
pad.constant: ops.pad($x, $from_last, value=$?fill)
pad.edge: ops.pad($x, {$last_1|$last_2|$last_3}, mode='replicate')
pad.reflect: ops.pad($x, {$last_1|$last_2|$last_3}, mode='reflect')
pad.wrap: ops.pad($x, {$last_1|$last_2|$last_3}, mode='circular')
stack: ops.stack($operands, axis=$axis)
concat: ops.concat($operands, axis=$axis)
maximum: ops.maximum($x, $y)
minimum: ops.minimum($x, $y)
abs: ops.abs($x)
sqrt: ops.sqrt($x)
exp: ops.exp($x)
log: ops.log($x)
where: ops.where($x, $y, $z)
reduce.sum: Tensor.sum($x, $axis_or_axes)
reduce.mean: Tensor.mean($x, $axis_or_axes)
reduce.max: ops.amax($x, $axis_or_axes)
reduce.min: ops.amin($x, $axis_or_axes)
reduce.argmax: ops.argmax($x, $axis)
reduce.argmin: ops.argmin($x, $axis)
)";

constexpr const char* counterparts = R"(
concat: concat cat
takealongaxis: gather_elements
tensordot: tensor_dot
defaultcollate: stack
)";

Hazards risks(const Step& step) {
  // The first two depend on earlier calls. What the last loses is too little for a probe, but decides an
  // `==`.
  return has_quirk(step, "mindspore/negative-pad-accumulates") ||
                 has_quirk(step, "mindspore/product-remembers-dtype") ||
                 has_quirk(step, "mindspore/number-is-float32")
             ? Always
             : 0U;
}

/// The kernel of an element scatter is cached, and keeps a stride and the `reduce` of an earlier call.
void check_program(const Run& run) {
  int highest_rank = 0;
  std::optional<Combiner> reduce;
  for (const Step& step : run.steps()) {
    const Program& program = step.lowered->program;
    for (int id = 0; id < program.size(); ++id) {
      const auto* op = program[id].node().as<Scatter>();
      if (op == nullptr || op->addressing.form != Addressing::Form::Elements) continue;
      const bool takes_reduce = step.call.name.ends_with(".scatter");
      if (program[id].rank() < highest_rank ||
          (takes_reduce && reduce.value_or(op->combiner) != op->combiner))
        unmodelled("port/scatter-after-scatter");
      highest_rank = program[id].rank();
      if (takes_reduce) reduce = op->combiner;
    }
  }
}

constexpr Target target{.namespaces = namespaces,
                        .dtype_text = "ms.$",
                        .spellings = spellings,
                        .counterparts = counterparts,
                        .pools_by_name = true,
                        .risks = risks,
                        .check_program = check_program};

}  // namespace

extern const Target mindspore_dialect_target = target;
extern const Target mindspore_1_10_dialect_target = target;

}  // namespace opscope::port
