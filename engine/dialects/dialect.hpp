#pragma once

#include <span>

#include "dialects/names.hpp"
#include "ops/cast.hpp"

namespace opscope {

class Args;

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
  Value (*lower)(Args&);
  /// Tells rows that share a function apart: any int or enum, read back by `Args::variant`.
  struct Variant {
    int value = 0;
    constexpr Variant() = default;
    template <class T>
    constexpr Variant(T choice) : value(int(choice)) {}
  } variant = {};
};

/// The rows of one family, defined in that family's file.
struct Table {
  Family family;
  std::span<const Entry> entries;
};

struct Arithmetic;

/// One framework at one version, on a CPU, in eager mode.
struct Dialect {
  const char* id;
  const char* title;
  const char* version;
  std::span<const Table* const> tables;
  /// What the real framework has, to tell `unmodelled` from `absent`.
  NameFilter names = {};
  /// Raised for a missing, repeated or unknown argument.
  const char* binding_error = type_error;
  /// Raised by the accessors in `Args`.
  const char* argument_type_error = type_error;
  /// False if results never share storage with arguments: any that would is copied.
  bool has_views = true;
  /// Turns a Python number, list or tuple given in place of a tensor into one. Without it they are refused.
  Ref (*to_tensor)(Args&, const Value&) = nullptr;
  /// Set by dialects that list `operator_table` (common/arithmetic.hpp).
  const Arithmetic* arithmetic = nullptr;
  /// For every cast from a float to an integer. Null for `Overflow::Wrap`.
  OverflowRule overflow = nullptr;
};

}  // namespace opscope
