#pragma once

#include <array>
#include <span>

#include "tensor/value.hpp"

namespace opscope {

class Args;

using Lowering = Value (*)(Args&);

enum class Family : uint8_t { Pooling, Scatter, Gather, Shape, Einsum, Collate, Support };

/// One row of a signature table. It drives binding, the TypeScript types, the page's controls and the
/// coverage page.
///
///     {"nn.functional.max_pool#d", "input:Tensor, kernel_size:Ints, stride:Ints|None=None", max_pool}
///     {"nn.MaxPool#d", "kernel_size:Ints, stride:Ints|None=None; input:Tensor", max_pool}
///     {"unsqueeze Tensor.unsqueeze", "input:Tensor, dim|axis:int", unsqueeze}
///
/// Rows with the same name are overloads: the first whose names and types fit the arguments is taken.
struct Entry {
  /// Separated by spaces. `#` stands for each of 1, 2 and 3 (see `Args::dimensions`). A method's first
  /// parameter is the tensor itself.
  const char* names;
  /// Python's parameter syntax, with `/`, `*`, `*rest` and `**rest`, and these additions:
  /// - `name|alias`; `;` between a layer's constructor and its call; a leading `@property` or `@documented`
  ///   (there is no CPU kernel to record); a trailing `-> Tensors`, `-> Tensors if flag` or `-> Any`.
  /// - A leading `@native`, where the framework binds the arguments in C++: a missing, repeated or unknown
  ///   one then raises `argument_type_error`.
  /// - Types, joined by `|`: Tensor, Index (a tensor of indices), Tensors, Data (nested numbers), int, Ints
  /// (an int
  ///   or a sequence of them), float (any number), bool, str, 'word', dtype, None and Any. Types pick
  ///   overloads and describe; what refuses a wrong type is the accessor in `Args`, or the dialect.
  /// - The type Ignored, for a parameter that changes no answer (`name`, `device`), and Unmodelled, for one
  /// that
  ///   we take only at its default. `**rest:Unmodelled` takes any further keyword as unmodelled.
  const char* parameters;
  Lowering lower;
  /// Tells rows that share a function apart: any int or enum, read back by `Args::variant`.
  struct Variant {
    int value = 0;
    constexpr Variant() = default;
    template <class T>
    constexpr Variant(T choice) : value(int(choice)) {}
  } variant = {};
};

/// Entries as the binary holds them, a column at a time. The texts follow one another, because their
/// addresses would not compress.
struct Rows {
  /// Each row's names, then its parameters, each ended by a zero.
  const char* texts;
  std::span<const Lowering> lowerings;
  const int* variants;
};

/// The rows of one family, defined in that family's file: `Table{Family::Pooling, packed<entries>}`.
struct Table {
  Family family;
  Rows rows;
};

/// Not const, so that the linker keeps the texts of all tables together, where they compress best.
template <const auto& Entries>
inline constinit auto packed_texts = [] {
  constexpr auto each_character = [](auto visit) {
    for (const Entry& entry : Entries) {
      for (const char* text : {entry.names, entry.parameters}) {
        do visit(*text);
        while (*text++ != '\0');
      }
    }
  };
  constexpr size_t length = [&] {
    size_t count = 0;
    each_character([&](char) { ++count; });
    return count;
  }();
  std::array<char, length> texts{};
  each_character([at = texts.data()](char character) mutable { *at++ = character; });
  return texts;
}();

template <const auto& Entries, auto Field>
inline constexpr auto packed_column = [] {
  std::array<decltype(Field(Entries[0])), std::size(Entries)> column{};
  for (size_t i = 0; i < column.size(); ++i) column[i] = Field(Entries[i]);
  return column;
}();

constexpr Lowering lowering_of(const Entry& entry) { return entry.lower; }
constexpr int variant_of(const Entry& entry) { return entry.variant.value; }

template <const auto& Entries>
inline constexpr Rows packed{packed_texts<Entries>.data(), packed_column<Entries, lowering_of>,
                             packed_column<Entries, variant_of>.data()};

}  // namespace opscope
