#include "replay/build_name.hpp"
#include "replay/commands.hpp"
#include "replay/flat_input.hpp"
#include "replay/packed.hpp"
#include "replay/recorder.hpp"
#include "schemas/cmap.hpp"

namespace qek::replay {
namespace {

// A chunk's ticks, turned into the columns that the file holds.
struct Columns {
  std::vector<uint32_t> hashes;
  std::vector<uint16_t> act_counts;
  Bytes act_players;
  std::vector<Act> acts;
  std::vector<flatbuffers::Offset<fb::Input>> inputs;
  std::vector<fb::Kill> kills;
};

void add_tick(Columns& columns, Builder& builder, const RecordedTick& tick, int sim_version) {
  const auto index = static_cast<uint16_t>(columns.hashes.size());
  columns.hashes.push_back(tick.hash);
  columns.act_counts.push_back(0);
  for (uint32_t place = 0; place < tick.inputs.size(); ++place) {
    if (const auto* act = std::get_if<Act>(&tick.inputs[place])) {
      ++columns.act_counts.back();
      columns.act_players.push_back(act->player);
      columns.acts.push_back(*act);
    } else {
      columns.inputs.push_back(to_flat(builder, tick.inputs[place], index, place, sim_version));
    }
  }
  for (const Killed& kill : tick.kills) columns.kills.emplace_back(index, kill.killer, kill.victim);
}

void append_origin(Bytes& out, const Origin& origin) {
  Builder builder;
  const auto build = builder.CreateString(origin.build.empty() ? build_name() : origin.build);
  const auto source = builder.CreateString(origin.source);
  append_table(out, fb::RecordingBlock::Origin, builder,
               fb::CreateOrigin(builder, build, source, origin.started_at));
}

uint64_t encoded_size(const Patch& patch) {
  uint64_t bytes = 0;
  for (const PatchCube& part : patch.cubes) bytes += sizeof(fb::Cube) + part.node.cmap_bytes();
  return bytes;
}

}  // namespace

Bytes RecordingEncoder::encode(const Chunk& chunk) {
  Bytes out;
  if (chunk.before) {
    sim_version_ = chunk.before->sim_version;
    append_file_header(out, kRecordingFormat, sim_version_);
    append_origin(out, origin_);
    append_chunk(out, {}, chunk.before, false);
  }
  append_chunk(out, chunk.ticks, chunk.after, chunk.is_last);
  size_ += out.size();
  return out;
}

void RecordingEncoder::append_chunk(Bytes& out, std::span<const RecordedTick> ticks,
                                    const std::optional<State>& after, bool is_last) {
  Builder builder;
  flatbuffers::Offset<fb::Keyframe> keyframe;
  if (after) {
    const auto patch = to_flat(builder, patch_from_stored_world(out, after->map.world));
    const auto state = builder.CreateVector(packed(*after, after->sim_version));
    keyframe = fb::CreateKeyframe(builder, state, stored_world_offset_, patch);
  }
  Columns columns;
  for (const RecordedTick& tick : ticks) add_tick(columns, builder, tick, sim_version_);
  const Bytes commands = encode_commands(columns.acts);
  const uint32_t last_tick = after ? after->tick : ticks.back().tick;
  append_table(out, fb::RecordingBlock::Chunk, builder,
               fb::CreateChunkDirect(builder, last_tick, &columns.hashes, &columns.act_counts,
                                     &columns.act_players, &commands, &columns.inputs,
                                     &columns.kills, keyframe, is_last));
}

// Stores the world again once patches have cost as much as that would.
Patch RecordingEncoder::patch_from_stored_world(Bytes& out, const Node& world) {
  if (stored_world_offset_ != 0) {
    Patch patch = patch_between(stored_world_, world);
    patch_bytes_ += encoded_size(patch);
    if (patch_bytes_ <= world.cmap_bytes()) return patch;
  }
  stored_world_ = world;
  stored_world_offset_ = size_ + out.size();
  patch_bytes_ = 0;
  Builder builder;
  append_table(out, fb::RecordingBlock::World, builder,
               fb::CreateWorld(builder, builder.CreateVector(encode_cmap(world))));
  return {};
}

}  // namespace qek::replay
