#include "dialects/common/literals.hpp"

#include <algorithm>

namespace opscope {
namespace {

/// The shape that the first item at each depth suggests.
Ints leading_shape(const Args& args, const Value& value) {
  if (value.is_tensor()) return args.ref(value).shape();
  if (!value.is_sequence()) return {};
  return value.items.empty() ? Ints{0} : Ints{value.size()} + leading_shape(args, value[0]);
}

void read(const Args& args, const Value& value, int depth, const char* ragged_error, Literal& literal) {
  const Ints& shape = literal.shape;
  bool fits = false;
  if (value.is_tensor()) {
    fits = args.ref(value).shape() == shape.slice(depth);
    literal.tensors.push_back(args.ref(value));
  } else if (value.is_number()) {
    fits = depth == shape.size();
    literal.kind = std::max(literal.kind, value.kind);
    literal.numbers.push_back(value.scalar());
  } else if (value.is_sequence()) {
    fits = depth < shape.size() && value.size() == shape[depth] &&
           (value.size() > 0 || depth + 1 == shape.size());
  } else {
    reject(args.dialect().argument_type_error, "literal/not-a-number",
           {{"type", value.type_name()}, {"value", value}});
  }
  if (!fits)
    reject(ragged_error, "literal/ragged",
           {{"depth", depth}, {"expected", shape.slice(depth)}, {"found", leading_shape(args, value)}});
  for (const Value& item : value.items) read(args, item, depth + 1, ragged_error, literal);
}

Ref assemble(Program& program, const Value& value, DType dtype) {
  if (value.is_tensor()) return program[value.integer];
  if (value.is_number()) return scalar(program, dtype, value.scalar());
  if (value.items.empty()) return constant(program, dtype, Ints{});
  Refs parts;
  for (const Value& item : value.items) parts.push_back(assemble(program, item, dtype));
  return stack(parts, dtype, 0);
}

}  // namespace

DType Literal::dtype(DType integer, DType real) const {
  return kind == Value::Kind::Bool ? DType::Bool : kind == Value::Kind::Int ? integer : real;
}

std::optional<Scalar> Literal::overflowing(DType dtype) const {
  for (const Scalar& number : numbers) {
    if (number.integral && is_integer(dtype) && !(number.as(dtype) == number)) return number;
  }
  return std::nullopt;
}

bool Literal::mixes_int64_and_uint64() const {
  return overflowing(DType::Int64) && !std::ranges::all_of(numbers, needs_uint64);
}

Ref Literal::to_tensor(DType dtype) const {
  if (tensors.empty()) return constant(*program, dtype, shape, numbers);
  return source->is_tensor() ? copy(tensors[0], dtype) : assemble(*program, *source, dtype);
}

Literal read_literal(Args& args, const Value& value, const char* ragged_error) {
  Literal literal{.program = &args.program(), .shape = leading_shape(args, value), .source = &value};
  read(args, value, 0, ragged_error, literal);
  return literal;
}

}  // namespace opscope
