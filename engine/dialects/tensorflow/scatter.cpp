#include "dialects/common/indices.hpp"
#include "dialects/tensorflow/tuples.hpp"
#include "ops/elementwise.hpp"
#include "ops/source.hpp"

namespace opscope::tensorflow {
namespace {

Ref scatter_tuples(Args& args, Ref x, Ref updates, Combiner combiner) {
  const Ref indices = args.tensor("indices");
  const DTypes without_kernel = combiner == Combiner::Replace ? DType::Int16 | DType::UInt16
                                : args.has("shape")           ? only(DType::Int16)
                                                              : DTypes{};
  require_kernel(args, "indices", indices, dtypes::indices, without_kernel);
  require_tuples(args, x.shape(), indices, 2);
  require_rank(args, 0, x, 1, limits::rank, invalid_argument);
  const Ints expected = indices.shape().slice(0, -1) + x.shape().slice(indices.dim(-1));
  if (updates.shape() != expected) {
    reject(invalid_argument, "tensorflow/updates-shape",
           {{"updates", updates.shape()},
            {"expected", expected},
            {"indices", indices.shape()},
            {"shape", x.shape()}});
  }
  const IndexRules rules = index_policy(args);
  if (indices.size() == 0 && updates.size() == 0 && (x.size() == 0 || indices.dim(-1) > 0)) return x;
  require_not_empty(args, "indices", indices, invalid_argument);
  require_not_empty(args, 0, x, invalid_argument);
  return scatter(x, updates, split_tuples(indices),
                 {.addressing = slices_along(0, rules),
                  .combiner = combiner,
                  .nan = NanRule::KeepIfFirst,
                  .ordered = true});
}

Value scatter_into_zeros(Args& args) {
  const Ref updates = args.tensor("updates");
  const Ref indices = args.tensor("indices");
  if (args["shape"].is_tensor()) require_same_dtype(indices, args.tensor("shape"), invalid_argument);
  const Ints shape = int_tensor(args, "shape", 1, 1);
  require_shape(shape, invalid_argument);
  if (indices.shape().slice(0, -1).product() > 1) args.quirk("tensorflow/scatter-nd-adds");
  const Combiner combiner = updates.dtype() == DType::Bool ? Combiner::Max : Combiner::Add;
  return scatter_tuples(args, full(args.program(), updates.dtype(), shape, 0), updates, combiner);
}

Value scatter_into_tensor(Args& args) {
  const Refs inputs = convert_matching(args, Value::list({args[0], args["updates"]}));
  const auto combiner = args.variant<Combiner>();
  if (combiner != Combiner::Replace) require_kernel(args, 0, inputs[0], dtypes::numbers, dtypes::all);
  const bool subtracts = args.callee().ends_with("sub");
  return scatter_tuples(args, inputs[0], subtracts ? unary(Function::Negate, inputs[1]) : inputs[1],
                        combiner);
}

Value set_item(Args& /*args*/) { reject(type_error, "tensorflow/immutable"); }

constexpr const char* combining =
    "tensor:Tensor, indices:Index, updates:Tensor, " BAD_INDICES_POLICY ", name:Ignored=None";

constexpr Entry entries[]{
    {"scatter_nd", "indices:Index, updates:Tensor, shape:Ints, " BAD_INDICES_POLICY ", name:Ignored=None",
     scatter_into_zeros},
    {"tensor_scatter_nd_update", "tensor:Tensor, indices:Index, updates:Tensor, name:Ignored=None",
     scatter_into_tensor, Combiner::Replace},
    {"tensor_scatter_nd_add tensor_scatter_nd_sub", combining, scatter_into_tensor, Combiner::Add},
    {"tensor_scatter_nd_max", combining, scatter_into_tensor, Combiner::Max},
    {"tensor_scatter_nd_min", combining, scatter_into_tensor, Combiner::Min},
    {"Tensor.__setitem__", "self:Tensor, key:Any, value:Any, /", set_item},
};

}  // namespace

extern const Table scatter_table{Family::Scatter, packed<entries>};

}  // namespace opscope::tensorflow
