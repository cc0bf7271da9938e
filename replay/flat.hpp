#pragma once

#include <flatbuffers/flatbuffers.h>

#include "replay/blocks.hpp"
#include "schemas/map_generated.h"
#include "sim/map.hpp"

// Between our types and FlatBuffers. This is for the library's own sources: it is slow to compile.
namespace qek::replay {

using Builder = flatbuffers::FlatBufferBuilder;

// Finishes the buffer with `root`, and appends it to `out` as a block.
template <class Kind, class Table>
void append_table(Bytes& out, Kind kind, Builder& builder, flatbuffers::Offset<Table> root,
                  bool may_compress = true) {
  builder.Finish(root);
  append_block(out, static_cast<uint8_t>(kind), {builder.GetBufferPointer(), builder.GetSize()},
               may_compress);
}

// The table in a block, valid while the block lives, or null if it is malformed.
template <class Table>
const Table* table_in(const Block& block) {
  flatbuffers::Verifier verifier(block.payload.data(), block.payload.size());
  if (!verifier.VerifyBuffer<Table>(nullptr)) return nullptr;
  return flatbuffers::GetRoot<Table>(block.payload.data());
}

inline ByteView bytes_in(const flatbuffers::Vector<uint8_t>* vector) {
  return vector == nullptr ? ByteView() : ByteView(vector->data(), vector->size());
}

inline fb::Vec3 to_flat(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 from_flat(const fb::Vec3& v) { return {v.x(), v.y(), v.z()}; }

// With only the rules of that version, so that a build of that version can read it.
flatbuffers::Offset<fb::Map> to_flat(Builder& builder, const Map& map, int sim_version);
flatbuffers::Offset<fb::Patch> to_flat(Builder& builder, const Patch& patch);
flatbuffers::Offset<fb::MapChange> to_flat(Builder& builder, const MapChange& change);

// The map is well formed.
Result<Map> from_flat(const fb::Map& map);
// These two are as they were written: is_well_formed or apply_change judges them.
Result<Patch> from_flat(const fb::Patch& patch);
Result<MapChange> from_flat(const fb::MapChange& change);

}  // namespace qek::replay
