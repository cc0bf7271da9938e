#include "server/host/feeds/base_feed.hpp"

#include <algorithm>

namespace qek::host {
namespace {

constexpr uint32_t kTicksPerBaseState = 3;

bool takes_base_feed(const Session& session) {
  return session.kind == ClientKind::base && session.map.bytes > 0;
}

wire::BaseState base_state_of(const State& state) {
  wire::BaseState packet;
  for (const Player& player : state.players) {
    if (player.life == Life::waiting) continue;
    packet.players.push_back({player.id, player.body.position, player.body.velocity,
                              to_radians(static_cast<int16_t>(player.aim.yaw)),
                              static_cast<uint8_t>(std::min<int>(player.health, UINT8_MAX))});
  }
  return packet;
}

}  // namespace

void BaseFeed::publish() {
  if (std::none_of(match_.sessions().begin(), match_.sessions().end(), takes_base_feed)) {
    flights_.clear();
    return;
  }
  for (const Event& event : match_.last_events()) publish_event(event);
  end_vanished_flights();
  if (match_.now() % kTicksPerBaseState == 0) send(base_state_of(match_.state()));
}

void BaseFeed::publish_event(const Event& event) {
  if (const auto* fired = std::get_if<Fired>(&event)) {
    const Rocket& rocket = fired->rocket;
    take_next_number();
    flights_.push_back({last_number_, fired->owner, rocket});
    send(wire::SpawnRocket{last_number_, fired->owner, rocket.origin,
                           rocket.direction * rocket.speed});
  } else if (const auto* exploded = std::get_if<Exploded>(&event)) {
    const auto flight = std::find_if(flights_.begin(), flights_.end(), [&](const Flight& other) {
      return other.owner == exploded->owner && other.rocket.command == exploded->rocket;
    });
    if (flight == flights_.end()) return;
    send(wire::Explode{flight->number, exploded->position});
    flights_.erase(flight);
  } else if (const auto* damaged = std::get_if<Damaged>(&event)) {
    send(wire::Damage{damaged->victim, static_cast<int8_t>(std::max(-damaged->amount, INT8_MIN))});
  } else if (const auto* killed = std::get_if<Killed>(&event)) {
    send(wire::Obituary{killed->killer, killed->victim});
  }
}

void BaseFeed::take_next_number() {
  if (flights_.size() == UINT8_MAX) {  // every number is in the air, so the oldest gives up its own
    send(wire::Explode{flights_.front().number, flights_.front().rocket.position()});
    flights_.erase(flights_.begin());
  }
  const auto has_it = [&](const Flight& flight) { return flight.number == last_number_; };
  do {
    last_number_ = last_number_ % UINT8_MAX + 1;
  } while (std::any_of(flights_.begin(), flights_.end(), has_it));
}

// A leaver's rockets vanish, as all do at a new round. EXPLODE is the only way to say so.
void BaseFeed::end_vanished_flights() {
  const auto follow = [&](Flight& flight) {
    const Player* owner = match_.state().find_player(flight.owner);
    if (owner == nullptr) return false;
    for (const Rocket& rocket : owner->rockets) {
      if (rocket.command != flight.rocket.command) continue;
      flight.rocket = rocket;
      return true;
    }
    return false;
  };
  size_t kept = 0;
  for (Flight& flight : flights_) {
    if (follow(flight)) {
      flights_[kept++] = flight;
    } else {
      send(wire::Explode{flight.number, flight.rocket.position()});
    }
  }
  flights_.resize(kept);
}

void BaseFeed::send(const wire::ToClient& packet) {
  const SharedBytes bytes = share(wire::encode(packet));
  for (const Session& session : match_.sessions()) {
    if (takes_base_feed(session)) session.send(bytes);
  }
}

}  // namespace qek::host
