#include "server/store/maps/disk_backend.hpp"

#include "schemas/map_name.hpp"

namespace qek::store {
namespace {

constexpr std::string_view kCurrentMapFile = ".current";
constexpr std::chrono::seconds kFolderCheckPeriod{1};

}  // namespace

std::optional<std::string> read_current_name(const Path& folder) {
  const Result<Bytes> file = read_file(folder / kCurrentMapFile, 2 * kMaxMapNameBytes);
  if (!file) return std::nullopt;
  return printable(text_of(*file), file->size());
}

Result<> write_current_name(const Path& folder, const std::string& name) {
  return replace_file(folder / kCurrentMapFile, bytes_of(name + '\n'));
}

Result<> DiskBackend::lock() {
  Result<FolderLock> taken = FolderLock::take(folder_, log_line_);
  if (!taken) return fail(taken.error());
  lock_ = std::move(*taken);
  set_problem(lock_.problem());
  for (const Path& path : entries_of(folder_)) {
    if (path.extension() == kUnfinishedSuffix) remove_file(path);
  }
  return {};
}

void DiskBackend::on_new_folder(std::function<void()> callback) {
  const std::lock_guard lock(mutex_);
  on_new_folder_ = std::move(callback);
}

void DiskBackend::set_problem(std::string problem) {
  const std::lock_guard lock(mutex_);
  problem_ = std::move(problem);
}

Result<> DiskBackend::check_folder() {
  const std::lock_guard lock(mutex_);
  if (problem_.empty()) return {};
  return fail(problem_);
}

Result<> DiskBackend::ensure_folder() {
  if (!lock_.is_on_its_folder() || lock_.has_lost_its_file()) retake_lock();
  return check_folder();
}

void DiskBackend::retake_lock() {
  const bool was_usable = check_folder().has_value();
  if (was_usable) {
    log_line_(concat("the maps folder ", folder_.string(), " was removed, emptied or replaced"));
  }
  lock_ = {};
  Result<FolderLock> taken = FolderLock::take(folder_, log_line_);
  const std::string problem = taken ? taken->problem() : taken.error();
  set_problem(problem);
  if (!problem.empty()) {
    if (was_usable) log_line_(problem + "; edits are refused while that lasts");
    return;
  }
  lock_ = std::move(*taken);
  for (auto& [name, journal] : journals_) journal.move_into_new_folder();
  if (!current_name_.empty()) write_current_name();
  if (const std::lock_guard lock(mutex_); on_new_folder_) on_new_folder_();
  log_line_("locked the maps folder again, and wrote the open map into it");
}

void DiskBackend::remember_current(const std::string& name) {
  // Players are waiting for a room that opens, so that write is left to `maintain`.
  must_remember_current_ = allowance_ && current_name_.empty();
  current_name_ = name;
  if (!must_remember_current_) write_current_name();
}

void DiskBackend::write_current_name() {
  is_current_remembered_ = last_current() == current_name_ ||
                           (check_folder() && store::write_current_name(folder_, current_name_));
}

Result<> DiskBackend::take_space(uint64_t bytes) {
  return allowance_ ? allowance_->take(bytes) : Result<>();
}

void DiskBackend::measure_space() {
  if (allowance_) allowance_->measure();
}

Result<library::MapNames> DiskBackend::names() { return saved_map_names(folder_); }

Result<Map> DiskBackend::read(const std::string& name) {
  const MapPaths paths(folder_, name);
  return recover_map(paths, read_map_files(paths)).map([](const Recovered& r) { return r.map; });
}

Result<> DiskBackend::write(const std::string& name, const Map& map) {
  if (Result<> usable = check_folder(); !usable) return usable;
  // Once as the .cmap, and at most once more as the base of its log.
  if (Result<> taken = take_space(uint64_t{2} * map.world.cmap_bytes()); !taken) return taken;
  const MapPaths paths(folder_, name);
  const FoundFiles files = read_map_files(paths);
  const Result<Recovered> old = recover_map(paths, files);
  Journal journal(paths, files, map, history_, log_line_);
  // The catalogue has no backup of what it could not read.
  if (!old) journal.disown_files();
  using Keeping = LogHistory::Keeping;
  const Keeping keeping = old && old->log_end ? Keeping::while_there_is_space : Keeping::for_good;
  // Once the log is there the map is saved, even if the other files must wait.
  Result<> written = journal.start_log(keeping).map([&] { journal.flush(); });
  measure_space();
  return written;
}

Result<library::RecoveredMap> DiskBackend::open(const std::string& name) {
  if (const Result<> usable = ensure_folder(); !usable) return fail(usable.error());
  const MapPaths paths(folder_, name);
  const FoundFiles files = read_map_files(paths);
  const Result<Recovered> recovered = recover_map(paths, files);
  if (!recovered) return fail(recovered.error());

  for (const std::string& remark : recovered->remarks) log_line_(remark);
  // Not flushed: the files that have just been read may be newer than the journal.
  journals_.erase(name);
  Journal& journal =
      journals_.try_emplace(name, paths, files, recovered->map, history_, log_line_).first->second;
  // If this fails, the checkpoint tries a new log, and reports what stops that.
  if (recovered->log_end) std::ignore = journal.resume_log(*recovered->log_end);
  journal.flush();
  return library::RecoveredMap{recovered->map, recovered->remarks};
}

Result<> DiskBackend::append(const std::string& name, const library::LogChange& change) {
  if (Result<> usable = ensure_folder(); !usable) return usable;
  if (!is_current_remembered_) write_current_name();
  return journal_of(name).append(change, [&](uint64_t bytes) { return take_space(bytes); });
}

Result<> DiskBackend::flush(const std::string& name) {
  return ensure_folder().and_then([&] { return journal_of(name).checkpoint(); });
}

void DiskBackend::close(const std::string& name) {
  const Result<> usable = ensure_folder();
  if (usable) journal_of(name).flush();
  if (!usable || journal_of(name).holds_the_only_copy()) {
    loss_ = concat("the map ", in_quotes(name), " could not be saved: ",
                   usable ? "its files are gone, and cannot be written" : usable.error());
    log_line_(loss_);
  }
  journals_.erase(name);
}

Clock::time_point DiskBackend::maintain(Clock::time_point now) {
  Clock::time_point next = now + kFolderCheckPeriod;
  if (!ensure_folder()) return next;
  if (std::exchange(must_remember_current_, false)) write_current_name();
  for (auto& [name, journal] : journals_) {
    const bool has_duty = journal.next_duty() && *journal.next_duty() <= now;
    journal.maintain(now);
    if (has_duty) measure_space();
    next = std::min(next, journal.next_duty().value_or(next));
  }
  return next;
}

Journal& DiskBackend::journal_of(const std::string& name) {
  const auto found = journals_.find(name);
  QEK_ASSERT(found != journals_.end());
  return found->second;
}

}  // namespace qek::store
