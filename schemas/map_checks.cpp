#include "schemas/map_checks.hpp"

#include <algorithm>
#include <cmath>

#include "sim/world/sweep.hpp"
#include "sim/zones/course.hpp"
#include "sim/zones/leg.hpp"
#include "sim/zones/restart.hpp"

namespace qek {
namespace {

using Warnings = std::vector<std::string>;

std::string first_of(const std::vector<Vec3>& points) {
  return concat(points[0].x, ' ', points[0].y, ' ', points[0].z);
}

std::string others_of(const std::vector<Vec3>& points) {
  return points.size() > 1 ? concat(", as at ", points.size() - 1, " more") : "";
}

bool has_zone(const Map& map, ZoneKind kind) {
  return std::any_of(map.zones.begin(), map.zones.end(),
                     [&](const Zone& zone) { return zone.kind == kind; });
}

void warn_of_points_in_solid(const Map& map, Warnings& warnings) {
  Collider collider(map.world, map.rules.scale);
  const auto is_solid = [&](Vec3 point) {
    return !is_free(collider, collider.hull().clamped(point));
  };
  std::vector<Vec3> spawns;
  for (const SpawnPoint& spawn : map.spawns) {
    if (is_solid(spawn.position)) spawns.push_back(spawn.position);
  }
  if (!spawns.empty()) {
    warnings.push_back(concat("a player at the spawn point ", first_of(spawns),
                              " would be inside solid", others_of(spawns),
                              ", and so spawns at the nearest free spot"));
  }
  std::vector<Vec3> targets;
  for (const Zone& zone : map.zones) {
    if (zone.has_box() && zone.has_target() && is_solid(zone.target))
      targets.push_back(zone.target);
  }
  if (!targets.empty()) {
    warnings.push_back(concat("a teleport or a pad leads to ", first_of(targets),
                              ", where a player would be inside solid", others_of(targets)));
  }
  std::vector<Vec3> feet;
  for (const Box& checkpoint : map.zones.checkpoints()) {
    if (is_solid(foot_of(checkpoint))) feet.push_back(foot_of(checkpoint));
  }
  if (!feet.empty() && has_zone(map, ZoneKind::reset)) {
    warnings.push_back(concat("a reset leads to the underside of a checkpoint, at ", first_of(feet),
                              ", where a player would be inside solid", others_of(feet)));
  }
}

void warn_of_points_in_resets(const Map& map, Warnings& warnings) {
  const Hull hull(map.rules.scale);
  std::vector<Vec3> points;
  for (const SpawnPoint& spawn : spawns_in_use(map)) points.push_back(spawn.position);
  for (const Box& checkpoint : map.zones.checkpoints()) points.push_back(foot_of(checkpoint));
  std::erase_if(points, [&](Vec3 point) {
    return std::none_of(map.zones.begin(), map.zones.end(), [&](const Zone& zone) {
      return zone.kind == ZoneKind::reset && overlaps(hull.clamped(point), zone.box, hull);
    });
  });
  if (points.empty()) return;
  warnings.push_back(concat("a player who is sent back to ", first_of(points),
                            " would still be in a reset", others_of(points),
                            ", which spoils their run"));
}

void warn_of_course(const Map& map, Warnings& warnings) {
  const bool has_finish = has_zone(map, ZoneKind::finish);
  if (map.zones.has_start() && !has_finish) {
    warnings.emplace_back("the map has a start but no finish");
  }
  if (has_finish && !map.zones.has_start()) {
    warnings.emplace_back("the map has a finish but no start");
  }
}

void warn_of_comments_in_text(const Map& map, Warnings& warnings) {
  std::string_view text = map.title;
  const auto has_comment = [&] { return text.find(" # ") != std::string_view::npos; };
  for (const Zone& zone : map.zones) {
    if (!has_comment()) text = zone.text;
  }
  if (!has_comment()) return;
  warnings.push_back(concat("a title or a sign runs to the end of its line, so ",
                            in_quotes(text.substr(text.find(" # "))), " is shown with it"));
}

}  // namespace

Result<> check_typed_rule(const RuleInfo& rule, float value) {
  if (!rule.allows(value) && !rule.choices.empty()) {
    std::string choices;
    for (const float& choice : rule.choices) {
      choices += concat(choices.empty()                   ? ""
                        : &choice == &rule.choices.back() ? " or "
                                                          : ", ",
                        choice);
    }
    return fail(rule.name, " must be ", choices, ", not ", value);
  }
  if (!rule.allows(value)) return fail(rule.name, " must be from ", rule.min, " to ", rule.max);
  if (is_a_count(rule) && std::floor(value) != value) {
    return fail(rule.name, " must be a whole number, not ", value);
  }
  return {};
}

std::vector<std::string> warnings_about(const Map& map) {
  Warnings warnings;
  for (const RuleInfo& rule : kRules) {
    const Result<> checked = check_typed_rule(rule, map.rules.*rule.member);
    if (!checked) warnings.push_back(checked.error());
  }
  warn_of_points_in_solid(map, warnings);
  warn_of_points_in_resets(map, warnings);
  warn_of_course(map, warnings);
  warn_of_comments_in_text(map, warnings);
  return warnings;
}

}  // namespace qek
