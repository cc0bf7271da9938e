#include "schemas/import/cube2/ogz.hpp"

#include <algorithm>
#include <bit>

#include "schemas/import/cube2/octree_reader.hpp"
#include "schemas/import/cube2/title.hpp"
#include "schemas/import/frame.hpp"
#include "sim/aim.hpp"

namespace qek::importer {
namespace {

constexpr int kInexorVersion = 40;
constexpr int kLargestWorld = 1 << 16;

struct OgzHeader {
  OgzVersion version;
  uint32_t world_size = 0, entities = 0, variables = 0, textures = 0;
};

Result<> check_version(std::string_view magic, int version) {
  constexpr std::string_view kKnown = ", and Qek reads OCTA 29 to 33, OCTA 40 and TMAP 1";
  constexpr std::pair<std::string_view, std::string_view> kRelatives[] = {
      {"PASM", "Platinum Arts Sandbox"},
      {"MAPZ", "Red Eclipse"},
      {"BFGZ", "Blood Frontier"},
      {"CUBE", "the first Cube"},
      {"ACMP", "AssaultCube"}};
  for (const auto& [their_magic, game] : kRelatives) {
    if (magic == their_magic) return fail("this is a map of ", game, " (", magic, ")", kKnown);
  }
  if (magic != "OCTA" && magic != "TMAP") return fail("this gzip file holds no Cube 2 map");
  const bool is_known = magic == "TMAP"
                            ? version == 1
                            : (version >= 29 && version <= 33) || version == kInexorVersion;
  if (!is_known) return fail("this map is ", magic, " version ", version, kKnown);
  return {};
}

Result<OgzHeader> read_header(ByteReader& in) {
  const std::string_view magic = text_of(in.take(4));
  OgzHeader header{{magic == "TMAP", in.read<int32_t>()}};
  if (in.overrun()) return header;
  if (const Result<> known = check_version(magic, header.version.number); !known) {
    return fail(known.error());
  }
  in.take(4);  // the header's size, which the engines ignore too
  header.world_size = in.read<uint32_t>();
  header.entities = in.read<uint32_t>();
  in.take(header.version.is_tesseract ? 8 : 12);  // counts of what follows the octree
  header.variables = in.read<uint32_t>();
  if (!header.version.is_up_to(29)) header.textures = in.read<uint32_t>();
  if (in.overrun()) return header;
  if (header.world_size < 2 || header.world_size > kLargestWorld ||
      std::popcount(header.world_size) != 1) {
    return fail("the map is damaged: its size, ", header.world_size,
                ", is not a power of two up to ", kLargestWorld);
  }
  return header;
}

// The title is the only variable of any use.
Result<std::string> read_variables(ByteReader& in, uint32_t count) {
  constexpr uint8_t kText = 2;
  std::string_view title;
  for (; count > 0 && !in.overrun(); --count) {
    const auto type = in.read<uint8_t>();
    const std::string_view name = text_of(in.take(in.read<uint16_t>()));
    if (type > kText) return fail("the map is damaged: a variable has the unknown type ", type);
    const ByteView value = in.take(type == kText ? in.read<uint16_t>() : 4);
    if (type == kText && name == "maptitle") title = text_of(value);
  }
  return plain_title(title);
}

// How a game numbers its entities. Those below 8 are the engine's.
struct Numbering {
  int last_pickup = -1, teleport = -1, destination = -1, pad = -1, base = -1, flag = -1;

