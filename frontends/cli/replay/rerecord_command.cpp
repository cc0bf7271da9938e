#include <algorithm>
#include <filesystem>
#include <set>

#include "frontends/cli/replay/commands.hpp"
#include "frontends/cli/replay/file_list.hpp"
#include "frontends/cli/replay/progress.hpp"
#include "frontends/cli/replay/wording.hpp"
#include "replay/rewrite.hpp"
#include "server/store/files/files.hpp"

namespace qek::cli {
namespace {

struct RerecordOptions {
  std::vector<std::string> paths;
  std::string output;
  bool json = false;
};

// One recording, and where its new match goes, if anywhere.
struct Rerecording {
  std::string file;
  std::string output;
};

std::string what_moved(const replay::Rerecorded& outcome) {
  if (!outcome.first_moved_tick) {
    return concat("Nothing moved in ", counted(outcome.ticks, "tick"), ".\n");
  }
  std::string text = concat("The match first moves at tick ", *outcome.first_moved_tick, ".\n");
  if (outcome.moved_state_tick) {
    text += concat("At tick ", *outcome.moved_state_tick, ":\n",
                   format_differences(outcome.moved, "recorded", "now"));
  } else {
    text += "No state that the recording holds is changed.\n";
  }
  if (!outcome.moved_at_end.empty()) {
    text += "At the end:\n" + format_differences(outcome.moved_at_end, "recorded", "now");
  }
  return text + concat("Kills: ", outcome.old_kills, " recorded, ", outcome.new_kills, " now.\n");
}

std::string what_moved_as_json(const std::string& file, const replay::Rerecorded& outcome) {
  using replay::as_value;
  return json_line(
      {as_value("file", file), as_value("ticks", outcome.ticks),
       as_value("first_moved_tick", outcome.first_moved_tick),
       as_value("state_tick", outcome.moved_state_tick), as_value("differences", outcome.moved),
       as_value("differences_at_end", outcome.moved_at_end),
       as_value("recorded_kills", outcome.old_kills), as_value("kills", outcome.new_kills)});
}

Result<Exit> rerecord_one(const Rerecording& job, bool json) {
  if (store::is_same_file(job.file, job.output)) {
    return fail_in(job.file, "the output would replace the recording itself");
  }
  Progress progress("rerecording", {job.file});
  const auto outcome = progress.open_recording(job.file).and_then(replay::rerecord);
  if (!outcome) return fail_in(job.file, outcome.error());
  if (!job.output.empty()) {
    const Result<> written = store::replace_file(job.output, outcome->file);
    if (!written) return fail(written.error());
  }
  progress.print(json ? what_moved_as_json(job.file, *outcome) : what_moved(*outcome));
  return outcome->first_moved_tick ? Exit::mismatch : Exit::fine;
}

// In the output folder, each keeps its place under the folder that it was found in. Nothing there
// is replaced, since a slip could otherwise cost a whole corpus.
Result<std::vector<Rerecording>> plan_rerecordings(const RerecordOptions& options) {
  std::vector<Rerecording> jobs;
  std::set<store::Path> outputs;
  for (const std::string& path : options.paths) {
    const Result<std::vector<std::string>> files = files_at(path, EditLogs::skipped);
    if (!files) return fail(files.error());
    for (const store::Path file : *files) {
      jobs.push_back({file});
      if (options.output.empty()) continue;
      const store::Path output =
          options.output / (file == path ? file.filename() : file.lexically_relative(path));
      if (store::file_exists(output)) return fail(output.string(), " exists; give -o a new folder");
      if (!outputs.insert(output).second) {
        return fail("two recordings would both be written to ", output.string());
      }
      jobs.back().output = output;
    }
  }
  return jobs;
}

Result<> write_in_folder(const store::Path& file, ByteView bytes) {
  return store::make_folder(file.parent_path()).and_then([&] {
    return store::replace_file(file, bytes);
  });
}

// A file that cannot be used is reported, and does not stop the others.
Exit rerecord_many(const std::vector<Rerecording>& jobs, bool json) {
  std::vector<std::string> files(jobs.size());
  std::transform(jobs.begin(), jobs.end(), files.begin(), std::mem_fn(&Rerecording::file));
  Progress progress("rerecording", files);
  size_t moved = 0;
  size_t failed = 0;
  for (const Rerecording& job : jobs) {
    auto outcome = progress.open_recording(job.file).and_then(replay::rerecord);
    if (outcome && !job.output.empty()) {
      const Result<> written = write_in_folder(job.output, outcome->file);
      if (!written) outcome = fail(written.error());
    }
    if (outcome) {
      if (outcome->first_moved_tick) ++moved;
      progress.print(json ? what_moved_as_json(job.file, *outcome)
                          : concat(job.file, ": ", what_moved(*outcome)));
    } else {
      ++failed;
      progress.print(json ? json_line({replay::as_value("file", job.file),
                                       replay::as_value("error", outcome.error())})
                          : concat(job.file, ": ERROR, ", outcome.error(), '\n'));
    }
  }
  if (!json) {
    progress.print(concat(moved, " of ", counted(jobs.size(), "recording"), " moved",
                          failed > 0 ? concat(", and ", failed, " failed") : "", '\n'));
  }
  if (failed > 0) return Exit::unusable;
  return moved > 0 ? Exit::mismatch : Exit::fine;
}

Result<Exit> run_rerecord(const RerecordOptions& options) {
  std::error_code ignored;
  if (options.paths.size() == 1 && !std::filesystem::is_directory(options.paths[0], ignored)) {
    return rerecord_one({options.paths[0], options.output}, options.json);
  }
  return plan_rerecordings(options).map(
      [&](const std::vector<Rerecording>& jobs) { return rerecord_many(jobs, options.json); });
}

}  // namespace

Subcommand rerecord_command() {
  const auto options = std::make_shared<RerecordOptions>();
  return {
      .name = "rerecord",
      .help = "Run recordings' inputs through the current simulation, and say what moved.",
      .footer =
          "Exits with 1 if anything moved, and with 2 if a file cannot be used.\n\nExamples:\n"
          "  qek replay rerecord old.qekr -o new.qekr\n"
          "  qek replay rerecord corpus -o new-corpus",
      .options = {{"file", "Recordings, or folders of them", &options->paths, true},
                  {"-o,--output",
                   "Write the new match to this recording, or several into this folder",
                   &options->output},
                  {"--json", "Print one JSON object for each recording", &options->json}},
      .run = [options] { return run_rerecord(*options); },
  };
}

}  // namespace qek::cli
