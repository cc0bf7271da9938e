#include "frontends/cli/replay/other_build.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "frontends/cli/replay/trace_file.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

// clang-format off
EM_JS(char*, output_under_node, (const char* command), {
  const options = {shell: true, stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity};
  const output = require("child_process").spawnSync(UTF8ToString(command), options).stdout || [];
  const text = _malloc(output.length + 1);
  HEAPU8.set(output, text);
  HEAPU8[text + output.length] = 0;
  return text;
})
// clang-format on
#endif

namespace qek::cli {
namespace {

// What a shell command prints. Its errors go to our standard error.
std::string output_of(const std::string& command) {
  std::string output;
#ifdef __EMSCRIPTEN__
  char* text = output_under_node(command.c_str());
  output = text;
  std::free(text);
#else
  if (std::FILE* pipe = popen(command.c_str(), "r")) {
    std::array<char, BUFSIZ> buffer{};
    while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), pipe)) {
      output.append(buffer.data(), count);
    }
    pclose(pipe);
  }
#endif
  return output;
}

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

std::string run_build(const std::string& build, std::string_view arguments) {
  std::error_code ignored;
  // A bare name that is not here is left to PATH, where qek-verify.js is installed as a program.
  const bool is_here = std::filesystem::exists(build, ignored);
  return output_of(concat(is_here && build.ends_with(".js") ? "node " : "",
                          shell_word(is_here && !build.starts_with('/') ? "./" + build : build),
                          ' ', arguments));
}

std::string run_replay(const std::string& build, std::string_view arguments,
                       const std::string& file) {
  return run_build(build, concat("replay ", arguments, ' ',
                                 shell_word(file.starts_with('-') ? "./" + file : file)));
}

bool traces_operations(const std::string& build) {
  return run_build(build, "replay trace --help").find("--operations") != std::string::npos;
}

Result<Parting> parting_from(const std::string& build, const replay::Timeline& theirs,
                             const replay::Source& recording, const replay::Replayer& ours) {
  const std::optional<replay::Value> their_operations = theirs.operations();
  if (!their_operations) {
    return fail(build,
                " is too old to list its operations. This one's are in `trace --operations`.");
  }
  return OperationTracer(recording).operations_of(ours).and_then([&](const replay::Value& own) {
    return find_parting(own, "this build", *their_operations, build);
  });
}

}  // namespace

Result<SecondOpinion> ask_other_build(const std::string& build, const std::string& file) {
  const Result<replay::Value> verdict = parse_json(run_replay(build, "verify --json", file));
  const replay::Value* ok = verdict ? verdict->find("ok") : nullptr;
  if (ok == nullptr) return fail(build, " gave no verdict: is it a build of qek or qek-verify.js?");
  if (const replay::Value* error = verdict->find("error")) return fail(build, ": ", error->text);
  return SecondOpinion{build, ok->bits != 0, verdict->integer("first_bad_tick")};
}

Result<> compare_builds(SecondOpinion& opinion, const std::string& file, uint32_t tick) {
  const char* flags = traces_operations(opinion.build) ? "--world --operations" : "--world";
  const std::string text =
      run_replay(opinion.build, concat("trace ", flags, " --from ", tick, " --to ", tick), file);
  const auto theirs = open_trace(replay::memory_source(bytes_of(text)));
  if (!theirs) return fail(opinion.build, ": ", theirs.error());
  const Result<replay::Source> recording = replay::file_source(file);
  if (!recording) return fail(recording.error());
  const auto ours = replay::Replayer::open_at(*recording, tick);
  if (!ours) return fail(ours.error());
  const State& state = ours->state();
  opinion.compared_tick = tick;
  opinion.differences =
      differences(replay::as_value("state", state, state.sim_version), *(*theirs)->state());
  if (opinion.differences.empty() || !ours->has_stepped()) return {};
  const std::string version = run_build(opinion.build, "--version");
  opinion.version = version.substr(0, version.find('\n'));
  opinion.parting = parting_from(opinion.build, **theirs, *recording, *ours);
  return {};
}

}  // namespace qek::cli
