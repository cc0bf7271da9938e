#include "server/net/rooms/front_services.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include "server/net/rooms/rooms.hpp"

namespace qek::net {
namespace {

constexpr size_t kMostRoomsInAnswer = 50;

std::string describe_rooms(const std::vector<rooms::Listing>& listings) {
  std::string text = "rooms: ";
  for (size_t i = 0; i < std::min(listings.size(), kMostRoomsInAnswer); ++i) {
    const rooms::Listing& room = listings[i];
    text +=
        concat(i == 0 ? "" : ", ", room.name, " (", room.map, ", ", room.players,
               room.players == 1 ? " player" : " players", room.is_listed ? ")" : ", unlisted)");
  }
  if (listings.size() <= kMostRoomsInAnswer) return text;
  return concat(text, ", and ", listings.size() - kMostRoomsInAnswer, " more");
}

std::string deleted_room(const std::string& name) { return "deleted the room " + in_quotes(name); }

}  // namespace

class FrontServices::Promise {
 public:
  Answer answer() { return promise_.get_future(); }
  void keep(Result<std::string> answer) {
    if (!std::exchange(is_kept_, true)) promise_.set_value(std::move(answer));
  }

 private:
  std::promise<Result<std::string>> promise_;
  bool is_kept_ = false;
};

FrontServices::FrontServices(const ServerParts& parts, Rooms& rooms, RoomPlan plan, bool is_listed)
    : parts_(parts), rooms_(rooms), plan_(std::move(plan)), is_listed_(is_listed) {}

host::RoomFacts FrontServices::facts() {
  return {.name = plan_.name,
          .is_listed = is_listed_,
          .kept_days = plan_.name == kMainRoom
                           ? 0
                           : rooms::kept_days(parts_.storage.has_own_map(plan_.name)),
          .may_anyone_create_rooms = parts_.options.may_anyone_create_rooms()};
}

// A room's requests reach the front loop before its `stopped` does, so they may use this.
FrontServices::Answer FrontServices::on_front(std::function<void(const SharedPromise&)> request) {
  const auto promise = std::make_shared<Promise>();
  Answer answer = promise->answer();
  parts_.front.post([promise, request = std::move(request)] { request(promise); });
  return answer;
}

FrontServices::Answer FrontServices::set_listed(bool is_listed) {
  return on_front([this, is_listed](const SharedPromise& promise) {
    if (plan_.name == kMainRoom) return promise->keep(fail("the main room is always listed"));
    const std::string news = is_listed ? "this room is listed" : "this room is unlisted";
    const Result<> changed = rooms_.directory().set_listed(
        plan_.name, is_listed, [promise, news](const Result<>& stored) {
          if (stored) return promise->keep(news);
          promise->keep(fail(news, ", but that could not be stored: ", stored.error()));
        });
    if (!changed) return promise->keep(fail(changed.error()));
    is_listed_ = is_listed;
  });
}

FrontServices::Answer FrontServices::publish(std::string name, Map map) {
  Answer saving = parts_.storage.publish(plan_, name, map);
  return parts_.publishing.run(
      [&book = parts_.book, saving = std::move(saving),
       course = records::Course{std::move(name), std::move(map), plan_.name}]() mutable {
        Result<std::string> saved = saving.get();
        if (saved) book.on_published(std::move(course));
        return saved;
      });
}

FrontServices::Answer FrontServices::list_rooms(bool with_unlisted) {
  return on_front([this, with_unlisted](const SharedPromise& promise) {
    rooms_.when_current([this, with_unlisted, promise] {
      promise->keep(describe_rooms(rooms_.list(with_unlisted)));
    });
  });
}

FrontServices::Answer FrontServices::delete_room(std::string name) {
  return on_front([this, name = to_lower(name)](const SharedPromise& promise) {
    rooms_.when_known(name, [this, name, promise] { begin_deletion(name, promise); });
  });
}

void FrontServices::begin_deletion(const std::string& name, const SharedPromise& promise) {
  if (name == kMainRoom) return promise->keep(fail("the main room cannot be deleted"));
  if (const Membership* fleet = rooms_.fleet(); fleet != nullptr && !fleet->database_status()) {
    return promise->keep(fail(fleet->database_status().error()));
  }
  const Result<> begun = rooms_.directory().remove(name, [promise, name](const Result<>& erased) {
    if (erased) return promise->keep(deleted_room(name));
    promise->keep(fail(deleted_room(name), ", but a restart will list it: ", erased.error()));
  });
  if (!begun) return promise->keep(fail(begun.error()));
  parts_.log(concat("room ", name, ": deleted"));
  deletions_.remove_if([](const auto& deletion) { return deletion.second.expired(); });
  deletions_.emplace_back(name, promise);
  if (is_stopping_) on_stopping();
}

void FrontServices::on_stopping() {
  is_stopping_ = true;
  for (const auto& [name, waiting] : std::exchange(deletions_, {})) {
    if (const SharedPromise promise = waiting.lock()) promise->keep(deleted_room(name));
  }
}

}  // namespace qek::net
