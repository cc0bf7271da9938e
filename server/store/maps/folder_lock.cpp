#include "server/store/maps/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

namespace qek::store {
namespace {

enum class Locking : uint8_t { done, impossible, refused };

Locking try_to_lock(const Result<File>& file) {
  if (!file) return Locking::impossible;
  if (flock(file->descriptor(), LOCK_EX | LOCK_NB) == 0) return Locking::done;
  return errno == EWOULDBLOCK ? Locking::refused : Locking::impossible;
}

}  // namespace

Result<FolderLock> FolderLock::take(const Path& folder, const LogLine& log) {
  FolderLock lock;
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!file_exists(folder)) {
    lock.problem_ = concat("cannot make ", folder.string(), ": ", error.message());
    return lock;
  }
  const auto refusal = fail("another server is using the maps folder ", folder.string(),
                            "; stop it, or give this one another folder with --maps");
  Result<File> opened = File::open(folder, O_RDONLY | O_DIRECTORY);
  if (!opened) return fail(opened.error());
  const Locking on_folder = try_to_lock(opened);
  if (on_folder == Locking::refused) return refusal;
  lock.folder_ = std::move(*opened);

  Result<File> file = File::open(folder / ".lock", O_RDWR | O_CREAT | O_NOFOLLOW);
  const Locking on_file = try_to_lock(file);
  if (on_file == Locking::refused) return refusal;
  if (on_file == Locking::done) lock.file_ = std::move(*file);
  if (on_file != Locking::done && on_folder != Locking::done) {
    log(concat(folder.string(), " cannot be locked: see that only one server uses it"));
  }
  return lock;
}

}  // namespace qek::store
