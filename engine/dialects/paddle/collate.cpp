#include <algorithm>

#include "dialects/common/batches.hpp"
#include "dialects/common/literals.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/paddle/paddle.hpp"

namespace opscope::paddle {
namespace {

Ref stacked(const Refs& tensors, int64_t axis) {
  require_joinable(tensors, -1, value_error);
  supported(tensors[0]);
  for (const Ref tensor : tensors) {
    if (tensor.size() > 0) require_same_dtype(tensors[0], tensor, value_error);
  }
  require_shape_fits(tensors[0].rank() + 1);
  return stack(tensors, tensors[0].dtype(), normalize_axis(axis, tensors[0].rank() + 1, value_error));
}

Ref concatenated(const Refs& tensors, int64_t given_axis) {
  if (tensors.empty()) reject(value_error, "collate/no-tensors");
  const int64_t axis = normalize_axis(given_axis, tensors[0].rank(), value_error);
  require_joinable(tensors, axis, value_error);
  for (const Ref tensor : tensors) require_same_dtype(tensors[0], tensor, value_error);
  return concat(tensors, supported(tensors[0]).dtype(), axis);
}

Value stack_call(Args& args) {
  return stacked(args.tensors(0), args.is_none("axis") ? 0 : strict_integer(args, "axis"));
}

Value concat_call(Args& args) { return concatenated(args.tensors(0), strict_integer(args, "axis")); }

/// `hstack` and `vstack`, whose variant is the least rank of a part.
Value stack_flat(Args& args) {
  // One tensor is unpacked into its rows.
  if (args[0].is_tensor()) require_rank(args, 0, args.tensor(0), 1, limits::rank, assertion_error);
  const Value parts = args[0].is_tensor() ? slices_of(args.tensor(0), 0) : args[0];
  if (!parts.is_sequence()) args.refuse_type(0, "list[Tensor]", type_error);
  Refs tensors;
  for (const Value& part : parts.items) {
    Ref tensor = args.to_tensor(part, 0);
    while (tensor.rank() < args.variant()) tensor = unsqueeze(supported(tensor), {0});
    tensors.push_back(tensor);
  }
  return concatenated(tensors, args.variant() == 1 && !tensors.empty() && tensors[0].rank() > 1 ? 1 : 0);
}

Value join_fields(Args& args, const Value& fields) {
  if (fields[0].is_text()) return fields;
  if (fields[0].is_number()) {
    // These come back as a NumPy array, with NumPy's dtypes.
    const Literal literal = read_literal(args, fields, value_error);
    return literal.to_tensor(literal.dtype(DType::Int64, DType::Float64));
  }
  if (!fields[0].is_tensor()) reject(type_error, "paddle/collate-type", {{"type", fields[0].type_name()}});
  Refs tensors;
  for (const Value& field : fields.items) tensors.push_back(args.to_tensor(field, 0));
  return stacked(tensors, 0);
}

Value default_collate(Args& args) {
  if (!args[0].is_sequence()) args.refuse_type(0, "list", type_error);
  if (args[0].size() == 0) reject(index_error, "collate/no-tensors");
  return batch_samples(args, args[0], {.join = join_fields, .tuples_become_lists = true});
}

Value with_lists(Value sample) {
  if (sample.is_sequence()) {
    sample.kind = Value::Kind::List;
    sample.keys.clear();
    sample.text.clear();
  }
  for (Value& item : sample.items) item = with_lists(item);
  return sample;
}

Value default_convert(Args& args) { return with_lists(args[0]); }

/// Constant padding by a list that is not one pair for each spatial axis.
Ref pad_any_axes(Args& args, Ref x, const Ints& widths, const Scalar& fill) {
  require_kernel(args, 0, x, usual_dtypes | DType::Int16 | DType::BFloat16);
  const bool from_left =
      widths.size() == 2 * x.rank() && (!args.has("pad_from_left_axis") || args.flag("pad_from_left_axis"));
  const Ints used = widths.slice(0, 2 * x.rank());
  if (used.any_below(0)) reject(value_error, "paddle/pad-negative", {{"widths", widths}});
  if (x.rank() == 0) return undefined_result(args, x);
  if (x.size() > 0) require_rank(args, 0, x, 1, most_kernel_axes, not_implemented_error);
  if (from_left && x.rank() > 1) args.quirk("paddle/full-pad-starts-at-first-axis");
  Pad op = from_left ? pad_from_first_axis(used) : pad_from_last_axis(used, x.rank());
  op.fill = fill;
  return pad(x, op);
}

Ref pad_spatial_axes(Args& args, Ref x, const Ints& widths, PadMode mode, const Scalar& fill) {
  constexpr const char* formats[]{"NCL", "NLC", "NCHW", "NHWC", "NCDHW", "NDHWC"};
  require_rank(args, 0, x, 3, 5, assertion_error);
  const int count = x.rank() - 2;
  const Value format = !args.is_none("data_format")
                           ? args["data_format"]
                           : formats[2 * (args.is_layer() ? args.dimensions() : count) - 2];
  const bool channels_last = format == formats[2 * count - 1];
  if (!channels_last && format != formats[2 * count - 2])
    reject(assertion_error, "paddle/pad-format", {{"format", format}, {"shape", x.shape()}});
  require_kernel(args, 0, x, usual_dtypes);
  if (widths.size() != 2 * count)
    reject(value_error, "paddle/pad-length", {{"count", widths.size()}, {"expected", 2 * count}});
  Pad op = pad_from_last_axis(channels_last ? Ints{0, 0} + widths : widths, x.rank());
  op.mode = mode;
  op.fill = fill;
  Ints shape = x.shape();
  for (int axis = 0; axis < x.rank(); ++axis) {
    const int64_t widest = std::max(op.before[axis], op.after[axis]);
    if (mode == PadMode::Reflect && x.size() > 0 && widest >= x.dim(axis))
      reject(value_error, "paddle/pad-too-wide",
             {{"axis", axis}, {"length", x.dim(axis)}, {"width", widest}});
    shape[axis] += op.before[axis] + op.after[axis];
  }
  if (!is_allocatable(args, shape)) return copy(x);
  if (x.size() == 0) op.mode = PadMode::Constant;
  return pad(x, op);
}

Value pad_call(Args& args) {
  constexpr PadMode modes[]{PadMode::Constant, PadMode::Reflect, PadMode::Edge, PadMode::Wrap};
  const PadMode mode =
      args.has("mode") ? modes[args.choice("mode", assertion_error)] : args.variant<PadMode>();
  const Ref x = args.tensor(0);
  const char* key = args.has("pad") ? "pad" : "padding";
  const Value& given = args[key];
  if (!given.is_sequence() && !given.is_tensor() && !args.is_layer())
    args.refuse_type(key, "list[int]", type_error);
  const Ints widths = given.is_int()      ? Ints::filled(2 * args.dimensions(), given.integer)
                      : given.is_tensor() ? args.ints(key)
                                          : strict_ints(args, key);
  const Scalar fill = args.has("value") ? args.number("value").real : 0;
  if (given.is_tensor() && widths.empty()) return copy(x);
  // For fewer than three spatial axes, a tensor of widths is joined to int32 zeros.
  if (given.is_tensor() && (x.rank() == 3 || x.rank() == 4))
    require_dtype(args, key, args.ref(given), only(DType::Int32), value_error);
  if (mode == PadMode::Constant && !given.is_tensor() && widths.size() != 2 * (x.rank() - 2))
    return pad_any_axes(args, x, widths, fill);
  return pad_spatial_axes(args, x, widths, mode, fill);
}

#define MODE "mode:'constant'|'reflect'|'replicate'|'circular'='constant', value:float=0.0, "
#define LAYER_END "data_format:str|None=None, name:Ignored=None; x|input:Tensor"

constexpr Entry entries[]{
    {"stack", "x|tensors:Tensors, axis|dim:int=0, name:Ignored=None, *, out:Unmodelled=None", stack_call},
    {"concat cat concatenate", "x|tensors:Tensors, axis|dim:int=0, name:Ignored=None, *, out:Unmodelled=None",
     concat_call},
    {"hstack", "x:Tensors, name:Ignored=None", stack_flat, 1},
    {"vstack", "x:Tensors, name:Ignored=None", stack_flat, 2},
    {"io.dataloader.collate.default_collate_fn", "batch:Any -> Any", default_collate},
    {"io.dataloader.collate.default_convert_fn", "batch:Any -> Any", default_convert},
    {"nn.functional.pad",
     "x|input:Tensor, pad:Ints, " MODE
     "data_format:str|None=None, pad_from_left_axis:bool=True, name:Ignored=None",
     pad_call},
    {"nn.functional.zeropad2d", "x:Tensor, padding:Ints, data_format:'NCHW'|'NHWC'='NCHW', name:Ignored=None",
     pad_call},
    {"nn.Pad#D", "padding:Ints, " MODE LAYER_END, pad_call},
    {"nn.ConstantPad#D nn.ConstantPad#d", "padding:Ints, value:float, " LAYER_END, pad_call},
    {"nn.ZeroPad#D nn.ZeroPad#d", "padding:Ints, " LAYER_END, pad_call},
    {"nn.ReflectionPad#D nn.ReflectionPad#d", "padding:Ints, " LAYER_END, pad_call, PadMode::Reflect},
    {"nn.ReplicationPad#D nn.ReplicationPad#d", "padding:Ints, " LAYER_END, pad_call, PadMode::Edge},
    {"nn.CircularPad#D nn.CircularPad#d", "padding:Ints, " LAYER_END, pad_call, PadMode::Wrap},
};

}  // namespace

const Table collate_table{Family::Collate, packed<entries>};

}  // namespace opscope::paddle
