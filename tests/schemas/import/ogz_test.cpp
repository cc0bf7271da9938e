// Reading the file.

#include "schemas/import/cube2/ogz.hpp"

#include <gmock/gmock.h>

#include "trial.hpp"

namespace qek::importer {
namespace {

using test::error_of;
using test::OgzFile;
using testing::HasSubstr;

OgzFile yard_of_version(std::string magic, int version) {
  OgzFile file = test::furnished_ogz_yard();
  file.magic = std::move(magic);
  file.version = version;
  return file;
}

class OgzVersions : public testing::TestWithParam<int> {
 protected:
  OgzFile file_ = yard_of_version(GetParam() == 1 ? "TMAP" : "OCTA", GetParam());
};

TEST_P(OgzVersions, GiveTheSameMapWhateverTheyHoldBesides) {
  const Map expected = Trial(test::furnished_ogz_yard()).map;
  ASSERT_EQ(summary_of(expected), "2 spawns, 1 teleport, 1 pad and 2 resets, at scale 0.5");
  for (test::OgzEntity& entity : file_.entities) {
    const bool has_yaw = entity.type == entity.start || entity.type == entity.destination;
    if (has_yaw && (GetParam() == 29 || GetParam() == 30)) entity.attributes[0] = 180;
  }
  EXPECT_TRUE(Trial(file_).map == expected);
  file_.is_lit = true;
  EXPECT_TRUE(Trial(file_).map == expected);
}

TEST_P(OgzVersions, AreRefusedWhereverTheyAreCutShort) {
  file_.is_lit = true;
  file_.blocks = {{{{0, 0, 0}, {256, 256, 256}}}};
  const Bytes plain = file_.plain();
  for (size_t size = 0; size < plain.size(); ++size) {
    ASSERT_THAT(error_of(read_ogz(ByteView(plain).first(size))), HasSubstr("cut short")) << size;
  }
}

INSTANTIATE_TEST_SUITE_P(Import, OgzVersions, testing::Values(29, 30, 31, 32, 33, 40, 1));

TEST(Ogz, OtherVersionsAndGamesAreRefusedByName) {
  const auto refusal = [](const char* magic, int version) {
    return error_of(import_map(yard_of_version(magic, version).packed()));
  };
  EXPECT_THAT(refusal("OCTA", 28), HasSubstr("OCTA version 28"));
  EXPECT_THAT(refusal("OCTA", 34), HasSubstr("OCTA version 34"));
  EXPECT_THAT(refusal("TMAP", 2), HasSubstr("TMAP version 2"));
  EXPECT_THAT(refusal("PASM", 1), HasSubstr("Platinum Arts"));
  EXPECT_THAT(refusal("MAPZ", 43), HasSubstr("Red Eclipse"));
  EXPECT_THAT(refusal("PK..", 33), HasSubstr("holds no Cube 2 map"));
  EXPECT_THAT(error_of(import_map(bytes_of("QEKR...."))), HasSubstr("a recording"));
}

TEST(Ogz, AnOctreeWithoutEndIsRefused) {
  OgzFile file;
  Bytes plain = file.plain();
  plain.resize(plain.size() - size_t{8} * 15);
  plain.resize(plain.size() + 100'000);
  EXPECT_THAT(error_of(read_ogz(plain)), HasSubstr("too deep"));
}

TEST(Ogz, ATitleLosesItsColoursAndKeepsItsLetters) {
  OgzFile file = test::ogz_yard();
  file.title = "\f3H\x97hle \f7by\t<b>J\x98rg</b> \xFF\n";
  EXPECT_EQ(Trial(file).map.title, "Höhle by <b>Jørg</b> ґ");
  file.title = "";
  EXPECT_EQ(Trial(file, {"my cave.v2.ogz"}).map.title, "my cave.v2");
  file.title = std::string(118, 'x') + " by Ann";
  const Trial cut(file);
  EXPECT_EQ(cut.map.title.size(), 120U);
  EXPECT_THAT(cut.warnings, testing::Contains(HasSubstr("lost 'y Ann'")));
}

TEST(Gzip, AFileThatIsCutShortOrChangedIsRefused) {
  Bytes file = test::gzipped(bytes_of("a few plain words"));
  for (size_t size = 1; size < file.size(); ++size) {
    EXPECT_THAT(error_of(import_map(ByteView(file).first(size))), HasSubstr("cut short")) << size;
  }
  file[20] ^= 1;
  EXPECT_THAT(error_of(import_map(file)), HasSubstr("checksum"));
}

TEST(Gzip, ANameInTheHeaderAndPaddingAtTheEndAreSkipped) {
  Bytes file = test::gzipped(bytes_of("words"));
  file[3] = 8;
  file.insert(file.begin() + 10, {'a', '.', 'b', 0});
  file.resize(file.size() + 16);
  EXPECT_EQ(text_of(test::value_of(gunzip(file, 100))), "words");
}

TEST(Gzip, TheLimitHoldsWhateverSizeTheFileClaims) {
  constexpr size_t kLimit = 1 << 20;
  EXPECT_TRUE(gunzip(test::gzipped(Bytes(kLimit)), kLimit));
  Bytes file = test::gzipped(Bytes(kLimit + 1));
  EXPECT_EQ(error_of(gunzip(file, kLimit)), "the file inflates past the limit of 1 MiB");
  file[file.size() - 2] = 0;
  EXPECT_EQ(error_of(gunzip(file, kLimit)), "the file inflates past the limit of 1 MiB");
}

}  // namespace
}  // namespace qek::importer
