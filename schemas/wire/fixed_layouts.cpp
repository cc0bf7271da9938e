#include "schemas/wire/fixed_layouts.hpp"

#include <algorithm>
#include <limits>

#include "schemas/wire/packed_world.hpp"

namespace qek::wire {
namespace {

template <class Length>
void put_text(Encoder& encoder, std::string_view text) {
  text = text.substr(0, std::numeric_limits<Length>::max());
  encoder.put(static_cast<Length>(text.size()));
  append_bytes(encoder.out, bytes_of(text));
}

template <class Length>
std::string get_text(Decoder& decoder) {
  return std::string(text_of(decoder.in.take(decoder.in.read<Length>())));
}

}  // namespace

void put_body(Encoder& encoder, const SaveMap& save) { put_text<uint8_t>(encoder, save.name); }
void get_body(Decoder& decoder, SaveMap& save) { save.name = get_text<uint8_t>(decoder); }

void put_body(Encoder& encoder, const LoadMap& load) { put_text<uint8_t>(encoder, load.name); }
void get_body(Decoder& decoder, LoadMap& load) { load.name = get_text<uint8_t>(decoder); }

void put_body(Encoder& encoder, const ConsoleMessage& message) {
  put_text<uint16_t>(encoder, message.text);
}
void get_body(Decoder& decoder, ConsoleMessage& message) {
  message.text = get_text<uint16_t>(decoder);
}

void put_body(Encoder& encoder, const Hello& hello) {
  std::string padded = hello.name;
  padded.resize(kMaxNameBytes);
  append_bytes(encoder.out, bytes_of(padded));
}

void get_body(Decoder& decoder, Hello& hello) {
  const std::string_view padded = text_of(decoder.in.take(kMaxNameBytes));
  hello.name = padded.substr(0, padded.find('\0'));
}

void put_body(Encoder& encoder, const BaseState& state) {
  encoder.put(static_cast<uint8_t>(state.players.size()));
  for (const StateRecord& record : state.players) encoder.put(record);
}

void get_body(Decoder& decoder, BaseState& state) {
  decoder.get_each(state.players, decoder.in.read<uint8_t>());
}

void put_body(Encoder& encoder, const EditRegion& region) {
  const RegionEdit& edit = region.edit;
  encoder.put(edit.op);
  encoder.put(edit.face);
  encoder.put(edit.material);
  for_each_part(edit.box, [&](IVec3 corner) {
    for_each_part(corner,
                  [&](int at) { encoder.put(static_cast<uint16_t>(std::clamp(at, 0, 0xFFFF))); });
  });
}

void get_body(Decoder& decoder, EditRegion& region) {
  RegionEdit& edit = region.edit;
  decoder.get(edit.op);
  decoder.get(edit.face);
  decoder.get(edit.material);
  for_each_part(edit.box, [&](IVec3& corner) {
    for_each_part(corner, [&](int& at) { at = decoder.in.read<uint16_t>(); });
  });
  if (edit.op != EditOp::paint) edit.face = {};  // unused, so it may hold anything
}

void put_body(Encoder& encoder, const MapFull& map) {
  append_bytes(encoder.out, encode_cmap(map.world));
}

void get_body(Decoder& decoder, MapFull& map) {
  decoder.take_result(decode_cmap(decoder.in.take(decoder.in.remaining())), map.world);
}

void put_body(Encoder& encoder, const MapPacked& map) { put_packed_world(encoder, map.world); }
void get_body(Decoder& decoder, MapPacked& map) { map.world = get_packed_world(decoder); }

}  // namespace qek::wire
