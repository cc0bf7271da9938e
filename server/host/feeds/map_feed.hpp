#pragma once

#include <future>
#include <vector>

#include "server/host/match.hpp"

namespace qek::host {

// Keeps every client's map current: extended clients by operations, base clients by whole maps.
class MapFeed {
 public:
  explicit MapFeed(Match& match) : match_(match) {}

  uint8_t serial() const { return serial_; }

  // These two tell of what the next step will do to the map.
  void announce_change(const wire::MapChanged& changed, bool moves_geometry);
  void announce_other_map();

  // These two send the match's own map, so they must not come between those above and the step.
  // The first is for a session that has just become extended.
  void introduce(Session& session);
  // Sends the map to those who are due one and can take it. A large world is encoded on the host's
  // map encoder, and sent by a later call.
  void deliver();

 private:
  // The map as it stood at some moment, and the changes that bring it up to date.
  struct Transfer {
    Node world;
    wire::MapInfo info;
    wire::MapForm form = wire::MapForm::full;
    std::vector<wire::Broadcast> changes;
  };

  struct Encoding {
    Transfer transfer;
    std::future<Bytes> world_packet;
  };

  struct CachedPacket {
    SharedBytes packet;
    Node world;
    double used_at = 0;  // in the match's seconds
  };

  wire::MapInfo describe() const;
  bool is_ready_for_map(const Session& session, wire::MapForm form) const;
  void deliver(wire::MapForm form);
  bool make_space_for_copy(size_t bytes);
  void finish_encoding();
  void send(const SharedBytes& world_packet, Transfer transfer);

  Match& match_;
  uint8_t serial_ = 0;
  std::optional<Encoding> encoding_;
  std::array<CachedPacket, 2> cached_;              // for each MapForm
  std::vector<std::weak_ptr<const Bytes>> copies_;  // of the world, cached or on their way
};

}  // namespace qek::host
