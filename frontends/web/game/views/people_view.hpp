#pragma once

#include "frontends/client/editor/blame_probe.hpp"
#include "frontends/web/bridge/messages.hpp"

// What the host says of the room and its people. The other half is page/people/.
namespace qek::web::message {

constexpr auto names_of(Names<wire::Role> /*enum*/) {
  return std::array{"player", "builder", "moderator", "owner"};
}

constexpr auto names_of(Names<wire::SanctionKind> /*enum*/) {
  return std::array{"ban", "mute", "revoke"};
}

struct Standing {
  static constexpr const char* kTopic = "standing";
  wire::Standing packet;

  void json_fields(auto field) const {
    field("room", packet.room);
    field("isListed", packet.is_listed);
    field("keptDays", packet.kept_days);
    field("mayCreateRooms", packet.may_create_rooms);
    field("handle", packet.handle);
    field("role", packet.role);
    field("muted", packet.muted);
    field("revoked", packet.revoked);
  }
};

template <>
struct Fields<wire::PersonEntry> {
  static void list(const wire::PersonEntry& entry, auto field) {
    field("handle", entry.handle);
    field("name", entry.name);
    field("role", entry.role);
    field("isRoomAdmin", entry.is_room_admin);
    field("mayEdit", entry.may_edit);
    field("player", entry.player);
    field("room", entry.room);
    field("secondsAway", entry.seconds_away);
    field("isIgnored", entry.is_ignored);
    field("isOutranked", entry.is_outranked);
  }
};

template <>
struct Fields<wire::SanctionEntry> {
  static void list(const wire::SanctionEntry& entry, auto field) {
    field("handle", entry.handle);
    field("name", entry.name);
    field("kind", entry.kind);
    field("room", entry.room);
    field("coversAddress", entry.covers_address);
    field("secondsLeft", entry.seconds_left);
    field("reason", entry.reason);
    field("by", entry.by);
  }
};

struct People {
  static constexpr const char* kTopic = "people";
  std::span<const wire::PersonEntry> people;
  std::span<const wire::SanctionEntry> sanctions;
  bool may_vote = false;

  void json_fields(auto field) const {
    field("people", people);
    field("sanctions", sanctions);
    field("mayVote", may_vote);
  }
};

template <>
struct Fields<wire::AuditLine> {
  static void list(const wire::AuditLine& line, auto field) {
    field("secondsAgo", line.seconds_ago);
    field("room", line.room);
    field("text", line.text);
  }
};

struct Audit {
  static constexpr const char* kTopic = "audit";
  wire::Audit packet;

  void json_fields(auto field) const {
    field("handle", packet.handle);
    field("lines", packet.lines);
    field("keptDays", packet.kept_days);
    field("refusal", packet.refusal);
  }
};

struct Vote {
  static constexpr const char* kTopic = "vote";
  wire::Vote packet;

  void json_fields(auto field) const {
    field("question", packet.question);
    field("caller", packet.caller);
    field("yes", packet.yes);
    field("no", packet.no);
    field("needed", packet.needed);
    field("secondsLeft", packet.seconds_left);
    field("awaitsYou", packet.awaits_you);
  }
};

constexpr auto names_of(Names<client::BlameSide> /*enum*/) {
  return std::array{"behind", "in_front"};
}

// That for the cell behind the surface comes first, and replaces what was known of both sides.
struct Blame {
  static constexpr const char* kTopic = "blame";
  client::BlameSide side{};
  std::string_view name;
  std::string_view handle;
  uint32_t seconds_ago = 0;

  void json_fields(auto field) const {
    field("side", side);
    field("name", name);
    field("handle", handle);
    field("secondsAgo", seconds_ago);
  }
};

}  // namespace qek::web::message

namespace qek::web::game {

struct App;

struct PeopleView {
  client::BlameProbe blame;
  std::string revoked;  // why the editor stays shut, if that is a sanction
};

// For one of which wire::is_people_packet holds. An error means that the host sent nonsense.
Result<> show_people_packet(App& app, ByteView packet);

// Call once a frame.
void ask_blame(App& app, float seconds);

// The page's calls, which are answered by People and by Audit. An empty handle is everyone's.
void ask_people(App& app);
void ask_audit(App& app, const std::string& handle);

}  // namespace qek::web::game
