#include "server/history/log_chain.hpp"

#include <algorithm>
#include <cerrno>

#include "server/store/clock.hpp"

namespace qek::history {
namespace {

constexpr std::string_view kStopping = "the room is closing";

Result<replay::EditLogReader> reader_of(const store::LogFiles::Opened& file) {
  Result<replay::EditLogReader> reader = replay::EditLogReader::open(file.source);
  if (reader && (!reader->has_base() || reader->first_bad_edit()))
    return fail("it has no good base");
  return reader;
}

// False at the end.
Result<bool> next_good_edit(replay::EditLogReader& reader) {
  Result<bool> more = reader.advance();
  if (reader.first_bad_edit()) return fail("edit ", reader.edits(), " does not give its hash");
  return more;
}

replay::EditOrigin origin_of_last_edit(const replay::EditLogReader& reader) {
  const replay::LoggedEdit& edit = reader.edit();
  return {reader.place(), edit.identity, edit.time_ms, edit.tag};
}

}  // namespace

Result<LogChain> LogChain::read(store::LogFiles& files, std::string map_name,
                                const std::atomic<bool>& is_stopping) {
  LogChain chain(files, std::move(map_name), is_stopping);
  const store::Path path = chain.own_log_path();
  const auto found = files.find(path);
  if (!found) return fail(found.error());
  if (!*found) return chain;
  Result<OpenLog> own = chain.open(path);
  if (!own) return fail(own.error());
  replay::EditLogReader& reader = chain.own_.emplace(std::move(*own)).reader;
  Log& log = chain.logs_.emplace_back(Log{path, reader.base().time_ms});
  Map map;
  if (const Result<> read = chain.index(reader, log, chain.blame_, map); !read) {
    return fail(read.error());
  }
  chain.read_older_logs(reader.base().map, reader.base().follows_another);
  if (is_stopping) return fail(kStopping);
  return chain;
}

void LogChain::read_older_logs(Map base, bool follows_another) {
  is_cut_short_ = follows_another;
  for (const store::Path& path : set_aside_logs()) {
    Result<OpenLog> older = open(path);
    // A log is given its name here just before it is replaced, and a copy of one may be kept.
    if (older && older->reader.base().time_ms >= logs_.front().base_ms) continue;
    is_cut_short_ = true;
    if (!older || logs_.size() == kMaxChainLogs) return;

    Log log{path, older->reader.base().time_ms};
    BlameTree blame;
    Map end;
    // A damaged log counts as far as it is good, if the next one began from there.
    std::ignore = index(older->reader, log, blame, end);
    if (end != base || *is_stopping_) return;
    logs_.push_front(std::move(log));
    blame_.fill_from(std::move(blame));
    base = older->reader.base().map;
    is_cut_short_ = older->reader.base().follows_another;
  }
}

bool LogChain::catch_up() {
  if (!own_) return is_at(own_log_path(), std::nullopt);
  // Asked first, so that everything in a log that was set aside is read before it is left.
  const bool was_replaced = !is_at(own_log_path(), own_->file.id);
  Map map;
  if (!index(own_->reader, logs_.back(), blame_, map)) return false;
  return !was_replaced || (follow_into_new_log() && catch_up());
}

bool LogChain::follow_into_new_log() {
  Result<OpenLog> next = open(own_log_path());
  if (!next || next->reader.base().time_ms <= logs_.back().base_ms) return false;
  if (!next->reader.share_map(own_->reader.map())) return false;
  // If ours is not the newest there, another log has come and gone.
  const std::vector<store::Path> set_aside = set_aside_logs();
  if (set_aside.empty() || !is_at(set_aside.front(), own_->file.id)) return false;

  logs_.back().path = set_aside.front();
  logs_.push_back({own_log_path(), next->reader.base().time_ms});
  own_ = std::move(*next);
  // Reading anew also drops the oldest log's authors and stamps.
  return logs_.size() <= kMaxChainLogs;
}

bool LogChain::has_all_files() const {
  return std::all_of(logs_.begin(), logs_.end(),
                     [&](const Log& log) { return !is_at(log.path, std::nullopt); });
}

std::optional<host::LastChange> LogChain::blame(IVec3 point) const {
  const std::optional<BlameTree::Stamp> stamp = blame_.at(point);
  if (!stamp) return std::nullopt;
  const int64_t ms_ago = std::max<int64_t>(store::now_ms() - stamp->time_ms, 0);
  return host::LastChange{authors_[stamp->author], stamp->time_ms, ms_ago / 1000};
}

Result<> LogChain::replay_from(int64_t base_ms, const Visitor& visitor) const {
  std::optional<Map> map;
  for (const Log& log : logs_) {
    if (log.base_ms < base_ms) continue;
    if (Result<> done = replay(log, map, visitor); !done) return done;
  }
  return {};
}

Result<> LogChain::replay(const Log& log, std::optional<Map>& map, const Visitor& visitor) const {
  // The map's own log may have been set aside by now.
  Result<replay::EditLogReader> reader =
      &log == &logs_.back()
          ? reader_of(own_->file)
          : open(log.path).map([](OpenLog&& opened) { return std::move(opened.reader); });
  if (!reader) return fail(reader.error());
  constexpr std::string_view kChanged = "a log changed while it was being read";
  if (reader->base().time_ms != log.base_ms || (map && !reader->share_map(*map))) {
    return fail(kChanged);
  }
  visitor.on_log(reader->map());
  while (reader->edits() < log.edits) {
    if (*is_stopping_) return fail(kStopping);
    const Result<bool> more = next_good_edit(*reader);
    if (!more.value_or(false)) return fail(more ? kChanged : more.error());
    visitor.on_edit(origin_of_last_edit(*reader), reader->edit().change, reader->map());
  }
  map = reader->map();
  return {};
}

Result<LogChain::OpenLog> LogChain::open(const store::Path& path) const {
  const Result<store::LogFiles::Opened> file = files_->open(path);
  return file.and_then(reader_of).map([&](replay::EditLogReader&& reader) {
    return OpenLog{*file, std::move(reader)};
  });
}

bool LogChain::is_at(const store::Path& path, std::optional<store::LogFiles::Id> log) const {
  const auto found = files_->find(path);
  return found && *found == log;
}

store::Path LogChain::own_log_path() const { return concat(map_name_, replay::kEditLogExtension); }

// Newest first. They are NAME.TIME.qekl and NAME.TIME.auto.qekl, and a map's name has no dot.
std::vector<store::Path> LogChain::set_aside_logs() const {
  std::vector<store::Path> paths;
  for (const std::string& name : files_->set_aside().value_or(std::vector<std::string>())) {
    if (!name.starts_with(map_name_ + '.') || !name.ends_with(replay::kEditLogExtension)) continue;
    paths.push_back(store::Path(store::kHistoryFolder) / name);
  }
  std::sort(paths.begin(), paths.end(), std::greater<>());
  return paths;
}

Result<> LogChain::index(replay::EditLogReader& reader, Log& log, BlameTree& blame, Map& map) {
  for (map = reader.map(); !*is_stopping_; map = reader.map()) {
    const Result<bool> more = next_good_edit(reader);
    if (!more) return fail(more.error());
    if (!*more) return {};
    const replay::LoggedEdit& edit = reader.edit();
    const uint32_t author = index_of(edit.author, edit.identity);
    blame.stamp(map.world, reader.map().world, {edit.time_ms, author});
    log.edits = reader.edits();
    log.last_edit_ms[author] = std::max(log.last_edit_ms[author], edit.time_ms);
    const bool continues_run = !log.tagged.empty() && log.tagged.back().tag == edit.tag &&
                               log.tagged.back().identity == edit.identity;
    if (edit.tag && !continues_run) log.tagged.push_back(origin_of_last_edit(reader));
  }
  return fail(kStopping);
}

uint32_t LogChain::index_of(const std::string& name, uint64_t identity) {
  const auto [entry, is_new] =
      author_indexes_.try_emplace({identity, name}, static_cast<uint32_t>(authors_.size()));
  if (is_new) authors_.push_back({name, identity});
  return entry->second;
}

}  // namespace qek::history
