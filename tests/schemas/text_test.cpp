#include "schemas/text.hpp"

#include "tests/support/property.hpp"

namespace qek::test {
namespace {

TEST(Text, NumbersReadBackAsTheSameFloat) {
  EXPECT_EQ(concat(280.0F, ' ', 1.6F, ' ', 0.002, ' ', uint8_t{7}), "280 1.6 0.002 7");
  check_property(200, [] {
    const float value = any_float(-1e4, 1e4) / any_float(1, 1e4);
    RC_ASSERT(static_cast<float>(parse_number(format_number(value)).value()) == value);
  });
}

TEST(Text, OnlyPlainFiniteNumbersParse) {
  for (const char* text : {"", "nan", "inf", "1e99", "0x10", "1 ", "1,5", "--1", "."}) {
    EXPECT_EQ(parse_number(text), std::nullopt) << text;
  }
  EXPECT_EQ(parse_number("+.5e1"), 5);
}

TEST(Text, Utf8RefusesOverlongFormsSurrogatesAndCutCharacters) {
  EXPECT_TRUE(is_utf8("a\u00e9\u20ac\U0001F680"));
  for (const char* text : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"}) {
    EXPECT_FALSE(is_utf8(text));
  }
}

TEST(Text, PrintableDropsControlsAndCutsBetweenCharacters) {
  EXPECT_EQ(printable("  a\nb\x1b[0m\xff\xE2\x80\xAE\xE2\x80\xAC ", 16), "ab[0m");
  EXPECT_EQ(printable("ab\u20ac", 4), "ab");
}

}  // namespace
}  // namespace qek::test
