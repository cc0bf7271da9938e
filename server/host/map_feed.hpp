#pragma once

#include <vector>

#include "server/host/match.hpp"

namespace qek::host {

// Keeps every client's map current: extended clients by operations, base clients by whole maps.
class MapFeed {
 public:
  explicit MapFeed(Match& match);

  // The map with every change that has been kept.
  const NamedMap& current() const { return current_; }
  uint8_t serial() const { return serial_; }

  void change(const wire::MapChanged& changed, Map result);
  void replace(NamedMap map);
  // For a session that has just become extended.
  void introduce(Session& session);

  // Sends the map to those who are due one and can take it. A large world is not encoded here: it
  // is returned, once, for the store to encode and pass to finish_encoding.
  std::optional<EncodeWorld> deliver();
  void finish_encoding(Bytes map_packet);

 private:
  // The map as it stood at some moment, and the changes that bring it up to date.
  struct Edition {
    wire::MapInfo info;
    wire::MapForm form = wire::MapForm::full;
    SharedBytes map_packet;
    std::vector<SharedBytes> changes;
  };

  struct CachedPacket {
    SharedBytes packet;
    uint64_t world_hash = 0;
  };

  wire::MapInfo describe() const;
  bool is_ready_for_map(const Session& session, wire::MapForm form) const;
  std::optional<EncodeWorld> deliver(wire::MapForm form);
  void send_edition(const Edition& edition);

  Match& match_;
  NamedMap current_;
  uint8_t serial_ = 0;
  std::optional<Edition> encoding_;     // with the store
  std::array<CachedPacket, 2> cached_;  // for each MapForm
};

}  // namespace qek::host
