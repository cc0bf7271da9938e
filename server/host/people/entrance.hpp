#pragma once

#include <list>
#include <optional>

#include "server/host/clients/seats.hpp"
#include "server/host/match.hpp"

namespace qek::host {

// Decides who gets a session. Staff come in even when the room is full or their address is banned,
// so on a server with a password such a client waits, with no player, until it shows who it is.
class Entrance {
 public:
  static constexpr int kStaffSeats = 8;  // beyond the room's own

  Entrance(Match& match, const Seats& seats) : match_(match), seats_(seats) {}

  // Null if the client must wait, or has been turned away.
  Session* connect(Link& link, std::string address);

  struct Admitted {
    Session* session = nullptr;
    std::vector<Bytes> packets;  // what it said while it waited
  };
  // These two ignore a link that is not waiting.
  std::optional<Admitted> receive(Link& link, ByteView packet);
  void forget(const Link& link);

  // Call each tick.
  void turn_away_overdue();
  // Only a session that was let in to take over from another can be one too many.
  bool drop_if_one_too_many(Session& session);
  bool is_idle() const { return waiting_.empty(); }

 private:
  struct Refusal {
    CloseCode code = CloseCode::refused;
    std::string reason;
  };
  struct Waiting {
    Link* link = nullptr;
    std::string address;
    Refusal refusal;
    uint32_t until_tick = 0;
    std::vector<Bytes> packets;
  };

  int count_staff_seats() const;
  int count_free_seats() const;
  Refusal full_room() const;
  // Nothing until the client has shown one or the other.
  std::optional<bool> shows_staff(Waiting& waiting, ByteView packet);
  Session* admit(Link& link, std::string address);
  void turn_away(Link& link, const Refusal& refusal);

  Match& match_;
  const Seats& seats_;
  std::list<Waiting> waiting_;  // the oldest first
};

}  // namespace qek::host
