#include <algorithm>
#include <numbers>

#include "schemas/map_checks.hpp"
#include "schemas/map_text.hpp"
#include "schemas/script/operation.hpp"
#include "sim/aim.hpp"

namespace qek::script {
namespace {

Vec3 read_point(ScriptLine& line) {
  Vec3 point{0};
  for (int axis = 0; axis < 3; ++axis) {
    point[axis] = static_cast<float>(line.number(kAxisNames[axis], 0, kWorldSize));
  }
  return point;
}

uint16_t read_yaw(ScriptLine& line) {
  constexpr int kMostDegrees = 3600;
  const double degrees = line.number("the yaw", -kMostDegrees, kMostDegrees);
  return aim_from_radians(degrees * std::numbers::pi / 180, 0).yaw;
}

std::string read_text(ScriptLine& line, const ScriptRun& run) {
  const Result<std::string> text = read_map_text("the text", run.text);
  if (!text) line.reject(text.error());
  return text.value_or("");
}

Result<> run_spawn(ScriptLine& line, ScriptRun& run) {
  SpawnPoint spawn{read_point(line)};
  if (line.words_left() > 0) spawn.yaw = read_yaw(line);
  if (!is_in_world(spawn.position)) line.reject("the spawn point is outside the world");
  if (run.map.spawns.size() >= kMaxSpawnPoints) {
    line.reject(concat("a map has at most ", kMaxSpawnPoints, " spawn points"));
  }
  return line.finish().map([&] { run.map.spawns.push_back(spawn); });
}

Result<> run_rule(ScriptLine& line, ScriptRun& run) {
  const std::string name = line.word("the rule's name");
  const std::optional<uint8_t> index = find_rule(name);
  if (!index) line.reject(concat("there is no rule called ", in_quotes(name)));
  const RuleInfo& rule = kRules[index.value_or(0)];
  const auto value = static_cast<float>(line.number(rule.name, rule.min, rule.max));
  if (const Result<> checked = check_typed_rule(rule, value);
      !checked && (run.is_typed || !rule.allows(value))) {
    line.reject(checked.error());
  }
  return line.finish().map([&] { run.map.rules.*rule.member = value; });
}

Result<> run_bots(ScriptLine& line, ScriptRun& run) {
  const auto bots = static_cast<uint8_t>(line.integer("the count", 0, kMaxMapBots));
  size_t skill = run.map.bot_skill;
  if (line.words_left() > 0) {
    const std::string name = line.word("the skill");
    skill = std::find(kBotSkillNames.begin(), kBotSkillNames.end(), name) - kBotSkillNames.begin();
    if (skill == kBotSkillNames.size()) line.reject(in_quotes(name) + " is not a skill");
  }
  return line.finish().map([&] {
    run.map.bots = bots;
    run.map.bot_skill = static_cast<uint8_t>(skill);
  });
}

Result<> run_rules(ScriptLine& line, ScriptRun& run) {
  const std::string name = line.word("the set's name");
  if (name != "arena") line.reject(concat("there is no set of rules called ", in_quotes(name)));
  return line.finish().map([&] { run.map.rules = with_arena_movement(run.map.rules); });
}

Result<> run_title(ScriptLine& line, ScriptRun& run) {
  const std::string title = read_text(line, run);
  return line.finish().map([&] { run.map.title = title; });
}

Result<> run_zone(ZoneKind kind, ScriptLine& line, ScriptRun& run) {
  Zone zone{kind};
  if (zone.has_box()) {
    const Box box = read_box(line);
    zone.box = {glm::max(box.min, 0), glm::min(box.max, kWorldSize)};
    if (zone.box.empty()) line.reject("the box is outside the world");
  }
  if (zone.has_target()) zone.target = read_point(line);
  zone.turns = kind == ZoneKind::teleport && line.words_left() > 0;
  if (zone.turns) zone.yaw = read_yaw(line);
  if (kind == ZoneKind::sign) zone.text = read_text(line, run);
  if (run.zones.size() >= kMaxZones)
    line.reject(concat("a map has at most ", kMaxZones, " zones and signs"));
  return line.finish().map([&] { run.zones.push_back(std::move(zone)); });
}

template <ZoneKind kKind>
constexpr Operation zone_operation(std::string_view arguments, size_t words_before_text = 0) {
  return {kZoneKindNames[static_cast<size_t>(kKind)], arguments,
          [](ScriptLine& line, ScriptRun& run) { return run_zone(kKind, line, run); },
          words_before_text};
}

constexpr auto kSettingOperations = std::to_array<Operation>({
    {"spawn", "x y z [yaw]", run_spawn},
    {"rule", "name value", run_rule},
    {"rules", "arena", run_rules},
    {"bots", "count [easy|normal|hard]", run_bots},
    {"title", "text", run_title, 1},
    zone_operation<ZoneKind::start>("x0 y0 z0 x1 y1 z1"),
    zone_operation<ZoneKind::checkpoint>("x0 y0 z0 x1 y1 z1"),
    zone_operation<ZoneKind::finish>("x0 y0 z0 x1 y1 z1"),
    zone_operation<ZoneKind::reset>("x0 y0 z0 x1 y1 z1"),
    zone_operation<ZoneKind::teleport>("x0 y0 z0 x1 y1 z1 x y z [yaw]"),
    zone_operation<ZoneKind::pad>("x0 y0 z0 x1 y1 z1 x y z"),
    zone_operation<ZoneKind::sign>("x y z text", 4),
});

}  // namespace

std::span<const Operation> setting_operations() { return kSettingOperations; }

}  // namespace qek::script
