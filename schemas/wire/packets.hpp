#pragma once

#include <variant>

#include "schemas/result.hpp"
#include "schemas/wire/base.hpp"
#include "schemas/wire/extended.hpp"

// One packet is one binary WebSocket message: a type byte, then its fields, little-endian.
// The functions here speak protocol 1, which every later host speaks too.
namespace qek::wire {

using ToHost =
    std::variant<Hello, BaseInput, Fire, EditRegion, SaveMap, LoadMap, NewMap, ListMaps, Extend,
                 Commands, ConsoleLine, Play, Edit, FetchMap, UploadPiece, Ping, AskMapList>;

using ToClient = std::variant<YourId, BaseState, SpawnRocket, Explode, Damage, Obituary, MapFull,
                              ConsoleMessage, Privileges, Snapshot, OwnState, Roster, MapInfo,
                              MapChanged, EditAnswer, Notice, MapList, Pong, MapPacked>;

Bytes encode(const ToHost& packet);
Bytes encode(const ToClient& packet);
// The same, in the memory of `reused`.
Bytes encode(const ToHost& packet, Bytes reused);
Bytes encode_world(const Node& world, MapForm form);

// Every float in the result is finite. Other ranges are for the receiver to check.
Result<ToHost> decode_to_host(ByteView bytes);
Result<ToClient> decode_to_client(ByteView bytes);

// Decodes each packet over the last one of its type, so that a steady stream allocates nothing.
class ToClientDecoder {
 public:
  // The packet is valid until the next call.
  Result<ToClient*> decode(ByteView bytes);

 private:
  std::array<ToClient, std::variant_size_v<ToClient>> latest_;
};

}  // namespace qek::wire
