#pragma once

#include "dialects/common/arithmetic.hpp"
#include "dialects/common/literals.hpp"

// Arguments and dtypes as NumPy reads them, for NumPy and the libraries that copy its interface.
namespace opscope::numpy {

inline constexpr const char* overflow_error = "OverflowError";

/// Where a library departs from NumPy. Its `Dialect::arithmetic` points at one of these.
struct Conventions : Arithmetic {
  const char* axis_error;
  /// For shapes that do not fit one another.
  const char* shape_error;
  /// What Python's numbers become.
  DType integer;
  DType real;
  DType (*promote)(DType, DType);
  /// The dtype in which the library holds values of a dtype that is asked for or passed in.
  DType (*held_as)(const Args&, DType);
  /// The point `position / steps` of the way from `start` to `stop`, in the library's order of operations.
  /// `rounded` says that the caller will round it to an integer.
  Ref (*interpolate)(const Args&, Ref start, Ref stop, Ref position, int64_t steps, bool rounded);
  /// Whether `Layout::weak` yields in promotion. Otherwise it marks a scalar, such as `np.float32(1)`.
  bool has_weak_types;
  /// The habits of NumPy's C functions: an array of rank 0 takes the axis 0 or -1, a list of axes is refused,
  /// and products go to BLAS.
  bool written_in_c;
};

const Conventions& conventions(const Args& args);

Ref array_of(Args& args, const Value& value, Key key);
Ref array_of(Args& args, Key key);
/// Whether the value, or anything nested in it, is of this kind.
bool holds(const Value& value, Value::Kind kind);
/// `x` itself, or its cells in one row.
Ref raveled(Ref x);
/// 0, 1, 2 and so on along one axis of `shape`, with size 1 on the others.
Ref positions_along(Program& program, const Ints& shape, int64_t axis, DType dtype = DType::Int64);
/// Marks the result of arithmetic or of a reduction: as weak if it is, or as a scalar if it has no axes.
Ref computed(const Args& args, Ref result, bool weak = false);

DType dtype_named_by(const Args& args, std::string_view name);
/// The parameter "dtype".
DType dtype_or(const Args& args, DType if_none);
int64_t axis_of(const Args& args, int64_t axis, int rank);
/// The parameter "axis", which is not None, of a squeeze or a reduction.
Ints axes_of(Args& args, int rank);
/// NumPy takes no bool for an axis or a size.
Ints ints_of(Args& args, Key key);
Ints shape_of(Args& args, Key key);
/// For a parameter that may also be an array, which is not modelled.
Scalar single_number(Args& args, Key key);
/// Text and None make arrays of strings or objects, which are not modelled.
void require_numbers_only(const Value& data);

/// Refuses a Python number that an integer dtype cannot hold.
void require_storable(const Scalar& number, DType dtype);
/// Refuses a cast from float to integer, from signed to unsigned, or to bool.
void require_same_kind(DType from, DType to, const char* error);
/// Python data or an array, converted for storing into an array of `dtype`.
Ref stored_as(Args& args, const Value& value, DType dtype);
/// A Python number as a library with weak types converts it: an int wraps around, and a float saturates.
Scalar staged_as(const Scalar& number, DType dtype);
/// Refuses to write into a read-only view.
Ref writable(Ref x);

/// The dtype that operands have in common. Python's numbers and weak arrays count only by their category.
class Promotion {
 public:
  explicit Promotion(const Args& args) : args_(args) {}

  void add(DType dtype) { strong_ = strong_ | dtype; }
  /// A number or a tensor.
  void add(const Value& operand);
  DType dtype() const;
  bool is_weak() const;

 private:
  DType strong_dtype() const;

  const Args& args_;
  DTypes strong_ = {};
  Category weak_ = Category::Bool;
};

Promotion promotion_of(const Args& args, const Refs& arrays);
/// A Python number stays one; anything else becomes an array.
Value operand_of(Args& args, const Value& value);
/// The dtype that `array(literal)` has.
DType dtype_of(Args& args, const Literal& literal);

}  // namespace opscope::numpy
