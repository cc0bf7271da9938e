#include "server/records/book.hpp"

#include <xxhash.h>

#include <algorithm>
#include <ctime>

#include "replay/runs/lone_run.hpp"
#include "schemas/packed_map.hpp"

namespace qek::records {
namespace {

// Two tabs or two servers never pick the same for different records.
RecordId id_for(const WholeRecord& whole) {
  const Record& record = whole.record;
  const std::string owner = concat(record.course, ' ', record.identity, ' ', record.version);
  const uint64_t seed = XXH3_64bits(owner.data(), owner.size());
  return XXH3_64bits_withSeed(whole.run.data(), whole.run.size(), seed) | 1;
}

WholeRecord new_record(const Course& course, const Claim& claim, replay::RunTime time,
                       const std::vector<Record>& others) {
  const replay::CourseHash version = replay::hash_course(course.map);
  WholeRecord whole{{.course = to_lower(course.name),
                     .identity = claim.identity,
                     .name = claim.name,
                     .set_at = std::time(nullptr),
                     .commands = static_cast<uint32_t>(claim.run.commands.size()),
                     .milliseconds = time.milliseconds,
                     .version = version,
                     .checked_version = version,
                     .splits = std::move(time.splits)},
                    replay::encode_run(claim.run),
                    pack_map(course.map)};
  whole.record.id = id_for(whole);
  for (const Record& other : others) {
    whole.record.serial = std::max(whole.record.serial, other.serial + 1);
  }
  return whole;
}

}  // namespace

Reply<Standings> Book::check(Course course) {
  return worker_->run(
      [this, course = std::move(course)] { return checked_records(course).map(standings_of); });
}

Reply<Ruling> Book::claim(Course course, Claim claim) {
  return worker_->run([this, course = std::move(course), claim = std::move(claim)] {
    return rule_on(course, claim);
  });
}

Reply<Standings> Book::standings(std::string course) {
  return worker_->run([this, course = std::move(course)] {
    return store_.list(to_lower(course)).map(standings_of);
  });
}

Reply<std::optional<WholeRecord>> Book::find(RecordId id, Store::Want want) {
  return worker_->run([this, id, want] { return store_.find(id, want); });
}

Result<std::vector<Record>> Book::checked_records(const Course& course) {
  Changes changes{to_lower(course.name)};
  Result<std::vector<Record>> records = store_.list(changes.course);
  if (!records) return records;
  const replay::CourseHash version = replay::hash_course(course.map);
  Collider collider;
  for (Record& record : *records) {
    if (record.checked_version == version) continue;
    const auto whole = store_.find(record.id, Store::Want::run);
    if (!whole) return fail(whole.error());
    const auto run = *whole ? replay::decode_run((*whole)->run) : fail("it is gone");
    const auto time = run ? replay::time_run(course.map, *run, collider) : std::nullopt;
    record.checked_version = version;
    record.stands = time && time->milliseconds == record.milliseconds;
    if (record.stands) record.splits = time->splits;
    changes.updated.push_back(record);
  }
  if (changes.updated.empty()) return records;
  return store_.apply(changes).and_then([&] { return std::move(records); });
}

Result<Ruling> Book::rule_on(const Course& course, const Claim& claim) {
  Collider collider;
  std::optional<replay::RunTime> time = replay::time_run(course.map, claim.run, collider);
  if (!time || time->milliseconds != claim.milliseconds) {
    return fail("replayed alone, it does not finish in the same time");
  }
  const auto cannot_store = [](const std::string& why) {
    return fail("it could not be stored: ", why);
  };
  Result<std::vector<Record>> records = checked_records(course);
  if (!records) return cannot_store(records.error());
  Standings before = standings_of(*records);
  if (!before.is_improved_by(claim.identity, claim.milliseconds)) return Ruling{std::move(before)};

  Changes changes{to_lower(course.name), new_record(course, claim, std::move(*time), *records)};
  const RecordId id = records->emplace_back(changes.added->record).id;
  keep_within(limits_, *records, changes);
  if (std::count(changes.removed.begin(), changes.removed.end(), id) > 0) {
    return fail("the board is full of faster runs");
  }
  if (const Result<> stored = store_.apply(changes); !stored) return cannot_store(stored.error());
  return Ruling{standings_of(std::move(*records)), true};
}

}  // namespace qek::records
