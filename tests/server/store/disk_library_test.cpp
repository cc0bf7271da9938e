#include <gmock/gmock.h>

#include <thread>

#include "library_user.hpp"
#include "maps/shipped.hpp"
#include "replay/edit_log.hpp"
#include "schemas/cmap.hpp"
#include "server/store/files/map_files.hpp"
#include "server/store/maps/disk_backend.hpp"
#include "tests/support/file_size_limit.hpp"
#include "tests/support/files.hpp"
#include "tests/support/slopes.hpp"

namespace qek::test {
namespace {

namespace fs = std::filesystem;
using namespace library;
using testing::Contains;
using testing::HasSubstr;

class DiskLibrary : public testing::Test {
 protected:
  // The log may be read once the library is gone.
  LibraryUser boot(const std::string& map = "") {
    return user_of_folder({folder.path(), map, [this](std::string_view line) { log += line; }});
  }
  Map booted_map() { return boot().current.map; }

  // Leaves the folder as a kill would: the changes are in the log, and not yet in the other files.
  Map crash_after(const std::vector<MapChange>& changes) {
    boot();
    store::DiskBackend backend(folder.path(), [](std::string_view) {});
    value_of(backend.lock());
    Map map = value_of(backend.open("default")).map;
    for (const MapChange& change : changes) {
      map = with_change(map, change);
      value_of(backend.append("default", {change, {}, map}));
    }
    return map;
  }

  std::vector<Bytes> all_files() const {
    std::vector<Bytes> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
      if (entry.is_regular_file()) files.push_back(file_bytes(entry));
    }
    return files;
  }
  Map map_in_files() const { return value_of(store::load_map(cmap)); }
  replay::EditLogVerdict verify_log() const {
    return replay::verify_edit_log(value_of(replay::file_source(qekl)));
  }

