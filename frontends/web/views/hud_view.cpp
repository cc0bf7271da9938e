#include "frontends/web/views/hud_view.hpp"

#include <cmath>

#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/page.hpp"
#include "sim/world/ray.hpp"

namespace qek::web {
namespace {

struct Hud {
  StateTopic vitals{"vitals"};
  StateTopic hurt_direction{"hurt_direction"};
  StateTopic network{"network"};
  std::optional<Vec3> hurt_from;  // until the arc that points there has faded
  double hurt_at_ms = 0;
  std::array<int32_t, 2> shown_speeds{-1, -1};
  std::vector<int32_t> tags;
  bool shows_tags = false;
};

constexpr double kHurtArcMs = 1500;
constexpr float kTagAboveEye = 18;
constexpr float kTagSteps = 4000;  // across the screen, as in page/hud/tags.js

Hud hud;

const char* mode_of(const Page& page) {
  if (!page.client.is_ready()) return "absent";
  if (!is_in_arena(page.client)) return "waiting";
  if (page.scene.editing) return "editing";
  return page.client.self().is_alive() ? "alive" : "dead";
}

void show_vitals(const Page& page) {
  const Player& self = page.client.self();
  hud.vitals.publish([&](Json& json) {
    json.object([&] {
      json.field("mode", mode_of(page));
      json.field("health", self.health);
      json.field("fullHealth", kFullHealth);
      json.field("isProtected", self.god || self.protection_ticks > 0);
      json.field("respawnSeconds", whole_seconds(self.respawn_ticks));
    });
  });
}

void show_speed(const client::Client& client) {
  const std::array<int32_t, 2> speeds{
      static_cast<int32_t>(std::lround(glm::length(horizontal(client.self().body.velocity)))),
      static_cast<int32_t>(std::lround(client.map().rules.move_speed))};
  if (std::exchange(hud.shown_speeds, speeds) != speeds) lend_numbers("speed", hud.shown_speeds);
}

void show_network(const client::NetStats& stats) {
  hud.network.publish([&](Json& json) {
    json.object([&] {
      json.field("pingMs", stats.ping_ms);
      json.field("corrections", stats.corrections());
      json.field("unexplained", stats.corrections(wire::Cause::unexplained));
    });
  });
}

void emit_number(const char* topic, float number) {
  emit(topic, [&](Json& json) { json.value(number); });
}

// The attacker is what the player wants to turn to; the blast, if the attacker has died since.
Vec3 source_of(const Damaged& damaged, const client::Scene& scene) {
  for (const client::ScenePlayer& player : scene.players) {
    if (player.id == damaged.attacker) return player.position;
  }
  return damaged.from;
}

void show_damage(const Page& page, const Damaged& damaged) {
  if (damaged.attacker == page.client.id()) emit_number("hit", damaged.amount);
  if (damaged.victim != page.client.id()) return;
  hud.hurt_from = source_of(damaged, page.scene);
  hud.hurt_at_ms = emscripten_get_now();
  emit_number("hurt", static_cast<float>(damaged.amount) / kFullHealth);
}

void show_own_event(const Page& page, const Event& event) {
  if (const auto* damaged = std::get_if<Damaged>(&event)) show_damage(page, *damaged);
  if (subject_of(event) != page.client.id()) return;
  const Rules& rules = page.client.map().rules;
  if (std::holds_alternative<Fired>(event)) emit_number("fired", rules.fire_interval);
  const bool outruns_a_jump = page.client.self().body.velocity.y > rules.jump_speed;
  if (std::holds_alternative<Exploded>(event) && outruns_a_jump) emit_text("rocket_jumped", "");
}

void show_hurt_direction(const client::Camera& camera) {
  if (!hud.hurt_from) return;
  const Vec3 towards = *hud.hurt_from - camera.eye;
  const float radians = std::atan2(glm::dot(towards, right_dir(camera.aim.yaw)),
                                   glm::dot(towards, forward_dir(camera.aim.yaw)));
  hud.hurt_direction.publish([&](Json& json) { json.value(std::lround(radians * 180 / kPi)); });
  if (emscripten_get_now() - hud.hurt_at_ms > kHurtArcMs) hud.hurt_from.reset();
}

}  // namespace

void show_tags(const client::Scene& scene, Viewport viewport) {
  const View view(scene.camera, viewport);
  hud.tags.clear();
  for (const client::ScenePlayer& player : scene.players) {
    if (player.id == scene.viewer) continue;
    const std::optional<glm::vec2> place = view.project(player.eye() + kUp * kTagAboveEye);
    if (!place || !can_see(scene.collider(), view.eye, player.eye())) continue;
    const glm::ivec2 steps(*place * kTagSteps + 0.5F);
    hud.tags.insert(hud.tags.end(), {player.id, steps.x, steps.y});
  }
  const bool showed_tags = std::exchange(hud.shows_tags, !hud.tags.empty());
  if (showed_tags || hud.shows_tags) lend_numbers("tags", hud.tags);
}

void show_hud(Viewport viewport) {
  const Page& shown = page();
  show_vitals(shown);
  show_speed(shown.client);
  show_network(shown.client.stats());
  for (const client::SceneEvent& happened : shown.scene.events) {
    show_own_event(shown, happened.event);
  }
  show_hurt_direction(shown.scene.camera);
  if (shown.screen != "menu") show_tags(shown.scene, viewport);
}

}  // namespace qek::web
