#include "dialects/args.hpp"

#include <algorithm>

#include "dialects/common/literals.hpp"

namespace opscope {

int Args::index_of(Key key) const noexcept {
  const std::vector<Parameter>& parameters = binding_.parameters();
  const auto count = int(parameters.size());
  if (key.is_position()) {
    const int index = binding_.signature->init_count + key.position();
    return index < count ? index : -1;
  }
  const std::string_view name = key.name();
  for (int i = 0; i < count; ++i) {
    if (parameters[size_t(i)].is_named(name)) return i;
  }
  return -1;
}

const Value& Args::operator[](Key key) const noexcept {
  static const Value none;
  return has(key) ? binding_.value(size_t(index_of(key))) : none;
}

bool Args::has(Key key) const noexcept { return index_of(key) >= 0; }

bool Args::given(Key key) const noexcept {
  return has(key) && binding_.given[size_t(index_of(key))] != nullptr;
}

Value Args::name_of(Key key) const {
  if (has(key)) return binding_.parameters()[size_t(index_of(key))].name();
  return key.is_position() ? Value(key.position()) : Value(key.name());
}

bool Args::is_method() const { return callee().starts_with("Tensor."); }

Ref Args::ref(const Value& value) const noexcept { return program()[value.integer]; }

Ref Args::to_tensor(const Value& value, Key key) {
  if (value.is_tensor()) return ref(value);
  if (value.kind == Value::Kind::Sequence) {
    const bool is_index = has(key) && binding_.parameters()[size_t(index_of(key))].has_type("Index");
    const Literal literal = read_literal(*this, value, dialect().argument_type_error);
    if (is_index && literal.kind == Value::Kind::Float) refuse_type(key, "list[int]");
    return literal.to_tensor(is_index ? DType::Int64 : DType::Float32);
  }
  if (dialect().to_tensor == nullptr || !(value.is_number() || value.is_sequence()))
    refuse_type(key, "Tensor");
  return dialect().to_tensor(*this, value);
}

Ref Args::tensor(Key key) { return to_tensor((*this)[key], key); }

Refs Args::tensors(Key key) {
  const Value& value = (*this)[key];
  if (!value.is_sequence()) refuse_type(key, "list[Tensor]");
  Refs refs;
  for (const Value& item : value.items) refs.push_back(to_tensor(item, key));
  return refs;
}

int64_t Args::to_integer(const Value& value, Key key) {
  if (value.is_int() || value.is_bool()) return value.integer;
  if (!value.is_tensor() || ref(value).size() != 1 || is_float(ref(value).dtype())) refuse_type(key, "int");
  return ref(value).peek().at_cell(0).integer;
}

int64_t Args::integer(Key key) { return to_integer((*this)[key], key); }

int64_t Args::integer_or(Key key, int64_t if_none) { return is_none(key) ? if_none : integer(key); }

Ints Args::to_ints(const Value& value, Key key) {
  Ints numbers;
  if (value.is_tensor() && is_integer(ref(value).dtype())) {
    const Tensor tensor = ref(value).peek();
    for (int64_t cell = 0; cell < tensor.size(); ++cell) numbers.push_back(tensor.at_cell(cell).integer);
  } else if (value.is_sequence()) {
    for (const Value& item : value.items) numbers.push_back(to_integer(item, key));
  } else {
    numbers.push_back(to_integer(value, key));
  }
  return numbers;
}

Ints Args::ints(Key key) {
  const Value& value = (*this)[key];
  const bool one_of_rest = &value == &binding_.more_positional && value.size() == 1;
  return to_ints(one_of_rest ? value[0] : value, key);
}

Scalar Args::number(Key key) {
  const Value& value = (*this)[key];
  if (value.is_number()) return value.scalar();
  if (!value.is_tensor() || ref(value).size() != 1) refuse_type(key, "int | float");
  return ref(value).peek().at_cell(0);
}

const std::string& Args::text(Key key) const {
  if (!(*this)[key].is_text()) refuse_type(key, "str");
  return (*this)[key].text;
}

DType Args::dtype_or(Key key, DType if_none) const {
  if (is_none(key)) return if_none;
  const std::optional<DType> dtype = dtype_named((*this)[key].text);
  if (dtype) return *dtype;
  const std::string& name = (*this)[key].text;
  if (name.starts_with("complex") || name.starts_with("float8") || name == "string")
    unmodelled("dtype/unmodelled", {{"dtype", (*this)[key]}});
  refuse_type(key, "dtype");
}

int Args::choice(Key key, const char* error) const {
  expect(has(key), "the parameter exists");
  Value words = Value::list();
  for (std::string_view rest = binding_.parameters()[size_t(index_of(key))].types; !rest.empty();) {
    const std::string_view type = take_until(rest, '|');
    if (!type.starts_with('\'')) continue;
    words.add(type.substr(1, type.size() - 2));
    if (words.items.back() == (*this)[key]) return words.size() - 1;
  }
  reject(error, "argument/choice", {{"argument", name_of(key)}, {"value", (*this)[key]}, {"choices", words}});
}

void Args::refuse_type(Key key, const char* expected, const char* error) const {
  const Value& value = (*this)[key];
  reject(error != nullptr ? error : dialect().argument_type_error, "argument/type",
         {{"argument", name_of(key)}, {"expected", expected}, {"type", value.type_name()}, {"value", value}});
}

void Args::refuse_value(Key key, const char* expected, const char* error) const {
  reject(error, "argument/value",
         {{"argument", name_of(key)}, {"expected", expected}, {"value", (*this)[key]}});
}

void Args::note(const char* rule, bool is_unspecified) const { note(rule, nullptr, 0, is_unspecified); }

void Args::note(const char* rule, const Detail* details, size_t count, bool is_unspecified) const {
  std::vector<Note>& quirks = program().quirks;
  const auto same = [&](const Note& note) { return std::string_view(note.rule) == rule; };
  if (std::none_of(quirks.begin(), quirks.end(), same)) quirks.push_back({rule, details, count});
  program().unspecified |= is_unspecified;
}

Value Args::in_place(Ref target, Ref result) {
  // Nested numbers in place of a tensor leave no argument to return.
  if (target.id() < program().argument_count()) lowered_.returned_argument = target.id();
  return result;
}

}  // namespace opscope
