// NumPy: 64-bit defaults, views, and the promotion rules of NumPy 2.

#include "dialects/numpy/functions.hpp"

namespace opscope {
namespace {

using namespace numpy;

DType without_bfloat16(const Args& /*args*/, DType dtype) {
  if (dtype == DType::BFloat16) reject(type_error, "numpy/no-bfloat16");
  return dtype;
}

/// By whole steps, unless a step is 0 somewhere. The order decides where an integer ramp rounds down.
Ref interpolate(const Args& /*args*/, Ref start, Ref stop, Ref position, int64_t steps, bool /*rounded*/) {
  const Ref distance = binary(Function::Subtract, stop, start);
  const Ref step = binary(Function::Divide, distance, steps);
  const Ref some_step_is_zero =
      reduce(binary(Function::Equal, step, 0), Ints::range(0, step.rank()), {Reducer::Max});
  const Ref by_fraction = binary(Function::Multiply, binary(Function::Divide, position, steps), distance);
  return binary(Function::Add,
                where(some_step_is_zero, by_fraction, binary(Function::Multiply, position, step)), start);
}

Ref to_array(Args& args, const Value& value) {
  const Literal literal = read_literal(args, value, value_error);
  return literal.to_tensor(dtype_of(args, literal));
}

constexpr Conventions rules{
    {binary_ufunc, unary_ufunc}, "AxisError",      value_error, DType::Int64, DType::Float64,
    promote_by_value_range,      without_bfloat16, interpolate,
    /*has_weak_types=*/false,
    /*written_in_c=*/true};

constexpr const Table* tables[]{&scatter_table,  &gather_table,     &shape_table,    &einsum_table,
                                &collate_table,  &pad_table,        &creation_table, &random_table,
                                &operator_table, &arithmetic_table, &reduction_table};

constexpr auto names = [] {
  return
#include "dialects/numpy/names.inc"
      ;
};

}  // namespace

extern const Dialect numpy_dialect{.id = "numpy",
                                   .title = "NumPy",
                                   .version = "2.5.4",
                                   .tables = tables,
                                   .names = name_filter<names>,
                                   .to_tensor = to_array,
                                   .arithmetic = &rules,
                                   .overflow = compiled_overflow};

}  // namespace opscope
