#include "server/host/map_feed.hpp"

#include <algorithm>

namespace qek::host {
namespace {

constexpr uint32_t kMaxInlineBytes = 64 << 10;  // encodes in about 0.2 ms
constexpr uint32_t kTicksBetweenMaps = 6;
// With more than this unsent, the client is still taking its last map.
constexpr size_t kMaxBacklogBytes = 16 << 10;

// A run of large patches would pass the limit on queued data, so such a client gets the map later.
bool is_swamped_by(const Bytes& change, const Session& session) {
  constexpr size_t kMaxQueuedChangeBytes = 512 << 10;
  return session.is_extended() && session.link != nullptr &&
         session.link->queued_bytes() + change.size() > session.map.bytes + kMaxQueuedChangeBytes;
}

}  // namespace

MapFeed::MapFeed(Match& match)
    : match_(match), current_{match.state().map_name, match.state().map} {}

wire::MapInfo MapFeed::describe() const {
  const Map& map = current_.map;
  return {serial_, current_.name, map.world.hash(), map.spawns, map.rules, map.bots};
}

void MapFeed::change(const wire::MapChanged& changed, Map result) {
  const bool moves_geometry = result.world != current_.map.world;
  current_.map = std::move(result);
  const SharedBytes packet = share(wire::encode(changed));
  if (encoding_) encoding_->changes.push_back(packet);
  for (Session& session : match_.sessions()) {
    if (is_swamped_by(*packet, session)) session.map.is_due = true;
    if (!session.is_extended()) {
      session.map.is_due = session.map.is_due || moves_geometry;
    } else if (!session.map.is_due) {
      session.send(packet);
    } else if (session.player == changed.author && changed.sequence != 0) {
      session.send(wire::EditAnswer{changed.sequence});  // the change itself comes with the map
    }
  }
}

void MapFeed::replace(NamedMap map) {
  current_ = std::move(map);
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

// Packed first: a base client is due a map after every edit, and would keep the store to itself.
std::optional<EncodeWorld> MapFeed::deliver() {
  std::optional<EncodeWorld> request = deliver(wire::MapForm::packed);
  return request ? request : deliver(wire::MapForm::full);
}

std::optional<EncodeWorld> MapFeed::deliver(wire::MapForm form) {
  const auto is_ready = [&](const Session& session) { return is_ready_for_map(session, form); };
  if (std::none_of(match_.sessions().begin(), match_.sessions().end(), is_ready)) {
    return std::nullopt;
  }
  const Node& world = current_.map.world;
  CachedPacket& cached = cached_[static_cast<size_t>(form)];
  if (!cached.packet || cached.world_hash != world.hash()) {
    if (world.cmap_bytes() > kMaxInlineBytes) {
      if (encoding_) return std::nullopt;
      encoding_ = Edition{describe(), form};
      return EncodeWorld{world, form};
    }
    cached = {share(wire::encode_world(world, form)), world.hash()};
  }
  send_edition({describe(), form, cached.packet});
  return std::nullopt;
}

void MapFeed::finish_encoding(Bytes map_packet) {
  if (!encoding_) return;
  Edition edition = std::move(*encoding_);
  encoding_.reset();
  edition.map_packet = share(std::move(map_packet));
  cached_[static_cast<size_t>(edition.form)] = {edition.map_packet, edition.info.world_hash};
  if (edition.info.serial == serial_) send_edition(edition);
}

void MapFeed::send_edition(const Edition& edition) {
  for (Session& session : match_.sessions()) {
    if (!is_ready_for_map(session, edition.form)) continue;
    session.send(edition.map_packet);
    session.map = {
        .is_due = !session.is_extended() && edition.info.world_hash != current_.map.world.hash(),
        .not_before_tick = match_.now() + kTicksBetweenMaps,
        .bytes = edition.map_packet->size()};
    if (!session.is_extended()) continue;
    session.send(edition.info);
    for (const SharedBytes& change : edition.changes) session.send(change);
  }
}

}  // namespace qek::host
