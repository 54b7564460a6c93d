#pragma once

#include "dialects/args.hpp"

namespace opscope {

/// Where frameworks differ in reading `x[...]`.
struct SubscriptRules {
  /// For too many indices, a second ellipsis, a mask of the wrong shape, or index arrays that do not
  /// broadcast.
  const char* error = index_error;
  /// For an item that is no index at all, such as a float.
  const char* item_error = index_error;
  const char* zero_step_error = value_error;
  /// Null if a slice may run backwards.
  const char* negative_step_error = nullptr;
  /// Beside an index array an int acts as one too, which decides where the array's axes go.
  bool ints_join_arrays = true;
  /// An ellipsis that stands for no axis still keeps two index arrays apart.
  bool empty_ellipsis_separates = true;
  /// An integer tensor of rank 0 acts as an int, and so gives a view.
  bool scalar_tensors_are_ints = false;
  DTypes index_dtypes = dtypes::integers;
  DTypes mask_dtypes = only(DType::Bool);
  /// False where a mask is only a list of positions, and may have any size.
  bool checks_mask_shape = true;
  /// For ints and index arrays alike.
  IndexRules index = {NegativeIndex::Wrap};
  /// Index arrays are checked even where another axis is empty, so that nothing is selected.
  bool checks_unused_indices = false;
  /// An index into an empty axis is refused before anything else is looked at.
  bool refuses_empty_axis = false;
  /// A lone bool adds its axis to x one place too far for each None before it, and is taken for a gap, not an
  /// array, in deciding where the arrays' axes go.
  bool miscounts_lone_bools = false;
};

/// The cells that a Python slice takes from an axis.
struct SliceRange {
  int64_t start;
  int64_t count;
  int64_t step;
};

SliceRange resolve_slice(std::optional<int64_t> start, std::optional<int64_t> stop, int64_t step,
                         int64_t length);

/// Where in its storage each cell of a view lies, as an int64 tensor.
Ref cell_offsets(Program& program, const Ints& shape, const Ints& strides, int64_t offset);

/// One int64 tensor for each axis of the mask, with the coordinates of its true cells. It peeks.
Refs true_positions(Ref mask);
/// Values to assign, broadcast to `shape` after dropping leading axes of size 1.
Ref fitted(Ref values, const Ints& shape, const char* error);

/// `x[key]`, with ints, slices, None, an ellipsis, index arrays, lists and masks. A JavaScript array as the
/// whole key is a tuple.
class Subscript {
 public:
  Subscript(Args& args, Ref x, const Value& key, const SubscriptRules& rules);

  /// No index array: `read` is a view.
  bool is_basic() const { return indices_.empty(); }
  /// An int in the key was clamped or dropped.
  bool has_int_out_of_range() const { return int_out_of_range_; }
  /// What `miscounts_lone_bools` did to this key.
  enum class Miscount : uint8_t { Nothing, MovedAxes, PastLastAxis };
  Miscount miscount() const { return miscount_; }
  /// Where the axes of the index arrays come in `x[key]`.
  int64_t index_axis() const { return is_basic() ? 0 : addressing().axis; }
  /// One for each indexed axis, all of one shape. A mask has become its true positions.
  const Refs& indices() const { return indices_; }
  /// The view of x that the indices point into, and how they do.
  Ref base() const { return base_; }
  Addressing addressing() const;
  /// Of `x[key]`.
  Ints shape() const;
  Ref read(const Scalar& fill = 0) const;
  /// Writes into x's storage. `values` is `fitted` to `shape()`. The addressing of `how` is filled in here.
  void write(Ref values, const char* shape_error, Scatter how = {}) const;

  /// A copy of x with `values`, which have `shape()` and x's dtype, written into it.
  Ref updated(Args& args, const Value& key, Ref values, Scatter how) const;

 private:
  struct Item;
  std::vector<Item> read_items(Args& args, const Value& key) const;
  void apply(Args& args, const std::vector<Item>& items);
  void apply_slice(Args& args, const Value& item, int64_t axis);
  void add_miscounted_axes(const std::vector<Item>& items, int skipped);
  void gather_indexed_axes();

  SubscriptRules rules_;
  Ref whole_;
  /// x after the basic items, with the indexed axes side by side.
  Ref base_;
  Refs indices_;
  Ints indexed_axes_;
  bool separated_ = false;
  bool int_out_of_range_ = false;
  Miscount miscount_ = Miscount::Nothing;
};

}  // namespace opscope
