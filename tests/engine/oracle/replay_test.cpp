#include "oracle/replay.hpp"

#include <boost/test/unit_test.hpp>

#include "oracle/json.hpp"

using namespace opscope;
using namespace opscope::recorded;

namespace {

/// Replays a recorded line of PyTorch's after replacing `from` with `to` in its text.
Verdict replay_altered(std::string line, const std::string& from, const std::string& to) {
  const size_t at = line.rfind(from);
  BOOST_REQUIRE(at != std::string::npos);
  BOOST_REQUIRE(replay("torch", parse_json(line)).difference.empty());
  return replay("torch", parse_json(line.replace(at, from.size(), to)));
}

const std::string squeezed =
    R"({"name":"Tensor.squeeze_","args":[{"tensor":"float32","shape":[1,2],"data":[1,2],)"
    R"("after":{"tensor":"float32","shape":[2],"data":[1,2.0]},"shared":true}],)"
    R"("result":{"tensor":"float32","shape":[2],"data":[1,2]}})";
const std::string summed = R"({"name":"einsum","args":["i->",{"tensor":"float32","shape":[2],"data":[1,2]}],)"
                           R"("compare":"close","result":{"tensor":"float32","shape":[],"data":[3]}})";
const std::string refused =
    R"({"name":"squeeze","args":[{"tensor":"float32","shape":[1],"data":[1]},3],"error":"IndexError"})";

}  // namespace

BOOST_AUTO_TEST_SUITE(planted_faults)

BOOST_AUTO_TEST_CASE(in_a_result) {
  BOOST_TEST(replay_altered(squeezed, "[1,2]}", "[1,2.000001]}").difference == "values");
  BOOST_TEST(replay_altered(squeezed, "[1,2]}", R"([1,"nan"]})").difference == "values");
  BOOST_TEST(replay_altered(squeezed, "[2]", "[2,1]").difference == "shape");
  BOOST_TEST(replay_altered(squeezed, "float32", "float64").difference == "dtype");
}

BOOST_AUTO_TEST_CASE(in_an_argument) {
  BOOST_TEST(replay_altered(squeezed, "2.0", "3").difference == "an argument afterwards");
  BOOST_TEST(replay_altered(squeezed, "true", "false").difference == "a copy, ours a view");
}

BOOST_AUTO_TEST_CASE(past_the_tolerance) {
  BOOST_TEST(replay_altered(summed, "[3]", "[3.0003]").agrees());
  BOOST_TEST(!replay_altered(summed, "[3]", "[3.0005]").agrees());
  BOOST_TEST(!replay_altered(summed, "[3]", R"(["inf"])").agrees());
}

BOOST_AUTO_TEST_CASE(beside_another_order_of_sums) {
  BOOST_TEST(replay_altered(summed, "[3]", R"(["nan"],"also":{"0":["inf",3]})").agrees());
  BOOST_TEST(!replay_altered(summed, "[3]", R"(["nan"],"also":{"0":["inf",4]})").agrees());
  BOOST_TEST(!replay_altered(summed, "[3]", R"(["nan"],"also":{"1":[3]})").agrees());
}

BOOST_AUTO_TEST_CASE(in_an_outcome) {
  BOOST_TEST(!replay_altered(refused, "IndexError", "ValueError").agrees());
  BOOST_TEST(replay_altered(refused, R"("IndexError")", R"("ValueError","manyFaults":true)").agrees());
  BOOST_TEST(!replay_altered(refused, ",3]", ",0]").agrees());
  BOOST_TEST(!replay_altered(refused, R"("error":"IndexError")", R"("crash":true)").agrees());
  BOOST_TEST(!replay_altered(refused, "squeeze", "cholesky_solve").agrees());
}

BOOST_AUTO_TEST_SUITE_END()
