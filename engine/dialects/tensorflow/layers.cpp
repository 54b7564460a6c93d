// Keras 3 layers, on the TensorFlow backend.
#include "dialects/common/batches.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/common/windows.hpp"
#include "dialects/tensorflow/conversion.hpp"
#include "dialects/tensorflow/pooling.hpp"
#include "ops/collate.hpp"
#include "ops/reduce.hpp"
#include "ops/view.hpp"

namespace opscope::tensorflow {
namespace {

/// Checks the keywords that every layer takes, and casts floats to the dtype that the layer computes in.
Ref autocast(Args& args, const Value& input) {
  const Value& keywords = args["kwargs"];
  for (const Value& key : keywords.keys) {
    if (key == "name" || key == "trainable" || key == "input_shape" || key == "input_dim") continue;
    if (key == "autocast" || key == "activity_regularizer")
      unmodelled("call/unmodelled-argument", {{"argument", key}});
    reject(value_error, "tensorflow/unknown-layer-keyword", {{"argument", key}});
  }
  if (!input.is_tensor() && input.kind != Value::Kind::Sequence) args.refuse_type(0, "Tensor", value_error);
  if (args["dtype"].text.starts_with("mixed")) unmodelled("dtype/unmodelled", {{"dtype", args["dtype"]}});
  const Ref x = args.to_tensor(input, 0);
  const DType dtype = args.dtype_or("dtype", DType::Float32);
  if (!is_float(x.dtype()) || !is_float(dtype) || x.dtype() == dtype) return x;
  args.quirk("tensorflow/layer-casts-floats");
  return cast(x, dtype);
}

Ref spatial_input(Args& args, int count) {
  const Ref x = autocast(args, args[0]);
  require_rank(args, 0, x, count + 2, count + 2, value_error);
  return x;
}

bool is_channels_first(const Args& args) {
  return !args.is_none("data_format") && args.choice("data_format", value_error) == 1;
}

/// One int or exactly `count`: a list of one does not stretch.
Ints int_tuple(Args& args, Key key, const Value& value, int count, int64_t lowest) {
  if (!value.is_int() && value.size() != count)
    reject(value_error, "argument/per-axis",
           {{"argument", args.name_of(key)}, {"count", count}, {"value", value}});
  const Ints values = value.is_int() ? Ints::filled(count, value.integer) : args.to_ints(value, key);
  if (values.any_below(lowest)) args.refuse_value(key, lowest == 0 ? ">= 0" : "> 0", value_error);
  return values;
}

Value pooling(Args& args) {
  const int count = named_rank(args);
  const Ints sizes = int_tuple(args, "pool_size", args["pool_size"], count, 1);
  const Ints strides =
      args.is_none("strides") ? sizes : int_tuple(args, "strides", args["strides"], count, 0);
  const bool first = is_channels_first(args);
  const Ref x = spatial_input(args, count);
  const Value& padding = args["padding"];
  const bool same =
      padding == "SAME" || (padding != "VALID" && args.choice("padding", invalid_argument) == 1);
  return pool(args, x,
              {args.variant<Reducer>(), over_all_axes(sizes, first), over_all_axes(strides, first),
               same ? Padding::Same : Padding::Valid, first});
}

Value adaptive_pooling(Args& args) {
  const int count = named_rank(args);
  const Value& size = args["output_size"];
  if (count > 1 && !size.is_int() && size.size() != count)
    args.refuse_type("output_size", "int | tuple[int]");
  const Ints counts = int_tuple(args, "output_size", size, count, INT64_MIN);
  const int first_axis = is_channels_first(args) ? 2 : 1;
  const Ref x = spatial_input(args, count);
  if (counts.any_below(1))
    args.refuse_value("output_size", "> 0", counts.contains(0) ? "ZeroDivisionError" : invalid_argument);
  const auto reducer = args.variant<Reducer>();
  require_pool_kernel(args, x, reducer);
  if (x.shape().slice(first_axis, first_axis + count).contains(0)) require_not_empty(args, 0, x, value_error);
  Window op = adaptive_window(reducer, first_axis, counts);
  op.reduction = pool_reduction(args, x, reducer, first_axis == 2, true);
  return window(x, op);
}

Value global_pooling(Args& args) {
  const int first_axis = is_channels_first(args) ? 2 : 1;
  Ref x = spatial_input(args, named_rank(args));
  const auto reducer = args.variant<Reducer>();
  if (reducer == Reducer::Max)
    require_not_empty(args, 0, x, invalid_argument);
  else if (!is_float(x.dtype()))
    x = cast(x, DType::Float32);
  return reduce(x, Ints::range(first_axis, first_axis + named_rank(args)), {reducer}, args.flag("keepdims"));
}

/// The widths of a padding or cropping layer, for every axis of its input.
Pad spatial_widths(Args& args, Key key) {
  const int count = named_rank(args);
  const Value& value = args[key];
  Ints widths;
  if (count > 1 && value.is_int())
    widths = Ints::filled(2 * count, value.integer);
  else if (count == 1)
    widths = int_tuple(args, key, value, 2, 0);
  else if (value.size() != count)
    int_tuple(args, key, value, count, 0);
  else
    for (const Value& pair : value.items) widths = widths + int_tuple(args, key, pair, 2, 0);
  const Ints none{0, 0};
  return pad_from_first_axis(is_channels_first(args) ? none + none + widths : none + widths + none);
}

Value zero_padding(Args& args) {
  const Pad widths = spatial_widths(args, "padding");
  const Ref x = spatial_input(args, named_rank(args));
  if (widths.before.any_below(0)) args.refuse_value("padding", ">= 0", invalid_argument);
  return pad(x, widths);
}

Value cropping(Args& args) {
  const Pad widths = spatial_widths(args, "cropping");
  if (widths.before.any_below(0)) args.refuse_value("cropping", ">= 0", value_error);
  Ref x = spatial_input(args, named_rank(args));
  const int first_axis = is_channels_first(args) ? 2 : 1;
  for (int axis = first_axis; axis < first_axis + named_rank(args); ++axis) {
    const int64_t length = x.dim(axis);
    if (widths.before[axis] >= length - widths.after[axis])
      reject(value_error, "tensorflow/crop-leaves-nothing",
             {{"cropping", args["cropping"]}, {"shape", x.shape()}});
    x = slice(x, axis, widths.before[axis], length - widths.before[axis] - widths.after[axis]);
  }
  return x;
}

Value flatten_layer(Args& args) {
  const bool first = is_channels_first(args);
  Ref x = autocast(args, args[0]);
  require_rank(args, 0, x, 1, limits::rank, value_error);
  if (first && x.rank() > 2) {
    args.quirk("tensorflow/flatten-moves-channels");
    x = move_axis(x, 1, x.rank() - 1);
  }
  return reshape(x, {x.dim(0), x.shape().slice(1).product()});
}

Ints int_sequence(Args& args, Key key) {
  if (!args[key].is_sequence()) args.refuse_type(key, "tuple[int]");
  return args.ints(key);
}

Value reshape_layer(Args& args) {
  const Ints target = int_sequence(args, "target_shape");
  const Ref x = autocast(args, args[0]);
  require_rank(args, 0, x, 1, limits::rank, index_error);
  // The -1 is worked out for one sample, so that it is known in an empty batch too.
  const Ref sample = broadcast_to(scalar(args.program(), x.dtype(), 0), x.shape().slice(1));
  return reshape(x, Ints{x.dim(0)} + infer_shape(sample, target, value_error));
}

Value permute_layer(Args& args) {
  const Ints order = Ints{0} + int_sequence(args, "dims");
  if (order.sorted() != Ints::range(0, order.size()))
    args.refuse_value("dims", "sorted(dims) == [1, 2, ...]", value_error);
  return permute(spatial_input(args, order.size() - 2), order);
}

Value concatenate_layer(Args& args) {
  if (!args[0].is_sequence()) args.refuse_type(0, "list[Tensor]", value_error);
  Refs parts;
  for (const Value& part : args[0].items) parts.push_back(autocast(args, part));
  if (parts.empty()) require_joinable(parts, -1, type_error);
  const int64_t axis = normalize_axis(args.integer("axis"), parts[0].rank(),
                                      args.integer("axis") < 0 ? index_error : invalid_argument);
  require_joinable(parts, axis, value_error);
  DType dtype = parts[0].dtype();
  for (const Ref part : parts) {
    if (part.dtype() == dtype) continue;
    if (!is_float(dtype) && !is_float(part.dtype()))
      unmodelled("tensors/dtypes-differ", {{"first", dtype}, {"second", part.dtype()}});
    dtype = std::max(dtype, part.dtype());
  }
  return concat(parts, dtype, axis);
}

#define FORMAT "data_format:'channels_last'|'channels_first'|None=None, "
#define WINDOW "strides:Ints|None=None, padding:'valid'|'same'='valid', " FORMAT "name:Ignored=None, "
#define OPTIONS "*, dtype:dtype|None=None, **kwargs:Any; "
#define LAYER OPTIONS "inputs:Tensor, *, training:Ignored=None"

constexpr Entry pooling_entries[]{
    {"keras.layers.MaxPooling#D keras.layers.MaxPool#D", "pool_size:Ints=2, " WINDOW LAYER, pooling,
     Reducer::Max},
    {"keras.layers.AveragePooling#D keras.layers.AvgPool#D", "pool_size:Ints, " WINDOW LAYER, pooling,
     Reducer::Mean},
    {"keras.layers.AdaptiveMaxPooling#D", "output_size:Ints, " FORMAT LAYER, adaptive_pooling, Reducer::Max},
    {"keras.layers.AdaptiveAveragePooling#D", "output_size:Ints, " FORMAT LAYER, adaptive_pooling,
     Reducer::Mean},
    {"keras.layers.GlobalMaxPooling#D keras.layers.GlobalMaxPool#D", FORMAT "keepdims:bool=False, " LAYER,
     global_pooling, Reducer::Max},
    {"keras.layers.GlobalAveragePooling#D keras.layers.GlobalAvgPool#D",
     FORMAT "keepdims:bool=False, " LAYER ", mask:Unmodelled=None", global_pooling, Reducer::Mean},
};

constexpr Entry shape_entries[]{
    {"keras.layers.Flatten", FORMAT LAYER, flatten_layer},
    {"keras.layers.Reshape", "target_shape:Ints, " LAYER, reshape_layer},
    {"keras.layers.Permute", "dims:Ints, " LAYER, permute_layer},
};

constexpr Entry collate_entries[]{
    {"keras.layers.ZeroPadding#D", "padding:Ints|Data=1, " FORMAT LAYER, zero_padding},
    {"keras.layers.Cropping1D", "cropping:Ints=1, " LAYER, cropping},
    {"keras.layers.Cropping2D", "cropping:Ints|Data=0, " FORMAT LAYER, cropping},
    {"keras.layers.Cropping3D", "cropping:Ints|Data=1, " FORMAT LAYER, cropping},
    {"keras.layers.Concatenate", "axis:int=-1, " OPTIONS "inputs:Tensors", concatenate_layer},
};

}  // namespace

extern const Table pooling_layer_table{Family::Pooling, packed<pooling_entries>};
extern const Table shape_layer_table{Family::Shape, packed<shape_entries>};
extern const Table collate_layer_table{Family::Collate, packed<collate_entries>};

}  // namespace opscope::tensorflow
