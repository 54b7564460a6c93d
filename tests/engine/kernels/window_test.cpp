#include <boost/test/unit_test.hpp>

#include <cmath>

#include "kernels/copy.hpp"
#include "kernels/trial.hpp"

using namespace opscope;
using namespace opscope::testing;

namespace {

WindowAxis sliding(int64_t axis, int64_t length, int64_t size, int64_t stride, int64_t pad,
                   int64_t dilation = 1) {
  WindowAxis along{.axis = axis,
                   .size = size,
                   .stride = stride,
                   .dilation = dilation,
                   .pad_before = pad,
                   .pad_after = pad};
  along.count = std::max<int64_t>(floor_div(length + 2 * pad - along.span(), stride) + 1, 1);
  return along;
}

WindowAxis any_axis(Dice& dice, int64_t axis, int64_t length) {
  if (length > 0 && dice.one_in(5))
    return {.axis = axis, .count = dice.between(1, length + 2), .adaptive = true};
  WindowAxis along = sliding(axis, length, dice.between(1, 4), dice.between(1, 3), dice.between(-1, 3),
                             dice.among({1, 1, 2}));
  along.count += dice.between(0, 1);
  return along;
}

DType common_dtype(Dice& dice) {
  return dice.among({DType::Float32, DType::Float32, DType::Float32, DType::Float32, DType::Float64,
                     DType::Float64, DType::Int32, DType::Int64, DType::UInt8});
}

/// Draws the reduction and the data for these windows.
void check_windows(Dice& dice, DType dtype, const Ints& shape, std::vector<WindowAxis> axes,
                   int64_t most_cells = 100) {
  Window op{.axes = std::move(axes)};
  Reduction& rule = op.reduction;
  rule.reducer = dice.among({Reducer::Max, Reducer::Max, Reducer::Max, Reducer::Max, Reducer::Mean,
                             Reducer::Mean, Reducer::Sum, Reducer::Min});
  rule.nan = dice.among(
      {NanRule::Propagate, NanRule::Propagate, NanRule::Skip, NanRule::KeepIfFirst, NanRule::Restart});
  rule.tie = dice.one_in(4) ? TieRule::Last : TieRule::First;
  if (dice.one_in(4)) rule.start = dice.among<Scalar>({Scalar::lowest(dtype), 0});
  if (dice.one_in(8)) op.divisor = dice.between(-2, 3);
  if (dice.one_in(2)) op.empty_mean = 0;
  for (WindowAxis& along : op.axes) {
    if (dice.one_in(2)) continue;
    along.counted_from = 0;
    along.counted_to = shape[along.axis];
  }
  // With nothing above zero, zeros of both signs tie for the maximum.
  const Values values{-9, dice.among({0, 9, 99}), dice.among({0, 0, 0, 3, 40, 400})};
  const Tensor x = (dice.one_in(4) ? strided_tensor : contiguous_tensor)(dice, dtype, shape, values);
  const Build build = [&](const Refs& in) -> Refs {
    if (!rule.picks() || !dice.one_in(4)) return {window(in[0], op)};
    IndexEncoding encoding{row_major_strides(shape), dice.among({DType::Int32, DType::Int64})};
    if (dice.one_in(2)) encoding.weights[0] = 0;
    if (dice.one_in(2)) encoding.no_winner = -1;
    const auto [picked, indices] = window_with_indices(in[0], op, encoding);
    return {picked, indices};
  };
  check_against_reference({x}, build, {.most_cells = most_cells});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(window_kernels)

BOOST_AUTO_TEST_CASE(any_axes_dtype_and_rule) {
  for_seeds(400, [](Dice& dice) {
    const Ints shape = dice.shape(dice.between(1, 4), dice.one_in(10) ? 0 : 1, 6);
    std::vector<WindowAxis> axes;
    for (int axis = 0; axis < shape.size(); ++axis) {
      if (!dice.one_in(3)) axes.push_back(any_axis(dice, axis, shape[axis]));
    }
    check_windows(dice, dice.dtype(), shape, axes, 40);
  });
}

BOOST_AUTO_TEST_CASE(every_width_of_small_windows) {
  for_seeds(16, [](Dice& dice) {
    for (int64_t width = 1; width <= 42; ++width) {
      const int64_t size = dice.between(2, 3);
      const int64_t stride = dice.among({1, 2, 2, 2, 3});
      const int64_t pad = dice.among({0, 0, 1, 1, 1, 2});
      const Ints shape{2, dice.between(1, 8), width, dice.among<int64_t>({1, 1, dice.between(2, 9)})};
      std::vector<WindowAxis> axes{sliding(2, width, size, stride, pad)};
      if (!dice.one_in(3)) axes.insert(axes.begin(), sliding(1, shape[1], size, stride, pad));
      for (WindowAxis& along : axes) along.count += dice.one_in(4) ? 1 : 0;
      check_windows(dice, common_dtype(dice), shape, axes);
    }
  });
}

BOOST_AUTO_TEST_CASE(indices_of_small_windows_at_stride_two) {
  for_seeds(150, [](Dice& dice) {
    const Ints shape{2, dice.between(1, 2), dice.between(2, 7), dice.between(7, 20)};
    const int64_t size = dice.between(2, 3);
    Window op{.axes = {sliding(2, shape[2], size, 2, dice.between(0, 1)),
                       sliding(3, shape[3], size, 2, dice.between(0, 1))}};
    for (WindowAxis& along : op.axes) along.count += dice.one_in(4) ? 1 : 0;
    if (dice.one_in(4)) op.reduction.start = dice.among<Scalar>({Scalar::lowest(DType::Float32), -2});
    IndexEncoding encoding{row_major_strides(shape)};
    if (dice.one_in(2)) encoding.weights[0] = encoding.weights[1] = 0;
    if (dice.one_in(8)) std::swap(encoding.weights[2], encoding.weights[3]);
    const Tensor x =
        contiguous_tensor(dice, DType::Float32, shape, {-3, dice.among({0, 9}), dice.among({0, 0, 200})});
    check_against_reference({x}, [&](const Refs& in) -> Refs {
      const auto [picked, indices] = window_with_indices(in[0], op, encoding);
      return {picked, indices};
    });
  });
}

BOOST_AUTO_TEST_CASE(every_count_of_last_channels) {
  for_seeds(3, [](Dice& dice) {
    for (int64_t channels = 1; channels <= 37; ++channels) {
      check_windows(dice, common_dtype(dice), {2, 4, 5, channels},
                    {any_axis(dice, 1, 4), any_axis(dice, 2, 5)});
    }
  });
}

BOOST_AUTO_TEST_CASE(wide_and_whole_windows) {
  for_seeds(150, [](Dice& dice) {
    const Ints shape{dice.between(1, 19), dice.between(1, 12), dice.between(8, 45),
                     dice.among({1, 1, 1, 3, 16, 21})};
    const auto wide = [&](int axis) {
      if (dice.one_in(3)) return WindowAxis{.axis = axis, .count = dice.among({1, 1, 2}), .adaptive = true};
      const int64_t size = dice.between(7, 19);
      return sliding(axis, shape[axis], size, dice.among({1, 1, 1, 2, 11}),
                     dice.one_in(2) ? 0 : dice.between(0, size + 1));
    };
    check_windows(dice, common_dtype(dice), shape,
                  dice.one_in(2) ? std::vector{wide(2)} : std::vector{wide(1), wide(2)}, 24);
  });
}

BOOST_AUTO_TEST_CASE(wide_windows_on_long_rows) {
  for_seeds(40, [](Dice& dice) {
    const Ints shape{dice.between(1, 3), dice.among({300, 900, 17000}) + dice.between(0, 40)};
    const int64_t size = dice.between(13, 30);
    check_windows(
        dice, common_dtype(dice), shape,
        {sliding(1, shape[1], size, dice.between(1, 3), dice.one_in(2) ? 0 : dice.between(0, size - 1))}, 60);
  });
}

BOOST_AUTO_TEST_CASE(many_small_planes) {
  for_seeds(120, [](Dice& dice) {
    const Ints shape{dice.between(16, 70), dice.between(1, 8), dice.between(1, 8)};
    check_windows(dice, common_dtype(dice), shape, {any_axis(dice, 1, shape[1]), any_axis(dice, 2, shape[2])},
                  40);
  });
}

BOOST_AUTO_TEST_CASE(inputs_of_several_tiles) {
  for_seeds(30, [](Dice& dice) {
    const Ints shape = dice.among<Ints>(
        {{1, 1, 1, 140001}, {1, 1, 391, 371}, {37, 3, 35, 41}, {1, 45, 47, 67}, {1, 2, 3, 99001}});
    std::vector<WindowAxis> axes;
    const int64_t first = dice.between(1, 2);
    for (int64_t axis = first, last = dice.between(2, 3); axis <= last; ++axis) {
      axes.push_back(dice.one_in(2) ? sliding(axis, shape[axis], 3, 2, 1)
                                    : any_axis(dice, axis, shape[axis]));
      if (axes.back().adaptive) axes.back().count += shape[axis] / 4;
    }
    check_windows(dice, common_dtype(dice), shape, axes);
  });
}

BOOST_AUTO_TEST_CASE(the_end_of_a_storage_that_no_cache_holds) {
  for_seeds(12, [](Dice& dice) {
    const Ints shape{dice.between(1, 3), dice.between(3, 30), dice.among({6, 33, 700})};
    const Tensor small = contiguous_tensor(dice, DType::Float32, shape);
    Tensor x = Tensor::empty(DType::Float32, {1 << 22});
    x.offset = x.size() - small.size();
    x.shape = shape;
    x.strides = small.strides;
    kernels::copy(x, small);
    const int64_t size = dice.between(2, 3);
    const int64_t pad = dice.between(0, size - 1);
    const Window op{.axes = {sliding(1, shape[1], size, 2, pad), sliding(2, shape[2], size, 2, pad)},
                    .reduction = {dice.among({Reducer::Max, Reducer::Mean})}};
    check_against_reference({x}, [&](const Refs& in) { return Refs{window(in[0], op)}; });
  });
}

BOOST_AUTO_TEST_CASE(a_tile_that_is_all_padding) {
  Dice dice(0);
  const Window op{.axes = {sliding(0, 1, 1, 1, 200), sliding(1, 9001, 3, 2, 1)}};
  check_against_reference({contiguous_tensor(dice, DType::Float32, {1, 9001})},
                          [&](const Refs& in) { return Refs{window(in[0], op)}; }, {.most_cells = 200});
}

BOOST_AUTO_TEST_CASE(a_lone_nan_is_found_wherever_it_is) {
  Dice dice(0);
  const auto check = [&](const Ints& shape, const Window& op) {
    for (int64_t cell = 0; cell < shape.product(); ++cell) {
      const Tensor x = contiguous_tensor(dice, DType::Float32, shape);
      x.set(position_of(cell, shape), Scalar::nan());
      check_against_reference({x}, [&](const Refs& in) { return Refs{window(in[0], op)}; });
    }
  };
  for (const int64_t pad : {0, 1}) {
    for (const int64_t stride : {1, 2}) {
      for (const Ints& shape : {Ints{5, 11}, Ints{4, 10}, Ints{3, 6, 3}})
        check(shape, {.axes = {sliding(0, shape[0], 3, stride, pad), sliding(1, shape[1], 3, stride, pad)}});
    }
  }
  for (int64_t row = 0; row < 31; ++row) {
    const Tensor x = contiguous_tensor(dice, DType::Float32, {31, 16});
    x.set({row, 15}, Scalar::nan());
    const Window op{.axes = {sliding(0, 31, 12, 1, row % 2)}};
    check_against_reference({x}, [&](const Refs& in) { return Refs{window(in[0], op)}; },
                            {.most_cells = 400});
  }
}

BOOST_AUTO_TEST_CASE(a_finite_start_beats_minus_infinity) {
  Dice dice(0);
  const Tensor x = contiguous_tensor(dice, DType::Float32, {6, 12});
  for (int64_t cell = 0; cell < 36; ++cell) x.as<float>()[cell] = -INFINITY;
  for (const int64_t size : {2, 3}) {
    const Window op{.axes = {sliding(0, 6, size, 2, 0), sliding(1, 12, size, 2, 0)},
                    .reduction = {.start = Scalar::lowest(DType::Float32)}};
    check_against_reference({x}, [&](const Refs& in) { return Refs{window(in[0], op)}; });
  }
}

BOOST_AUTO_TEST_CASE(scratch_does_not_grow_with_the_input) {
  Dice dice(0);
  Tensor x = contiguous_tensor(dice, DType::Float32, {1500, 1500});
  std::swap(x.strides[0], x.strides[1]);
  const Window op{.axes = {sliding(0, 1500, 5, 5, 0), sliding(1, 1500, 5, 5, 0)}};
  Storage::take_peak_bytes();
  const Tensor result = run_program({x}, [&](const Refs& in) { return Refs{window(in[0], op)}; });
  BOOST_TEST(Storage::take_peak_bytes() - Storage::live_bytes() < 1 << 20);
}

BOOST_AUTO_TEST_CASE(too_much_work_is_refused) {
  Dice dice(0);
  const Window op{.axes = {sliding(0, 2000, 1000, 1, 0), sliding(1, 2000, 1000, 1, 0)}};
  const Tensor x = contiguous_tensor(dice, DType::UInt8, {2000, 2000});
  BOOST_TEST(failure_of({x}, [&](const Refs& in) { return Refs{window(in[0], op)}; }) == "limit/work");
}

BOOST_AUTO_TEST_SUITE_END()
