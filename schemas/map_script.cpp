#include "schemas/map_script.hpp"

#include <algorithm>
#include <numbers>

#include "schemas/file_kind.hpp"
#include "schemas/map_checks.hpp"
#include "schemas/script_line.hpp"
#include "sim/aim.hpp"
#include "sim/tools/ramp.hpp"

namespace qek {
namespace {

// Boxes are clamped to the world, so this only keeps the arithmetic in range.
constexpr int kFarthestCoordinate = 1'000'000;
constexpr int kMostDegrees = 3600;
// A later line may shrink the map again, so on the way it may pass the limit for a while.
constexpr uint32_t kMaxUnfinishedCmapBytes = 2 * kMaxCmapBytes;

struct ScriptRun {
  Map map;
  WorkBudget work;
  bool is_typed = false;  // by a person, and not written from a stored map
};

Box read_box(ScriptLine& line) {
  constexpr std::array kLowNames{"x0", "y0", "z0"};
  constexpr std::array kHighNames{"x1", "y1", "z1"};
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] = line.integer(kLowNames[axis], -kFarthestCoordinate, kFarthestCoordinate);
  }
  for (int axis = 0; axis < 3; ++axis) {
    box.max[axis] = line.integer(kHighNames[axis], -kFarthestCoordinate, kFarthestCoordinate);
    if (box.max[axis] <= box.min[axis]) {
      line.reject(concat("the box is empty: ", kHighNames[axis], " (", box.max[axis],
                         ") must be more than ", kLowNames[axis], " (", box.min[axis], ")"));
    }
  }
  return box;
}

uint8_t read_material(ScriptLine& line) {
  return static_cast<uint8_t>(line.integer("the material", 0, UINT8_MAX));
}

// No material, one for the whole cube, or one for each face.
Faces read_faces(ScriptLine& line) {
  if (line.words_left() == 0) return {};
  if (line.words_left() < kFaceCount) return all_faces(read_material(line));
  Faces faces{};
  for (uint8_t& material : faces) material = read_material(line);
  return faces;
}

void run_edit(ScriptRun& run, const RegionEdit& edit) {
  run.map.world = edited(run.map.world, edit, run.work);
}

Result<> run_build(ScriptLine& line, ScriptRun& run) {
  const Box box = read_box(line);
  const Faces faces = read_faces(line);
  return line.finish().map([&] {
    run_edit(run, {EditOp::build, box, faces[0]});
    for (int face = 1; face < kFaceCount; ++face) {
      if (faces[face] != faces[0]) run_edit(run, {EditOp::paint, box, faces[face], Face(face)});
    }
  });
}

Result<> run_carve(ScriptLine& line, ScriptRun& run) {
  const Box box = read_box(line);
  return line.finish().map([&] { run_edit(run, {EditOp::carve, box}); });
}

Result<> run_paint(ScriptLine& line, ScriptRun& run) {
  const Box box = read_box(line);
  const Face face = line.face("the face");
  const uint8_t material = read_material(line);
  return line.finish().map([&] { run_edit(run, {EditOp::paint, box, material, face}); });
}

Result<> run_ramp(ScriptLine& line, ScriptRun& run) {
  const bool hangs = line.take_last("ceiling");
  const Box box = read_box(line);
  const Ramp ramp{touched_cells(box), line.face("the direction"), read_faces(line), hangs};
  if (!Cube().box().contains(box)) line.reject("a ramp must lie inside the world");
  if (axis_of(ramp.towards) == 1) line.reject("a ramp rises towards +x, -x, +z or -z");
  if (ramp.rise() > ramp.run()) {
    line.reject(concat("the ramp rises ", ramp.rise(), " in ", ramp.run(),
                       ", and cubes cannot slope by more than 45 degrees"));
  }
  return line.finish().map([&] { run.map.world = with_ramp(run.map.world, ramp, run.work); });
}

constexpr std::array kAxisNames{"x", "y", "z"};

