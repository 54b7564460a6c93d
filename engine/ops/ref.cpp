#include "ops/ref.hpp"

#include "ops/program.hpp"

namespace opscope {

Node& Ref::whole(NodeHead* node) noexcept { return *static_cast<Node*>(node); }

Value Ref::value_of(NodeHead* node) noexcept { return Value::tensor(node->id); }

Tensor Ref::values_of(NodeHead* node) { return node->program->peek(Ref(node)); }

Refs::Refs(const Ref* refs, size_t count) : vector(refs, refs + count) {}

void Refs::push_back(Ref ref) { vector::push_back(ref); }

}  // namespace opscope
