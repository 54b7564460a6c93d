#include "dialects/tensorflow/pooling.hpp"

#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/common/windows.hpp"
#include "dialects/tensorflow/conversion.hpp"

namespace opscope::tensorflow {
namespace {

[[noreturn]] void refuse_geometry(const char* error, const char* rule, const Pooling& request) {
  reject(error, rule, {{"sizes", request.sizes}, {"strides", request.strides}});
}

/// A maximum over groups of channels, which replaces the spatial window.
Window across_channels(Ref x, const Pooling& request) {
  const int64_t size = request.sizes[-1];
  if (request.reducer != Reducer::Max || x.rank() == 5 || request.padding == Padding::Explicit ||
      !request.sizes.slice(1, -1).all_equal(1) || x.dim(-1) % size != 0 || request.strides[-1] != size)
    refuse_geometry(unimplemented, "tensorflow/pool-across-channels", request);
  Window op = sliding_window(Reducer::Max, x.rank() - 1, {size}, {size});
  op.reduction.nan = NanRule::KeepIfFirst;
  pad_valid(op, x.shape());
  return op;
}

void place_windows(const Args& args, Window& op, const Ints& shape, const Pooling& request) {
  if (request.padding == Padding::Same) {
    pad_same(op, shape);
  } else if (request.padding == Padding::Explicit) {
    const Pad widths = pad_from_first_axis(request.pads.slice(2, -2));
    pad_explicitly(op, shape, widths.before, widths.after, Rounding::Floor);
  } else {
    pad_valid(op, shape);
  }
  for (WindowAxis& along : op.axes) {
    // The count is a quotient that is cut towards zero, so a window a little too large gives no cells.
    const int64_t room = shape[along.axis] + along.pad_before + along.pad_after - along.span();
    if (room < 0) along.count = (room + along.stride) / along.stride;
    if (along.count == 0 && room < 0) args.quirk("tensorflow/large-window-gives-empty");
    if (request.padding != Padding::Same) continue;
    // In 3-D the padding is not kept from going negative, where the stride outruns the window.
    const int64_t unused = shape[along.axis] - (along.count - 1) * along.stride - along.span();
    if (shape.size() == 5 && unused > 1) {
      args.quirk("tensorflow/same-3d-skips-leading-cells");
      along.pad_before = -(unused / 2);
    }
    if (along.pad_after > along.pad_before) args.quirk("tensorflow/same-pads-the-end");
    if (along.pad_after > 0 && request.reducer == Reducer::Mean)
      args.quirk("tensorflow/average-skips-padding");
  }
  require_windows(op, shape, 0, invalid_argument);
  count_cells(op, shape, Counted::Input);
}

Window pool_window(const Args& args, Ref x, const Pooling& request) {
  if (request.sizes.any_below(1)) refuse_geometry(invalid_argument, "tensorflow/pool-not-positive", request);
  // In 1-D the batch's entries end up on an extra axis of size 1, where they are mostly harmless.
  const bool crosses_batch =
      x.rank() == 3 ? request.strides[0] < 1 || (request.sizes[0] > 1 && request.padding != Padding::Same)
                    : request.sizes[0] != 1 || request.strides[0] != 1;
  if (crosses_batch || (x.rank() == 5 && request.strides[request.channels_first ? 1 : -1] != 1))
    refuse_geometry(x.rank() == 3 ? invalid_argument : unimplemented, "tensorflow/pool-across-batch",
                    request);
  if (!request.channels_first && request.sizes[-1] != 1) return across_channels(x, request);
  const int first = request.channels_first ? 2 : 1;
  const int end = first + x.rank() - 2;
  const Ints strides = request.strides.slice(first, end);
  if (strides.any_below(1)) refuse_geometry(invalid_argument, "tensorflow/pool-not-positive", request);
  Window op =
      sliding_window(request.reducer, first, request.sizes.slice(first, end), strides, request.dilations);
  place_windows(args, op, x.shape(), request);
  op.reduction =
      pool_reduction(args, x, request.reducer, request.channels_first, request.padding == Padding::Same);
  return op;
}

/// Whether `data_format` puts the channels first, which no CPU kernel takes.
bool is_channels_first(const Args& args, int count) {
  static constexpr const char* formats[]{"NWC", "NHWC", "NDHWC", "NCW", "NCHW", "NCDHW"};
  const Value& format = args["data_format"];
  if (format.is_none() || format == formats[count - 1]) return false;
  if (format == formats[count + 2]) return true;
  args.refuse_value("data_format", formats[count - 1], invalid_argument);
}

void require_channels_last(const Args& args, const Pooling& request) {
  if (request.channels_first)
    reject(invalid_argument, "tensorflow/channels-first-on-cpu", {{"format", args["data_format"]}});
}

/// One int, one for each spatial axis, or one for every axis.
Ints window_argument(Args& args, Key key, int count, bool channels_first) {
  if (args.is_none(key)) return Ints::filled(count + 2, 1);
  const Ints values = args.ints(key);
  if (values.size() == count + 2) return values;
  return over_all_axes(per_axis(args, key, count, INT64_MIN, value_error), channels_first);
}

Ints explicit_pads(Args& args, int rank) {
  const Value& pairs = args["padding"];
  Ints pads;
  for (const Value& pair : pairs.items) {
    if (pair.size() == 2) pads = pads + args.to_ints(pair, "padding");
  }
  if (pairs.size() != rank || pads.size() != 2 * rank)
    args.refuse_type("padding", rank == 3 ? "[[int, int]] * 3" : "[[int, int]] * 4", value_error);
  if (pads.any_below(0) || !(pads.slice(0, 2) + pads.slice(-2)).all_equal(0))
    args.refuse_value("padding", "[[0, 0], [>= 0, >= 0], ..., [0, 0]]", invalid_argument);
  return pads;
}

Pooling read_request(Args& args, int count, bool takes_pairs) {
  const bool first = is_channels_first(args, count);
  Pooling request{args.variant<Reducer>(), window_argument(args, "ksize", count, first),
                  window_argument(args, "strides", count, first), Padding::Explicit, first};
  if (takes_pairs && args["padding"].is_sequence()) {
    request.pads = explicit_pads(args, count + 2);
    for (int i = 0; i < request.pads.size(); ++i) {
      if (request.pads[i] >= std::max<int64_t>(request.sizes[i / 2], 1))
        args.refuse_value("padding", "< ksize", invalid_argument);
    }
  } else {
    const bool refused_early = args.text("padding") == "EXPLICIT" && takes_pairs;
    request.padding = Padding(args.choice("padding", refused_early ? value_error : invalid_argument));
  }
  return request;
}

Value nn_pool(Args& args) {
  const Ref x = args.tensor(0);
  const bool is_max = args.variant<Reducer>() == Reducer::Max;
  // The name ends in "1d", "2d" or "3d", or leaves the count to the input.
  const bool any_rank = !args.callee().ends_with('d');
  if (any_rank) {
    require_rank(args, 0, x, 3, 5, value_error);
    if (is_max && x.rank() == 5 && args["padding"].is_sequence())
      args.refuse_type("padding", "str", value_error);
  }
  const int count = any_rank ? x.rank() - 2 : named_rank(args);
  const Pooling request = read_request(args, count, is_max && count < 3);
  require_channels_last(args, request);
  require_rank(args, 0, x, count + 2, count + 2, invalid_argument);
  return pool(args, x, request);
}

Value max_pool_with_argmax(Args& args) {
  const Ref x = args.tensor(0);
  args.choice("data_format", value_error);
  const Pooling request = read_request(args, 2, false);
  const DType dtype = args.dtype_or("output_dtype", DType::Int64);
  if (!contains(dtypes::indices, dtype)) args.refuse_value("output_dtype", "int32 | int64", invalid_argument);
  require_dtype(args, 0, x, dtypes::numbers, invalid_argument);
  require_rank(args, 0, x, 4, 4, invalid_argument);
  // Only pooling across the batch is refused before the kernel sees its input.
  if (request.sizes[0] == 1 && request.strides[0] == 1) require_not_empty(args, 0, x, invalid_argument);
  Window op = pool_window(args, x, request);
  if (request.sizes[-1] != 1) refuse_geometry(unimplemented, "tensorflow/pool-across-channels", request);
  op.reduction = {Reducer::Max, NanRule::KeepIfFirst};
  Ints weights = row_major_strides(x.shape());
  if (!args.flag("include_batch_in_index")) weights[0] = 0;
  if (x.dim(-1) > 1) args.quirk("tensorflow/argmax-counts-channels");
  const auto [values, indices] = window_with_indices(x, op, {weights, dtype});
  Value result(Value::Kind::Tuple);
  result.text = "MaxPoolWithArgmax";
  return result.add("output", values).add("argmax", indices);
}

Ints exactly_per_axis(Args& args, Key key, int count) {
  if (args.is_none(key)) return Ints::filled(count, 1);
  if (!args[key].is_sequence()) args.refuse_type(key, "list[int]");
  if (args[key].size() != count) args.refuse_type(key, "[int] * len(window_shape)", value_error);
  return per_axis(args, key, count, 1, value_error);
}

Value general_pool(Args& args) {
  const Ref x = args.tensor(0);
  if (!args["window_shape"].is_sequence()) args.refuse_type("window_shape", "list[int]");
  const Ints sizes = args.ints("window_shape");
  const int count = sizes.size();
  require_rank(args, 0, x, 3, 5, value_error);
  require_rank(args, 0, x, count + 2, count + 2, value_error);
  const Ints dilations = exactly_per_axis(args, "dilations", count);
  const Ints strides = exactly_per_axis(args, "strides", count);
  const bool dilated = !dilations.all_equal(1);
  if (dilated && !(strides.all_equal(1) && args["padding"] == "VALID"))
    reject(value_error, "tensorflow/dilation-needs-plain-window");
  for (int i = 0; i < count; ++i) {
    if (strides[i] > sizes[i]) args.refuse_value("strides", "<= window_shape", value_error);
  }
  const Reducer reducer = args.choice("pooling_type", value_error) == 0 ? Reducer::Max : Reducer::Mean;
  if (count == 1 && !args.is_none("data_format") && args["data_format"] != "NWC" &&
      args["data_format"] != "NCW")
    args.refuse_value("data_format", "NWC", value_error);
  const bool first = is_channels_first(args, count);
  if (dilated) require_kernel(args, 0, x, dtypes::numbers, dtypes::all);
  const bool refused_early = args["padding"] == "EXPLICIT" && reducer == Reducer::Max && count < 3;
  const Pooling request{reducer,
                        over_all_axes(sizes, first),
                        over_all_axes(strides, first),
                        Padding(args.choice("padding", refused_early ? value_error : invalid_argument)),
                        first,
                        dilations};
  require_channels_last(args, request);
  return pool(args, x, request);
}

#define WINDOW "input:Tensor, ksize:Ints, strides:Ints|None, padding:'VALID'|'SAME'"

constexpr Entry entries[]{
    {"nn.max_pool", WINDOW "|Data, data_format:str|None=None, name:Ignored=None", nn_pool, Reducer::Max},
    {"nn.max_pool1d", WINDOW "|Data, data_format:'NWC'|'NCW'='NWC', name:Ignored=None", nn_pool,
     Reducer::Max},
    {"nn.max_pool2d", WINDOW "|Data, data_format:'NHWC'|'NCHW'='NHWC', name:Ignored=None", nn_pool,
     Reducer::Max},
    {"nn.max_pool3d", WINDOW ", data_format:'NDHWC'|'NCDHW'='NDHWC', name:Ignored=None", nn_pool,
     Reducer::Max},
    {"nn.avg_pool", WINDOW ", data_format:str|None=None, name:Ignored=None", nn_pool, Reducer::Mean},
    {"nn.avg_pool1d", WINDOW ", data_format:'NWC'|'NCW'='NWC', name:Ignored=None", nn_pool, Reducer::Mean},
    {"nn.avg_pool2d", WINDOW ", data_format:'NHWC'|'NCHW'='NHWC', name:Ignored=None", nn_pool, Reducer::Mean},
    {"nn.avg_pool3d", WINDOW ", data_format:'NDHWC'|'NCDHW'='NDHWC', name:Ignored=None", nn_pool,
     Reducer::Mean},
    {"nn.max_pool_with_argmax",
     WINDOW ", data_format:'NHWC'='NHWC', output_dtype:dtype='int64', include_batch_in_index:bool=False, "
            "name:Ignored=None"
            " -> Tensors",
     max_pool_with_argmax, Reducer::Max},
    {"nn.pool",
     "input:Tensor, window_shape:Ints, pooling_type:'MAX'|'AVG', strides:Ints|None=None, "
     "padding:'VALID'|'SAME'='VALID', data_format:str|None=None, dilations:Ints|None=None, name:Ignored=None",
     general_pool},
};

}  // namespace

extern const Table pooling_table{Family::Pooling, packed<entries>};

Ints over_all_axes(const Ints& spatial, bool channels_first) {
  return channels_first ? Ints{1, 1} + spatial : Ints{1} + spatial + Ints{1};
}

void require_pool_kernel(const Args& args, Ref x, Reducer reducer) {
  const bool is_max = reducer == Reducer::Max;
  if (x.rank() == 5)
    require_kernel(args, 0, x, DType::Float32 | DType::BFloat16,
                   is_max ? dtypes::floats - DType::Float64 : dtypes::floats);
  else
    require_dtype(args, 0, x, is_max ? dtypes::numbers - (DType::UInt32 | DType::UInt64) : dtypes::floats,
                  invalid_argument);
}

Reduction pool_reduction(const Args& args, Ref x, Reducer reducer, bool channels_first, bool padded) {
  constexpr int64_t narrowest_vector = 4;
  const bool is_max = reducer == Reducer::Max;
  const bool is_3d = x.rank() == 5;
  const bool varies = is_3d && ((is_max && padded) || x.dim(channels_first ? 1 : -1) >= narrowest_vector);
  const char* rule = is_3d ? "tensorflow/nan-in-3d-pool" : "tensorflow/max-pool-skips-nan";
  std::vector<ValueQuirk>& quirks = args.program().value_quirks;
  if (is_max || varies) quirks.push_back({rule, Scalar::nan(), varies});
  if (!is_max) return {reducer};
  if (!is_3d || varies) quirks.push_back({rule, Scalar::bottom(DType::Float32), varies});
  return is_3d ? Reduction{reducer, NanRule::Restart}
               : Reduction{reducer, NanRule::Skip, TieRule::First, Scalar::lowest(x.dtype())};
}

Ref pool(const Args& args, Ref x, const Pooling& request) {
  require_pool_kernel(args, x, request.reducer);
  return window(x, pool_window(args, x, request));
}

}  // namespace opscope::tensorflow
