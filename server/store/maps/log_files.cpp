#include "server/store/maps/log_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

namespace qek::store {
namespace {

// Unbuffered, since the library takes back the end of the file after a write that failed.
replay::Source source_of(const std::shared_ptr<File>& file) {
  return [file](uint64_t offset, std::span<uint8_t> into) -> Result<size_t> {
    size_t done = 0;
    while (done < into.size()) {
      const ssize_t count = pread(file->descriptor(), into.data() + done, into.size() - done,
                                  static_cast<off_t>(offset + done));
      if (count == 0) break;
      if (count < 0 && errno != EINTR) return fail("cannot read it: ", std::strerror(errno));
      done += static_cast<size_t>(std::max<ssize_t>(count, 0));
    }
    return done;
  };
}

class FolderLogs final : public LogFiles {
 public:
  explicit FolderLogs(Path folder) : folder_(std::move(folder)) {}

  Result<std::optional<Id>> find(const Path& path) override {
    const std::optional<FileStamp> stamp = stamp_of(folder_ / path);
    return stamp ? std::optional(stamp->inode) : std::nullopt;
  }

  Result<Opened> open(const Path& path) override {
    return File::open(folder_ / path, O_RDONLY).map([](File&& file) {
      struct stat status {};
      fstat(file.descriptor(), &status);
      return Opened{status.st_ino, source_of(std::make_shared<File>(std::move(file)))};
    });
  }

  Result<std::vector<std::string>> set_aside() override {
    std::vector<std::string> names;
    for (const Path& path : entries_of(folder_ / kHistoryFolder)) names.push_back(path.filename());
    return names;
  }

 private:
  const Path folder_;
};

}  // namespace

std::unique_ptr<LogFiles> logs_in_folder(Path folder) {
  return std::make_unique<FolderLogs>(std::move(folder));
}

}  // namespace qek::store
