#include <boost/test/unit_test.hpp>

#include <cstring>
#include <string_view>

#include "kernels/threads.hpp"
#include "kernels/trial.hpp"

using namespace opscope;
using namespace opscope::testing;

namespace {

/// Labels are the letters from `a` on, in the order of `sizes`.
Contract parse(std::string_view equation, const Ints& sizes) {
  Contract op{.operands = {{}}, .output = {}, .sizes = {sizes.begin(), sizes.end()}, .names = {}};
  Ints* labels = op.operands.data();
  for (const char letter : equation) {
    if (letter == ',')
      labels = &op.operands.emplace_back();
    else if (letter == '>')
      labels = &op.output;
    else if (letter != '-')
      labels->push_back(letter - 'a');
  }
  return op;
}

void check_contraction(Dice& dice, const Contract& op, DType dtype, bool strided, int64_t most_cells) {
  std::vector<Tensor> operands;
  for (const Ints& labels : op.operands) {
    const int64_t largest = is_half(dtype) ? 1 : 3;
    operands.push_back(
        (strided ? any_tensor : contiguous_tensor)(dice, dtype, op.shape_of(labels), {-largest, largest}));
  }
  check_against_reference(operands, [&](const Refs& in) { return Refs{contract(in, op)}; },
                          {false, most_cells});
}

DType full_float(Dice& dice) { return dice.one_in(3) ? DType::Float64 : DType::Float32; }

}  // namespace

BOOST_AUTO_TEST_SUITE(contract_kernels)

BOOST_AUTO_TEST_CASE(any_equation_dtype_and_strides) {
  for_seeds(300, [](Dice& dice) {
    Contract op = parse("", dice.shape(4, dice.one_in(10) ? 0 : 1, 4));
    op.operands.resize(size_t(dice.between(1, 4)));
    for (Ints& labels : op.operands) {
      labels = dice.shape(dice.between(0, 3), 0, 3);
      for (const int64_t label : labels) {
        if (op.output.size() < 4 && dice.one_in(op.output.contains(label) ? 12 : 3))
          op.output.insert(dice.between(0, op.output.size()), label);
      }
    }
    check_contraction(dice, op, dice.one_in(2) ? full_float(dice) : dice.dtype(), true, 24);
  });
}

