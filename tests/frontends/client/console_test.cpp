#include "frontends/client/console/console.hpp"

#include <gmock/gmock.h>

#include "frontends/client/console/completion.hpp"
#include "frontends/client/console/line_history.hpp"
#include "frontends/client/console/syntax.hpp"
#include "schemas/console_commands.hpp"
#include "schemas/map_file.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::client {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class AtTheConsole : public testing::Test {
 protected:
  explicit AtTheConsole(std::string_view password = "")
      : match(test::with_change({.spawns = {{{100, 16, 200}}}}, test::block_edit(0)), {.bots = 0},
              {.password = std::string(password)}) {}

  test::SimulatedMatch match;
  test::SimulatedClient& ann = match.join("ann");
  Settings settings;
  Editor editor;
  bool is_offline = false;
  ConsoleOutput output;

  // Gives all that the console then shows, the host's answers included, with errors marked.
  std::string type(std::string_view line) {
    ann.notices.clear();
    output = run_console_line(line, {ann.client, settings, editor, is_offline});
    match.run(0.3);
    std::string shown;
    for (const auto* notices : {&output.lines, &ann.notices}) {
      for (const wire::Notice& notice : *notices) {
        shown += concat(shown.empty() ? "" : "\n",
                        notice.kind == wire::NoticeKind::error ? "error: " : "", notice.text);
      }
    }
    return shown;
  }

  const Player& on_host() const { return match.player(ann); }
};

TEST_F(AtTheConsole, HelpListsEveryCommandAndEachOneAnswers) {
  const std::string help = type("help");
  for (const console::CommandInfo& command : console::commands()) {
    EXPECT_THAT(help, HasSubstr(console::usage(command)));
    const std::string answer = type(command.name);
    EXPECT_EQ(answer.empty(), command.verb == console::Verb::clear) << command.name;
    EXPECT_THAT(answer, Not(HasSubstr("runs on the")));
    EXPECT_EQ(answer.starts_with("error: usage: "), command.required_arguments > 0) << answer;
  }
  EXPECT_THAT(type("HELP Fov"), StartsWith("fov [30..150] "));
}

TEST_F(AtTheConsole, ViewAndEditorSettingsChangeWithinTheirRanges) {
  type("fov 100; sensitivity .004;volume 0; skybox 0 0.5 1; netgraph; grid 64; mat 7; noclip");
  EXPECT_EQ(settings, (Settings{.fov_degrees = 100,
                                .sensitivity = 0.004F,
                                .volume = 0,
                                .sky = Vec3(0, 0.5, 1),
                                .netgraph = true}));
  EXPECT_TRUE(editor.is_open());

  const Settings before = settings;
  for (const char* line : {"fov 29", "fov 151", "fov nan", "fov 90 90", "sensitivity 0",
                           "skybox 0 0 2", "skybox 1", "grid 1", "grid 12", "grid 1024", "mat 8",
                           "mat 1.5", "hp 501", "tp 1 2 x", "speed 1e99", "frobnicate"}) {
    EXPECT_THAT(type(line), StartsWith("error: ")) << line;
  }
  EXPECT_EQ(settings, before);
  EXPECT_EQ(type("fov; grid; mat"), "fov 100\ngrid 64\nmat 7");
}

TEST_F(AtTheConsole, ClearDropsWhatCameBeforeIt) {
  EXPECT_EQ(type("help; clear; pos"), "pos 100 16 200");
  EXPECT_TRUE(output.clears);
}

TEST_F(AtTheConsole, HostCommandsActOnThePlayer) {
  type("tp 300 16 400; hp 250; god; name Änn B");
  EXPECT_EQ(type("pos"), "pos 300 16 400");
  EXPECT_TRUE(on_host().god);
  EXPECT_EQ(settings.name, "Änn B");
  type("addbot");
  EXPECT_THAT(type("players"),
              testing::MatchesRegex("1  Änn B \\(you\\)  hp 250\n2  .* \\(bot\\)  hp 100"));
  type("delbot; give; kill");
  EXPECT_EQ(type("players; pos"), "1  Änn B (you)  hp 100\npos 100 16 200");
}

