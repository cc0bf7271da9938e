// The C library is the reference here, since stored scripts and traces were made with it.

#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "schemas/text.hpp"
#include "tests/support/property.hpp"

namespace qek::test {
namespace {

std::string printed(long double value, int decimals) {
  std::string text(2000, ' ');
  text.resize(std::snprintf(text.data(), text.size(), "%.*Lf", decimals, value));
  return text;
}

std::string shortest_by_printf(float value) {
  for (int decimals = 0;; ++decimals) {
    std::string text = printed(value, decimals);
    if (std::isnan(value) || static_cast<float>(std::strtod(text.c_str(), nullptr)) == value) {
      return text;
    }
  }
}

bool parses_as_strtod_does(const std::string& text) {
  char* end = nullptr;
  const double expected = std::strtod(text.c_str(), &end);
  const std::optional<double> parsed = parse_number(text);
  if (text.empty() || *end != '\0' || std::abs(expected) > FLT_MAX) return !parsed;
  return parsed == expected && std::signbit(*parsed) == std::signbit(expected);
}

template <class Number>
Number any_below(Number end) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Number>(0, end));
}

TEST(NumberText, AnyFloatIsWrittenAsPrintfWritesIt) {
  for (const float value : {0.0F, -0.0F, 0.5F, 2.5F, 0.125F, 1e10F, 1048576.25F, 1048576.75F,
                            FLT_MAX, FLT_MIN, FLT_TRUE_MIN, INFINITY, -INFINITY, NAN}) {
    EXPECT_EQ(format_number(value), shortest_by_printf(value));
  }
  check_property(3000, [] {
    const auto value = __builtin_bit_cast(float, any_below(UINT32_MAX));
    RC_ASSERT(format_number(value) == shortest_by_printf(value));
  });
}

TEST(NumberText, AnyTextOfTheRightLettersIsReadAsStrtodReadsIt) {
  for (const char* text : {"-0", "5.", "1e", "1e+", "+-1", "-+1", "e5", ".e5", "1.2.3", "3e-324",
                           "2e-324", "3.4028234e38", "3.4028236e38", "9007199254740993",
                           "0e99999999999999999999", "1e-99999999999999999999"}) {
    EXPECT_TRUE(parses_as_strtod_does(text)) << text;
  }
  EXPECT_TRUE(parses_as_strtod_does(std::string(5000, '9') + "e-5323"));
  EXPECT_TRUE(parses_as_strtod_does("0." + std::string(5000, '0') + "17e5001"));
  check_property(5000, [] {
    constexpr std::string_view kLetters = "00123456789012345678..e-+E";
    std::string text(any_below(12), ' ');
    for (char& letter : text) letter = kLetters[any_below(kLetters.size())];
    RC_ASSERT(parses_as_strtod_does(text));
  });
}

TEST(NumberText, HalfwayBetweenTwoDoublesTheLastDigitDecides) {
  check_property(1000, [] {
    const auto low = __builtin_bit_cast(double, any_below(__builtin_bit_cast(uint64_t, 1e38)));
    const long double high = std::nextafter(low, HUGE_VAL);
    const std::string halfway = printed((low + high) / 2, 1100);
    RC_ASSERT(parses_as_strtod_does(halfway));
    RC_ASSERT(parses_as_strtod_does(halfway + '1'));
    RC_ASSERT(parses_as_strtod_does(halfway.substr(0, halfway.find_last_not_of('0'))));
  });
}

}  // namespace
}  // namespace qek::test
