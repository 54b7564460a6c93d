#include "dialects/names.hpp"

#include "dialects/signature.hpp"

namespace opscope {

bool NameFilter::may_have(std::string_view name) const {
  const auto holds = [&](uint64_t hashed) {
    const uint32_t wanted = slot(hashed, slots);
    uint32_t reached = 0;
    for (size_t at = 0; at / 8 + 1 < gaps.size() && reached <= wanted; ++at) {
      const uint32_t code = uint32_t(gaps[at / 8] | gaps[at / 8 + 1] << 8) >> at % 8;
      if (code % 2 == 0) {
        reached += 1U << low_bits;
        continue;
      }
      reached += code / 2 % (1U << low_bits);
      at += low_bits;
      if (reached == wanted) return true;
    }
    return false;
  };
  for (std::string_view rest = lacking != nullptr ? lacking : ""; !rest.empty();) {
    const std::string_view missing = take_until(rest, ' ');
    if (name.starts_with(missing) && (name.size() == missing.size() || name[missing.size()] == '.'))
      return false;
  }
  if (gaps.empty()) return lacking != nullptr;
  for (size_t start = 0; start <= name.size();) {
    const std::string_view part = name.substr(start, name.find('.', start) - start);
    const uint64_t space = hash(":", 1, hash(name.data(), start == 0 ? 0 : start - 1));
    // "Tensor" is a recorded namespace even where the framework has no such name.
    const bool is_namespace = holds(hash(":", 1, hash(name.data(), start + part.size())));
    const bool leads_on = is_namespace && start + part.size() < name.size();
    if (holds(space) && !holds(hash(part.data(), part.size(), space)) && !leads_on) return false;
    start += part.size() + 1;
  }
  return true;
}

}  // namespace opscope
