#include "server/rooms/directory.hpp"

#include <gtest/gtest.h>

#include <random>
#include <tuple>

#include "tests/support/simulated_rooms.hpp"

namespace qek::rooms {
namespace {

using test::SimulatedRooms;
using Visit = SimulatedRooms::Visit;
using Kind = Refusal::Kind;

constexpr int64_t kDay = 24 * 60 * 60;

Guest guest_from(std::string address = "", std::string_view map = "duel") {
  return {.address = std::move(address), .creates = NewRoom{std::string(map)}};
}

Visit& join(SimulatedRooms& server, const std::string& room, Guest guest = guest_from()) {
  Visit& visit = server.ask(room, std::move(guest));
  server.settle();
  return visit;
}

void wait_seconds(SimulatedRooms& server, int64_t seconds) {
  server.now += seconds;
  server.directory.sleep_empty_rooms();
  server.settle();
}

enum class Map : uint8_t { unedited, edited };

void make_sleeping_room(SimulatedRooms& server, const std::string& room, Map map,
                        const std::string& address = "") {
  Visit& visit = join(server, room, guest_from(address));
  ASSERT_TRUE(visit.is_creator);
  if (map == Map::edited) server.edited_folders.insert(room);
  server.leave(visit);
  wait_seconds(server, 10);
}

std::string stored_names(const SimulatedRooms& server) {
  std::string names;
  for (const auto& [name, row] : server.rows) names += name;
  return names;
}

TEST(Directory, NobodyPlaysInANewRoomUntilItIsOpenAndStored) {
  SimulatedRooms server;
  const Visit& first = server.ask("a", guest_from());
  const Visit& second = server.ask("a", guest_from("", "other"));
  server.step_room("a");
  EXPECT_TRUE(first.is_waiting());
  EXPECT_TRUE(server.directory.list(true).empty());
  server.step_store();
  EXPECT_TRUE(first.is_inside && first.is_creator);
  EXPECT_TRUE(second.is_inside && !second.is_creator);
  EXPECT_EQ(server.rows.at("a").map, "duel");
}

TEST(Directory, ARoomThatCannotOpenOrBeStoredOrThatAdmitsNobodyIsNotKept) {
  SimulatedRooms server;
  server.edited_folders = {"a", "b", "c"};  // which have lost their rows
  EXPECT_EQ(join(server, "a", guest_from("", SimulatedRooms::kMissingMap)).refusal->reason,
            "no such map");
  server.leave(join(server, "b"), true);
  server.settle();
  server.can_store = false;
  EXPECT_EQ(join(server, "c").refusal->reason, "the room cannot be stored: the disk is full");
  EXPECT_EQ(server.directory.awake() + server.directory.asleep(), 0);
  EXPECT_EQ(stored_names(server), "");
  EXPECT_EQ(server.edited_folders.size(), 3);
}

TEST(Directory, AnEmptyRoomSleepsAfterTenSecondsAndALateGuestWakesItAgain) {
  SimulatedRooms server;
  Visit& creator = join(server, "a");
  wait_seconds(server, 60);
  server.leave(creator);
  wait_seconds(server, 9);
  EXPECT_EQ(server.directory.awake(), 1);
  server.now += 1;
  server.directory.sleep_empty_rooms();
  ASSERT_TRUE(server.running.at("a").stops);
  const Visit& late = join(server, "a");
  EXPECT_TRUE(late.is_inside && !late.is_creator);
}

TEST(Directory, TheLongestEmptyRoomGivesUpItsPlaceAndOneInUseDoesNot) {
  SimulatedRooms server({.max_awake = 2});
  Visit& in_a = join(server, "a");
  Visit& in_b = join(server, "b");
  EXPECT_EQ(join(server, "c").refusal->kind, Kind::for_now);
  EXPECT_EQ(stored_names(server), "ab");
  server.leave(in_b);
  server.now += 1;
  server.leave(in_a);
  EXPECT_TRUE(join(server, "c").is_inside);
  EXPECT_TRUE(server.running.contains("a") && !server.running.contains("b"));
}

TEST(Directory, OnlyAnAdminCreatesRoomsUnlessAnyoneMay) {
  SimulatedRooms server({.may_anyone_create = false});
  EXPECT_TRUE(join(server, "a").refusal->spares_admins);
  EXPECT_EQ(join(server, "a", {.is_admin = true}).refusal->reason, "there is no room 'a'");
  server.leave(join(server, "a", {.is_admin = true, .creates = NewRoom{"duel"}}));
  wait_seconds(server, 10);
  EXPECT_TRUE(join(server, "a").is_inside);
}

TEST(Directory, AnAddressAtItsLimitLosesOnlyItsOwnUneditedSleepingRoom) {
  SimulatedRooms server({.max_per_address = 2});
  make_sleeping_room(server, "x", Map::unedited, "other");
  make_sleeping_room(server, "a", Map::edited, "home");
  make_sleeping_room(server, "b", Map::unedited, "home");
  EXPECT_TRUE(join(server, "c", guest_from("home")).is_inside);
  EXPECT_EQ(stored_names(server), "acx");
  EXPECT_EQ(join(server, "d", guest_from("home")).refusal->kind, Kind::for_good);
  Guest admin = guest_from("home");
  admin.is_admin = true;
  EXPECT_TRUE(join(server, "d", admin).is_inside);
}

TEST(Directory, AnAddressKeepsOnlySoManyRoomsAwakeAndWakesThemOnlySoFast) {
  SimulatedRooms server({.max_per_address = 1});
  for (const char* name : {"a", "b", "c", "d", "e"}) make_sleeping_room(server, name, Map::edited);
  for (const char* name : {"a", "b", "c", "d"}) {
    Visit& visit = join(server, name, guest_from("home"));
    ASSERT_TRUE(visit.is_inside);
    EXPECT_EQ(join(server, "e", guest_from("home")).refusal->reason,
              "your address has as many rooms in use as it may (1)");
    server.leave(visit);
  }
  EXPECT_EQ(join(server, "e", guest_from("home")).refusal->reason,
            "your address may open one room a second");
  server.now += 1;
  EXPECT_TRUE(join(server, "e", guest_from("home")).is_inside);
}

TEST(Directory, AFullServerMakesWayOnlyByItsOldestUneditedSleepingRoom) {
  SimulatedRooms server({.max_rooms = 3});
  make_sleeping_room(server, "a", Map::edited);
  make_sleeping_room(server, "c", Map::unedited);
  make_sleeping_room(server, "b", Map::unedited);
  join(server, "d");
  EXPECT_EQ(stored_names(server), "abd");
  join(server, "e");
  EXPECT_EQ(join(server, "f").refusal->kind, Kind::for_now);
  EXPECT_EQ(stored_names(server), "ade");
}

TEST(Directory, RoomsExpireAfterFourteenDaysOrNinetyIfEditedButNeverWhileInUse) {
  SimulatedRooms server;
  server.rows = {{"a", {"a", "duel", true, false, "", server.now}},
                 {"b", {"b", "duel", true, true, "", server.now}}};
  server.edited_folders = {"b"};
  server.directory.add({server.rows["a"], server.rows["b"]});
  join(server, "c");
  const int64_t start = server.now;
  const auto names_at = [&](int64_t seconds) {
    server.now = start + seconds;
    server.directory.expire();
    server.settle();
    return stored_names(server);
  };
  EXPECT_EQ(names_at(14 * kDay - 1), "abc");
  EXPECT_EQ(names_at(14 * kDay), "bc");
  EXPECT_EQ(names_at(90 * kDay - 1), "bc");
  EXPECT_EQ(names_at(90 * kDay), "c");
  EXPECT_TRUE(server.edited_folders.empty());
  EXPECT_EQ(server.rows.at("c").visited_at, server.now);
}

TEST(Directory, WhoeverAsksForARoomThatIsBeingDeletedCreatesANewOne) {
  SimulatedRooms server;
  const Visit& old = join(server, "a");
  server.edited_folders = {"a"};
  ASSERT_TRUE(server.directory.remove("a", {}));
  EXPECT_FALSE(server.directory.remove("a", {}));
  EXPECT_TRUE(join(server, "a", guest_from("", "other")).is_creator);
  EXPECT_EQ(old.refusal->reason, "this room has been deleted");
  EXPECT_EQ(server.rows.at("a").map, "other");
  EXPECT_TRUE(server.edited_folders.empty());
}

TEST(Directory, ListsByPlayersAndThenByLastVisit) {
  SimulatedRooms server;
  for (const char* name : {"a", "b", "c", "d"}) make_sleeping_room(server, name, Map::unedited);
  join(server, "b");
  server.now += 1;
  server.leave(join(server, "a"));
  server.directory.on_status("b", {3, "tower"});
  ASSERT_TRUE(server.directory.set_listed("c", false, {}));
  const auto listed = [&](bool with_unlisted) {
    std::string text;
    for (const Listing& room : server.directory.list(with_unlisted)) text += room.name;
    return text;
  };
  EXPECT_EQ(listed(false), "bad");
  EXPECT_EQ(listed(true), "badc");
  server.settle();
  EXPECT_EQ(server.rows.at("b").map, "tower");
  EXPECT_FALSE(server.rows.at("c").is_listed);
}

void do_something(SimulatedRooms& server, std::mt19937& random) {
  const std::string name(1, static_cast<char>('a' + random() % 6));
  const uint32_t choice = random() % 20;
  if (choice < 5) {
    const std::string_view map = random() % 8 == 0 ? SimulatedRooms::kMissingMap : "duel";
    server.ask(name, guest_from(std::string(random() % 3, 'x'), map));
  } else if (choice < 9) {
    server.step_room(name);
  } else if (choice < 12) {
    server.can_store = random() % 10 != 0;
    server.step_store();
  } else if (choice < 18) {
    for (Visit& visit : server.visits) {
      if (visit.is_inside && visit.room == name) server.leave(visit, random() % 4 == 0);
    }
  } else if (choice == 18) {
    server.now += random() % 2 == 0 ? 10 : 10 * kDay;
    server.directory.sleep_empty_rooms();
    server.directory.expire();
  } else {
    std::ignore = server.directory.remove(name, {});
  }
}

// The simulation asserts the runner's and the store's contracts as it goes.
TEST(Directory, InAnyOrderOfEventsEveryGuestIsAnsweredAndTheLimitsHold) {
  for (uint32_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    SimulatedRooms server({.max_rooms = 4, .max_awake = 2, .max_per_address = 2});
    for (int step = 0; step < 300; ++step) {
      do_something(server, random);
      ASSERT_LE(server.directory.list(true).size(), 4);
    }
    if (seed % 2 == 0) server.directory.close();
    server.settle();
    for (const Visit& visit : server.visits) ASSERT_FALSE(visit.is_waiting());
    ASSERT_EQ(server.rows.size(), server.directory.list(true).size());
    ASSERT_TRUE(seed % 2 != 0 || server.running.empty());
  }
}

}  // namespace
}  // namespace qek::rooms
