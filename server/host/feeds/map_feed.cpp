#include "server/host/feeds/map_feed.hpp"

#include <algorithm>
#include <map>

namespace qek::host {
namespace {

constexpr uint32_t kMaxInlineBytes = 64 << 10;  // encodes in about 0.2 ms
// People join in groups. Between groups, a room need not hold a second copy of its world.
constexpr double kCachedSeconds = 5;
constexpr uint32_t kTicksBetweenMaps = 6;
constexpr uint32_t kTicksToShowProgress = kTicksPerSecond;
// With more than this unsent, the client is still taking its last map.
constexpr size_t kMaxBacklogBytes = 16 << 10;

// A run of large patches would pass the limit on queued data, so such a client gets the map later.
bool is_swamped_by(wire::Broadcast& change, const Session& session) {
  constexpr size_t kMaxQueuedChangeBytes = 512 << 10;
  if (!session.is_extended() || session.link == nullptr) return false;
  return session.link->queued_bytes() + change.bytes_for(session.protocol)->size() >
         session.map.bytes + kMaxQueuedChangeBytes;
}

// Returns its size, or 0 if the client's protocol does without it.
size_t send_change(const Session& session, wire::Broadcast& change) {
  if (!wire::can_carry(session.protocol, std::get<wire::MapChanged>(change.packet()).change))
    return 0;
  session.send(change);
  return change.bytes_for(session.protocol)->size();
}

// The copy of the world that the client is still being sent, if any.
const Bytes* copy_held_by(const Session& session) {
  const bool is_taking = session.link != nullptr && session.link->queued_bytes() > kMaxBacklogBytes;
  return is_taking ? session.map.packet.lock().get() : nullptr;
}

double ticks_to_finish_map(const Session& session, uint32_t now) {
  const uint32_t ticks = now - session.map.sent_tick;
  if (ticks < kTicksToShowProgress) return 0;
  const auto left = static_cast<double>(session.link->queued_bytes());
  return left * ticks / std::max(static_cast<double>(session.map.bytes) - left, 1.0);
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
      continue;
    }
    const bool is_sent = !session.map.is_due && send_change(session, packet) > 0;
    if (!is_sent && session.player == changed.author && changed.sequence != 0) {
      session.send(wire::EditAnswer{changed.sequence});  // the change itself comes with the map
    }
  }
  if (encoding_) encoding_->transfer.changes.push_back(std::move(packet));
}

void MapFeed::announce_other_map() {
  ++serial_;
  for (Session& session : match_.sessions()) session.map.is_due = true;
  cached_ = {};
}

void MapFeed::introduce(Session& session) {
  if (!session.map.is_due) session.send(describe());
}

bool MapFeed::is_ready_for_map(const Session& session, wire::MapForm form) const {
  return session.link != nullptr && !session.is_shell() && session.link->map_form == form &&
         session.map.is_due && match_.now() >= session.map.not_before_tick &&
         session.link->queued_bytes() <= kMaxBacklogBytes &&
         !session.map.byte_limit.is_in_debt(match_.seconds());
}

void MapFeed::deliver() {
  if (encoding_ && library::is_ready(encoding_->world_packet)) finish_encoding();
  // Packed first: a base client is due a map after every edit, and would keep the encoder busy.
  deliver(wire::MapForm::packed);
  deliver(wire::MapForm::full);
  for (CachedPacket& cached : cached_) {
    if (cached.packet && match_.seconds() > cached.used_at + kCachedSeconds) cached = {};
  }
}

void MapFeed::deliver(wire::MapForm form) {
  const auto is_ready = [&](const Session& session) { return is_ready_for_map(session, form); };
  if (std::none_of(match_.sessions().begin(), match_.sessions().end(), is_ready)) return;
  const Node& world = match_.state().map.world;
  CachedPacket& cached = cached_[static_cast<size_t>(form)];
  if (!cached.packet || cached.world != world) {
    cached = {};
    if (encoding_ && world.cmap_bytes() > kMaxInlineBytes) return;
    if (!make_space_for_copy(world.cmap_bytes())) return;
    const auto encode = [world, form] { return wire::encode_world(world, form); };
    library::Worker* encoder = match_.options().map_encoder;
    if (encoder != nullptr && world.cmap_bytes() > kMaxInlineBytes) {
      encoding_ = Encoding{{world, describe(), form}, encoder->run(encode)};
      return;
    }
    cached = {share(encode()), world};
    copies_.push_back(cached.packet);
  }
  cached.used_at = match_.seconds();
  send(cached.packet, {world, describe(), form});
}

// If there is none, it drops the clients of the copy that is furthest from having been read.
bool MapFeed::make_space_for_copy(size_t bytes) {
  std::erase_if(copies_, [](const auto& copy) { return copy.expired(); });
  size_t in_memory = bytes;
  for (const auto& copy : copies_) {
    if (const SharedBytes held = copy.lock()) in_memory += held->size();
  }
  if (in_memory <= budget::kRoomMapCopyBytes) return true;

  std::map<const Bytes*, double> ticks_left;  // for each copy's quickest client
  size_t wanted = bytes;
  for (const Session& session : match_.sessions()) {
    const Bytes* copy = copy_held_by(session);
    if (copy == nullptr) continue;
    const double ticks = ticks_to_finish_map(session, match_.now());
    const auto [entry, is_new] = ticks_left.try_emplace(copy, ticks);
    entry->second = std::min(entry->second, ticks);
    if (is_new) wanted += copy->size();
  }
  const auto slowest =
      std::max_element(ticks_left.begin(), ticks_left.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  // Either way, there will soon be room.
  if (wanted <= budget::kRoomMapCopyBytes || slowest->second < kTicksPerSecond) return false;
  for (Session& session : match_.sessions()) {
    if (copy_held_by(session) == slowest->first)
      match_.drop(session, "you are reading the map too slowly");
  }
  return false;
}

void MapFeed::finish_encoding() {
  const SharedBytes packet = share(encoding_->world_packet.get());
  Transfer transfer = std::move(encoding_->transfer);
  encoding_.reset();
  copies_.push_back(packet);
  cached_[static_cast<size_t>(transfer.form)] = {packet, transfer.world, match_.seconds()};
  if (transfer.info.serial == serial_) send(packet, std::move(transfer));
}

void MapFeed::send(const SharedBytes& world_packet, Transfer transfer) {
  const bool is_outdated = transfer.world != match_.state().map.world;
  wire::Broadcast info(std::move(transfer.info));
  for (Session& session : match_.sessions()) {
    if (!is_ready_for_map(session, transfer.form)) continue;
    session.send(world_packet);
    session.map = {.is_due = !session.is_extended() && is_outdated,
                   .not_before_tick = match_.now() + kTicksBetweenMaps,
                   .bytes = world_packet->size(),
                   .packet = world_packet,
                   .sent_tick = match_.now(),
                   .byte_limit = session.map.byte_limit};
    session.map.byte_limit.charge(match_.seconds(), static_cast<double>(world_packet->size()));
    if (!session.is_extended()) continue;
    session.send(info);
    session.map.bytes += info.bytes_for(session.protocol)->size();
    for (wire::Broadcast& change : transfer.changes)
      session.map.bytes += send_change(session, change);
  }
}

}  // namespace qek::host
