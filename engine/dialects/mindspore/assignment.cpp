// `x[...] = value`. Each kind of key has code of its own, with its own idea of the value's shape.
#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/literals.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/common/strays.hpp"
#include "dialects/mindspore/keys.hpp"
#include "dialects/mindspore/lowerings.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

class Assignment {
 public:
  explicit Assignment(Args& args) : args_(args), x_(args.tensor(0)), given_(&args[2]) {
    values_ =
        given_->is_tensor() ? args.tensor(2) : read_literal(args, *given_, type_error).to_tensor(x_.dtype());
  }

  void write(const Value& key) {
    Value items = spell_out(args_, x_, key, type_error);
    if ((key.is_tuple() || key.is_int() || is_slice(key)) && write_view(key, items)) return;
    require_stackable(args_, *given_, x_);
    if (is_tuple_key(key)) {
      write_tuple(items);
    } else if (is_slice(key)) {
      if (read_slice(items.items[0], 0) > 0) scatter_cells(items, 0);
    } else if (is_mask(args_, key)) {
      write_mask(args_.ref(key));
    } else if (axes_of(args_, key) == 0) {
      write_whole(key);
    } else {
      check_numbers(items.items[0], x_, 0);
      items[0].is_bool() ? write_whole(key) : write_rows(items[0]);
    }
  }

 private:
  void require_kernel(const char* error) const { require_dtype(args_, 0, x_, kernel_dtypes, error); }

  /// The key may be a list that selects nothing, of which only the truth value is tested.
  void write_whole(const Value& key) {
    const bool is_flag = key.is_bool() || key.is_list();
    if (is_flag && !key.truthy()) return;
    if (key.is_list()) args_.quirk("mindspore/false-mask-assigns-all");
    if (!is_flag && given_->is_number() && x_.rank() > 0) require_kernel(type_error);
    if (values_.rank() > x_.rank()) values_ = reshape(values_, infer_shape(values_, x_.shape(), value_error));
    assign(x_, require_broadcast_to(values_, x_.shape(), value_error));
  }

  /// False where the key, or a list as the value, is left to the older code.
  bool write_view(const Value& key, Value& items) {
    Ints shape;
    bool ends_empty = false;
    int64_t axis = 0;
    for (Value& item : items.items) {
      if (is_slice(item)) {
        const Bounds bounds = bounds_of(args_, item, x_, axis);
        // Nothing keeps this count from being negative.
        shape.push_back((bounds.span() + bounds.step - 1) / bounds.step);
        if (bounds.span() < x_.dim(axis) || bounds.step > 1 || !key.is_tuple())
          ends_empty = bounds.span() <= 0;
      }
      if (!keeps_view(args_, item)) return false;
      if (item.is_none()) shape.push_back(1);
      check_numbers(item, x_, axis);
      axis += axes_of(args_, item);
    }
    shape = shape + x_.shape().slice(axis);
    if (key.is_tuple()) require_few_axes(shape.size());
    if (ends_empty) return true;
    if (given_->is_sequence() && key.is_tuple()) return false;
    require_stackable(args_, *given_, x_);
    if (given_->is_float()) values_ = through_float32(args_, *given_, x_.dtype());
    if (given_->is_tensor() && shape.empty() && values_.shape() == Ints{1}) values_ = squeeze(values_, {0});
    broadcast_or_keep(values_, shape);
    if (shape.any_below(1)) reject(runtime_error, "mindspore/empty-assignment");
    require_kernel(runtime_error);
    Subscript(args_, x_, key, subscript_rules).write(values_, value_error);
    return true;
  }

  void write_mask(Ref mask) {
    const Ints covered = x_.shape().slice(0, mask.rank());
    if (given_->is_sequence())
      values_ = require_broadcast_to(values_, mask.shape() + x_.shape().slice(1), value_error);
    if (values_.rank() == 0) {
      mask = require_broadcast_to(mask, covered, value_error);
    } else {
      if (selects_nothing(args_, mask)) return;
      require_not_empty(args_, 0, x_, value_error);
    }
    const Subscript cells(args_, x_, mask, subscript_rules);
    require_broadcast_to(values_, cells.shape(), value_error);
    require_kernel(type_error);
    require_same_shape(mask.shape(), covered, value_error);
    cells.write(values_, value_error);
  }

