#include "ops/collate.hpp"

#include <cmath>

#include "dialects/common/batches.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/common/literals.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/tensorflow/conversion.hpp"
#include "ops/source.hpp"
#include "ops/view.hpp"

namespace opscope::tensorflow {
namespace {

Value stack_tensors(Args& args) {
  const Value& values = args[0];
  const int64_t given = args.integer("axis");
  if (given == 0 && values.items.empty()) return args.tensor(0);
  if (!values.is_sequence()) args.refuse_type(0, "list[Tensor]");
  if (values.items.empty()) require_joinable({}, -1, index_error);
  const int64_t axis = normalize_axis(given, convert(args, values[0]).rank() + 1, value_error);
  bool has_tensor = values.kind == Value::Kind::Sequence;
  for (const Value& value : values.items) has_tensor |= value.is_tensor();
  // On axis 0 plain numbers are read as one literal, in which ints and floats may mix.
  const Refs parts =
      given == 0 && !has_tensor && values[0].is_number() ? Refs{} : convert_matching(args, values);
  if (parts.empty()) return convert(args, values);
  require_joinable(parts, -1, invalid_argument);
  return stack(parts, parts[0].dtype(), axis);
}

Value concat_tensors(Args& args) {
  if (!args[0].is_sequence()) return args.tensor(0);
  const Refs parts = convert_matching(args, args[0]);
  if (parts.size() == 1) return parts[0];
  if (parts.empty()) require_joinable(parts, -1, invalid_argument);
  const int64_t axis = normalize_axis(int_tensor(args, "axis", 0, 0)[0], parts[0].rank(), invalid_argument);
  require_joinable(parts, axis, invalid_argument);
  return concat(parts, parts[0].dtype(), axis);
}

PadMode pad_mode(const Args& args) {
  std::string mode = args.text("mode");
  for (char& letter : mode) letter = char(letter & ~0x20);
  if (mode == "REFLECT") return PadMode::Reflect;
  if (mode == "SYMMETRIC") return PadMode::Symmetric;
  if (mode != "CONSTANT") args.choice("mode", value_error);
  return PadMode::Constant;
}

Value pad_tensor(Args& args) {
  const PadMode mode = pad_mode(args);
  const Value& fill = args["constant_values"];
  // A zero is not converted, so it suits any dtype.
  const bool filled = mode == PadMode::Constant && !(fill.is_number() && fill.scalar() == 0);
  const Refs inputs = filled && (fill.is_tensor() || !args[0].is_tensor())
                          ? convert_matching(args, Value::list({args[0], fill}))
                          : Refs{args.tensor(0)};
  const Ref x = inputs[0];
  Pad op = pad_from_first_axis(int_tensor(args, "paddings", 2, 2));
  op.mode = mode;
  if (filled) {
    require_rank(args, "constant_values", convert_as(args, fill, x.dtype()), 0, 0, invalid_argument);
    op.fill = args.number("constant_values");
  }
  require_rank(args, 0, x, 0, mode == PadMode::Constant ? 8 : 5, unimplemented);
  if (op.before.size() != x.rank() || (op.before + op.after).any_below(0))
    args.refuse_value("paddings", "[[>= 0, >= 0]] * tensor.ndim", invalid_argument);
  int merged_rank = 0;
  for (int axis = 0; axis < x.rank(); ++axis) {
    const int64_t widest = x.dim(axis) - (mode == PadMode::Reflect ? 1 : 0);
    const int64_t width = std::max(op.before[axis], op.after[axis]);
    // Neighbouring axes without padding count as one.
    merged_rank += axis == 0 || width > 0 || op.before[axis - 1] > 0 || op.after[axis - 1] > 0 ? 1 : 0;
    if (mode != PadMode::Constant && width > widest)
      reject(invalid_argument, "tensorflow/mirror-too-wide",
             {{"width", width}, {"axis", axis}, {"size", x.dim(axis)}, {"mode", args["mode"]}});
  }
  const Ref padded = pad(x, op);
  if (merged_rank > 6 && padded.size() > x.size()) require_rank(args, 0, x, 0, 6, invalid_argument);
  return padded;
}

/// NumPy casts an array, but refuses a Python number that the integer dtype cannot hold.
void require_representable(const Literal& literal, int64_t first_item, int64_t items, DType dtype) {
  const int64_t each = literal.shape.slice(1).product();
  for (const Scalar& number :
       std::span(literal.numbers).subspan(size_t(first_item * each), size_t(items * each))) {
    if (!(number.as(dtype) == (number.integral ? number : Scalar(std::trunc(number.real)))))
      reject(number.is_nan() ? value_error : "OverflowError", "tensorflow/number-out-of-range",
             {{"value", Value(number)}, {"dtype", dtype}});
  }
}

Value pad_sequences(Args& args) {
  const Value sequences =
      args[0].is_tensor() && args.tensor(0).rank() > 0 ? slices_of(args.tensor(0), 0) : args[0];
  if (!sequences.is_sequence()) args.refuse_type(0, "list[list]", value_error);
  // The dtype is NumPy's, which has many more spellings.
  if (args["dtype"].is_text() && !dtype_named(args.text("dtype")))
    unmodelled("dtype/unmodelled", {{"dtype", args["dtype"]}});
  const DType dtype = args.dtype_or("dtype", DType::Float64);
  Ints item_shape;
  int64_t longest = 0;
  for (const Value& sequence : sequences.items) {
    const Ints shape = read_literal(args, sequence, value_error).shape;
    if (shape.empty()) args.refuse_type(0, "list[list]", value_error);
    if (longest == 0 && shape[0] > 0) item_shape = shape.slice(1);
    longest = std::max(longest, shape[0]);
  }
  if (args.is_none("maxlen") && sequences.items.empty()) reject(value_error, "collate/no-tensors");
  const int64_t length = args.integer_or("maxlen", longest);
  Collate op{.sample_shape = Ints{length} + item_shape, .fill = args.number("value")};
  require_shape(op.sample_shape, value_error);
  if (longest == 0) return full(args.program(), dtype, Ints{sequences.size()} + op.sample_shape, op.fill);

  const bool cuts_front = args.choice("truncating", value_error) == 0;
  Refs samples;
  for (const Value& sequence : sequences.items) {
    const Literal literal = read_literal(args, sequence, value_error);
    const int64_t count = literal.shape[0];
    // Cutting to the last 0 items keeps them all.
    const int64_t kept = length == 0 && cuts_front ? count : std::min(count, length);
    const int64_t first = cuts_front ? count - kept : 0;
    Ref sample = sequence.is_tensor() ? args.ref(sequence) : literal.to_tensor(dtype);
    if (is_integer(dtype) && literal.tensors.empty()) require_representable(literal, first, kept, dtype);
    if (is_integer(dtype) && (literal.kind == Value::Kind::Float || is_float(sample.dtype())))
      args.quirk("tensorflow/pad-sequences-makes-ints");
    if (count == 0) {
      sample = reshape(sample, op.sample_shape.with(0, 0));
    } else {
      // A list that is cut to nothing no longer shows the shape of its items.
      require_same_shape(item_shape, kept == 0 && !sequence.is_tensor() ? Ints{} : literal.shape.slice(1),
                         value_error);
      op.pad_first = args.choice("padding", value_error) == 0;
    }
    // Only a single item broadcasts into nothing.
    if (kept > std::max<int64_t>(length, 1)) args.refuse_value("maxlen", "> 0", value_error);
    if (kept < length && !args.given("padding")) args.quirk("tensorflow/pad-sequences-pads-front");
    samples.push_back(count > length ? slice(sample, 0, first, length) : sample);
  }
  return collate(samples, dtype, op);
}

constexpr Entry entries[]{
    {"stack", "values:Tensors, axis:int=0, name:Ignored=None", stack_tensors},
    {"concat", "values:Tensors, axis:int, name:Ignored=None", concat_tensors},
    {"pad",
     "tensor:Tensor, paddings:Data, mode:'CONSTANT'|'REFLECT'|'SYMMETRIC'='CONSTANT', "
     "constant_values:float=0, name:Ignored=None",
     pad_tensor},
    {"keras.utils.pad_sequences keras.preprocessing.sequence.pad_sequences",
     "sequences:Tensors, maxlen:int|None=None, dtype:dtype='int32', padding:'pre'|'post'='pre', "
     "truncating:'pre'|'post'='pre', value:float=0.0",
     pad_sequences},
};

}  // namespace

extern const Table collate_table{Family::Collate, packed<entries>};

}  // namespace opscope::tensorflow