Result<> run_deformed(ScriptLine& line, ScriptRun& run) {
  Cube cube;
  for (int axis = 0; axis < 3; ++axis) {
    cube.min[axis] = line.integer(kAxisNames[axis], 0, kWorldSize - kCellSize);
  }
  cube.size = line.integer("the size", kCellSize, kWorldSize);
  if (!cube.is_aligned()) {
    line.reject("the size must be a power of two, and x, y and z multiples of it");
  }
  Corners corners{};
  for (int8_t& offset : corners) {
    offset = static_cast<int8_t>(line.integer("a corner offset", INT8_MIN, INT8_MAX));
  }
  const Patch patch{{{cube, Node::deformed(corners, read_faces(line))}}};
  return line.finish().map([&] { run.map.world = edited(run.map.world, patch, run.work); });
}

Result<> run_spawn(ScriptLine& line, ScriptRun& run) {
  SpawnPoint spawn;
  for (int axis = 0; axis < 3; ++axis) {
    spawn.position[axis] = static_cast<float>(line.number(kAxisNames[axis], 0, kWorldSize));
  }
  if (line.words_left() > 0) {
    const double degrees = line.number("the yaw", -kMostDegrees, kMostDegrees);
    spawn.yaw = aim_from_radians(degrees * std::numbers::pi / 180, 0).yaw;
  }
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
  if (const Result<> checked = check_typed_rule(rule, value); run.is_typed && !checked) {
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

struct ScriptOperation {
  std::string_view name;
  std::string_view arguments;
  Result<> (*run)(ScriptLine&, ScriptRun&);
  bool is_setting = false;
};

constexpr std::array<ScriptOperation, 8> kScriptOperations{{
    {"build", "x0 y0 z0 x1 y1 z1 [material]", run_build},
    {"carve", "x0 y0 z0 x1 y1 z1", run_carve},
    {"paint", "x0 y0 z0 x1 y1 z1 face material", run_paint},
    {"ramp", "x0 y0 z0 x1 y1 z1 direction [material] [ceiling]", run_ramp},
    {"deformed", "x y z size o0 o1 o2 o3 o4 o5 o6 o7 [material]", run_deformed},
    {"spawn", "x y z [yaw]", run_spawn, true},
    {"rule", "name value", run_rule, true},
    {"bots", "count [easy|normal|hard]", run_bots, true},
}};

Result<> run_script_line(std::string_view text, ScriptRun& run, bool settings_only) {
  if (text.find('\0') != std::string_view::npos) return fail("a NUL byte: this is not text");
  ScriptLine line(text);
  if (line.words_left() == 0) return {};
  const std::string name = line.word("the operation");
  std::string known;
  for (const ScriptOperation& operation : kScriptOperations) {
    if (settings_only && !operation.is_setting) continue;
    if (operation.name == name) {
      return operation.run(line, run).map_error([&](const std::string& why) {
        return concat(why, " (usage: ", name, ' ', operation.arguments, ')');
      });
    }
    known += concat(known.empty() ? "" : ", ", operation.name);
  }
  return fail(in_quotes(name), " is not one of ", known);
}

Result<> check_size(const Node& world, uint32_t limit) {
  if (kCmapHeaderBytes + world.cmap_bytes() <= limit) return {};
  return fail(describe(Refusal::map_too_large));
}

Result<Map> run_script_file(std::string_view file, ScriptRun run, bool settings_only) {
  if (const std::string_view kind = describe_file_kind(bytes_of(file)); !kind.empty()) {
    return fail("not a map", settings_only ? "'s settings" : " script", ": it is ", kind);
  }
  const std::string plain = plain_script_text(file);
  std::string_view text = plain;
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    Result<> done = run_script_line(line, run, settings_only);
    if (done && run.work.exceeded()) done = fail("the script takes too much work to run here");
    const uint32_t limit = text.empty() ? kMaxCmapBytes : kMaxUnfinishedCmapBytes;
    if (done) done = check_size(run.map.world, limit);
    if (!done) return fail("line ", number, ": ", done.error());
  }
  return std::move(run.map);
}

}  // namespace

Result<Map> run_map_script(std::string_view script, Map base, WorkBudget work) {
  return run_script_file(script, {std::move(base), work}, false);
}

Result<Map> run_typed_script(std::string_view script, Map base, WorkBudget work) {
  return run_script_file(script, {std::move(base), work, true}, false);
}

Result<Map> run_map_settings(std::string_view settings, Node world) {
  return run_script_file(settings, {Map{std::move(world)}}, true);
}

}  // namespace qek
