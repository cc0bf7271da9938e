#include "server/records/board_update.hpp"

#include <xxhash.h>

#include <algorithm>

#include "replay/runs/lone_run.hpp"
#include "schemas/packed_map.hpp"
#include "server/records/standings.hpp"

namespace qek::records {
namespace {

constexpr uint64_t kCommandsPerStep = 20'000;
constexpr uint64_t kCommandsPerRead = 1000;  // stands for the time to fetch a run

// Two tabs or two servers never pick the same for different records.
RecordId id_for(const WholeRecord& whole) {
  const Record& record = whole.record;
  const std::string owner = concat(record.course, ' ', record.identity, ' ', record.version);
  const uint64_t seed = XXH3_64bits(owner.data(), owner.size());
  return XXH3_64bits_withSeed(whole.run.data(), whole.run.size(), seed) | 1;
}

bool is_known_to_hold(const Record& record, replay::CourseHash version) {
  return record.version == version || (record.stands && record.checked_version == version);
}

}  // namespace

BoardUpdate::BoardUpdate(Store& store, std::string board, Map map, Limits limits,
                         std::vector<std::string> sources)
    : store_(store),
      board_(std::move(board)),
      map_(std::move(map)),
      version_(replay::hash_course(map_)),
      limits_(limits),
      sources_(std::move(sources)) {}

Result<bool> BoardUpdate::step() {
  Result<> done = records_ ? Result<>() : read_records();
  if (done && !is_checked_) done = check_some();
  if (!done) return fail(done.error());
  if (!is_checked_) return false;

  const Standings standings = standings_of(*records_);
  std::erase_if(arrivals_, [&](const Record& record) {
    return !standings.is_improved_by(record.identity, record.milliseconds);
  });
  if (arrivals_.empty()) return true;
  // One that finds no place here stays where it is.
  const auto run = read_run(arrivals_.back().id);
  if (run && *run) std::ignore = enter(arrivals_.back(), **run);
  arrivals_.pop_back();
  return false;
}

Result<> BoardUpdate::read_records() {
  for (const std::string& source : sources_) {
    const Result<std::vector<Record>> records = store_.list(source);
    if (!records) return fail(records.error());
    std::copy_if(records->begin(), records->end(), std::back_inserter(arrivals_),
                 [&](const Record& record) { return is_known_to_hold(record, version_); });
  }
  std::sort(arrivals_.rbegin(), arrivals_.rend(), is_ahead);
  return store_.list(board_).map([&](std::vector<Record> found) { records_ = std::move(found); });
}

Result<std::optional<replay::RecordedRun>> BoardUpdate::read_run(RecordId id) {
  const Result<std::optional<WholeRecord>> whole = store_.find(id, Store::Want::run);
  if (!whole) return fail(whole.error());
  Result<replay::RecordedRun> run = *whole ? replay::decode_run((*whole)->run) : fail("it is gone");
  if (!run) return std::nullopt;
  return std::move(*run);
}

Result<> BoardUpdate::check_some() {
  for (uint64_t commands = 0; next_ < records_->size(); ++next_) {
    Record& record = (*records_)[next_];
    if (record.checked_version == version_) continue;
    if (commands >= kCommandsPerStep) return {};
    commands += record.commands + kCommandsPerRead;
    const auto run = read_run(record.id);
    if (!run) return fail(run.error());
    const auto time = *run ? replay::time_run(map_, **run, collider_) : std::nullopt;
    record.checked_version = version_;
    record.stands = time && time->milliseconds == record.milliseconds;
    if (record.stands) record.splits = time->splits;
    updated_.push_back(record);
  }
  is_checked_ = true;
  if (updated_.empty()) return {};
  has_changed_ = true;
  return store_.apply({.course = board_, .updated = std::move(updated_)});
}

Result<bool> BoardUpdate::enter(const Record& entry, const replay::RecordedRun& run) {
  std::optional<replay::RunTime> time = replay::time_run(map_, run, collider_);
  if (!time || time->milliseconds != entry.milliseconds) {
    return fail("replayed alone, it does not finish in the same time");
  }
  if (!standings_of(*records_).is_improved_by(entry.identity, entry.milliseconds)) return false;

  Changes changes{board_, new_record(entry, run, std::move(*time))};
  std::vector<Record> records = *records_;
  const RecordId id = records.emplace_back(changes.added->record).id;
  keep_within(limits_, records, changes);
  if (std::count(changes.removed.begin(), changes.removed.end(), id) > 0) {
    return fail("the board is full of faster runs");
  }
  if (const Result<> stored = store_.apply(changes); !stored) {
    return fail("it could not be stored: ", stored.error());
  }
  records_ = std::move(records);
  has_changed_ = true;
  return true;
}

Result<> BoardUpdate::rename(const std::string& identity, const std::string& name) {
  Changes changes{board_};
  for (Record& record : *records_) {
    if (record.identity != identity || record.name == name) continue;
    record.name = name;
    changes.updated.push_back(record);
  }
  if (changes.updated.empty()) return {};
  has_changed_ = true;
  return store_.apply(changes);
}

WholeRecord BoardUpdate::new_record(const Record& entry, const replay::RecordedRun& run,
                                    replay::RunTime time) const {
  WholeRecord whole{{.course = board_,
                     .identity = entry.identity,
                     .name = entry.name,
                     .set_at = entry.set_at,
                     .commands = static_cast<uint32_t>(run.commands.size()),
                     .milliseconds = time.milliseconds,
                     .version = version_,
                     .checked_version = version_,
                     .splits = std::move(time.splits)},
                    replay::encode_run(run),
                    pack_map(map_)};
  whole.record.id = id_for(whole);
  for (const Record& other : *records_) {
    whole.record.serial = std::max(whole.record.serial, other.serial + 1);
  }
  return whole;
}

}  // namespace qek::records
