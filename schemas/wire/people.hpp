#pragma once

#include <string>
#include <variant>
#include <vector>

#include "schemas/bytes.hpp"
#include "sim/state.hpp"

// The packets for rooms and moderation, which protocol 1 lacks. They only ask and tell: a client
// acts by console commands, in which a person's handle stands for them.
namespace qek::wire {

// On the whole server. Each may do all that those before it may.
enum class Role : uint8_t { player, builder, moderator, owner };
enum class SanctionKind : uint8_t { ban, mute, revoke };

// To the host.

// Answered by People.
struct AskPeople {
  static constexpr uint8_t kType = 0x50;
};

// Answered by Audit.
struct AskAudit {
  static constexpr uint8_t kType = 0x51;
  std::string handle;  // empty for everyone
};

// Answered by Blame, for an admin.
struct AskBlame {
  static constexpr uint8_t kType = 0x52;
  IVec3 point{0};
};

// To a client.

// Where the client is, and as whom. It follows Extend, and comes again whenever it changes.
struct Standing {
  static constexpr uint8_t kType = 0x60;
  std::string room;
  bool is_listed = true;
  uint16_t kept_days = 0;  // after the room's last visit; 0 for ever
  bool may_create_rooms = false;
  std::string handle;  // such as "#3fa29c"
  Role role = Role::player;
  std::string muted;    // for how long and why, as a sentence; empty unless it is so
  std::string revoked;  // likewise
  bool operator==(const Standing&) const = default;
};

struct PersonEntry {
  std::string handle;
  std::string name;
  Role role = Role::player;
  bool is_room_admin = false;
  bool may_edit = false;
  PlayerId player = kNobody;  // if they are in this room
  std::string room;           // the one that they are in; empty if they have left
  uint32_t seconds_away = 0;
  bool is_ignored = false;
  bool is_outranked = false;  // by the asker, who may therefore act on them
};

struct SanctionEntry {
  std::string handle;
  std::string name;
  SanctionKind kind = SanctionKind::ban;
  std::string room;  // empty for the whole server
  bool covers_address = false;
  uint32_t seconds_left = 0;  // 0 for ever
  std::string reason;
  std::string by;
};

// Those in the room, and whom the asker ignores. An admin also gets those who were here lately and
// the sanctions, and a moderator gets both for the whole server.
struct People {
  static constexpr uint8_t kType = 0x61;
  std::vector<PersonEntry> people;
  std::vector<SanctionEntry> sanctions;
  bool may_vote = false;  // no admin is here
};

struct AuditLine {
  uint32_t seconds_ago = 0;
  std::string room;
  std::string text;
};

// The newest first.
struct Audit {
  static constexpr uint8_t kType = 0x62;
  std::string handle;
  std::vector<AuditLine> lines;
  uint16_t kept_days = 0;
  std::string refusal;
};

// Who last changed the cube at a point.
struct Blame {
  static constexpr uint8_t kType = 0x63;
  IVec3 point{0};
  std::string name;    // empty if nobody has, as far back as the map's history goes
  std::string handle;  // empty if the server no longer knows them
  uint32_t seconds_ago = 0;
};

// The vote that is under way, whenever it changes.
struct Vote {
  static constexpr uint8_t kType = 0x64;
  std::string question;  // such as "load duel"; empty once it is over
  std::string caller;
  uint8_t yes = 0;
  uint8_t no = 0;
  uint8_t needed = 0;
  uint8_t seconds_left = 0;
  bool awaits_you = false;
};

using PeopleToHost = std::variant<AskPeople, AskAudit, AskBlame>;
using PeopleToClient = std::variant<Standing, People, Audit, Blame, Vote>;

inline bool is_people_packet(ByteView packet) {
  constexpr uint8_t kLastPeopleType = 0x6F;
  return !packet.empty() && packet[0] >= AskPeople::kType && packet[0] <= kLastPeopleType;
}

}  // namespace qek::wire
