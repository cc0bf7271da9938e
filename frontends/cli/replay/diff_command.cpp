#include "frontends/cli/replay/commands.hpp"
#include "frontends/cli/replay/operations.hpp"
#include "frontends/cli/replay/progress.hpp"
#include "frontends/cli/replay/trace_file.hpp"
#include "frontends/cli/replay/wording.hpp"
#include "replay/misprediction.hpp"

namespace qek::cli {
namespace {

struct DiffOptions {
  std::string left;
  std::string right;
  bool json = false;
};

struct DiffSide {
  std::unique_ptr<replay::Timeline> timeline;
  std::optional<replay::DesyncReport> report;
};

// A cause's name in JSON, and its explanation.
struct CauseWords {
  const char* name;
  const char* sentence;
};

constexpr size_t kMostRunsShown = 5;

CauseWords words_for(replay::Divergence::Cause cause) {
  using Cause = replay::Divergence::Cause;
  switch (cause) {
    case Cause::start: return {"start", "They already differ at the first tick that they share."};
    case Cause::inputs: return {"inputs", "The inputs diverged."};
    case Cause::simulation: break;
  }
  return {"simulation", "The simulation diverged: the same inputs led to different states."};
}

CauseWords words_for(replay::Misprediction::Cause cause) {
  using Cause = replay::Misprediction::Cause;
  switch (cause) {
    case Cause::inputs: return {"inputs", "The inputs diverged: the server ran another command."};
    case Cause::map:
      return {"map", "The simulation diverged: the inputs agree, but the client's map does not."};
    case Cause::outside: return {"outside", "The client could not have foreseen it."};
    case Cause::simulation: return words_for(replay::Divergence::Cause::simulation);
    case Cause::unknown: break;
  }
  return {"unknown", "The server's recording would show why."};
}

Result<DiffSide> open_side(const replay::Source& source) {
  if (looks_like_trace(source)) {
    return open_trace(source).map([](auto trace) { return DiffSide{std::move(trace)}; });
  }
  const Result<replay::FileFormat> format = replay::detect_format(source);
  if (!format || *format == replay::kEditLogFormat) {
    return fail("not a recording, a trace or a desync report");
  }
  if (*format == replay::kDesyncReportFormat) {
    return replay::read_desync_report(source).map([](const replay::DesyncReport& report) {
      return DiffSide{replay::server_timeline(report), report};
    });
  }
  return replay::Replayer::open(source).map([](replay::Replayer replayer) {
    return DiffSide{replay::recording_timeline(std::move(replayer))};
  });
}

// Nothing unless both sides stand at the tick where the simulation diverged, and hold its notes.
std::optional<Result<Parting>> parting_of(const replay::Comparison& comparison,
                                          const replay::Timeline& left,
                                          const replay::Timeline& right,
                                          const DiffOptions& options) {
  const std::optional<replay::Divergence>& found = comparison.divergence;
  if (!found || found->cause != replay::Divergence::Cause::simulation) return std::nullopt;
  if (left.tick() != found->tick || right.tick() != found->tick) return std::nullopt;
  const std::optional<replay::Value> on_left = left.operations();
  const std::optional<replay::Value> on_right = right.operations();
  if (!on_left || !on_right) return std::nullopt;
  return find_parting(*on_left, options.left, *on_right, options.right);
}

std::string comparison_text(const replay::Comparison& comparison, const DiffOptions& options) {
  if (!comparison.divergence) {
    return concat("No difference in the ticks that both have, ", comparison.first_tick, " to ",
                  comparison.last_tick, ".\n");
  }
  const replay::Divergence& found = *comparison.divergence;
  const auto table = [&](const replay::Differences& differences) {
    return format_differences(differences, options.left, options.right);
  };
  std::string text =
      concat("First difference at tick ", found.tick, ". ", words_for(found.cause).sentence, '\n');
  if (!found.in_inputs.empty()) text += table(found.in_inputs);
  if (!found.state_tick) return text + "No state that is known on both sides differs.\n";
  return text + concat("The state at tick ", *found.state_tick,
                       *found.state_tick == found.tick ? "" : ", the first known to differ", ":\n",
                       table(found.in_state));
}

std::string comparison_json(const replay::Comparison& comparison,
                            const std::optional<Result<Parting>>& parting) {
  using replay::as_value;
  std::vector members{as_value("same", !comparison.divergence),
                      as_value("first_tick", comparison.first_tick),
                      as_value("last_tick", comparison.last_tick)};
  if (const auto& found = comparison.divergence) {
    members.insert(
        members.end(),
        {as_value("tick", found->tick), as_value("cause", words_for(found->cause).name),
         as_value("input_differences", found->in_inputs), as_value("state_tick", found->state_tick),
         as_value("differences", found->in_state)});
  }
  if (parting) members.push_back(parting_value(*parting));
  return json_line(std::move(members));
}

std::string mispredictions_text(const replay::DesyncReport& report,
                                const replay::Mispredictions& found) {
  std::string text =
      concat("A report from player ", found.player, " (", report.build, "), ", report.reason, ".\n",
             counted(found.compared, "prediction"), " compared, at ticks ", found.first_tick,
             " to ", found.last_tick, found.runs.empty() ? ": all were right.\n" : ".\n");
  for (size_t index = 0; index < found.runs.size(); ++index) {
    const replay::Misprediction& run = found.runs[index];
    text += concat("\nWrong from tick ", run.tick, " (command ", run.command, "), for ",
                   counted(run.length, "command"), ".\n", words_for(run.cause).sentence, '\n');
    if (!run.happening.empty()) text += format_table({{run.happening}});
    if (index >= kMostRunsShown && run.cause != replay::Misprediction::Cause::simulation) continue;
    replay::Differences all = run.in_cause;
    all.insert(all.end(), run.in_player.begin(), run.in_player.end());
    text += format_differences(all, "client", "server");
  }
  return text;
}

std::string mispredictions_json(const replay::Mispredictions& found) {
  using replay::as_value;
  std::vector<replay::Value> runs;
  for (const replay::Misprediction& run : found.runs) {
    runs.push_back(replay::object_value(
        "", {as_value("tick", run.tick), as_value("command", run.command),
             as_value("length", run.length), as_value("cause", words_for(run.cause).name),
             as_value("cause_differences", run.in_cause), as_value("happening", run.happening),
             as_value("differences", run.in_player)}));
  }
  return json_line({as_value("same", runs.empty()), as_value("player", found.player),
                    as_value("first_tick", found.first_tick),
                    as_value("last_tick", found.last_tick), as_value("compared", found.compared),
                    replay::list_value("mispredictions", runs)});
}

Result<Exit> run_diff(const DiffOptions& options) {
  const bool is_alone = options.right.empty();
  Progress progress("comparing", {options.left, options.right});
  Result<DiffSide> left = progress.open(options.left).and_then(open_side);
  if (!left) return fail_in(options.left, left.error());
  if (is_alone && !left->report) return fail("diff needs two files, or one desync report");
  Result<DiffSide> right =
      progress.open(is_alone ? options.left : options.right).and_then(open_side);
  if (!right) return fail_in(options.right, right.error());

  if (!left->report && !right->report) {
    const auto comparison = compare(*left->timeline, *right->timeline);
    if (!comparison) return fail(options.left, " and ", options.right, ": ", comparison.error());
    const auto parting = parting_of(*comparison, *left->timeline, *right->timeline, options);
    progress.print(options.json ? comparison_json(*comparison, parting)
                                : comparison_text(*comparison, options));
    if (parting && !options.json) {
      progress.print(format_parting(*parting, options.left, options.right));
    }
    return comparison->divergence ? Exit::mismatch : Exit::fine;
  }
  const replay::DesyncReport& report = left->report ? *left->report : *right->report;
  const auto found = find_mispredictions(report, *(left->report ? right : left)->timeline);
  if (!found) return fail_in(left->report ? options.right : options.left, found.error());
  progress.print(options.json ? mispredictions_json(*found) : mispredictions_text(report, *found));
  return found->runs.empty() ? Exit::fine : Exit::mismatch;
}

}  // namespace

Subcommand diff_command() {
  const auto options = std::make_shared<DiffOptions>();
  return {
      .name = "diff",
      .help = "Name the first tick and field at which recordings, traces or reports differ.",
      .footer =
          "Only the ticks that both files have are compared. Exits with 1 if they differ.\n\n"
          "Examples:\n  qek replay diff before.qekr after.qekr\n"
          "  qek replay diff native.jsonl wasm.jsonl\n"
          "  qek replay diff desync.qekd recordings/match.qekr",
      .options = {{"left", "A recording, a trace or a client's desync report", &options->left,
                   true},
                  {"right", "Another. Without it, a report is set against the server states in it",
                   &options->right},
                  {"--json", "Print one JSON object", &options->json}},
      .run = [options] { return run_diff(*options); },
  };
}

}  // namespace qek::cli
