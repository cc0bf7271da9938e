#include "server/database/backup.hpp"

#include <algorithm>

#include "server/database/schema.hpp"
#include "server/database/sqlite.hpp"
#include "server/store/admin_file.hpp"
#include "server/store/rooms_disk.hpp"

namespace qek::database {
namespace {

namespace fs = std::filesystem;

// A plain copy could catch the file in the middle of a transaction.
Result<> copy_database(const fs::path& from, const fs::path& to) {
  if (const auto empty = store::File::create_private(to); !empty) return fail(empty.error());
  Connection connection = open_sqlite(from, IfMissing::fail);
  connection.run("VACUUM INTO $1", {("." / to).string()});
  return connection.status();
}

// What belongs to the running server alone: its secret for `qek admin`, and work in progress.
bool is_left_out(const fs::path& entry) {
  const std::string name = entry.filename();
  return name == store::kAdminFile || name == store::kTrashFolder ||
         name == concat(kFileName, "-journal") || entry.extension() == store::kUnfinishedSuffix;
}

Result<size_t> copy_folder(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::create_directory(to, from, error);
  if (error && !store::file_exists(from)) return 0;  // a room that has been deleted meanwhile
  if (error) return fail("cannot create ", to.string(), ": ", error.message());
  size_t files = 0;
  for (const fs::path& entry : store::entries_of(from)) {
    if (is_left_out(entry)) continue;
    const std::string name = entry.filename();
    Result<size_t> copied = 0;
    if (name == kFileName) {
      copied = copy_database(entry, to / name).map([] { return size_t{1}; });
    } else if (fs::is_directory(entry, error)) {
      copied = copy_folder(entry, to / name);
    } else {
      copied = fs::copy_file(entry, to / name, error) ? 1 : 0;
      // The server may have moved it meanwhile.
      if (error && error != std::errc::no_such_file_or_directory) {
        return fail("cannot copy ", entry.string(), ": ", error.message());
      }
    }
    if (!copied) return copied;
    files += *copied;
  }
  return files;
}

}  // namespace

Result<size_t> back_up(const store::Path& folder, const store::Path& copy) {
  std::error_code error;
  if (const fs::directory_iterator readable(folder, error); error) {
    return fail("cannot read the folder ", folder.string(), ": ", error.message());
  }
  size_t files = 0;
  const auto fill = [&](const fs::path& unfinished) -> Result<> {
    if (store::is_within(unfinished, folder)) {
      return fail("the backup cannot go inside ", folder.string());
    }
    return copy_folder(folder, unfinished).map([&](size_t copied) { files = copied; });
  };
  return store::make_whole_folder(copy, fill).map([&] { return files; });
}

}  // namespace qek::database
