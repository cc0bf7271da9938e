#include <gmock/gmock.h>

#include "server/database/backup.hpp"
#include "server/database/people_store.hpp"
#include "server/database/record_store.hpp"
#include "server/database/room_store.hpp"
#include "server/database/schema.hpp"
#include "tests/support/files.hpp"
#include "tests/support/results.hpp"

namespace qek::test {
namespace {

using database::RecordStore;
using testing::HasSubstr;

records::Changes adding(records::RecordId id) {
  return {"lane", {{{.id = id, .course = "lane", .name = "Ann", .splits = {1, 2}}, {3}, {4}}}};
}

TEST(Database, IsNotCreatedUntilThereIsARecord) {
  const ScratchFolder folder;
  RecordStore store(folder.path());
  EXPECT_TRUE(value_of(store.list("lane")).empty());
  EXPECT_FALSE(value_of(store.find(1, RecordStore::Want::run)));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Database, IsNotWrittenByAReaderWhileItIsEmpty) {
  const ScratchFolder folder;
  put_file(folder / database::kFileName, Bytes{});
  RecordStore store(folder.path());
  EXPECT_TRUE(value_of(store.list("lane")).empty());
  EXPECT_TRUE(value_of(database::RoomStore(folder.path()).list()).empty());
  EXPECT_TRUE(value_of(database::PeopleStore(folder.path()).load()).empty());
  EXPECT_EQ(file_bytes(folder / database::kFileName).size(), 0U);
  value_of(store.apply(adding(1)));
  EXPECT_EQ(value_of(store.list("lane")).size(), 1U);
}

TEST(Database, KeepsNothingOfAChangeThatFails) {
  const ScratchFolder folder;
  RecordStore store(folder.path());
  value_of(store.apply(adding(1)));
  value_of(store.apply(adding(3)));
  database::open_database(folder.path()).run("DROP TABLE runs");
  records::Changes changes = adding(5);
  changes.removed = {1};
  EXPECT_FALSE(store.apply(changes));
  EXPECT_EQ(value_of(store.list("lane")).size(), 2U);
}

TEST(Database, LeavesAloneAFileThatIsDamagedOrNewer) {
  const ScratchFolder folder;
  RecordStore store(folder.path());
  value_of(store.apply(adding(1)));
  database::open_database(folder.path()).run("INSERT INTO migrations VALUES (1000)");
  EXPECT_THAT(error_of(store.apply(adding(3))), HasSubstr("newer Qek"));

  const Bytes nonsense(4096, 'x');
  put_file(folder / database::kFileName, nonsense);
  EXPECT_THAT(error_of(store.list("lane")), HasSubstr("not a database"));
  EXPECT_FALSE(store.apply(adding(3)));
  EXPECT_EQ(file_bytes(folder / database::kFileName), nonsense);
}

TEST(Backup, HoldsWhatWasCommittedAndEveryOtherFile) {
  const ScratchFolder scratch;
  std::filesystem::create_directories(scratch / "maps/rooms/club");
  put_file(scratch / "maps/rooms/club/a.cmap", Bytes{1});
  put_file(scratch / "maps/.admin", Bytes{1});
  value_of(RecordStore(scratch / "maps").apply(adding(1)));
  database::Connection writer = database::open_database(scratch / "maps");
  writer.run("BEGIN");
  writer.run("DELETE FROM records");

  EXPECT_EQ(value_of(database::back_up(scratch / "maps", scratch / "copy")), 2U);
  EXPECT_EQ(file_bytes(scratch / "copy/rooms/club/a.cmap"), Bytes{1});
  EXPECT_EQ(value_of(RecordStore(scratch / "copy").list("lane")),
            std::vector{adding(1).added->record});
}

TEST(Backup, OverwritesNothingAndDoesNotCopyItself) {
  const ScratchFolder scratch;
  std::filesystem::create_directories(scratch / "maps");
  put_file(scratch / "taken", Bytes{1});
  const auto refusal = [&](std::string_view from, std::string_view to) {
    return error_of(database::back_up(scratch / from, scratch / to));
  };
  EXPECT_THAT(refusal("maps", "taken"), HasSubstr("there already"));
  EXPECT_THAT(refusal("maps", "maps/copy"), HasSubstr("inside"));
  EXPECT_THAT(refusal("none", "copy"), HasSubstr("cannot read"));
  EXPECT_THAT(refusal("maps", "no/such/copy"), HasSubstr("cannot create"));
}

}  // namespace
}  // namespace qek::test
