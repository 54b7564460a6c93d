// Stacking and concatenating, and a dataset's batches.
#include "dialects/common/batches.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/common/literals.hpp"
#include "dialects/mindspore/lowerings.hpp"
#include "dialects/mindspore/promotion.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

/// Whatever a sample holds goes through `numpy.array`.
Refs column_tensors(Args& args, const Value& fields) {
  Refs tensors;
  for (const Value& field : fields.items) {
    if (field.is_tensor()) {
      tensors.push_back(args.ref(field));
    } else {
      if (field.is_text() || field.kind == Value::Kind::Dict)
        unmodelled("call/unmodelled-argument", {{"argument", field}});
      const Literal literal = read_literal(args, field, runtime_error);
      tensors.push_back(literal.to_tensor(literal.tensors.empty()
                                              ? literal.dtype(DType::Int64, DType::Float64)
                                              : literal.tensors[0].dtype()));
    }
    require_dtype(args, 0, tensors.back(), kernel_dtypes, runtime_error);
    require_same_dtype(tensors[0], tensors.back(), runtime_error);
  }
  return tensors;
}

/// `padding` is None, or a shape and a fill value that may each be None.
Ref pad_column(Args& args, Refs tensors, const Value& padding) {
  for (const Ref tensor : tensors) require_same_rank(tensors[0], tensor, runtime_error);
  Collate op{.sample_shape = bounding_shape(tensors)};
  if (!padding.is_none()) {
    const Value& shape = padding[0];
    if (shape.size() > 0 && shape.size() != tensors[0].rank())
      args.refuse_value("pad_info", "len(shape) == ndim", runtime_error);
    for (int axis = 0; axis < shape.size(); ++axis) {
      if (shape[axis].is_none()) continue;
      if (shape[axis].integer < op.sample_shape[axis]) args.quirk("mindspore/padded-batch-truncates");
      op.sample_shape[axis] = shape[axis].integer;
    }
    if (padding[1].is_number()) op.fill = padding[1].scalar().as(DType::Float32);
  }
  for (Ref& tensor : tensors) {
    if (tensor.shape() != op.sample_shape) require_not_empty(args, 0, tensor, runtime_error);
    for (int axis = 0; axis < tensor.rank(); ++axis) {
      if (tensor.dim(axis) > op.sample_shape[axis]) tensor = slice(tensor, axis, 0, op.sample_shape[axis]);
    }
  }
  return collate(tensors, tensors[0].dtype(), op);
}

void check_pad_info(Args& args) {
  const Value& pad_info = args["pad_info"];
  if (!pad_info.is_none() && pad_info.kind != Value::Kind::Dict) args.refuse_type("pad_info", "dict");
  for (const Value& padding : pad_info.items) {
    if (padding.is_none()) continue;
    const char* expected = "dict[str, tuple[list | None, float | None]]";
    if (padding.size() != 2)
      args.refuse_type("pad_info", expected, padding.is_sequence() ? value_error : type_error);
    if (!padding.is_tuple() || !(padding[0].is_none() || padding[0].is_list()))
      args.refuse_type("pad_info", expected);
    if (!padding[1].is_none() && !padding[1].is_number())
      args.refuse_type("pad_info", expected, padding[1].is_text() ? runtime_error : type_error);
    for (const Value& size : padding[0].items) {
      if (!size.is_none() && args.to_integer(size, "pad_info") < 1)
        args.refuse_value("pad_info", "shape >= 1", value_error);
    }
  }
}

/// One column of every sample. A sample that is no dict or tuple is a single column.
Value column_of(const Value& samples, int column) {
  const auto width = [](const Value& sample) {
    return sample.kind == Value::Kind::Dict || sample.is_tuple() ? sample.size() : -1;
  };
  Value fields = Value::list();
  for (const Value& sample : samples.items) {
    if (width(sample) != width(samples[0])) {
      reject(runtime_error, "collate/structure",
             {{"first", samples[0].type_name()},
              {"first_length", samples[0].size()},
              {"other", sample.type_name()},
              {"other_length", sample.size()}});
    }
    fields.add(width(sample) < 0 ? sample : sample[column]);
  }
  return fields;
}

