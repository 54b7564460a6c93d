#include "dialects/common/subscript.hpp"

#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/indices.hpp"
#include "dialects/common/literals.hpp"

namespace opscope {

Refs true_positions(Ref mask) {
  const Tensor flags = mask.peek();
  std::vector<std::vector<Scalar>> coordinates(size_t(mask.rank()));
  Ints position = Ints::filled(mask.rank(), 0);
  for (bool more = mask.size() > 0; more; more = advance(position, mask.shape())) {
    if (flags.at(position).real == 0) continue;
    for (int i = 0; i < mask.rank(); ++i) coordinates[size_t(i)].emplace_back(position[i]);
  }
  Refs indices;
  for (auto& along : coordinates) {
    const Ints shape{int64_t(along.size())};
    indices.push_back(constant(mask.program(), DType::Int64, shape, std::move(along)));
  }
  return indices;
}

Ref fitted(Ref values, const Ints& shape, const char* error) {
  while (values.rank() > shape.size() && values.dim(0) == 1) values = squeeze(values, {0});
  return require_broadcast_to(values, shape, error);
}

struct Subscript::Item {
  enum class Kind : uint8_t { Int, Slice, NewAxis, Ellipsis, Array, Mask };
  Kind kind;
  const Value* value;
  Ref tensor = {};

