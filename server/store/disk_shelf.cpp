#include "server/store/disk_shelf.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <set>

#include "schemas/map_name.hpp"
#include "server/store/map_files.hpp"

namespace qek::store {
namespace {

constexpr std::string_view kCurrentMapFile = ".current";

}  // namespace

Result<> DiskShelf::lock() {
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

std::optional<std::string> DiskShelf::last_current() const {
  const Result<Bytes> file = read_file(folder_ / kCurrentMapFile, 2 * kMaxMapNameBytes);
  if (!file) return std::nullopt;
  return printable(text_of(*file), file->size());
}

void DiskShelf::remember_current(const std::string& name) {
  is_current_remembered_ =
      last_current() == name ||
      (locked_folder_ && replace_file(folder_ / kCurrentMapFile, bytes_of(name + '\n')));
}

Result<std::vector<std::string>> DiskShelf::names() {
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

Result<Map> DiskShelf::read(const std::string& name) {
  const MapPaths paths(folder_, name);
  return recover_map(paths, read_map_files(paths)).map([](const Recovered& r) { return r.map; });
}

Result<> DiskShelf::write(const std::string& name, const Map& map) {
  if (!locked_folder_) return fail(locked_folder_.error());
  if (journal_ && journal_->name() == name && journal_->map() == map) return journal_->checkpoint();

  const MapPaths paths(folder_, name);
  const FoundFiles files = read_map_files(paths);
  Journal journal(paths, files, map, log_line_);
  // The catalogue has no backup of what it could not read.
  if (!recover_map(paths, files)) journal.disown_files();
  // Once the log is there the map is saved, even if the other files must wait.
  return journal.start_log().map([&] { journal.maintain(Clock::time_point::max()); });
}

Result<host::StoreAnswer> DiskShelf::open(const std::string& name) {
  const MapPaths paths(folder_, name);
  const FoundFiles files = read_map_files(paths);
  const Result<Recovered> recovered = recover_map(paths, files);
  if (!recovered) return fail(recovered.error());

  host::StoreAnswer answer{.opened = host::NamedMap{name, recovered->map}};
  for (const std::string& remark : recovered->remarks) {
    log_line_(remark);
    answer.message += concat(answer.message.empty() ? "" : "; ", remark);
  }
  // The same map again has just been read from its files, which may be newer than the journal.
  if (journal_ && journal_->name() != name) flush();
  journal_.emplace(paths, files, recovered->map, log_line_);
  // If this fails, the checkpoint tries a new log, and reports what stops that.
  if (recovered->log_end) std::ignore = journal_->resume_log(*recovered->log_end);
  flush();
  remember_current(name);
  return answer;
}

void DiskShelf::open_unsaved(const std::string& name) {
  flush();
  journal_.reset();
  remember_current(name);
}

Result<> DiskShelf::log(const host::LogChange& change, int64_t work) {
  if (!is_current_remembered_) remember_current(journal_->name());
  return journal_->append(change, work);
}

std::optional<Clock::time_point> DiskShelf::next_duty() const {
  return journal_ ? journal_->next_duty() : std::nullopt;
}

void DiskShelf::maintain(Clock::time_point now) {
  if (journal_) journal_->maintain(now);
}

}  // namespace qek::store
