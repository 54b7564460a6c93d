#pragma once

#include "dialects/common/windows.hpp"

// What the pooling calls share. One layer reaches different kernels, according to its arguments.
namespace opscope::mindspore {

enum class PadKind : uint8_t { Valid, Same, Explicit };

/// The arguments of a pooling call, checked and one for each pooled axis.
struct Pooling {
  PadKind kind = PadKind::Explicit;
  Ints kernel = {};
  Ints stride = {};
  Ints before = {};
  Ints after = {};
  Ints dilation = {};

  bool is_padded() const { return !before.all_equal(0) || !after.all_equal(0); }
  Window over(Ref x, Reducer reducer, Rounding rounding) const;
};

/// With `unwraps`, a tuple of one stands for an int.
Pooling read_layer(Args& args, bool unwraps);
Pooling read_primitive(Args& args, int dimensions);
Ref pool_input(Args& args, int dimensions, bool may_be_unbatched);
Rounding rounding_of(const Args& args);

void require_plain_ints(Args& args);
void note_default_stride(const Args& args, const Pooling& pooling);
[[noreturn]] void refuse_without_pad_mode(Args& args);
void require_padding_within_kernel(const Window& op);
/// C's division rounds a negative count up, so a kernel that overshoots the padded input by `least` cells, or
/// by less than `strides` strides more, gets a window.
void admit_oversized_kernel(const Args& args, Window& op, Ref x, int64_t least, int64_t strides);

/// How the MaxPool kernel picks: it starts from the lowest float32, and forgets what came before a NaN.
Reduction plain_maximum(const Args& args, DType dtype);

#define MINDSPORE_POOL_LAYER \
  "kernel_size:Ints=1, stride:Ints=1, pad_mode:'valid'|'same'|'pad'='valid', padding:Ints=0, "
#define MINDSPORE_POOL_FORMAT ", data_format:'NCHW'|'NHWC'='NCHW'"

inline constexpr const char* pool_primitive =
    "kernel_size:Ints=1, strides:Ints=1, pad_mode:'valid'|'same'='valid'" MINDSPORE_POOL_FORMAT "; x:Tensor";

}  // namespace opscope::mindspore
