// Runs comparing and porting over a sample of the recorded calls, so that the sanitizers see that code too.
// Whether a port is right is for the real frameworks to say: see tests/oracle/ports.
#include <boost/test/unit_test.hpp>
#include <string>

#include "oracle/recording.hpp"
#include "port/naive.hpp"
#include "port/python_text.hpp"
#include "port/search.hpp"
#include "port/snippet.hpp"
#include "port/translate.hpp"
#include "port/values.hpp"

using namespace opscope;
using namespace opscope::port;

namespace {

const std::vector<std::string> frameworks{"torch",      "mindspore", "paddle", "numpy",
                                          "tensorflow", "jax",       "onnx"};
constexpr size_t calls_a_framework = 42;
constexpr size_t calls_a_search = 14;

struct Sample {
  Call call;
  Tensors inputs;
  std::string target;

  Side side() const { return {script_of(call, int(inputs.size())), inputs, "first"}; }
};

/// Evenly spread calls, valid or not, with the targets taking turns.
std::vector<Sample> read_samples() {
  std::vector<Sample> samples;
  for (const std::string& framework : frameworks) {
    const recorded::Recording recording =
        recorded::read_recording(OPSCOPE_SOURCE_DIR "/tests/oracle/fixtures/" + framework + ".jsonl");
    for (size_t i = 0; i < calls_a_framework; ++i) {
      recorded::Tensors tensors;
      const Value& line = recording.lines[i * recording.lines.size() / calls_a_framework];
      const Call call = recorded::decode_call(framework, line, tensors);
      samples.push_back({call, tensors.held, frameworks[i % frameworks.size()]});
    }
  }
  return samples;
}

const std::vector<Sample>& samples() {
  static const std::vector<Sample> all = read_samples();
  return all;
}

Pairing same_inputs(const Tensors& inputs, int channel_move) {
  Pairing pairing{{}, channel_move};
  for (const Tensor& input : inputs)
    pairing.links.push_back({int(pairing.links.size()), Ints::range(0, input.rank())});
  return pairing;
}

/// Empty where the call is refused, or has no port.
std::optional<Script> port_of(const Sample& sample, const Tensors& ported) {
  try {
    Run(sample.inputs).perform(sample.call);
    return translate(sample.call, sample.inputs, ported, sample.target, {}).script;
  } catch (const Failure&) {
    return std::nullopt;
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(porting)

BOOST_AUTO_TEST_CASE(a_naive_port_is_judged_with_a_cause_and_so_is_its_counterexample) {
  size_t judged = 0;
  size_t found = 0;
  for (const Sample& sample : samples()) {
    BOOST_TEST_CHECKPOINT(recorded::describe(sample.call, sample.inputs) << " to " << sample.target);
    const std::optional<NaivePort> naive = naive_port(sample.call, sample.inputs, sample.target);
    if (!naive) continue;
    const Side second{naive->script, sample.inputs, "second"};
    const Pairing pairing = same_inputs(sample.inputs, naive->channel_move);
    const Judgement judgement = judge(sample.side(), second, pairing);
    BOOST_TEST((judgement.verdict == Verdict::Same || judgement.cause.has_value()));
    if (++judged % calls_a_search != 0) continue;
    for (const Counterexample& example : find_counterexamples(sample.side(), second, pairing, 1).found) {
      ++found;
      const Judgement again = judge({sample.side().script, example.first, "first"},
                                    {second.script, example.second, "second"}, pairing);
      BOOST_TEST((again.verdict != Verdict::Same && !again.both_refuse));
    }
  }
  BOOST_TEST(judged > samples().size() / 3);
  BOOST_TEST(found > 0);
}

BOOST_AUTO_TEST_CASE(a_port_gives_the_results_of_the_call_and_can_be_written_out) {
  size_t count = 0;
  for (const Sample& sample : samples()) {
    BOOST_TEST_CONTEXT(recorded::describe(sample.call, sample.inputs) << " to " << sample.target) {
      Tensors ported = sample.inputs;
      for (Tensor& input : ported)
        input = converted(input, stored_dtype(target_named(sample.target), input.dtype));
      const std::optional<Script> script = port_of(sample, ported);
      if (!script || script->outputs.empty()) continue;
      ++count;
      Run source(sample.inputs);
      source.perform(sample.call);
      const Tensors wanted = source.tensors(source.steps()[0].results);
      const Tensors got = Behaviour(*script)(ported);
      BOOST_REQUIRE(got.size() >= wanted.size());
      for (size_t i = 0; i < wanted.size(); ++i) {
        BOOST_REQUIRE((got[i].shape == wanted[i].shape));
        if (runs_any(source.steps()[0], [](const Node& node) { return node.as<Random>() != nullptr; }))
          continue;
        // Loosely, since a port may round at other steps.
        BOOST_TEST(first_different_cell(wanted[i], got[i], DType::BFloat16) == -1);
      }
      BOOST_TEST((script->calls.empty() || !list_script(*script, ported, {}, "y").code.empty()));
    }
  }
  BOOST_TEST(count > samples().size() / 2);
}

BOOST_AUTO_TEST_CASE(a_snippet_that_writes_through_a_view_is_ported_or_declined_for_aliasing) {
  const Tensor x = generated(DType::Float32, {2, 3}, [](int64_t cell) { return cell; });
  Tensor row = x;
  row.shape = {3};
  row.strides = {1};
  const Snippet snippet{
      {{{"torch", "Tensor.__getitem__", {Value::list({Value::tensor(0), 0})}}, {x}, {0}, {1}},
       {{"torch", "Tensor.fill_", {Value::list({Value::tensor(0), 5})}}, {row}, {1}, {1}}}};
  const SnippetLayout layout{.names = {"x", "row"}, .reserved = {}, .group_ends = {2}, .inputs_given = true};
  BOOST_TEST(port_snippet(snippet, "numpy", layout).code[0].starts_with("row = x[0]\nrow[...] = "));
  BOOST_CHECK_EXCEPTION(port_snippet(snippet, "jax", layout), Failure, [](const Failure& failure) {
    return std::string(failure.note.rule) == "port/aliasing";
  });
}

BOOST_AUTO_TEST_CASE(small_inputs_decide_where_the_values_are_too_many) {
  const Tensors inputs{Tensor(Layout::contiguous(DType::Float32, {64, 256, 224, 224}))};
  const auto scaled = [&](const char* framework, int factor) {
    const Call call{framework, "Tensor.__mul__", {Value::list({Value::tensor(0), factor})}};
    return Side{script_of(call, 1), inputs, framework};
  };
  const Pairing pairing = same_inputs(inputs, 0);
  BOOST_TEST(name_of(judge_at_any_size(scaled("torch", 2), scaled("jax", 2), pairing).verdict) == "same");
  BOOST_TEST(name_of(judge_at_any_size(scaled("torch", 2), scaled("jax", 3), pairing).verdict) == "values");
}

BOOST_AUTO_TEST_SUITE_END()
