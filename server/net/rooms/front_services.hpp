#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <string>

#include "server/host/room.hpp"
#include "server/net/rooms/server_parts.hpp"

namespace qek::net {

class Rooms;

// Carries one host's requests from its own thread to the front loop, and the answers back.
class FrontServices final : public host::RoomServices {
 public:
  FrontServices(const ServerParts& parts, Rooms& rooms, RoomPlan plan, bool is_listed);

  host::RoomFacts facts() override;
  Answer set_listed(bool is_listed) override;
  Answer publish(std::string name, Map map) override;
  Answer list_rooms(bool with_unlisted) override;
  Answer delete_room(std::string name) override;

  // On the front loop. A host waits for its answers before it stops, and a deletion waits for its
  // room to stop, so a room that is stopping is answered at once: it may be the one that is
  // deleted.
  void on_stopping();

 private:
  // An answer that is given once, by whichever comes to it first.
  class Promise;
  using SharedPromise = std::shared_ptr<Promise>;

  Answer on_front(std::function<void(const SharedPromise&)> request);
  void begin_deletion(const std::string& name, const SharedPromise& promise);

  const ServerParts& parts_;
  Rooms& rooms_;
  const RoomPlan plan_;
  std::atomic<bool> is_listed_;

  // The front loop's.
  bool is_stopping_ = false;
  std::list<std::pair<std::string, std::weak_ptr<Promise>>> deletions_;
};

}  // namespace qek::net
