#include <gmock/gmock.h>

#include "schemas/console_commands.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::test {
namespace {

using testing::HasSubstr;

people::Options with_password() { return {.password = "open sesame"}; }

TEST(Joining, WaitsOutsideTheArenaUntilPlay) {
  SimulatedMatch match({}, {.bots = 4});
  SimulatedClient& shy = match.connect("shy");
  match.run(10);
  EXPECT_EQ(match.player(shy).life, Life::waiting);
  EXPECT_EQ(match.player(shy).deaths, 0);
  EXPECT_EQ(shy.client.roster().players.size(), 5U);
  shy.client.set_playing(true);
  EXPECT_TRUE(match.run_until([&] { return shy.client.self().is_alive(); }));
}

TEST(Joining, AfterASlowStartStillWaits) {
  SimulatedMatch match;
  SimulatedClient& slow = match.connect("slow", {.round_trip_ms = 1500});
  match.run(3);
  EXPECT_TRUE(slow.client.is_ready());
  EXPECT_EQ(match.player(slow).life, Life::waiting);
}

TEST(Joining, IsRefusedWhenFullAndReusesIds) {
  SimulatedMatch match({}, {.max_players = 2, .bots = 0});
  SimulatedClient& first = match.join("first");
  match.join("second");
  EXPECT_EQ(match.connect("third").closed_because, "the server is full (2 players)");
  match.host.disconnect(first);
  EXPECT_EQ(match.join("fourth").client.id(), 1);
  EXPECT_EQ(match.host.state().players[0].name, "fourth");
}

TEST(Joining, EndsInIdlenessOnceEveryoneHasLeft) {
  SimulatedMatch match({}, {.bots = 2});
  SimulatedClient& only = match.join("only");
  match.host.disconnect(only);
  EXPECT_FALSE(match.host.is_idle());
  match.run(0.05);
  EXPECT_TRUE(match.host.is_idle());
}

TEST(HostCommands, ChangeThePlayer) {
  SimulatedMatch match;
  SimulatedClient& me = match.join("me");
  EXPECT_EQ(match.ask(me, "name  A\x1b long name that is cut"),
            "a name has at most 16 characters, so you are A long name that");
  EXPECT_EQ(match.player(me).name, "A long name that");
  match.ask(me, "tp 700 16 300");
  match.ask(me, "hp 500");
  EXPECT_EQ(match.ask(me, "god"), "god mode on");
  EXPECT_EQ(
      std::tuple(me.client.self().body.position, me.client.self().health, me.client.self().god),
      std::tuple(Vec3(700, 16, 300), 500, true));
  match.ask(me, "give");
  EXPECT_EQ(me.client.health_of(me.client.id()), 100);
  match.ask(me, "kill");
  EXPECT_LT(match.player(me).body.position.x, 400);
  match.ask(me, "hp 0");
  EXPECT_EQ(match.ask(me, "give"), "give works only while you are alive");
  EXPECT_EQ(match.ask(me, "fov 90"), "fov runs on the client");
}

TEST(HostCommands, ShowAndSetRulesForEveryone) {
  SimulatedMatch match;
  SimulatedClient& me = match.join("me");
  SimulatedClient& other = match.join("other");
  EXPECT_THAT(match.ask(me, "rule"), HasSubstr("\nself_knockback 1.6"));
  EXPECT_EQ(match.ask(me, "rule Gravity 300"), "set gravity to 300");
  EXPECT_EQ(other.client.map().rules.gravity, 300);
  EXPECT_EQ(match.store.saved().at("test").rules.gravity, 300);
  EXPECT_EQ(match.ask(me, "rule gravity -1"), "gravity must be from 0 to 10000");
  EXPECT_THAT(match.ask(me, "rule levity"), HasSubstr("there is no rule 'levity'"));
}

TEST(HostCommands, AddUpToEightBotsAndRemoveTheNewest) {
  SimulatedMatch match({.bots = 7}, {});
  SimulatedClient& me = match.join("me");
  const std::string added = match.ask(me, "addbot hard");
  EXPECT_EQ(match.ask(me, "addbot"), "there is room for only 8 bots");
  EXPECT_EQ(me.client.roster().players.size(), 9U);
  EXPECT_EQ(match.ask(me, "delbot"), "removed " + added.substr(std::string("added ").size()));
  match.ask(me, "botskill easy");
  EXPECT_EQ(me.client.roster().bot_skill, 0);
  match.ask(me, "load ascent");  // which asks for none
  EXPECT_EQ(match.ask(me, "delbot"), "there are no bots");
}

TEST(HostCommands, CarryChatToEveryoneUpToALimit) {
  SimulatedMatch match;
  SimulatedClient& talker = match.join("talker");
  SimulatedClient& listener = match.join("listener");
  for (int line = 0; line < 20; ++line) {
    talker.client.run_on_host(concat("say <b>line\n", line, '.'));
  }
  match.run(0.2);
  EXPECT_TRUE(listener.was_told("<b>line8."));
  EXPECT_FALSE(listener.was_told("line15."));
  EXPECT_TRUE(talker.was_told("too fast"));
}

TEST(Privileges, RefuseEveryAdminCommandWithoutALogin) {
  SimulatedMatch match({}, {.bots = 0}, with_password());
  SimulatedClient& guest = match.join("guest");
  int refused = 0;
  for (const console::CommandInfo& command : console::commands()) {
    if (command.needs == console::Needs::nothing) continue;
    std::string line(command.name);
    for (size_t i = 0; i < command.arguments.size(); ++i) line += " 1";
    EXPECT_THAT(match.ask(guest, line), HasSubstr("it needs an admin")) << line;
    ++refused;
  }
  EXPECT_EQ(refused, 35);
}

TEST(Privileges, IgnoreAGuestsEditsAndEditingBitWhateverItsClientBelieves) {
  SimulatedMatch match({}, {.bots = 0}, with_password());
  SimulatedClient& guest = match.join("guest");
  ASSERT_TRUE(guest.client.receive(wire::encode(wire::Privileges{true, true, true})));
  guest.held.buttons = button::kEditing;
  guest.client.edit(RegionEdit{EditOp::build, {{0, 0, 0}, {8, 8, 8}}});
  guest.client.upload_map("mine", Bytes(5000, '\n'));
  match.run(0.5);
  EXPECT_FALSE(match.player(guest).is_editing());
  EXPECT_TRUE(guest.client.map().world.is_empty());
  EXPECT_TRUE(guest.was_told("you may not edit") && guest.was_told("upload refused"));
}

TEST(Privileges, ComeWithALoginAndFollowTheTokenAcrossReconnects) {
  std::string log;
  SimulatedMatch match({}, {.bots = 0, .log = [&](std::string_view line) { log += line; }},
                       with_password());
  SimulatedClient& admin = match.join("admin", {.token = "a"});
  SimulatedClient& mapper = match.join("mapper", {.token = "m"});
  EXPECT_EQ(match.ask(admin, "login open sesam"), "wrong password");
  EXPECT_EQ(match.ask(admin, "login open sesame"), "logged in as an admin");
  EXPECT_EQ(match.ask(admin, "grant MAPPER"), "'mapper' may edit");
  match.host.disconnect(mapper);
  SimulatedClient& back = match.join("mapper", {.token = "m"});
  EXPECT_TRUE(back.client.privileges().may_edit && !back.client.privileges().is_admin);
  EXPECT_TRUE(match.join("admin2", {.token = "a"}).client.privileges().is_admin);
  EXPECT_FALSE(match.join("stranger").client.privileges().may_edit);
  match.ask(admin, concat("revoke ", back.client.id()));
  EXPECT_FALSE(back.client.privileges().may_edit);
  EXPECT_THAT(log, testing::AllOf(HasSubstr("logged in"), testing::Not(HasSubstr("sesam"))));
}

TEST(Privileges, LimitWrongLoginsByAddress) {
  SimulatedMatch match({}, {.bots = 0}, with_password());
  SimulatedClient& guesser = match.join("guesser");
  for (int attempt = 0; attempt < 8; ++attempt) {
    EXPECT_EQ(match.ask(guesser, "login open sesame"), "logged in as an admin");
  }
  for (int attempt = 0; attempt < 5; ++attempt) {
    EXPECT_EQ(match.ask(guesser, "login guess"), "wrong password");
  }
  SimulatedClient& again = match.join("again");
  EXPECT_THAT(match.ask(again, "login open sesame"), HasSubstr("too many login attempts"));
  EXPECT_EQ(match.ask(match.join("far", {.address = "192.0.2.2"}), "login open sesame"),
            "logged in as an admin");
  match.run(10);
  EXPECT_EQ(match.ask(again, "login open sesame"), "logged in as an admin");
}

TEST(Privileges, LetAnAdminKickAndBanByTokenAndAddress) {
  SimulatedMatch match;
  SimulatedClient& admin = match.join("admin");
  const Conditions pest{.token = "p", .address = "192.0.2.9"};
  SimulatedClient& kicked = match.join("pest", pest);
  EXPECT_EQ(match.ask(admin, "kick pest"), "kicked 'pest'");
  EXPECT_EQ(kicked.closed_because, "you were kicked by an admin");
  match.join("pest", pest);
  EXPECT_THAT(match.ask(admin, "ban pest"), HasSubstr("banned 'pest'"));
  SimulatedClient& by_address = match.connect("new", {.address = pest.address});
  SimulatedClient& by_token = match.connect("new", {.token = pest.token});
  match.run(0.2);
  EXPECT_EQ(by_address.closed_because, "you are banned from this server");
  EXPECT_EQ(by_token.closed_because, "you are banned from this server");
  EXPECT_EQ(match.ask(admin, "ban admin"), "you cannot ban yourself");
  EXPECT_EQ(match.ask(admin, "unban pest"), "unbanned 'pest'");
  EXPECT_TRUE(match.join("pest", pest).closed_because.empty());
}

}  // namespace
}  // namespace qek::test
