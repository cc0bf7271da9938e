#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <thread>

#include "frontends/cli/replay/commands.hpp"
#include "frontends/cli/replay/file_list.hpp"
#include "frontends/cli/replay/progress.hpp"
#include "frontends/cli/replay/verified_file.hpp"
#include "frontends/cli/replay/wording.hpp"

namespace qek::cli {
namespace {

struct VerifyOptions {
  std::vector<std::string> paths;
  bool json = false;
  bool is_strict = false;
  std::string junit;
  std::string against;
  std::optional<int> jobs;
};

Result<std::vector<std::string>> files_to_verify(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    const Result<std::vector<std::string>> found = files_at(path, EditLogs::included);
    if (!found) return fail(found.error());
    files.insert(files.end(), found->begin(), found->end());
  }
  return files;
}

void verify_here(VerifiedFile& file, Progress& progress) {
  const Result<replay::Source> source = progress.open(file.path);
  const Result<replay::FileFormat> format = source.and_then(replay::detect_format);
  if (!format) {
    file.verdict.error = format.error();
  } else if (*format == replay::kDesyncReportFormat) {
    file.verdict.error = "this is a desync report: give it to `qek replay diff`";
  } else if (*format == replay::kRecordingFormat) {
    file.verdict = replay::verify_recording(*source);
    if (!file.verdict.mismatch) return;
    const auto reader = replay::RecordingReader::open(*source);
    if (reader) file.recorded_by = reader->origin().build;
  } else {
    const replay::EditLogVerdict log = replay::verify_edit_log(*source);
    file.is_edit_log = true;
    file.verdict = {log.is_complete, log.edits, log.final_hash, std::nullopt, log.error};
    if (log.first_bad_edit) file.verdict.mismatch = {.tick = *log.first_bad_edit};
    file.bad_edit = log.bad_edit;
  }
}

Result<> verify_there(VerifiedFile& file, const std::string& build) {
  const Result<SecondOpinion> opinion = ask_other_build(build, file.path);
  if (!opinion) return fail(opinion.error());
  file.second_opinion = *opinion;
  uint32_t tick = opinion->first_bad_tick.value_or(UINT32_MAX);
  if (file.verdict.mismatch) tick = std::min(tick, file.verdict.mismatch->tick);
  if (tick == UINT32_MAX || file.is_edit_log) return {};
  return compare_builds(*file.second_opinion, file.path, tick);
}

VerifiedFile verify_file(const std::string& path, const VerifyOptions& options,
                         Progress& progress) {
  using namespace std::chrono;
  const auto started = steady_clock::now();
  VerifiedFile file{.path = path};
  verify_here(file, progress);
  if (!options.against.empty() && file.verdict.error.empty()) {
    if (const Result<> asked = verify_there(file, options.against); !asked) {
      file.verdict.error = asked.error();
    }
  }
  if (options.is_strict && file.is_incomplete()) {
    file.verdict.error = "the file is empty or cut short, which --strict refuses";
  }
  file.seconds = duration<double>(round<milliseconds>(steady_clock::now() - started)).count();
  return file;
}

// Runs `work` on this thread and on `count` - 1 others, where there are threads.
void run_on_threads([[maybe_unused]] size_t count, const std::function<void()>& work) {
  std::vector<std::thread> others;
#ifndef __EMSCRIPTEN__
  try {
    while (others.size() + 1 < count) others.emplace_back(work);
  } catch (const std::system_error& /*no room for another*/) {
    // Those that did start do all the work.
  }
#endif
  work();
  for (std::thread& other : others) other.join();
}

// Prints each result as soon as those before it are in.
std::vector<VerifiedFile> verify_files(const std::vector<std::string>& paths,
                                       const VerifyOptions& options) {
  Progress progress("verifying", paths);
  std::vector<VerifiedFile> files(paths.size());
  std::vector<bool> is_done(paths.size());
  std::atomic<size_t> taken = 0;
  size_t printed = 0;
  std::mutex printing;
  const size_t jobs = options.jobs.value_or(std::thread::hardware_concurrency());
  run_on_threads(std::min(jobs, paths.size()), [&] {
    for (size_t index = taken++; index < paths.size(); index = taken++) {
      files[index] = verify_file(paths[index], options, progress);
      const std::lock_guard lock(printing);
      is_done[index] = true;
      for (; printed < paths.size() && is_done[printed]; ++printed) {
        progress.print(options.json ? as_json(files[printed]) : as_text(files[printed]));
      }
    }
  });
  return files;
}

Result<> write_junit(const std::string& path, const std::string& xml) {
  std::FILE* file = std::fopen(path.c_str(), "w");
  const bool is_written = file != nullptr && std::fputs(xml.c_str(), file) >= 0;
  if (file == nullptr || std::fclose(file) != 0 || !is_written) {
    return fail("cannot write ", path, ": ", std::strerror(errno));
  }
  return {};
}

Result<Exit> run_verify(const VerifyOptions& options) {
  // `--junit *.qekr` would otherwise write over the first recording.
  if (options.junit.ends_with(replay::kRecordingExtension) ||
      options.junit.ends_with(replay::kEditLogExtension)) {
    return fail("--junit takes the name of the XML file to write, not ", options.junit);
  }
  const Result<std::vector<std::string>> paths = files_to_verify(options.paths);
  if (!paths) return fail(paths.error());
  const std::vector<VerifiedFile> files = verify_files(*paths, options);
  Exit worst = Exit::fine;
  size_t good = 0;
  for (const VerifiedFile& file : files) {
    worst = std::max(worst, file.outcome());
    if (file.outcome() == Exit::fine) ++good;
  }
  if (files.size() > 1 && !options.json) std::printf("%zu of %zu files ok\n", good, files.size());
  if (options.junit.empty()) return worst;
  return write_junit(options.junit, as_junit(files)).map([&] { return worst; });
}

}  // namespace

Subcommand verify_command() {
  const auto options = std::make_shared<VerifyOptions>();
  return {
      .name = "verify",
      .help = "Simulate recordings and edit logs again, and check every hash in them.",
      .footer =
          "Exits with 0 if every file verifies, even one that was cut short, with 1 for a\n"
          "mismatch, and with 2 for a file that is damaged, missing or too new.\n\nExamples:\n"
          "  qek replay verify recordings maps\n"
          "  qek replay verify match.qekr --against build/qek-verify.js",
      .options = {{"files", "Recordings, edit logs, or folders of them", &options->paths, true},
                  {"--json", "Print one JSON object for each file", &options->json},
                  {"--strict", "Fail a file that is empty or cut short", &options->is_strict},
                  {"--junit", "Also write the results to this file, as JUnit XML", &options->junit},
                  {"--against",
                   "Run another qek, or a qek-verify.js, too, and name the fields and the "
                   "operation in which the two builds first differ",
                   &options->against},
                  {"-j,--jobs", "How many files to verify at once; one for each core by default",
                   &options->jobs, false, Range{1, 1024}}},
      .run = [options] { return run_verify(*options); },
  };
}

}  // namespace qek::cli
