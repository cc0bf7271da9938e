#include "server/store/maps/recovery.hpp"

#include <algorithm>
#include <set>

#include "replay/edit_log.hpp"
#include "schemas/map_name.hpp"
#include "server/store/files/map_files.hpp"

namespace qek::store {
namespace {

using replay::MapFiles;

struct Replayed {
  std::optional<Map> map;  // as far as the log is good
  LogEnd end;
  std::string damage;
  bool is_of_this_version = false;
  // Whether the file holds what it did at the last checkpoint, or something logged since.
  bool explains_cmap = false;
  bool explains_cfg = false;
};

// The last moment at which the log had what a file has now, counted in edits.
class LastMatch {
 public:
  static constexpr int64_t kBeforeBase = -1;

  void note(bool matches, int64_t moment) { moment_ = matches ? moment : moment_; }
  bool is_since(std::optional<uint32_t> checkpoint) const {
    return moment_ >= (checkpoint ? int64_t{*checkpoint} : kBeforeBase);
  }

 private:
  int64_t moment_ = kBeforeBase - 1;
};

Replayed replay_log(replay::Source source, const FoundFiles& files) {
  Result<replay::EditLogReader> log = replay::EditLogReader::open(std::move(source));
  if (!log) return {.damage = log.error()};
  if (!log->has_base()) return {.damage = "it ends before its base"};

  LastMatch cmap;
  LastMatch cfg;
  const auto compare = [&](const MapFiles& logged, int64_t moment) {
    // A log has only the hash of its files. If two worlds share one, the log is believed.
    cmap.note(files.world && files.world->hash() == logged.world_hash, moment);
    cfg.note(files.settings == logged.settings, moment);
  };
  compare(log->base().files, LastMatch::kBeforeBase);

  Replayed replayed{.end = {.base_bytes = log->whole_bytes()},
                    .is_of_this_version = log->sim_version() == kSimVersion};
  Result<bool> more = true;
  for (; more.value_or(false) && !log->first_bad_edit(); more = log->advance()) {
    replayed.map = log->map();
    compare(MapFiles::of(log->map()), log->edits());
  }
  if (!more) replayed.damage = more.error();
  if (const auto bad = log->first_bad_edit()) {
    replayed.damage = concat("edit ", *bad, " does not give its hash");
  }
  replayed.end.bytes = log->whole_bytes();
  replayed.end.work = log->work();
  replayed.end.is_checkpoint = log->edits_at_checkpoint() == log->edits();
  replayed.explains_cmap = cmap.is_since(log->edits_at_checkpoint());
  replayed.explains_cfg = cfg.is_since(log->edits_at_checkpoint());
  return replayed;
}

Result<Recovered> from_files_alone(const FoundFiles& files, std::vector<std::string> remarks) {
  if (!files.world || !files.settings) {
    return fail(files.world ? files.settings.error() : files.world.error(),
                "; no edit log can recover it, so the file is left as it is");
  }
  Recovered recovered{*files.settings, std::nullopt, std::move(remarks)};
  recovered.map.world = *files.world;
  return recovered;
}

Result<Recovered> from_log_and_files(const MapPaths& paths, replay::Source source,
                                     const FoundFiles& files) {
  const Replayed log = replay_log(std::move(source), files);

  std::vector<std::string> remarks;
  if (!log.damage.empty()) {
    remarks.push_back(concat(paths.log.string(), ": ", log.damage,
                             "; an edit from there on counts only if the .cmap has it"));
  }
  if (!log.map) return from_files_alone(files, std::move(remarks));

  const auto judge = [&](const auto& content, bool is_explained, const Path& path) {
    if (!content) remarks.push_back(concat(content.error(), "; recovered from the edit log"));
    const bool wins = content && !is_explained;
    if (wins) remarks.push_back(concat(path.string(), " differs from its edit log, and wins"));
    return wins;
  };
  const bool cmap_wins = judge(files.world, log.explains_cmap, paths.cmap);
  // Deleting the .cfg alone asks for the default rules; a log that is all alone gives everything.
  const bool is_alone = !files.cmap_stamp && !files.cfg_stamp;
  const bool cfg_wins = judge(files.settings, log.explains_cfg || is_alone, paths.cfg);
  Recovered recovered{cfg_wins ? *files.settings : *log.map, std::nullopt, std::move(remarks)};
  recovered.map.world = cmap_wins ? *files.world : log.map->world;
  // An older log takes no more edits, since its header would say the wrong thing about them.
  if (log.is_of_this_version && log.damage.empty() && !cmap_wins && !cfg_wins) {
    recovered.log_end = log.end;
  }
  return recovered;
}

replay::Source first_bytes(replay::Source source, uint64_t size) {
  return [source = std::move(source), size](uint64_t offset, std::span<uint8_t> into) {
    return source(offset,
                  into.first(std::min<uint64_t>(into.size(), size - std::min(offset, size))));
  };
}

bool has_only_log_grown(const MapStamps& before, const MapStamps& after) {
  const auto inode = [](const std::optional<FileStamp>& stamp) { return stamp ? stamp->inode : 0; };
  return before.cmap == after.cmap && before.cfg == after.cfg &&
         inode(before.log) == inode(after.log);
}

}  // namespace

Result<library::MapNames> saved_map_names(const Path& folder) {
  if (!file_exists(folder)) return {};
  std::set<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string extension = entry->path().extension();
    const std::string name = entry->path().stem();
    const bool holds_map =
        to_lower(extension) == kCmapExtension || extension == replay::kEditLogExtension;
    if (holds_map && is_map_name(name)) names.insert(name);
  }
  if (error) return fail("cannot read ", folder.string(), ": ", error.message());
  return std::vector(names.begin(), names.end());
}