constexpr Entry entries[]{
    {"ops.stack", "tensors:Tensors, axis:int=0", stack_tensors},
    {"ops.Stack", "axis:int=0; tensors:Tensors", stack_tensors},
    {"ops.cat ops.concat", "tensors:Tensors, axis:int=0", concat_tensors},
    {"mint.cat mint.concat", "tensors:Tensors, dim:int=0", concat_tensors},
    {"ops.Concat", "axis:int=0; tensors:Tensors", concat_tensors},
    {"dataset.Dataset.batch",
     "samples:Any, /, batch_size:int, drop_remainder:bool=False, num_parallel_workers:Ignored=None, *, "
     "per_batch_map:Unmodelled=None, input_columns:Unmodelled=None, output_columns:Unmodelled=None, "
     "python_multiprocessing:Ignored=False, max_rowsize:Ignored=None -> Any",
     batch},
    {"dataset.Dataset.padded_batch",
     "samples:Any, /, batch_size:int, drop_remainder:bool=False, num_parallel_workers:Ignored=None, "
     "pad_info:Any=None -> Any",
     batch},
    {"mint.stack", any_arguments, no_cpu_kernel},
};

}  // namespace

Value stack_tensors(Args& args) {
  const Refs tensors = args[0].is_tensor() ? Refs{args.tensor(0)} : args.tensors(0);
  require_joinable(tensors, -1, value_error);
  const int64_t axis = normalize_axis(strict_int(args, "axis"), tensors[0].rank() + 1, value_error);
  for (const Ref tensor : tensors) require_same_dtype(tensors[0], tensor, type_error);
  require_dtype(args, 0, tensors[0], kernel_dtypes, type_error);
  return stack(tensors, tensors[0].dtype(), axis);
}

/// Inference promotes mixed dtypes, and then the kernel refuses them.
Value concat_tensors(Args& args) {
  const Refs tensors = args.tensors(0);
  if (tensors.empty()) reject(value_error, "collate/no-tensors");
  const int64_t axis =
      normalize_axis(args.integer(args.has("dim") ? "dim" : "axis"), tensors[0].rank(), value_error);
  require_joinable(tensors, axis, value_error);
  for (const Ref tensor : tensors) {
    promote(tensors[0].dtype(), tensor.dtype(), false);
    require_same_dtype(tensors[0], tensor, runtime_error);
  }
  return concat(tensors, tensors[0].dtype(), axis);
}

/// Samples that are dicts give a dict by column name; others give a list of columns.
Value batch(Args& args) {
  const Value& samples = args[0];
  const Value& pad_info = args["pad_info"];
  const int64_t size = args.integer("batch_size");
  if (size < 1 && (size != -1 || args.has("pad_info"))) args.refuse_value("batch_size", ">= 1", value_error);
  const bool drops_remainder = strict_flag(args, "drop_remainder");
  check_pad_info(args);
  if (!samples.is_sequence() || samples.size() == 0) args.refuse_type(0, "list");
  if (size > 0 && samples.size() > size)
    unmodelled("mindspore/more-than-one-batch", {{"count", samples.size()}, {"size", size}});
  if (drops_remainder && samples.size() < size) return {};

  const Value& first = samples[0];
  const bool is_named = first.kind == Value::Kind::Dict;
  for (const Value& name : pad_info.keys) {
    if (first.find(name) == nullptr) reject(runtime_error, "mindspore/unknown-column", {{"name", name}});
  }
  Value columns = is_named ? Value::dict() : Value::list();
  columns.keys = is_named ? first.keys : columns.keys;
  for (int column = 0; column < (is_named || first.is_tuple() ? first.size() : 1); ++column) {
    const Refs tensors = column_tensors(args, column_of(samples, column));
    const Value* padding = is_named ? pad_info.find(first.keys[size_t(column)]) : nullptr;
    if (padding != nullptr || (!pad_info.is_none() && pad_info.size() == 0)) {
      columns.add(pad_column(args, tensors, padding != nullptr ? *padding : Value()));
    } else {
      require_joinable(tensors, -1, runtime_error);
      columns.add(tensors.size() == 1 ? unsqueeze(contiguous(tensors[0]), {0})
                                      : stack(tensors, tensors[0].dtype(), 0));
    }
  }
  return columns;
}

const Table join_table{Family::Collate, packed<entries>};

}  // namespace opscope::mindspore
