#include "dialects/common/einsum.hpp"

#include <algorithm>

#include "dialects/onnx/node.hpp"

namespace opscope::onnx {
namespace {

/// Every ellipsis must stand for the same number of axes.
void require_equal_ellipses(const Args& args, const Contract& op) {
  std::string_view terms = args.text("equation");
  terms = terms.substr(0, terms.find('-'));
  int64_t expected = -1;
  for (const Ints& labels : op.operands) {
    if (take_until(terms, ',').find('.') == std::string_view::npos) continue;
    int64_t count = 0;
    for (const int64_t label : labels) count += is_ellipsis_axis(op, label) ? 1 : 0;
    if (expected >= 0 && count != expected)
      reject(invalid, "onnx/ellipses-differ",
             {{"equation", args["equation"]}, {"first", expected}, {"second", count}});
    expected = count;
  }
}

Value einsum(Args& args) {
  const Refs operands = all_inputs(args, dtypes::numbers - DType::BFloat16);
  const Contract op = parse_einsum(args.text("equation"), operands, {invalid, invalid});
  require_equal_ellipses(args, op);
  if (std::ranges::count(op.sizes, 0) > 0) args.quirk("onnx/runtime-mishandles-empty-input");
  for (const std::string& label : op.names) {
    if (label[0] >= 'A' && label[0] <= 'Z') args.quirk("onnx/capital-labels");
  }
  return contract(operands, op);
}

Value matrix_product(Args& args) {
  const Ref a = data_input(args, wide_numbers);
  const Ref b = input_like(args, 1, a);
  if (a.size() == 0 || b.size() == 0) args.quirk("onnx/runtime-mishandles-empty-input");
  if (a.dtype() == DType::BFloat16) args.quirk("onnx/reference-refuses-bfloat16-product");
  return matmul(a, b, invalid);
}

constexpr Entry entries[]{
    {"Einsum", "*Inputs:Tensor, equation:str, " OUTPUTS, einsum},
    {"MatMul", "A:Tensor, B:Tensor, /, *, " OUTPUTS, matrix_product},
};

}  // namespace

extern const Table einsum_table{Family::Einsum, packed<entries>};

}  // namespace opscope::onnx
