#include "server/host/feeds/map_feed.hpp"

#include <algorithm>

namespace qek::host {
namespace {

constexpr uint32_t kMaxInlineBytes = 64 << 10;  // encodes in about 0.2 ms
constexpr uint32_t kTicksBetweenMaps = 6;
// With more than this unsent, the client is still taking its last map.
constexpr size_t kMaxBacklogBytes = 16 << 10;

// A run of large patches would pass the limit on queued data, so such a client gets the map later.
bool is_swamped_by(wire::Broadcast& change, const Session& session) {
  constexpr size_t kMaxQueuedChangeBytes = 512 << 10;
  if (!session.is_extended() || session.link == nullptr) return false;
  return session.link->queued_bytes() + change.bytes_for(session.protocol)->size() >
         session.map.bytes + kMaxQueuedChangeBytes;
}

}  // namespace

wire::MapInfo MapFeed::describe() const {
  return wire::info_of(serial_, match_.state().map_name, match_.state().map);
}

void MapFeed::announce_change(const wire::MapChanged& changed, bool moves_geometry) {
  wire::Broadcast packet(changed);
  for (Session& session : match_.sessions()) {
    if (is_swamped_by(packet, session)) session.map.is_due = true;
    if (!session.is_extended()) {
      session.map.is_due = session.map.is_due || moves_geometry;
    } else if (!session.map.is_due) {
      session.send(packet);
    } else if (session.player == changed.author && changed.sequence != 0) {
      session.send(wire::EditAnswer{changed.sequence});  // the change itself comes with the map
    }
  }
  if (encoding_) encoding_->transfer.changes.push_back(std::move(packet));
}

void MapFeed::announce_other_map() {
  ++serial_;
  for (Session& session : match_.sessions()) session.map.is_due = true;
}

void MapFeed::introduce(Session& session) {
  if (!session.map.is_due) session.send(describe());
}

bool MapFeed::is_ready_for_map(const Session& session, wire::MapForm form) const {
  return session.link != nullptr && session.link->map_form == form && session.map.is_due &&
         match_.now() >= session.map.not_before_tick &&
         session.link->queued_bytes() <= kMaxBacklogBytes;
}

void MapFeed::deliver() {
  if (encoding_ && library::is_ready(encoding_->world_packet)) finish_encoding();
  // Packed first: a base client is due a map after every edit, and would keep the encoder busy.
  deliver(wire::MapForm::packed);
  deliver(wire::MapForm::full);
}

void MapFeed::deliver(wire::MapForm form) {
  const auto is_ready = [&](const Session& session) { return is_ready_for_map(session, form); };
  if (std::none_of(match_.sessions().begin(), match_.sessions().end(), is_ready)) return;
  const Node& world = match_.state().map.world;
  CachedPacket& cached = cached_[static_cast<size_t>(form)];
  if (!cached.packet || cached.world_hash != world.hash()) {
    const auto encode = [world, form] { return wire::encode_world(world, form); };
    library::Worker* encoder = match_.options().map_encoder;
    if (encoder != nullptr && world.cmap_bytes() > kMaxInlineBytes) {
      if (!encoding_) encoding_ = Encoding{{describe(), form}, encoder->run(encode)};
      return;
    }
    cached = {share(encode()), world.hash()};
  }
  send(cached.packet, {describe(), form});
}

void MapFeed::finish_encoding() {
  const SharedBytes packet = share(encoding_->world_packet.get());
  Transfer transfer = std::move(encoding_->transfer);
  encoding_.reset();
  cached_[static_cast<size_t>(transfer.form)] = {packet, transfer.info.world_hash};
  if (transfer.info.serial == serial_) send(packet, std::move(transfer));
}

void MapFeed::send(const SharedBytes& world_packet, Transfer transfer) {
  const bool is_outdated = transfer.info.world_hash != match_.state().map.world.hash();
  wire::Broadcast info(std::move(transfer.info));
  for (Session& session : match_.sessions()) {
    if (!is_ready_for_map(session, transfer.form)) continue;
    session.send(world_packet);
    session.map = {.is_due = !session.is_extended() && is_outdated,
                   .not_before_tick = match_.now() + kTicksBetweenMaps,
                   .bytes = world_packet->size()};
    if (!session.is_extended()) continue;
    session.send(info);
    for (wire::Broadcast& change : transfer.changes) session.send(change);
  }
}

}  // namespace qek::host
