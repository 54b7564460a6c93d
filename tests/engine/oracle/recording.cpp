#include "oracle/recording.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "oracle/json.hpp"

namespace opscope::recorded {
namespace {

Ints decode_ints(const Value& json) {
  Ints result;
  for (const Value& item : json.items) result.push_back(item.integer);
  return result;
}

Value decode_items(Value::Kind kind, const Value& json, Tensors& tensors) {
  Value result(kind);
  result.keys = json.keys;
  for (const Value& item : json.items) result.items.push_back(decode(item, tensors));
  return result;
}

Arguments decode_arguments(const Value& json, Tensors& tensors) {
  Arguments result{decode(*json.find("args"), tensors)};
  if (const Value* keywords = json.find("kwargs"))
    result.keywords = decode_items(Value::Kind::Dict, *keywords, tensors);
  return result;
}

std::string describe_number(const Scalar& number) {
  std::ostringstream text;
  text.precision(8);
  if (number.integral)
    text << number.integer;
  else
    text << number.real;
  return text.str();
}

std::string describe_items(const Value& value, const std::vector<Tensor>& tensors) {
  std::string text;
  for (int i = 0; i < value.size(); ++i) {
    if (i > 0) text += ", ";
    if (!value.keys.empty()) text += value.keys[size_t(i)].text + "=";
    text += describe(value[i], tensors);
  }
  return text;
}

std::string describe(const Arguments& arguments, const std::vector<Tensor>& tensors) {
  const std::string comma = arguments.positional.size() > 0 && arguments.keywords.size() > 0 ? ", " : "";
  return "(" + describe_items(arguments.positional, tensors) + comma +
         describe_items(arguments.keywords, tensors) + ")";
}

}  // namespace

Recording read_recording(const std::string& path) {
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line)) throw std::runtime_error("Cannot read " + path);
  Recording recording{parse_json(line).find("framework")->text, {}};
  while (std::getline(file, line)) recording.lines.push_back(parse_json(line));
  return recording;
}

Scalar decode_number(const Value& json, bool is_real) {
  if (!json.is_text()) return is_real ? Scalar(json.scalar().real) : json.scalar();
  if (is_real) return std::stod(json.text);
  return json.text.starts_with('-') ? Scalar(std::stoll(json.text)) : Scalar(std::stoull(json.text));
}

Tensor decode_tensor(const Value& json) {
  const DType dtype = dtype_named(json.find("tensor")->text).value();
  Layout layout = Layout::contiguous(dtype, decode_ints(*json.find("shape")));
  layout.weak = json.find("weak") != nullptr;
  const Value& data = *json.find("data");
  int64_t extent = data.size();
  if (const Value* strides = json.find("strides")) {
    layout.strides = decode_ints(*strides);
    extent = layout.offset_of(position_of(data.size() - 1, layout.shape)) + 1;
  }
  Tensor tensor(layout, std::make_shared<Storage>(extent * byte_width(dtype)));
  for (int cell = 0; cell < data.size(); ++cell)
    tensor.set(position_of(cell, layout.shape), decode_number(data[cell], is_float(dtype)));
  return tensor;
}

Value decode(const Value& json, Tensors& tensors) {
  if (json.is_list()) return decode_items(Value::Kind::List, json, tensors);
  if (json.kind != Value::Kind::Dict) {
    Value plain = json;
    if (plain.is_text()) plain.integer = 1;
    return plain;
  }
  const Value& tag = json.keys[0];
  if (tag == "tuple") return decode_items(Value::Kind::Tuple, json[0], tensors);
  if (tag == "dict") return decode_items(Value::Kind::Dict, json[0], tensors);
  if (tag == "slice") return decode_items(Value::Kind::Slice, json[0], tensors);
  if (tag == "ellipsis") return Value(Value::Kind::Ellipsis);
  if (tag == "float" || tag == "int") return decode_number(json[0], tag == "float");
  // A dtype or a member is its name; so is anything that the engine has no form for.
  if (tag != "tensor" || !dtype_named(json[0].text)) return json[0];
  tensors.recorded.push_back(&json);
  tensors.held.push_back(decode_tensor(json));
  return Value::tensor(int64_t(tensors.held.size()) - 1);
}

Call decode_call(const std::string& framework, const Value& line, Tensors& tensors) {
  Call call{framework, line.find("name")->text, {}};
  if (const Value* init = line.find("init")) call.init = decode_arguments(*init, tensors);
  call.arguments = decode_arguments(line, tensors);
  return call;
}

std::string describe(const Tensor& tensor) {
  constexpr int64_t most_shown = 24;
  std::string text = name_of(tensor.dtype) + describe(Value(tensor.shape));
  if (!tensor.is_contiguous()) text += "/" + describe(Value(tensor.strides));
  if (!tensor.has_values()) return text;
  text += "[";
  for (int64_t cell = 0; cell < std::min(tensor.size(), most_shown); ++cell)
    text += (cell > 0 ? " " : "") + describe_number(tensor.at_cell(cell));
  return text + (tensor.size() > most_shown ? " …]" : "]");
}

std::string describe(const Value& value, const std::vector<Tensor>& tensors) {
  using Kind = Value::Kind;
  switch (value.kind) {
    case Kind::None:
      return "None";
    case Kind::Bool:
      return value.truthy() ? "True" : "False";
    case Kind::Int:
      return describe_number(value.scalar());
    case Kind::Float: {
      const std::string digits = describe_number(value.scalar());
      return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
    }
    case Kind::Text:
      return "'" + value.text + "'";
    case Kind::Sequence:
    case Kind::List:
      return "[" + describe_items(value, tensors) + "]";
    case Kind::Tuple:
      return "(" + describe_items(value, tensors) + ")";
    case Kind::Dict:
      return "{" + describe_items(value, tensors) + "}";
    case Kind::Slice:
      return "slice(" + describe_items(value, tensors) + ")";
    case Kind::Ellipsis:
      return "...";
    case Kind::Tensor:
      break;
  }
  return size_t(value.integer) < tensors.size() ? describe(tensors[size_t(value.integer)]) : "tensor";
}

std::string describe(const Call& call, const std::vector<Tensor>& tensors) {
  const bool has_init = call.init.positional.size() + call.init.keywords.size() > 0;
  return call.name + (has_init ? describe(call.init, tensors) : "") + describe(call.arguments, tensors);
}

}  // namespace opscope::recorded
