#include "server/database/people_store.hpp"

#include <algorithm>
#include <map>
#include <sstream>

namespace qek::database {
namespace {

using people::Person;

// Names of rooms and handles hold no spaces.
std::string join_words(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += concat(text.empty() ? "" : " ", word);
  return text;
}

std::vector<std::string> split_words(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

template <class Enum>
Enum enum_of(const std::string& column, Enum last) {
  return Enum(std::clamp<int64_t>(number_of(column), 0, static_cast<int64_t>(last)));
}

void delete_person(Connection& connection, const std::string& identity) {
  for (const char* table : {"people", "grants", "sanctions"}) {
    connection.run(concat("DELETE FROM ", table, " WHERE identity = $1"), {identity});
  }
}

void insert_person(Connection& connection, const Person& person) {
  connection.run(
      "INSERT INTO people VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
      {person.identity, int64_t{person.has_token}, person.handle, format_hash(person.author),
       person.name, person.address, person.seen_at, join_words(person.rooms),
       static_cast<int64_t>(person.appointed), person.login_proof, join_words(person.ignored)});
  for (const people::Grant& grant : person.grants) {
    connection.run("INSERT INTO grants VALUES ($1, $2, $3)",
                   {person.identity, grant.room, int64_t{grant.is_admin}});
  }
  for (const people::Sanction& each : person.sanctions) {
    connection.run("INSERT INTO sanctions VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
                   {person.identity, static_cast<int64_t>(each.kind), each.room, each.address,
                    int64_t{each.bars_address}, each.until, each.reason, each.by, each.name});
  }
}

}  // namespace

std::vector<Person> read_people(Connection& connection, std::string_view condition,
                                std::initializer_list<Parameter> parameters) {
  const auto select = [&](std::string_view sql) {
    return connection.run(concat(sql, " WHERE ", condition), parameters);
  };
  std::vector<Person> people;
  std::map<std::string, std::vector<people::Grant>> grants;
  for (const Row& row : select("SELECT identity, room, is_admin FROM grants")) {
    grants[row[0]].push_back({row[1], number_of(row[2]) != 0});
  }
  std::map<std::string, std::vector<people::Sanction>> sanctions;
  for (const Row& row : select("SELECT identity, kind, room, address, bars_address,"
                               " ends_at, reason, imposed_by, name FROM sanctions")) {
    sanctions[row[0]].push_back({enum_of(row[1], people::SanctionKind::revoke), row[2], row[3],
                                 number_of(row[4]) != 0, number_of(row[5]), row[6], row[7],
                                 row[8]});
  }
  for (const Row& row :
       select("SELECT identity, has_token, handle, author, name, address, seen_at, rooms,"
              " appointed, login_proof, ignored FROM people")) {
    people.push_back({.identity = row[0],
                      .has_token = number_of(row[1]) != 0,
                      .handle = row[2],
                      .author = parse_hash(row[3]).value_or(0),
                      .name = row[4],
                      .address = row[5],
                      .seen_at = number_of(row[6]),
                      .rooms = split_words(row[7]),
                      .appointed = enum_of(row[8], people::Role::moderator),
                      .login_proof = row[9],
                      .grants = grants[row[0]],
                      .sanctions = sanctions[row[0]],
                      .ignored = split_words(row[10])});
  }
  return people;
}

Result<std::vector<Person>> PeopleStore::load() {
  if (!database_.exists()) return {};
  Connection connection = database_.open();
  return connection.checked(read_people(connection, "TRUE"));
}

Result<> PeopleStore::apply(const people::Changes& changes) {
  Connection connection = database_.open();
  connection.begin();
  write_people(connection, changes);
  return connection.commit();
}

void write_people(Connection& connection, const people::Changes& changes) {
  for (const std::string& identity : changes.removed) delete_person(connection, identity);
  for (const Person& person : changes.written) {
    delete_person(connection, person.identity);
    insert_person(connection, person);
  }
  for (const people::AuditEntry& entry : changes.audit) {
    connection.run("INSERT INTO audit VALUES ($1, $2, $3, $4, $5, $6, $7)",
                   {entry.serial, entry.at, entry.room, entry.actor, entry.target, entry.text,
                    int64_t{entry.is_routine}});
  }
}

Result<std::vector<people::AuditEntry>> PeopleStore::read_audit(const people::AuditQuery& query) {
  std::vector<people::AuditEntry> entries;
  if (!database_.exists()) return entries;
  Connection connection = database_.open();
  for (const Row& row :
       connection.run("SELECT serial, made_at, room, actor, target, line, is_routine FROM audit"
                      " WHERE made_at >= $1 AND ($2 = '' OR actor = $2 OR target = $2)"
                      " ORDER BY serial DESC LIMIT $3",
                      {query.since, query.handle, static_cast<int64_t>(query.most)})) {
    entries.push_back({number_of(row[0]), number_of(row[1]), row[2], row[3], row[4], row[5],
                       number_of(row[6]) != 0});
  }
  return connection.checked(std::move(entries));
}

Result<> PeopleStore::trim_audit(int64_t since, size_t most) {
  if (!database_.exists()) return {};
  Connection connection = database_.open();
  connection.run("DELETE FROM audit WHERE made_at < $1", {since});
  for (const int64_t is_routine : {0, 1}) {
    connection.run(
        "DELETE FROM audit WHERE is_routine = $1 AND serial <= (SELECT serial FROM audit"
        " WHERE is_routine = $1 ORDER BY serial DESC LIMIT 1 OFFSET $2)",
        {is_routine, static_cast<int64_t>(most)});
  }
  return connection.status();
}

}  // namespace qek::database
