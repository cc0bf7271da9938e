#include "frontends/cli/replay/map_history.hpp"

#include "replay/edit_log.hpp"
#include "replay/replayer.hpp"
#include "server/store/clock.hpp"

namespace qek::cli {
namespace {

class HistoryWalk {
 public:
  HistoryWalk(Moment until, const HistoryVisitor& visitor) : until_(until), visitor_(visitor) {}

  // These return what walk_history does.
  Result<std::string> walk_file(const std::string& file, bool is_only_file);
  Result<> check_edit_was_reached() const;
  bool has_arrived() const { return map_ && until_.edit == static_cast<int>(edits_); }

 private:
  Result<std::string> walk_log(replay::Source source);
  Result<std::string> walk_recording(replay::Source source);
  void see_inputs(const replay::Replayer& replayer, const std::vector<std::string>& names);
  void see_map(const Map& map);
  void see_edit(PastEdit edit);

  Moment until_;
  const HistoryVisitor& visitor_;
  std::optional<Map> map_;
  uint32_t edits_ = 0;
  std::array<uint32_t, UINT8_MAX + 1> joins_{};  // by player id
};

void HistoryWalk::see_map(const Map& map) {
  map_ = map;
  visitor_.on_map(map);
}

void HistoryWalk::see_edit(PastEdit edit) {
  map_ = edit.result;
  edit.number = ++edits_;
  visitor_.on_edit(edit);
}

Result<std::string> HistoryWalk::walk_file(const std::string& file, bool is_only_file) {
  const Result<replay::Source> source = replay::file_source(file);
  const auto format = source.and_then(replay::detect_format);
  if (!format) return fail(format.error());
  if (*format == replay::kEditLogFormat) return walk_log(*source);
  if (!is_only_file) return fail("only edit logs can follow one another");
  return walk_recording(*source);
}

Result<std::string> HistoryWalk::walk_log(replay::Source source) {
  if (until_.tick) return fail("an edit log has no ticks; use --edit");
  Result<replay::EditLogReader> log = replay::EditLogReader::open(std::move(source));
  if (!log) return fail(log.error());
  if (!log->has_base()) return fail("the log ends before its base");
  if (log->first_bad_edit()) return "the base does not give its hash";
  if (!map_) see_map(log->map());
  if (log->map() != *map_) return fail("it does not start where the log before it ends");

  while (!has_arrived()) {
    const Result<bool> more = log->advance();
    if (!more) return fail(more.error(), "; --edit ", edits_, " gives the map before that");
    if (!*more) break;
    if (log->first_bad_edit()) return concat("edit ", edits_ + 1, " does not give its hash");
    const replay::LoggedEdit& edit = log->edit();
    see_edit({0,
              store::format_utc(edit.time_ms, "%Y-%m-%dT%H:%M:%SZ"),
              edit.author,
              {log->place(), edit.identity, edit.time_ms, edit.tag},
              edit.change,
              log->map()});
  }
  return {};
}

Result<std::string> HistoryWalk::walk_recording(replay::Source source) {
  Result<replay::Replayer> replayer = replay::Replayer::open(std::move(source));
  if (!replayer) return fail(replayer.error());
  const auto tick = [&] { return int64_t{replayer->state().tick}; };
  if (until_.tick && *until_.tick < tick()) return fail("it starts at tick ", tick());
  see_map(replayer->state().map);

  // An edit may land after its author has left, so names outlive players here.
  std::vector<std::string> names(size_t{std::numeric_limits<PlayerId>::max()} + 1);
  const auto note_names = [&] {
    for (const Player& player : replayer->state().players) names[player.id] = player.name;
  };
  note_names();
  while (!has_arrived() && until_.tick != tick()) {
    const Result<bool> more = replayer->advance();
    if (!more) return fail(more.error(), "; --tick ", tick(), " gives the map before that");
    if (!*more && until_.tick) return fail("it ends at tick ", tick());
    if (!*more) break;
    if (replayer->first_bad_tick()) return concat("tick ", tick(), " does not give its hash");
    note_names();
    see_inputs(*replayer, names);
  }
  return {};
}

void HistoryWalk::see_inputs(const replay::Replayer& replayer,
                             const std::vector<std::string>& names) {
  for (const Input& input : replayer.inputs()) {
    if (has_arrived()) return;
    if (const auto* load = std::get_if<LoadMap>(&input)) see_map(load->map);
    if (const auto* join = std::get_if<Join>(&input)) ++joins_[join->player];
    const auto* edit = std::get_if<ChangeMap>(&input);
    if (edit == nullptr) continue;
    Map result = *map_;
    if (apply_change(result, edit->change)) continue;
    see_edit({0,
              concat("tick ", replayer.state().tick),
              names[edit->author],
              {.identity = edit->author},
              edit->change,
              std::move(result),
              joins_[edit->author]});
  }
}

Result<> HistoryWalk::check_edit_was_reached() const {
  if (!until_.edit || has_arrived()) return {};
  return fail("there is no edit ", *until_.edit, ": the last is ", edits_);
}

}  // namespace

Result<std::string> walk_history(const std::vector<std::string>& files, Moment until,
                                 const HistoryVisitor& visitor) {
  HistoryWalk walk(until, visitor);
  for (const std::string& file : files) {
    if (walk.has_arrived()) break;
    const Result<std::string> mismatch = walk.walk_file(file, files.size() == 1);
    if (!mismatch) return fail(file, ": ", mismatch.error());
    if (!mismatch->empty()) return concat(file, ": ", *mismatch);
  }
  return walk.check_edit_was_reached().map([] { return std::string(); });
}

}  // namespace qek::cli
