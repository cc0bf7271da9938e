#include "replay/content_size.hpp"

namespace qek::replay {
namespace {

uint64_t content_size(const fb::Patch& patch) {
  return uint64_t{patch.cubes()->size()} * sizeof(fb::Cube) + patch.nodes()->size();
}

uint64_t content_size(const flatbuffers::String* text) {
  return text == nullptr ? 0 : text->size();
}

uint64_t content_size(const flatbuffers::Vector<flatbuffers::Offset<fb::Zone>>* zones) {
  if (zones == nullptr) return 0;
  uint64_t bytes = 0;
  for (const fb::Zone* zone : *zones) bytes += 3 * sizeof(fb::IVec3) + content_size(zone->text());
  return bytes;
}

uint64_t content_size(const fb::Input& input) {
  if (const auto* join = input.action_as_Join()) return join->name()->size();
  if (const auto* rename = input.action_as_Rename()) return rename->name()->size();
  if (const auto* change = input.action_as_MapChange()) return replay::content_size(*change);
  const auto* load = input.action_as_LoadMap();
  return load == nullptr ? 0 : load->name()->size() + replay::content_size(*load->map());
}

}  // namespace

uint64_t content_size(const fb::Map& map) {
  return map.world()->size() + uint64_t{map.spawns()->size()} * sizeof(fb::SpawnPoint) +
         content_size(map.title()) + content_size(map.zones());
}

uint64_t content_size(const fb::MapChange& change) {
  if (const auto* patch = change.change_as_Patch()) return content_size(*patch);
  if (const auto* set = change.change_as_SetTitle()) return content_size(set->title());
  if (const auto* splice = change.change_as_SpliceZones()) return content_size(splice->added());
  const auto* set = change.change_as_SetSpawns();
  return set == nullptr ? 0 : uint64_t{set->spawns()->size()} * sizeof(fb::SpawnPoint);
}

uint64_t content_size(const fb::Chunk& chunk) {
  constexpr uint64_t kLeastInputBytes = 16;
  uint64_t bytes = chunk.commands()->size() + uint64_t{chunk.kills()->size()} * sizeof(fb::Kill);
  for (const fb::Input* input : *chunk.inputs()) bytes += kLeastInputBytes + content_size(*input);
  if (const fb::Keyframe* keyframe = chunk.keyframe()) {
    bytes += keyframe->state()->size() + content_size(*keyframe->patch());
  }
  return bytes;
}

Result<> check_content_size(const Block& block, uint64_t content_bytes) {
  // Room for fixed fields, for FlatBuffers' own offsets, and for the fields of later builds.
  constexpr uint64_t kMostTimesLarger = 8;
  constexpr uint64_t kSpareBytes = 64 << 10;
  if (content_bytes > block.payload.size()) return fail("it uses the same bytes more than once");
  if (block.payload.size() > content_bytes * kMostTimesLarger + kSpareBytes) {
    return fail("it is far larger than what it holds");
  }
  return {};
}

}  // namespace qek::replay
