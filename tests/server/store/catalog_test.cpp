#include <gmock/gmock.h>

#include "maps/shipped.hpp"
#include "schemas/cmap.hpp"
#include "schemas/map_file.hpp"
#include "server/host/memory_store.hpp"
#include "store_user.hpp"
#include "tests/support/files.hpp"

// What both stores must do alike.
namespace qek::test {
namespace {

using namespace host;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

Map shipped_default() { return value_of(build_shipped_map("default")); }

class Catalog : public testing::TestWithParam<std::string> {
 protected:
  // `blank_maps` are saved before the store starts.
  StoreUser start(int blank_maps = 0) {
    auto memory = std::make_unique<MemoryStore>();
    memory->add("default", shipped_default());
    for (int i = 0; i < blank_maps; ++i) {
      memory->add(concat("map", i), {});
      if (GetParam() == "disk") put_file(folder_ / concat("map", i, ".cmap"), encode_cmap({}));
    }
    if (GetParam() == "disk") return user_of_folder({folder_.path()});
    const NamedMap map = value_of(memory->start("default"));
    return {std::move(memory), map};
  }

 private:
  ScratchFolder folder_;
};

INSTANTIATE_TEST_SUITE_P(Stores, Catalog, testing::Values("memory", "disk"),
                         [](const auto& test) { return test.param; });

TEST_P(Catalog, AnswersInTheOriginalsWords) {
  StoreUser user = start();
  EXPECT_EQ(user.say(SaveMap{"default"}), "saved 'default'");
  EXPECT_EQ(user.say(SaveMap{"test"}), "saved 'test'; edits still go to 'default'");
  EXPECT_THAT(user.say(ListMaps{}), testing::MatchesRegex("maps: (.*, )?default, (.*, )?test"));
  EXPECT_EQ(user.say(OpenMap{"test"}), "loaded 'test'");
  EXPECT_EQ(user.say(OpenMap{"nope"}), "error: no such map: 'nope'");
  EXPECT_EQ(user.say(SaveMap{"a.b"}), "error: save failed: invalid map name: 'a.b'");
  EXPECT_EQ(user.say(ResetDefaultMap{}), "map reset to default");
}

TEST_P(Catalog, NoRequestTakesAnInvalidName) {
  StoreUser user = start();
  for (const std::string name : {"", "../default", "a/b", "a b"}) {
    for (const StoreRequest& request :
         std::vector<StoreRequest>{SaveMap{name}, OpenMap{name}, CreateBlankMap{name},
                                   ImportMap{name, encode_cmap({})}}) {
      EXPECT_THAT(user.say(request), HasSubstr("invalid map name"));
    }
  }
}

TEST_P(Catalog, EditsAfterASaveGoToTheCurrentMapAndNotTheCopy) {
  StoreUser user = start();
  const Map copy = user.edit(SetRule{0, 100});
  user.say(SaveMap{"copy"});
  const Map later = user.edit(block_edit(1));
  EXPECT_EQ(user.load("copy"), copy);
  const Map edited_copy = user.edit(block_edit(2));
  EXPECT_EQ(user.load("default"), later);
  EXPECT_EQ(user.load("copy"), edited_copy);
}

TEST_P(Catalog, TwoMapsNeverDifferOnlyInCase) {
  StoreUser user = start();
  user.say(SaveMap{"Tower"});
  EXPECT_THAT(user.say(SaveMap{"tower"}), HasSubstr("differs only in case from the map 'Tower'"));
  EXPECT_THAT(user.say(ImportMap{"DEFAULT", encode_cmap({})}), HasSubstr("differs only in case"));
  EXPECT_THAT(user.say(CreateBlankMap{"TOWER"}), HasSubstr("already a map called 'Tower'"));
  EXPECT_EQ(user.say(OpenMap{"tOWER"}), "loaded 'Tower'");
}

TEST_P(Catalog, SavingOverAMapKeepsEachOneThatItReplaces) {
  StoreUser user = start();
  const std::string name(32, 'n');
  std::vector<Map> versions;
  for (int place = 0; place < 3; ++place) {
    versions.push_back(user.edit(block_edit(place)));
    EXPECT_THAT(user.say(SaveMap{name}), StartsWith("saved"));
  }
  EXPECT_THAT(user.say(SaveMap{name}), Not(HasSubstr("replaced")));
  EXPECT_EQ(user.load(name.substr(5) + "-bak1"), versions[0]);
  EXPECT_EQ(user.load(name.substr(5) + "-bak2"), versions[1]);
  EXPECT_EQ(user.load(name), versions[2]);
}

TEST_P(Catalog, NewmapBacksUpTheDefaultAndTouchesNoOtherMap) {
  StoreUser user = start();
  const Map edited_default = user.edit(block_edit(0));
  user.say(CreateBlankMap{"mine"});
  EXPECT_EQ(user.current.map, Map{});
  const Map mine = user.edit(block_edit(1));
  EXPECT_EQ(user.say(ResetDefaultMap{}),
            "map reset to default; the map that it replaced is now 'default-bak1'");
  EXPECT_EQ(user.current.name, "default");
  EXPECT_EQ(user.current.map, shipped_default());
  EXPECT_EQ(user.load("default-bak1"), edited_default);
  EXPECT_EQ(user.load("mine"), mine);
}

TEST_P(Catalog, EachShippedMapCanBeEditedAndRestored) {
  StoreUser user = start();
  for (const ShippedMap& shipped : shipped_maps()) {
    const std::string name(shipped.name);
    const Map original = user.load(name);
    EXPECT_EQ(original, value_of(build_shipped_map(name)));
    const Map changed = user.edit(block_edit(0, EditOp::build, 200));
    EXPECT_EQ(user.load(name), changed);
    EXPECT_THAT(user.say(RestoreShippedMap{name}), StartsWith("restored"));
    EXPECT_EQ(user.current.map, original);
    EXPECT_EQ(user.load(name + "-bak1"), changed);
  }
  EXPECT_THAT(user.say(RestoreShippedMap{"default-bak1"}), HasSubstr("no shipped map"));
}

TEST_P(Catalog, AnUploadBecomesCurrentAndABadOneChangesNothing) {
  StoreUser user = start();
  const Map map = with_change({.bots = 7}, block_edit(0));
  EXPECT_EQ(user.say(ImportMap{"up", encode_map_download(map)}), "uploaded 'up'");
  EXPECT_EQ(user.current.map, map);
  EXPECT_THAT(user.say(ImportMap{"up", Bytes{'x'}}), StartsWith("error: upload failed: line 1"));
  EXPECT_EQ(user.load("up"), map);
  EXPECT_THAT(value_of(user.ask(ListMaps{})).names, Not(Contains("up-bak1")));
}

TEST_P(Catalog, HoldsAThousandMapsAndNoMore) {
  StoreUser user = start(998);
  EXPECT_THAT(user.say(SaveMap{"last"}), StartsWith("saved"));
  EXPECT_THAT(user.say(SaveMap{"extra"}), HasSubstr("already 1000 saved maps"));
  EXPECT_THAT(user.say(CreateBlankMap{"extra"}), HasSubstr("already 1000"));
  EXPECT_THAT(user.say(SaveMap{"map0"}), HasSubstr("already 1000"));  // its backup has no room
  EXPECT_EQ(user.load("map0"), Map{});
  EXPECT_TRUE(user.try_edit(block_edit(0)));
}

TEST_P(Catalog, AChangeQueuedBehindALoadIsRefused) {
  StoreUser user = start();
  const Map result = with_change(user.current.map, block_edit(0));
  user.say(CreateBlankMap{"blank"});
  EXPECT_THAT(user.say(LogChange{block_edit(0), {}, result}), HasSubstr("has been replaced"));
  EXPECT_EQ(user.load("blank"), Map{});
}

TEST_P(Catalog, EncodesAWorld) {
  StoreUser user = start();
  const Node world = user.current.map.world;
  Bytes map_full{0x0A};
  append_bytes(map_full, encode_cmap(world));
  EXPECT_EQ(value_of(user.ask(EncodeWorld{world})).map_packet, map_full);
}

TEST(MemoryStore, AFailedWriteRefusesTheRestOfItsBatch) {
  MemoryStore store;
  store.add("mine", {});
  value_of(store.start("mine"));
  int writes = 0;
  store.on_write = [&](const std::string&, const Map&) {
    return ++writes == 1 ? Result<>(fail("no room")) : Result<>();
  };
  const Map first = with_change({}, block_edit(0));
  store.submit(LogChange{block_edit(0), {}, first, 1});
  store.submit(LogChange{block_edit(1), {}, with_change(first, block_edit(1)), 1});
  store.submit(LogChange{block_edit(2), {}, with_change({}, block_edit(2)), 2});
  EXPECT_THAT(error_of(*store.poll()), HasSubstr("no room"));
  EXPECT_THAT(error_of(*store.poll()), HasSubstr("no room"));
  EXPECT_TRUE(*store.poll());
  EXPECT_FALSE(store.poll());
  EXPECT_EQ(store.saved().at("mine"), with_change({}, block_edit(2)));
}

TEST(MemoryStore, AShippedMapIsNotSavedUntilItIsEdited) {
  MemoryStore store;
  const Map map = value_of(store.start("default")).map;
  EXPECT_TRUE(store.saved().empty());
  store.submit(LogChange{block_edit(0), {}, with_change(map, block_edit(0))});
  EXPECT_EQ(store.saved().at("default"), with_change(map, block_edit(0)));
}

}  // namespace
}  // namespace qek::test
