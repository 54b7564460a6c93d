// JAX in its default mode: 32 bits, weak types, and arrays that never change.

#include <bit>

#include "dialects/common/checks.hpp"
#include "dialects/jax/jax.hpp"

namespace opscope {
namespace {

using namespace numpy;

DType narrowed(DType dtype) { return byte_width(dtype) == 8 ? DType(int(dtype) - 1) : dtype; }

DType held_as(const Args& args, DType dtype) {
  if (dtype == DType::Float64) args.quirk("jax/no-float64");
  return narrowed(dtype);
}

DType promote(DType a, DType b) { return narrowed(promote_by_category(a, b)); }

Overflow overflow(DType /*from*/, DType to) {
  return byte_width(to) < 8 ? Overflow::Saturate : Overflow::Wrap;
}

Ref interpolate(const Args& args, Ref start, Ref stop, Ref position, int64_t steps, bool rounded) {
  if (position.size() == 1)
    return broadcast_to(start, require_broadcast(stop.shape(), position.shape(), value_error));
  if (rounded && !std::has_single_bit(uint64_t(steps))) args.unspecified("jax/integer-ramp");
  // XLA turns a division by a constant into a product.
  const Ref share = binary(Function::Multiply, position, 1.0 / double(steps));
  const Ref rest = binary(Function::Add, unary(Function::Negate, share), 1);
  return binary(Function::Add, binary(Function::Multiply, start, rest),
                binary(Function::Multiply, stop, share));
}

Ref to_array(Args& args, const Value& value) {
  if (!value.is_number()) reject(type_error, "jax/list-is-no-array", {{"type", value.type_name()}});
  const DType dtype = value.is_float() ? DType::Float32 : value.is_int() ? DType::Int32 : DType::Bool;
  return with_weak_dtype(stored_as(args, value, dtype), !value.is_bool());
}

constexpr Conventions rules{{jax::binary_op, unary_ufunc},
                            value_error,
                            type_error,
                            DType::Int32,
                            DType::Float32,
                            promote,
                            held_as,
                            interpolate,
                            /*has_weak_types=*/true,
                            /*written_in_c=*/false};

constexpr const Table* tables[]{&jax::pooling_table,  &jax::scatter_table, &jax::gather_table,
                                &jax::shape_table,    &jax::einsum_table,  &jax::collate_table,
                                &jax::creation_table, &operator_table,     &jax::arithmetic_table};

constexpr auto names = [] {
  return
#include "dialects/jax/names.inc"
      ;
};

}  // namespace

extern const Dialect jax_dialect{.id = "jax",
                                 .title = "JAX",
                                 .version = "0.10.2",
                                 .tables = tables,
                                 .names = name_filter<names>,
                                 .has_views = false,
                                 .to_tensor = to_array,
                                 .arithmetic = &rules,
                                 .overflow = overflow};

}  // namespace opscope
