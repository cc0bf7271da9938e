#include "schemas/wire/protocol2.hpp"

#include "schemas/wire/framing.hpp"
#include "schemas/wire/protocol2_layout.hpp"

namespace qek::wire::protocol2 {
namespace {

// Numbers, text and nodes are as in protocol 1.
struct RecordWriter : Encoder {
  template <class T>
  void put_fields(const T& value) {
    static_assert(carries_every_member<T>(), "list the new member in protocol2_layout.hpp");
    std::apply([&](const auto&... field) { (put_field(field), ...); }, fields(value));
  }

  template <class T>
  void put_field(const T& value) {
    if constexpr (std::is_scalar_v<T> || IsFixed<T> || Is<T, std::string> || Is<T, Node>) {
      put(value);
    } else {
      const size_t start = out.size();
      put_fields(value);
      move_length_to(start);
    }
  }

  template <class T>
  void put_field(const std::vector<T>& values) {
    put_length(values.size());
    for (const T& value : values) put_field(value);
  }

  template <class... Kinds>
  void put_field(const std::variant<Kinds...>& value) {
    out.push_back(static_cast<uint8_t>(value.index()));
    std::visit([&](const auto& kind) { put_field(kind); }, value);
  }

  // A record's length is known only once it is written.
  void move_length_to(size_t start) {
    const size_t end = out.size();
    put_length(end - start);
    std::rotate(out.data() + start, out.data() + end, out.data() + out.size());
  }
};

struct RecordReader : Decoder {
  bool met_unknown_kind = false;

  void get_fields(auto& value) {
    std::apply([&](auto&... field) { (get_field(field), ...); }, fields(value));
  }

  // A link or a record keeps its map in this form, and lacks the rules that came after it.
  void get_fields(Rules& rules) {
    for (const RuleInfo& rule : kRules) {
      rules.*rule.member = rule.standard;
      if (in.remaining() > 0) get(rules.*rule.member);
    }
  }

  template <class T>
  void get_field(T& value) {
    if constexpr (std::is_scalar_v<T> || IsFixed<T> || Is<T, std::string> || Is<T, Node>) {
      get(value);
    } else {
      const ByteReader after = enter_record();
      get_fields(value);
      leave_record(after);
    }
  }

  // Reads over what is there, and grows as it reads, so that a false count costs no memory.
  template <class T>
  void get_field(std::vector<T>& values) {
    const bool had_met_unknown_kind = std::exchange(met_unknown_kind, false);
    size_t kept = 0;
    for (size_t left = get_length(); left > 0 && !has_failed(); --left) {
      get_field(kept < values.size() ? values[kept] : values.emplace_back());
      if (!std::exchange(met_unknown_kind, false)) ++kept;
    }
    while (values.size() > kept) values.pop_back();
    met_unknown_kind = had_met_unknown_kind;
  }

  template <class... Kinds>
  void get_field(std::variant<Kinds...>& value) {
    const size_t index = in.read<uint8_t>();
    size_t candidate = 0;
    ((candidate++ == index ? get_field(value.template emplace<Kinds>()) : void()), ...);
    if (index < sizeof...(Kinds)) return;
    in.take(get_length());
    met_unknown_kind = true;
  }

  // Narrows `in` to the next record, and returns what follows that.
  ByteReader enter_record() {
    const ByteView record = in.take(get_length());
    return std::exchange(in, ByteReader(record));
  }

  void leave_record(ByteReader after) {
    if (!in.overrun()) in = after;
  }
};

void put_body(RecordWriter& writer, const Carries auto& packet) { writer.put_fields(packet); }
void get_body(RecordReader& reader, Carries auto& packet) { reader.get_fields(packet); }

template <class AnyPacket>
Result<AnyPacket*> decode_or_skip(ByteView bytes, std::span<AnyPacket> slots) {
  RecordReader reader{{ByteReader(bytes)}};
  AnyPacket* packet = read_packet(reader, slots);
  if (reader.has_failed()) return fail(describe_failure(reader, bytes));
  return reader.met_unknown_kind ? nullptr : packet;
}

template <class AnyPacket>
Result<std::optional<AnyPacket>> decode_new_or_skip(ByteView bytes) {
  std::optional<AnyPacket> packet(std::in_place);
  const Result<AnyPacket*> decoded = decode_or_skip(bytes, std::span<AnyPacket>(&*packet, 1));
  if (!decoded) return fail(decoded.error());
  if (*decoded == nullptr) packet.reset();
  return packet;
}

}  // namespace

Bytes encode(const ToHost& packet, Bytes reused) {
  return write_packet<RecordWriter>(packet, std::move(reused));
}

Bytes encode(const ToClient& packet) { return write_packet<RecordWriter>(packet); }
Bytes encode(const RacingToHost& packet) { return write_packet<RecordWriter>(packet); }
Bytes encode(const RacingToClient& packet) { return write_packet<RecordWriter>(packet); }
Bytes encode(const PeopleToHost& packet) { return write_packet<RecordWriter>(packet); }
Bytes encode(const PeopleToClient& packet) { return write_packet<RecordWriter>(packet); }

Result<std::optional<ToHost>> decode_to_host(ByteView bytes) {
  return decode_new_or_skip<ToHost>(bytes);
}

Result<std::optional<RacingToHost>> decode_racing_to_host(ByteView bytes) {
  return decode_new_or_skip<RacingToHost>(bytes);
}

Result<std::optional<RacingToClient>> decode_racing_to_client(ByteView bytes) {
  return decode_new_or_skip<RacingToClient>(bytes);
}

Result<std::optional<PeopleToHost>> decode_people_to_host(ByteView bytes) {
  return decode_new_or_skip<PeopleToHost>(bytes);
}

Result<std::optional<PeopleToClient>> decode_people_to_client(ByteView bytes) {
  return decode_new_or_skip<PeopleToClient>(bytes);
}

Result<ToClient*> ToClientDecoder::decode(ByteView bytes) {
  return decode_or_skip(bytes, std::span<ToClient>(latest_));
}

}  // namespace qek::wire::protocol2
