#include <boost/test/unit_test.hpp>
#include <string>
#include <vector>

#include "dialects/call.hpp"
#include "inspect/describe.hpp"

namespace opscope {
namespace {

/// The largest of two cells, by a call that has a quirk for NaN.
Outcome pool_pair(const Call& call, const Ints& shape, const Scalar& second) {
  const std::vector<Scalar> values{1.0, second};
  std::vector<Tensor> tensors{Tensor::from(DType::Float32, shape, values)};
  return invoke(call, tensors);
}

std::string rules_of(const Outcome& outcome) {
  std::string rules;
  for (const Note& quirk : outcome.quirks) rules += quirk.rule;
  return rules;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(value_quirk)

BOOST_AUTO_TEST_CASE(is_reported_only_for_an_input_that_meets_it) {
  const Call call{"tensorflow", "nn.max_pool1d", {Value::list({Value::tensor(0), 2, 2, "VALID"})}};
  BOOST_TEST(rules_of(pool_pair(call, {1, 2, 1}, 2.0)) == "");
  for (const Scalar& value : {Scalar::nan(), Scalar::bottom(DType::Float32)}) {
    const Outcome outcome = pool_pair(call, {1, 2, 1}, value);
    BOOST_TEST(rules_of(outcome) == "tensorflow/max-pool-skips-nan");
    BOOST_TEST(!outcome.unspecified);
  }
}

BOOST_AUTO_TEST_CASE(can_make_the_result_unspecified) {
  const Call call{"onnx", "ReduceMax", {Value::list({Value::tensor(0)})}};
  BOOST_TEST(!pool_pair(call, {2}, Scalar::bottom(DType::Float32)).unspecified);
  const Outcome outcome = pool_pair(call, {2}, Scalar::nan());
  BOOST_TEST(outcome.unspecified);
  BOOST_TEST(rules_of(outcome) == "onnx/nan-is-left-open");
}

BOOST_AUTO_TEST_CASE(is_part_of_an_explanation) {
  const Call call{"onnx", "ReduceMax", {Value::list({Value::tensor(0)})}};
  const std::vector<Scalar> values{1.0, Scalar::nan()};
  const Value described = describe(Explanation(call, {Tensor::from(DType::Float32, {2}, values)}));
  const Value& quirks = *described.find("program")->find("quirks");
  BOOST_TEST_REQUIRE(quirks.size() == 1);
  BOOST_TEST(quirks[0].find("rule")->text == "onnx/nan-is-left-open");
}

BOOST_AUTO_TEST_CASE(names_what_a_cast_does_to_a_float_out_of_range) {
  const auto cast_cells = [](const char* framework, int64_t count, double value) {
    std::vector<Tensor> tensors{
        Tensor::from(DType::Float32, {count}, std::vector<Scalar>(size_t(count), value))};
    return invoke({framework, "Tensor.astype", {Value::list({Value::tensor(0), "uint32"})}}, tensors);
  };
  BOOST_TEST(rules_of(cast_cells("numpy", 8, -0.5)) == "");
  BOOST_TEST(rules_of(cast_cells("numpy", 8, -1.5)) == "cast/wraps");
  BOOST_TEST(rules_of(cast_cells("jax", 8, -1.5)) == "cast/saturates");
  BOOST_TEST(!cast_cells("numpy", 8, -1.5).unspecified);
  BOOST_TEST(!cast_cells("numpy", 3, 5e9).unspecified);
  BOOST_TEST(cast_cells("numpy", 8, 5e9).unspecified);
}

BOOST_AUTO_TEST_CASE(flags_a_remainder_only_if_its_quotient_overflows) {
  const Call call{"torch", "Tensor.__mod__", {Value::list({Value::tensor(0), 0.5})}};
  BOOST_TEST(!pool_pair(call, {2}, 1e38).unspecified);
  BOOST_TEST(!pool_pair(call, {2}, Scalar::top(DType::Float32)).unspecified);
  const Outcome outcome = pool_pair(call, {2}, 3e38);
  BOOST_TEST(outcome.unspecified);
  BOOST_TEST(rules_of(outcome) == "torch/depends-on-loop");
}

BOOST_AUTO_TEST_CASE(flags_a_mask_only_if_it_is_moved_and_meets_nan) {
  const auto is_flagged = [](const char* equation, const Scalar& last) {
    const std::vector<Scalar> values{1.0, 0.0, 0.0, last};
    std::vector<Tensor> tensors{Tensor::from(DType::Bool, {2, 2}, values),
                                Tensor::from(DType::Float32, {2, 2}, values)};
    return invoke({"jax", "numpy.einsum", {Value::list({equation, Value::tensor(0), Value::tensor(1)})}},
                  tensors)
        .unspecified;
  };
  BOOST_TEST(is_flagged("ji,ij->i", Scalar::nan()));
  BOOST_TEST(!is_flagged("ji,ij->i", 2.0));
  BOOST_TEST(!is_flagged("ij,ij->i", Scalar::nan()));
  BOOST_TEST(!is_flagged("ij,jk->ik", Scalar::nan()));
}

// A recorded case cannot hold these two, since a flag excuses any answer.
BOOST_AUTO_TEST_CASE(flags_a_stray_index_only_outside_the_tensor) {
  const auto read_first_row = [](int column) {
    std::vector<Tensor> tensors{Tensor::from(DType::Int32, {2, 2}, std::vector<Scalar>{1, 2, 3, 4})};
    const Value key = Value::tuple({0, Value::list({column})});
    return invoke({"paddle", "Tensor.__getitem__", {Value::list({Value::tensor(0), key})}}, tensors);
  };
  BOOST_TEST(rules_of(read_first_row(1)) == "");
  BOOST_TEST(rules_of(read_first_row(3)) == "paddle/index-spills");
  BOOST_TEST(!read_first_row(3).unspecified);
  BOOST_TEST(read_first_row(4).unspecified);
}

BOOST_AUTO_TEST_CASE(flags_the_lowest_integer_only_over_minus_one) {
  const auto divide_lowest = [](int divisor) {
    std::vector<Tensor> tensors{Tensor::from(DType::Int32, {1}, std::vector<Scalar>{INT32_MIN})};
    return invoke({"paddle", "Tensor.__floordiv__", {Value::list({Value::tensor(0), divisor})}}, tensors);
  };
  BOOST_TEST(!divide_lowest(2).unspecified);
  BOOST_TEST(divide_lowest(-1).unspecified);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace opscope
