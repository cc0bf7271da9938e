#include "server/people/registry.hpp"

#include <gmock/gmock.h>

#include "server/database/people_store.hpp"
#include "server/database/schema.hpp"
#include "server/fleet/shared_stores.hpp"
#include "server/people/duration.hpp"
#include "server/people/memory_store.hpp"
#include "tests/support/files.hpp"
#include "tests/support/postgres.hpp"
#include "tests/support/results.hpp"

namespace qek::test {
namespace {

using people::AuditEntry;
using people::Person;
using people::Registry;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

Person visit(Registry& registry, const std::string& token, const std::string& address = "here") {
  Person person = registry.arrive({token, std::hash<std::string>()(token), token, address, "main"});
  registry.depart(person.identity, "main");
  return person;
}

Result<std::string> ban(Registry& registry, const Person& person, std::optional<int64_t> seconds) {
  const people::Actor owner{.room = "main", .rights = {people::Role::owner}, .now = registry.now()};
  const auto impose = [&](people::Roll& roll) {
    return people::impose(roll, owner, *roll.find(person.identity), {.seconds = seconds});
  };
  return registry.act(owner, impose).get();
}

bool knows(Registry& registry, const Person& person) {
  return registry.read(
      [&](const people::Roll& roll) { return roll.find(person.identity) != nullptr; });
}

class EachPeopleStore : public testing::TestWithParam<std::string> {
 protected:
  std::unique_ptr<people::Store> make() const {
    if (GetParam() == "memory") return std::make_unique<people::MemoryStore>();
    if (GetParam() == "sqlite") return std::make_unique<database::PeopleStore>(folder.path());
    return std::make_unique<fleet::SharedPeople>(new_database());
  }

  ScratchFolder folder;
  std::unique_ptr<people::Store> store = make();
};

INSTANTIATE_TEST_SUITE_P(Stores, EachPeopleStore,
                         testing::ValuesIn(with_postgres({"memory", "sqlite"})),
                         [](const auto& test) { return test.param; });

TEST_P(EachPeopleStore, KeepsEveryFieldOfAPersonAsText) {
  const std::string sql = "'); DROP TABLE people; --";
  Person ann{"id",
             false,
             "#abc123",
             UINT64_MAX,
             sql,
             "::1",
             7,
             {"a", "b"},
             people::Role::moderator,
             "proof",
             {{"a", true}},
             {{people::SanctionKind::mute, "b", "::1", true, 9, sql, "Bo", "Al"}},
             {"#000001", "#000002"}};
  value_of(store->apply({.written = {ann, {.identity = "other"}}}));
  value_of(store->apply({.removed = {"other"}, .before = {{"other", {.identity = "other"}}}}));
  EXPECT_THAT(value_of(store->load()), ElementsAre(ann));
  const Person muted = ann;
  ann.sanctions.clear();
  value_of(store->apply({.written = {ann}, .before = {{"id", muted}}}));
  EXPECT_THAT(value_of(store->load()), ElementsAre(ann));
}

TEST_P(EachPeopleStore, LetsNoChatPushOutWhatStaffDid) {
  people::Changes changes{.audit = {{1, 10, "main", "#a", "#b", "too old", false},
                                    {2, 20, "main", "#a", "#b", "banned", false}}};
  for (int line = 3; line < 9; ++line) changes.audit.push_back({line, 30, "den", "#c", "", "said"});
  value_of(store->apply(changes));
  value_of(store->trim_audit(15, 2));
  const auto numbered = [](int serial) { return Field(&AuditEntry::serial, serial); };
  EXPECT_THAT(value_of(store->read_audit({.most = 9})),
              ElementsAre(numbered(8), numbered(7), changes.audit[1]));
  EXPECT_THAT(value_of(store->read_audit({"#b", 0, 9})), ElementsAre(numbered(2)));
  EXPECT_THAT(value_of(store->read_audit({"", 25, 1})), ElementsAre(numbered(8)));
}

TEST(Registry, HoldsABanThatItCannotStoreAndStoresItLater) {
  people::MemoryStore store;
  double clock = 100;
  Registry registry(store, {.clock = [&] { return clock; }});
  const Person pest = visit(registry, "pest");
  store.on_change = [](const people::Changes&) { return fail("the disk is full"); };
  EXPECT_THAT(error_of(ban(registry, pest, {})),
              HasSubstr("could not be stored: the disk is full"));
  EXPECT_TRUE(registry.rights_on_arrival("pest", "", "main").ban);

  store.on_change = {};
  ++clock;
  registry.store_if_due();
  EXPECT_EQ(value_of(store.read_audit({.most = 9})).size(), 1U);
  EXPECT_TRUE(Registry(store).rights_on_arrival("pest", "", "main").ban);
}

TEST(Registry, WritesNothingOverWhatItCouldNotRead) {
  const ScratchFolder folder;
  database::PeopleStore store(folder.path());
  const auto run = [&](const char* sql) { database::open_database(folder.path()).run(sql); };
  {
    Registry registry(store);
    value_of(ban(registry, visit(registry, "pest"), {}));
  }
  run("ALTER TABLE grants RENAME TO away");
  Registry unknowing(store);
  run("ALTER TABLE away RENAME TO grants");
  visit(unknowing, "pest");
  EXPECT_TRUE(Registry(store).rights_on_arrival("pest", "", "main").ban);
}

TEST(Registry, ForgetsVisitorsAndTheAuditTrailInTheirTimeButNoBan) {
  people::MemoryStore store;
  double clock = 100;
  Registry registry(store, {.clock = [&] { return clock; }});
  const Person pest = visit(registry, "pest");
  const Person brief = visit(registry, "brief");
  value_of(ban(registry, pest, {}));
  value_of(ban(registry, brief, people::kDay));
  const auto pass_days = [&](int days) {
    clock += static_cast<double>(days * people::kDay);
    registry.forget_expired();
    return value_of(store.read_audit({.most = 9})).size();
  };
  EXPECT_EQ(pass_days(29), 2U);
  EXPECT_EQ(pass_days(2), 0U);
  EXPECT_TRUE(knows(registry, brief));
  pass_days(60);
  EXPECT_THAT(value_of(store.load()), ElementsAre(Field(&Person::name, "pest")));
}

TEST(Registry, LetsNoCrowdFromOneAddressPushOutAnotherVisitor) {
  people::MemoryStore store;
  double clock = 100;
  Registry registry(store, {.clock = [&] { return ++clock; }});
  const Person vandal = visit(registry, "vandal", "there");
  for (size_t i = 0; i < people::Roll::kMaxVisitors + 600; ++i) visit(registry, concat("sock", i));
  EXPECT_TRUE(knows(registry, vandal));
  EXPECT_LE(value_of(store.load()).size(), people::Roll::kMaxVisitors);
}

TEST(Registry, EndsEveryLoginWhenThePasswordChanges) {
  people::MemoryStore store;
  {
    Registry registry(store, {.password = "old"});
    registry.set_logged_in(visit(registry, "ann").identity, "ann", true);
  }
  EXPECT_TRUE(Registry(store, {.password = "old"}).is_admin_token("ann", ""));
  EXPECT_FALSE(Registry(store, {.password = "new"}).is_admin_token("ann", ""));
}

}  // namespace
}  // namespace qek::test
