#include "dialects/mindspore/promotion.hpp"

#include <algorithm>

#include "dialects/common/arithmetic.hpp"
#include "dialects/common/literals.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

/// Some newer operators have a kernel for a Python number, and convert nothing.
bool takes_number_as_is(Function function, const Value& number) {
  return function == Function::Divide ||
         (!number.is_float() && (function == Function::Multiply || function == Function::Equal));
}

DType dtype_of_number(const Value& number) {
  return number.is_float() ? DType::Float32 : number.is_int() ? DType::Int64 : DType::Bool;
}

/// A few operators take a list, in the tensor's dtype.
DType dtype_for_list(Args& args, Function function, const Value& tensor) {
  const bool takes_list = function == Function::Add || function == Function::Subtract ||
                          function == Function::FloorDivide || args.callee() == "Tensor.__rpow__";
  if (!takes_list || !args.is_method()) args.refuse_type(1, "Tensor | float");
  const Ref x = args.to_tensor(tensor, 0);
  require_stackable(args, args[1], x);
  return x.dtype();
}

}  // namespace

DType promote(DType a, DType b, bool mixes_with_bool) {
  const bool wide = contains(dtypes::wide_unsigned, a) || contains(dtypes::wide_unsigned, b);
  if (wide && a != b && !(mixes_with_bool && std::min(a, b) == DType::Bool))
    reject(type_error, "mindspore/no-promotion", {{"first", a}, {"second", b}});
  return promote_by_category(a, b);
}

bool is_older_operator(const Args& args) {
  return args.callee().starts_with("ops.") || args.callee() == "Tensor.__rsub__";
}

DType common_dtype(Args& args, Function function, const Value& left, const Value& right) {
  if (is_python_list(left) || is_python_list(right))
    return dtype_for_list(args, function, left.is_tensor() ? left : right);
  const bool is_product = function == Function::Multiply || function == Function::Divide;
  const bool is_older = is_older_operator(args) || args[0].is_number();
  if (is_past_int64(left) || is_past_int64(right)) {
    const bool is_as_is = !is_older && takes_number_as_is(function, left.is_number() ? left : right);
    reject(is_as_is ? "SystemError" : runtime_error, "literal/past-int64");
  }
  const auto dtype_of = [&](const Value& value) {
    return value.is_number() ? dtype_of_number(value) : args.to_tensor(value, 1).dtype();
  };
  const auto weight_of = [&](const Value& value) {
    if (value.is_number()) return is_product && is_older ? 1 : 0;
    return is_product && value.is_tensor() && args.ref(value).rank() == 0 ? 1 : 2;
  };
  const DType first = dtype_of(left);
  const DType second = dtype_of(right);
  const bool left_leads = weight_of(left) >= weight_of(right);
  const Value& follower = left_leads ? right : left;
  const DType leading = left_leads ? first : second;
  const DType following = left_leads ? second : first;
  DType led = category_of(following) > category_of(leading) ? following : leading;
  if (follower.is_number() && !is_older && takes_number_as_is(function, follower)) return led;

  // These select their kernel before they convert, and that conversion knows fewer dtypes.
  const bool converts_late = is_product || function == Function::Equal || function == Function::Less;
  const DType promoted = promote(first, second, !converts_late);
  const bool compares_promoted = function == Function::Less || (function == Function::Equal && is_older);
  // Where the number fits, comparing in the tensor's dtype comes to the same.
  if (compares_promoted && follower.is_number() && !(follower.scalar().as(led) == follower.scalar()))
    led = promoted;
  const DType dtype = weight_of(left) == weight_of(right) ? promoted : led;
  const bool multiplies_bytes = function == Function::Multiply && byte_width(std::min(first, second)) == 1 &&
                                is_integer(first) && is_integer(second);
  const bool has_int64 = std::max(first, second) == DType::Int64;
  if (multiplies_bytes && has_int64) args.quirk("mindspore/product-remembers-dtype");
  const bool is_sideways =
      is_float(dtype) ? byte_width(first) == byte_width(second) : multiplies_bytes && !has_int64;
  const bool narrows_sideways =
      dtype != promoted && weight_of(follower) > 0 && (dtype == DType::BFloat16 || is_sideways);
  if (converts_late &&
      (is_product ? narrows_sideways : first == DType::BFloat16 || second == DType::BFloat16)) {
    if (dtype != DType::Float16 || !is_product)
      reject(type_error, "mindspore/no-promotion", {{"first", first}, {"second", second}});
    args.unspecified("mindspore/half-product-crashes");
  }
  return dtype;
}

}  // namespace opscope::mindspore
