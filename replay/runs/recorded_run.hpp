#pragma once

#include <vector>

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"
#include "sim/state.hpp"

namespace qek::replay {

inline constexpr size_t kMaxRunMinutes = 30;
inline constexpr size_t kMaxRunCommands = kMaxRunMinutes * 60 * kTicksPerSecond;

// A run is only a spawn and the commands that followed, so it has no starting state to forge.
struct RecordedRun {
  uint16_t sim_version = kSimVersion;
  SpawnPoint spawn;  // picks the map's nearest spawn point
  std::vector<Command> commands;

  bool operator==(const RecordedRun&) const = default;
};

struct RunTime {
  uint32_t milliseconds = 0;
  std::vector<uint32_t> splits;  // the clock at each checkpoint

  // A stage ends at a checkpoint, or at the finish. They count from 0.
  size_t stages() const { return splits.size() + 1; }
  uint32_t clock_after(size_t stage) const {
    return stage < splits.size() ? splits[stage] : milliseconds;
  }
  uint32_t clock_before(size_t stage) const { return stage == 0 ? 0 : clock_after(stage - 1); }
  uint32_t spent_on(size_t stage) const { return clock_after(stage) - clock_before(stage); }

  bool operator==(const RunTime&) const = default;
};

// As the database, the wire and links hold it. It is laid out to suit zlib.
Bytes encode_run(const RecordedRun& run);
Result<RecordedRun> decode_run(ByteView bytes);

// Stands for all of a map that a run of that simulation version depends on.
using CourseHash = uint64_t;
CourseHash hash_course(Map map, int sim_version = kSimVersion);

}  // namespace qek::replay
