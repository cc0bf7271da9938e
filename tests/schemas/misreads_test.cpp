#include <gmock/gmock.h>

#include "maps/shipped.hpp"
#include "schemas/cmap.hpp"
#include "schemas/map_checks.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_script.hpp"

namespace qek {
namespace {

using testing::HasSubstr;

std::string complaint_about(std::string_view file) {
  const Result<Map> map = read_uploaded_map(bytes_of(file));
  return map ? "none" : map.error();
}

TEST(Misreads, ADecimalCommaIsNamed) {
  for (const char* line : {"spawn 32,5 80 32", "spawn 32,5, 80, 32", "rule air_accel 2,5",
                           "rule rocket_force 1,000", "build 0 16 0 64,5 80 64"}) {
    EXPECT_THAT(complaint_about(line), HasSubstr("decimal comma")) << line;
  }
}

TEST(Misreads, CommasBetweenNumbersStillRead) {
  const Map plain = *run_map_script("spawn 32 80 32 90");
  for (const char* line : {"spawn 32,80,32,90", "spawn 32, 80, 32, 90", "spawn 32,80,32 90",
                           "spawn 32.0,80.0 32 90 # 1,5"}) {
    EXPECT_EQ(run_typed_script(line), plain) << line;
  }
}

TEST(Misreads, HalfAFragIsRefusedInAScriptAndPointedOutInAStoredMap) {
  EXPECT_THAT(complaint_about("\nrule frag_limit 2.5"),
              HasSubstr("line 2: frag_limit must be a whole"));
  EXPECT_THAT(warnings_about(*run_map_settings("rule frag_limit 2.5", {})),
              testing::ElementsAre(HasSubstr("whole number")));
}

TEST(Misreads, ASpawnInsideSolidGetsAWarning) {
  EXPECT_THAT(
      warnings_about(*run_map_script("build 0 16 0 64 64 64\nspawn 32 16 32\nspawn 32 64 32")),
      testing::ElementsAre(HasSubstr("spawn point 32 16 32 would be inside solid, and")));
  for (const ShippedMap& shipped : shipped_maps()) {
    EXPECT_THAT(warnings_about(*build_shipped_map(shipped.name)), testing::IsEmpty());
  }
}

TEST(Misreads, AnotherOfOurFilesIsCalledWhatItIs) {
  EXPECT_THAT(complaint_about("QEKR\1"), HasSubstr("it is a recording"));
  EXPECT_THAT(decode_cmap(encode_map_download({})).error(), HasSubstr("it is a map download"));
  EXPECT_THAT(run_map_settings("QEKL\1", {}).error(), HasSubstr("it is an edit log"));
}

TEST(Misreads, ADownloadWithAnyBitFlippedIsRefused) {
  const Bytes file =
      encode_map_download(*run_map_script("build 0 16 0 8 24 8 3\nspawn 50 16 50\nbots 3 hard"));
  for (size_t bit = 0; bit < file.size() * 8; ++bit) {
    Bytes damaged = file;
    damaged[bit / 8] ^= 1U << bit % 8;
    EXPECT_FALSE(read_map_file(damaged)) << "byte " << bit / 8;
  }
}

}  // namespace
}  // namespace qek
