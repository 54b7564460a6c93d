#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

namespace opscope {

/// The public names of a real framework, as a Golomb-coded set of hashes that is built at compile time: nine
/// bits a name. About one absent name in 200 reads as present, which errs towards `unmodelled`.
///
///     constexpr auto names = [] { return
///     #include "dialects/torch/names.inc"
///     ; };
///     Dialect{..., .names = name_filter<names>}
///
/// In that text `nn.functional:` opens a namespace, `:` the root, and other words are names in it.
struct NameFilter {
  static constexpr uint32_t slots_per_name = 192;
  static constexpr int low_bits = 7;

  /// The gaps between the slots that names hash to. Each is a 0 for every 128 in it, a 1, then the rest in 7
  /// bits.
  std::span<const uint8_t> gaps = {};
  uint32_t slots = 0;
  /// In place of `gaps`, for a version whose names could not be recorded: those it is known to lack, between
  /// spaces.
  const char* lacking = nullptr;

  /// True unless a recorded namespace on the way lacks the next part of this dotted name.
  bool may_have(std::string_view name) const;

  /// FNV-1a, which can be continued.
  static constexpr uint64_t hash(const char* text, size_t length, uint64_t state = 0xcbf29ce484222325) {
    for (size_t i = 0; i < length; ++i) state = (state ^ uint8_t(text[i])) * 0x100000001b3;
    return state;
  }

  static constexpr uint32_t slot(uint64_t hash, uint32_t slots) {
    return uint32_t(((hash ^ hash >> 29) * 0x9e3779b97f4a7c15 >> 32) % slots);
  }

  /// Calls `visit` with the hash of "space:" for each namespace, and of "space:name" for each name.
  template <class Visit>
  static constexpr void each_hash(const char* text, Visit visit) {
    uint64_t space = 0;
    while (*text != '\0') {
      const char* word = text;
      while (*text > ' ') ++text;
      if (text == word)
        ++text;
      else if (text[-1] == ':')
        visit(space = hash(word, size_t(text - word)));
      else
        visit(hash(word, size_t(text - word), space));
    }
  }
};

template <auto Text>
inline constexpr uint32_t name_slots = [] {
  uint32_t names = 0;
  for (const char* at = Text(); *at != '\0'; ++at) names += at[0] > ' ' && at[1] <= ' ' ? 1 : 0;
  return names * NameFilter::slots_per_name;
}();

template <auto Text>
inline constexpr auto name_gaps = [] {
  constexpr uint32_t slots = name_slots<Text>;
  std::array<uint64_t, slots / 64 + 1> taken{};
  NameFilter::each_hash(Text(), [words = taken.data()](uint64_t hash) {
    const uint32_t slot = NameFilter::slot(hash, slots);
    words[slot / 64] |= uint64_t{1} << slot % 64;
  });
  constexpr int low_bits = NameFilter::low_bits;
  std::array<uint8_t, (slots / NameFilter::slots_per_name * (low_bits + 1) + (slots >> low_bits)) / 8 + 2>
      gaps{};
  uint32_t written = 0;
  uint32_t previous = 0;
  uint32_t first = 0;
  for (uint64_t word : taken) {
    for (; word != 0; word &= word - 1) {
      const uint32_t gap = first + uint32_t(std::countr_zero(word)) - previous;
      previous += gap;
      written += gap >> low_bits;
      const uint32_t code = (gap % (1U << low_bits) * 2 + 1) << written % 8;
      gaps[written / 8] |= uint8_t(code);
      gaps[written / 8 + 1] |= uint8_t(code >> 8);
      written += low_bits + 1;
    }
    first += 64;
  }
  return gaps;
}();

template <auto Text>
inline constexpr NameFilter name_filter{name_gaps<Text>, name_slots<Text>};

}  // namespace opscope
