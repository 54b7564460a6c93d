#pragma once

#include "dialects/args.hpp"
#include "ops/elementwise.hpp"
#include "ops/indexing.hpp"

// What MindSpore's families share: its validators, and the dtypes that its CPU kernels take.
namespace opscope::mindspore {

// Few CPU kernels take bfloat16.
inline constexpr DTypes kernel_dtypes = dtypes::all - DType::BFloat16;
inline constexpr DTypes kernel_numbers = dtypes::numbers - DType::BFloat16;
inline constexpr DTypes kernel_floats = dtypes::floats - DType::BFloat16;
/// Kernel selection widens int16, where shape inference has not refused it first.
inline constexpr DTypes widened_indices = dtypes::indices | DType::Int16;

/// The kernel that replaces slices refuses a negative index. Of the others it checks only the offset that a
/// whole tuple comes to, so one past the end of a row is the start of the next.
inline constexpr IndexRules replacing_rules{.error_type = runtime_error, .past_end_error_type = value_error};

inline constexpr const char* any_arguments = "*args:Any, **kwargs:Any";
inline constexpr const char* any_layer_arguments = "*args:Any, **kwargs:Any; *inputs:Any";

/// A tensor of one of these dtypes; another raises TypeError.
Ref tensor_of(Args& args, Key key, DTypes allowed);
/// An int that is no bool.
int64_t strict_int(Args& args, Key key);
bool strict_flag(const Args& args, Key key);
bool is_int_equal(const Value& value, int64_t number);
/// A list or a tuple, and no JavaScript array.
bool is_python_list(const Value& value);
/// A tuple or list of ints.
Ints int_sequence(Args& args, Key key);
/// Refuses a sequence that does not have `count` items.
[[noreturn]] void refuse_count(const Args& args, Key key, int count, const char* error);
/// Refuses indices for more axes than x has.
void require_axes(Ref x, int64_t count, const char* error = value_error);
/// An int, or a tuple (never a list) of `count` ints, none below `lowest`.
Ints int_or_tuple(Args& args, Key key, int count, int64_t lowest);
/// The digit in a name such as MaxPool1d; 2 if it has none.
int pooled_axes(const Args& args);
/// An axis of x, where a tensor of rank 0 counts as having one.
int64_t axis_or_scalar(Args& args, Key key, Ref x);

/// BroadcastTo, where -1 keeps a size. It does not refuse a lower one, which counts as 1 here.
Ref broadcast_or_keep(Ref x, const Ints& shape);

/// A Python number as a tensor of rank 0. Most operators take a float as a float32, whatever `dtype` is.
Ref through_float32(const Args& args, const Value& number, DType dtype);
/// A nested list is converted to x's dtype a row at a time, and then stacked.
void require_stackable(const Args& args, const Value& list, Ref x);
/// The dividing kernels test for a zero divisor themselves, and give an end of the dtype's range. They ignore
/// the zero's sign, and take NaN for negative.
Ref guarded_quotient(const Elementwise& op, Ref a, Ref b);

/// A quirk that the call meets only if an input holds this value.
void quirk_on(const Args& args, const char* rule, const Scalar& value = Scalar::nan());
/// GatherD and IndexPut resolve a negative index in the caller's own tensor, unless they were handed a copy.
void rewrite_negative_indices(const Args& args, Ref index, int64_t length);
/// The sum has the integers' own dtype, where it may overflow. The mean is a float32, truncated.
Ref integer_mean(Ref sum, int64_t count);

/// The lowering of every call that has a kernel only on Ascend.
[[noreturn]] Value no_cpu_kernel(Args& args);

extern const Table max_pooling_table, average_pooling_table, adaptive_pooling_table, element_scatter_table,
    slice_scatter_table, gather_table, shape_table, product_table, join_table, pad_table, creation_table,
    arithmetic_table, reduction_table;
extern const Arithmetic arithmetic;

}  // namespace opscope::mindspore
