#include <boost/test/unit_test.hpp>

#include "kernels/copy.hpp"
#include "kernels/trial.hpp"

using namespace opscope;
using namespace opscope::testing;

namespace {

struct Indexed {
  Addressing addressing;
  Ints x_shape;
  std::vector<Tensor> indices;

  Ints walk_shape() const { return addressing.walk_shape(x_shape, indices[0].shape, int(indices.size())); }
};

void draw_indices(Dice& dice, Indexed& indexed, const Ints& shape, int64_t count) {
  IndexRules& rules = indexed.addressing.rules;
  rules.negative = dice.among({NegativeIndex::Wrap, NegativeIndex::OutOfRange});
  rules.out_of_range = dice.among({OutOfRange::Drop, OutOfRange::Clamp, OutOfRange::Wrap, OutOfRange::Stop});
  const int64_t beyond = dice.one_in(3) ? 1 : 0;
  for (int64_t k = 0; k < count; ++k) {
    const int64_t length = indexed.x_shape[indexed.addressing.axis + k];
    const int64_t lowest = rules.negative == NegativeIndex::Wrap ? -length : 0;
    const DType dtype =
        dice.among({DType::Int64, DType::Int64, DType::Int32, DType::Int32, DType::Int16, DType::UInt8});
    indexed.indices.push_back(
        any_tensor(dice, dtype, shape, {lowest - beyond, std::max<int64_t>(length - 1 + beyond, 0)}));
  }
}

Indexed any_addressing(Dice& dice, int64_t longest) {
  Indexed indexed{{}, dice.shape(dice.between(1, 3), dice.one_in(12) ? 0 : 1, longest), {}};
  Addressing& addressing = indexed.addressing;
  addressing.axis = dice.between(0, indexed.x_shape.size() - 1);
  if (dice.one_in(2)) {
    Ints shape = indexed.x_shape.with(addressing.axis, dice.between(1, 2 * longest));
    for (int64_t& length : shape) length -= length > 0 && dice.one_in(4) ? 1 : 0;
    draw_indices(dice, indexed, shape, 1);
    return indexed;
  }
  addressing.form = Addressing::Form::Slices;
  addressing.batch_axes = dice.between(0, addressing.axis);
  const Ints shape =
      indexed.x_shape.slice(0, addressing.batch_axes) + dice.shape(dice.between(0, 2), 1, longest);
  draw_indices(dice, indexed, shape, dice.between(1, indexed.x_shape.size() - addressing.axis));
  return indexed;
}

void check_gather(Dice& dice, const Indexed& indexed, int64_t most_cells) {
  std::vector arguments{any_tensor(dice, dice.dtype(), indexed.x_shape, {-99, 99})};
  arguments.insert(arguments.end(), indexed.indices.begin(), indexed.indices.end());
  const Build build = [&](const Refs& in) {
    return Refs{gather(in[0], Refs(in.begin() + 1, in.end()), {indexed.addressing, 7})};
  };
  check_against_reference(arguments, build, {.most_cells = most_cells});
}

void check_scatter(Dice& dice, const Indexed& indexed, DType dtype, int64_t most_cells) {
  const Scatter op{indexed.addressing, dice.one_in(3) ? Combiner::Replace : Combiner(dice.between(1, 5)),
                   dice.one_in(2), dice.among({NanRule::Propagate, NanRule::KeepIfFirst, NanRule::Restart})};
  const int64_t largest = op.combiner == Combiner::Multiply ? 1 : 3;
  const Values values{-largest, largest, dice.among({0, 5})};
  std::vector arguments{any_tensor(dice, dtype, indexed.x_shape, values),
                        any_tensor(dice, dtype, indexed.walk_shape(), values)};
  arguments.insert(arguments.end(), indexed.indices.begin(), indexed.indices.end());
  const Build build = [&](const Refs& in) {
    return Refs{scatter(in[0], in[1], Refs(in.begin() + 2, in.end()), op)};
  };
  // The reference adds to 0, which loses the sign of a sum of negative zeros.
  check_against_reference(arguments, build,
                          {op.combiner != Combiner::Add && op.combiner != Combiner::Mean, most_cells});
}

void check_contiguous(Dice& dice, const Indexed& indexed, DType dtype, int64_t most_cells) {
  const std::vector arguments{contiguous_tensor(dice, dtype, indexed.x_shape, {-99, 99}),
                              contiguous_tensor(dice, dtype, indexed.walk_shape(), {1, 99}),
                              indexed.indices[0]};
  const Build build = [&](const Refs& in) {
    return Refs{gather(in[0], {in[2]}, {indexed.addressing}),
                scatter(in[0], in[1], {in[2]}, {indexed.addressing}),
                scatter(in[0], in[1], {in[2]}, {indexed.addressing, Combiner::Add})};
  };
  check_against_reference(arguments, build, {false, most_cells});
}

Tensor list(DType dtype, const std::vector<Scalar>& values) {
  return Tensor::from(dtype, {int64_t(values.size())}, values);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(indexing_kernels)

BOOST_AUTO_TEST_CASE(any_gather) {
  for_seeds(300, [](Dice& dice) { check_gather(dice, any_addressing(dice, 5), 24); });
}

BOOST_AUTO_TEST_CASE(any_scatter) {
  for_seeds(400, [](Dice& dice) { check_scatter(dice, any_addressing(dice, 3), dice.dtype(), 12); });
}

BOOST_AUTO_TEST_CASE(every_length_of_slice) {
  for_seeds(2, [](Dice& dice) {
    for (int64_t length = 1; length <= 18; ++length) {
      Indexed indexed{{Addressing::Form::Slices}, {2, length}, {}};
      draw_indices(dice, indexed, {3}, 1);
      check_gather(dice, indexed, 60);
      check_scatter(dice, indexed, dice.among({DType::Float32, DType::Float64, DType::Int32, DType::Int64}),
                    36);
    }
  });
}

BOOST_AUTO_TEST_CASE(long_contiguous_rows) {
  for_seeds(40, [](Dice& dice) {
    const Ints shape{2, dice.between(96, 104)};
    Indexed indexed{
        {.axis = 1, .rules = {NegativeIndex::Wrap, dice.among({OutOfRange::Drop, OutOfRange::Stop})}},
        {2, 3},
        {}};
    indexed.indices = {contiguous_tensor(dice, dice.among({DType::Int32, DType::Int64}), shape, {0, 2})};
    if (dice.one_in(2)) indexed.indices[0].set({0, dice.between(0, 95)}, dice.among({-1, 3}));
    check_contiguous(dice, indexed, dice.among({DType::Float32, DType::Float64}), 24);
  });
}

BOOST_AUTO_TEST_CASE(indices_that_choose_among_contiguous_rows) {
  for_seeds(40, [](Dice& dice) {
    const Ints shape{2, dice.between(1, 4), dice.among({32, 1030}) + dice.between(0, 9)};
    Indexed indexed{
        {.axis = 1, .rules = {NegativeIndex::Wrap, dice.among({OutOfRange::Drop, OutOfRange::Stop})}},
        {2, 3, shape[2] + dice.between(0, 1)},
        {contiguous_tensor(dice, dice.among({DType::Int32, DType::Int64}), shape, {0, 2})}};
    if (dice.one_in(2))
      indexed.indices[0].set({0, dice.between(0, shape[1] - 1), dice.between(0, 31)}, dice.among({-1, 3}));
    check_contiguous(dice, indexed, DType::Float32, shape[2] < 99 ? 200 : 12);
  });
}

BOOST_AUTO_TEST_CASE(rows_that_share_their_indices) {
  for_seeds(40, [](Dice& dice) {
    Indexed indexed{{Addressing::Form::Slices, 1}, {dice.between(3, 14), dice.between(1, 13)}, {}};
    draw_indices(dice, indexed, {dice.between(30, 37)}, 1);
    check_contiguous(dice, indexed, dice.among({DType::Float32, DType::Float32, DType::Int32}), 100);
  });
}

BOOST_AUTO_TEST_CASE(slices_of_a_transposed_matrix) {
  for_seeds(20, [](Dice& dice) {
    Indexed indexed{{Addressing::Form::Slices}, {dice.between(1, 13), dice.between(7, 19)}, {}};
    draw_indices(dice, indexed, {dice.between(32, 37)}, 1);
    Tensor x = contiguous_tensor(dice, DType::Float32, indexed.x_shape, {-99, 99});
    x.strides = {1, x.shape[0]};
    check_against_reference({x, indexed.indices[0]}, [&](const Refs& in) {
      return Refs{gather(in[0], {in[1]}, {indexed.addressing, 7})};
    });
  });
}

BOOST_AUTO_TEST_CASE(updates_that_are_transposed) {
  for_seeds(12, [](Dice& dice) {
    const Ints shape{2, dice.among({3, 16, 21}), dice.between(96, 99)};
    const Scatter op{{.axis = dice.between(1, 2)}, dice.among({Combiner::Replace, Combiner::Add})};
    const DType dtype = dice.among({DType::Float32, DType::Float64, DType::Int16});
    Tensor updates = contiguous_tensor(dice, dtype, shape, {1, 99});
    updates.strides = {shape[1] * shape[2], 1, shape[1]};
    check_against_reference({contiguous_tensor(dice, dtype, shape.with(op.addressing.axis, 3), {1, 9}),
                             updates, contiguous_tensor(dice, DType::Int32, shape, {0, 2})},
                            [&](const Refs& in) { return Refs{scatter(in[0], in[1], {in[2]}, op)}; },
                            {.most_cells = 10});
  });
}

BOOST_AUTO_TEST_CASE(extremes_along_long_rows_keep_their_rule_on_nan) {
  for_seeds(40, [](Dice& dice) {
    const Ints shape{2, dice.between(96, 104)};
    const Scatter op{{.axis = 1},
                     dice.among({Combiner::Max, Combiner::Min}),
                     true,
                     dice.among({NanRule::Propagate, NanRule::KeepIfFirst, NanRule::Restart})};
    const std::vector arguments{
        contiguous_tensor(dice, DType::Float32, {2, 12}, {-9, 9, 8}),
        contiguous_tensor(dice, DType::Float32, shape, {-9, 9, dice.among({0, 60})}),
        contiguous_tensor(dice, dice.among({DType::Int32, DType::Int64}), shape, {0, 11})};
    if (dice.one_in(3)) arguments[1].set({1, shape[1] - 1}, Scalar::nan());
    check_against_reference(arguments,
                            [&](const Refs& in) { return Refs{scatter(in[0], in[1], {in[2]}, op)}; });
  });
}

BOOST_AUTO_TEST_CASE(cells_that_no_update_reaches_are_copied) {
  for_seeds(20, [](Dice& dice) {
    const Ints shape{3, dice.between(96, 104)};
    const Indexed indexed{
        {.axis = 1}, {4, dice.between(40, 140)}, {contiguous_tensor(dice, DType::Int32, shape, {0, 39})}};
    check_contiguous(dice, indexed, DType::Float32, 60);
  });
}

BOOST_AUTO_TEST_CASE(spaced_slices_in_several_pieces) {
  for_seeds(10, [](Dice& dice) {
    const bool shares_rows = dice.one_in(2);
    const int64_t elements = dice.between(9, 19);
    Indexed indexed{{Addressing::Form::Slices, shares_rows ? 1 : 0},
                    shares_rows ? Ints{elements, 5} : Ints{5, elements},
                    {}};
    draw_indices(dice, indexed, {dice.among({700, 2051})}, 1);
    if (indexed.addressing.rules.out_of_range == OutOfRange::Stop)
      indexed.addressing.rules.out_of_range = OutOfRange::Drop;
    const std::vector arguments{strided_tensor(dice, DType::Float32, indexed.x_shape, {-99, 99}),
                                contiguous_tensor(dice, DType::Float32, indexed.walk_shape(), {1, 9}),
                                indexed.indices[0]};
    const Build build = [&](const Refs& in) {
      return Refs{gather(in[0], {in[2]}, {indexed.addressing, 7}),
                  scatter(in[0], in[1], {in[2]}, {indexed.addressing, Combiner::Add})};
    };
    check_against_reference(arguments, build, {.most_cells = 16});
  });
}

BOOST_AUTO_TEST_CASE(walks_of_several_blocks) {
  for_seeds(12, [](Dice& dice) {
    Indexed indexed{{.axis = dice.between(0, 1)}, dice.among<Ints>({{2, 2051}, {701, 7}, {3, 1023}}), {}};
    draw_indices(dice, indexed, indexed.x_shape, 1);
    indexed.addressing.rules.out_of_range = OutOfRange::Drop;
    check_gather(dice, indexed, 200);

    // The reference walks all updates for each cell, so here the whole result is folded in one walk.
    const Tensor x = any_tensor(dice, DType::Float32, indexed.x_shape);
    const Tensor updates = any_tensor(dice, DType::Float32, indexed.x_shape);
    const Tensor expected = kernels::contiguous(x, DType::Float64);
    const std::vector index{&std::as_const(indexed.indices[0])};
    each_arrow(indexed.addressing, x, Inputs(index), [&](const Ints& position, const Arrow& arrow) {
      if (arrow.lands()) expected.set(arrow.target, expected.at(arrow.target) + updates.at(position));
      return true;
    });
    const Tensor actual = run_program({x, updates, indexed.indices[0]}, [&](const Refs& in) {
      return Refs{scatter(in[0], in[1], {in[2]}, {indexed.addressing, Combiner::Add})};
    });
    int64_t wrong = 0;
    for (int64_t cell = 0; cell < x.size(); ++cell)
      wrong += actual.as<float>()[cell] == expected.as<double>()[cell] ? 0 : 1;
    BOOST_TEST(wrong == 0);
  });
}

BOOST_AUTO_TEST_CASE(a_bad_index_is_refused_in_every_lane) {
  const Tensor x = list(DType::Float32, {1, 2, 3});
  const Gather op{{.rules = {NegativeIndex::Wrap}}};
  for (const int64_t bad : {int64_t{3}, int64_t{-4}, int64_t{1} << 32, (int64_t{1} << 32) - 1, INT64_MIN}) {
    for (size_t place = 0; place < 7; ++place) {
      std::vector<Scalar> index(7, -3);
      index[place] = bad;
      BOOST_TEST(failure_of({x, list(DType::Int64, index)}, [&](const Refs& in) {
                   return Refs{gather(in[0], {in[1]}, op)};
                 }) == "index/out-of-range");
    }
  }
}

BOOST_AUTO_TEST_CASE(only_what_is_not_guaranteed_is_marked) {
  const auto is_marked = [](const std::vector<Scalar>& index, const std::vector<Scalar>& updates,
                            const Scatter& op) {
    const Build build = [&](const Refs& in) { return Refs{scatter(in[0], in[1], {in[2]}, op)}; };
    return run_program(
               {list(DType::Float32, {0, 0}), list(DType::Float32, updates), list(DType::Int64, index)},
               build, {.mark_unspecified = true})
        .storage->unspecified;
  };
  BOOST_TEST(is_marked({1, 1}, {5, 6}, {}));
  BOOST_TEST(!is_marked({1, 1}, {5, 5}, {}));
  BOOST_TEST(!is_marked({0, 1}, {5, 6}, {}));
  BOOST_TEST(!is_marked({1, 1}, {5, 6}, {.addressing = {}, .ordered = true}));
  BOOST_TEST(!is_marked({1, 1}, {5, 6}, {{}, Combiner::Add}));
  const Scatter stray{{.rules = {.out_of_range = OutOfRange::Drop, .out_of_range_is_unspecified = true}}};
  BOOST_TEST(is_marked({0, 2}, {5, 6}, stray));
  BOOST_TEST(!is_marked({0, 1}, {5, 6}, stray));
}

BOOST_AUTO_TEST_SUITE_END()
