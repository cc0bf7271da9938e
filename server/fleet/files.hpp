#pragma once

#include <optional>

#include "replay/source.hpp"
#include "server/fleet/leases.hpp"

namespace qek::fleet {

// The database keeps edit logs and recordings as the bytes of their files, in pieces.
inline constexpr std::string_view kLogKind = "log";              // named as its map is
inline constexpr std::string_view kHistoryKind = "history";      // named as in the history folder
inline constexpr std::string_view kRecordingKind = "recording";  // named as in its folder

struct StoredFile {
  int64_t id = 0;
  std::string room;
  std::string name;
  uint64_t bytes = 0;
  int64_t written_ms = 0;  // since 1970
};

// The newest comes first.
std::vector<StoredFile> files_of(Connection& connection, const std::string& room,
                                 std::string_view kind);
std::optional<StoredFile> find_file(Connection& connection, const std::string& room,
                                    std::string_view kind, const std::string& name);
// Inside a transaction. It takes the first `file.bytes` of `content`, and gives the new id.
int64_t add_file(Connection& connection, std::string_view kind, const StoredFile& file,
                 const replay::Source& content);
void remove_file(Connection& connection, int64_t id);

// One statement, which fails unless the lease holds, and the file is a log that ends at `start`.
void append_to_log(Connection& connection, const Lease& lease, int64_t id, uint64_t start,
                   ByteView block);

// Deletes the oldest of the files that `condition` picks, until the rest are within both limits.
void trim_files(Connection& connection, std::string_view condition, const std::string& parameter,
                uint64_t bytes, size_t count);

// A good many bytes from `offset` on; none at the end.
Bytes read_piece(Connection& connection, int64_t id, uint64_t offset);
// It takes a connection whenever it needs more, and so sees what is appended meanwhile.
replay::Source source_of_file(Postgres& postgres, int64_t id);

}  // namespace qek::fleet
