#include <gmock/gmock.h>

#include "schemas/cmap.hpp"
#include "schemas/speech.hpp"
#include "server/names/looks.hpp"
#include "tests/support/simulated_match.hpp"

// Names, chat, and the rules of a match, as players meet them.
namespace qek::test {
namespace {

using testing::HasSubstr;

people::Options with_unicode() { return {.looks_of = names::looks_of}; }

TEST(Names, ThatLookAlikeAreToldApart) {
  for (const char* twin : {"Mira", "mira", "Mira\u200B", "M\u0456ra", "\u041Cira", "M i r a",
                           "\uFF2Dira", "Mi\u00ADra"}) {
    SimulatedMatch match({}, {.bots = 0}, with_unicode());
    match.join("Mira");
    SimulatedClient& second = match.join(twin);
    EXPECT_EQ(match.player(second).name, concat(twin, " (2)"));
    EXPECT_TRUE(second.was_told("looks like another player's")) << twin;
  }
}

TEST(Names, ThatDifferAreLeftAlone) {
  SimulatedMatch match({}, {.bots = 0}, with_unicode());
  for (const char* name : {"Mira", "Mila", "Míra", "Мира", "ミラ", "Александра Ив"}) {
    EXPECT_EQ(match.player(match.join(name)).name, name);
  }
}

TEST(Names, ThatShowNothingAreRefused) {
  SimulatedMatch match({}, {.bots = 0}, with_unicode());
  SimulatedClient& ann = match.join("Ann");
  for (const char* blank : {"\u3164", "\u200B\u200D", "\u2800", "\u3000\uFFA0"}) {
    EXPECT_THAT(match.ask(ann, concat("name ", blank)), HasSubstr("at least one"));
  }
  EXPECT_EQ(match.player(ann).name, "Ann");
}

TEST(Names, AndChatAreCutByCharactersWithAWord) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("Ann");
  EXPECT_THAT(match.ask(ann, "name Александра Ивановна"), HasSubstr("at most 16 characters"));
  EXPECT_EQ(match.player(ann).name, "Александра Ивано");

  std::string longest;
  while (count_characters(longest) < kMaxChatCharacters) longest += "я";
  EXPECT_THAT(match.ask(ann, concat("say ", longest, '!')), HasSubstr("the first 240 characters"));
  EXPECT_EQ(ann.notices.front().text, longest);
}

TEST(Names, FromRightToLeftCannotReverseTheNews) {
  SimulatedMatch match;
  SimulatedClient& listener = match.join("Ann");
  match.ask(match.join("אבג"), "name דהו");
  EXPECT_TRUE(listener.was_told(concat(isolated("אבג"), " is now ", isolated("דהו"))));
  EXPECT_EQ(count_characters(isolated("אבג")), 5U);
  EXPECT_EQ(isolated("Zoë"), "Zoë");
}

TEST(Login, TheLockoutEndsOnAnEmptyServer) {
  double clock = 0;
  SimulatedMatch match({}, {.bots = 0}, {.password = "right", .clock = [&] { return clock; }});
  SimulatedClient& ann = match.join("Ann");
  for (int guess = 0; guess < 5; ++guess) match.ask(ann, "login wrong");
  EXPECT_THAT(match.ask(ann, "login right"), HasSubstr("too many"));
  clock += 11;
  EXPECT_EQ(match.ask(ann, "login right"), "logged in as an admin");
}

TEST(Kill, FollowedByARealDeathWaitsOutTheRespawnDelay) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("Ann");
  ann.held = {{0, kQuarterTurn}, button::kFire};
  match.run_until([&] { return match.player(ann).reload_ticks > 20; });
  ann.held = {};
  ann.client.run_on_host("kill");
  ann.client.run_on_host("hp 0");
  match.run(2.5);
  EXPECT_EQ(match.player(ann).life, Life::dead);
}

TEST(Rounds, ANewTimeLimitCountsFromNow) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("Ann");
  match.run(20);
  match.ask(ann, "rule time_limit 10");
  match.run(9);
  EXPECT_FALSE(match.host.state().round.is_over());
  EXPECT_NEAR(ann.client.round().ticks, match.host.state().round.ticks, 5);
  match.run(1);
  EXPECT_TRUE(match.host.state().round.is_over());
}

TEST(Rounds, TheWinnerIsNamedAfterLeaving) {
  Map map{.spawns = {{{500, 16, 500}}}};
  map.rules.frag_limit = 1;
  map.rules.splash_damage = 1000;
  SimulatedMatch match(map);
  SimulatedClient& bob = match.join("Bob");
  SimulatedClient& ann = match.join("Ann");
  ann.held = {{0, -kQuarterTurn}, button::kFire};
  ASSERT_TRUE(match.run_until([&] { return bob.client.round().is_over(); }));
  match.host.disconnect(ann);
  EXPECT_EQ(match.join("Cid").client.roster().winner_name, "Ann");
  EXPECT_EQ(bob.client.roster().winner_name, "Ann");
}

TEST(Rules, ThatCountRefuseFractionsAndEveryRuleADecimalComma) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("Ann");
  EXPECT_THAT(match.ask(ann, "rule frag_limit 2.5"), HasSubstr("whole number"));
  EXPECT_THAT(match.ask(ann, "rule air_accel 2,5"), HasSubstr("decimal comma"));
  EXPECT_EQ(match.host.state().map.rules, Rules());
}

TEST(Bots, AMapKeepsTheirNumberAndSkillAndABlankOneHasNone) {
  SimulatedMatch match({}, {});
  SimulatedClient& ann = match.join("Ann");
  const auto bots = [&] { return ann.client.roster().players.size() - 1; };
  match.ask(ann, "addbot");
  match.ask(ann, "botskill hard");
  match.ask(ann, "blankmap yard");
  EXPECT_EQ(bots(), 0U);
  EXPECT_EQ(bots::Skill(ann.client.roster().bot_skill), bots::Skill::normal);
  match.ask(ann, "load test");
  EXPECT_EQ(bots(), 3U);
  EXPECT_EQ(bots::Skill(ann.client.roster().bot_skill), bots::Skill::hard);
}

TEST(Uploads, TwoInARowBothArrive) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("Ann");
  for (const char* name : {"first", "second", "third"})
    ann.client.upload_map(name, encode_cmap({}));
  match.run(1);
  EXPECT_EQ(match.store.saved().size(), 4U);
  EXPECT_EQ(match.host.state().map_name, "third");
}

}  // namespace
}  // namespace qek::test