  /// `key` is a list or a tensor of indices. With a list as the value, a tensor's may not be negative.
  void write_rows(const Value& key) {
    if (key.is_tensor()) {
      const Ref index = args_.ref(key);
      const bool is_listed = given_->is_sequence();
      require_dtype(args_, 1, index, dtypes::signed_integers, is_listed ? type_error : index_error);
      if (is_listed) {
        require_rank(args_, 1, index, 1, limits::rank, value_error);
        negative_ = NegativeIndex::OutOfRange;
      } else if (index.size() <= 1) {
        if (index.rank() > 0 && index.dim(0) == 0) reject(value_error, "mindspore/empty-assignment");
        require_dtype(args_, 1, index, dtypes::indices, type_error);
      }
    }
    scatter_cells(Value::tuple({key}), 0);
  }

  /// Rewrites a backward slice as Python would need it, and returns any slice's span.
  int64_t read_slice(Value& item, int64_t axis) {
    const Bounds bounds = bounds_of(args_, item, x_, axis);
    if (bounds.step < 0) {
      args_.quirk("mindspore/backward-slice-bounds");
      if (bounds.start == x_.dim(axis)) overrun_axes_.push_back(axis);
      item.items[0] = bounds.start;
      item.items[1] = bounds.stop;
    }
    return bounds.span();
  }

  /// An int, then a slice of step 1, then nothing but `:`.
  bool is_block(const Value& items) const {
    for (int place = 1; place < items.size(); ++place) {
      const Value& item = items[place];
      if (!is_slice(item) || step_of(args_, item) != 1) return false;
      if (place > 1 && !(item[0].is_none() && item[1].is_none())) return false;
    }
    return items.size() > 1 && items[0].is_int();
  }

  /// The TensorCopySlices kernel, which takes the int for a slice's start.
  void write_block(Value& items) {
    const int64_t count = bounds_of(args_, items[1], x_, 1).span();
    if (count <= 0) return;
    require_broadcast_to(values_, x_.shape().slice(1).with(0, count), value_error);
    require_dtype(args_, 0, x_, kernel_dtypes - dtypes::wide_unsigned - DType::Int8 - DType::UInt8,
                  type_error);
    require_not_empty(args_, 0, x_, runtime_error);
    const int64_t row = items[0].integer;
    const int64_t length = x_.dim(0);
    items.items[0] = row < -length - 1 ? row + length : std::min(row, length - 1);
    Subscript(args_, x_, items, subscript_rules).write(values_, value_error);
  }

  /// None and bools are taken out of the key, and their axes out of the value.
  void write_tuple(Value& items) {
    for (Value& item : items.items) {
      while (given_->is_number() && item.is_sequence() && item.size() == 1) item = Value(item[0]);
    }
    if (is_block(items)) return write_block(items);
    Value key = Value::tuple({});
    // For each axis of `x[items]`, 1 if the value keeps it.
    Ints kept;
    int64_t index_axis = -1;
    int64_t axis = 0;
    int64_t least_span = 1;
    bool after_index = false;
    bool has_true = false;
    bool has_array = false;
    for (Value& item : items.items) {
      if (item.is_int() && x_.dim(axis) > 0) item = floor_mod(item.integer, x_.dim(axis));
      check_numbers(item, x_, axis);
      if (selects_nothing(args_, item)) return;
      const bool is_index = !item.is_none() && !is_slice(item);
      if (is_index) index_axis = index_axis < 0 ? kept.size() : after_index ? index_axis : 0;
      if (!is_index) kept.push_back(is_slice(item) ? 1 : 0);
      if (is_slice(item)) least_span = std::min(least_span, read_slice(item, axis));
      if (item.is_bool() && !item.truthy()) least_span = -1;
      if (!item.is_none() && !item.is_bool()) key.add(item);
      after_index = is_index;
      has_true |= item.is_bool();
      has_array |=
          item.is_sequence() || (item.is_tensor() && !is_mask(args_, item) && args_.ref(item).rank() > 0);
      axis += axes_of(args_, item);
    }
    const Subscript cells(args_, x_, key, subscript_rules);
    const Ints index_shape = cells.is_basic() ? Ints{} : cells.indices()[0].shape();
    if (least_span < 0) {
      if (index_shape.product() != 1) reject(index_error, "mindspore/empty-assignment");
      return;
    }
    const Ints index_axes = has_true && !has_array ? Ints{0} : Ints::filled(index_shape.size(), 1);
    index_axis = std::max<int64_t>(index_axis, 0);
    kept =
        kept.slice(0, index_axis) + index_axes + kept.slice(index_axis) + Ints::filled(x_.rank() - axis, 1);
    require_rank(args_, 2, values_, 0, kept.size(), value_error);
    Ints shape;
    for (int back = -values_.rank(); back < 0; ++back) {
      if (kept[back] == 1) shape.push_back(values_.dim(back));
    }
    if (shape != values_.shape()) values_ = reshape(values_, infer_shape(values_, shape, value_error));

    reshaped_ = values_;
    given_ = &reshaped_;
    if (key.size() == 0) return write_whole(true);
    if (key.size() == 1 && is_slice(key[0]) && keeps_view(args_, key[0])) return write(key[0]);
    if (key.size() == 1 && key[0].is_tensor() && !is_mask(args_, key[0])) {
      // A lone index starts over, and so is counted from the end twice.
      const Ref index = cast(args_.ref(key[0]), DType::Int64);
      return write_rows(
          where(binary(Function::Less, index, Scalar(0)), binary(Function::Add, index, x_.dim(0)), index));
    }
    // Only the leading Nones are discounted from the place of the index's axes.
    if (least_span > 0) scatter_cells(key, std::max<int64_t>(index_axis - kept.find(1), 0));
  }

