// MindSpore 1.10: the calls that porting guides were written for, and what has changed since.
// It follows the docs and source of the 1.x releases. No answer here was recorded from one.
#include "dialects/common/arithmetic.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/mindspore/lowerings.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope {
namespace {

using namespace mindspore;

/// The method reshapes in Python, where no axes means none; to the operator it means all.
Value strict_squeeze(Args& args) {
  const Ref x = args.tensor(0);
  const bool takes_all = args.is_method() ? args.is_none("axis") : args.ints("axis").empty();
  if (takes_all) return squeeze(x, unit_axes(x));
  return squeeze_axes(x, normalize_axes(args.ints("axis"), x.rank(), value_error, nullptr), value_error);
}

/// Integers keep their dtype, and bools are counted in int32.
Value narrow_sum(Args& args) {
  const DType given = args.tensor(0).dtype();
  const Ref total = args.ref(reduce_axes(args));
  return cast(total, args.dtype_or("dtype", given == DType::Bool ? DType::Int32 : given));
}

#define POOL "@documented kernel_size:Ints=1, stride:Ints=1, pad_mode:'valid'|'same'='valid'"

constexpr Entry pooling[]{
    {"nn.MaxPool1d", POOL "; x:Tensor", max_pool_primitive},
    {"nn.MaxPool2d", POOL ", data_format:'NCHW'|'NHWC'='NCHW'; x:Tensor", max_pool_primitive},
};

constexpr Entry scatters[]{
    {"ops.tensor_scatter_elements",
     "@documented input_x:Tensor, indices:Index, updates:Tensor, axis:int=0, reduction:'none'|'add'='none'",
     scatter_elements},
};

constexpr Entry gathers[]{{"Tensor.__getitem__", "@documented self:Tensor, index:Any, /", get_item}};

constexpr Entry shapes[]{
    {"ops.squeeze", "@documented input_x:Tensor, axis:Ints=()", strict_squeeze},
    {"ops.Squeeze", "@documented axis:Ints=(); input_x:Tensor", strict_squeeze},
    {"Tensor.squeeze", "@documented self:Tensor, axis:Ints|None=None", strict_squeeze},
    {"ops.expand_dims Tensor.expand_dims", "@documented input_x:Tensor, axis:int", expand_dims},
    {"ops.ExpandDims", "@documented ; input_x:Tensor, axis:int", expand_dims},
    {"ops.reshape", "@documented input_x:Tensor, input_shape:Ints", reshape_tensor},
    {"Tensor.reshape Tensor.view", "@documented self:Tensor, *shape:Ints", reshape_tensor},
    {"ops.transpose", "@documented input_x:Tensor, input_perm:Ints", permute_tensor},
    {"Tensor.transpose", "@documented self:Tensor, *axes:Ints", permute_tensor},
};

constexpr Entry products[]{{"ops.Einsum", "@documented equation:str; x:Tensors", einsum}};

constexpr Entry collation[]{
    {"ops.pad", "@documented input_x:Tensor, paddings:Data", pad_by_pairs},
    {"ops.Pad", "@documented paddings:Data; input_x:Tensor", pad_by_pairs},
    {"nn.Pad", "@documented paddings:Data, mode:'CONSTANT'|'REFLECT'|'SYMMETRIC'='CONSTANT'; x:Tensor",
     pad_by_pairs},
    {"ops.stack", "@documented input_x:Tensors, axis:int=0", stack_tensors},
    {"ops.concat", "@documented input_x:Tensors, axis:int=0", concat_tensors},
    {"dataset.Dataset.batch",
     "@documented samples:Any, /, batch_size:int, drop_remainder:bool=False, "
     "num_parallel_workers:Ignored=None, per_batch_map:Unmodelled=None, input_columns:Unmodelled=None, "
     "output_columns:Unmodelled=None, column_order:Unmodelled=None, pad_info:Any=None, "
     "python_multiprocessing:Ignored=False, max_rowsize:Ignored=16 -> Any",
     batch},
};

constexpr Entry support[]{
    {"Tensor",
     "@documented input_data:Tensor|Data|None=None, dtype:dtype|None=None, shape:Unmodelled=None, "
     "init:Unmodelled=None, internal:Unmodelled=False, const_arg:Ignored=False",
     from_data},
    {"Tensor.astype", "@documented self:Tensor, dtype:dtype, copy:Ignored=True", convert},
    {"ops.zeros", "@documented shape:Ints, type|dtype:dtype, /", filled, 0},
    {"ops.ones", "@documented shape:Ints, type|dtype:dtype", filled, 1},
    {"Tensor.sum",
     "@documented self:Tensor, axis:Ints|None=None, dtype:dtype|None=None, keepdims:bool=False, "
     "initial:Unmodelled=None",
     narrow_sum, Reducer::Sum},
    {"Tensor.__add__", "@documented self:Tensor, other:Tensor|float, /", binary_function, Function::Add},
    {"Tensor.__sub__", "@documented self:Tensor, other:Tensor|float, /", binary_function, Function::Subtract},
    {"Tensor.__mul__", "@documented self:Tensor, other:Tensor|float, /", binary_function, Function::Multiply},
    {"Tensor.__neg__", "@documented self:Tensor, /", unary_function, Function::Negate},
};

constexpr Table pooling_rows{Family::Pooling, packed<pooling>};
constexpr Table scatter_rows{Family::Scatter, packed<scatters>};
constexpr Table gather_rows{Family::Gather, packed<gathers>};
constexpr Table shape_rows{Family::Shape, packed<shapes>};
constexpr Table product_rows{Family::Einsum, packed<products>};
constexpr Table collation_rows{Family::Collate, packed<collation>};
constexpr Table support_rows{Family::Support, packed<support>};
constexpr const Table* tables[]{&pooling_rows, &scatter_rows,   &gather_rows, &shape_rows,
                                &product_rows, &collation_rows, &support_rows};

constexpr const char* later_names =
    "mint ops.cat ops.einsum ops.flip ops.index_select ops.max_pool1d ops.max_pool2d ops.permute ops.scatter "
    "ops.sum ops.swapaxes ops.unsqueeze ops.where Tensor.scatter Tensor.scatter_ Tensor.squeeze_ "
    "Tensor.unsqueeze dataset.Dataset.padded_batch";

}  // namespace

extern const Dialect mindspore_1_10_dialect{.id = "mindspore@1.10",
                                            .title = "MindSpore",
                                            .version = "1.10",
                                            .tables = tables,
                                            .names = {.lacking = later_names},
                                            .has_views = false,
                                            .arithmetic = &arithmetic,
                                            .halves_via_float32 = true};

}  // namespace opscope
