#include "server/store/maps/journal.hpp"

#include <fcntl.h>

#include <algorithm>

#include "schemas/cmap.hpp"
#include "schemas/map_script.hpp"
#include "server/store/clock.hpp"

namespace qek::store {
namespace {

using std::chrono::milliseconds;
using Keeping = LogHistory::Keeping;

constexpr milliseconds kSyncDelay{500};
constexpr milliseconds kRetryDelay{5000};
constexpr uint32_t kLargeMapBytes = 8 << 20;  // takes a good part of a second to write

// Edits wait while the .cmap is written, so a large one is written less often.
milliseconds checkpoint_delay(const Node& world) {
  constexpr uint32_t kBytesPerMillisecond = 1000;
  return milliseconds(1000 + world.cmap_bytes() / kBytesPerMillisecond);
}

}  // namespace

Bytes log_block_of(const library::LogChange& change) {
  Bytes block;
  replay::append_logged_edit(block, {change.author.name, change.author.identity, now_ms(),
                                     change.change, change.result.world.hash(), change.tag});
  return block;
}

Journal::Journal(MapPaths paths, const FoundFiles& files, Map map, LogHistory& history, LogLine log)
    : paths_(std::move(paths)),
      map_(std::move(map)),
      history_(history),
      log_line_(std::move(log)),
      cmap_(paths_.cmap, files.cmap_stamp, !files.world),
      cfg_(paths_.cfg, files.cfg_stamp, !files.settings),
      in_cmap_(files.world.value_or(map_.world)),
      in_cfg_(files.settings.value_or(Map{})),
      checkpoint_due_(Clock::now()) {}

Result<> Journal::resume_log(const LogEnd& end) {
  log_.reset();
  Result<File> file = File::open(paths_.log, O_RDWR | O_APPEND);
  if (!file) return fail(file.error());
  return file->truncate(end.bytes).map([&] {
    log_ = std::move(*file);
    log_stamp_ = stamp_of(paths_.log);
    log_end_ = end;
  });
}

Result<> Journal::replace_log(Keeping keeping, const std::function<Result<>(const File&)>& write) {
  const Result<Path> old = file_exists(paths_.log) ? history_.keep(paths_.log, keeping) : Path();
  if (!old) return fail(old.error());
  if (Result<> replaced = replace_file(paths_.log, write); !replaced) {
    remove_file(*old);
    return replaced;
  }
  if (old->empty()) return {};
  log_line_(concat("set the old edit log aside as ", old->string()));
  history_.trim();
  return {};
}

Result<> Journal::start_log(Keeping keeping) {
  Bytes start;
  // If this takes the place of a log that is in use, edits are waiting.
  const bool may_compress = !log_ || map_.world.cmap_bytes() <= kLargeMapBytes;
  replay::append_log_start(
      start, {paths_.name, now_ms(), map_, {in_cmap_.hash(), in_cfg_}, log_.has_value()},
      may_compress);
  return replace_log(keeping, [&](const File& file) { return file.write(start); }).and_then([&] {
    return resume_log({start.size(), start.size()});
  });
}

void Journal::move_into_new_folder() {
  const auto copy_log = [&](const File& file) { return log_->copy_to(file); };
  // If this fails, the checkpoint starts a new log.
  if (log_ && replace_log(Keeping::for_good, copy_log)) std::ignore = resume_log(LogEnd(log_end_));
  must_write_cfg_ = true;
  checkpoint_due_ = Clock::now();
  flush();
}

void Journal::disown_files() {
  cmap_.disown();
  cfg_.disown();
}

// A log that someone has deleted or changed would take edits, but never give them back.
Result<> Journal::ensure_log() {
  return log_ && stamp_of(paths_.log) == log_stamp_ ? Result<>() : start_log(Keeping::for_good);
}

Result<> Journal::append_block(ByteView block) {
  Result<> written = log_->write(block);
  if (written) log_end_.bytes += block.size();
  if (!written && !log_->truncate(log_end_.bytes)) log_.reset();
  log_stamp_ = stamp_of(paths_.log);
  if (!sync_due_) sync_due_ = Clock::now() + kSyncDelay;
  return written;
}

Result<> Journal::append(const library::LogChange& change,
                         const std::function<Result<>(uint64_t bytes)>& allows) {
  const Bytes block = log_block_of(change);
  const uint32_t before = map_.world.cmap_bytes();
  const uint32_t growth = std::max(change.result.world.cmap_bytes(), before) - before;
  if (Result<> allowed = allows(block.size() + growth); !allowed) return allowed;
  return ensure_log().and_then([&] { return append_block(block); }).map([&] {
    map_ = change.result;
    log_end_.work += change.work;
    log_end_.is_checkpoint = false;
    if (!checkpoint_due_) checkpoint_due_ = Clock::now() + checkpoint_delay(map_.world);
    if (log_end_.is_full() && !is_failing_) checkpoint_due_ = Clock::now();
  });
}

Result<> Journal::sync_log() {
  sync_due_.reset();
  Result<> synced = log_ ? log_->sync() : Result<>();
  // The system may have dropped the unwritten pages, so only a new log can be trusted.
  if (!synced) log_.reset();
  return synced;
}

Result<> Journal::write_files() {
  const Map settings = replay::MapFiles::of(map_).settings;
  if (settings != in_cfg_ || cfg_.is_damaged() || must_write_cfg_) {
    Result<> done = cfg_.replace(bytes_of(write_map_settings(map_)), log_line_);
    if (!done) return done;
    in_cfg_ = settings;
    must_write_cfg_ = false;
  }
  const bool is_current = map_.world == in_cmap_ && cmap_.is_as_we_left_it();
  const Result<> done = is_current ? Result<>() : cmap_.replace(encode_cmap(map_.world), log_line_);
  // Even if they are equal, since the one that was read from the file is a second copy.
  return done.map([&] { in_cmap_ = map_.world; });
}

Result<> Journal::checkpoint() {
  // The files must never be ahead of the log, or they would pass for someone's own.
  Result<> done = ensure_log();
  if (done && sync_due_) done = sync_log();
  if (done) done = write_files();
  if (done && log_end_.is_full()) done = start_log(Keeping::while_there_is_space);
  if (done && !log_end_.is_checkpoint) {
    Bytes block;
    replay::append_checkpoint(block);
    done = append_block(block);
  }
  return done.map([&] {
    log_end_.is_checkpoint = true;
    checkpoint_due_.reset();
    is_failing_ = false;
  });
}

// Edits would wait for over a second if a large map's log and its .cmap were written in one go.
Result<> Journal::rotate_or_checkpoint() {
  if (!log_end_.is_full() || map_.world.cmap_bytes() <= kLargeMapBytes) return checkpoint();
  return sync_log().and_then([&] { return start_log(Keeping::while_there_is_space); }).map([&] {
    checkpoint_due_ = Clock::now() + checkpoint_delay(map_.world);
  });
}

std::optional<Clock::time_point> Journal::next_duty() const {
  if (sync_due_ && checkpoint_due_) return std::min(sync_due_, checkpoint_due_);
  return sync_due_ ? sync_due_ : checkpoint_due_;
}

void Journal::maintain(Clock::time_point now) {
  Result<> done;
  if (checkpoint_due_ && now >= *checkpoint_due_) done = rotate_or_checkpoint();
  if (sync_due_ && now >= *sync_due_) done = sync_log().and_then([&] { return done; });
  if (done) return;
  if (!is_failing_) log_line_(concat(done.error(), "; will try again"));
  is_failing_ = true;
  checkpoint_due_ = Clock::now() + kRetryDelay;
}

}  // namespace qek::store