TEST_F(AtTheConsole, ItWorksWhileDead) {
  type("hp 0");
  EXPECT_THAT(type("players; maps"), testing::AllOf(HasSubstr("dead"), HasSubstr("maps: ")));
  EXPECT_EQ(on_host().life, Life::dead);
}

TEST_F(AtTheConsole, MapCommandsSaveAndSwitch) {
  const Map first = ann.client.map();
  type("save copy; blankmap empty");
  EXPECT_TRUE(ann.client.map().world.is_empty());
  type("newmap");
  EXPECT_EQ(ann.client.replica().name(), "default");
  type("load copy");
  EXPECT_EQ(ann.client.map(), first);
}

TEST_F(AtTheConsole, DownloadsHoldTheCurrentMap) {
  type("rule gravity 450");
  type("stl; download; stl; desync");
  ASSERT_EQ(output.files.size(), 2U);
  EXPECT_EQ(output.files[0].name, "test.qekmap");
  EXPECT_EQ(read_map_file(output.files[0].content).value(), match.host.state().map);
  EXPECT_TRUE(output.exports_stl);
  EXPECT_EQ(output.files[1].name, "desync.qekd");
}

TEST(Passwords, AreNotLookedForInWhatIsSaid) {
  for (const char* line :
       {"say please login now friends", "name login bob", "bind F5 \"say login now\""}) {
    EXPECT_EQ(before_password(line), line);
  }
  EXPECT_EQ(before_password("say hello; login secret"), "say hello; login ");
  EXPECT_EQ(before_password("/login secret"), "/login ");
}

TEST_F(AtTheConsole, ConnectedTuningIsLocalSaysSoAndIsCorrected) {
  EXPECT_THAT(type("speed 400"), HasSubstr("prediction only"));
  ann.held.buttons = button::kRight;
  match.run(1);
  EXPECT_EQ(glm::length(on_host().body.velocity), 280);
  EXPECT_GT(ann.client.stats().corrections(wire::Cause::local_tuning), 0U);
  EXPECT_EQ(type("speed 280"), "speed 280");
}

TEST_F(AtTheConsole, OfflineTuningChangesTheGame) {
  is_offline = true;
  type("speed 400; gravity 0");
  EXPECT_EQ(match.host.state().map.rules.move_speed, 400);
  EXPECT_EQ(type("gravity"), "gravity 0");
}

TEST_F(AtTheConsole, QuotesKeepASemicolonInsideOneCommand) {
  EXPECT_EQ(type(R"(say "hi ;-P";; bind g "fov 90; mat 2")"), "KeyG runs: fov 90; mat 2\nhi ;-P");
  EXPECT_EQ(type("KeyG"), "fov 90\nmat 2");
  EXPECT_EQ(decode_settings(encode_settings(settings)), settings);
  EXPECT_EQ(type("unbind keyg; bind"), "KeyG is no longer bound\nno key is bound");
  EXPECT_THAT(type("bind Banana god"), HasSubstr("not a key"));
}

TEST_F(AtTheConsole, ABindThatCallsItselfStops) {
  type(R"(bind F5 "mat 1; KeyH; mat 2"; bind KeyH F5)");
  EXPECT_EQ(type("F5"), "mat 1\nerror: stopped: the bind on F5 calls itself");
  type(R"(bind F5 "bind F5 fov; mat 3")");
  EXPECT_EQ(type("F5; F5"), "F5 runs: fov\nmat 3\nfov 75");
}

TEST_F(AtTheConsole, BindsThatMultiplyStopToo) {
  for (int key = 1; key < 24; ++key) {
    settings.binds[concat('F', key)] = concat('F', key + 1, ";F", key + 1);
  }
  settings.binds["F24"] = "clear";
  EXPECT_EQ(type("F1"), "error: stopped after 100 commands");
}

