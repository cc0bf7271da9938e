#include "frontends/cli/commands.hpp"

#include <nlohmann/json.hpp>

#include <chrono>
#include <cstdio>
#include <future>
#include <memory>

#include "replay/runs/run_recording.hpp"
#include "schemas/map_name.hpp"
#include "server/bots/solver/medal_times.hpp"
#include "server/bots/solver/solver.hpp"
#include "server/store/files/map_files.hpp"

namespace qek::cli {
namespace {

constexpr int kMaxSolveSeconds = 24 * 60 * 60;
constexpr int kMaxSolveThreads = 64;
constexpr int64_t kSolveRoundTicks = 200'000;  // about a tenth of a second

struct SolveOptions {
  std::string map;
  std::string output;
  double seconds = 30;
  uint64_t seed = 1;
  int threads = 2;
  bool json = false;
};

// Goes as far as opening the file that replace_file would write, and leaves nothing behind.
Result<> check_replaceable(const store::Path& path) {
  if (path.empty()) return fail("the output needs a name");
  std::error_code ignored;
  // To open a pipe and close it again would end its reader.
  if (store::is_stream(path) && !std::filesystem::is_directory(path, ignored)) return {};
  bool was_opened = false;
  const Result<> tried = store::replace_file(path, [&](const store::File& /*file*/) -> Result<> {
    was_opened = true;
    return fail("not yet");
  });
  return was_opened ? Result<>() : tried;
}

// The solvers share what they have found between rounds of a fixed amount of work, so only the
// time limit depends on the machine.
solver::Solver search_course(const Map& map, const SolveOptions& options) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(options.seconds);
  Random seeds{options.seed};
  std::vector<solver::Solver> solvers;
  solvers.reserve(options.threads);
  for (int count = 0; count < options.threads; ++count) solvers.emplace_back(map, seeds.next());
  solver::Solver& first = solvers.front();
  const std::span<solver::Solver> others = std::span(solvers).subspan(1);
  do {
    std::vector<std::future<void>> working;
    for (solver::Solver& other : others) {
      working.push_back(std::async(std::launch::async, [&] { other.work(kSolveRoundTicks); }));
    }
    first.work(kSolveRoundTicks);
    for (std::future<void>& work : working) work.get();
    for (const solver::Solver& other : others) first.learn_from(other);
    for (solver::Solver& other : others) other.learn_from(first);
  } while (Clock::now() < deadline && !first.has_settled());
  return std::move(first);
}

std::string describe_stage(int stage, int stages) {
  if (stage == 0) return "before stage 1, on the way from the spawn through the start";
  return concat("in stage ", stage, " of ", stages, ", from ",
                stage == 1 ? "the start" : concat("checkpoint ", stage - 1), " to ",
                stage == stages ? "the finish" : concat("checkpoint ", stage));
}

std::string solve_json(const solver::Solver& solver) {
  using Json = nlohmann::ordered_json;
  const std::optional<solver::Solution>& best = solver.best();
  Json json{{"finished", best.has_value()},
            {"milliseconds", nullptr},
            {"splits", Json::array()},
            {"medals", nullptr},
            {"stages", solver.stages()}};
  if (!best) {
    json["stage"] = std::max(solver.furthest_stage(), 1);
    json["started"] = solver.furthest_stage() > 0;
    return json.dump() + '\n';
  }
  json["milliseconds"] = best->time.milliseconds;
  json["splits"] = best->time.splits;
  const solver::MedalTimes medals = solver::medal_times(best->time.milliseconds);
  for (size_t medal = 0; medal < medals.size(); ++medal) {
    json["medals"][std::string(kMedalNames[medal])] = medals[medal];
  }
  return json.dump() + '\n';
}

std::string solve_text(const solver::Solver& solver) {
  const std::optional<solver::Solution>& best = solver.best();
  if (!best) return concat("finished: false\nstage: ", std::max(solver.furthest_stage(), 1), '\n');
  std::string text = concat("finished: true\nmilliseconds: ", best->time.milliseconds, '\n');
  if (!best->time.splits.empty()) {
    text += "splits:";
    for (const uint32_t split : best->time.splits) text += concat(' ', split);
    text += '\n';
  }
  text += "medals, as lines for the map's script:\n";
  const solver::MedalTimes medals = solver::medal_times(best->time.milliseconds);
  for (size_t medal = 0; medal < medals.size(); ++medal) {
    text += concat("  rule ", kRules[rule_of(kMedals[medal])].name, ' ',
                   static_cast<float>(medals[medal]) / 1000, '\n');
  }
  return text;
}

Result<Exit> run_solve(const SolveOptions& options) {
  const Result<Map> map = store::load_map_or_shipped(options.map);
  if (!map) return fail(map.error());
  if (const Result<> course = solver::check_course(*map); !course) {
    return fail(options.map, ": ", course.error());
  }
  if (store::is_file_of_map(options.output, options.map)) {
    return fail("the run would overwrite its own map, ", in_quotes(options.map));
  }
  if (const Result<> free = check_replaceable(options.output); !free) return fail(free.error());

  const solver::Solver solver = search_course(*map, options);
  if (const std::optional<solver::Solution>& best = solver.best()) {
    const std::string name = map_name_for_file(store::Path(options.map).filename().string());
    const Result<> written = store::replace_file(
        options.output, replay::recording_of(*map, best->run, {name, "solver", {"solve"}}));
    if (!written) return fail(written.error());
  }
  std::fputs((options.json ? solve_json(solver) : solve_text(solver)).c_str(), stdout);
  if (solver.best()) return Exit::fine;
  std::fflush(stdout);
  const std::string stuck =
      concat("qek: found no run in ", options.seconds, " s. The search stuck ",
             describe_stage(solver.furthest_stage(), solver.stages()),
             ". There may still be one: try more --seconds.\n");
  std::fputs(stuck.c_str(), stderr);
  return Exit::mismatch;
}

}  // namespace

Subcommand solve_command() {
  const auto options = std::make_shared<SolveOptions>();
  return {
      .name = "solve",
      .help = "Search for a fast run through a course, and record it.",
      .footer =
          "It stops sooner once its runs stop getting faster. If it finds none, it writes\n"
          "nothing, names the stage where it stuck, and exits with 1.\n\n"
          "Examples:\n"
          "  qek solve ascent -o run.qekr\n"
          "  qek solve tower.edits -o run.qekr --seconds 60 --json",
      .options = {{.names = "map",
                   .help = "A shipped map's name, or a .cmap, .edits or .qekmap file",
                   .target = &options->map,
                   .required = true},
                  {.names = "-o,--output",
                   .help = "The recording to write",
                   .target = &options->output,
                   .required = true},
                  {.names = "--seconds",
                   .help = "How long it may search",
                   .target = &options->seconds,
                   .range = Range{0.1, kMaxSolveSeconds}},
                  {.names = "--seed", .help = "Picks the search", .target = &options->seed},
                  {.names = "--threads",
                   .help = "How many search at once",
                   .target = &options->threads,
                   .range = Range{1, kMaxSolveThreads}},
                  {.names = "--json", .help = "Print one JSON object", .target = &options->json}},
      .run = [options] { return run_solve(*options); },
  };
}

}  // namespace qek::cli
