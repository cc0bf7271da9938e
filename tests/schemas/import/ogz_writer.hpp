#pragma once

#include <algorithm>

#include "schemas/crc32.hpp"
#include "schemas/import/gzip.hpp"
#include "sim/world/space.hpp"

// Writes small Cube 2 maps, in Cube's coordinates: Z is up. The fuzzer's seeds come from here too.
namespace qek::test {

// With stored blocks, which any inflater reads.
inline Bytes gzipped(ByteView plain) {
  Bytes file{0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 3};
  ByteView rest = plain;
  do {
    const auto size = static_cast<uint16_t>(std::min<size_t>(rest.size(), UINT16_MAX));
    file.push_back(size == rest.size() ? 1 : 0);
    append_number(file, size);
    append_number(file, static_cast<uint16_t>(~size));
    append_bytes(file, rest.first(size));
    rest = rest.subspan(size);
  } while (!rest.empty());
  append_number(file, crc32_of(plain));
  append_number(file, static_cast<uint32_t>(plain.size()));
  return file;
}

using Edges = std::array<uint8_t, 12>;

struct OgzBlock {
  enum Code : uint8_t { empty = 1, solid, deformed };
  // As from version 33.
  enum Material : uint16_t {
    air = 0,
    water = 1 << 2,
    lava = 2 << 2,
    glass = 3 << 2,
    noclip = 1 << 5,
    clip = 2 << 5,
    death = 1 << 8
  };

  Box box;  // one aligned cube, if it is deformed
  Code code = solid;
  Material material = air;
  std::array<uint16_t, 6> textures{2, 2, 2, 2, 2, 3};
  Edges edges{};
};

struct OgzEntity {
  enum Type : uint8_t { model = 2, start = 3, teleport = 19, destination = 20, pad = 23 };

  Type type = start;  // as in Sauerbraten
  Vec3 position{0};
  std::array<int16_t, 5> attributes{};
};

struct OgzFile {
  std::string magic = "OCTA";
  int version = 33;
  int size = 1024;
  std::string title;
  std::vector<OgzEntity> entities;
  std::vector<OgzBlock> blocks;  // a later one replaces an earlier
  bool is_lit = false;           // has all that an importer must skip

  Bytes plain() const;
  Bytes packed() const { return gzipped(plain()); }
};

class OgzWriter {
 public:
  explicit OgzWriter(const OgzFile& file) : file_(file) {}

  Bytes write() {
    append_bytes(out_, bytes_of(file_.magic));
    put<int32_t>({file_.version, 40, file_.size, static_cast<int>(file_.entities.size()), 0, 0});
    if (!is_tesseract()) put<int32_t>({0});
    put<int32_t>({2});
    if (!is_up_to(29)) put<int32_t>({5});
    put<uint8_t>({1});
    put_text("fog");
    put<float>({1});
    put<uint8_t>({2});
    put_text("maptitle");
    put_text(file_.title);
    const std::string_view game = is_tesseract() ? "Tesseract" : "fps";
    out_.push_back(game.size());
    append_bytes(out_, bytes_of(game));
    put<uint8_t>({0});
    put<uint16_t>({3, 2, 0xEEEE, 1, 0xEEEE});  // bytes per entity, game data, recent textures
    for (const OgzEntity& entity : file_.entities) put_entity(entity);
    if (!is_up_to(29)) put_textures();
    put_children({IVec3(0), file_.size});
    return out_;
  }

 private:
  bool is_tesseract() const { return file_.magic == "TMAP"; }
  bool is_up_to(int version) const { return !is_tesseract() && file_.version <= version; }

  template <class Number>
  void put(std::initializer_list<Number> numbers) {
    for (const Number number : numbers) append_number(out_, number);
  }
  void put_text(std::string_view text) {
    append_number(out_, static_cast<uint16_t>(text.size()));
    append_bytes(out_, bytes_of(text));
  }
  // No node starts with such a byte, so a reader that loses its place fails.
  void pad(size_t bytes) { out_.insert(out_.end(), bytes, 0xFF); }

  void put_entity(const OgzEntity& entity) {
    put<float>({entity.position.x, entity.position.y, entity.position.z});
    for (const int16_t attribute : entity.attributes) append_number(out_, attribute);
    int type = entity.type;
    if (type >= OgzEntity::teleport && file_.version == 40) type += 3;
    if (type >= OgzEntity::teleport && is_tesseract()) type = std::min(type - 10, 11);
    out_.push_back(type);
    pad(4);
  }

  // Four plain ones, and a variant of texture 2 with every change.
  void put_textures() {
    put<int32_t>({-4, is_tesseract() ? 0x6FF : 0xFF, 2});
    put<uint16_t>({1});
    put_text("glow");
    pad(16 + 48 + (is_tesseract() ? 20 : 0));
  }

  void put_children(const Cube& cube) {
    for (int child = 0; child < 8; ++child) put_node(cube.child(child));
  }

