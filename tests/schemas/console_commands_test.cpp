#include "schemas/console_commands.hpp"

#include <gtest/gtest.h>

#include "tests/support/results.hpp"

namespace qek::test {
namespace {

TEST(ConsoleTable, ListsEachVerbAndEachNameOnce) {
  for (const console::CommandInfo& command : console::commands()) {
    EXPECT_EQ(&console::command_for(command.verb), &command) << command.name;
    EXPECT_EQ(console::find_command(command.name), &command);
    // With no verb twice, this leaves no room for one to be skipped.
    EXPECT_LT(static_cast<size_t>(command.verb), console::commands().size()) << command.name;
  }
}

TEST(ConsoleTable, ReadsNoBreakSpacesAndCommasBetweenNumbersButNoDecimalComma) {
  for (const char* line : {"tp 1, 2.5, 3", "\u00A0tp\u00A01\u202F2.5 \u00A03\u00A0"}) {
    EXPECT_EQ(value_of(console::parse(line)).numbers, (std::vector<float>{1, 2.5, 3})) << line;
  }
  EXPECT_EQ(value_of(console::parse("say à\u00A0vous,")).words[0], "à\u00A0vous,");
  EXPECT_EQ(error_of(console::parse("tp 1,5 2")),
            describe_decimal_comma("1,5") + "; usage: tp <x> <y> <z>");
}

TEST(ConsoleTable, ReadsNumbersWordsAndTheRestOfALine) {
  EXPECT_EQ(value_of(console::parse("  TP 1\t2.5  3 ")).numbers, (std::vector<float>{1, 2.5, 3}));
  EXPECT_EQ(value_of(console::parse("bind KeyG say  hi there")).words,
            (std::vector<std::string>{"KeyG", "say  hi there"}));
}

TEST(ConsoleTable, ExplainsEachMistakeWithTheUsage) {
  EXPECT_EQ(error_of(console::parse("fly")), "unknown command 'fly'; try help");
  EXPECT_EQ(error_of(console::parse("tp 1 2")), "usage: tp <x> <y> <z>");
  EXPECT_EQ(error_of(console::parse("god now")), "usage: god");
  EXPECT_EQ(error_of(console::parse("hp 501")), "'501' is not from 0 to 500; usage: hp <0..500>");
  EXPECT_EQ(error_of(console::parse("hp 1.5")), "'1.5' is not a whole number; usage: hp <0..500>");
  EXPECT_EQ(error_of(console::parse("fov nan")), "'nan' is not a number; usage: fov [30..150]");
}

TEST(ConsoleTable, AsksForAnAdminToSetARuleButNotToShowOne) {
  EXPECT_FALSE(value_of(console::parse("rule gravity")).needs_admin());
  EXPECT_TRUE(value_of(console::parse("rule gravity 1")).needs_admin());
}

}  // namespace
}  // namespace qek::test
