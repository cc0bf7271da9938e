#pragma once

#include <map>
#include <mutex>

#include "schemas/room_name.hpp"
#include "server/library/map_library.hpp"
#include "server/records/board_update.hpp"
#include "server/records/lanes.hpp"
#include "server/records/standings.hpp"

namespace qek::records {

using library::Reply;

// A map as a room has it now, under its name.
struct Course {
  std::string name;
  Map map;
  std::string room{kMainRoom};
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

struct BookOptions {
  // The version of the library's map of that name, if it has one. Called on the book's worker.
  std::function<std::optional<replay::CourseHash>(const std::string& name)> library_version;
  Limits limits;
  RoomLimits room_limits;
};

// The records of every course, one to a process. A course has one *shared* board, for every room
// that has it as the library does. A room whose map differs has a board of its own.
//
// It works on its worker, and any thread may ask: no call blocks. The requests for one board are
// carried out in the order in which they were made, and those for others take turns with them.
class Book {
 public:
  explicit Book(Store& store,
                std::unique_ptr<library::Worker> worker = std::make_unique<library::InlineWorker>(),
                BookOptions options = {})
      : store_(store), options_(std::move(options)), lanes_(std::move(worker)) {}

  // Replays the records that were last checked on another version. Those that finish in the same
  // time stand, and the rest are set aside.
  Reply<Standings> check(Course course);
  // Replays the run, and stores it if it is the identity's best. An error is for the player.
  Reply<Ruling> claim(Course course, Claim claim);
  // As `check`, and puts this name on the identity's records there.
  Reply<Standings> rename(Course course, std::string identity, std::string name);
  // The shared board, as of the last check.
  Reply<Standings> standings(std::string course);
  Reply<std::optional<WholeRecord>> find(RecordId id, Store::Want want);

  // Changes when a check of that course might give another answer, though the room's map has not
  // changed.
  uint32_t revision_of(const std::string& course) const;
  // Changes that revision, as when another server has changed the board.
  void revise(const std::string& course);
  // The main room's map is the library's, so this spares the book from reading it at every edit.
  void on_main_map_changed(const std::string& name, const Map& map);
  // The library now has the room's map under this name. The room's records on it follow.
  Reply<Standings> on_published(Course course);
  // Deletes the room's own boards. What it has set on shared ones stays.
  Reply<void> forget_room(const std::string& room);

 private:
  struct MainMap {
    std::string name;
    replay::CourseHash version = 0;
  };
  using Finish = std::function<void(const Result<BoardUpdate*>&)>;

  template <class Task>
  auto run_in(const std::string& lane, Task task) -> std::future<decltype(task())>;
  Result<> forget_boards(const std::string& prefix);
  bool is_as_in_library(const Course& course) const;
  void update(const Course& course, Finish finish);
  void update_shared(const Course& course, std::vector<std::string> sources, Finish finish);
  void run_update(const std::string& lane, std::shared_ptr<BoardUpdate> update, Finish finish);
  Result<Ruling> rule_on(BoardUpdate& update, const Course& course, const Claim& claim);
  Result<> check_space_for_own_record(const BoardUpdate& update, const Course& course);

  Store& store_;
  const BookOptions options_;
  mutable std::mutex mutex_;  // for the next two
  MainMap main_map_;
  std::map<std::string, uint32_t> revisions_;  // by the course's name, in lower case
  Lanes lanes_;                                // last, so that it finishes its jobs first
};

}  // namespace qek::records
