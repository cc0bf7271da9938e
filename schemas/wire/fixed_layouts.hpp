#pragma once

#include "schemas/wire/base.hpp"
#include "schemas/wire/codec.hpp"

// The packets with a layout of their own, which is the same in every protocol. All but MapPacked
// are the original game's.
namespace qek::wire {

void put_body(Encoder& encoder, const SaveMap& save);
void get_body(Decoder& decoder, SaveMap& save);
void put_body(Encoder& encoder, const LoadMap& load);
void get_body(Decoder& decoder, LoadMap& load);
void put_body(Encoder& encoder, const ConsoleMessage& message);
void get_body(Decoder& decoder, ConsoleMessage& message);
void put_body(Encoder& encoder, const Hello& hello);
void get_body(Decoder& decoder, Hello& hello);
void put_body(Encoder& encoder, const BaseState& state);
void get_body(Decoder& decoder, BaseState& state);
void put_body(Encoder& encoder, const EditRegion& region);
void get_body(Decoder& decoder, EditRegion& region);
void put_body(Encoder& encoder, const MapFull& map);
void get_body(Decoder& decoder, MapFull& map);
void put_body(Encoder& encoder, const MapPacked& map);
void get_body(Decoder& decoder, MapPacked& map);

}  // namespace qek::wire
