#include <gmock/gmock.h>

#include "tests/support/simulated_club.hpp"

namespace qek::test {
namespace {

using testing::AllOf;
using testing::Not;

auto has(const std::string& text) { return testing::HasSubstr(text); }

class Club : public testing::Test, public SimulatedClub {
 protected:
  std::string order(const std::string& line) { return main.ask(owner, line); }
  SimulatedClient& join_as(const std::string& role, const std::string& name) {
    SimulatedClient& client = join(name);
    order(concat(role, ' ', name));
    return client;
  }

  SimulatedClient& owner = join_as_owner("Olga");
};

TEST_F(Club, AVandalWhoHasLeftIsBannedForAWhileAndLosesTheRightToEdit) {
  SimulatedClient& vandal = join("Van Dal");
  order("grant Van Dal");
  main.host.disconnect(vandal);
  EXPECT_EQ(order("ban van dal 1m carved the floor"),
            "banned 'Van Dal' for 1 minute: carved the floor");
  EXPECT_THAT(order("bans"),
              has("Van Dal: banned with their address by Olga, 1 minute left: carved"));
  const std::string told = "you are banned from this server for 1 minute: carved the floor";
  EXPECT_EQ(refusal(den, {.token = as("Van Dal").token}), told);
  EXPECT_EQ(refusal(main, {.token = "new", .address = as("Van Dal").address}), told);
  main.run(60);
  EXPECT_FALSE(join("Van Dal").client.privileges().may_edit);
  EXPECT_EQ(order("bans"), "nobody is banned, muted or revoked");
}

TEST_F(Club, ABanReachesEveryRoomAtOnceWithItsWholeReason) {
  SimulatedClient& pest = join_den("pest");
  const std::string reason(120, 'x');
  order("ban pest " + reason);
  den.run(0.1);
  EXPECT_NE(pest.closed_because, "");
  EXPECT_TRUE(pest.was_told(reason));
  EXPECT_THAT(order("ban pest x" + reason), has("at most 120 characters"));
}

TEST_F(Club, ABanByAddressWarnsOfNeighboursAndKeepsNoStaffOut) {
  const auto at_school = [](const char* token) {
    return Conditions{.token = token, .address = "school"};
  };
  for (const char* name : {"pest", "Nia", "Mo"}) main.join(name, at_school(name));
  order("moderator Mo");
  EXPECT_THAT(order("ban pest"),
              has("warning: 1 other shares that address and cannot come in either (Nia)"));
  EXPECT_THAT(refusal(main, at_school("Nia")), has("banned"));
  EXPECT_EQ(refusal(main, at_school("Mo")), "");
  EXPECT_EQ(order("banid pest"), "banned 'pest'");
  EXPECT_EQ(refusal(main, at_school("Nia")), "");
  EXPECT_THAT(refusal(main, at_school("pest")), has("banned"));
}

TEST_F(Club, NamesakesWhoHaveLeftAreToldApartByHandle) {
  for (const char* token : {"one", "two"}) main.host.disconnect(main.join("Bob", {.token = token}));
  const std::string answer = order("banid Bob");
  ASSERT_THAT(answer, has("several people were called 'Bob'"));
  const std::string handle = answer.substr(answer.find('#'), 7);
  SimulatedClient& decoy = main.join(handle + " 1h", as("decoy"));
  EXPECT_EQ(order("banid " + handle + " 1h"), "banned 'Bob' for 1 hour");
  EXPECT_EQ(decoy.closed_because, "");
  EXPECT_NE(refusal(main, {.token = "one"}).empty(), refusal(main, {.token = "two"}).empty());
}

TEST_F(Club, TheLongestNameCountsUnlessOneIsQuoted) {
  join("Ann");
  main.host.disconnect(join("Ann Lee"));
  EXPECT_EQ(order("mute Ann Lee 1h"), "muted 'Ann Lee' for 1 hour");
  EXPECT_EQ(order("mute \"Ann\" Lee said so"), "muted 'Ann': Lee said so");
  EXPECT_THAT(order("mute Anne"), has("no player is called 'Anne'"));
  EXPECT_THAT(order("mute Ann 3 strikes"), has("'3' is not a duration"));
}

TEST_F(Club, TheMutedNeitherChatNorRenameUntilItEndsOrIsLifted) {
  main.host.disconnect(join("loud"));
  order("mute loud 20s shouting");
  SimulatedClient& loud = main.join("a rude name", as("loud"));
  EXPECT_EQ(main.player(loud).name, "loud");
  for (const char* line : {"say hello", "name rude"}) {
    EXPECT_THAT(main.ask(loud, line), AllOf(has("you are muted for"), has("shouting")));
  }
  EXPECT_FALSE(owner.was_told("hello"));
  main.run(21);
  EXPECT_TRUE(loud.was_told("you may chat again"));
  order("mute loud");
  EXPECT_EQ(order("unmute loud"), "unmuted 'loud'");
  loud.client.run_on_host("say hello");
  main.run(0.1);
  EXPECT_TRUE(owner.was_told("hello"));
}

TEST_F(Club, AClientWithNoTokenStaysMutedAndSharesNoLogin) {
  const Conditions bare{.address = "cafe"};
  main.host.disconnect(main.join("bare", bare));
  order("mute bare");
  SimulatedClient& back = main.join("bare", bare);
  EXPECT_EQ(main.ask(back, "say hello"), "you are muted");
  SimulatedClient& admin = main.join("admin", bare);
  main.ask(admin, concat("login ", kPassword));
  EXPECT_TRUE(admin.client.privileges().is_admin);
  EXPECT_FALSE(back.client.privileges().is_admin);
}

TEST_F(Club, ARevokeSuspendsABuilderWhoMayOtherwiseEditSaveAndTeleport) {
  SimulatedClient& bea = join_as("builder", "Bea");
  EXPECT_THAT(main.ask(bea, "tp 700 16 700"), has("teleported"));
  EXPECT_THAT(main.ask(bea, "save hers"), has("saved 'hers'"));
  for (const char* line : {"load duel", "god", "kick Olga", "grant Bea"}) {
    EXPECT_THAT(main.ask(bea, line), has("needs an admin"));
  }
  EXPECT_TRUE(join_den("Bea").client.privileges().may_edit);
  order("revoke Bea 10s cool off");
  EXPECT_TRUE(bea.was_told("you may no longer edit for 10 seconds: cool off"));
  EXPECT_FALSE(bea.client.privileges().may_edit);
  EXPECT_THAT(main.ask(bea, "save hers"), has("needs an admin"));
  main.run(11);
  EXPECT_TRUE(bea.client.privileges().may_edit);
}

TEST_F(Club, ModeratorsActOnNeitherEachOtherNorTheOwner) {
  SimulatedClient& mo = join_as("moderator", "Mo");
  SimulatedClient& max = join_as("moderator", "Max");
  join("Pat");
  for (const char* verb : {"kick", "ban", "banid", "mute", "revoke", "demote", "builder"}) {
    for (const char* whom : {"Max", "Olga", "Mo"}) {
      EXPECT_THAT(main.ask(mo, concat(verb, ' ', whom)),
                  testing::AnyOf(has("you cannot"), has("always")));
    }
  }
  EXPECT_THAT(main.ask(mo, "moderator Pat"), has("who has the password"));
  EXPECT_EQ(main.ask(mo, "builder Pat"), "'Pat' is a builder now");
  EXPECT_TRUE(max.client.privileges().is_admin && owner.client.privileges().is_admin);
  main.ask(max, "god");
  order("demote Max");
  EXPECT_FALSE(max.client.privileges().is_admin || main.player(max).god);
}

TEST_F(Club, ARoomsCreatorIsItsAdminAndOfNothingElse) {
  SimulatedClient& cleo = create_den("Cleo");
  SimulatedClient& guest = join_den("guest");
  join("outsider");
  EXPECT_FALSE(guest.client.privileges().may_edit || join("Cleo").client.privileges().may_edit);
  EXPECT_EQ(den.ask(cleo, "grant guest"), "'guest' may edit");
  EXPECT_FALSE(join("guest").client.privileges().may_edit);
  EXPECT_EQ(den.ask(cleo, "ban guest"), "banned 'guest' in this room");
  EXPECT_EQ(guest.closed_because, "you are banned from this room");
  EXPECT_EQ(refusal(main, as("guest")), "");

  EXPECT_THAT(den.ask(cleo, "ban outsider"), has("no player is called"));
  EXPECT_THAT(den.ask(cleo, "people"),
              AllOf(has("has left"), Not(has("outsider")), Not(has("main"))));
  EXPECT_EQ(den.ask(cleo, "unban guest"), "unbanned 'someone'");  // as they are called by now
  for (const char* line : {"publish", "audit", "builder guest"}) {
    EXPECT_THAT(den.ask(cleo, line), has("of the whole server"));
  }
  EXPECT_THAT(den.ask(cleo, "deleteroom other"), has("only of the room den"));
  EXPECT_EQ(den.ask(cleo, "rooms"), "listed");
  den.ask(cleo, "room unlisted");
  EXPECT_EQ(den.ask(cleo, "room"),
            "this is the unlisted room den; it is deleted 14 days after its last visit");
  EXPECT_EQ(den.ask(cleo, "deleteroom Den"), "delete den");

  SimulatedClient& visiting_owner = join_den("Olga");
  EXPECT_THAT(den.ask(cleo, "kick Olga"), has("who is the owner"));
  EXPECT_EQ(den.ask(visiting_owner, "publish"), "publish test");
  order("mute someone");
  EXPECT_THAT(den.ask(cleo, "unmute someone"), has("is not muted by this room"));
  main.registry.forget_room("den");
  den.run(0.1);
  EXPECT_FALSE(cleo.client.privileges().is_admin);
}

TEST(OpenServer, LetsOnlyItsCreatorDeleteARoomAndTellsOnlyThemItsTerms) {
  EchoingRoom room("den");
  SimulatedMatch den({}, {.bots = 0, .room = &room});
  SimulatedClient& cleo = den.join("Cleo", {.token = "Cleo's", .creates_room = true});
  SimulatedClient& guest = den.join("guest", {.token = "a guest's"});
  EXPECT_TRUE(cleo.was_told("14 days after"));
  EXPECT_FALSE(guest.was_told("14 days after"));
  EXPECT_THAT(den.ask(guest, "deleteroom den"), has("only its creator"));
  EXPECT_THAT(den.ask(cleo, "deleteroom other"), has("only its creator"));
  EXPECT_EQ(den.ask(cleo, "deleteroom den"), "delete den");
}

TEST_F(Club, AStaffMembersNameIsTheirsWhileTheyAreAway) {
  SimulatedClient& earlier = den.join("mo", as("earlier"));
  SimulatedClient& mo = join_as("moderator", "Mo");
  den.run(0.1);
  EXPECT_EQ(den.player(earlier).name, "mo (2)");
  EXPECT_EQ(main.player(join("Mo")).name, "Mo (2)");  // a second tab, which changes nothing
  main.host.disconnect(mo);
  SimulatedClient& stranger = main.join("MO", as("stranger"));
  EXPECT_EQ(main.player(stranger).name, "MO (3)");
  EXPECT_TRUE(stranger.was_told("a staff member's"));
  EXPECT_EQ(main.player(join("Mo")).name, "Mo");
}

TEST(FullRoom, LetsInStaffAndNobodyElse) {
  SimulatedClub club(2);
  SimulatedClient& owner = club.join_as_owner("Olga");
  club.main.host.disconnect(club.join("Mo"));
  club.main.ask(owner, "moderator Mo");
  SimulatedClient& second = club.join("second");
  SimulatedClient& third = club.main.connect("third", club.as("third"));
  club.main.run(0.2);
  EXPECT_EQ(third.closed_because, "the server is full (2 players)");
  EXPECT_EQ(third.client.stats().bytes_down, 0U);
  EXPECT_TRUE(club.join("Mo").client.privileges().is_admin);
  club.main.host.disconnect(second);
  EXPECT_EQ(club.refusal(club.main, club.as("third")), "");  // Mo took nobody's seat
  club.join("third");

  SimulatedClient& silent = club.main.connect("silent", {.round_trip_ms = 60'000});
  club.main.run(2.1);
  EXPECT_EQ(silent.closed_because, "the server is full (2 players)");
}

TEST_F(Club, AnyoneCanIgnoreAPlayerInEveryRoom) {
  SimulatedClient& ann = join("Ann");
  join("bore");
  EXPECT_EQ(main.ask(ann, "ignore bore"), "ignoring 'bore'");
  SimulatedClient& ann_again = join_den("Ann");
  SimulatedClient& bore = den.join("new name", as("bore"));
  bore.client.run_on_host("say first");
  den.run(0.1);
  EXPECT_FALSE(ann_again.was_told("first"));
  EXPECT_EQ(den.ask(ann_again, "unignore new name"), "no longer ignoring 'new name'");
  bore.client.run_on_host("say second");
  den.run(0.1);
  EXPECT_TRUE(bore.was_told("first") && ann_again.was_told("second"));
}

TEST_F(Club, TheAuditTrailSaysWhoDidWhatToWhomAndHoldsNoSecret) {
  SimulatedClient& ann = join("Ann");
  for (const char* line : {"say good game", "login open sesamy", "say login open sesamy",
                           "say it is open sesame!", "say key 0123456789abcdef0123456789ABCDEF"}) {
    ann.client.run_on_host(line);
  }
  main.run(0.1);
  order("rule gravity 300");
  order("kick Ann spoilers");
  EXPECT_THAT(order("audit Ann"),
              AllOf(has("said: good game"), has("gave a wrong password"), has("said: [secret]"),
                    Not(has("it is")), has("said: key [secret]"), Not(has("gravity")),
                    testing::ContainsRegex("'Olga' #.* kicked 'Ann' #.*: spoilers")));
  EXPECT_THAT(order("audit"),
              AllOf(has("ran rule gravity 300"), has("logged in"), Not(has("sesam")),
                    Not(has("0123456789")), Not(has("token of"))));
}

TEST_F(Club, AShellHasNoPlayerAndGetsOneAnswerToEachCommand) {
  SimulatedClient& pest = join("pest");
  struct : host::Link {
    std::vector<std::string> answers;
    void send(SharedBytes packet) override {
      answers.push_back(std::get<wire::Notice>(wire::decode_to_client(*packet).value()).text);
    }
    void close(host::CloseCode /*code*/, std::string_view /*reason*/) override {}
    size_t queued_bytes() const override { return 0; }
  } link;
  main.host.connect_shell(link);
  for (const char* line : {"say closing soon", "load duel", "god", "ban pest 1d"}) {
    main.host.receive(link, wire::encode(wire::ConsoleLine{line}));
    main.run(0.7);
  }
  EXPECT_THAT(link.answers, testing::ElementsAre("sent", "loaded 'duel'", "god needs a player",
                                                 "banned 'pest' for 1 day"));
  EXPECT_TRUE(pest.was_told("closing soon"));
  EXPECT_EQ(main.host.humans(), 1);
  main.host.disconnect(link);
}

}  // namespace
}  // namespace qek::test
