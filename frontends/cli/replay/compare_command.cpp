#include <algorithm>
#include <cmath>

#include "frontends/cli/replay/commands.hpp"
#include "frontends/cli/replay/progress.hpp"
#include "frontends/cli/replay/wording.hpp"
#include "replay/replayer.hpp"
#include "replay/runs/found_run.hpp"
#include "replay/runs/gaps.hpp"

namespace qek::cli {
namespace {

using replay::FoundRun;

struct CompareOptions {
  std::array<std::string, 2> files;
  std::array<std::string, 2> players;
  bool json = false;
};

Result<FoundRun> best_run_in(const replay::Source& source, const std::string& player) {
  Result<replay::Replayer> replayer = replay::Replayer::open(source);
  if (!replayer) return fail(replayer.error());
  Result<bool> advanced = true;
  std::optional<FoundRun> best;
  for_each_run(
      *replayer, [&] { return (advanced = replayer->advance()).value_or(false); },
      [&](FoundRun run) {
        const bool is_wanted = player.empty() || run.player_name == player;
        if (is_wanted && (!best || is_better(run, *best))) best = std::move(run);
      });
  if (!advanced) return fail(advanced.error());
  if (const auto tick = replayer->first_bad_tick()) return fail("it desyncs at tick ", *tick);
  if (best) return std::move(*best);
  return fail(player.empty() ? "nobody" : "no player called " + in_quotes(player),
              " finishes a run in it");
}

// Only runs that can be replayed alone have any.
std::vector<replay::Gap> gaps_of(const FoundRun& a, const FoundRun& b) {
  if (!a.is_recorded() || !b.is_recorded()) return {};
  Collider collider;
  const std::optional<replay::Track> first = track_of(a.map, a.recorded(), collider);
  const std::optional<replay::Track> second = track_of(b.map, b.recorded(), collider);
  if (!first || !second || first->time != a.time || second->time != b.time) return {};
  return gaps_between(*first, *second, a.map.rules.scale);
}

std::string format_gain(int64_t gain_of_a, std::string_view verb) {
  if (gain_of_a == 0) return "level";
  return concat(gain_of_a > 0 ? "A " : "B ", verb, ' ',
                format_time(static_cast<uint32_t>(std::abs(gain_of_a))));
}

std::string format_stages(const replay::RunTime& a, const replay::RunTime& b) {
  Rows rows{{"stage", "A", "B", "", "after it"}};
  for (size_t stage = 0; stage < a.stages(); ++stage) {
    rows.push_back({concat(stage + 1), format_time(a.spent_on(stage)),
                    format_time(b.spent_on(stage)),
                    format_gain(int64_t{b.spent_on(stage)} - a.spent_on(stage), "gains"),
                    format_gain(int64_t{b.clock_after(stage)} - a.clock_after(stage), "leads by")});
  }
  return format_table(rows);
}

std::string format_swings(const std::vector<replay::Gap>& gaps) {
  constexpr size_t kMostSwings = 5;
  constexpr int kLeastSwingMilliseconds = 40;  // gaps are good to a tick
  const auto swing = [&](size_t end) { return gaps[end].lead - gaps[end - 1].lead; };
  std::vector<size_t> ends;
  for (size_t end = 1; end < gaps.size(); ++end) {
    if (std::abs(swing(end)) >= kLeastSwingMilliseconds) ends.push_back(end);
  }
  if (ends.empty()) return "";
  std::stable_sort(ends.begin(), ends.end(),
                   [&](size_t a, size_t b) { return std::abs(swing(a)) > std::abs(swing(b)); });
  ends.resize(std::min(ends.size(), kMostSwings));
  const auto place = [](const replay::Gap& gap) {
    const IVec3 at(glm::round(gap.position));
    return concat(at.x, ' ', at.y, ' ', at.z);
  };
  Rows rows{{"", "A's clock", "from", "to"}};
  for (const size_t end : ends) {
    rows.push_back({format_gain(swing(end), "gains"),
                    concat(format_time(gaps[end - 1].milliseconds), " to ",
                           format_time(gaps[end].milliseconds)),
                    place(gaps[end - 1]), place(gaps[end])});
  }
  return "The largest swings\n" + format_table(rows);
}

std::string comparison_text(const CompareOptions& options, const FoundRun& a, const FoundRun& b,
                            bool is_same_course) {
  const auto row = [](std::string side, const FoundRun& run, const std::string& file) {
    return std::vector{std::move(side), format_time(run.time.milliseconds), run.player_name, file,
                       std::string(run.is_clean ? "" : "not clean")};
  };
  return concat(format_table({row("A", a, options.files[0]), row("B", b, options.files[1])}),
                is_same_course ? "" : "They were run on different maps, or versions of one.\n",
                "By stage\n", format_stages(a.time, b.time), format_swings(gaps_of(a, b)));
}

std::string comparison_json(const FoundRun& a, const FoundRun& b, bool is_same_course) {
  using replay::as_value;
  const auto side = [](std::string name, const FoundRun& run) {
    return replay::object_value(
        std::move(name),
        {as_value("player", run.player_name), as_value("milliseconds", run.time.milliseconds),
         as_value("splits", run.time.splits), as_value("clean", run.is_clean)});
  };
  std::vector<replay::Value> gaps;
  for (const replay::Gap& gap : gaps_of(a, b)) {
    gaps.push_back(
        replay::object_value("", {as_value("milliseconds", gap.milliseconds),
                                  as_value("position", gap.position), as_value("lead", gap.lead)}));
  }
  return json_line({side("a", a), side("b", b), as_value("same_course", is_same_course),
                    replay::list_value("gaps", std::move(gaps))});
}

Result<Exit> run_compare(const CompareOptions& options) {
  Progress progress("reading", {options.files[0], options.files[1]});
  std::vector<FoundRun> runs;
  for (size_t side = 0; side < options.files.size(); ++side) {
    Result<FoundRun> run = progress.open(options.files[side]).and_then([&](const auto& source) {
      return best_run_in(source, options.players[side]);
    });
    if (!run) return fail_in(options.files[side], run.error());
    runs.push_back(std::move(*run));
  }
  const FoundRun& a = runs[0];
  const FoundRun& b = runs[1];
  if (a.time.stages() != b.time.stages()) {
    return fail("the runs are of different courses: one has ", counted(a.time.stages(), "stage"),
                " and the other ", b.time.stages());
  }
  const bool is_same_course = replay::hash_course(a.map) == replay::hash_course(b.map);
  progress.print(options.json ? comparison_json(a, b, is_same_course)
                              : comparison_text(options, a, b, is_same_course));
  return Exit::fine;
}

}  // namespace

Subcommand compare_command() {
  const auto options = std::make_shared<CompareOptions>();
  return {
      .name = "compare",
      .help = "Show where one run through a course gains on another.",
      .footer =
          "It takes the best run in each recording.\n\n"
          "Examples:\n"
          "  qek replay compare mine.qekr record.qekr\n"
          "  qek replay compare match.qekr match.qekr --player-a Ann --player-b Bo",
      .options = {{"A", "A recording", &options->files.front(), true},
                  {"B", "Another", &options->files.back(), true},
                  {"--player-a", "Only this player's runs in A", &options->players.front()},
                  {"--player-b", "Only this player's runs in B", &options->players.back()},
                  {"--json", "Print one JSON object", &options->json}},
      .run = [options] { return run_compare(*options); },
  };
}

}  // namespace qek::cli
