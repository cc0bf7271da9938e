#include "replay/runs/recorded_run.hpp"

#include "replay/commands.hpp"
#include "replay/packed.hpp"
#include "sim/hash.hpp"
#include "sim/zones/course.hpp"

namespace qek::replay {
namespace {

constexpr int kFirstVersionWithRuns = 2;

// The high bytes of a tick's yaw and pitch are seldom over 15. This puts both into one byte, which
// spares zlib a symbol a tick, and done again it parts them.
Bytes with_nibbles_exchanged(Bytes planes) {
  const size_t count = planes.size() / kBytesPerCommand;
  for (size_t tick = 0; tick < count; ++tick) {
    uint8_t& yaw = planes[count + tick];
    uint8_t& pitch = planes[3 * count + tick];
    const int differing = ((yaw >> 4) ^ pitch) & 0xF;
    yaw ^= differing << 4;
    pitch ^= differing;
  }
  return planes;
}

}  // namespace

Bytes encode_run(const RecordedRun& run) {
  std::vector<Act> acts;
  acts.reserve(run.commands.size());
  for (const Command& command : run.commands) acts.push_back({kNobody, command});
  Bytes bytes;
  append_number(bytes, run.sim_version);
  pack(bytes, run.spawn, run.sim_version);
  append_bytes(bytes, with_nibbles_exchanged(encode_commands(acts)));
  return bytes;
}

Result<RecordedRun> decode_run(ByteView bytes) {
  ByteReader in(bytes);
  RecordedRun run{in.read<uint16_t>()};
  if (run.sim_version > kSimVersion) return fail("the run is from a newer Qek");
  unpack(in, run.spawn, run.sim_version);
  if (in.overrun() || in.remaining() % kBytesPerCommand != 0 ||
      run.sim_version < kFirstVersionWithRuns || !is_in_world(run.spawn.position)) {
    return fail("the run is damaged");
  }
  const size_t count = in.remaining() / kBytesPerCommand;
  if (count > kMaxRunCommands) return fail("a run lasts at most ", kMaxRunMinutes, " minutes");
  const ByteView planes = in.take(in.remaining());
  run.commands = decode_commands(Bytes(count, kNobody),
                                 with_nibbles_exchanged({planes.begin(), planes.end()}));
  return run;
}

CourseHash hash_course(Map map, int sim_version) {
  const uint32_t slopes = map.world.slope_hash();
  return slopes ^ hash_state({.sim_version = static_cast<uint16_t>(sim_version),
                              .map = only_what_affects_runs(std::move(map))});
}

}  // namespace qek::replay
