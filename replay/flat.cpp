#include "replay/flat.hpp"

#include "schemas/cmap.hpp"

namespace qek::replay {
namespace {

using FlatSpawns = flatbuffers::Vector<const fb::SpawnPoint*>;
using FlatZones = flatbuffers::Vector<flatbuffers::Offset<fb::Zone>>;

fb::IVec3 flat_point(IVec3 v) { return {v.x, v.y, v.z}; }
IVec3 point_from(const fb::IVec3& v) { return {v.x(), v.y(), v.z()}; }

flatbuffers::Offset<FlatSpawns> flat_spawns(Builder& builder, std::span<const SpawnPoint> spawns) {
  std::vector<fb::SpawnPoint> flat;
  for (const SpawnPoint& spawn : spawns) flat.emplace_back(to_flat(spawn.position), spawn.yaw);
  return builder.CreateVectorOfStructs(flat);
}

std::vector<SpawnPoint> spawns_from(const FlatSpawns& flat) {
  std::vector<SpawnPoint> spawns;
  for (const auto* spawn : flat) spawns.push_back({from_flat(spawn->position()), spawn->yaw()});
  return spawns;
}

flatbuffers::Offset<flatbuffers::String> flat_text(Builder& builder, const std::string& text) {
  return text.empty() ? 0 : builder.CreateString(text);
}

flatbuffers::Offset<FlatZones> flat_zones(Builder& builder, std::span<const Zone> zones) {
  std::vector<flatbuffers::Offset<fb::Zone>> flat;
  for (const auto& [kind, box, target, turns, yaw, text] : zones) {
    const fb::IVec3 min = flat_point(box.min);
    const fb::IVec3 max = flat_point(box.max);
    const fb::Vec3 point = to_flat(target);
    flat.push_back(
        fb::CreateZone(builder, static_cast<uint8_t>(kind), &min, &max, &point,
                       turns ? flatbuffers::Optional<uint16_t>(yaw) : flatbuffers::nullopt,
                       flat_text(builder, text)));
  }
  return builder.CreateVector(flat);
}

std::vector<Zone> zones_from(const FlatZones& flat) {
  std::vector<Zone> zones;
  for (const fb::Zone* zone : flat) {
    zones.push_back({ZoneKind(zone->kind()),
                     {point_from(*zone->min()), point_from(*zone->max())},
                     from_flat(*zone->target()),
                     zone->yaw().has_value(),
                     zone->yaw().value_or(0),
                     flatbuffers::GetString(zone->text())});
  }
  return zones;
}

}  // namespace

flatbuffers::Offset<fb::Map> to_flat(Builder& builder, const Map& map, int sim_version) {
  const auto& [world, spawns, rules, bots, bot_skill, title, zones] =
      map;  // so that none is forgotten
  std::vector<float> values;
  for_each_field<Rules>(sim_version, [&values, &all = rules](const char* /*name*/, auto rule) {
    values.push_back(all.*rule);
  });
  const auto flat_world = builder.CreateVector(encode_cmap(world));
  const auto flat_points = flat_spawns(builder, spawns);
  const auto flat_rules = builder.CreateVector(values);
  const auto flat_title = flat_text(builder, title);
  const auto flat_list = zones.empty() ? 0 : flat_zones(builder, zones.list());
  return fb::CreateMap(builder, flat_world, flat_points, flat_rules, bots, bot_skill, flat_title,
                       flat_list);
}

flatbuffers::Offset<fb::Patch> to_flat(Builder& builder, const Patch& patch) {
  std::vector<fb::Cube> cubes;
  Bytes nodes;
  for (const PatchCube& part : patch.cubes) {
    cubes.emplace_back(flat_point(part.cube.min), part.cube.size);
    append_node(nodes, part.node);
  }
  return fb::CreatePatchDirect(builder, &cubes, &nodes);
}

flatbuffers::Offset<fb::MapChange> to_flat(Builder& builder, const MapChange& change) {
  const auto wrap = [&]<class Table>(flatbuffers::Offset<Table> table) {
    return fb::CreateMapChange(builder, fb::ChangeTraits<Table>::enum_value, table.Union());
  };
  const Overloaded write{
      [&](const RegionEdit& edit) {
        const fb::IVec3 min = flat_point(edit.box.min);
        const fb::IVec3 max = flat_point(edit.box.max);
        return wrap(fb::CreateRegionEdit(builder, static_cast<uint8_t>(edit.op), &min, &max,
                                         edit.material, static_cast<uint8_t>(edit.face)));
      },
      [&](const Patch& patch) { return wrap(to_flat(builder, patch)); },
      [&](const SetRule& set) { return wrap(fb::CreateSetRule(builder, set.rule, set.value)); },
      [&](const SetBots& set) { return wrap(fb::CreateSetBots(builder, set.count, set.skill)); },
      [&](const SetTitle& set) {
        return wrap(fb::CreateSetTitle(builder, builder.CreateString(set.title)));
      },
      [&](const SpliceZones& splice) {
        return wrap(fb::CreateSpliceZones(builder, splice.index, splice.removed,
                                          flat_zones(builder, splice.added)));
      },
      [&](const SetSpawns& set) {
        return wrap(fb::CreateSetSpawns(builder, flat_spawns(builder, set.spawns)));
      }};
  return std::visit(write, change);
}

Result<Map> from_flat(const fb::Map& map) {
  Result<Node> world = decode_cmap(bytes_in(map.world()));
  if (!world) return fail(world.error());
  Map result{.world = std::move(*world),
             .spawns = spawns_from(*map.spawns()),
             .bots = map.bots(),
             .bot_skill = map.bot_skill(),
             .title = flatbuffers::GetString(map.title())};
  if (map.zones() != nullptr) {
    if (map.zones()->size() > kMaxZones) return fail("the map has too many zones");
    result.zones = Zones(zones_from(*map.zones()));
  }
  if (map.rules()->size() > kRules.size()) return fail("the map has rules from a newer build");
  for (uint32_t rule = 0; rule < map.rules()->size(); ++rule) {
    result.rules.*kRules[rule].member = map.rules()->Get(rule);
  }
  if (!is_well_formed(result)) return fail("the map holds a number that is out of range");
  return result;
}

Result<Patch> from_flat(const fb::Patch& patch) {
  Patch result;
  ByteReader nodes(bytes_in(patch.nodes()));
  for (const fb::Cube* cube : *patch.cubes()) {
    Result<Node> node = read_node(nodes, std::min(cube->size(), kWorldSize));
    if (!node) return fail(node.error());
    result.cubes.push_back({{point_from(cube->min()), cube->size()}, std::move(*node)});
  }
  return result;
}

Result<MapChange> from_flat(const fb::MapChange& change) {
  if (const auto* edit = change.change_as_RegionEdit()) {
    const Box box{point_from(*edit->min()), point_from(*edit->max())};
    return RegionEdit{EditOp(edit->op()), box, edit->material(), Face(edit->face())};
  }
  if (const auto* patch = change.change_as_Patch()) return from_flat(*patch);
  if (const auto* set = change.change_as_SetRule()) {
    return SetRule{set->rule(), set->value().value_or(0)};
  }
  if (const auto* set = change.change_as_SetSpawns()) return SetSpawns{spawns_from(*set->spawns())};
  if (const auto* set = change.change_as_SetBots()) return SetBots{set->count(), set->skill()};
  if (const auto* set = change.change_as_SetTitle()) return SetTitle{set->title()->str()};
  if (const auto* splice = change.change_as_SpliceZones()) {
    return SpliceZones{splice->index(), splice->removed(), zones_from(*splice->added())};
  }
  return fail("a change to the map is of an unknown kind");
}

}  // namespace qek::replay
