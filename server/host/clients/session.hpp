#pragma once

#include <algorithm>
#include <string>

#include "schemas/wire/versions.hpp"
#include "server/host/budgets.hpp"
#include "server/host/clients/base_controls.hpp"
#include "server/host/clients/command_queue.hpp"
#include "server/host/clients/savepoint_queue.hpp"
#include "server/host/clients/spawn_gate.hpp"
#include "server/host/editing/upload.hpp"
#include "server/host/link.hpp"
#include "server/library/requests.hpp"
#include "server/people/rights.hpp"

namespace qek::host {

// Unlike a PlayerId, never reused.
using SessionId = uint64_t;

// A new client is undecided until its first packet, or until it has been silent for a moment. A
// shell has no player, and is sent only the answers to its commands.
enum class ClientKind : uint8_t { undecided, base, extended, shell };

// Where a client stands in being sent the map.
struct MapDelivery {
  bool is_due = true;
  uint32_t not_before_tick = 0;
  size_t bytes = 0;  // of the last one sent, and the changes behind it; 0 before the first
  std::weak_ptr<const Bytes> packet;  // the last one sent, while any client has yet to read it
  uint32_t sent_tick = 0;
  RateLimit byte_limit = budget::kClientMapBytes;
};

// Where a player stood when their connection ended.
struct Foothold {
  Vec3 position{0};
  int16_t health = 0;
};

// One connected client.
struct Session {
  SessionId id = 0;
  Link* link = nullptr;  // null once it has gone
  std::string address;
  PlayerId player = kNobody;
  uint32_t connected_tick = 0;
  ClientKind kind = ClientKind::undecided;
  wire::Protocol protocol = wire::Protocol::v1;  // until its Extend names another
  std::string token;
  std::string tab;  // the link's
  library::Author author;
  // What its records are to be called. Empty while it has a name that the host made up.
  std::string chosen_name;
  bool may_have_misnamed_records = false;
  bool is_announced = false;  // the others have been told that it joined
  bool is_extra = false;      // it came in while the room was full
  bool has_staff_seat = false;
  bool is_vouched_for = false;  // it showed at the entrance that it is staff
  bool creates_room = false;    // the link's

  // The identity of its person in the registry, once it is no longer undecided.
  std::string person;
  std::string handle;
  people::Rights rights;
  std::vector<std::string> ignored;  // handles
  std::optional<std::pair<bool, bool>> sent_privileges;
  std::optional<wire::Standing> standing;  // as last sent

  // These two run ahead of the simulation, by up to a tick.
  bool is_playing = false;
  bool is_god = false;
  uint16_t ping_ms = 0;

  CommandQueue commands;
  BaseControls base_controls;
  uint8_t causes = 0;  // for the next wire::OwnState
  bool was_buried = false;
  SpawnGate spawn_gate;
  std::optional<Foothold> returns_to;  // at its next spawn
  MapDelivery map;
  std::optional<Upload> upload;
  SavepointQueue savepoints;
  PlayerId watches = kNobody;
  std::optional<wire::Board> board;  // as last sent

  RateLimit packet_limit = budget::kPackets;
  RateLimit edit_limit = budget::kEdits;
  RateLimit console_limit = budget::kConsoleLines;
  RateLimit speech_limit = budget::kSpeech;
  RateLimit practice_limit = budget::kSavepoints;
  RateLimit shared_request_limit = budget::kSharedRequests;
  RateLimit run_limit = budget::kRunBytes;

  bool is_extended() const { return kind == ClientKind::extended; }
  bool knows_racing() const { return protocol != wire::Protocol::v1; }
  bool knows_people() const { return protocol != wire::Protocol::v1; }
  bool is_shell() const { return kind == ClientKind::shell; }
  bool may_edit() const { return rights.may_edit(); }
  bool ignores(const std::string& other) const {
    return std::find(ignored.begin(), ignored.end(), other) != ignored.end();
  }
  void note_cause(wire::Cause cause) { causes |= wire::cause_bit(cause); }

  // Only for bytes that are the same in every protocol: base packets and worlds.
  void send(const SharedBytes& packet) const;
  void send(wire::Broadcast& packet) const { send(packet.bytes_for(protocol)); }
  void send(const wire::ToClient& packet) const;
  void send(const wire::RacingToClient& packet) const;
  void send(const wire::PeopleToClient& packet) const;
  // As a Notice or a ConsoleMessage, whichever the client knows.
  void tell(wire::NoticeKind notice_kind, std::string text) const;
  void answer(std::string text) const { tell(wire::NoticeKind::answer, std::move(text)); }
  void complain(std::string text) const { tell(wire::NoticeKind::error, std::move(text)); }
  // One or the other. An empty answer is not sent.
  void reply(const Result<std::string>& result) const;
};

}  // namespace qek::host