TEST_F(AtTheConsole, AHugeLineIsRefusedBeforeItCanCostTheConnection) {
  EXPECT_THAT(type("say " + std::string(5000, 'x')), HasSubstr("at most 2000"));
  EXPECT_EQ(ann.closed_because, "");
}

TEST_F(AtTheConsole, WithNoConnectionOnlyWhatNeedsOneFails) {
  Client unconnected({});
  const auto lines =
      run_console_line("fov 90; pos; god; noclip", {unconnected, settings, editor}).lines;
  ASSERT_EQ(lines.size(), 4U);
  EXPECT_EQ(lines[0].text, "fov 90");
  for (size_t i = 1; i < 4; ++i) EXPECT_THAT(lines[i].text, HasSubstr("needs a connection"));
}

TEST_F(AtTheConsole, TabCompletesCommandsAndTheirArguments) {
  ann.client.ask_map_list();
  match.run(0.3);
  const auto completed = [&](std::string_view line) { return complete(line, ann.client).line; };
  EXPECT_EQ(completed("SENS"), "sensitivity ");
  EXPECT_EQ(completed("god; load te"), "god; load test ");
  EXPECT_EQ(completed("rule roc"), "rule rocket_");
  EXPECT_EQ(completed("kick a"), "kick ann ");
  EXPECT_EQ(completed("bind pageu"), "bind PageUp ");
  EXPECT_EQ(completed("bind KeyG addbot h"), "bind KeyG addbot hard ");
  EXPECT_EQ(completed("vote m"), "vote map ");
  EXPECT_EQ(completed("vote map te"), "vote map test ");
  EXPECT_EQ(completed("vote kick a"), "vote kick ann ");
  EXPECT_EQ(completed("room u"), "room unlisted ");
  EXPECT_EQ(completed("mute Ann f"), "mute Ann forever ");
  EXPECT_EQ(completed("banid #3fa29c 7"), "banid #3fa29c 7d ");
  for (const char* line : {"zz", "fov 9", "login g", "load test x", "kick ann f", "ban ann 1h f"}) {
    EXPECT_EQ(completed(line), line);
  }
  EXPECT_THAT(complete("gr", ann.client).choices, ElementsAre("grant", "gravity", "grid"));
}

class AtALockedConsole : public AtTheConsole {
 protected:
  static constexpr std::string_view kPassword = "\"a; b\"";
  AtALockedConsole() : AtTheConsole(kPassword) {}
};

TEST_F(AtALockedConsole, LoginTakesAPasswordOfAnyCharactersAndOpensTheEditor) {
  EXPECT_THAT(type("noclip"), HasSubstr("may not edit"));
  type(concat("fov 90; LOGIN ", kPassword));
  EXPECT_EQ(type("noclip"), "editor on");
}

TEST_F(AtALockedConsole, ABindMayNotHoldAPassword) {
  EXPECT_THAT(type("bind F5 login secret"), Not(HasSubstr("secret")));
  EXPECT_TRUE(settings.binds.empty());
}

TEST(LineHistory, WalksBothWaysAndKeepsTheHalfTypedLine) {
  LineHistory history;
  for (const char* line : {"god", "pos", "pos"}) history.add(line);
  EXPECT_EQ(history.older("fo"), "pos");
  EXPECT_EQ(history.older("pos"), "god");
  EXPECT_EQ(history.older("god"), "god");
  EXPECT_EQ(history.newer("god"), "pos");
  EXPECT_EQ(history.newer("pos"), "fo");
}

TEST(LineHistory, NeverHoldsAPassword) {
  for (const char* line :
       {"login secret", "login\u00A0secret", "god;LOGIN\tx; secret", "bind F5 \"login secret\""}) {
    LineHistory history;
    history.add(line);
    EXPECT_THAT(history.older(line), Not(HasSubstr("secret")));
    EXPECT_THAT(history.newer(""), Not(HasSubstr("secret")));
  }
}

}  // namespace
}  // namespace qek::client
