// A call kept open for questions. JavaScript holds it by number, until "explanation.dispose".

#ifdef OPSCOPE_FULL

#include <algorithm>

#include "../boundary/service.hpp"
#include "inspect/describe.hpp"
#include "inspect/explanation.hpp"

namespace opscope {
namespace {

std::vector<std::unique_ptr<Explanation>> open;

Explanation& explanation(const Request& request) { return *open[size_t(request[0].integer)]; }

const Node& node(const Request& request, int index = 1) {
  return explanation(request).node(request[index].integer);
}

const Service explain("explain", [](Request& request) {
  std::vector<Tensor> tensors;
  const Call call = request.call(request[0], tensors);
  auto slot = std::find(open.begin(), open.end(), nullptr);
  if (slot == open.end()) slot = open.emplace(slot);
  *slot = std::make_unique<Explanation>(call, std::move(tensors));
  Value reply = Value::list({slot - open.begin()});
  reply.add(describe(**slot));
  return reply;
});

const Service dispose("explanation.dispose", [](Request& request) {
  open[size_t(request[0].integer)].reset();
  return Value();
});

/// After the node: whether later writes count, and for each axis an index or None.
const Service data("explanation.data", [](Request& request) {
  const Node& asked = node(request);
  Tensor part =
      request[2].truthy() ? explanation(request).final_tensor(asked) : explanation(request).tensor(asked.id);
  for (int axis = 0; axis < part.rank() && axis < request[3].size(); ++axis) {
    const Value& index = request[3][axis];
    if (index.is_none()) continue;
    if (index.integer < 0 || index.integer >= part.shape[axis]) return Value();
    part.offset += index.integer * part.strides[axis];
    part.shape[axis] = 1;
  }
  return part.has_values() ? request.give(part) : Value();
});

const Service trace_cell("explanation.trace", [](Request& request) {
  return describe_trace(explanation(request), node(request), request[2].integer);
});

const Service origin("explanation.origin", [](Request& request) {
  const NodeCell found = explanation(request).origin(node(request), request[2].integer);
  return Value::dict().add("node", found.node).add("cell", found.cell);
});

const Service reach("explanation.reach", [](Request& request) {
  Value cells = Value::list();
  for (const int64_t cell :
       explanation(request).reach({node(request).id, request[2].integer}, node(request, 3)))
    cells.add(cell);
  return cells;
});

const Service arrows("explanation.arrows",
                     [](Request& request) { return describe_arrows(explanation(request), node(request)); });

const Service plans("explanation.plans", [](Request& request) { return describe_plans(node(request)); });

const Service gradients("explanation.gradients", [](Request& request) {
  Value all = Value::list();
  for (const Gradient& gradient : explanation(request).gradients(node(request))) {
    all.add(Value::dict()
                .add("equation", gradient.equation.c_str())
                .add("shape", gradient.values.shape)
                .add("values", gradient.values.has_values() ? request.give(gradient.values) : Value()));
  }
  return all;
});

}  // namespace
}  // namespace opscope

#endif