MapPaths::MapPaths(const Path& folder, const std::string& map_name)
    : name(map_name),
      cmap(with_extension_in_any_case(folder / concat(name, kCmapExtension))),
      cfg(settings_path(cmap)),
      log(folder / concat(name, replay::kEditLogExtension)) {}

MapStamps stamps_of(const MapPaths& paths) {
  return {stamp_of(paths.cmap), stamp_of(paths.cfg), stamp_of(paths.log)};
}

FoundFiles read_map_files(const MapPaths& paths) {
  return {stamp_of(paths.cmap), stamp_of(paths.cfg), load_world(paths.cmap),
          load_settings(paths.cfg, {})};
}

Result<Recovered> recover_map(const MapPaths& paths, const FoundFiles& files) {
  if (!file_exists(paths.log)) return from_files_alone(files, {});
  Result<replay::Source> source = replay::file_source(paths.log.string());
  if (!source) return fail(paths.log.string(), ": ", source.error());
  return from_log_and_files(paths, std::move(*source), files);
}

Result<Recovered> recover_log(const std::string& name, replay::Source log) {
  const Replayed replayed = replay_log(std::move(log), {.world = fail(""), .settings = fail("")});
  const std::string damage = concat("the edit log of ", in_quotes(name), ": ", replayed.damage);
  if (!replayed.map) return fail(damage);
  Recovered recovered{*replayed.map};
  if (!replayed.damage.empty()) recovered.remarks = {damage + "; its edits count up to there"};
  if (replayed.damage.empty() && replayed.is_of_this_version) recovered.log_end = replayed.end;
  return recovered;
}

// The three files as they were at one moment are what a crash would have left. The log only grows
// until it is replaced, so its beginning gives that moment however long the replay takes.
Result<Map> read_map_in_use(const MapPaths& paths) {
  constexpr int kMostTries = 8;
  for (int tries = 0; tries < kMostTries; ++tries) {
    const MapStamps before = stamps_of(paths);
    const FoundFiles files = read_map_files(paths);
    Result<replay::Source> log = replay::file_source(paths.log.string());
    if (!has_only_log_grown(before, stamps_of(paths))) continue;
    if (before.log && !log) return fail(paths.log.string(), ": ", log.error());
    const Result<Recovered> recovered =
        before.log
            ? from_log_and_files(paths, first_bytes(std::move(*log), before.log->size), files)
            : from_files_alone(files, {});
    return recovered.map([](const Recovered& each) { return each.map; });
  }
  return fail(in_quotes(paths.name), " is being written; try again");
}

}  // namespace qek::store
