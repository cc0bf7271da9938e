#include <gtest/gtest.h>

#include "tests/support/simulated_match.hpp"

namespace qek::test {
namespace {

Conditions in_tab(std::string tab, std::string token = "secret") {
  return {.token = std::move(token), .tab = std::move(tab)};
}

// Gives Ann a death, and a place and health of her own.
SimulatedClient& join_and_suffer(SimulatedMatch& match) {
  SimulatedClient& ann = match.join("Ann", in_tab("one"));
  match.ask(ann, "hp 0");
  match.run(4);
  match.ask(ann, "tp 700 16 700");
  match.ask(ann, "hp 40");
  return ann;
}

void expect_ann_is_back(SimulatedMatch& match, const SimulatedClient& back, PlayerId id) {
  match.run(1);
  EXPECT_EQ(back.client.id(), id);
  EXPECT_EQ(match.player(back).name, "Ann");
  EXPECT_EQ(match.player(back).deaths, 1);
  EXPECT_EQ(match.player(back).health, 40);
  EXPECT_EQ(back.client.self().body.position, Vec3(700, 16, 700));
  EXPECT_EQ(back.client.roster().players.size(), 1U);
  EXPECT_EQ(back.client.stats().corrections(wire::Cause::unexplained), 0U);
}

TEST(Seats, AReloadResumesThePlaceAndTheScore) {
  SimulatedMatch match;
  SimulatedClient& ann = join_and_suffer(match);
  match.host.disconnect(ann);
  match.run(5);
  expect_ann_is_back(match, match.join("Ann", in_tab("one")), ann.client.id());
}

TEST(Seats, ATabTakesOverFromItsDeadConnectionEvenInAFullRoom) {
  SimulatedMatch match({}, {.max_players = 1, .bots = 0});
  SimulatedClient& ann = join_and_suffer(match);
  expect_ann_is_back(match, match.join("Ann", in_tab("one")), ann.client.id());
  EXPECT_NE(ann.closed_because, "");
  EXPECT_EQ(match.host.humans(), 1);
}

TEST(Seats, AStrangerWhoKnowsTheTabGetsNeitherTheSeatNorIntoAFullRoom) {
  SimulatedMatch match({}, {.max_players = 1, .bots = 0});
  SimulatedClient& ann = match.join("Ann", in_tab("one"));
  SimulatedClient& stranger = match.connect("Eve", in_tab("one", "guess"));
  match.run(1);
  EXPECT_EQ(stranger.closed_because, "the server is full (1 players)");
  EXPECT_EQ(ann.closed_because, "");
}

TEST(Seats, TwoLiveTabsAreTwoPlayers) {
  SimulatedMatch match;
  SimulatedClient& first = match.join("Ann", in_tab("one"));
  SimulatedClient& second = match.join("Ann", in_tab("two"));
  match.run(1);
  EXPECT_EQ(first.closed_because, "");
  EXPECT_EQ(match.player(second).name, "Ann (2)");
}

TEST(Seats, AKeptSeatIsInNoRosterAndIsGivenUpInTheEnd) {
  SimulatedMatch match;
  SimulatedClient& bob = match.join("Bob");
  match.host.disconnect(match.join("Ann", in_tab("one")));
  match.run(1);
  EXPECT_EQ(bob.client.roster().players.size(), 1U);
  EXPECT_EQ(match.host.state().players.size(), 2U);
  match.run(120);
  EXPECT_EQ(match.host.state().players.size(), 1U);
}

TEST(Seats, AThousandVisitorsLeaveRoomForTheNext) {
  SimulatedMatch match;
  for (int visitor = 0; visitor < 1000; ++visitor) {
    SimulatedClient& each = match.connect("v", in_tab("one", concat(visitor)));
    match.run(0.06);
    ASSERT_EQ(each.closed_because, "");
    match.host.disconnect(each);
    match.clients.clear();
  }
  match.run(0.1);
  EXPECT_EQ(match.host.state().players.size(), size_t{host::kMaxHumans});
}

}  // namespace
}  // namespace qek::test
