#include <cmath>

#include "frontends/c/api/handles.hpp"
#include "frontends/c/api/inputs.hpp"
#include "schemas/speech.hpp"
#include "sim/hash.hpp"
#include "sim/impact.hpp"

using namespace qek;
using namespace qek::capi;

namespace {

static_assert(Life{QEK_LIFE_ALIVE} == Life::alive && Life{QEK_LIFE_DEAD} == Life::dead);
static_assert(RunPhase{QEK_RUN_FINISHED} == RunPhase::finished);
static_assert(std::is_same_v<std::variant_alternative_t<QEK_EVENT_RUN_MARKED, Event>, RunMarked> &&
                  std::variant_size_v<Event> == QEK_EVENT_RUN_MARKED + 1,
              "qek.h lists every kind of event");
static_assert(RunMark{QEK_MARK_EARLY_FINISH - QEK_MARK_START} == RunMark::early_finish);
static_assert(Surface{QEK_HIT_EDGE - QEK_HIT_GEOMETRY} == Surface::world_edge);
static_assert(4 * kMaxNameCharacters < QEK_NAME_SIZE);

qek_player c_player(const Player& player, float scale) {
  qek_player written{.id = player.id,
                     .life = static_cast<uint32_t>(player.life),
                     .position = c_vector(player.body.position),
                     .velocity = c_vector(player.body.velocity),
                     .eye = c_vector(player.eye(scale)),
                     .yaw = c_yaw(player.aim.yaw),
                     .pitch = to_radians(player.aim.pitch),
                     .buttons = player.buttons,
                     .health = static_cast<uint32_t>(player.health),
                     .frags = player.frags,
                     .deaths = player.deaths,
                     .reload_ticks = player.reload_ticks,
                     .run_phase = static_cast<uint32_t>(player.run.phase),
                     .run_milliseconds = player.run.clock(player.now()),
                     .checkpoints = static_cast<uint32_t>(player.run.splits.size()),
                     .on_ground = player.body.on_ground,
                     .is_bot = player.is_bot,
                     .is_immune = player.is_immune()};
  write_text(written.name, player.name);
  return written;
}

qek_event c_event(const Event& event, const State& state) {
  const Player* subject = state.find_player(subject_of(event));
  qek_event written{
      .kind = static_cast<uint32_t>(event.index()),
      .player = subject_of(event),
      .position = c_vector(place_of(event, subject != nullptr ? subject->body.position : Vec3(0)))};
  std::visit(Overloaded{[&](const Exploded& exploded) { written.other = exploded.struck; },
                        [&](const Pushed& pushed) { written.other = pushed.by; },
                        [&](const Damaged& damaged) {
                          written.other = damaged.attacker;
                          written.amount = damaged.amount;
                        },
                        [&](const Killed& killed) { written.other = killed.killer; },
                        [&](const Landed& landed) { written.amount = landed.speed; },
                        [&](const RoundEnded& ended) { written.other = ended.winner; },
                        [&](const RunMarked& marked) {
                          written.mark = QEK_MARK_START + static_cast<uint32_t>(marked.mark);
                          written.milliseconds = marked.milliseconds;
                        },
                        [](const auto& /*no more to say*/) {}},
             event);
  return written;
}

Ray read_ray(const qek_ray& ray) {
  Ray read{read_place(ray.origin, "origin"), read_direction(ray.direction)};
  if (std::isnan(ray.length) || ray.length < 0) {
    reject(QEK_ERROR_BAD_ARGUMENT, "the ray's length is negative, or not a number");
  }
  if (ray.length > 0) read.length = std::min(ray.length, read.length);
  return read;
}

qek_hit first_hit(const Shown& shown, const qek_ray& asked) {
  const Ray ray = read_ray(asked);
  if (ray.origin.y < kFloorHeight) return {QEK_HIT_FLOOR, kNobody, 0, asked.origin, c_vector(kUp)};
  const State& state = shown.state;
  Collider& collider = shown.collider.follow(state.map.world, state.map.rules.scale);
  if (asked.shooter != kNobody) {
    const auto impact = first_impact(state, player_with_id(state, asked.shooter).id, ray, collider);
    if (impact && impact->struck != kNobody) {
      return {QEK_HIT_PLAYER, impact->struck, glm::distance(ray.origin, impact->point),
              c_vector(impact->point)};
    }
  }
  const std::optional<RayHit> hit = cast_ray(collider, ray);
  if (!hit) return {};
  return {QEK_HIT_GEOMETRY + static_cast<uint32_t>(hit->surface), kNobody, hit->distance,
          c_vector(hit->point), c_vector(hit->normal)};
}

}  // namespace

qek_error* qek_view_match(qek_view* view, qek_match* match, size_t match_size) {
  return guarded([&] {
    const Shown shown = checked(view).look();
    const Round& round = shown.state.round;
    StructOutput(match, match_size, "match")
        .write({shown.state.tick, round.ticks, round.winner, round.is_over()});
  });
}

qek_error* qek_view_hash(qek_view* view, uint64_t* hash) {
  return guarded([&] {
    const Shown shown = checked(view).look();
    if (!shown.is_whole)
      reject(QEK_ERROR_REFUSED, "a client has no hash: it knows only part of the state");
    required(hash, "hash") = hash_state(shown.state);
  });
}

qek_error* qek_view_map(qek_view* view, qek_map** map) {
  return guarded([&] {
    required(map, "map");
    const Shown shown = checked(view).look();
    *map = new qek_map{{}, shown.state.map_name, shown.state.map};
  });
}

qek_error* qek_view_player(qek_view* view, uint32_t id, qek_player* player, size_t player_size) {
  return guarded([&] {
    const Shown shown = checked(view).look();
    StructOutput(player, player_size, "player")
        .write(c_player(player_with_id(shown.state, id), shown.state.map.rules.scale));
  });
}

qek_error* qek_view_players(qek_view* view, qek_player* players, size_t player_size,
                            size_t capacity, size_t* count) {
  return guarded([&] {
    const Shown shown = checked(view).look();
    ListOutput list(players, player_size, capacity, count);
    for (const Player& player : shown.state.players) {
      list.add(c_player(player, shown.state.map.rules.scale));
    }
  });
}

qek_error* qek_view_rockets(qek_view* view, qek_rocket* rockets, size_t rocket_size,
                            size_t capacity, size_t* count) {
  return guarded([&] {
    const Shown shown = checked(view).look();
    ListOutput list(rockets, rocket_size, capacity, count);
    for (const Player& owner : shown.state.players) {
      for (const Rocket& rocket : owner.rockets) {
        list.add({owner.id, rocket.command, c_vector(rocket.position()),
                  c_vector(rocket.direction * rocket.speed)});
      }
    }
  });
}

qek_error* qek_view_events(qek_view* view, qek_event* events, size_t event_size, size_t capacity,
                           size_t* count) {
  return guarded([&] {
    const Shown shown = checked(view).look();
    ListOutput list(events, event_size, capacity, count);
    for (const Event& event : shown.events) list.add(c_event(event, shown.state));
  });
}

qek_error* qek_view_cast_ray(qek_view* view, const qek_ray* ray, size_t ray_size, qek_hit* hit,
                             size_t hit_size) {
  return guarded([&] {
    StructOutput(hit, hit_size, "hit")
        .write(first_hit(checked(view).look(), read_struct(ray, ray_size, "ray")));
  });
}
