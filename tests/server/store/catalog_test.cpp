#include <gmock/gmock.h>

#include "library_user.hpp"
#include "maps/shipped.hpp"
#include "schemas/cmap.hpp"
#include "schemas/map_file.hpp"
#include "server/fleet/map_backend.hpp"
#include "server/library/memory_backend.hpp"
#include "tests/support/files.hpp"
#include "tests/support/postgres.hpp"

// What the library must do alike on every back end.
namespace qek::test {
namespace {

using namespace library;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

Map shipped_default() { return value_of(build_shipped_map("default")); }

class Catalog : public testing::TestWithParam<std::string> {
 protected:
  // `blank_maps` are saved before the library starts.
  LibraryUser start(int blank_maps = 0) {
    auto memory = std::make_shared<MemoryBackend>();
    memory->add("default", shipped_default());
    for (int i = 0; i < blank_maps; ++i) {
      memory->add(concat("map", i), {});
      if (GetParam() == "disk") put_file(folder_ / concat("map", i, ".cmap"), encode_cmap({}));
    }
    if (GetParam() == "disk") return user_of_folder({folder_.path()});
    const std::shared_ptr<Backend> backend = GetParam() == "memory" ? memory : in_database(*memory);
    auto maps = std::make_shared<MapLibrary>(*backend);
    return {backend, maps, value_of(maps->open("default").get())};
  }

 private:
  std::shared_ptr<Backend> in_database(const MemoryBackend& maps) {
    postgres_ = new_database();
    auto backend = std::make_shared<fleet::MapBackend>(
        *postgres_, fleet::MapBackendOptions{"main", *claim_for(*postgres_, "a", "main").lease});
    for (const auto& [name, map] : maps.saved()) value_of(backend->write(name, map));
    return backend;
  }

