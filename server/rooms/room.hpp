#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

// What the directory knows of a room, and of those who ask for one.
namespace qek::rooms {

inline constexpr int kEditedRoomDays = 90;
inline constexpr int kUneditedRoomDays = 14;

// How long after its last visit a room is deleted.
inline int kept_days(bool is_edited) { return is_edited ? kEditedRoomDays : kUneditedRoomDays; }

// All that is kept of a sleeping room, besides its folders.
struct Row {
  std::string name;  // in lower case
  std::string map;
  bool is_listed = true;
  bool is_edited = false;  // it has a map of its own
  std::string address;     // its creator's; empty if no limit applied to them
  int64_t visited_at = 0;  // in Unix seconds

  bool operator==(const Row&) const = default;
};

// What an awake room says of itself.
struct Status {
  int players = 0;
  std::string map;
};

struct Listing {
  std::string name;
  std::string map;
  int players = 0;
  bool is_listed = true;
};

// Why a guest is turned or sent away. The reason fits in a WebSocket's close frame.
struct Refusal {
  enum class Kind : uint8_t { for_good, for_now, server_stops };

  Kind kind = Kind::for_good;
  std::string reason;
  bool spares_admins = false;
};

inline Refusal server_stops() { return {Refusal::Kind::server_stops, "the server is stopping"}; }

inline Refusal room_deleted() { return {Refusal::Kind::for_good, "this room has been deleted"}; }
inline Refusal cannot_open(Refusal::Kind kind, const std::string& why) {
  return {kind, "the room cannot open: " + why};
}

struct NewRoom {
  std::string map;
  bool is_listed = true;
};

// Someone who asks for a room. Exactly one of the two functions is called, once, and neither may
// call back into the directory.
struct Guest {
  std::string address;  // empty if no limit on an address applies, as for loopback
  bool is_admin = false;
  std::optional<NewRoom> creates;  // if there is no such room
  std::function<void(bool is_creator)> admit;
  std::function<void(const Refusal&)> refuse;
};

}  // namespace qek::rooms
