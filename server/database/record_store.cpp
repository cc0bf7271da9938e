#include "server/database/record_store.hpp"

#include <cstdlib>
#include <sstream>

#include "replay/zlib.hpp"
#include "schemas/map_file.hpp"

namespace qek::database {
namespace {

using records::Record;

constexpr std::string_view kSelectRecords =
    "SELECT id, course, identity, name, serial, set_at, commands, milliseconds, version,"
    " checked_version, stands, splits FROM records";

// Its size as a u32, and then a zlib stream, unless that would be no smaller.
Bytes to_blob(ByteView plain) {
  Bytes blob;
  append_number(blob, static_cast<uint32_t>(plain.size()));
  const std::optional<Bytes> packed = replay::deflated(plain);
  append_bytes(blob, packed && packed->size() < plain.size() ? *packed : plain);
  return blob;
}

// Empty if it is missing or damaged, which its decoder then reports.
Bytes from_blob(const Rows& rows) {
  if (rows.empty()) return {};
  ByteReader in(bytes_of(rows.front().front()));
  const size_t size = in.read<uint32_t>();
  const ByteView rest = in.take(in.remaining());
  if (rest.size() == size) return {rest.begin(), rest.end()};
  return size > 2 * kMaxMapFileBytes ? Bytes() : replay::inflated(rest, size).value_or(Bytes());
}

std::string format_splits(const std::vector<uint32_t>& splits) {
  std::string text;
  for (const uint32_t split : splits) text += concat(text.empty() ? "" : " ", split);
  return text;
}

Record read_record(const Row& row) {
  const auto number = [&](size_t column) { return number_of(row[column]); };
  const auto hash = [&](size_t column) { return parse_hash(row[column]).value_or(0); };
  Record record{.id = hash(0),
                .course = row[1],
                .identity = row[2],
                .name = row[3],
                .serial = static_cast<uint32_t>(number(4)),
                .set_at = number(5),
                .commands = static_cast<uint32_t>(number(6)),
                .milliseconds = static_cast<uint32_t>(number(7)),
                .version = hash(8),
                .checked_version = hash(9),
                .stands = number(10) != 0};
  std::istringstream splits(row[11]);
  for (uint32_t split = 0; splits >> split;) record.splits.push_back(split);
  return record;
}

void insert_record(Connection& connection, const records::WholeRecord& whole) {
  const Record& record = whole.record;
  connection.run(
      "INSERT INTO records VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $9, 1, $10)",
      {format_hash(record.id), record.course, record.identity, record.name, int64_t{record.serial},
       record.set_at, int64_t{record.commands}, int64_t{record.milliseconds},
       format_hash(record.version), format_splits(record.splits)});
  connection.run("INSERT INTO runs VALUES ($1, $2)", {format_hash(record.id), to_blob(whole.run)});
  connection.run("INSERT INTO course_versions VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                 {record.course, format_hash(record.version), to_blob(whole.map)});
}

// Another server may have moved the record to a later version, and dropped the one that we read.
void update_record(Connection& connection, const Record& record) {
  connection.run(
      "UPDATE records SET checked_version = $3, stands = $4, splits = $5, name = $6,"
      " version = COALESCE((SELECT kept.version FROM course_versions kept"
      " WHERE kept.course = records.course AND kept.version = $2), version) WHERE id = $1",
      {format_hash(record.id), format_hash(record.version), format_hash(record.checked_version),
       int64_t{record.stands ? 1 : 0}, format_splits(record.splits), record.name});
}

}  // namespace

Result<std::vector<Record>> RecordStore::list(const std::string& course) {
  std::vector<Record> records;
  if (!database_.exists()) return records;
  Connection connection = database_.open();
  for (const Row& row : connection.run(concat(kSelectRecords, " WHERE course = $1"), {course})) {
    records.push_back(read_record(row));
  }
  return connection.checked(std::move(records));
}

Result<std::vector<std::string>> RecordStore::courses(const std::string& prefix) {
  std::vector<std::string> courses;
  if (!database_.exists()) return courses;
  Connection connection = database_.open();
  for (const Row& row : connection.run(
           "SELECT DISTINCT course FROM course_versions WHERE substr(course, 1, length($1)) = $1",
           {prefix})) {
    courses.push_back(row.front());
  }
  return connection.checked(std::move(courses));
}

Result<std::optional<records::WholeRecord>> RecordStore::find(records::RecordId id, Want want) {
  std::optional<records::WholeRecord> whole;
  if (!database_.exists()) return whole;
  Connection connection = database_.open();
  const std::string key = format_hash(id);
  for (const Row& row : connection.run(concat(kSelectRecords, " WHERE id = $1"), {key})) {
    whole = {read_record(row),
             from_blob(connection.run("SELECT run FROM runs WHERE id = $1", {key}))};
    if (want == Want::run) break;
    whole->map = from_blob(
        connection.run("SELECT map FROM course_versions WHERE course = $1 AND version = $2",
                       {whole->record.course, format_hash(whole->record.version)}));
  }
  return connection.checked(std::move(whole));
}

Result<> RecordStore::apply(const records::Changes& changes) {
  Connection connection = database_.open();
  connection.begin();
  write_records(connection, changes);
  return connection.commit();
}

void write_records(Connection& connection, const records::Changes& changes) {
  if (changes.added) insert_record(connection, *changes.added);
  for (const Record& record : changes.updated) update_record(connection, record);
  for (const records::RecordId id : changes.removed) {
    connection.run("DELETE FROM records WHERE id = $1", {format_hash(id)});
    connection.run("DELETE FROM runs WHERE id = $1", {format_hash(id)});
  }
  connection.run(
      "DELETE FROM course_versions WHERE course = $1"
      " AND version NOT IN (SELECT version FROM records WHERE course = $1)",
      {changes.course});
}

}  // namespace qek::database
