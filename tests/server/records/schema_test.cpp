#include "server/database/schema.hpp"

#include <gmock/gmock.h>

#include "schemas/crc32.hpp"
#include "server/fleet/schema.hpp"
#include "server/people/person.hpp"
#include "tests/support/files.hpp"

namespace qek::test {
namespace {

// Layout aside.
uint32_t checksum_of(std::span<const std::string_view> statements) {
  std::string text;
  for (const std::string_view statement : statements) text += statement;
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  return crc32_of(bytes_of(text));
}

// A database remembers only how many it has run. To change a table, add a statement at the end.
TEST(Schema, TheMigrationsOfRelease2NeverChange) {
  EXPECT_EQ(checksum_of(database::common_migrations().first(10)), 0xb3c4c2a9U);
  EXPECT_EQ(checksum_of(fleet::fleet_migrations().first(10)), 0xc8659b32U);
}

TEST(Schema, RolesAndSanctionsKeepTheNumbersThatAreStored) {
  using people::Role;
  using people::SanctionKind;
  EXPECT_THAT((std::array{Role(0), Role(1), Role(2)}),
              testing::ElementsAre(Role::player, Role::builder, Role::moderator));
  EXPECT_THAT((std::array{SanctionKind(0), SanctionKind(1), SanctionKind(2)}),
              testing::ElementsAre(SanctionKind::ban, SanctionKind::mute, SanctionKind::revoke));
}

TEST(Schema, ListsEveryTableForCopyingInAndOut) {
  const ScratchFolder folder;
  std::vector<std::string> tables;
  for (const database::Row& row :
       database::open_database(folder.path())
           .run("SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'migrations'")) {
    tables.push_back(row.front());
  }
  EXPECT_THAT(tables, testing::UnorderedElementsAreArray(database::kCommonTables));
}

}  // namespace
}  // namespace qek::test