BOOST_AUTO_TEST_CASE(every_edge_of_a_matrix_tile) {
  for_seeds(1, [](Dice& dice) {
    for (const int64_t rows : {2, 3, 4, 5, 7, 41, 42, 43, 44}) {
      for (const int64_t columns : {2, 3, 4, 5, 9, 40, 41, 42, 43, 44, 45, 46, 47}) {
        const char* equation =
            dice.among({"dac,dcb->dab", "dac,dbc->dab", "dca,dcb->dab", "dac,dcb->dba", "ac,dcb->adb"});
        const Contract op =
            parse(equation, {rows, columns, dice.among({2, 3, 4, 4, 21, 22, 23, 24}), dice.among({1, 3})});
        check_contraction(dice, op, full_float(dice), dice.one_in(3), 80);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(every_tail_of_a_stream) {
  for_seeds(1, [](Dice& dice) {
    for (int64_t length = 1; length <= 38; ++length) {
      for (const char* equation : {"ba,cba->ca", "b,ba->a", "ba->a", "ba,ba->b", "ba,a->b", "ba->b",
                                   "ab,ba->", "a,b->ba", "ab,ab->a"}) {
        check_contraction(dice, parse(equation, {length, dice.between(2, 5), 2}), full_float(dice), false,
                          40);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(long_rows_with_every_remainder_of_terms) {
  for_seeds(1, [](Dice& dice) {
    for (const int64_t terms : {1, 2, 3, 4, 5, 9, 12, 13, 26}) {
      for (const char* equation : {"ba,cba->ca", "cba,ba->ca", "cba,cba->ca", "b,ba->a", "cba->ca"}) {
        const int64_t length = dice.among({256, 4096}) + dice.between(0, 12);
        check_contraction(dice, parse(equation, {length, terms, dice.between(2, 9)}), full_float(dice), false,
                          64);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(every_remainder_of_rows_that_share_a_vector) {
  for_seeds(2, [](Dice& dice) {
    for (int64_t rows = 7; rows <= 34; ++rows) {
      const Ints sizes{dice.among({1, 60}) + dice.between(1, 8), rows, 2};
      check_contraction(dice, parse(dice.among({"ba,a->b", "a,ba->b", "cba,ca->b", "cba,ca->bc"}), sizes),
                        full_float(dice), false, 70);
    }
  });
}

BOOST_AUTO_TEST_CASE(products_of_several_blocks) {
  for_seeds(2, [](Dice& dice) {
    check_contraction(dice, parse("ac,cb->ab", {70, 17, 531}), full_float(dice), true, 24);
    check_contraction(dice, parse("ac,bc->ab", {67, 203, 30}), full_float(dice), true, 80);
    check_contraction(dice, parse("acbd,dcef->aebf", {5, 7, 27, 21, 3, 6}), full_float(dice), true, 24);
    check_contraction(dice, parse("b,ba->a", {131, 37}), full_float(dice), false, 80);
    check_contraction(dice, parse("abc,acd->abd", {700, 4, 4, 4}), full_float(dice), false, 80);
    check_contraction(dice, parse("ab,bc->ac", {1501, 3, 3}), full_float(dice), false, 80);
    check_contraction(dice, parse("ab,b->a", {3, 600}), DType::Int32, true, 8);
    check_contraction(dice, parse("ba,b->a", {600, 3}), DType::Int32, true, 80);
  });
}

BOOST_AUTO_TEST_CASE(what_lies_beside_an_operand_stays_out_of_the_sum) {
  Dice dice(0);
  for (const int64_t size : {3, 7, 41}) {
    Tensor x = contiguous_tensor(dice, DType::Float32, {size + 1, size + 1});
    for (int64_t i = 0; i <= size; ++i) {
      x.set({i, size}, Scalar::nan());
      x.set({size, i}, Scalar::nan());
    }
    x.shape = {size, size};
    for (const char* equation : {"ac,cb->ab", "ca,bc->ab", "ab,ab->a", "ab,ab->b"}) {
      check_against_reference(
          {x, x}, [&](const Refs& in) { return Refs{contract(in, parse(equation, {size, size, size}))}; },
          {false, 50});
    }
  }
}

BOOST_AUTO_TEST_CASE(a_transposed_operand_is_not_copied) {
  Dice dice(0);
  const Tensor a = contiguous_tensor(dice, DType::Float32, {700, 700});
  const Tensor b = contiguous_tensor(dice, DType::Float32, {8, 700});
  Storage::take_peak_bytes();
  const Tensor result = run_program(
      {a, b}, [](const Refs& in) { return Refs{contract(in, parse("ca,bc->ab", {700, 8, 700}))}; });
  BOOST_TEST(Storage::take_peak_bytes() - Storage::live_bytes() < a.storage->size() / 4);
}

BOOST_AUTO_TEST_CASE(sharing_among_threads_changes_no_bit) {
  static int shared_parts = 0;
  const auto run_backwards = [](int parts, kernels::Callback<int> job) {
    for (shared_parts = parts; parts > 0;) job(--parts);
  };
  Dice dice(0);
  for (const Contract& op :
       {parse("ac,cb->ab", {61, 53, 1100}), parse("ab,ab->a", {901, 1801}), parse("b,ba->a", {1801, 901}),
        parse("ab,b->a", {23, 90001}), parse("abc,acd->abd", {21001, 4, 4, 4})}) {
    std::vector<Tensor> operands;
    for (const Ints& labels : op.operands)
      operands.push_back(contiguous_tensor(dice, DType::Float32, op.shape_of(labels), {-99999, 99999}));
    const Build build = [&](const Refs& in) { return Refs{contract(in, op)}; };
    const Tensor alone = run_program(operands, build);
    shared_parts = 0;
    kernels::threads = {3, run_backwards};
    const Tensor shared = run_program(operands, build);
    kernels::threads = {};
    BOOST_TEST(shared_parts > 1);
    BOOST_TEST(std::memcmp(alone.data(), shared.data(), size_t(alone.storage->size())) == 0);
  }
}

BOOST_AUTO_TEST_CASE(too_much_work_is_refused) {
  Dice dice(0);
  Tensor x = contiguous_tensor(dice, DType::Float32, {1, 1});
  x.shape = {500000, 500000};
  x.strides = {0, 0};
  const Contract op = parse("ab,ab->", {500000, 500000});
  BOOST_TEST(failure_of({x, x}, [&](const Refs& in) { return Refs{contract(in, op)}; }) == "limit/work");
}

BOOST_AUTO_TEST_SUITE_END()
