// Casts, copies, and questions about a tensor's layout.
#include "dialects/torch/creation.hpp"

namespace opscope::torch {
namespace {

Value named_cast(Args& a) { return cast_keeping_layout(a.tensor(0), a.variant<DType>()); }

Value to(Args& a) {
  const Ref x = a.tensor(0);
  require_device(a, "device");
  const DType dtype = a.has("other") ? a.tensor("other").dtype() : a.dtype_or("dtype", x.dtype());
  return a.flag("copy") ? copy_like(x, dtype, x) : cast_keeping_layout(x, dtype);
}

Value type(Args& a) {
  constexpr const char* names[]{"Bool", "Byte", "UInt16", "UInt32",   "UInt64", "Char",  "Short",
                                "Int",  "Long", "Half",   "BFloat16", "Float",  "Double"};
  if (!a.is_none("dtype")) return to(a);
  return std::string_view(std::string("torch.").append(names[int(a.tensor(0).dtype())]).append("Tensor"));
}

Value same(Args& a) {
  if (!a[0].is_tensor()) a.refuse_type(0, a.has("ndarray") ? "ndarray" : "Tensor");
  return reshape(a.tensor(0), a.tensor(0).shape());
}

Value clone(Args& a) { return copy_like(a.tensor(0), a.tensor(0).dtype(), a.tensor(0)); }

Value make_contiguous(Args& a) { return contiguous(a.tensor(0)); }

Value is_contiguous(Args& a) { return a.tensor(0).layout().is_contiguous(); }

Value stride(Args& a) {
  const Ints& strides = a.tensor(0).layout().strides;
  if (a.is_none("dim")) return strides;
  return strides[normalize_axis(strict_integer(a, "dim"), strides.size(), index_error)];
}

Value fill(Args& a) {
  const Ref x = a.tensor(0);
  const Scalar value = a.has("value") ? checked_fill(a.number("value"), x.dtype(), x.size()) : 0;
  return a.in_place(x, assign(x, scalar(a.program(), x.dtype(), value)));
}

Value copy_into(Args& a) {
  const Ref x = a.tensor(0);
  require_writable(x);
  return a.in_place(
      x, assign(x, require_broadcast_to(operand_as(a, a[1], x.dtype()), x.shape(), runtime_error)));
}

constexpr const char* self = "self:Tensor, *, memory_format:Unmodelled=None";

constexpr Entry entries[]{
    {"Tensor.bool", self, named_cast, DType::Bool},
    {"Tensor.byte", self, named_cast, DType::UInt8},
    {"Tensor.char", self, named_cast, DType::Int8},
    {"Tensor.short", self, named_cast, DType::Int16},
    {"Tensor.int", self, named_cast, DType::Int32},
    {"Tensor.long", self, named_cast, DType::Int64},
    {"Tensor.half", self, named_cast, DType::Float16},
    {"Tensor.bfloat16", self, named_cast, DType::BFloat16},
    {"Tensor.float", self, named_cast, DType::Float32},
    {"Tensor.double", self, named_cast, DType::Float64},
    {"Tensor.to",
     "self:Tensor, dtype:dtype, non_blocking:Ignored=False, copy:bool=False, *, "
     "memory_format:Unmodelled=None",
     to},
    {"Tensor.to", "self:Tensor, other:Tensor, non_blocking:Ignored=False, copy:bool=False", to},
    {"Tensor.to",
     "self:Tensor, device:str|None=None, dtype:dtype|None=None, non_blocking:Ignored=False, copy:bool=False, "
     "*, memory_format:Unmodelled=None",
     to},
    {"Tensor.type", "self:Tensor, dtype:dtype|None=None, non_blocking:Ignored=False -> Any", type},
    {"Tensor.type_as", "self:Tensor, other:Tensor", to},
    {"from_numpy", "ndarray:Tensor, /", same},
    {"detach Tensor.detach", "input|x:Tensor", same},
    {"clone Tensor.clone", "input|x:Tensor, *, memory_format:Unmodelled=None", clone},
    {"Tensor.contiguous", self, make_contiguous},
    {"Tensor.is_contiguous", "self:Tensor, *, memory_format:Unmodelled=None -> Any", is_contiguous},
    {"Tensor.stride", "self:Tensor, dim|axis:int|None=None -> Any", stride},
    {"Tensor.fill_", "self:Tensor, value:float|Tensor", fill},
    {"Tensor.zero_", "self:Tensor", fill},
    {"Tensor.copy_", "self:Tensor, other:Tensor|float, non_blocking:Ignored=False", copy_into},
};

}  // namespace

const Table conversion_table{Family::Support, packed<entries>};

}  // namespace opscope::torch
