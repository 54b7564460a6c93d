#include <boost/test/unit_test.hpp>

#include "kernels/trial.hpp"

using namespace opscope;
using namespace opscope::testing;

namespace {

constexpr Values distinct{-99, 99};

}  // namespace

BOOST_AUTO_TEST_SUITE(move_kernels)

BOOST_AUTO_TEST_CASE(any_copy_or_cast) {
  for_seeds(200, [](Dice& dice) {
    const Tensor x = any_tensor(dice, dice.one_in(4) ? DType::Int32 : dice.dtype(),
                                dice.shape(dice.between(0, 3), 0, 9), distinct);
    const DType dtype = dice.among({x.dtype, DType::Int32, dice.dtype()});
    check_against_reference({x}, [&](const Refs& in) { return Refs{copy(in[0], dtype)}; },
                            {.most_cells = 60});
  });
}

BOOST_AUTO_TEST_CASE(every_edge_of_a_transposition) {
  Dice dice(0);
  for (const DType dtype : {DType::UInt8, DType::Int16, DType::Float32, DType::Float64}) {
    for (const int64_t rows : {1, 3, 4, 5, 16, 17, 65, 67}) {
      for (const int64_t columns : {2, 4, 7, 9, 16, 19}) {
        check_against_reference({contiguous_tensor(dice, dtype, {rows, columns}, distinct)},
                                [](const Refs& in) { return Refs{copy(swap_axes(in[0], 0, 1))}; });
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(transposing_rows_that_are_kilobytes_apart) {
  Dice dice(0);
  for (const DType dtype : {DType::Float32, DType::Float64}) {
    for (const int64_t rows : {13, 64, 79, 131}) {
      Tensor x = contiguous_tensor(dice, dtype, {rows, 256}, distinct);
      x.shape[1] = dice.between(64, 99);
      check_against_reference({x}, [](const Refs& in) { return Refs{copy(swap_axes(in[0], 0, 1))}; },
                              {.most_cells = 2000});
    }
  }
}

BOOST_AUTO_TEST_CASE(every_length_of_row_and_gap) {
  Dice dice(0);
  for (int64_t length = 1; length <= 140; ++length) {
    const Tensor x =
        contiguous_tensor(dice, length < 70 ? DType::UInt8 : DType::Float32, {2, length}, distinct);
    const Pad op{{0, dice.between(0, 3)}, {dice.between(0, 1), dice.between(0, 20)}, PadMode::Constant, 101};
    check_against_reference({x}, [&](const Refs& in) { return Refs{pad(in[0], op)}; });
  }
}

BOOST_AUTO_TEST_CASE(any_pad) {
  for_seeds(300, [](Dice& dice) {
    const auto mode = PadMode(dice.between(0, 4));
    const Ints shape = dice.shape(dice.between(0, 3), mode == PadMode::Constant ? 0 : 1, 5);
    Pad op{dice.shape(shape.size(), -3, 7), dice.shape(shape.size(), -3, 7), mode, 101};
    for (int axis = 0; axis < shape.size(); ++axis)
      op.after[axis] = std::max(op.after[axis], -shape[axis] - op.before[axis]);
    check_against_reference({any_tensor(dice, dice.dtype(), shape, distinct)},
                            [&](const Refs& in) { return Refs{pad(in[0], op)}; }, {.most_cells = 80});
  });
}

BOOST_AUTO_TEST_CASE(any_collate_or_concat) {
  for_seeds(200, [](Dice& dice) {
    const DType dtype = dice.dtype();
    const Ints shape = dice.shape(dice.between(0, 3), 1, 5);
    const bool joins = !shape.empty() && dice.one_in(3);
    const int64_t axis = dice.between(0, shape.size() - (joins ? 1 : 0));
    std::vector<Tensor> samples(size_t(dice.between(1, 4)));
    for (Tensor& sample : samples) {
      const Ints own = joins            ? shape.with(axis, dice.between(0, 3))
                       : dice.one_in(2) ? shape
                                        : dice.shape(shape.size(), 0, 5);
      sample = any_tensor(dice, dice.one_in(6) ? dice.dtype() : dtype, own, distinct);
    }
    const Build build = [&](const Refs& in) {
      return Refs{joins ? concat(in, dtype, axis)
                        : collate(in, dtype, {axis, bounding_shape(in), dice.one_in(2), 101})};
    };
    check_against_reference(samples, build, {.most_cells = 80});
  });
}

BOOST_AUTO_TEST_SUITE_END()
