#include <nlohmann/json.hpp>

#include <cmath>
#include <cstdio>
#include <memory>

#include "frontends/cli/map/commands.hpp"
#include "server/store/files/map_files.hpp"
#include "sim/aim.hpp"
#include "sim/world/query.hpp"

namespace qek::cli {
namespace {

using MapJson = nlohmann::ordered_json;

struct NodeCounts {
  int64_t empty = 0;
  int64_t solid = 0;
  int64_t deformed = 0;
  int64_t subdivided = 0;
};

void count_nodes(const Node& node, NodeCounts& counts) {
  switch (node.type()) {
    case NodeType::empty: ++counts.empty; break;
    case NodeType::solid: ++counts.solid; break;
    case NodeType::deformed: ++counts.deformed; break;
    case NodeType::subdivided:
      ++counts.subdivided;
      for (const Node& child : node.children()) count_nodes(child, counts);
  }
}

// 280 rather than 280.0.
MapJson plain_number(double value) {
  return value == std::floor(value) ? MapJson(static_cast<int64_t>(value)) : MapJson(value);
}

// 1.6 rather than 1.600000023841858.
MapJson plain_float(float value) { return plain_number(*parse_number(format_number(value))); }

MapJson plain_point(Vec3 v) { return {plain_float(v.x), plain_float(v.y), plain_float(v.z)}; }

MapJson plain_yaw(uint16_t yaw) { return plain_number(yaw * 360.0 / kFullTurn); }

MapJson zone_facts(const Zone& zone) {
  MapJson facts{{"kind", name_of(zone.kind)}};
  if (zone.has_box())
    facts["box"] = {{"min", plain_point(zone.box.min)}, {"max", plain_point(zone.box.max)}};
  if (zone.has_target()) facts["target"] = plain_point(zone.target);
  if (zone.turns) facts["yaw"] = plain_yaw(zone.yaw);
  if (!zone.text.empty()) facts["text"] = zone.text;
  return facts;
}

std::string count_zones(const Zones& zones) {
  std::array<int, kZoneKindNames.size()> counts{};
  for (const Zone& zone : zones) ++counts[static_cast<size_t>(zone.kind)];
  std::string text;
  for (size_t kind = 0; kind < counts.size(); ++kind) {
    if (counts[kind] > 0)
      text += concat(text.empty() ? "" : ", ", counts[kind], ' ', kZoneKindNames[kind]);
  }
  return text;
}

MapJson map_facts(const std::string& file, const Map& map) {
  NodeCounts nodes;
  count_nodes(map.world, nodes);
  const Box box = differing_box(map.world, {});
  const MapJson bounds{{"min", plain_point(box.min)}, {"max", plain_point(box.max)}};
  MapJson facts{{"file", file},
                {"bytes", kCmapHeaderBytes + map.world.cmap_bytes()},
                {"hash", format_hash(map.world.hash())},
                {"solid_volume", plain_number(solid_volume(map.world))},
                {"bounds", box.empty() ? MapJson() : bounds},
                {"nodes",
                 {{"solid", nodes.solid},
                  {"deformed", nodes.deformed},
                  {"empty", nodes.empty},
                  {"subdivided", nodes.subdivided}}},
                {"bots", map.bots},
                {"spawns", MapJson::array()}};
  for (const SpawnPoint& spawn : map.spawns) {
    facts["spawns"].push_back(
        {{"position", plain_point(spawn.position)}, {"yaw", plain_yaw(spawn.yaw)}});
  }
  for (const RuleInfo& rule : kRules) {
    facts["rules"][rule.name] = plain_float(map.rules.*rule.member);
  }
  facts["title"] = map.title;
  facts["zones"] = MapJson::array();
  for (const Zone& zone : map.zones) facts["zones"].push_back(zone_facts(zone));
  return facts;
}

void print_map_facts(const MapJson& facts, const Map& map) {
  const auto row = [](const char* label, const auto&... parts) {
    std::printf("%-14s%s\n", label, concat(parts...).c_str());
  };
  const MapJson& nodes = facts["nodes"];
  const MapJson& bounds = facts["bounds"];
  row("map", facts["file"].get<std::string>());
  if (!map.title.empty()) row("title", map.title);
  row("size", facts["bytes"].dump(), " bytes as a .cmap");
  row("hash", facts["hash"].get<std::string>());
  row("solid volume", facts["solid_volume"].dump());
  row("bounds",
      bounds.is_null() ? "none" : concat(bounds["min"].dump(), " to ", bounds["max"].dump()));
  row("nodes", nodes["solid"].dump(), " solid, ", nodes["deformed"].dump(), " deformed, ",
      nodes["empty"].dump(), " empty, ", nodes["subdivided"].dump(), " subdivided");
  row("spawns", map.spawns.size());
  if (!map.zones.empty()) row("zones", count_zones(map.zones));
  row("bots", map.bots);
  if (map.rules == Rules()) row("rules", "the defaults");
  for (const RuleInfo& rule : kRules) {
    const float value = map.rules.*rule.member;
    if (value != rule.standard) {
      row("rule", rule.name, ' ', value, " (default ", rule.standard, ')');
    }
  }
}

struct MapInfoArguments {
  std::string map;
  bool json = false;
};

Result<Exit> show_map_info(const MapInfoArguments& arguments) {
  const Result<Map> map = store::load_map_or_shipped(arguments.map);
  if (!map) return fail(map.error());
  const MapJson facts = map_facts(arguments.map, *map);
  if (arguments.json) {
    std::puts(facts.dump(-1, ' ', false, MapJson::error_handler_t::replace).c_str());
  } else {
    print_map_facts(facts, *map);
  }
  return Exit::fine;
}

}  // namespace

Subcommand map_info_command() {
  const auto arguments = std::make_shared<MapInfoArguments>();
  return {
      .name = "info",
      .help = "Show a map's size, volume, bounds, spawns, zones and rules.",
      .footer = "Example: qek map info maps/default.cmap --json",
      .options = {{"map", "A .cmap, a .qekmap, a script or a shipped map", &arguments->map, true},
                  {"--json", "Print one JSON object", &arguments->json}},
      .run = [arguments] { return show_map_info(*arguments); },
  };
}

}  // namespace qek::cli
