#include <gmock/gmock.h>

#include "schemas/map_checks.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_script.hpp"
#include "tests/support/results.hpp"

namespace qek::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Map read_script(std::string_view script) { return value_of(run_typed_script(script)); }
std::string refusal_of(std::string_view script) { return error_of(run_typed_script(script)); }

TEST(ZoneScript, EachLineReadsAndIsWrittenBack) {
  constexpr std::string_view kLines = R"(title The Long Way
rule pvp 0
rule scale 0.5
start 0 16 0  64 80 64
checkpoint 100 16 0  102 80 64
finish 200 16 0  202 80 64
reset 0 0 64  1024 20 128
teleport 1 2 3  4 5 6  7 8.5 9
teleport 1 2 3  4 5 6  7 8 9 0
pad 1 2 3  4 5 6  7 8 9
sign 10 20 30 Jump here
)";
  const Map map = read_script(kLines);
  EXPECT_EQ(map.title, "The Long Way");
  EXPECT_EQ(map.zones.list().at(4),
            (Zone{ZoneKind::teleport, {{1, 2, 3}, {4, 5, 6}}, {7, 8.5F, 9}}));
  EXPECT_TRUE(map.zones.list().at(5).turns);
  EXPECT_EQ(write_map_settings(map), kLines);
  EXPECT_EQ(value_of(run_map_settings(kLines, {})), map);
  EXPECT_EQ(value_of(read_map_file(encode_map_download(map))), map);
}

TEST(ZoneScript, TextIsTakenAsTypedToTheEndOfItsLine) {
  EXPECT_EQ(read_script("\xEF\xBB\xBFTITLE\tLevel #2 – 1,5 km, or so  \r\n").title,
            "Level #2 – 1,5 km, or so");
  EXPECT_EQ(read_script("sign 1, 2, 3,\xC2\xA0 4 <b>ways</b>").zones.list().at(0).text,
            "4 <b>ways</b>");
  EXPECT_EQ(read_script("title a\x1B[31m\xE2\x80\xAEz").title, "a[31mz");
  using namespace std::string_view_literals;
  EXPECT_EQ(read_script("\xFF\xFEt\0i\0t\0l\0e\0 \0\xE9\0\x3D\xD8\x80\xDE\r\0\n\0"sv).title, "é🚀");
}

TEST(ZoneScript, AMistakeIsNamed) {
  EXPECT_THAT(refusal_of("title"), HasSubstr("the text is missing"));
  EXPECT_THAT(refusal_of("sign 1 2 3"), HasSubstr("the text is missing"));
  EXPECT_THAT(refusal_of("sign 1 2 Hello there"), HasSubstr("z must be a number"));
  EXPECT_THAT(refusal_of("sign 1,5 2 3 Hello"), HasSubstr("decimal comma"));
  EXPECT_THAT(refusal_of("title Caf\xE9"), HasSubstr("not UTF-8"));
  EXPECT_THAT(refusal_of("title " + std::string(121, 'x')),
              HasSubstr("121 characters, and the limit is 120"));
  EXPECT_THAT(refusal_of("start 5 5 5 5 9 9"), HasSubstr("the box is empty"));
  EXPECT_THAT(refusal_of("reset 2000 0 0 2001 9 9"), HasSubstr("outside the world"));
  EXPECT_THAT(refusal_of("pad 0 0 0 9 9 9"), HasSubstr("x is missing"));
  EXPECT_THAT(refusal_of("pad 0 0 0 9 9 9  1 2 3 90"), HasSubstr("one value too many"));
  EXPECT_THAT(refusal_of("rules quake"), HasSubstr("no set of rules called 'quake'"));
  EXPECT_THAT(refusal_of("rule scale 0.3"), HasSubstr("scale must be 1, 0.5 or 0.25, not 0.3"));
  EXPECT_THAT(error_of(run_map_settings("rule pvp 0.5", {})), HasSubstr("pvp must be 0 or 1"));
}

TEST(ZoneScript, TheMostZonesWithTheLongestTextsFitADownload) {
  std::string rockets;
  for (int i = 0; i < 120; ++i) rockets += "🚀";
  std::string script;
  for (size_t i = 0; i < kMaxZones; ++i)
    script += concat("sign 1000.125 1000.125 1000.125 ", rockets, '\n');
  EXPECT_LT(encode_map_download(read_script(script)).size(), kMaxMapFileBytes - kMaxCmapBytes);
  EXPECT_THAT(refusal_of(script + "start 0 0 0 1 1 1"),
              HasSubstr("line 1025: a map has at most 1024"));
}

TEST(ZoneScript, LikelySlipsGetAWarning) {
  EXPECT_THAT(warnings_about(read_script("start 0 0 0 9 9 9")),
              ElementsAre(HasSubstr("no finish")));
  EXPECT_THAT(warnings_about(read_script("title Tower  # my first")),
              ElementsAre(HasSubstr("'# my first' is shown")));
  EXPECT_THAT(warnings_about(read_script("build 0 0 0 99 99 99\npad 200 0 0 209 9 9  50 50 50")),
              ElementsAre(HasSubstr("leads to 50 50 50")));
  const std::string reset = "reset 0 16 0  200 20 200\n";
  EXPECT_THAT(warnings_about(read_script(reset + "checkpoint 90 16 90  110 80 110")),
              ElementsAre(HasSubstr("sent back to 100 16 100 would still be in a reset")));
  EXPECT_THAT(warnings_about(
                  read_script(reset + "checkpoint 90 40 90  110 80 110\nbuild 0 0 0  200 48 200")),
              ElementsAre(HasSubstr("checkpoint, at 100 40 100, where a player would be inside")));
}

}  // namespace
}  // namespace qek::test
