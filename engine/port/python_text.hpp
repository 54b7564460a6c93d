#pragma once

#include "port/script.hpp"

namespace opscope::port {

/// Writes a run's calls as Python. A result that has no name and is read once goes inline; calls whose
/// results nobody needs are left out.
class PythonWriter {
 public:
  /// `names` is by slot, with "" for none. Temporaries avoid those and `reserved`.
  PythonWriter(const Run& run, std::vector<std::string> names, std::vector<std::string> reserved = {});

  /// Lines for the steps from where the last call ended up to `end`.
  std::string write_until(size_t end);
  std::string write_all() { return write_until(run_.steps().size()); }
  /// The import lines for all that was written.
  std::string imports() const;
  const std::string& name_of(int slot) const { return names_[size_t(slot)]; }

 private:
  struct Expression {
    std::string text;
    /// It needs brackets as an operand or a receiver.
    bool compound = false;
  };

  void write_step(const Step& step, std::string& out);
  void flush(std::string& out);
  const std::string& name(int slot);
  Expression call_text(const Step& step);
  std::optional<Expression> method_text(const Step& step);
  std::string qualified(std::string_view framework, std::string_view name);
  std::string arguments_text(const Step& step, const Arguments& arguments, int first = 0);
  std::vector<std::string> item_texts(const Step& step, const Value& items, int first = 0);
  std::string key_text(const Step& step, const Value& key);
  std::string operand_text(const Step& step, const Value& value);
  Expression value_text(const Step& step, const Value& value);

  const Run& run_;
  std::vector<std::string> names_;
  std::vector<std::string> reserved_;
  /// By slot.
  std::vector<int> readers_;
  Flags needed_steps_;
  std::vector<std::pair<int, Expression>> pending_;
  std::vector<std::string_view> imports_;
  size_t next_step_ = 0;
  int next_temporary_ = 1;
};

struct Listing {
  std::string code;
  std::string imports;
};

/// A script as Python, with its outputs under `result`. Its last call may be one that is refused.
Listing list_script(const Script& script, const Tensors& inputs, std::vector<std::string> input_names,
                    const std::string& result);

/// Texts in a row. A chain of `+` is several times the code.
std::string spliced(std::initializer_list<std::string_view> texts);
std::string joined(const std::vector<std::string>& texts, const char* separator = ", ");

}  // namespace opscope::port
