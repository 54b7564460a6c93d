// What the engine has: frameworks, names, signatures and limits.

#include "../boundary/calls.hpp"
#include "../boundary/service.hpp"
#include "inspect/signatures.hpp"

namespace opscope {
namespace {

const Dialect& dialect_of(const Request& request) { return dialect_named(request[0].text); }

const Service callee("callee", [](Request& request) -> Value {
  return calls::callee_id(request[0].text, request[1].text);
});

const Service frameworks("frameworks", [](Request&) { return describe_dialects(); });

const Service names("names", [](Request& request) { return describe_names(dialect_of(request)); });

const Service signatures("signatures", [](Request& request) {
  Value all = Value::list();
  const Dialect& dialect = dialect_of(request);
  for (const Overload& overload :
       request[1].is_text() ? find_overloads(dialect, request[1].text) : overloads_of(dialect))
    all.add(describe(overload));
  return all;
});

const Service lookup("lookup", [](Request& request) -> Value {
  return kind_of_name(dialect_of(request), request[1].text);
});

const Service check_layer("checkLayer", [](Request& request) {
  std::vector<Tensor> tensors;
  bind(request.call(request[0], tensors), BindStage::ConstructorOnly);
  return Value();
});

const Service bind_call("bind", [](Request& request) {
  std::vector<Tensor> tensors;
  return describe(bind(request.call(request[0], tensors)));
});

const Service limits_in_force("limits", [](Request&) { return describe_limits(); });

}  // namespace
}  // namespace opscope
