#include "dialects/names.hpp"

#include <boost/test/unit_test.hpp>
#include <sstream>
#include <string>

using namespace opscope;

namespace {

constexpr auto recorded = [] {
  return
#include "dialects/mindspore/names.inc"
      ;
};
constexpr NameFilter filter = name_filter<recorded>;

}  // namespace

BOOST_AUTO_TEST_SUITE(names)

BOOST_AUTO_TEST_CASE(every_recorded_name_is_present) {
  std::istringstream words(recorded());
  std::string space;
  int present = 0;
  int count = 0;
  for (std::string word; words >> word;) {
    if (word.ends_with(':')) {
      space = word == ":" ? "" : word.substr(0, word.size() - 1) + ".";
      continue;
    }
    ++count;
    present += filter.may_have(space + word) ? 1 : 0;
  }
  BOOST_TEST(count > 1000);
  BOOST_TEST(present == count);
}

BOOST_AUTO_TEST_CASE(about_one_invented_name_in_200_reads_as_present) {
  int present = 0;
  for (int i = 0; i < 2000; ++i) present += filter.may_have("ops.invented_" + std::to_string(i)) ? 1 : 0;
  BOOST_TEST(present < 20);
}

BOOST_AUTO_TEST_SUITE_END()