  void put_node(const Cube& cube) {
    const auto last =
        std::find_if(file_.blocks.rbegin(), file_.blocks.rend(),
                     [&](const OgzBlock& each) { return each.box.overlaps(cube.box()); });
    if (last == file_.blocks.rend()) return put_leaf({{}, OgzBlock::empty});
    if (last->box.contains(cube.box())) return put_leaf(*last);
    const bool has_detail_level = file_.is_lit && is_up_to(31);
    out_.push_back(has_detail_level ? 4 : 0);
    if (has_detail_level) out_.insert(out_.end(), 13, 0);
    put_children(cube);
  }

  void put_leaf(const OgzBlock& block) {
    const int bits = block.material;
    const auto old_material =
        static_cast<uint8_t>((bits >> 2 & 7) | (bits >> 5 & 3) << 3 | bits >> 8 << 5);
    const int lit_flags = is_up_to(31) ? 0x80 : 0xA0;
    out_.push_back(block.code | (file_.is_lit ? lit_flags : 0) | (is_up_to(31) ? 0 : 0x40));
    if (block.code == OgzBlock::deformed) append_bytes(out_, block.edges);
    for (const uint16_t texture : block.textures) append_number(out_, texture);
    if (is_up_to(31)) out_.push_back(file_.is_lit ? 0xC3 : 0x80);
    if (is_up_to(32)) {
      out_.push_back(old_material);
    } else {
      put<uint16_t>({block.material});
    }
    if (file_.is_lit) is_up_to(31) ? put_old_surfaces() : put_surfaces();
  }

  // Two with normals, of which the first has a second layer; then two merges.
  void put_old_surfaces() {
    for (const uint8_t layer : {2, 0}) {
      pad(15);
      out_.push_back(layer);
      pad(12);
    }
    pad(16);
    put<uint8_t>({0x85, 0x05});
    pad(16);
  }

  // A rectangle in two layers, a pentagon in two, and a face with no vertices.
  void put_surfaces() {
    struct Surface {
      uint8_t flags, count, positions, lighting, normals;
    };
    put<uint8_t>({0x01, 0x0B, 18});
    for (const Surface& surface : {Surface{0xCF, 0x84, 8, 16, 2}, Surface{0xC7, 0x85, 20, 40, 10},
                                   Surface{0xCC, 0x20, 0, 0, 0}}) {
      if (!is_tesseract()) pad(2);
      put<uint8_t>({surface.flags, surface.count});
      pad(surface.positions + (is_tesseract() ? 0 : surface.lighting) + surface.normals);
    }
  }

  const OgzFile& file_;
  Bytes out_;
};

inline Bytes OgzFile::plain() const { return OgzWriter(*this).write(); }

// The edges of a cube whose corner (i, j, k) is at `place(corner)`, in eighths.
Edges edges_of(auto&& place) {
  Edges edges{};
  for (int index = 0; index < 8; ++index) {
    const IVec3 corner(index & 1, index >> 1 & 1, index >> 2);
    const IVec3 point = place(corner);
    edges[0 + corner.y + 2 * corner.z] |= point.x << 4 * corner.x;
    edges[4 + corner.z + 2 * corner.x] |= point.y << 4 * corner.y;
    edges[8 + corner.x + 2 * corner.y] |= point.z << 4 * corner.z;
  }
  return edges;
}

inline OgzBlock deformed_block(IVec3 corner, int size, auto&& place) {
  return {.box = {corner, corner + size}, .code = OgzBlock::deformed, .edges = edges_of(place)};
}

// A floor from 256 to 640 each way, whose top is at 512, and two starts.
inline OgzFile ogz_yard() {
  return {.entities = {{OgzEntity::start, {288, 288, 516}}, {OgzEntity::start, {608, 608, 516}}},
          .blocks = {{{{256, 256, 448}, {640, 640, 512}}}}};
}

// The yard, with one of everything.
inline OgzFile furnished_ogz_yard() {
  OgzFile file = ogz_yard();
  file.title = "Yard by Ann";
  file.blocks.insert(file.blocks.end(),
                     {{{{256, 576, 496}, {320, 640, 512}}, OgzBlock::empty, OgzBlock::lava},
                      {{{512, 256, 512}, {576, 320, 576}}, OgzBlock::empty, OgzBlock::glass},
                      {{{576, 256, 512}, {640, 320, 576}}, OgzBlock::solid, OgzBlock::noclip},
                      deformed_block({384, 256, 512}, 32, [](IVec3 c) {
                        return IVec3(c.x * (8 - 4 * c.y), 8 * c.y, c.z * (8 - c.x));
                      })});
  file.entities.insert(file.entities.end(), {{OgzEntity::teleport, {448, 600, 516}, {7}},
                                             {OgzEntity::destination, {448, 400, 516}, {0, 7}},
                                             {OgzEntity::pad, {352, 448, 512}, {20, 0, 20}}});
  return file;
}

}  // namespace qek::test
