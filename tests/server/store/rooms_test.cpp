#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "library_user.hpp"
#include "maps/shipped.hpp"
#include "schemas/cmap.hpp"
#include "server/store/files/map_files.hpp"
#include "tests/support/files.hpp"

// The maps of rooms other than the main one, and the disk that they take.
namespace qek::test {
namespace {

namespace fs = std::filesystem;
using namespace library;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Rooms : public testing::Test {
 protected:
  Rooms() { restart({}); }

  void restart(store::RoomsDiskOptions options) {
    options.maps = maps;
    options.recordings = folder / "recordings";
    disk.emplace(options);
  }
  LibraryUser open(const std::string& room, const std::string& map = "") {
    return user_of(value_of(store::open_room_library({.room = room, .map = map, .disk = *disk})));
  }
  // As if the room had been given a file of this size.
  void fill(const std::string& room, size_t bytes) const {
    fs::create_directories(disk->maps_folder(room));
    put_file(disk->maps_folder(room) / "filler", Bytes(bytes));
  }

  ScratchFolder folder;
  const store::Path maps = folder / "maps";
  std::optional<store::RoomsDisk> disk;
};

TEST_F(Rooms, ARoomCopiesTheLibrarysMapAtItsFirstEditAndNeverWritesTheLibrary) {
  LibraryUser main = user_of_folder({maps, "duel"});
  const Map in_library = main.edit(block_edit(0));
  Map edited;
  {
    LibraryUser room = open("club", "spire");
    EXPECT_EQ(room.load("DUEL"), in_library);
    EXPECT_FALSE(disk->has_own_map("club"));
    EXPECT_THAT(value_of(store::saved_map_names(maps / "rooms/club")), IsEmpty());
    edited = room.edit(block_edit(1));
    EXPECT_TRUE(disk->has_own_map("club"));
    room.save("ours");
  }
  EXPECT_THAT(main.names(), Not(Contains("ours")));
  EXPECT_EQ(open("other", "duel").current.map, in_library);

  restart({});
  EXPECT_TRUE(disk->has_own_map("club"));
  EXPECT_FALSE(disk->has_own_map("other"));
  LibraryUser room = open("club");
  EXPECT_EQ(room.current.map, edited);
  EXPECT_THAT(room.say(RestoreShippedMap{"duel"}), HasSubstr("is now 'duel-bak1'"));
  EXPECT_EQ(room.current.map, in_library);
  EXPECT_EQ(open("other").current.name, "duel");
}

TEST_F(Rooms, ABadNameOpensNothing) {
  EXPECT_THAT(error_of(store::open_room_library({.room = "../up", .disk = *disk})),
              HasSubstr("invalid room name"));
  EXPECT_THAT(error_of(store::open_room_library({.room = "a", .map = "nope", .disk = *disk})),
              HasSubstr("no such map"));
  EXPECT_THAT(open("a").say(RestoreShippedMap{"../maps/default"}), HasSubstr("invalid map name"));
}

TEST_F(Rooms, AMapThatIsBeingWrittenIsReadWholeAndCurrent) {
  constexpr int kEdits = 60;
  LibraryUser main = user_of_folder({maps, "duel"});
  std::vector<Map> versions{main.current.map};
  for (int i = 0; i < kEdits; ++i) versions.push_back(with_change(versions.back(), block_edit(i)));
  std::atomic<int> logged = 0;
  const std::jthread editor([&] {
    for (; logged < kEdits; ++logged) {
      main.edit(block_edit(logged));
      main.save("duel");  // rewrites the .cmap
    }
  });
  while (logged < kEdits) {
    const int at_least = logged;
    const Result<Map> read = disk->library().read("duel");
    if (!read && read.error().ends_with("try again")) continue;
    ASSERT_NE(std::find(versions.begin() + at_least, versions.end(), value_of(read)),
              versions.end());
  }
  EXPECT_EQ(disk->library().version_of("duel"), replay::hash_course(versions.back()));
  EXPECT_EQ(disk->library().version_of("nope"), std::nullopt);
}

TEST_F(Rooms, ARoomHasTwentyMapsOfItsOwn) {
  LibraryUser room = open("club");
  for (size_t i = 0; i < store::kMaxRoomMaps; ++i) {
    ASSERT_THAT(room.say(CreateBlankMap{concat("map", i)}), HasSubstr("started"));
  }
  EXPECT_THAT(room.save("one-more"), HasSubstr("already 20 saved maps"));
  EXPECT_TRUE(room.try_edit(block_edit(0)));
}

TEST_F(Rooms, AFullRoomRefusesWritesAndKeepsWhatItHas) {
  const Map kept = open("club").edit(block_edit(0));
  fill("club", 2 << 20);
  restart({.room_bytes = 2 << 20});
  LibraryUser room = open("club");
  EXPECT_THAT(error_of(room.try_edit(block_edit(1))), HasSubstr("2 MiB of disk that a room may"));
  EXPECT_THAT(room.save("copy"), HasSubstr("that a room may take"));
  EXPECT_EQ(room.load("default"), kept);
  EXPECT_TRUE(disk->check_space_for_another());
  fill("club", 0);
  EXPECT_TRUE(room.try_edit(block_edit(1)));
}

TEST_F(Rooms, PastTheBudgetOnlySmallRoomsGoOnAndRemovingARoomMakesSpace) {
  for (const std::string room : {"large", "larger"}) fill(room, 2 << 20);
  fill("small", 0);
  restart({.budget_bytes = 3 << 20});
  EXPECT_THAT(error_of(disk->check_space_for_another()), HasSubstr("--rooms-budget"));
  LibraryUser large = open("large");
  EXPECT_THAT(error_of(large.try_edit(block_edit(0))), HasSubstr("--rooms-budget"));
  EXPECT_TRUE(open("small").try_edit(block_edit(0)));

  disk->remove("larger");
  open("larger");  // waits for that
  EXPECT_TRUE(disk->check_space_for_another());
  EXPECT_TRUE(large.try_edit(block_edit(0)));
}

TEST_F(Rooms, ARoomThatIsRemovedWhileOpenGoesOnceItClosesAndItsNameStartsAfresh) {
  fs::create_directories(disk->recordings_folder("club"));
  {
    LibraryUser room = open("club", "duel");
    room.edit(block_edit(0));
    disk->remove("club");
    EXPECT_FALSE(disk->has_own_map("club"));
    room.edit(block_edit(1));
  }
  EXPECT_EQ(open("club", "duel").current.map, value_of(build_shipped_map("duel")));
  EXPECT_FALSE(fs::exists(disk->recordings_folder("club")));
  disk.reset();
  EXPECT_THAT(store::entries_of(maps / "rooms"), ElementsAre(maps / "rooms/club"));
}

TEST(RecordingPool, DeletesTheOldestOfAnyRoomButNoneThatIsOpenOrRenamed) {
  const ScratchFolder folder;
  std::vector<store::OpenRecording> files;
  for (const std::string_view room : {"open", "kept", "b", "a", "b"}) {
    const auto age = std::chrono::hours(10 - files.size());
    files.push_back(value_of(store::OpenRecording::create(folder / room, 0)));
    value_of(files.back().append(Bytes(1000)));
    fs::last_write_time(files.back().path(), fs::file_time_type::clock::now() - age);
    if (room != "open") value_of(std::move(files.back()).close());
  }
  fs::rename(files[1].path(), folder / "kept/final.qekr");

  store::RecordingPool pool(folder.path(), 4200);
  EXPECT_TRUE(pool.take(500));
  EXPECT_FALSE(fs::exists(files[2].path()));
  EXPECT_TRUE(fs::exists(files[3].path()) && fs::exists(files[4].path()));
  EXPECT_THAT(error_of(pool.take(3500)), HasSubstr("disk budget"));
  EXPECT_TRUE(fs::exists(files[0].path()) && fs::exists(folder / "kept/final.qekr"));
}

}  // namespace
}  // namespace qek::test