  std::shared_ptr<database::Postgres> postgres_;
  ScratchFolder folder_;
};

INSTANTIATE_TEST_SUITE_P(Backends, Catalog, testing::ValuesIn(with_postgres({"memory", "disk"})),
                         [](const auto& test) { return test.param; });

TEST_P(Catalog, AnswersInTheOriginalsWords) {
  LibraryUser user = start();
  EXPECT_EQ(user.save("default"), "saved 'default'");
  EXPECT_EQ(user.save("test"), "saved 'test'; edits still go to 'default'");
  EXPECT_THAT(user.names(), testing::ElementsAre("ascent", "default", "duel", "lesson", "odyssey",
                                                 "ricochet", "spire", "sprint", "test"));
  EXPECT_EQ(user.say(OpenMap{"test"}), "loaded 'test'");
  EXPECT_EQ(user.say(OpenMap{"nope"}), "error: no such map: 'nope'");
  EXPECT_EQ(user.save("a.b"), "error: save failed: invalid map name: 'a.b'");
  EXPECT_EQ(user.say(ResetDefaultMap{}), "map reset to default");
}

TEST_P(Catalog, NoRequestTakesAnInvalidName) {
  LibraryUser user = start();
  for (const std::string name : {"", "../default", "a/b", "a b"}) {
    EXPECT_THAT(user.save(name), HasSubstr("invalid map name"));
    for (const MapSwitch& request : std::vector<MapSwitch>{OpenMap{name}, CreateBlankMap{name},
                                                           ImportMap{name, encode_cmap({})}}) {
      EXPECT_THAT(user.say(request), HasSubstr("invalid map name"));
    }
  }
}

TEST_P(Catalog, EditsAfterASaveGoToTheCurrentMapAndNotTheCopy) {
  LibraryUser user = start();
  const Map copy = user.edit(SetRule{0, 100});
  user.save("copy");
  const Map later = user.edit(block_edit(1));
  EXPECT_EQ(user.load("copy"), copy);
  const Map edited_copy = user.edit(block_edit(2));
  EXPECT_EQ(user.load("default"), later);
  EXPECT_EQ(user.load("copy"), edited_copy);
}

TEST_P(Catalog, TwoMapsNeverDifferOnlyInCase) {
  LibraryUser user = start();
  user.save("Tower");
  EXPECT_THAT(user.save("tower"), HasSubstr("differs only in case from the map 'Tower'"));
  EXPECT_THAT(user.say(ImportMap{"DEFAULT", encode_cmap({})}), HasSubstr("differs only in case"));
  EXPECT_THAT(user.say(CreateBlankMap{"TOWER"}), HasSubstr("already a map called 'Tower'"));
  EXPECT_EQ(user.say(OpenMap{"tOWER"}), "loaded 'Tower'");
}

TEST_P(Catalog, SavingOverAMapKeepsEachOneThatItReplaces) {
  LibraryUser user = start();
  const std::string name(32, 'n');
  std::vector<Map> versions;
  for (int place = 0; place < 3; ++place) {
    versions.push_back(user.edit(block_edit(place)));
    EXPECT_THAT(user.save(name), StartsWith("saved"));
  }
  EXPECT_THAT(user.save(name), Not(HasSubstr("replaced")));
  EXPECT_EQ(user.load(name.substr(5) + "-bak1"), versions[0]);
  EXPECT_EQ(user.load(name.substr(5) + "-bak2"), versions[1]);
  EXPECT_EQ(user.load(name), versions[2]);
}

TEST_P(Catalog, NewmapBacksUpTheDefaultAndTouchesNoOtherMap) {
  LibraryUser user = start();
  const Map edited_default = user.edit(block_edit(0));
  user.say(CreateBlankMap{"mine"});
  EXPECT_EQ(user.current.map, Map{.bots = 0});
  const Map mine = user.edit(block_edit(1));
  EXPECT_EQ(user.say(ResetDefaultMap{}),
            "map reset to default; the map that it replaced is now 'default-bak1'");
  EXPECT_EQ(user.current.name, "default");
  EXPECT_EQ(user.current.map, shipped_default());
  EXPECT_EQ(user.load("default-bak1"), edited_default);
  EXPECT_EQ(user.load("mine"), mine);
}

TEST_P(Catalog, EachShippedMapCanBeEditedAndRestored) {
  LibraryUser user = start();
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
  LibraryUser user = start();
  const Map map = with_change({.bots = 7}, block_edit(0));
  EXPECT_EQ(user.say(ImportMap{"up", encode_map_download(map)}), "uploaded 'up'");
  EXPECT_EQ(user.current.map, map);
  EXPECT_THAT(user.say(ImportMap{"up", Bytes{'x'}}), StartsWith("error: upload failed: line 1"));
  EXPECT_EQ(user.load("up"), map);
  EXPECT_THAT(user.names(), Not(Contains("up-bak1")));
}

TEST_P(Catalog, HoldsAThousandMapsAndNoMore) {
  LibraryUser user = start(998);
  EXPECT_THAT(user.save("last"), StartsWith("saved"));
  EXPECT_THAT(user.save("extra"), HasSubstr("already 1000 saved maps"));
  EXPECT_THAT(user.say(CreateBlankMap{"extra"}), HasSubstr("already 1000"));
  EXPECT_THAT(user.save("map0"), HasSubstr("already 1000"));  // its backup has no room
  EXPECT_EQ(user.load("map0"), Map{});
  EXPECT_TRUE(user.try_edit(block_edit(0)));
}

TEST_P(Catalog, AChangeQueuedBehindALoadIsRefused) {
  LibraryUser user = start();
  const Map result = with_change(user.current.map, block_edit(0));
  const MapHandle old = user.current.handle;
  user.say(CreateBlankMap{"blank"});
  EXPECT_THAT(error_of(user.maps->log(old, {block_edit(0), {}, result}).get()),
              HasSubstr("has been replaced"));
  EXPECT_EQ(user.load("blank"), Map{.bots = 0});
}

TEST_P(Catalog, PublishingBacksUpWhatItReplacesAndLeavesTheOpenMapAlone) {
  LibraryUser user = start(1);
  const Map map = with_change({}, block_edit(0));
  EXPECT_EQ(value_of(user.maps->publish("map0", map).get()),
            "published 'map0'; the map that it replaced is now 'map0-bak1'");
  EXPECT_THAT(error_of(user.maps->publish("default", map).get()), HasSubstr("main room has"));
  EXPECT_THAT(error_of(user.maps->publish("DEFAULT", map).get()), HasSubstr("only in case"));
  EXPECT_THAT(error_of(user.maps->publish("../up", map).get()), HasSubstr("invalid map name"));
  EXPECT_EQ(user.load("map0"), map);
  EXPECT_EQ(user.load("map0-bak1"), Map{});
  EXPECT_EQ(user.load("default"), shipped_default());
}

TEST(MemoryLibrary, AFailedWriteRefusesTheRestOfItsBatchAndIsLeftOutOfASave) {
  MemoryBackend backend;
  backend.add("mine", {});
  MapLibrary maps(backend);
  const MapHandle handle = value_of(maps.open("mine").get()).handle;
  int writes = 0;
  backend.on_write = [&](const std::string&, const Map&) {
    return ++writes == 1 ? Result<>(fail("no room")) : Result<>();
  };
  const auto log = [&](const Map& before, int place, uint32_t batch) {
    const Map result = with_change(before, block_edit(place));
    return maps.log(handle, {.change = block_edit(place), .result = result, .batch = batch}).get();
  };
  EXPECT_THAT(error_of(log({}, 0, 1)), HasSubstr("no room"));
  EXPECT_THAT(error_of(log(with_change({}, block_edit(0)), 1, 1)), HasSubstr("no room"));
  value_of(maps.save(handle, "copy").get());
  EXPECT_TRUE(log({}, 2, 2));
  EXPECT_EQ(backend.saved().at("copy"), Map{});
  EXPECT_EQ(backend.saved().at("mine"), with_change({}, block_edit(2)));
}

TEST(MemoryLibrary, AShippedMapIsNotSavedUntilItIsEdited) {
  MemoryBackend backend;
  MapLibrary maps(backend);
  const OpenedMap opened = value_of(maps.open("default").get());
  EXPECT_TRUE(backend.saved().empty());
  const Map result = with_change(opened.map, block_edit(0));
  value_of(maps.log(opened.handle, {block_edit(0), {}, result}).get());
  EXPECT_EQ(backend.saved().at("default"), result);
}

}  // namespace
}  // namespace qek::test
