#include <boost/test/unit_test.hpp>

#include "kernels/trial.hpp"

using namespace opscope;
using namespace opscope::testing;

BOOST_AUTO_TEST_SUITE(reductions)

BOOST_AUTO_TEST_CASE(every_rule_matches_the_trace) {
  for_seeds(400, [](Dice& dice) {
    // Some runs are longer than a block.
    const Ints shape =
        dice.one_in(8) ? Ints{2, dice.between(250, 520)} : dice.shape(dice.between(0, 3), 0, 5);
    const Ints axes = dice.permutation(shape.size()).slice(dice.between(0, shape.size()));
    Reduction reduction{Reducer(dice.between(0, 6)), NanRule(dice.between(0, 3)),
                        TieRule(dice.between(0, 1))};
    if (dice.one_in(4)) reduction.start = 1;
    const Tensor x = any_tensor(dice, dice.dtype(), shape, {.special_one_in = dice.among({0, 4})});
    check_against_reference({x}, [&](const Refs& in) { return Refs{reduce(in[0], axes, reduction)}; },
                            {.most_cells = 8});
  });
}

BOOST_AUTO_TEST_CASE(tensors_large_enough_for_the_pooling_kernels) {
  for_seeds(120, [](Dice& dice) {
    const Ints shape = dice.among<Ints>({{3, 17, 9, 10}, {70, 1, 61}, {2, 5, 4, 6, 19}, {4100}});
    const Ints axes = dice.permutation(shape.size()).slice(dice.between(0, shape.size()));
    Reduction reduction{Reducer(dice.between(0, 3)), NanRule(dice.between(0, 3)),
                        TieRule(dice.between(0, 1))};
    if (dice.one_in(4)) reduction.start = 1;
    const DType dtype = dice.one_in(2) ? DType::Float32 : dice.dtype();
    const Tensor x = any_tensor(dice, dtype, shape, {-9, dice.among({0, 99}), dice.among({0, 0, 300})});
    check_against_reference({x}, [&](const Refs& in) { return Refs{reduce(in[0], axes, reduction)}; },
                            {.most_cells = 6});
  });
}

BOOST_AUTO_TEST_CASE(integers_that_share_a_double_are_told_apart) {
  const std::vector<Scalar> values{INT64_MAX - 2, INT64_MAX, INT64_MAX - 1};
  const Tensor found = run_program({Tensor::from(DType::Int64, {3}, values)}, [](const Refs& in) {
    return Refs{reduce(in[0], {0}, {Reducer::ArgMax})};
  });
  BOOST_TEST(found.at({}).integer == 1);
}

BOOST_AUTO_TEST_CASE(a_vast_broadcast_is_refused) {
  const Build sum = [](const Refs& in) {
    return Refs{reduce(broadcast_to(in[0], {int64_t{1} << 40}), {0}, {Reducer::Sum})};
  };
  BOOST_TEST(failure_of({Tensor::empty(DType::Float32, {1})}, sum) == "limit/work");
}

BOOST_AUTO_TEST_SUITE_END()