  /// How many of x's axes it uses up.
  int axes() const {
    return kind == Kind::Mask ? tensor.rank() : kind == Kind::NewAxis || kind == Kind::Ellipsis ? 0 : 1;
  }
  bool is_array() const { return kind >= Kind::Array; }
  bool is_lone_bool() const { return kind == Kind::Mask && tensor.rank() == 0; }
};

SliceRange resolve_slice(std::optional<int64_t> start, std::optional<int64_t> stop, int64_t step,
                         int64_t length) {
  step = std::clamp(step, -limits::shape_elements, limits::shape_elements);
  const int64_t lowest = step < 0 ? -1 : 0;
  const int64_t highest = lowest + length;
  const auto clamp = [&](int64_t bound) {
    return std::clamp(bound < 0 ? bound + length : bound, lowest, highest);
  };
  const int64_t from = start ? clamp(*start) : step < 0 ? highest : lowest;
  const int64_t to = stop ? clamp(*stop) : step < 0 ? lowest : highest;
  return {from, std::max<int64_t>(step < 0 ? ceil_div(from - to, -step) : ceil_div(to - from, step), 0),
          step};
}

Ref cell_offsets(Program& program, const Ints& shape, const Ints& strides, int64_t offset) {
  Ref offsets = scalar(program, DType::Int64, offset);
  for (int axis = 0; axis < shape.size(); ++axis) {
    offsets = binary(Function::Add, unsqueeze(offsets, {axis}),
                     sequence(program, DType::Int64, shape[axis], 0, strides[axis]));
  }
  return offsets;
}

Subscript::Subscript(Args& args, Ref x, const Value& key, const SubscriptRules& rules)
    : rules_(rules), whole_(x), base_(x) {
  apply(args, read_items(args, key));
  if (!is_basic()) gather_indexed_axes();
}

std::vector<Subscript::Item> Subscript::read_items(Args& args, const Value& key) const {
  using Kind = Item::Kind;
  std::vector<Item> items;
  for (const Value& value : key.is_tuple() ? std::span(key.items) : std::span(&key, 1)) {
    Item item{Kind::Int, &value};
    if (value.is_none()) {
      item.kind = Kind::NewAxis;
    } else if (value.kind == Value::Kind::Slice || value.kind == Value::Kind::Ellipsis) {
      item.kind = value.kind == Value::Kind::Slice ? Kind::Slice : Kind::Ellipsis;
    } else if (value.is_tensor()) {
      item.tensor = args.ref(value);
    } else if (value.is_sequence() || value.is_bool()) {
      const Literal literal = read_literal(args, value, value_error);
      const DType otherwise = literal.tensors.empty() ? DType::Int64 : literal.tensors[0].dtype();
      item.tensor = literal.to_tensor(literal.numbers.empty() ? otherwise
                                                              : literal.dtype(DType::Int64, DType::Float64));
    } else if (!value.is_int()) {
      reject(rules_.item_error, "subscript/bad-item", {{"type", value.type_name()}});
    }
    if (item.tensor && contains(rules_.mask_dtypes, item.tensor.dtype())) {
      item.kind = Kind::Mask;
    } else if (item.tensor) {
      if (!contains(rules_.index_dtypes, item.tensor.dtype()))
        reject(rules_.item_error, "subscript/bad-item", {{"type", item.tensor.dtype()}});
      item.kind = item.tensor.rank() == 0 && rules_.scalar_tensors_are_ints ? Kind::Int : Kind::Array;
    }
    items.push_back(item);
  }
  return items;
}

void Subscript::apply(Args& args, const std::vector<Item>& items) {
  using Kind = Item::Kind;
  int used = 0;
  int ellipses = 0;
  bool has_array = false;
  for (const Item& item : items) {
    used += item.axes();
    ellipses += item.kind == Kind::Ellipsis ? 1 : 0;
    has_array |= item.is_array();
  }
  if (ellipses > 1) reject(rules_.error, "subscript/two-ellipses");
  if (used > base_.rank())
    reject(rules_.error, "subscript/too-many", {{"count", used}, {"shape", base_.shape()}});
  const int skipped = base_.rank() - used;
  if (items.empty() || ellipses == int(items.size())) base_ = reshape(base_, base_.shape());
  if (rules_.miscounts_lone_bools) add_miscounted_axes(items, skipped);

  int64_t axis = 0;
  int consumed = 0;
  bool after_array = false;
  bool gap = false;
  for (const Item& item : items) {
    const bool is_miscounted = rules_.miscounts_lone_bools && item.is_lone_bool();
    const auto add_index = [&](Ref index) {
      separated_ |= gap && !is_miscounted;
      gap |= after_array && is_miscounted;
      after_array |= !is_miscounted;
      indices_.push_back(index);
      indexed_axes_.push_back(axis++);
    };
    if (item.kind == Kind::Int) {
      const int64_t given = args.to_integer(*item.value, 1);
      const ResolvedIndex resolved = resolve(rules_.index, given, base_.dim(axis));
      if (resolved.fate == Fate::Refused) refuse_index(rules_.index, given, axis, base_.dim(axis));
      int_out_of_range_ |= resolved.fate >= Fate::Clamped;
      if (resolved.fate == Fate::Dropped || (has_array && rules_.ints_join_arrays))
        add_index(scalar(args.program(), DType::Int64, given));
      else
        base_ = select(base_, axis, resolved.index);
    } else if (item.kind == Kind::Array) {
      add_index(item.tensor);
    } else if (item.kind == Kind::Mask) {
      const Ints covered = whole_.shape().slice(consumed, consumed + item.axes());
      if (rules_.checks_mask_shape && covered != item.tensor.shape())
        reject(rules_.error, "subscript/mask-shape", {{"mask", item.tensor.shape()}, {"shape", covered}});
      if (item.is_lone_bool() && !is_miscounted) base_ = unsqueeze(base_, {axis});
      for (const Ref index : true_positions(item.is_lone_bool() ? unsqueeze(item.tensor, {0}) : item.tensor))
        add_index(index);
    } else {
      if (item.kind != Kind::Ellipsis || skipped > 0 || rules_.empty_ellipsis_separates) gap = after_array;
      if (item.kind == Kind::NewAxis) base_ = unsqueeze(base_, {axis});
      if (item.kind == Kind::Slice) apply_slice(args, *item.value, axis);
      axis += item.kind == Kind::Ellipsis ? skipped : 1;
    }
    consumed += item.kind == Kind::Ellipsis ? skipped : item.axes();
  }
}

void Subscript::apply_slice(Args& args, const Value& item, int64_t axis) {
  const auto part = [&](int which) {
    return item[which].is_none() ? std::nullopt : std::optional(args.to_integer(item[which], 1));
  };
  const int64_t step = part(2).value_or(1);
  if (step == 0) reject(rules_.zero_step_error, "subscript/zero-step");
  if (step < 0 && rules_.negative_step_error != nullptr)
    reject(rules_.negative_step_error, "subscript/negative-step", {{"step", step}});
  const SliceRange range = resolve_slice(part(0), part(1), step, base_.dim(axis));
  base_ = slice(base_, axis, range.start, range.count, range.step);
}

void Subscript::add_miscounted_axes(const std::vector<Item>& items, int skipped) {
  int place = 0;
  bool after_none = false;
  for (const Item& item : items) {
    after_none |= item.kind == Item::Kind::NewAxis;
    if (item.is_lone_bool()) {
      if (after_none) miscount_ = place > base_.rank() ? Miscount::PastLastAxis : Miscount::MovedAxes;
      base_ = unsqueeze(base_, {std::min(place, base_.rank())});
    }
    place += item.kind == Item::Kind::Ellipsis ? skipped : std::max(item.axes(), 1);
  }
}

// Index arrays that stand side by side leave their axes in that place. Apart, their axes go first.
void Subscript::gather_indexed_axes() {
  Ints shape;
  for (const Ref index : indices_) shape = require_broadcast(shape, index.shape(), rules_.error);
  if (rules_.refuses_empty_axis && !shape.contains(0) && base_.shape().pick(indexed_axes_).contains(0))
    reject(rules_.error, "tensor/empty", {{"argument", "self"}, {"shape", whole_.shape()}});
  for (int k = 0; rules_.checks_unused_indices && k < indexed_axes_.size(); ++k) {
    const Ref index = indices_[size_t(k)];
    if (shape.contains(0) ? index.rank() == 0 : base_.size() == 0)
      check_unused_index(base_, index, indexed_axes_[k], rules_.index);
  }
  for (Ref& index : indices_) index = broadcast_to(index, shape);
  if (!separated_ && indexed_axes_[-1] - indexed_axes_[0] < indexed_axes_.size()) return;
  if (!separated_) miscount_ = std::max(miscount_, Miscount::MovedAxes);
  const Ints others = Ints::range(0, base_.rank()).without(indexed_axes_);
  base_ = permute(base_, others.slice(0, index_axis()) + indexed_axes_ + others.slice(index_axis()));
}

Addressing Subscript::addressing() const {
  return {.form = Addressing::Form::Slices, .axis = separated_ ? 0 : indexed_axes_[0], .rules = rules_.index};
}

Ints Subscript::shape() const {
  return is_basic() ? base_.shape()
                    : addressing().walk_shape(base_.shape(), indices_[0].shape(), int(indices_.size()));
}

Ref Subscript::read(const Scalar& fill) const {
  return is_basic() ? base_ : gather(base_, indices_, {addressing(), fill});
}

void Subscript::write(Ref values, const char* shape_error, Scatter how) const {
  values = fitted(cast(values, base_.dtype()), shape(), shape_error);
  if (!is_basic()) {
    how.addressing = addressing();
    values = scatter(base_, values, indices_, how);
  } else if (how.combiner != Combiner::Replace) {
    // One slice along a new axis, so that combining is written once.
    how.addressing = {.form = Addressing::Form::Slices};
    values =
        squeeze(scatter(unsqueeze(base_, {0}), values, {scalar(base_.program(), DType::Int64, 0)}, how), {0});
  }
  assign(base_, values);
}

Ref Subscript::updated(Args& args, const Value& key, Ref values, Scatter how) const {
  if (!is_basic() && !separated_ && base_.layout() == whole_.layout()) {
    how.addressing = addressing();
    return scatter(whole_, values, indices_, how);
  }
  // The key selects from a view, so it is applied to the numbers of x's cells to find where each value goes.
  const Ref numbers = reshape(sequence(args.program(), DType::Int64, whole_.size()), whole_.shape());
  const Ref cells = Subscript(args, numbers, key, rules_).read(-1);
  how.addressing = slices_along(0, {.out_of_range = OutOfRange::Drop});
  return reshape(scatter(reshape(whole_, {whole_.size()}), values, {cells}, how), whole_.shape());
}

}  // namespace opscope
