#pragma once

#include <array>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "schemas/bytes.hpp"
#include "sim/event.hpp"
#include "sim/tools/request.hpp"

// The packets from 0x10 up, which a client gets only after it sends Extend. Each `parts` lists what
// protocol 1 carries, and never changes: a new member is listed in protocol2_layout.hpp.
namespace qek::wire {

// The protocol that the functions of packets.hpp speak.
inline constexpr uint16_t kProtocolVersion = 1;
inline constexpr int kTicksPerSnapshot = 2;
inline constexpr size_t kMaxTokenBytes = 64;

// What can make the host's idea of a player differ from that player's own prediction.
enum class Cause : uint8_t { other_player, edit, stall, host_command, local_tuning, unexplained };
inline constexpr std::array<std::string_view, 6> kCauseNames{
    "other_player", "edit", "stall", "host_command", "local_tuning", "unexplained"};

constexpr uint8_t cause_bit(Cause cause) { return 1U << static_cast<int>(cause); }

// To the host.

// Its layout never changes, so that a client and a host of any two versions get as far as a
// refusal.
struct Extend {
  static constexpr uint8_t kType = 0x10;
  uint16_t protocol_version = kProtocolVersion;
  uint16_t sim_version = kSimVersion;
  std::string token;  // a secret that gives one identity across reconnects; may be empty
  std::string name;
  static auto parts(auto& p) {
    return std::tie(p.protocol_version, p.sim_version, p.token, p.name);
  }
};

struct Commands {
  static constexpr uint8_t kType = 0x11;
  uint32_t first_sequence = 0;  // the client numbers its commands from 1
  std::vector<Command> commands;
  static auto parts(auto& p) { return std::tie(p.first_sequence, p.commands); }
};

// One command from the console table that runs on the host.
struct ConsoleLine {
  static constexpr uint8_t kType = 0x12;
  std::string line;
  static auto parts(auto& p) { return std::tie(p.line); }
};

// Enters the arena, or leaves it to wait.
struct Play {
  static constexpr uint8_t kType = 0x13;
  bool playing = true;
  static auto parts(auto& p) { return std::tie(p.playing); }
};

// Answered by a MapChanged or an EditAnswer with the same sequence, which is never 0.
struct Edit {
  static constexpr uint8_t kType = 0x14;
  uint16_t sequence = 0;
  uint8_t map_serial = 0;  // MapInfo's, so that an edit never lands on a map loaded meanwhile
  EditRequest request;
  static auto parts(auto& p) { return std::tie(p.sequence, p.map_serial, p.request); }
};

// Asks for the world and MapInfo again.
struct FetchMap {
  static constexpr uint8_t kType = 0x15;
  static auto parts(auto& /*p*/) { return std::tie(); }
};

// Pieces come in order, and offset 0 starts a new upload.
struct UploadPiece {
  static constexpr uint8_t kType = 0x16;
  std::string map_name;
  uint32_t total_bytes = 0;
  uint32_t offset = 0;
  Bytes bytes;
  static auto parts(auto& p) { return std::tie(p.map_name, p.total_bytes, p.offset, p.bytes); }
};

struct Ping {
  static constexpr uint8_t kType = 0x17;
  uint32_t client_ms = 0;
  uint16_t last_round_trip_ms = 0;  // for the scoreboard
  static auto parts(auto& p) { return std::tie(p.client_ms, p.last_round_trip_ms); }
};

// Answered by MapList.
struct AskMapList {
  static constexpr uint8_t kType = 0x18;
  static auto parts(auto& /*p*/) { return std::tie(); }
};

// To a client.

inline constexpr std::string_view kMayNotEdit =
    "you may not edit here; log in, or ask an admin to grant it";

// The answer to Extend, and sent again whenever it changes.
struct Privileges {
  static constexpr uint8_t kType = 0x20;
  bool may_edit = false;
  bool is_admin = false;
  bool has_password = false;
  static auto parts(auto& p) { return std::tie(p.may_edit, p.is_admin, p.has_password); }
};

// A living player as others see them.
struct PlayerSnapshot {
  static constexpr float kStepsPerUnit = 64;
  static constexpr uint16_t kHealthBits = 0x1FF;
  static constexpr uint16_t kCrouched = 1 << 9;
  static constexpr uint16_t kEditing = 1 << 10;
  static constexpr uint16_t kImmune = 1 << 11;

  PlayerId id = kNobody;
  uint16_t x = 0, y = 0, z = 0;
  Aim aim;
  uint16_t status = 0;  // the bits above

