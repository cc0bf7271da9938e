#include <gmock/gmock.h>

#include <future>

#include "replay/edit_log.hpp"
#include "server/fleet/map_backend.hpp"
#include "server/fleet/recordings.hpp"
#include "server/fleet/shared_stores.hpp"
#include "server/people/registry.hpp"
#include "tests/support/files.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/postgres.hpp"

// What happens when several servers use one database.
namespace qek::test {
namespace {

using namespace fleet;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class SharedDatabase : public testing::TestWithParam<std::string> {
 protected:
  int64_t number(std::string_view sql) const {
    Connection connection = postgres->open();
    return value_of(connection.checked(connection.number(sql)));
  }
  void run(std::string_view sql) const { number(sql); }
  void lapse() const { run("UPDATE servers SET seen_at = now() - interval '1 hour'"); }
  // As if every server went on reporting, however slow the test is.
  void keep_alive() const {
    run("CREATE FUNCTION alive() RETURNS trigger LANGUAGE plpgsql AS"
        " 'BEGIN NEW.seen_at = ''infinity''; RETURN NEW; END'");
    run("CREATE TRIGGER alive BEFORE INSERT OR UPDATE ON servers FOR EACH ROW"
        " EXECUTE FUNCTION alive()");
  }

  // The maps of the room "den", with "yard" open.
  std::unique_ptr<MapBackend> open_yard(const std::string& server, MapBackendOptions options = {}) {
    options.room = "den";
    options.lease = claim_for(*postgres, server, "den").lease.value();
    auto maps = std::make_unique<MapBackend>(*postgres, options);
    if (value_of(maps->names()).empty()) value_of(maps->write("yard", {}));
    value_of(maps->open("yard"));
    return maps;
  }
  static Result<> edit(MapBackend& maps, int block, int64_t work = 0) {
    Map map = maps.latest("yard");
    WorkBudget budget;
    apply_change(map, block_edit(block), budget);
    return maps.append("yard", {block_edit(block), {"Ann", 7}, map, work});
  }
  Map stored_yard() const { return value_of(replay_map(*postgres, "den", "yard")).recovered.map; }
  std::vector<StoredFile> files(std::string_view kind) const {
    Connection connection = postgres->open();
    return files_of(connection, "den", kind);
  }

  const std::shared_ptr<Postgres> postgres = new_database();
};

GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(SharedDatabase);
INSTANTIATE_TEST_SUITE_P(In, SharedDatabase, testing::ValuesIn(with_postgres({})),
                         [](const auto& test) { return test.param; });

TEST_P(SharedDatabase, OneOfManyWhoClaimARoomAtOnceGetsIt) {
  keep_alive();
  for (int round = 0; round < 30; ++round) {
    const std::string room = concat("room", round);
    // It is new, asleep, or held by a server that has gone.
    if (round % 3 > 0) {
      run(concat("INSERT INTO leases (room, server) VALUES ('", room, "', '",
                 round % 3 == 1 ? "" : "gone", "')"));
    }
    std::map<std::string, std::future<Claim>> claims;
    for (const std::string server : {"a", "b", "c", "d"}) {
      claims[server] = std::async(std::launch::async, claim_for, std::ref(*postgres), server, room);
    }
    std::vector<std::string> winners;
    std::set<std::string> holders;
    for (auto& [server, pending] : claims) {
      const Claim claim = pending.get();
      if (claim.lease) winners.push_back(server);
      holders.insert(claim.lease ? "at " + server : claim.holder);
    }
    ASSERT_THAT(winners, SizeIs(1));
    ASSERT_THAT(holders, SizeIs(1));
  }
}

TEST_P(SharedDatabase, AServerThatHasLostARoomCanWriteNothingToIt) {
  const Lease stale = claim_for(*postgres, "a", "den").lease.value();
  const auto first = open_yard("a");
  value_of(edit(*first, 1));
  lapse();
  value_of(edit(*first, 2));  // nobody else has wanted it
  const auto second = open_yard("b");
  EXPECT_EQ(second->latest("yard"), first->latest("yard"));

  const auto has_moved = HasSubstr("moved to another server");
  EXPECT_THAT(error_of(edit(*first, 3)), has_moved);
  EXPECT_THAT(error_of(edit(*first, 3)), has_moved);  // which would start a new log
  EXPECT_THAT(error_of(first->write("other", {})), has_moved);
  EXPECT_THAT(error_of(SharedRecords(postgres, "a").apply({"den/yard"})), has_moved);
  value_of(SharedRecords(postgres, "b").apply({"den/yard"}));
  first->remember_current("other");
  first->close("yard");
  {
    Connection connection = postgres->open();
    release_room(connection, stale);
    EXPECT_EQ(current_map(connection, "den"), "");
    EXPECT_FALSE(value_of(erase_room(connection, "den", rooms::Erasure::unless_edited, "a")));
  }
  {
    Connection connection = postgres->open();
    EXPECT_THAT(error_of(put_room(connection, stale, {"den"})), has_moved);
  }
  value_of(edit(*second, 4));
  EXPECT_EQ(stored_yard(), second->latest("yard"));
  EXPECT_THAT(files(kHistoryKind), IsEmpty());
}

TEST_P(SharedDatabase, AServerThatFreezesInTheMiddleOfAWriteNeitherKeepsTheRoomNorFinishes) {
  const Lease lease = claim_for(*postgres, "a", "den").lease.value();
  lapse();
  Connection frozen = postgres->open();
  frozen.begin();
  check_lease(frozen, lease);
  frozen.run("INSERT INTO settings VALUES ('late', '')");
  EXPECT_TRUE(claim_for(*postgres, "b", "den").lease);
  EXPECT_FALSE(frozen.commit());
  EXPECT_EQ(number("SELECT count(*) FROM settings"), 0);
}

TEST_P(SharedDatabase, ABoardThatAnotherServerHasChangedIsReadAgain) {
  SharedRecords first(postgres, "a");
  SharedRecords second(postgres, "b");
  for (const records::RecordId id : {1, 2}) {
    value_of(first.apply({"lane", {{{.id = id, .course = "lane"}, {3}, {4}}}}));
    EXPECT_THAT(value_of(second.list("lane")), SizeIs(id));
  }
}

TEST_P(SharedDatabase, AnEditThatWasRefusedButCommittedIsTakenOut) {
  const auto maps = open_yard("a");
  value_of(edit(*maps, 1));
  // A second writer with the same lease stands for a commit whose answer was lost.
  MapBackend lost(*postgres, {"den", {"den", number("SELECT serial FROM leases")}});
  value_of(lost.open("yard"));
  value_of(edit(lost, 2));
  EXPECT_FALSE(edit(*maps, 2));

  value_of(edit(*maps, 3));
  EXPECT_EQ(stored_yard(), maps->latest("yard"));
  const replay::EditLogVerdict old =
      replay::verify_edit_log(source_of_file(*postgres, files(kHistoryKind).at(0).id));
  EXPECT_TRUE(old.is_ok() && old.is_complete);
  EXPECT_EQ(old.edits, 1U);
}

TEST_P(SharedDatabase, APublishThatHasBegunGivesWayToTheMainRoomOpeningThatMap) {
  const auto backend_of = [&](const std::string& room) {
    const Lease lease = claim_for(*postgres, room, room).lease.value();
    return std::make_unique<MapBackend>(*postgres, MapBackendOptions{"main", lease});
  };
  const auto main = backend_of("main");
  const auto publisher = backend_of("den");
  value_of(publisher->write("yard", {}));
  value_of(main->open("yard"));
  value_of(edit(*main, 1));
  EXPECT_THAT(error_of(publisher->write("yard", {.bots = 7})), HasSubstr("has just opened 'yard'"));
  value_of(edit(*main, 2));
  EXPECT_EQ(value_of(main->read("yard")), main->latest("yard"));
}

TEST_P(SharedDatabase, FullLogsAreSetAsideWithinTheirBudget) {
  const auto maps = open_yard("a", {.history_bytes = 2000});
  for (int block = 0; block < 20; ++block) value_of(edit(*maps, block, store::kMaxLogWork + 1));
  EXPECT_EQ(stored_yard(), maps->latest("yard"));
  EXPECT_THAT(files(kHistoryKind), SizeIs(testing::AllOf(testing::Gt(0), testing::Lt(19))));
  EXPECT_LE(number("SELECT sum(bytes)::bigint FROM files WHERE kind = 'history'"), 2000);
  EXPECT_EQ(number("SELECT sum(bytes)::bigint FROM files"),
            number("SELECT sum(length(content)) FROM pieces"));
}

TEST_P(SharedDatabase, ARoomThatIsFullRefusesEditsAndKeepsTheRest) {
  const auto maps = open_yard("a", {.limits = store::RoomsDiskOptions{.room_bytes = 2000}});
  Result<> made;
  for (int block = 0; made && block < 60; ++block) made = edit(*maps, block);
  EXPECT_THAT(error_of(made), HasSubstr("this room has filled"));
  EXPECT_EQ(stored_yard(), maps->latest("yard"));
}

TEST_P(SharedDatabase, ADamagedLogCountsUpToTheDamageAndIsKept) {
  auto maps = open_yard("a");
  value_of(edit(*maps, 1));
  const Map good = maps->latest("yard");
  value_of(edit(*maps, 2));
  run("UPDATE pieces SET content = set_byte(content, 30, get_byte(content, 30) # 1)"
      " WHERE start = (SELECT max(start) FROM pieces)");
  maps = open_yard("a", {.history_bytes = 0});
  EXPECT_EQ(maps->latest("yard"), good);
  value_of(edit(*maps, 3));
  EXPECT_EQ(stored_yard(), maps->latest("yard"));
  EXPECT_THAT(files(kHistoryKind), SizeIs(1));
}

TEST_P(SharedDatabase, RecordingsOfOneNameAreBothKeptAndNeitherTwice) {
  run("INSERT INTO rooms VALUES ('den', 'default', 1, 0, '', 0)");
  const ScratchFolder folder;
  Bytes large(5 << 19);
  for (size_t i = 0; i < large.size(); ++i) large[i] = static_cast<uint8_t>(i % 251);
  const auto written = std::filesystem::file_time_type::clock::now();
  for (const Bytes& content : {large, Bytes{1}, large}) {
    for (const std::string room : {"den", "deleted"}) {
      const store::Path path = folder / room / "2026-01-01_00-00-00.qekr";
      std::filesystem::create_directory(folder / room);
      put_file(path, content);
      std::filesystem::last_write_time(path, written);
    }
    const RecordingSender sender(*postgres, folder.path(), 1 << 30, [](std::string_view) {});
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  ASSERT_EQ(number("SELECT count(*) FROM files"), 2);
  EXPECT_EQ(files(kRecordingKind)[0].name, "2026-01-01_00-00-00_002.qekr");
  Bytes read(large.size());
  EXPECT_EQ(value_of(source_of_file(*postgres, files(kRecordingKind)[1].id)(0, read)), read.size());
  EXPECT_TRUE(read == large);
}

TEST_P(SharedDatabase, AVisitOnOneServerUndoesNoBanOnAnother) {
  SharedPeople first_store(postgres);
  SharedPeople second_store(postgres);
  people::Registry first(first_store);
  people::Registry second(second_store);
  const std::string pest = first.arrive({"pest", 1, "Pest", "here", "den"}).identity;
  first.catch_up();
  second.catch_up();
  const people::Actor owner{.room = "main", .rights = {people::Role::owner}};
  const auto ban = [&](people::Roll& roll) {
    return people::impose(roll, owner, *roll.find(pest), {});
  };
  value_of(second.act(owner, ban).get());

  first.note_name(pest, "Renamed", true);
  first.depart(pest, "den");
  const uint64_t revision = first.revision();
  first.catch_up();
  EXPECT_GT(first.revision(), revision);
  EXPECT_TRUE(first.rights_on_arrival("pest", "there", "den").ban);
  const people::Person stored = value_of(SharedPeople(postgres).load()).at(0);
  EXPECT_EQ(stored.name, "Renamed");
  EXPECT_THAT(stored.sanctions, SizeIs(1));

  // Nor does forgetting them, by a server that has yet to hear of it.
  people::Person unbanned = stored;
  unbanned.sanctions.clear();
  value_of(first_store.apply({.removed = {pest}, .before = {{pest, unbanned}}}));
  EXPECT_THAT(value_of(SharedPeople(postgres).load()), SizeIs(1));
}

TEST_P(SharedDatabase, TextThatPostgresWouldRefuseHoldsNothingUp) {
  SharedPeople store(postgres);
  value_of(store.apply({.audit = {{.text = concat("a\xff", '\0', "b")}}}));
  EXPECT_THAT(value_of(store.read_audit({.most = 1})).at(0).text, testing::EndsWith("b"));
}

TEST_P(SharedDatabase, TablesOfANewerReleaseAreLeftAlone) {
  value_of(prepare_tables(*postgres));
  value_of(check_tables(*postgres));
  run("INSERT INTO fleet_migrations VALUES (1000)");
  EXPECT_THAT(error_of(check_tables(*postgres)), HasSubstr("another release"));
  EXPECT_EQ(error_of(prepare_tables(*postgres)), "the database was written by a newer Qek");
}

TEST(Overview, FillsOneServerBeforeTheNextAndPassesOverThoseWithNoSpace) {
  const auto server = [](const char* id, int rooms, int most) {
    return Overview::Server{{.id = id, .max_rooms = most}, rooms};
  };
  const Overview overview{{server("full", 4, 4),
                           server("leaving", 0, 0),
                           server("idle", 0, 4),
                           server("busy", 3, 4),
                           {{.id = "late", .max_rooms = 9}, 8, true}}};
  EXPECT_EQ(overview.fullest_with_space()->member.id, "busy");
  EXPECT_EQ(overview.emptiest_besides("full")->member.id, "idle");
  EXPECT_EQ(overview.emptiest_besides("idle")->member.id, "busy");
  EXPECT_EQ(Overview{{server("full", 4, 4)}}.fullest_with_space(), nullptr);
}

}  // namespace
}  // namespace qek::test
