#pragma once

#include <variant>

#include "schemas/result.hpp"
#include "schemas/wire/base.hpp"
#include "schemas/wire/extended.hpp"

// One packet is one binary WebSocket message: a type byte, then its fields, little-endian.
namespace qek::wire {

using ToHost =
    std::variant<Hello, BaseInput, Fire, EditRegion, SaveMap, LoadMap, NewMap, ListMaps, Extend,
                 Commands, ConsoleLine, Play, Edit, FetchMap, UploadPiece, Ping, AskMapList>;

using ToClient = std::variant<YourId, BaseState, SpawnRocket, Explode, Damage, Obituary, MapFull,
                              ConsoleMessage, Privileges, Snapshot, OwnState, Roster, MapInfo,
                              MapChanged, EditAnswer, Notice, MapList, Pong>;

Bytes encode(const ToHost& packet);
Bytes encode(const ToClient& packet);

// Every float in the result is finite. Other ranges are for the receiver to check.
Result<ToHost> decode_to_host(ByteView bytes);
Result<ToClient> decode_to_client(ByteView bytes);

}  // namespace qek::wire
