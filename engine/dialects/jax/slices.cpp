// lax.gather and lax.scatter: windows of the operand, placed by vectors of start indices.

#include "dialects/common/checks.hpp"
#include "dialects/common/indices.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/jax/jax.hpp"

namespace opscope::jax {
namespace {

constexpr int field_count = 5;
constexpr IndexRules dropping{.out_of_range = OutOfRange::Drop};

/// Relates the operand to the "walk": a gather's result, or a scatter's updates.
class DimensionNumbers {
 public:
  DimensionNumbers(Args& args, Ref x, Ref indices) : args_(args), x_(x), indices_(indices) {
    const Value& given = args["dimension_numbers"];
    if (!given.is_sequence() || given.size() != field_count)
      args.refuse_type("dimension_numbers", "DimensionNumbers", "AttributeError");
    int field = 0;
    for (Ints* axes : {&window_axes, &collapsed_, &started_, &batched_, &index_batched_})
      *axes = args.to_ints(given[field++], "dimension_numbers");

    require(indices.rank() > 0 && started_.size() == indices.dim(-1));
    require(are_axes(window_axes, walk_rank()) && are_axes(collapsed_ + batched_, x.rank()) &&
            are_axes(started_ + batched_, x.rank()));
    require(are_axes(index_batched_, indices.rank() - 1) &&
            x.shape().pick(batched_) == indices.shape().pick(index_batched_));
    require(window_axes == window_axes.sorted() && collapsed_ == collapsed_.sorted() &&
            batched_ == batched_.sorted());
    spanned = Ints::range(0, x.rank()).without(collapsed_ + batched_);
    require(spanned.size() == window_axes.size());
  }

  void require(bool holds) const {
    if (!holds)
      reject(type_error, "jax/dimension-numbers",
             {{"numbers", args_["dimension_numbers"]}, {"shape", x_.shape()}, {"indices", indices_.shape()}});
  }

  bool places_nothing() const { return started_.empty() && batched_.empty(); }
  int walk_rank() const { return window_axes.size() + indices_.rank() - 1; }

  /// `sizes` are the window's, on each of the operand's axes.
  Ints walk_shape(const Ints& sizes) const {
    Ints shape = indices_.shape().slice(0, -1);
    for (int i = 0; i < window_axes.size(); ++i) shape.insert(window_axes[i], sizes[spanned[i]]);
    return shape;
  }

  /// For each axis of the operand, where each cell of the walk is. A window that sticks out is moved back in,
  /// or else wholly out of range.
  Refs coordinates(const Ints& sizes, bool moves_in) const {
    require_dtype(args_, 1, indices_, dtypes::integers, value_error);
    const Ints walk = walk_shape(sizes);
    const Ints vector_axes = Ints::range(0, walk.size()).without(window_axes);
    Refs result;
    for (int axis = 0; axis < x_.rank(); ++axis) {
      const int64_t along = spanned.contains(axis)    ? window_axes[spanned.find(axis)]
                            : batched_.contains(axis) ? vector_axes[index_batched_[batched_.find(axis)]]
                                                      : -1;
      Ref coordinate = along < 0 ? scalar(args_.program(), DType::Int64, 0)
                                 : positions_along(args_.program(), walk, along);
      if (started_.contains(axis))
        coordinate = binary(Function::Add, start_on(axis, sizes[axis], moves_in), coordinate);
      result.push_back(broadcast_to(coordinate, walk));
    }
    if (result.empty()) result.push_back(broadcast_to(scalar(args_.program(), DType::Int64, 0), walk));
    return result;
  }

  /// The walk's axes that run through a window, and the operand's axes that they span.
  Ints window_axes;
  Ints spanned;

 private:
  static bool are_axes(const Ints& axes, int rank) {
    return Ints::range(0, rank).without(axes).size() + axes.size() == rank;
  }

  Ref start_on(int64_t axis, int64_t size, bool moves_in) const {
    const Ref given = cast(unsqueeze(select(indices_, indices_.rank() - 1, started_.find(axis)), window_axes),
                           DType::Int64);
    const Ref inside = binary(Function::Maximum, binary(Function::Minimum, given, x_.dim(axis) - size), 0);
    if (moves_in) return inside;
    return where(binary(Function::Equal, given, inside), given,
                 scalar(args_.program(), DType::Int64, x_.dim(axis)));
  }

  Args& args_;
  Ref x_;
  Ref indices_;
  Ints collapsed_;
  Ints started_;
  Ints batched_;
  Ints index_batched_;
};

void require_inside(const Ints& shape, const Ints& sizes, const char* error) {
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (sizes[axis] > shape[axis]) reject(error, "jax/slice-sizes", {{"sizes", sizes}, {"shape", shape}});
  }
}

}  // namespace

Value dimension_numbers(Args& args) {
  Value numbers = Value::tuple({});
  numbers.text = args.callee().substr(args.callee().find('.') + 1);
  for (int field = 0; field < field_count; ++field) numbers.add(args.name_of(field), args.ints(field));
  return numbers;
}

Value lax_gather(Args& args) {
  require_mode(args);
  const Ref x = array_of(args, 0);
  const Ref indices = args.tensor(1);
  const DimensionNumbers numbers(args, x, indices);
  const Ints sizes = sequence_of(args, "slice_sizes");
  const bool fits =
      sizes.size() == x.rank() && !sizes.any_below(0) && sizes.without(numbers.spanned).all_equal(1);
  if (!fits) reject(type_error, "jax/slice-sizes", {{"sizes", sizes}, {"shape", x.shape()}});
  // Without indices it is left to the compiler to notice.
  if (indices.size() > 0 || !numbers.walk_shape(sizes).contains(0))
    require_inside(x.shape(), sizes, indices.size() > 0 ? type_error : "MLIRError");
  const bool fills = args["mode"] == "fill" || args["mode"] == "drop";
  const Ref result = gather(with_least_rank(x, 1), numbers.coordinates(sizes, !fills),
                            {slices_along(0, dropping), fill_for(args, x.dtype())});
  return with_weak_dtype(result, x.layout().weak);
}

Value lax_scatter(Args& args) {
  const auto function = args.variant<Function>();
  const Ref x = array_of(args, 0);
  if (function <= Function::Multiply) require_numeric(function, x.dtype());
  require_mode(args);
  const Ref updates = array_of(args, 2);
  const DimensionNumbers numbers(args, x, args.tensor(1));
  require_rank(args, 2, updates, numbers.walk_rank(), numbers.walk_rank(), type_error);
  Ints sizes = Ints::filled(x.rank(), 1);
  for (int i = 0; i < numbers.spanned.size(); ++i)
    sizes[numbers.spanned[i]] = updates.dim(numbers.window_axes[i]);
  require_inside(x.shape().pick(numbers.spanned), sizes.pick(numbers.spanned), type_error);
  require_same_shape(updates.shape(), numbers.walk_shape(sizes), type_error);
  const Refs coordinates = numbers.coordinates(sizes, args["mode"] == "clip");
  require_same_dtype(x, updates, type_error);
  // XLA takes updates of the operand's own shape, with index vectors of length 0, for one whole window.
  if (numbers.places_nothing() && updates.shape() == x.shape())
    return function == Function::Where ? updates : binary(function, x, updates);
  const Ref result = scatter(with_least_rank(x, 1), updates, coordinates,
                             {slices_along(0, dropping), combiner_of(function)});
  return x.rank() == 0 ? reshape(result, {}) : result;
}

}  // namespace opscope::jax
