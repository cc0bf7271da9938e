#include "server/records/book.hpp"

#include <ctime>

namespace qek::records {
namespace {

// A shared board has a lane, and so have each room's own boards together. This one is for requests
// that change nothing, and for finding which board a request is for.
constexpr const char* kFirstLane = "";

std::string shared_board(const std::string& course) { return to_lower(course); }
std::string own_boards_prefix(const std::string& room) { return room + kRoomSeparator; }
std::string own_board(const Course& course) {
  return own_boards_prefix(course.room) + to_lower(course.name);
}

template <class T>
std::shared_ptr<std::promise<Result<T>>> make_answer() {
  return std::make_shared<std::promise<Result<T>>>();
}

Result<Standings> standings_after(const Result<BoardUpdate*>& update) {
  return update.map([](const BoardUpdate* done) { return standings_of(done->records()); });
}

}  // namespace

template <class Task>
auto Book::run_in(const std::string& lane, Task task) -> std::future<decltype(task())> {
  auto shared = std::make_shared<std::packaged_task<decltype(task())()>>(std::move(task));
  auto result = shared->get_future();
  lanes_.add(lane, [shared] {
    (*shared)();
    return true;
  });
  return result;
}

Reply<Standings> Book::check(Course course) {
  const auto answer = make_answer<Standings>();
  Reply<Standings> reply = answer->get_future();
  run_in(kFirstLane, [this, course = std::move(course), answer] {
    update(course, [answer](const auto& done) { answer->set_value(standings_after(done)); });
  });
  return reply;
}

Reply<Ruling> Book::claim(Course course, Claim claim) {
  const auto answer = make_answer<Ruling>();
  Reply<Ruling> reply = answer->get_future();
  Finish finish = [this, course, claim = std::move(claim), answer](const auto& done) {
    answer->set_value(done ? rule_on(**done, course, claim)
                           : fail("it could not be stored: ", done.error()));
  };
  run_in(kFirstLane, [this, course = std::move(course), finish = std::move(finish)]() mutable {
    update(course, std::move(finish));
  });
  return reply;
}

Reply<Standings> Book::rename(Course course, std::string identity, std::string name) {
  const auto answer = make_answer<Standings>();
  Reply<Standings> reply = answer->get_future();
  Finish finish = [identity = std::move(identity), name = std::move(name),
                   answer](const Result<BoardUpdate*>& done) {
    const Result<> renamed = done ? (*done)->rename(identity, name) : Result<>();
    answer->set_value(renamed ? standings_after(done) : fail(renamed.error()));
  };
  run_in(kFirstLane, [this, course = std::move(course), finish = std::move(finish)]() mutable {
    update(course, std::move(finish));
  });
  return reply;
}

Reply<Standings> Book::standings(std::string course) {
  return run_in(kFirstLane, [this, course = std::move(course)] {
    return store_.list(shared_board(course)).map(standings_of);
  });
}

Reply<std::optional<WholeRecord>> Book::find(RecordId id, Store::Want want) {
  return run_in(kFirstLane, [this, id, want] { return store_.find(id, want); });
}

uint32_t Book::revision_of(const std::string& course) const {
  const std::lock_guard lock(mutex_);
  const auto found = revisions_.find(shared_board(course));
  return found == revisions_.end() ? 0 : found->second;
}

void Book::on_main_map_changed(const std::string& name, const Map& map) {
  const replay::CourseHash version = replay::hash_course(map);
  const std::lock_guard lock(mutex_);
  if (name == main_map_.name && version == main_map_.version) return;
  if (name != main_map_.name) ++revisions_[shared_board(main_map_.name)];
  main_map_ = {name, version};
  ++revisions_[shared_board(name)];
}

Reply<Standings> Book::on_published(Course course) {
  const auto answer = make_answer<Standings>();
  Reply<Standings> reply = answer->get_future();
  run_in(kFirstLane, [this, course = std::move(course), answer] {
    revise(course.name);
    Result<std::vector<std::string>> sources = store_.courses(own_boards_prefix(course.room));
    if (!sources) return answer->set_value(fail(sources.error()));
    if (!is_as_in_library(course)) return answer->set_value(fail("it has been replaced since"));
    update_shared(course, std::move(*sources),
                  [answer](const auto& done) { answer->set_value(standings_after(done)); });
  });
  return reply;
}

Reply<void> Book::forget_room(const std::string& room) {
  const auto answer = make_answer<void>();
  Reply<void> reply = answer->get_future();
  // Through the first lane, so as to come after whatever the room has asked for.
  run_in(kFirstLane, [this, prefix = own_boards_prefix(room), answer] {
    run_in(prefix, [this, prefix, answer] { answer->set_value(forget_boards(prefix)); });
  });
  return reply;
}

Result<> Book::forget_boards(const std::string& prefix) {
  const Result<std::vector<std::string>> boards = store_.courses(prefix);
  if (!boards) return fail(boards.error());
  for (const std::string& board : *boards) {
    Result<> forgotten = store_.list(board).and_then([&](const std::vector<Record>& records) {
      Changes changes{board};
      for (const Record& record : records) changes.removed.push_back(record.id);
      return store_.apply(changes);
    });
    if (!forgotten) return forgotten;
  }
  return {};
}

bool Book::is_as_in_library(const Course& course) const {
  if (course.room == kMainRoom) return true;
  const replay::CourseHash version = replay::hash_course(course.map);
  if (const std::lock_guard lock(mutex_); course.name == main_map_.name) {
    return version == main_map_.version;
  }
  return options_.library_version && options_.library_version(course.name) == version;
}

void Book::update(const Course& course, Finish finish) {
  if (course.room == kMainRoom) return update_shared(course, {}, std::move(finish));
  if (is_as_in_library(course))
    return update_shared(course, {own_board(course)}, std::move(finish));
  const Limits& limits = options_.room_limits.board;
  run_update(own_boards_prefix(course.room),
             std::make_shared<BoardUpdate>(store_, own_board(course), course.map, limits),
             std::move(finish));
}

void Book::update_shared(const Course& course, std::vector<std::string> sources, Finish finish) {
  const std::string board = shared_board(course.name);
  auto update =
      std::make_shared<BoardUpdate>(store_, board, course.map, options_.limits, std::move(sources));
  run_update(board, update, [this, update, finish = std::move(finish)](const auto& done) {
    finish(done);
    if (update->has_changed()) revise(update->board());
  });
}

void Book::run_update(const std::string& lane, std::shared_ptr<BoardUpdate> update, Finish finish) {
  lanes_.add(lane, [update = std::move(update), finish = std::move(finish)] {
    const Result<bool> is_done = update->step();
    if (is_done && !*is_done) return false;
    finish(is_done.map([&](bool /*is_done*/) { return update.get(); }));
    return true;
  });
}

Result<Ruling> Book::rule_on(BoardUpdate& update, const Course& course, const Claim& claim) {
  if (update.board() == own_board(course)) {
    if (Result<> fits = check_space_for_own_record(update, course); !fits)
      return fail(fits.error());
  }
  const Record entry{.identity = claim.identity,
                     .name = claim.name,
                     .set_at = std::time(nullptr),
                     .milliseconds = claim.milliseconds};
  return update.enter(entry, claim.run).map([&](bool is_new_best) {
    return Ruling{standings_of(update.records()), is_new_best};
  });
}

Result<> Book::check_space_for_own_record(const BoardUpdate& update, const Course& course) {
  const RoomLimits& limits = options_.room_limits;
  if (course.map.world.cmap_bytes() > limits.cmap_bytes) {
    return fail("a course as large as this has records only once it is published");
  }
  if (!update.records().empty()) return {};
  const Result<std::vector<std::string>> boards = store_.courses(own_boards_prefix(course.room));
  if (!boards) return fail("it could not be stored: ", boards.error());
  if (boards->size() < limits.boards) return {};
  return fail("this room already has records on ", limits.boards, " courses of its own");
}

void Book::revise(const std::string& course) {
  const std::lock_guard lock(mutex_);
  ++revisions_[shared_board(course)];
}

}  // namespace qek::records
