#pragma once

#include <optional>

#include "server/library/log_line.hpp"
#include "server/store/files/files.hpp"

namespace qek::store {

// Gives `file` a second name, "<prefix>.<UTC time><suffix>", which survives its replacement.
// Such names sort by age.
Result<Path> keep_copy(const Path& file, const Path& prefix, std::string_view suffix);

// A file that we replace from time to time, but never at the cost of bytes that we have no other
// copy of: those of a damaged file, or of one that someone has changed behind our back.
class GuardedFile {
 public:
  // `stamp` was taken before the file was read.
  GuardedFile(Path path, std::optional<FileStamp> stamp, bool is_damaged)
      : path_(std::move(path)), stamp_(stamp), is_damaged_(is_damaged) {}

  bool is_as_we_left_it() const { return !is_damaged_ && stamp_of(path_) == stamp_; }
  bool is_damaged() const { return is_damaged_; }
  // Treats what is there now as someone else's.
  void disown() { stamp_.reset(); }

  // `log` hears where the old file was kept, if it had to be.
  Result<> replace(ByteView bytes, const LogLine& log);

 private:
  Path path_;
  std::optional<FileStamp> stamp_;
  bool is_damaged_;
};

}  // namespace qek::store