  Vec3 position() const { return Vec3(x, y, z) / kStepsPerUnit; }
  static auto parts(auto& p) { return std::tie(p.id, p.x, p.y, p.z, p.aim, p.status); }
};

PlayerSnapshot snapshot_of(const Player& player);

// Their names in release 1.
using Glimpse = PlayerSnapshot;
inline Glimpse glimpse_of(const Player& player) { return snapshot_of(player); }

struct PastEvent {
  uint8_t ticks_ago = 0;
  Event event;
  static auto parts(auto& p) { return std::tie(p.ticks_ago, p.event); }
};

// The same for every client.
struct Snapshot {
  static constexpr uint8_t kType = 0x21;
  uint32_t tick = 0;
  std::vector<PlayerSnapshot> players;
  std::vector<PastEvent> events;  // since the last snapshot
  static auto parts(auto& p) { return std::tie(p.tick, p.players, p.events); }
};

// Follows each Snapshot, with the client's own player bit for bit.
struct OwnState {
  static constexpr uint8_t kType = 0x22;
  uint32_t acknowledged = 0;  // the sequence of the last command that was run or dropped
  // The fewest commands left queued after any tick since the last OwnState; -1 if one found none.
  int8_t spare_commands = 0;
  uint8_t causes = 0;  // a cause_bit for each thing that touched the player since then
  Player player;       // without its name
  static auto parts(auto& p) {
    return std::tie(p.acknowledged, p.spare_commands, p.causes, p.player);
  }
};

struct RosterEntry {
  PlayerId id = kNobody;
  std::string name;
  bool is_bot = false;
  bool is_waiting = false;
  uint16_t frags = 0;
  uint16_t deaths = 0;
  uint16_t ping_ms = 0;

  bool operator==(const RosterEntry&) const = default;
  static auto parts(auto& p) {
    return std::tie(p.id, p.name, p.is_bot, p.is_waiting, p.frags, p.deaths, p.ping_ms);
  }
};

struct Roster {
  static constexpr uint8_t kType = 0x23;
  uint32_t tick = 0;
  Round round;  // as of `tick`
  uint8_t bot_skill = 0;
  std::vector<RosterEntry> players;
  std::string winner_name;  // while the round is over, since the winner may have left
  static auto parts(auto& p) { return std::tie(p.tick, p.round, p.bot_skill, p.players); }
};

// Completes the last MapFull or MapPacked. MapChanged packets carry on from here.
struct MapInfo {
  static constexpr uint8_t kType = 0x24;
  uint8_t serial = 0;  // changes with each map load
  std::string name;
  uint64_t world_hash = 0;
  std::vector<SpawnPoint> spawns;
  Rules rules;
  uint8_t bots = 0;
  uint8_t bot_skill = Map().bot_skill;
  std::string title;
  std::vector<Zone> zones;
  static auto parts(auto& p) {
    return std::tie(p.serial, p.name, p.world_hash, p.spawns, p.rules, p.bots);
  }
};

// The only way between a Map and a MapInfo. Neither compiles if its source gains a member.
MapInfo info_of(uint8_t serial, std::string name, const Map& map);
Map map_of(const MapInfo& info, Node world);

struct MapChanged {
  static constexpr uint8_t kType = 0x25;
  PlayerId author = kNobody;
  uint16_t sequence = 0;  // of the author's Edit, or 0
  MapChange change;
  uint64_t world_hash = 0;  // afterwards
  static auto parts(auto& p) { return std::tie(p.author, p.sequence, p.change, p.world_hash); }
};

// For an Edit that gets no MapChanged: it left the map as it was, or comes with a whole map.
struct EditAnswer {
  static constexpr uint8_t kType = 0x26;
  uint16_t sequence = 0;
  std::string refusal;  // empty if there was just nothing to change
  static auto parts(auto& p) { return std::tie(p.sequence, p.refusal); }
};

// `renamed` says that the client has another name than it asked for. Protocol 1 calls that an
// error.
enum class NoticeKind : uint8_t { answer, error, news, chat, renamed };

// A base client gets these as a ConsoleMessage.
struct Notice {
  static constexpr uint8_t kType = 0x27;
  NoticeKind kind = NoticeKind::answer;
  PlayerId speaker = kNobody;  // of chat
  std::string text;
  static auto parts(auto& p) { return std::tie(p.kind, p.speaker, p.text); }
};

struct MapList {
  static constexpr uint8_t kType = 0x28;
  std::vector<std::string> names;
  static auto parts(auto& p) { return std::tie(p.names); }
};

struct Pong {
  static constexpr uint8_t kType = 0x29;
  uint32_t client_ms = 0;
  static auto parts(auto& p) { return std::tie(p.client_ms); }
};

// Which packet brings a client the world. It chooses as it connects, since the first comes unasked.
enum class MapForm : uint8_t { packed, full };

// In place of MapFull; see packed_world.hpp.
struct MapPacked {
  static constexpr uint8_t kType = 0x2A;
  Node world;
};

}  // namespace qek::wire
