#pragma once

#include "server/library/worker.hpp"
#include "server/records/limits.hpp"
#include "server/records/standings.hpp"

namespace qek::records {

template <class T>
using Reply = std::future<Result<T>>;

// A map as it is now, under its name.
struct Course {
  std::string name;
  Map map;
};

struct Claim {
  std::string identity;
  std::string name;
  replay::RecordedRun run;
  uint32_t milliseconds = 0;
};

struct Ruling {
  Standings standings;
  bool is_new_best = false;
};

// The records of every course, one to a process. It works on its worker: no call blocks, and
// requests are carried out in the order in which they were made. Any thread may ask.
class Book {
 public:
  explicit Book(Store& store,
                std::unique_ptr<library::Worker> worker = std::make_unique<library::InlineWorker>(),
                Limits limits = {})
      : store_(store), limits_(limits), worker_(std::move(worker)) {}

  // Replays the records that were last checked on another version. Those that finish in the same
  // time stand, and the rest are set aside.
  Reply<Standings> check(Course course);
  // Replays the run, and stores it if it is the identity's best. An error is for the player.
  Reply<Ruling> claim(Course course, Claim claim);
  // As of the last check.
  Reply<Standings> standings(std::string course);
  Reply<std::optional<WholeRecord>> find(RecordId id, Store::Want want);

 private:
  Result<std::vector<Record>> checked_records(const Course& course);
  Result<Ruling> rule_on(const Course& course, const Claim& claim);

  Store& store_;
  Limits limits_;
  std::unique_ptr<library::Worker> worker_;  // last, so that it finishes its tasks first
};

}  // namespace qek::records
