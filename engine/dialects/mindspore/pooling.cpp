#include "dialects/mindspore/pooling.hpp"

#include "dialects/common/checks.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

PadKind pad_kind(Args& args, bool may_be_explicit) {
  std::string word = args.text("pad_mode");
  for (char& letter : word) letter = char(letter | ' ');
  if (word == "valid") return PadKind::Valid;
  if (word == "same") return PadKind::Same;
  if (word != "pad" || !may_be_explicit)
    args.refuse_value("pad_mode", may_be_explicit ? "'valid' | 'same' | 'pad'" : "'valid' | 'same'",
                      value_error);
  return PadKind::Explicit;
}

void require_channels_first(Args& args) {
  if (args.has("data_format") && args.choice("data_format", value_error) != 0)
    reject(value_error, "mindspore/channels-last");
}

Ints layer_sizes(Args& args, Key key, bool unwraps) {
  const Value& value = args[key];
  const bool is_wrapped = unwraps && value.is_tuple() && value.size() == 1;
  if (pooled_axes(args) == 1 && value.is_tuple() && !is_wrapped) args.refuse_type(key, "int");
  return is_wrapped ? per_axis(args, key, pooled_axes(args), 1, value_error)
                    : int_or_tuple(args, key, pooled_axes(args), 1);
}

Key stride_key(const Args& args) { return args.has("strides") ? "strides" : "stride"; }

}  // namespace

Window Pooling::over(Ref x, Reducer reducer, Rounding rounding) const {
  Window op = sliding_window(reducer, x.rank() - kernel.size(), kernel, stride, dilation);
  if (kind == PadKind::Same)
    pad_same(op, x.shape());
  else if (before.empty())
    pad_valid(op, x.shape(), rounding);
  else
    pad_explicitly(op, x.shape(), before, after, rounding);
  return op;
}

void require_plain_ints(Args& args) {
  strict_int(args, "kernel_size");
  strict_int(args, "stride");
}

void note_default_stride(const Args& args, const Pooling& pooling) {
  if (!args.given(stride_key(args)) && !pooling.kernel.all_equal(1))
    args.quirk("mindspore/stride-defaults-to-one");
}

Pooling read_layer(Args& args, bool unwraps) {
  Pooling pooling{pad_kind(args, true)};
  require_channels_first(args);
  pooling.kernel = layer_sizes(args, "kernel_size", unwraps);
  pooling.stride = layer_sizes(args, "stride", unwraps);
  note_default_stride(args, pooling);
  pooling.before = pooling.after = per_axis(args, "padding", pooled_axes(args), 0, value_error);
  return pooling;
}

Pooling read_primitive(Args& args, int dimensions) {
  const Pooling pooling{pad_kind(args, false), int_or_tuple(args, "kernel_size", dimensions, 1),
                        int_or_tuple(args, stride_key(args), dimensions, 1)};
  require_channels_first(args);
  note_default_stride(args, pooling);
  return pooling;
}

Ref pool_input(Args& args, int dimensions, bool may_be_unbatched) {
  const Ref x = args.tensor(0);
  require_rank(args, 0, x, dimensions + (may_be_unbatched ? 1 : 2), dimensions + 2, value_error);
  return x;
}

void refuse_without_pad_mode(Args& args) {
  reject(value_error, "mindspore/needs-pad-mode", {{"pad_mode", args["pad_mode"]}});
}

Rounding rounding_of(const Args& args) {
  return strict_flag(args, "ceil_mode") ? Rounding::CeilStartingInside : Rounding::Floor;
}

void require_padding_within_kernel(const Window& op) {
  for (const WindowAxis& along : op.axes) {
    const int64_t padding = along.pad_before + along.pad_after;
    if (padding > along.size)
      reject(value_error, "mindspore/padding-over-kernel", {{"padding", padding}, {"kernel", along.size}});
  }
}

void admit_oversized_kernel(const Args& args, Window& op, Ref x, int64_t least, int64_t strides) {
  for (WindowAxis& along : op.axes) {
    const int64_t excess = along.size - x.dim(along.axis) - along.pad_before - along.pad_after;
    if (along.count > 0 || excess < least || excess - least >= strides * along.stride - 1) continue;
    along.count = 1;
    args.quirk("mindspore/kernel-larger-than-input");
  }
}

Reduction plain_maximum(const Args& args, DType dtype) {
  quirk_on(args, "mindspore/max-pool-forgets-at-nan");
  return {.nan = NanRule::Restart, .start = Scalar::lowest(DType::Float32).as(dtype)};
}

}  // namespace opscope::mindspore