  ScratchFolder folder;
  fs::path cmap = folder / "default.cmap";
  fs::path cfg = folder / "default.cfg";
  fs::path qekl = folder / "default.qekl";
  std::string log;
};

TEST_F(DiskLibrary, TheFirstBootWritesTheDefaultArena) {
  EXPECT_EQ(booted_map(), value_of(build_shipped_map("default")));
  EXPECT_EQ(map_in_files(), value_of(build_shipped_map("default")));
  EXPECT_EQ(log, "");
}

TEST_F(DiskLibrary, StoppingSavesEveryRequestAndTheNextBootResumes) {
  const Map expected = with_change(with_change({.bots = 0}, block_edit(0)), SetRule{0, 99});
  {
    LibraryUser user = boot();
    user.say(CreateBlankMap{"mine"});
    user.maps->log(user.current.handle,
                   LogChange{block_edit(0), {}, with_change({.bots = 0}, block_edit(0))});
    user.maps->log(user.current.handle, LogChange{SetRule{0, 99}, {}, expected});
  }
  EXPECT_EQ(value_of(store::load_map(folder / "mine.cmap")), expected);
  EXPECT_EQ(booted_map(), expected);
  EXPECT_EQ(boot("default").current.name, "default");
  EXPECT_EQ(log, "");
}

TEST_F(DiskLibrary, TheCmapCatchesUpByItself) {
  LibraryUser user = boot();
  const Map map = user.edit(block_edit(0));
  for (int tries = 0; tries < 6000 && map_in_files() != map; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  EXPECT_EQ(map_in_files(), map);
}

TEST_F(DiskLibrary, ABootReplaysWhatTheFilesLack) {
  const Map map = crash_after({block_edit(0), SetRule{0, 99}, SetSpawns{{{{1, 2, 3}, 4}}}});
  ASSERT_NE(map_in_files(), map);
  EXPECT_EQ(booted_map(), map);
  EXPECT_EQ(map_in_files(), map);
  EXPECT_EQ(verify_log().edits, 3U);
}

TEST_F(DiskLibrary, TheCmapTakesAnEditBetweenSlopesWithOneHash) {
  const auto placing = [](const Node& slope) { return Patch{{{{{64, 512, 64}, 64}, slope}}}; };
  boot().edit(placing(low_slope()));
  const Map stopped = boot().edit(placing(high_slope()));
  EXPECT_EQ(map_in_files(), stopped);

  const Map crashed = crash_after({placing(low_slope())});
  EXPECT_EQ(booted_map(), crashed);
  EXPECT_EQ(map_in_files(), crashed);
}

TEST_F(DiskLibrary, ALogOfAnEarlierSimulationVersionCountsButTakesNoMoreEdits) {
  const Map map = crash_after({block_edit(0)});
  Bytes older;
  replay::append_file_header(older, replay::kEditLogFormat, kSimVersion - 1);
  append_bytes(older, ByteView(file_bytes(qekl)).subspan(older.size()));
  value_of(store::replace_file(qekl, older));

  EXPECT_EQ(boot().edit(block_edit(1)), with_change(map, block_edit(1)));
  EXPECT_EQ(verify_log().edits, 1U);
  EXPECT_THAT(all_files(), Contains(older));
}

TEST_F(DiskLibrary, HalfAnEditIsDroppedAndTheLogGoesOn) {
  const Map first = crash_after({block_edit(0)});
  crash_after({block_edit(1)});
  fs::resize_file(qekl, fs::file_size(qekl) - 5);
  EXPECT_EQ(boot().edit(block_edit(2)), with_change(first, block_edit(2)));
  EXPECT_TRUE(verify_log().is_ok());
  EXPECT_EQ(verify_log().edits, 2U);
}

TEST_F(DiskLibrary, ACrashBetweenTheWritesOfACheckpointLosesNothing) {
  const Map middle = crash_after({block_edit(0), SetRule{0, 99}});
  const Map last = with_change(middle, block_edit(1));
  Bytes logged = file_bytes(qekl);
  replay::append_logged_edit(logged, {.change = block_edit(1), .world_hash = last.world.hash()});
  put_file(qekl, logged);
  value_of(store::save_map(cmap, middle));
  EXPECT_EQ(booted_map(), last);
  EXPECT_EQ(log, "");
}

TEST_F(DiskLibrary, ACrashWhileAMapIsReplacedGivesTheNewOneWhole) {
  const Map old = boot().edit(SetRule{0, 99});
  const Map uploaded = with_change({.bots = 7}, block_edit(0));
  const store::MapPaths paths(folder.path(), "default");
  const LogLine unheard = [](std::string_view) {};
  store::LogHistory history(folder / "history", store::kDefaultHistoryBytes, unheard);
  store::Journal journal(paths, read_map_files(paths), uploaded, history, unheard);
  value_of(journal.start_log(store::LogHistory::Keeping::for_good));
  ASSERT_EQ(map_in_files(), old);
  EXPECT_EQ(booted_map(), uploaded);
}

TEST_F(DiskLibrary, ADamagedCmapIsRecoveredFromTheLogAndKept) {
  const Map map = boot().edit(block_edit(0));
  Bytes cut = file_bytes(cmap);
  cut.resize(cut.size() / 2);
  for (const Bytes& damaged : {cut, Bytes(), Bytes(100, 'x')}) {
    put_file(cmap, damaged);
    EXPECT_EQ(booted_map(), map);
    EXPECT_EQ(map_in_files(), map);
    EXPECT_THAT(all_files(), Contains(damaged));
  }
  EXPECT_THAT(log, HasSubstr("default.cmap: the map is cut short"));
  EXPECT_THAT(log, HasSubstr(".damaged"));
}

TEST_F(DiskLibrary, TheLogAloneGivesTheWholeMap) {
  const Map map = boot().edit(block_edit(0));
  fs::remove(cmap);
  fs::remove(cfg);
  EXPECT_EQ(booted_map(), map);
  EXPECT_EQ(map_in_files(), map);
}

TEST_F(DiskLibrary, DeletingTheCfgGivesTheDefaultRules) {
  const Map map = boot().edit(SetRule{0, 99});
  fs::remove(cfg);
  EXPECT_EQ(booted_map(), Map{map.world});
}

TEST_F(DiskLibrary, AnEditIsDueToBeSyncedWithinASecond) {
  store::DiskBackend backend(folder.path(), [](std::string_view) {});
  value_of(backend.lock().and_then([&] { return backend.write("mine", {}); }));
  value_of(backend.open("mine"));
  const store::Clock::time_point began = store::Clock::now();
  EXPECT_EQ(backend.maintain(began), began + std::chrono::seconds(1));
  value_of(backend.append("mine", {block_edit(0), {}, with_change({}, block_edit(0))}));
  EXPECT_LE(backend.maintain(began), store::Clock::now() + std::chrono::milliseconds(500));
}

TEST_F(DiskLibrary, ADamagedCfgIsRecoveredFromTheLogAndKept) {
  const Map map = boot().edit(SetRule{0, 99});
  put_file(cfg, bytes_of("bots 1\nrule gravty 5\n"));
  const Bytes typed = file_bytes(cfg);
  EXPECT_EQ(booted_map(), map);
  EXPECT_THAT(log, HasSubstr("default.cfg: line 2"));
  EXPECT_THAT(all_files(), Contains(typed));
}

TEST_F(DiskLibrary, ADamagedMapWithNoLogIsRefusedAndLeftAlone) {
  const Bytes damaged{'C', 'M', 'A', 'P'};
  put_file(cmap, damaged);
  EXPECT_THAT(error_of(store::open_disk_library({folder.path()})), HasSubstr("cut short"));
  EXPECT_THAT(all_files(), testing::UnorderedElementsAre(damaged, Bytes())) << "and the lock";
}

TEST_F(DiskLibrary, SavingOverADamagedMapKeepsBothItsFiles) {
  const Bytes damaged{'C', 'M', 'A', 'P'};
  put_file(folder / "old.cmap", damaged);
  put_file(folder / "old.cfg", bytes_of("bots 7"));
  const Bytes settings = file_bytes(folder / "old.cfg");
  LibraryUser user = boot();
  EXPECT_THAT(user.say(OpenMap{"old"}), HasSubstr("load failed"));
  const Map map = user.edit(block_edit(0));
  user.save("old");
  EXPECT_EQ(user.load("old"), map);
  EXPECT_THAT(all_files(), testing::IsSupersetOf({damaged, settings}));
}

TEST_F(DiskLibrary, ADamagedLogGivesItsGoodEditsAndIsKept) {
  const Map map = crash_after({block_edit(0), block_edit(1)});
  Bytes damaged = file_bytes(qekl);
  damaged[damaged.size() - 10] ^= 1;
  put_file(qekl, damaged);
  EXPECT_EQ(booted_map(), with_change(map, block_edit(1, EditOp::carve)));
  EXPECT_THAT(log, HasSubstr("default.qekl: damaged at byte"));
  EXPECT_THAT(all_files(), Contains(damaged));
  EXPECT_TRUE(verify_log().is_ok());
}

TEST_F(DiskLibrary, AGoodCmapOutlivesAnyDamageToItsLog) {
  const Map map = boot().edit(block_edit(0));
  const Bytes whole = file_bytes(qekl);
  for (const size_t offset : {size_t{0}, size_t{40}, whole.size() - 60, whole.size() - 1}) {
    Bytes damaged = whole;
    damaged[offset] ^= 1;
    put_file(qekl, damaged);
    EXPECT_EQ(booted_map(), map) << offset;
  }
}

TEST_F(DiskLibrary, ACmapReplacedByHandWinsAndTheLogIsSetAside) {
  crash_after({block_edit(0)});
  const Bytes old_log = file_bytes(qekl);
  const Node world = edited({}, block_edit(9));
  put_file(cmap, encode_cmap(world));
  EXPECT_EQ(booted_map().world, world);
  EXPECT_THAT(all_files(), Contains(old_log));
  EXPECT_EQ(verify_log().final_hash, world.hash());
}

TEST_F(DiskLibrary, AnOlderCmapPutBackByHandWinsToo) {
  const Map original = booted_map();
  boot().edit(block_edit(0));
  put_file(cmap, encode_cmap(original.world));
  EXPECT_EQ(booted_map(), original);
}

TEST_F(DiskLibrary, ACfgEditedByHandWinsAndKeepsItsComments) {
  const Map crashed = crash_after({block_edit(0)});
  const std::string typed = "# mine\nbots 7\n";
  put_file(cfg, bytes_of(typed));
  const Map map = boot().edit(block_edit(1));
  EXPECT_EQ(map, with_change({.world = crashed.world, .bots = 7}, block_edit(1)));
  EXPECT_EQ(text_of(file_bytes(cfg)), typed);
}

TEST_F(DiskLibrary, ACmapReplacedWhileItIsPlayedIsLoadedOrKept) {
  const Bytes first = encode_cmap(edited({}, block_edit(8)));
  const Bytes second = encode_cmap(edited({}, block_edit(9)));
  {
    LibraryUser user = boot();
    value_of(store::replace_file(cmap, first));
    EXPECT_EQ(encode_cmap(user.load("default").world), first);
    value_of(store::replace_file(cmap, second));
    user.edit(block_edit(0));
  }
  EXPECT_NE(file_bytes(cmap), second);
  EXPECT_THAT(all_files(), Contains(second));
}

TEST_F(DiskLibrary, ALogDeletedWhileItIsWrittenIsStartedAgain) {
  LibraryUser user = boot();
  fs::remove(qekl);
  const Map map = user.edit(block_edit(0));
  EXPECT_EQ(verify_log().final_hash, map.world.hash());
}

TEST_F(DiskLibrary, AFailedWriteRefusesTheEditAndLeavesTheLogWhole) {
  Map map;
  {
    LibraryUser user = boot();
    {
      const FileSizeLimit limit(fs::file_size(qekl) + 20);
      EXPECT_THAT(error_of(user.try_edit(block_edit(0))), HasSubstr("File too large"));
    }
    map = user.edit(block_edit(1));
  }
  EXPECT_TRUE(verify_log().is_ok());
  EXPECT_EQ(verify_log().edits, 1U);
  EXPECT_EQ(booted_map(), map);
}

TEST_F(DiskLibrary, AFailedNewmapLeavesEveryFileAsItWas) {
  boot().edit(block_edit(0));
  const std::vector<Bytes> before = all_files();
  {
    LibraryUser user = boot();
    const FileSizeLimit limit(20);
    EXPECT_THAT(user.say(ResetDefaultMap{}), HasSubstr("newmap failed"));
  }
  EXPECT_THAT(all_files(), testing::UnorderedElementsAreArray(before));
}

TEST_F(DiskLibrary, WithNoFolderPlayGoesOnAndEditsAreRefused) {
  put_file(folder / "file", {});
  LibraryUser user = user_of_folder({folder / "file" / "maps"});
  EXPECT_EQ(user.current.map, value_of(build_shipped_map("default")));
  EXPECT_THAT(error_of(user.try_edit(block_edit(0))), HasSubstr("cannot make"));
}

TEST_F(DiskLibrary, ASecondLibraryOnTheFolderIsRefused) {
  const LibraryUser first = boot();
  EXPECT_THAT(error_of(store::open_disk_library({folder / "."})), HasSubstr("another server"));
}

TEST_F(DiskLibrary, ALongLogIsRotatedAndItsHistoryKept) {
  Map map;
  uint32_t edits = 0;
  {
    LibraryUser user = boot();
    for (; !fs::exists(folder / "history"); ++edits) {
      ASSERT_LT(edits, 1000U);
      map = user.edit(RegionEdit{EditOp(1 - edits % 2), {{0, 1000, 0}, {1024, 1008, 1024}}});
    }
  }
  const fs::path old = *fs::directory_iterator(folder / "history");
  EXPECT_EQ(replay::verify_edit_log(value_of(replay::file_source(old))).edits + verify_log().edits,
            edits);
  EXPECT_LE(verify_log().edits, 1U);
  EXPECT_EQ(booted_map(), map);
}

}  // namespace
}  // namespace qek::test