  /// The TensorScatterUpdate kernel. It is given the value with the index's axes at `index_axis`.
  void scatter_cells(const Value& key, int64_t index_axis) {
    SubscriptRules rules = subscript_rules;
    rules.index = replacing_rules;
    rules.index.negative = negative_;
    Ints extent = x_.shape();
    for (const int64_t axis : overrun_axes_) extent[axis] = x_.dim(axis) + 1;
    const Ref table = overrun_axes_.empty() ? Ref() : numbered(extent);
    const Subscript cells(args_, table ? table : x_, key, rules);

    const Ints shape = cells.shape();
    Ints order = Ints::range(0, shape.size());
    if (!cells.is_basic()) {
      const Ints moved = order.slice(cells.index_axis(), cells.index_axis() + cells.indices()[0].rank());
      const Ints others = order.without(moved);
      index_axis = std::min<int64_t>(index_axis, std::ranges::count_if(key.items, is_slice));
      order = others.slice(0, index_axis) + moved + others.slice(index_axis);
    }
    Ref values = require_broadcast_to(values_, shape.pick(order), value_error);
    if (order != order.sorted()) {
      if (values_.rank() > 0) args_.quirk("mindspore/none-moves-index-axes");
      values = permute(values, inverse_permutation(order));
    }
    require_kernel(type_error);
    require_not_empty(args_, 0, x_, runtime_error);
    const bool spills = key.size() > 1 && !cells.is_basic() &&
                        has_stray_index(cells.base(), cells.indices(), cells.addressing());
    if (!spills && !table) return cells.write(values, value_error);
    const Ref offsets =
        spills ? spilled_offsets(Subscript(args_, numbered(extent), key, rules), extent) : cells.read();
    assign(x_, scatter_flat(x_, cast(values, x_.dtype()), offsets, replacing_rules));
  }

  /// The row-major offset in x of each position, in a shape that may be longer than x's.
  Ref numbered(const Ints& extent) const {
    return cell_offsets(args_.program(), extent, row_major_strides(x_.shape()), 0);
  }

  /// `cells` selects from the table of `numbered`, whose strides differ from x's where its extent does.
  Ref spilled_offsets(const Subscript& cells, const Ints& extent) const {
    if (extent == x_.shape())
      args_.quirk("mindspore/index-spills");
    else
      args_.unspecified("mindspore/backward-slice-past-end");
    return unchecked_offsets(cells.base().layout(), cells.indices(), cells.addressing());
  }

  Args& args_;
  Ref x_;
  /// The value as the code at hand receives it: a number, a list or a tensor.
  const Value* given_;
  Value reshaped_;
  Ref values_;
  /// Where a backward slice starts one cell past the end.
  Ints overrun_axes_;
  NegativeIndex negative_ = NegativeIndex::Wrap;
};

}  // namespace

Value set_item(Args& args) {
  Assignment(args).write(args[1]);
  return {};
}

}  // namespace opscope::mindspore
