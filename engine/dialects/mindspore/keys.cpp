#include "dialects/mindspore/keys.hpp"

#include <algorithm>

#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {

int64_t step_of(Args& args, const Value& slice) {
  if (slice[2].is_none()) return 1;
  return std::clamp(args.to_integer(slice[2], 1), -limits::shape_elements, limits::shape_elements);
}

Bounds bounds_of(Args& args, const Value& slice, Ref x, int64_t axis) {
  const int64_t length = x.dim(axis);
  const int64_t step = step_of(args, slice);
  const auto bound = [&](int which, int64_t if_none) {
    const int64_t given = slice[which].is_none() ? if_none : args.to_integer(slice[which], 1);
    if (given < 0 && length == 0)
      reject(runtime_error, "mindspore/negative-bound-on-empty-axis", {{"axis", axis}});
    return std::clamp<int64_t>(given < 0 ? given + length : given, 0, length);
  };
  return {bound(0, step < 0 ? length : 0), bound(1, step < 0 ? 0 : length), step};
}

bool is_tuple_key(const Value& key) {
  return key.is_tuple() || (key.is_list() && !std::ranges::all_of(key.items, &Value::is_number));
}

Value spell_out(Args& args, Ref x, const Value& key, const char* scalar_error) {
  const bool is_tuple = is_tuple_key(key);
  if (is_tuple && !key.is_tuple()) args.quirk("mindspore/nested-list-is-a-tuple");
  const std::span<const Value> given = is_tuple ? std::span(key.items) : std::span(&key, 1);
  if (key.is_tuple()) require_few_axes(x.rank());
  int used = 0;
  for (const Value& item : given) used += axes_of(args, item);
  require_axes(x, used, is_tuple || x.rank() > 0 ? index_error : scalar_error);
  Value items = Value::tuple({});
  int ellipses = 0;
  for (const Value& item : given) {
    if (is_slice(item) && step_of(args, item) == 0) reject(value_error, "subscript/zero-step");
    if (item.kind != Value::Kind::Ellipsis) {
      items.add(item);
      continue;
    }
    if (++ellipses > 1) reject(index_error, "subscript/two-ellipses");
    for (; used < x.rank(); ++used) items.add({Value::Kind::Slice, {Value(), Value(), Value()}});
  }
  return items;
}

bool is_mask(const Args& args, const Value& item) {
  return item.is_tensor() && args.ref(item).dtype() == DType::Bool;
}

bool selects_nothing(const Args& args, const Value& item) {
  if (!is_mask(args, item)) return false;
  const Tensor mask = args.ref(item).peek();
  for (int64_t cell = 0; cell < mask.size(); ++cell) {
    if (mask.at_cell(cell).integer != 0) return false;
  }
  return true;
}

bool keeps_view(Args& args, const Value& item) {
  if (is_slice(item)) return step_of(args, item) > 0;
  return item.is_int() || item.is_none();
}

int axes_of(const Args& args, const Value& item) {
  if (item.is_none() || item.is_bool() || item.kind == Value::Kind::Ellipsis) return 0;
  return is_mask(args, item) ? args.ref(item).rank() : 1;
}

void require_few_axes(int64_t rank) {
  if (rank > 8) reject(value_error, "mindspore/subscript-rank", {{"rank", rank}});
}

void check_numbers(Value& item, Ref x, int64_t axis) {
  constexpr IndexRules rules{NegativeIndex::Wrap};
  if (item.is_int() && resolve(rules, item.integer, x.dim(axis)).fate == Fate::Refused)
    refuse_index(rules, item.integer, axis, x.dim(axis));
  if (!item.is_sequence()) return;
  for (Value& inner : item.items) check_numbers(inner, x, axis);
  if (!std::ranges::all_of(item.items, &Value::is_bool)) return;
  if (item.size() > 0 && item.size() != x.dim(axis))
    reject(index_error, "subscript/mask-shape", {{"mask", Ints{item.size()}}, {"shape", Ints{x.dim(axis)}}});
  if (std::ranges::none_of(item.items, &Value::truthy)) item = false;
}

}  // namespace opscope::mindspore
