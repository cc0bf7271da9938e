#include "server/fleet/files.hpp"

#include <algorithm>

#include "server/store/clock.hpp"

namespace qek::fleet {
namespace {

constexpr int64_t kPieceBytes = 1 << 20;
constexpr std::string_view kSelectFiles =
    "SELECT id, room, name, bytes, written_ms FROM files WHERE room = $1 AND kind = $2";

StoredFile file_in(const database::Row& row) {
  return {number_of(row[0]), row[1], row[2], static_cast<uint64_t>(number_of(row[3])),
          number_of(row[4])};
}

}  // namespace

std::vector<StoredFile> files_of(Connection& connection, const std::string& room,
                                 std::string_view kind) {
  std::vector<StoredFile> files;
  for (const database::Row& row :
       connection.run(concat(kSelectFiles, " ORDER BY written_ms DESC, id DESC"), {room, kind})) {
    files.push_back(file_in(row));
  }
  return files;
}

std::optional<StoredFile> find_file(Connection& connection, const std::string& room,
                                    std::string_view kind, const std::string& name) {
  const database::Rows rows =
      connection.run(concat(kSelectFiles, " AND name = $3"), {room, kind, name});
  return rows.empty() ? std::nullopt : std::optional(file_in(rows.front()));
}

int64_t add_file(Connection& connection, std::string_view kind, const StoredFile& file,
                 const replay::Source& content) {
  const auto size = static_cast<int64_t>(file.bytes);
  const int64_t id = connection.number(
      "INSERT INTO files (room, kind, name, bytes, written_ms) VALUES ($1, $2, $3, $4, $5)"
      " RETURNING id",
      {file.room, kind, file.name, size, file.written_ms});
  for (int64_t start = 0; start < size && connection.status(); start += kPieceBytes) {
    Bytes piece(std::min(kPieceBytes, size - start));
    if (content(start, piece) != piece.size()) {
      connection.refuse(concat("has not taken ", in_quotes(file.name), ", which cannot be read"));
    }
    connection.run("INSERT INTO pieces VALUES ($1, $2, $3)", {id, start, piece});
  }
  return id;
}

void remove_file(Connection& connection, int64_t id) {
  connection.run("DELETE FROM files WHERE id = $1", {id});
}

void append_to_log(Connection& connection, const Lease& lease, int64_t id, uint64_t start,
                   ByteView block) {
  const database::Rows added = connection.run(
      "WITH grown AS (UPDATE files SET bytes = $3 + length($4), written_ms = GREATEST(written_ms, "
      "$5)"
      " WHERE id = $2 AND kind = $6 AND bytes = $3"
      " AND EXISTS (SELECT FROM leases WHERE serial = $1 FOR KEY SHARE) RETURNING id)"
      " INSERT INTO pieces SELECT id, $3, $4 FROM grown RETURNING 1",
      {lease.serial, id, static_cast<int64_t>(start), block, store::now_ms(), kLogKind});
  if (!added.empty()) return;
  check_lease(connection, lease);
  connection.refuse("says that the map has been replaced");
}

void trim_files(Connection& connection, std::string_view condition, const std::string& parameter,
                uint64_t bytes, size_t count) {
  connection.run(
      concat("DELETE FROM files WHERE id IN (SELECT id FROM (SELECT id,"
             " sum(bytes) OVER newer AS total, count(*) OVER newer AS number FROM files WHERE ",
             condition,
             " WINDOW newer AS (ORDER BY written_ms DESC, id DESC)) ranked"
             " WHERE total > $2 OR number > $3)"),
      {parameter, static_cast<int64_t>(bytes), static_cast<int64_t>(count)});
}

Bytes read_piece(Connection& connection, int64_t id, uint64_t offset) {
  const database::Rows rows = connection.run(
      "SELECT min(start), string_agg(content, '' ORDER BY start) FROM pieces"
      " WHERE file = $1 AND start < $2 + $3"
      " AND start >= (SELECT max(start) FROM pieces WHERE file = $1 AND start <= $2)",
      {id, static_cast<int64_t>(offset), kPieceBytes});
  if (rows.empty()) return {};
  const ByteView all = bytes_of(rows.front()[1]);
  const ByteView rest =
      all.subspan(std::min<size_t>(offset - number_of(rows.front()[0]), all.size()));
  return {rest.begin(), rest.end()};
}

replay::Source source_of_file(Postgres& postgres, int64_t id) {
  return [&postgres, id, start = uint64_t{0}, piece = Bytes()](
             uint64_t offset, std::span<uint8_t> into) mutable -> Result<size_t> {
    size_t done = 0;
    while (done < into.size()) {
      const uint64_t at = offset + done;
      if (at < start || at >= start + piece.size()) {
        Connection connection = postgres.open();
        start = at;
        piece = read_piece(connection, id, at);
        if (const Result<> status = connection.status(); !status) return fail(status.error());
        if (piece.empty()) break;
      }
      const ByteView rest = ByteView(piece).subspan(at - start);
      const size_t count = std::min(rest.size(), into.size() - done);
      std::copy_n(rest.begin(), count, &into[done]);
      done += count;
    }
    return done;
  };
}

}  // namespace qek::fleet
