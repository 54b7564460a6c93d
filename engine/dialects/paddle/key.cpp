#include "dialects/paddle/key.hpp"

#include <algorithm>

namespace opscope::paddle {
namespace {

/// The index array or mask that an item stands for, if any.
Ref array_of(Args& args, const Value& item) {
  if (!item.is_tensor() && !item.is_sequence() && !item.is_bool()) return {};
  const Ref array = item.is_tensor() ? args.ref(item) : literal_tensor(args, item);
  return array.dtype() == DType::Bool || array.rank() > 0 ? array : Ref();
}

int covered_axes(Ref array) { return array && array.dtype() == DType::Bool ? array.rank() : 1; }

}  // namespace

SubscriptKey::SubscriptKey(Args& args, Ref x, const Value& key) {
  const Value whole(Value::Kind::Slice, {Value(), Value(), Value()});
  const std::span<const Value> items = key.is_tuple() ? std::span(key.items) : std::span(&key, 1);
  int unnamed = x.rank();
  bool has_ellipsis = false;
  for (const Value& item : items) {
    const bool is_ellipsis = item.kind == Value::Kind::Ellipsis;
    if (is_ellipsis && has_ellipsis) reject(value_error, "subscript/two-ellipses");
    has_ellipsis |= is_ellipsis;
    if (!is_ellipsis && !item.is_none()) unnamed -= covered_axes(array_of(args, item));
  }
  int place = 0;
  bool after_none = false;
  for (const Value& item : items) {
    const Ref array = array_of(args, item);
    const int covered = covered_axes(array);
    if (item.is_none() || covered == 0) new_axes.push_back(basic.size() + new_axes.size());
    after_none |= item.is_none();
    if (array) {
      if (after_none) args.quirk("paddle/none-shifts-index");
      const Ints sizes = x.shape().slice(basic.size(), basic.size() + covered);
      if (array.dtype() == DType::Bool && sizes != array.shape())
        reject(index_error, "subscript/mask-shape", {{"mask", array.shape()}, {"shape", sizes}});
      arrays.push_back(covered == 0 ? unsqueeze(array, {0}) : array);
      for (int i = 0; i < std::max(covered, 1); ++i) indexed_axes.push_back(place++);
      for (int i = 0; i < covered; ++i) basic.add(whole);
    } else if (item.kind == Value::Kind::Ellipsis) {
      for (int i = 0; i < unnamed; ++i, ++place) basic.add(whole);
    } else if (!item.is_none()) {
      if (item.kind == Value::Kind::Slice)
        ++place;
      else
        removed_axes.push_back(basic.size());
      basic.add(item);
    }
  }
  // An int past the last axis is compared with a size of 0 first, if a shape has room for one.
  const bool int_fails_first = !removed_axes.empty() && removed_axes[-1] >= x.rank() && x.rank() < most_axes;
  if (unnamed < 0 && !int_fails_first)
    reject(value_error, "subscript/too-many", {{"count", x.rank() - unnamed}, {"shape", x.shape()}});
  overruns = !arrays.empty() && indexed_axes[-1] >= std::max(2 * x.rank(), 1);
}

Ref SubscriptKey::basic_view(Args& args, Ref x, bool for_plain_write) const {
  static constexpr SubscriptRules rules{
      .item_error = value_error, .scalar_tensors_are_ints = true, .index_dtypes = dtypes::indices};
  Ref view = Subscript(args, x, basic, rules).read();
  bool slices = view.shape() != x.shape();
  for (const Value& item : basic.items)
    slices |= item.size() > 0 && !item[2].is_none() && args.to_integer(item[2], 1) != 1;
  if (slices) require_rank(args, 0, supported(x), 0, most_kernel_axes, value_error);
  const auto removed_before = [&](int64_t place) {
    return std::ranges::count_if(removed_axes, [&](int64_t axis) { return axis < place; });
  };
  int inserted = 0;
  for (const int64_t place : new_axes) {
    const int64_t axis =
        std::min<int64_t>(place - removed_before(place) + (for_plain_write ? inserted : 0), view.rank());
    if (axis != place - removed_before(place - inserted++)) args.quirk("paddle/nones-move");
    view = unsqueeze(supported(view), {axis});
  }
  return view;
}

}  // namespace opscope::paddle
