#pragma once

#include "dialects/common/arithmetic.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/common/strays.hpp"
#include "dialects/common/subscript.hpp"

// What the files of the PaddlePaddle dialect share. Paddle checks a call twice: in Python, which raises
// any class, and then in C++, where a bad argument is a ValueError and a missing kernel a RuntimeError.
namespace opscope::paddle {

extern const Table pooling_table;
extern const Table scatter_table;
extern const Table gather_table;
extern const Table shape_table;
extern const Table einsum_table;
extern const Table collate_table;
extern const Table creation_table;
extern const Table arithmetic_table;
extern const Table reduction_table;
extern const Arithmetic arithmetic;

/// The dtypes that nearly every CPU kernel is built for.
inline constexpr DTypes usual_dtypes = dtypes::full_floats | dtypes::indices;
inline constexpr DTypes every_dtype = dtypes::all - dtypes::wide_unsigned;

/// The most axes that a shape holds, and that slicing, padding and some other kernels are built for.
inline constexpr int most_axes = 9;
inline constexpr int most_kernel_axes = 6;

/// For ops that do not check an index, and read or write whatever lies there.
inline constexpr IndexRules unchecked_index{NegativeIndex::Wrap, OutOfRange::Drop, index_error, true};
/// For a row-major offset: one outside the tensor is stray memory.
inline constexpr IndexRules unchecked_offset{NegativeIndex::OutOfRange, OutOfRange::Drop, index_error, true};
constexpr IndexRules checked_index(const char* error) {
  return {NegativeIndex::Wrap, OutOfRange::Error, error};
}

/// Unlike other frameworks, Paddle compares the strides of size-1 axes too.
bool has_plain_strides(Ref x);

constexpr bool is_wide_unsigned(DType dtype) { return contains(dtypes::wide_unsigned, dtype); }
/// Refuses uint16, uint32 and uint64, for a kernel that takes every other dtype.
Ref supported(Ref x);
void require_kernel(const Args& args, Key key, Ref x, DTypes kernels);
/// The tensor argument whose dtype picks the kernel.
Ref kernel_input(Args& args, Key key, DTypes kernels);
/// Refuses anything but int32 and int64.
void require_index(const Args& args, Key key, Ref index, const char* error = value_error);
/// The `index` of an op on whole slices: one number, a list, or a column, which is read as a list.
Ref row_index(Args& args);
/// Refuses an index whose last axis does not hold coordinates into `x`.
void require_tuples(Args& args, Ref index, Ref x);
/// A gather whose kernel looks at neither the index nor x if one of them is empty, and leaves its result
/// unset.
Ref gathered(Args& args, Ref x, const Refs& indices, const Addressing& addressing);
/// Refuses a rank past `most_axes`.
void require_shape_fits(int rank);
/// Refuses a rank that `unsqueeze` and `expand` cannot make.
void require_room_for_axes(int rank);

// Arguments as the C++ side reads them: a bool is no int, and an int no bool.
int64_t strict_integer(Args& args, Key key);
Ints strict_ints(Args& args, Key key);
/// A list, a tensor, or the ints of `*shape`.
Ints shape_argument(Args& args, Key key);
/// Paddle lets a negative size through to its allocator. Refuses what that refuses, and is false where
/// two such sizes hide each other.
bool is_allocatable(const Args& args, const Ints& shape);
bool strict_flag(const Args& args, Key key);
/// A dtype that reaches Paddle as NumPy's, or by its name.
DType as_named(const Args& args, DType dtype);
DType dtype_or(const Args& args, DType if_none);

/// `result`, or for a name that ends in an underscore the first argument, with `result` written into it.
Value written_if_in_place(Args& args, Ref result);
/// `scatter`, by a kernel that adds up row-major offsets without checking an index.
Ref scatter_unchecked(const Args& args, Ref x, Ref updates, const Refs& indices, const Scatter& op);
/// A copy that stands in for the result of a call that crashes Paddle, or reads stray memory.
Ref undefined_result(Args& args, Ref stand_in);

Value einsum(Args& args);
Value get_item(Args& args);
Value set_item(Args& args);

/// `paddle.to_tensor`'s reading of Python numbers and lists.
Ref literal_tensor(Args& args, const Value& value);
/// `paddle.expand`, as a view.
Ref expanded(Ref x, const Ints& shape);
/// `x * factor`, as the operator does it.
Ref scaled(Args& args, Ref x, const Value& factor);

}  // namespace opscope::paddle
