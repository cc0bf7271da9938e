#include "server/store/disk_backend.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <set>

#include "schemas/map_name.hpp"
#include "server/store/map_files.hpp"

namespace qek::store {
namespace {

constexpr std::string_view kMainMapFile = ".current";

}  // namespace

Result<> DiskBackend::lock() {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (!file_exists(folder_)) {
    locked_folder_ = fail("cannot make ", folder_.string(), ": ", error.message());
    return {};
  }
  // The lock is on the folder itself, so it works on a full or read-only disk too.
  locked_folder_ = File::open(folder_, O_RDONLY | O_DIRECTORY);
  if (!locked_folder_) return fail(locked_folder_.error());
  if (flock(locked_folder_->descriptor(), LOCK_EX | LOCK_NB) == 0) return {};
  if (errno == EWOULDBLOCK) {
    return fail("another server is using the maps folder ", folder_.string(),
                "; stop it, or give this one another folder with --maps");
  }
  log_line_(concat(folder_.string(), " cannot be locked: see that only one server uses it"));
  return {};
}

std::optional<std::string> DiskBackend::last_main() const {
  const Result<Bytes> file = read_file(folder_ / kMainMapFile, 2 * kMaxMapNameBytes);
  if (!file) return std::nullopt;
  return printable(text_of(*file), file->size());
}

void DiskBackend::remember_main(const std::string& name) {
  main_name_ = name;
  is_main_remembered_ =
      last_main() == name ||
      (locked_folder_ && replace_file(folder_ / kMainMapFile, bytes_of(name + '\n')));
}

Result<library::MapNames> DiskBackend::names() {
  if (!locked_folder_) return {};
  std::set<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder_, error), end; !error && entry != end;
       entry.increment(error)) {
    const Path extension = entry->path().extension();
    const std::string name = entry->path().stem();
    const bool holds_map = extension == kCmapExtension || extension == replay::kEditLogExtension;
    if (holds_map && is_map_name(name)) names.insert(name);
  }
  if (error) return fail("cannot read ", folder_.string(), ": ", error.message());
  return std::vector(names.begin(), names.end());
}

Result<Map> DiskBackend::read(const std::string& name) {
  const MapPaths paths(folder_, name);
  return recover_map(paths, read_map_files(paths)).map([](const Recovered& r) { return r.map; });
}

Result<> DiskBackend::write(const std::string& name, const Map& map) {
  if (!locked_folder_) return fail(locked_folder_.error());
  if (journals_.contains(name) && latest(name) == map) return journal_of(name).checkpoint();

  const MapPaths paths(folder_, name);
  const FoundFiles files = read_map_files(paths);
  Journal journal(paths, files, map, log_line_);
  // The catalogue has no backup of what it could not read.
  if (!recover_map(paths, files)) journal.disown_files();
  // Once the log is there the map is saved, even if the other files must wait.
  return journal.start_log().map([&] { journal.flush(); });
}

Result<library::RecoveredMap> DiskBackend::open(const std::string& name) {
  const MapPaths paths(folder_, name);
  const FoundFiles files = read_map_files(paths);
  const Result<Recovered> recovered = recover_map(paths, files);
  if (!recovered) return fail(recovered.error());

  for (const std::string& remark : recovered->remarks) log_line_(remark);
  // Not flushed: the files that have just been read may be newer than the journal.
  journals_.erase(name);
  Journal& journal =
      journals_.try_emplace(name, paths, files, recovered->map, log_line_).first->second;
  // If this fails, the checkpoint tries a new log, and reports what stops that.
  if (recovered->log_end) std::ignore = journal.resume_log(*recovered->log_end);
  journal.flush();
  return library::RecoveredMap{recovered->map, recovered->remarks};
}

Result<> DiskBackend::append(const std::string& name, const library::LogChange& change) {
  if (!is_main_remembered_) remember_main(main_name_);
  return journal_of(name).append(change);
}

void DiskBackend::close(const std::string& name) {
  journal_of(name).flush();
  journals_.erase(name);
}

std::optional<Clock::time_point> DiskBackend::maintain(Clock::time_point now) {
  std::optional<Clock::time_point> next;
  for (auto& [name, journal] : journals_) {
    journal.maintain(now);
    if (const auto due = journal.next_duty(); due && (!next || *due < *next)) next = due;
  }
  return next;
}

Journal& DiskBackend::journal_of(const std::string& name) {
  const auto found = journals_.find(name);
  QEK_ASSERT(found != journals_.end());
  return found->second;
}

}  // namespace qek::store