  EntityKind kind_of(int type) const {
    if (type >= 1 && type <= 3) return EntityKind(type);
    if (type >= 8 && type <= last_pickup) return EntityKind::pickup;
    if (type == teleport) return EntityKind::teleport;
    if (type == destination) return EntityKind::destination;
    if (type == pad) return EntityKind::pad;
    return type == base || type == flag ? EntityKind::objective : EntityKind::other;
  }
};

std::optional<Numbering> numbering_of(std::string_view game, OgzVersion version) {
  if (version.is_tesseract) {
    return game == "Tesseract" ? std::optional(Numbering{-1, 9, 10, 11, -1, 12}) : std::nullopt;
  }
  if (game != "fps") return std::nullopt;
  return version.number == kInexorVersion ? Numbering{21, 22, 23, 26, 27, 33}
                                          : Numbering{18, 19, 20, 23, 24, 30};
}

Entity read_entity(ByteReader& in, const Numbering& numbering, OgzVersion version) {
  const Vec3 position{in.read<float>(), in.read<float>(), in.read<float>()};
  std::array<int16_t, 5> attributes{};
  for (int16_t& attribute : attributes) attribute = in.read<int16_t>();
  Entity entity{numbering.kind_of(in.read<uint8_t>()), swap_y_and_z(position)};
  in.take(1);
  // Version 31 turned every yaw round.
  const int degrees = (version.is_up_to(30) ? 0 : 180) - attributes[0];
  entity.yaw = static_cast<uint16_t>(((degrees % 360 + 360) * kFullTurn + 180) / 360);
  entity.tag = attributes[entity.kind == EntityKind::destination ? 1 : 0];
  entity.push =
      Vec3(static_cast<int8_t>(attributes[2]), attributes[0], static_cast<int8_t>(attributes[1])) *
      Vec3(10, 12.5F, 10);
  return entity;
}

Result<> read_entities(ByteReader& in, const OgzHeader& header, Ogz& ogz) {
  const std::string_view game = text_of(in.take(in.read<uint8_t>()));
  in.take(1);
  const auto extra_bytes = in.read<uint16_t>();
  in.take(in.read<uint16_t>());                     // the game's own data
  in.take(sizeof(uint16_t) * in.read<uint16_t>());  // the textures that were used last
  const std::optional<Numbering> numbering = numbering_of(game, header.version);
  if (!numbering) ogz.unknown_game = in_quotes(game);
  if (header.entities > kMaxOgzEntities) {
    return fail("the map has ", header.entities, " entities, and the limit is ", kMaxOgzEntities);
  }
  for (uint32_t left = header.entities; left > 0 && !in.overrun(); --left) {
    ogz.entities.push_back(read_entity(in, numbering.value_or(Numbering{}), header.version));
    in.take(extra_bytes);
  }
  return {};
}

void skip_texture_changes(ByteReader& in, int32_t changes, OgzVersion version) {
  constexpr std::array<uint8_t, 11> kBytes{0, 4, 4, 8, 8, 4, 8, 12, 0, 16, 4};
  constexpr size_t kSauerbratenChanges = 8;
  for (int left = (changes & 1) != 0 ? in.read<uint16_t>() : 0; left > 0 && !in.overrun(); --left) {
    in.take(in.read<uint16_t>() + 4 * sizeof(float));  // a shader's parameter
  }
  for (size_t bit = 0; bit < (version.is_tesseract ? kBytes.size() : kSauerbratenChanges); ++bit) {
    if ((changes >> bit & 1) != 0) in.take(kBytes[bit]);
  }
}

// A texture may be another one turned, scaled or tinted.
std::vector<uint16_t> read_images(ByteReader& in, const OgzHeader& header) {
  std::vector<uint16_t> images(size_t{UINT16_MAX} + 1);
  for (size_t i = 0; i < images.size(); ++i) images[i] = static_cast<uint16_t>(i);
  for (int64_t next = 0; next < header.textures && !in.overrun();) {
    const auto changes = in.read<int32_t>();
    if (changes < 0) {
      next -= changes;
      continue;
    }
    const auto original = in.read<uint32_t>();
    if (original < next && next <= UINT16_MAX) images[next] = images[original];
    skip_texture_changes(in, changes, header.version);
    ++next;
  }
  return images;
}

}  // namespace

std::array<IVec3, 8> OgzNode::corners() const {
  std::array<IVec3, 8> corners{};
  for (int corner = 0; corner < 8; ++corner) {
    const IVec3 side = swap_y_and_z(corner >> IVec3(0, 1, 2) & 1);
    IVec3 point;
    for (int axis = 0; axis < 3; ++axis) {
      const uint8_t edge = edges[4 * axis + side[(axis + 1) % 3] + 2 * side[(axis + 2) % 3]];
      point[axis] = side[axis] == 0 ? edge & 0xF : edge >> 4;
    }
    corners[corner] = swap_y_and_z(point);
  }
  return corners;
}

std::optional<OgzPlace> Ogz::leaf_at(Vec3 point) const {
  OgzPlace place = root();
  if (!holds(place.cube.box(), point)) return std::nullopt;
  const IVec3 cell(point);
  while (nodes[place.index].type == NodeType::subdivided) {
    const IVec3 side(glm::greaterThanEqual(cell, place.cube.min + place.cube.size / 2));
    place = child(place, side.x + 2 * side.y + 4 * side.z);
  }
  return place;
}

Result<Ogz> read_ogz(ByteView plain) {
  ByteReader in(plain);
  const auto cut_short = [](std::string_view part) {
    return fail("the map is cut short, in its ", part);
  };
  const Result<OgzHeader> header = read_header(in);
  if (in.overrun()) return cut_short("header");
  if (!header) return fail(header.error());
  const Result<std::string> title = read_variables(in, header->variables);
  if (in.overrun()) return cut_short("variables");
  if (!title) return fail(title.error());

  const auto [is_tesseract, number] = header->version;
  Ogz ogz{.format = concat(is_tesseract ? "Tesseract, TMAP " : "Cube 2, OCTA ", number),
          .title = *title,
          .size = static_cast<int>(header->world_size)};
  const Result<> entities = read_entities(in, *header, ogz);
  if (in.overrun()) return cut_short("entities");
  if (!entities) return fail(entities.error());
  ogz.images = read_images(in, *header);
  if (in.overrun()) return cut_short("textures");
  Result<std::vector<OgzNode>> nodes = read_octree(in, header->version, ogz.size);
  if (in.overrun()) return cut_short("octree");
  if (!nodes) return fail(nodes.error());
  ogz.nodes = std::move(*nodes);
  return ogz;
}

Box layer_beyond(const Box& box, Face face) {
  const int axis = axis_of(face);
  Box layer = box;
  layer.min[axis] = is_positive(face) ? box.max[axis] : box.min[axis] - 1;
  layer.max[axis] = layer.min[axis] + 1;
  return layer;
}

}  // namespace qek::importer
