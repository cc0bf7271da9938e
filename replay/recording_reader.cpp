#include "replay/recording_reader.hpp"

#include <algorithm>
#include <numeric>

#include "replay/commands.hpp"
#include "replay/content_size.hpp"
#include "replay/packed.hpp"
#include "schemas/cmap.hpp"

namespace qek::replay {
namespace {

// Far more than a recorder writes. They bound the memory that a small file can ask for.
constexpr size_t kMostTicksInChunk = 4096;
constexpr size_t kMostActsInChunk = 1 << 20;
constexpr size_t kMostKeyframeBytes = 1 << 20;
constexpr size_t kMostOriginTextBytes = 200;

bool is_kind(const Block& block, fb::RecordingBlock kind) {
  return block.kind == static_cast<uint8_t>(kind);
}

bool has_matching_columns(const fb::Chunk& flat) {
  const size_t ticks = flat.hashes()->size();
  const size_t acts = flat.act_players()->size();
  const auto& counts = *flat.act_counts();
  return ticks <= kMostTicksInChunk && ticks <= flat.last_tick() && counts.size() == ticks &&
         acts <= kMostActsInChunk && flat.commands()->size() == acts * kBytesPerCommand &&
         std::accumulate(counts.begin(), counts.end(), size_t{0}) == acts;
}

// Deals a chunk's Acts out to its ticks, with each other input in its place among them.
Result<> read_inputs(const fb::Chunk& flat, std::span<RecordedTick> ticks) {
  const ByteView players = bytes_in(flat.act_players());
  const std::vector<Command> commands = decode_commands(players, bytes_in(flat.commands()));
  size_t act = 0;
  auto other = flat.inputs()->begin();
  for (uint32_t index = 0; index < ticks.size(); ++index) {
    const auto others_end = std::find_if(other, flat.inputs()->end(),
                                         [&](const auto* input) { return input->tick() != index; });
    const size_t acts_end = act + flat.act_counts()->Get(index);
    // The last chunk's inputs are written over, which is cheaper than making them anew.
    std::vector<Input>& inputs = ticks[index].inputs;
    inputs.resize(acts_end - act + (others_end - other));
    size_t next = 0;
    const auto add_acts_before = [&](size_t place) {
      for (; act < acts_end && next < place; ++act)
        inputs[next++] = Act{players[act], commands[act]};
    };
    for (; other != others_end; ++other) {
      add_acts_before(other->place());
      Result<Input> input = from_flat(**other);
      if (!input) return fail(input.error());
      inputs[next++] = std::move(*input);
    }
    add_acts_before(SIZE_MAX);
  }
  if (other != flat.inputs()->end()) return fail("an input belongs to none of its ticks");
  return {};
}

Result<> read_ticks(const fb::Chunk& flat, std::vector<RecordedTick>& ticks) {
  if (!has_matching_columns(flat)) return fail("its columns differ in length");
  const uint32_t count = flat.hashes()->size();
  ticks.resize(count);
  for (uint32_t index = 0; index < count; ++index) {
    RecordedTick& tick = ticks[index];
    tick.tick = flat.last_tick() - count + 1 + index;
    tick.hash = flat.hashes()->Get(index);
    tick.kills.clear();
  }
  for (const fb::Kill* kill : *flat.kills()) {
    if (kill->tick() >= count) return fail("a kill belongs to none of its ticks");
    ticks[kill->tick()].kills.push_back({kill->killer(), kill->victim()});
  }
  return read_inputs(flat, ticks);
}

Result<State> read_keyframe(const fb::Keyframe& flat, const Node& stored_world, int sim_version) {
  State state;
  const ByteView fields = bytes_in(flat.state());
  if (fields.size() > kMostKeyframeBytes || !unpack_all(fields, state, sim_version) ||
      state.sim_version != sim_version) {
    return fail("its keyframe does not have the fields of simulation version ", sim_version);
  }
  const Result<Patch> patch = from_flat(*flat.patch());
  if (!patch || !is_well_formed(*patch)) return fail("its keyframe's world is malformed");
  state.map.world = edited(stored_world, *patch);
  if (!is_well_formed(state)) return fail("its keyframe holds a number that is out of range");
  return state;
}

}  // namespace

Result<RecordingReader> RecordingReader::open(Source source) {
  Result<BlockReader> blocks = BlockReader::open(std::move(source), kRecordingFormat);
  if (!blocks) return fail(blocks.error());
  RecordingReader reader(std::move(*blocks));
  const auto first = reader.blocks_.next();
  if (!first) return fail(first.error());
  if (!*first) return reader;

  const auto* origin = table_in<fb::Origin>(**first);
  if (!is_kind(**first, fb::RecordingBlock::Origin) || origin == nullptr) {
    return damaged(**first, "it does not say where the recording came from");
  }
  reader.origin_ = {.source = printable(origin->source()->str(), kMostOriginTextBytes),
                    .started_at = origin->started_at(),
                    .build = printable(origin->build()->str(), kMostOriginTextBytes)};
  Chunk chunk;
  const Result<bool> found = reader.next(chunk);
  if (!found) return fail(found.error());
  if (*found && !chunk.after) {
    return damaged({.offset = reader.chunk_offset_}, "the first chunk has no keyframe");
  }
  reader.start_ = std::move(chunk.after);
  return reader;
}

Result<bool> RecordingReader::next(Chunk& chunk) {
  while (true) {
    const uint64_t offset = blocks_.offset();
    auto block = blocks_.next(BlockReader::only(fb::RecordingBlock::Chunk));
    if (is_complete_ && (!block || *block || blocks_.is_cut())) {
      return fail("damaged at byte ", offset, ": something follows the end of the recording");
    }
    if (!block) return fail(block.error());
    if (!*block) return false;
    if (is_kind(**block, fb::RecordingBlock::Chunk)) {
      if (const Result<> read = read_chunk(**block, chunk); !read) {
        return damaged(**block, read.error());
      }
      return true;
    }
  }
}

void RecordingReader::seek(uint64_t chunk_offset) {
  blocks_.seek(chunk_offset);
  last_tick_.reset();
  has_world_in_order_ = false;
  is_complete_ = false;
}

Result<> RecordingReader::read_chunk(const Block& block, Chunk& chunk) {
  const auto* flat = table_in<fb::Chunk>(block);
  if (flat == nullptr) return fail("it is not a chunk of ticks");
  if (Result<> sized = check_content_size(block, content_size(*flat)); !sized) return sized;
  if (Result<> read = read_ticks(*flat, chunk.ticks); !read) return read;
  if (last_tick_ && flat->last_tick() - chunk.ticks.size() != *last_tick_) {
    return fail("it does not follow tick ", *last_tick_);
  }
  chunk.after.reset();
  if (const fb::Keyframe* keyframe = flat->keyframe()) {
    Result<State> state = world_at(keyframe->world_offset()).and_then([&](const Node& world) {
      return read_keyframe(*keyframe, world, blocks_.sim_version());
    });
    if (!state) return fail(state.error());
    if (state->tick != flat->last_tick()) return fail("its keyframe is of another tick");
    chunk.after = std::move(*state);
  }
  chunk.is_last = is_complete_ = flat->is_last();
  last_tick_ = flat->last_tick();
  chunk_offset_ = block.offset;
  return {};
}

Result<Node> RecordingReader::world_at(uint64_t offset) {
  const bool follows_a_world = std::exchange(has_world_in_order_, true);
  if (offset == world_offset_) return world_;
  // Or tiny keyframes could take turns at two large worlds.
  if (follows_a_world && offset < world_offset_)
    return fail("its keyframe goes back to an older world");
  BlockReader elsewhere = blocks_;
  elsewhere.seek(offset);
  const std::optional<Block> block = elsewhere.next().value_or(std::nullopt);
  const bool is_world = block && is_kind(*block, fb::RecordingBlock::World);
  const auto* flat = is_world ? table_in<fb::World>(*block) : nullptr;
  if (flat == nullptr) return fail("its keyframe's world is not at byte ", offset);
  Result<Node> world = check_content_size(*block, flat->cmap()->size()).and_then([&] {
    return decode_cmap(bytes_in(flat->cmap()));
  });
  if (world) {
    world_ = *world;
    world_offset_ = offset;
  }
  return world;
}

}  // namespace qek::replay
