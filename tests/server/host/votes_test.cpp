#include <gmock/gmock.h>

#include "tests/support/simulated_club.hpp"

namespace qek::test {
namespace {

using testing::HasSubstr;

class Voting : public testing::Test, public SimulatedClub {
 protected:
  SimulatedClient& ann = join("Ann");
  SimulatedClient& bob = join("Bob");
  SimulatedClient& pest = join("pest");
};

TEST_F(Voting, AMajorityLoadsAMapThatExists) {
  EXPECT_EQ(main.ask(ann, "vote map nowhere"), "no such map: 'nowhere'");
  EXPECT_EQ(main.ask(ann, "vote map DUEL"), "you called a vote to load duel");
  EXPECT_TRUE(bob.was_told("Ann calls a vote to load duel"));
  EXPECT_EQ(main.ask(ann, "vote yes"), "you have voted already");
  EXPECT_EQ(main.ask(join("Ann"), "vote yes"), "you have voted already");
  EXPECT_EQ(main.ask(join("late"), "vote yes"), "you have no say in this vote");
  EXPECT_THAT(main.ask(bob, "vote kick Ann"), HasSubstr("still open"));
  EXPECT_EQ(main.host.state().map_name, "test");
  main.ask(bob, "vote yes");
  EXPECT_EQ(main.host.state().map_name, "duel");
}

TEST_F(Voting, AKickKeepsThePlayerOutOfThatRoomForTenMinutesEvenIfTheyLeaveFirst) {
  main.ask(ann, "vote kick pest");
  EXPECT_EQ(main.ask(pest, "vote no"), "you have no say in this vote");
  main.host.disconnect(pest);
  main.ask(bob, "vote yes");
  EXPECT_EQ(refusal(main, as("pest")), "you are banned from this room for 10 minutes: voted out");
  EXPECT_EQ(refusal(den, as("pest")), "");
}

TEST_F(Voting, NobodyIsKickedOnOnePersonsWord) {
  main.ask(pest, "vote kick Ann");
  main.host.disconnect(bob);
  main.run(0.1);
  EXPECT_TRUE(ann.was_told("the vote to kick Ann failed"));
  EXPECT_EQ(main.ask(ann, "vote kick pest"), "a kick needs two other players' votes");
}

TEST_F(Voting, NoMapIsLoadedOnOnePersonsWord) {
  main.ask(ann, "vote map duel");
  main.host.disconnect(bob);
  main.host.disconnect(pest);
  main.run(0.1);
  EXPECT_TRUE(ann.was_told("the vote to load duel failed"));
  main.run(60);
  EXPECT_EQ(main.ask(ann, "vote map duel"), "a map needs another player's vote too");
  EXPECT_EQ(main.host.state().map_name, "test");
}

TEST_F(Voting, OneThatRunsOutFailsAndItsCallerWaits) {
  main.ask(pest, "vote map duel");
  main.run(30);
  EXPECT_TRUE(ann.was_told("the vote to load duel failed"));
  EXPECT_THAT(main.ask(pest, "vote map duel"), HasSubstr("wait 60 seconds"));
  EXPECT_THAT(main.ask(ann, "vote map duel"), HasSubstr("you called"));
}

TEST_F(Voting, ACrowdFromOneAddressDoesNotOutvoteTheRest) {
  std::vector<SimulatedClient*> socks;
  for (const char* name : {"a", "b", "c"}) {
    socks.push_back(&main.join(name, {.token = name, .address = as("pest").address}));
  }
  main.ask(pest, "vote map duel");
  for (SimulatedClient* sock : socks) main.ask(*sock, "vote yes");
  EXPECT_EQ(main.host.state().map_name, "test");
  main.ask(ann, "vote yes");
  EXPECT_EQ(main.host.state().map_name, "duel");
}

TEST_F(Voting, StopsWhenAnAdminComes) {
  main.ask(ann, "vote kick pest");
  join_as_owner("Olga");
  EXPECT_TRUE(ann.was_told("is off, since an admin is here"));
  EXPECT_EQ(main.ask(ann, "vote map duel"), "there is no voting while an admin is here");
}

}  // namespace
}  // namespace qek::test
