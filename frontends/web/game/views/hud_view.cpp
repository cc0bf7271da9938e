#include "frontends/web/game/views/hud_view.hpp"

#include <emscripten/emscripten.h>

#include <cmath>

#include "frontends/client/scene/ground_speed.hpp"
#include "frontends/web/game/app.hpp"

namespace qek::web::game {
namespace {

constexpr double kHurtArcMs = 1500;

message::PlayerMode mode_of(const App& app) {
  using message::PlayerMode;
  if (!app.client.is_ready()) return PlayerMode::absent;
  if (!app.is_in_arena()) return PlayerMode::waiting;
  if (app.scene.editing) return PlayerMode::editing;
  return app.client.self().is_alive() ? PlayerMode::alive : PlayerMode::dead;
}

message::Vitals vitals_of(const App& app) {
  const Player& self = app.client.self();
  return {.mode = mode_of(app),
          .health = self.health,
          .is_protected = self.god || self.protection_ticks > 0,
          .respawn_seconds = whole_seconds(self.respawn_ticks)};
}

void show_speed(HudView& hud, const client::Client& client) {
  const std::array<int32_t, 2> speeds{
      client::ground_speed(client.self(), client.map().rules),
      static_cast<int32_t>(std::lround(client.map().rules.move_speed))};
  if (std::exchange(hud.speeds, speeds) != speeds) kSpeed.lend(hud.speeds);
}

// The attacker is what the player wants to turn to; the blast, if the attacker has died since.
Vec3 source_of(const Damaged& damaged, const client::Scene& scene) {
  for (const client::ScenePlayer& player : scene.players) {
    if (player.id == damaged.attacker) return player.position;
  }
  return damaged.from;
}

void show_damage(App& app, const Damaged& damaged) {
  if (damaged.attacker == app.client.id()) emit(message::Hit{damaged.amount});
  if (damaged.victim != app.client.id()) return;
  app.hud_view.hurt_from = source_of(damaged, app.scene);
  app.hud_view.hurt_at_ms = emscripten_get_now();
  emit(message::Hurt{static_cast<float>(damaged.amount) / kFullHealth});
}

void show_own_event(App& app, const Event& event) {
  if (const auto* damaged = std::get_if<Damaged>(&event)) show_damage(app, *damaged);
  if (subject_of(event) != app.client.id()) return;
  const Rules& rules = app.client.map().rules;
  if (std::holds_alternative<Fired>(event)) emit(message::OwnShot{rules.fire_interval});
  const bool outruns_a_jump = app.client.self().body.velocity.y > rules.jump_speed * rules.scale;
  if (std::holds_alternative<Exploded>(event) && outruns_a_jump) emit(message::RocketJumped{});
}

void show_hurt_direction(HudView& hud, const client::Camera& camera) {
  if (!hud.hurt_from) return;
  const Vec3 towards = *hud.hurt_from - camera.eye;
  const float radians = to_radians(static_cast<int16_t>(camera.aim.yaw - aim_along(towards).yaw));
  hud.hurt_direction.publish({std::lround(radians * 180 / kPi)});
  if (emscripten_get_now() - hud.hurt_at_ms > kHurtArcMs) hud.hurt_from.reset();
}

}  // namespace

void show_hud(App& app, render::Viewport viewport) {
  HudView& hud = app.hud_view;
  const client::NetStats& stats = app.client.stats();
  hud.vitals.publish(vitals_of(app));
  show_speed(hud, app.client);
  hud.network.publish(
      {stats.ping_ms, stats.corrections(), stats.corrections(wire::Cause::unexplained)});
  for (const client::SceneEvent& happened : app.scene.events) show_own_event(app, happened.event);
  show_hurt_direction(hud, app.scene.camera);
  show_run(app);
  if (app.screen == Screen::menu) return;
  hud.tags.show(app.scene, viewport);
  hud.signs.show(app.scene, viewport);
}

}  // namespace qek::web::game
