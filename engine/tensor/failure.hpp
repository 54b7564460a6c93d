#pragma once

#include <concepts>
#include <exception>
#include <initializer_list>
#include <string_view>

#include "tensor/value.hpp"

namespace opscope {

/// A named value for a message: `{"kernel", size}` fills `{kernel}`. It borrows, so that a call site is
/// cheap.
class Detail {
 public:
  Detail(const char* name, int64_t number) noexcept;
  template <std::integral T>
  Detail(const char* name, T number) : Detail(name, int64_t(number)) {}
  Detail(const char* name, double number) noexcept;
  Detail(const char* name, DType dtype) noexcept;
  Detail(const char* name, const char* text) noexcept;
  Detail(const char* name, const Ints& numbers) noexcept;
  Detail(const char* name, const Value& value) noexcept;

  const char* name() const { return name_; }
  Value value() const;

 private:
  enum class Kind { Integer, Real, DType, Text, Ints, Value };
  const char* name_;
  Kind kind_;
  union {
    int64_t integer_;
    double real_;
    DType dtype_;
    const char* text_;
    const Ints* ints_;
    const Value* value_;
  };
};

/// WebAssembly passes a list through memory, twice over. So each function that has hundreds of callers
/// unpacks it inline, and hands a pointer and a count to the one that does the work.
using Details = std::initializer_list<Detail>;

/// A rule or quirk with the values that it concerns. The words are in the messages.json beside its code.
struct Note {
  const char* rule = "";
  Value details;

  Note() = default;
  Note(const char* rule, const Detail* details, size_t count);
  [[gnu::always_inline]] Note(const char* rule, Details details)
      : Note(rule, details.begin(), details.size()) {}
};

struct Failure : std::exception {
  enum class Kind { Rejected, Absent, Unmodelled, Limit };
  Kind kind;
  /// For a refusal, the bare name of the exception class that the real framework raises.
  const char* type;
  Note note;

  Failure(Kind kind, const char* type, Note note);
  const char* what() const noexcept override { return note.rule; }
};

inline constexpr const char* assertion_error = "AssertionError";
inline constexpr const char* index_error = "IndexError";
inline constexpr const char* not_implemented_error = "NotImplementedError";
inline constexpr const char* runtime_error = "RuntimeError";
inline constexpr const char* type_error = "TypeError";
inline constexpr const char* value_error = "ValueError";

[[noreturn]] void fail(Failure::Kind kind, const char* type, const char* rule, const Detail* details,
                       size_t count);

/// The real framework raises `type` here.
[[noreturn, gnu::always_inline]] inline void reject(const char* type, const char* rule,
                                                    Details details = {}) {
  fail(Failure::Kind::Rejected, type, rule, details.begin(), details.size());
}

/// The real framework accepts this, and opscope does not model it.
[[noreturn, gnu::always_inline]] inline void unmodelled(const char* rule, Details details = {}) {
  fail(Failure::Kind::Unmodelled, "", rule, details.begin(), details.size());
}

[[noreturn, gnu::always_inline]] inline void past_limit(const char* rule, Details details = {}) {
  fail(Failure::Kind::Limit, "", rule, details.begin(), details.size());
}

/// Guards what a canonical op assumes. A dialect that gets here has missed a refusal: that is our gap.
void expect(bool condition, const char* assumption);

}  // namespace opscope
