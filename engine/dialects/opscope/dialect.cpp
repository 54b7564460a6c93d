// Our own calls: what `ops.tensor`, a Tensor's methods, `ops.collate` and `ops.uncollate` lower to.

#include "dialects/common/batches.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/common/literals.hpp"
#include "dialects/common/shapes.hpp"

namespace opscope {
namespace {

Value make_tensor(Args& args) {
  const Literal literal = read_literal(args, args["data"], value_error);
  const DType dtype =
      args.dtype_or("dtype", args["data"].is_tensor() ? literal.tensors[0].dtype() : DType::Float32);
  if (const auto number = literal.overflowing(dtype))
    reject("OverflowError", "opscope/does-not-fit", {{"value", Value(*number)}, {"dtype", dtype}});
  const Ref tensor = literal.to_tensor(dtype);
  return args.is_none("shape") ? tensor
                               : reshape(tensor, infer_shape(tensor, args.ints("shape"), value_error));
}

Value fill(Args& args) {
  const Ref x = args.tensor("self");
  return args.in_place(x, assign(x, scalar(args.program(), x.dtype(), args.number("value"))));
}

Value pad_to_batch(Args& args) {
  const Refs samples = args.tensors("samples");
  if (samples.empty()) reject(value_error, "collate/no-tensors");
  for (const Ref sample : samples) {
    require_same_rank(samples[0], sample, value_error);
    require_same_dtype(samples[0], sample, type_error);
  }
  Collate op{.sample_shape = bounding_shape(samples),
             .pad_first = args.choice("side", value_error) == 1,
             .fill = args.number("fill")};
  const Ref batch = collate(samples, samples[0].dtype(), op);

  const Ref yes = scalar(args.program(), DType::Bool, true);
  Refs masks;
  std::vector<Scalar> sizes;
  for (const Ref sample : samples) {
    masks.push_back(broadcast_to(yes, sample.shape()));
    for (const int64_t size : sample.shape()) sizes.emplace_back(size);
  }
  op.fill = false;
  Value result = Value::dict();
  result.add("side", args["side"]).add("batch", batch).add("mask", collate(masks, DType::Bool, op));
  return result.add("sizes", constant(args.program(), DType::Int64, {batch.dim(0), batch.rank() - 1}, sizes));
}

Value cut_from_batch(Args& args) {
  const Ref batch = args.tensor("batch");
  const Ref sizes = args.tensor("sizes");
  require_rank(args, "batch", batch, 1, limits::rank, value_error);
  require_dtype(args, "sizes", sizes, dtypes::integers, type_error);
  require_same_shape(sizes.shape(), {batch.dim(0), batch.rank() - 1}, value_error);
  const bool pad_first = args.choice("side", value_error) == 1;
  const Tensor lengths = sizes.peek();
  Value samples = Value::list();
  for (int64_t i = 0; i < batch.dim(0); ++i) {
    Ref sample = select(batch, 0, i);
    for (int axis = 0; axis < sample.rank(); ++axis) {
      const int64_t length = lengths.at({i, axis}).integer;
      if (length < 0 || length > sample.dim(axis))
        reject(value_error, "opscope/size-outside-batch",
               {{"size", length}, {"sample", i}, {"shape", batch.shape()}});
      sample = slice(sample, axis, pad_first ? sample.dim(axis) - length : 0, length);
    }
    samples.add(sample);
  }
  return samples;
}

constexpr Entry support[]{
    {"tensor", "data:Data, shape:Ints|None=None, dtype:dtype|None=None", make_tensor},
    {"Tensor.fill_", "self:Tensor, value:float", fill},
};

constexpr Entry collation[]{
    {"collate", "samples:Tensors, *, fill:float=0, side:'after'|'before'='after' -> Any", pad_to_batch},
    {"uncollate", "batch:Tensor, sizes:Index, *, mask:Ignored=None, side:'after'|'before'='after' -> Tensors",
     cut_from_batch},
};

constexpr Table support_table{Family::Support, packed<support>};
constexpr Table collate_table{Family::Collate, packed<collation>};
constexpr const Table* tables[]{&support_table, &collate_table};

}  // namespace

extern const Dialect opscope_dialect{"opscope", "opscope", "", tables};

}  // namespace opscope
