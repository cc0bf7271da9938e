#pragma once

#include "server/library/log_line.hpp"
#include "server/store/files/files.hpp"

namespace qek::store {

// Keeps other servers out of the maps folder, until this or the process ends.
class FolderLock {
 public:
  // Makes the folder if need be. It fails only if another server has it: one that cannot be made
  // gives a lock with a `problem`.
  static Result<FolderLock> take(const Path& folder, const LogLine& log);

  // Why nothing can be written there, if that is so.
  const std::string& problem() const { return problem_; }
  // False once the folder has been removed, or swapped for another.
  bool is_on_its_folder() const { return folder_ && folder_->is_at_its_path(); }
  bool has_lost_its_file() const { return file_ && !file_->is_at_its_path(); }

 private:
  std::optional<File> file_;    // a lock on a file holds over NFS
  std::optional<File> folder_;  // release 1 locks this, and it works on a read-only disk
  std::string problem_;
};

}  // namespace qek::store
