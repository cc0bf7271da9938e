#include "server/people/duration.hpp"

#include <gmock/gmock.h>

#include "tests/support/results.hpp"

namespace qek::test {
namespace {

TEST(Durations, ReadAsPeopleTypeThem) {
  const std::tuple<std::string_view, std::optional<int64_t>, std::string_view> cases[] = {
      {"30m spam", 1800, "spam"},
      {"2H", 7200, ""},
      {"2 hours of it", 7200, "of it"},
      {"1.5h", 5400, ""},
      {"10", 600, ""},
      {"10 mins", 600, ""},
      {"7\u00A0days", 604800, ""},
      {"1w", 604800, ""},
      {"45s", 45, ""},
      {"Forever spam", {}, "spam"},
      {"spam 2h", {}, "spam 2h"},
      {"", {}, ""},
      {"... well", {}, "... well"},
  };
  for (const auto& [typed, seconds, rest] : cases) {
    std::string_view text = typed;
    EXPECT_EQ(value_of(people::take_duration(text)), seconds) << typed;
    EXPECT_EQ(text, rest);
  }
}

TEST(Durations, ThatCouldBeMisreadAreRefused) {
  for (std::string_view text : {"3 strikes", "1h30m", "2mo", "1,5h", "-5m", "0", "9999w", "1e9d"}) {
    EXPECT_FALSE(people::take_duration(text)) << text;
  }
}

TEST(Durations, AreDescribedInAUnitThatLosesLittle) {
  const std::pair<int64_t, std::string_view> cases[] = {
      {0, "0 seconds"}, {1, "1 second"},      {90, "90 seconds"}, {599, "10 minutes"},
      {3599, "1 hour"}, {5400, "90 minutes"}, {86400, "1 day"},   {14 * 86400, "14 days"}};
  for (const auto& [seconds, text] : cases) EXPECT_EQ(people::describe_duration(seconds), text);
}

}  // namespace
}  // namespace qek::test
