#pragma once

#include <string>
#include <variant>
#include <vector>

#include "schemas/bytes.hpp"
#include "sim/zones/savepoint.hpp"

// The packets for time trials, which protocol 1 lacks. protocol2_layout.hpp lists their fields.
namespace qek::wire {

using RecordId = uint64_t;  // never 0

// To the host.

struct Practise {
  static constexpr uint8_t kType = 0x30;
  uint32_t sequence = 0;  // of the first command that follows from the savepoint
  Savepoint savepoint;
};

// Answered by RunData.
struct FetchRun {
  static constexpr uint8_t kType = 0x31;
  RecordId id = 0;
};

// Asks for Watched with each snapshot, until nobody is named.
struct Watch {
  static constexpr uint8_t kType = 0x32;
  PlayerId player = kNobody;
};

// To a client.

struct BoardEntry {
  RecordId id = 0;
  uint16_t rank = 0;  // from 1; 0 for a record that is set aside
  std::string name;
  uint32_t milliseconds = 0;
  bool is_own = false;

  bool operator==(const BoardEntry&) const = default;
};

struct StageBest {
  std::string name;
  uint32_t milliseconds = 0;

  bool operator==(const StageBest&) const = default;
};

// The top of a course's board and the client's own place on it, whenever that changes.
struct Board {
  static constexpr uint8_t kType = 0x40;
  std::string map_name;
  uint16_t ranked = 0;  // in all
  std::vector<BoardEntry> entries;
  std::vector<StageBest> stages;

  bool operator==(const Board&) const = default;
};

struct RunData {
  static constexpr uint8_t kType = 0x41;
  RecordId id = 0;
  std::string name;
  Bytes run;            // as replay::encode_run writes it
  std::string refusal;  // empty if there is a run
};

// What became of a run that the client has finished.
struct RunResult {
  static constexpr uint8_t kType = 0x42;
  uint32_t milliseconds = 0;
  uint16_t rank = 0;    // if the run is the client's new best, and has been stored
  std::string refusal;  // why it was not considered
};

// What a Snapshot leaves out of the player who is being watched.
struct Watched {
  static constexpr uint8_t kType = 0x43;
  uint32_t tick = 0;
  PlayerId player = kNobody;
  uint16_t buttons = 0;  // held at any time since the last
  RunPhase phase = RunPhase::unstarted;
  uint32_t milliseconds = 0;
  uint16_t checkpoints = 0;
};

using RacingToHost = std::variant<Practise, FetchRun, Watch>;
using RacingToClient = std::variant<Board, RunData, RunResult, Watched>;

inline bool is_racing_packet(ByteView packet) {
  constexpr uint8_t kLastRacingType = 0x4F;
  return !packet.empty() && packet[0] >= Practise::kType && packet[0] <= kLastRacingType;
}

}  // namespace qek::wire
