#pragma once

#include "dialects/call.hpp"

namespace opscope {

/// A call's arguments, matched to the parameters of one overload as Python would.
struct Binding {
  const Overload* overload = nullptr;
  const Signature* signature = nullptr;
  /// By parameter; null where the default applies. They point into the call.
  std::vector<const Value*> given;
  /// What `*rest` and `**rest` collected.
  Value more_positional = Value::tuple({});
  Value more_keywords = Value::dict();

  const std::vector<Parameter>& parameters() const { return signature->parameters; }
  const Value& value(size_t parameter) const noexcept;
};

enum class BindStage : uint8_t { Whole, ConstructorOnly };

/// Throws what the framework does for a missing, repeated or unknown argument.
Binding bind(const Call& call, BindStage stage = BindStage::Whole);

}  // namespace opscope
