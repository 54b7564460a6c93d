#include <algorithm>

#include "dialects/common/arithmetic.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/common/literals.hpp"
#include "dialects/common/subscript.hpp"
#include "dialects/onnx/node.hpp"
#include "ops/source.hpp"
#include "ops/view.hpp"

namespace opscope::onnx {
namespace {

Value constant_node(Args& args) {
  require_outputs(args, 1);
  constexpr int attributes = 5;
  int chosen = -1;
  for (int i = 0; i < attributes; ++i) {
    if (!args.is_none(i)) chosen = chosen == -1 ? i : attributes;
  }
  if (chosen < 0 || chosen == attributes) reject(invalid, "onnx/constant-needs-one-value");
  if (chosen == 0) return args.tensor(0);
  // In order: value_int, value_ints, value_float, value_floats.
  const bool is_real = chosen > 2;
  const int rank = 1 - chosen % 2;
  const Literal literal = read_literal(args, args[chosen], invalid);
  if (literal.shape.size() != rank || (literal.kind == Value::Kind::Float) != is_real)
    args.refuse_type(chosen,
                     is_real ? (rank == 0 ? "float" : "list[float]") : (rank == 0 ? "int" : "list[int]"));
  return literal.to_tensor(is_real ? DType::Float32 : DType::Int64);
}

Value constant_of_shape(Args& args) {
  require_outputs(args, 1);
  const Ints shape = vector_input(args, 0);
  require_shape(shape, invalid);
  if (args.is_none("value")) return full(args.program(), DType::Float32, shape, 0);
  const Ref value = args.tensor("value");
  require_same_shape({1}, value.shape(), invalid);
  return broadcast_to(reshape(value, {}), shape);
}

Value range(Args& args) {
  const Ref start = data_input(args, dtypes::floats | dtypes::indices | DType::Int16);
  for (int i = 0; i < 3; ++i) require_rank(args, i, input_like(args, i, start), 0, 0, invalid);
  const int64_t length = range_length(args.number(0), args.number(1), args.number(2), invalid);
  return sequence(args.program(), start.dtype(), std::max<int64_t>(length, 0), args.number(0),
                  args.number(2));
}

/// A dtype's name, or its number in TensorProto.DataType.
DType target_dtype(Args& args) {
  if (args["to"].is_text()) return args.dtype_or("to", {});
  static constexpr const char* names[]{"",       "float32", "uint8", "int8", "uint16",  "int16",
                                       "int32",  "int64",   "",      "bool", "float16", "float64",
                                       "uint32", "uint64",  "",      "",     "bfloat16"};
  constexpr int64_t last_number = 26;
  const int64_t number = args.integer("to");
  if (number < 1 || number > last_number) args.refuse_value("to", "TensorProto.DataType", invalid);
  const std::optional<DType> dtype = dtype_named(number < std::ssize(names) ? names[number] : "");
  if (!dtype) unmodelled("dtype/unmodelled", {{"dtype", number}});
  return *dtype;
}

Value cast_node(Args& args) {
  const Ref x = data_input(args);
  return args.has("to") ? cast(x, target_dtype(args)) : x;
}

Value shape_node(Args& args) {
  const Ref x = data_input(args);
  const SliceRange part = resolve_slice(args.integer("start"), args.integer_or("end", x.rank()), 1, x.rank());
  return constant(args.program(), DType::Int64, x.shape().slice(part.start, part.start + part.count));
}

constexpr Entry entries[]{
    {"Constant",
     "*, value:Tensor|None=None, value_int:int|None=None, value_ints:Ints|None=None, "
     "value_float:float|None=None, "
     "value_floats:Data|None=None, value_string:Unmodelled=None, value_strings:Unmodelled=None, "
     "sparse_value:Unmodelled=None, " OUTPUTS,
     constant_node},
    {"ConstantOfShape", "input:Index, /, *, value:Tensor|None=None, " OUTPUTS, constant_of_shape},
    {"Range",
     "start:Tensor|float, limit:Tensor|float, delta:Tensor|float, /, *, stash_type:Unmodelled=1, " OUTPUTS,
     range},
    {"Cast", "input:Tensor, /, *, to:dtype|int, saturate:Ignored=1, round_mode:Ignored='up', " OUTPUTS,
     cast_node},
    {"Identity", "input:Tensor, /, *, " OUTPUTS, cast_node},
    {"Shape", "data:Tensor, /, *, start:int=0, end:int|None=None, " OUTPUTS, shape_node},
};

}  // namespace

extern const Table creation_table{Family::Support, packed<entries>};

}  // namespace opscope::onnx
