#include "schemas/cmap.hpp"

#include <gmock/gmock.h>

#include "schemas/map_script.hpp"
#include "sim/world/query.hpp"
#include "tests/support/files.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/results.hpp"

namespace qek::test {
namespace {

using testing::HasSubstr;

Bytes cmap_with_nodes(const Bytes& nodes) {
  Bytes file = encode_cmap({});
  file.pop_back();
  append_bytes(file, nodes);
  return file;
}

TEST(Cmap, HasTheDocumentedLayout) {
  Bytes expected{'C', 'M', 'A', 'P', 2, 0, 10};
  expected.resize(32);
  append_bytes(expected, Bytes{3, 1, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0});
  append_bytes(expected, Bytes{2, 1, 2, 3, 4, 0xFF, 0x80, 0, 0, 9, 9, 9, 9, 9, 9});
  Node::Children children;
  children[0] = Node::solid({0, 0, 0, 5, 0, 0});
  children[7] = Node::deformed({1, 2, 3, 4, -1, -128, 0, 0}, all_faces(9));
  EXPECT_EQ(encode_cmap(Node::subdivided(children)), expected);
}

TEST(Cmap, RoundTripsAnyWorld) {
  check_property(100, [] {
    const Node world = any_edited_map().world;
    const Bytes file = encode_cmap(world);
    RC_ASSERT(file.size() == kCmapHeaderBytes + world.cmap_bytes());
    RC_ASSERT(encode_cmap(value_of(decode_cmap(file))) == file);
  });
}

TEST(Cmap, MergesEqualSiblingsOnLoad) {
  Bytes nodes{3};
  for (int child = 0; child < 8; ++child) append_bytes(nodes, Bytes{1, 4, 4, 4, 4, 4, 4});
  EXPECT_EQ(value_of(decode_cmap(cmap_with_nodes(nodes))), Node::solid(all_faces(4)));
}

TEST(Cmap, IsRefusedWhereverItIsCut) {
  const Bytes file = encode_cmap(edited({}, RegionEdit{EditOp::build, {{2, 2, 2}, {12, 8, 6}}, 3}));
  for (size_t size = 0; size < file.size(); ++size) {
    EXPECT_FALSE(decode_cmap(ByteView(file).first(size))) << size;
  }
}

TEST(Cmap, SaysWhatIsWrong) {
  const auto error_with = [](size_t offset, uint8_t byte) {
    Bytes file = encode_cmap({});
    file[offset] = byte;
    return error_of(decode_cmap(file));
  };
  EXPECT_THAT(error_with(0, 'X'), HasSubstr("not a .cmap"));
  EXPECT_THAT(error_with(4, 3), HasSubstr("version 3"));
  EXPECT_THAT(error_with(6, 11), HasSubstr("2^11"));
  EXPECT_THAT(error_with(32, 4), HasSubstr("unknown node type 4 at byte 32"));
  EXPECT_THAT(error_of(decode_cmap(cmap_with_nodes({0, 0}))), HasSubstr("stray bytes"));
  EXPECT_THAT(error_of(decode_cmap(cmap_with_nodes(Bytes(100'000, 3)))),
              HasSubstr("byte 41 divides a 2-unit cell"));
  EXPECT_THAT(error_of(decode_cmap(Bytes(kMaxCmapBytes + 1))), HasSubstr("32 MiB"));
}

class OriginalMaps : public testing::Test {
 protected:
  void SetUp() override {
    if (!original_data("original-default.cmap")) GTEST_SKIP() << "the original's files are absent";
  }
  static Bytes file(std::string_view name) { return file_bytes(*original_data(name)); }
  static Node world(std::string_view name) { return value_of(decode_cmap(file(name))); }
};

TEST_F(OriginalMaps, TheDefaultIsWrittenBackByteForByte) {
  const Node arena = world("original-default.cmap");
  EXPECT_EQ(encode_cmap(arena), file("original-default.cmap"));
  EXPECT_EQ(encode_cmap(arena).size(), 12'895U);
  EXPECT_EQ(solid_volume(arena), 6'164'480);
}

TEST_F(OriginalMaps, TheEditedOneMerges) {
  const Node arena = world("original-edited.cmap");
  EXPECT_EQ(encode_cmap(arena).size(), 41'945U);
  EXPECT_EQ(solid_volume(arena), 6'825'048);
}

TEST_F(OriginalMaps, TheEditsGiveTheSolidCellsOfTheEditedOne) {
  const Bytes script = file("original-edited.edits");
  const Node built =
      value_of(run_map_script(text_of(script), {world("original-default.cmap")})).world;
  EXPECT_EQ(encode_cmap(built).size(), 47'495U);
  const auto unpainted = [](Node arena) {
    for (int face = 0; face < kFaceCount; ++face) {
      arena = edited(arena, RegionEdit{EditOp::paint, Cube().box(), 0, Face(face)});
    }
    return arena;
  };
  EXPECT_EQ(unpainted(built), unpainted(world("original-edited.cmap")));
}

}  // namespace
}  // namespace qek::test
