#include "schemas/import/vox/vox.hpp"

#include "schemas/import/vox/scene_graph.hpp"

namespace qek::importer {
namespace {

constexpr int kLargestModel = 1 << 16;

// The palette of a file without one: a cube of six levels less black, then ramps of red, green,
// blue and grey through the levels that the cube skips.
std::array<uint32_t, 256> default_colours() {
  std::array<uint32_t, 256> colours{};
  size_t next = 1;
  for (uint32_t index = 6 * 6 * 6 - 1; index > 0; --index) {
    colours[next++] = 0x33 * (index / 36 << 16 | index / 6 % 6 << 8 | index % 6);
  }
  for (const uint32_t channels : {0x110000, 0x001100, 0x000011, 0x111111}) {
    for (uint32_t level = 14; level > 0; --level) {
      if (level % 3 != 0) colours[next++] = channels * level;
    }
  }
  return colours;
}

struct Chunk {
  std::string_view id;
  ByteView content;
  ByteView children;
};

Chunk read_chunk(ByteReader& in) {
  const std::string_view id = text_of(in.take(4));
  const auto content_bytes = in.read<uint32_t>();
  const auto children_bytes = in.read<uint32_t>();
  return {id, in.take(content_bytes), in.take(children_bytes)};
}

struct VoxContents {
  Vox vox;
  std::vector<Model> models;
  std::optional<IVec3> size;  // of the model that comes next
  SceneGraph graph;

  Result<> read(std::string_view id, ByteReader& in) {
    if (id == "SIZE") {
      size = IVec3{in.read<int32_t>(), in.read<int32_t>(), in.read<int32_t>()};
      if (glm::clamp(*size, 0, kLargestModel) != *size) {
        return fail("the file is damaged: a model has an impossible size");
      }
    } else if (id == "XYZI") {
      if (!size) return fail("the file is damaged: a model has no SIZE chunk");
      const size_t voxels = std::min<size_t>(in.read<uint32_t>(), in.remaining() + 1);
      models.push_back({*size, in.take(4 * voxels)});
    } else if (id == "RGBA") {
      for (size_t colour = 1; colour < vox.colours.size(); ++colour) {
        vox.colours[colour] = __builtin_bswap32(in.read<uint32_t>()) >> 8;
      }
    }
    return graph.read_chunk(id, in);
  }
};

}  // namespace

Result<Vox> read_vox(ByteView file) {
  ByteReader header(file);
  header.take(kVoxMagic.size());
  const auto version = header.read<int32_t>();
  if (!header.overrun() && version != 150 && version != 200) {
    return fail("this is MagicaVoxel's version ", version, ", and Qek reads versions 150 and 200");
  }
  const Chunk main = read_chunk(header);
  if (header.overrun()) return fail("the file is cut short");
  if (main.id != "MAIN") return fail("the file is damaged: it has no MAIN chunk");

  VoxContents contents{{version, default_colours()}};
  for (ByteReader chunks(main.children); chunks.remaining() > 0;) {
    const Chunk chunk = read_chunk(chunks);
    ByteReader in(chunk.content);
    const Result<> read = contents.read(chunk.id, in);
    if (chunks.overrun() || in.overrun()) {
      return fail("the file is cut short, in its chunk ", in_quotes(chunk.id));
    }
    if (!read) return fail(read.error());
  }
  if (contents.models.empty()) return fail("the file has no models");
  contents.vox.models = contents.models.size();
  return contents.graph.place(contents.models, contents.vox).map([&] {
    return std::move(contents.vox);
  });
}

}  // namespace qek::importer
