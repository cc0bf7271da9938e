#include <array>
#include <ctime>
#include <map>

#include "frontends/cli/replay/commands.hpp"
#include "frontends/cli/replay/progress.hpp"
#include "frontends/cli/replay/wording.hpp"
#include "replay/edit_log.hpp"
#include "replay/summary.hpp"

namespace qek::cli {
namespace {

struct ReplayInfoOptions {
  std::string file;
  bool json = false;
};

// Both forms of the answer, and the damage that cut it short, if any.
struct Description {
  std::string text;
  std::vector<replay::Value> members;
  std::string damage;
};

constexpr size_t kMostRowsShown = 20;

std::string format_date(int64_t unix_seconds) {
  const auto time = static_cast<std::time_t>(unix_seconds);
  std::tm parts{};
  if (unix_seconds == 0 || gmtime_r(&time, &parts) == nullptr) return "unknown";
  std::array<char, 48> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S UTC", &parts);
  return text.data();
}

std::string format_map(const replay::MapPlayed& map) {
  Rows rows;
  for (const RuleInfo& rule : kRules) {
    const float value = map.rules.*rule.member;
    if (value != rule.standard) rows.push_back({rule.name, format_number(value)});
  }
  return concat("Map ", in_quotes(map.name), " from tick ", map.first_tick,
                rows.empty() ? ", with the default rules\n" : ", with these rules changed:\n",
                format_table(rows));
}

std::string format_players(std::span<const replay::Participant> players) {
  Rows rows{{"id", "name", "", "score", "kills", "deaths", "edits", "ticks"}};
  for (const replay::Participant& player : players) {
    rows.push_back({concat(player.id), player.name, player.is_bot ? "bot" : "",
                    concat(player.score), concat(player.kills), concat(player.deaths),
                    concat(player.edits), concat(player.first_tick, " to ", player.last_tick)});
  }
  return concat(counted(players.size(), "player"), '\n', players.empty() ? "" : format_table(rows));
}

std::string format_kills(std::span<const replay::NamedKill> kills) {
  Rows rows;
  for (const replay::NamedKill& kill : kills.first(std::min(kills.size(), kMostRowsShown))) {
    rows.push_back({concat("tick ", kill.tick), kill.killer, "killed", kill.victim});
  }
  const char* more = rows.size() < kills.size() ? "  --json lists the rest.\n" : "";
  return concat(counted(kills.size(), "kill"), '\n', format_table(rows), more);
}

std::string format_runs(std::span<const replay::NamedRun> runs) {
  if (runs.empty()) return "";
  Rows rows;
  for (const replay::NamedRun& run : runs.first(std::min(runs.size(), kMostRowsShown))) {
    rows.push_back({concat("tick ", run.tick), run.player, format_time(run.milliseconds),
                    run.is_clean ? "" : "not clean"});
  }
  const char* more = rows.size() < runs.size() ? "  --json lists the rest.\n" : "";
  return concat(counted(runs.size(), "run"), '\n', format_table(rows), more);
}

Result<Description> describe_recording(const replay::Source& source) {
  using replay::as_value;
  Result<replay::Replayer> replayer = replay::Replayer::open(source);
  if (!replayer) return fail(replayer.error());
  const replay::Summary summary = summarise(*replayer);
  const replay::Origin& origin = replayer->reader().origin();
  const int format_version = replayer->reader().format_version();
  const int sim_version = replayer->state().sim_version;
  const uint32_t ticks = summary.last_tick - summary.first_tick;

  Description description{.damage = summary.damage};
  description.text = format_table(
      {{"length", concat(format_duration(ticks), ", ticks ", summary.first_tick, " to ",
                         summary.last_tick, summary.is_complete ? "" : ", incomplete")},
       {"started", format_date(origin.started_at)},
       {"source", origin.source},
       {"written by", origin.build},
       {"versions", concat("format ", format_version, ", simulation ", sim_version)}});
  for (const replay::MapPlayed& map : summary.maps) description.text += format_map(map);
  description.text += concat(format_players(summary.players), format_kills(summary.kills),
                             format_runs(summary.runs), counted(summary.edits, "edit"), '\n');
  description.members = {as_value("build", origin.build),
                         as_value("source", origin.source),
                         as_value("started_at", origin.started_at),
                         as_value("format_version", format_version),
                         as_value("sim_version", sim_version),
                         as_value("map", summary.maps.front().name),
                         as_value("ticks", ticks)};
  for (replay::Value& member : as_value("", summary, sim_version).children) {
    description.members.push_back(std::move(member));
  }
  return description;
}

Result<Description> describe_edit_log(const replay::Source& source) {
  using replay::as_value;
  Result<replay::EditLogReader> log = replay::EditLogReader::open(source);
  if (!log) return fail(log.error());
  if (!log->has_base()) return fail("the edit log is cut short before its first edit");
  std::map<std::string, uint32_t> edits_by_author;
  Result<bool> advanced = true;
  while ((advanced = log->advance()).value_or(false)) ++edits_by_author[log->edit().author];

  Rows rows;
  replay::Value authors = replay::object_value("authors", {});
  for (const auto& [author, edits] : edits_by_author) {
    rows.push_back({author, concat(edits)});
    authors.children.push_back(as_value(author, edits));
  }
  const replay::LogBase& base = log->base();
  const int64_t started_at = base.time_ms / 1000;
  const bool is_complete = advanced && !log->is_cut();
  return Description{concat("The edit log of ", in_quotes(base.map_name), ", started ",
                            format_date(started_at), is_complete ? "\n" : ", incomplete\n",
                            counted(log->edits(), "edit"), '\n', format_table(rows)),
                     {as_value("map", base.map_name), as_value("started_at", started_at),
                      as_value("complete", is_complete), as_value("edits", log->edits()), authors},
                     advanced ? "" : advanced.error()};
}

Result<Exit> run_replay_info(const ReplayInfoOptions& options) {
  Progress progress("reading", {options.file});
  Result<Description> description =
      progress.open(options.file).and_then([](const replay::Source& source) {
        const bool is_log = replay::detect_format(source) == replay::kEditLogFormat;
        return is_log ? describe_edit_log(source) : describe_recording(source);
      });
  if (!description) return fail_in(options.file, description.error());
  description->members.insert(description->members.begin(), replay::as_value("file", options.file));
  progress.print(options.json ? json_line(description->members)
                              : concat(options.file, '\n', description->text));
  if (!description->damage.empty()) return fail_in(options.file, description->damage);
  return Exit::fine;
}

}  // namespace

Subcommand replay_info_command() {
  const auto options = std::make_shared<ReplayInfoOptions>();
  return {
      .name = "info",
      .help = "Show a recording's maps, rules, players, scores, kills, runs, edits and origin.",
      .footer = "Example:\n  qek replay info match.qekr",
      .options = {{"file", "A recording or an edit log", &options->file, true},
                  {"--json", "Print one JSON object", &options->json}},
      .run = [options] { return run_replay_info(*options); },
  };
}

}  // namespace qek::cli
