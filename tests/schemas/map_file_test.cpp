#include "schemas/map_file.hpp"

#include <gmock/gmock.h>

#include "schemas/cmap.hpp"
#include "schemas/map_name.hpp"
#include "schemas/map_script.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/results.hpp"

namespace qek::test {
namespace {

using testing::HasSubstr;

TEST(MapFile, IsADownloadAScriptOrACmap) {
  check_property(50, [] {
    const Map map = any_edited_map();
    RC_ASSERT(value_of(read_map_file(encode_map_download(map))) == map);
    RC_ASSERT(value_of(read_map_file(bytes_of("\n" + write_map_script(map)))) == map);
    RC_ASSERT(value_of(read_map_file(encode_cmap(map.world))) == Map{map.world});
  });
}

TEST(MapFile, ADownloadIsRefusedWhereverItIsCut) {
  const Bytes file = encode_map_download(with_change({.bots = 4}, block_edit(0)));
  for (size_t size = 0; size < file.size(); ++size) {
    EXPECT_FALSE(read_map_file(ByteView(file).first(size))) << size;
  }
}

TEST(MapFile, ADamagedOneGivesAnErrorOrAWellFormedMap) {
  check_property(300, [] {
    Bytes file = encode_map_download(any_edited_map());
    file[any_int(0, static_cast<int>(file.size()) - 1)] = static_cast<uint8_t>(any_int(0, 255));
    const Result<Map> map = read_map_file(file);
    if (map) RC_ASSERT(is_well_formed(*map));
  });
}

TEST(MapFile, ANewerDownloadIsRefusedByItsVersion) {
  Bytes file = encode_map_download({});
  file[4] = 2;
  EXPECT_THAT(error_of(read_map_file(file)), HasSubstr("version 2 is not supported"));
}

TEST(MapFile, SomeOtherFileIsNotTakenForAMap) {
  EXPECT_THAT(error_of(read_map_file(Bytes{0x89, 'P', 'N', 'G', 0, 0})), HasSubstr("not text"));
  EXPECT_THAT(error_of(read_map_file({})), HasSubstr("empty"));
  EXPECT_THAT(error_of(read_map_file(Bytes(kMaxMapFileBytes + 1, ' '))), HasSubstr("32 MiB"));
}

TEST(MapFile, AScriptThatWouldRunForHoursIsStopped) {
  std::string script;
  for (int i = 0; i < 50'000; ++i) {
    script += "build 2 2 2 1022 1022 1022\ncarve 0 0 0 1024 1024 1024\n";
  }
  EXPECT_THAT(error_of(read_map_file(bytes_of(script))), HasSubstr("too much work"));
}

TEST(MapFile, AScriptMayNotBuildPastTheSizeLimit) {
  const std::string script =
      "build 2 2 2 1022 1022 1022\ncarve 10 10 10 1014 1014 1014\n"
      "build 18 18 18 1006 1006 1006\ncarve 26 26 26 998 998 998\n"
      "build 34 34 34 990 990 990\n";
  EXPECT_THAT(error_of(read_map_file(bytes_of(script))), HasSubstr("larger than 32 MiB"));
}

TEST(MapName, IsUpTo32LettersDigitsHyphensAndUnderscores) {
  EXPECT_TRUE(is_map_name("aZ09_-"));
  EXPECT_TRUE(is_map_name(std::string(32, 'a')));
  for (const std::string& name : std::vector<std::string>{
           "", std::string(33, 'a'), "a.b", "../a", "a b", "a\n", "é", std::string("a\0b", 3)}) {
    EXPECT_FALSE(is_map_name(name)) << name;
  }
}

TEST(MapName, IsMadeFromAnyFileName) {
  EXPECT_EQ(map_name_for_file("My map (1).qekmap"), "My_map_1");
  EXPECT_EQ(map_name_for_file("v1.2.cmap"), "v1_2");
  EXPECT_EQ(map_name_for_file("地図.edits"), "upload");
  EXPECT_EQ(map_name_for_file(std::string(40, 'a')), std::string(32, 'a'));
}

}  // namespace
}  // namespace qek::test
