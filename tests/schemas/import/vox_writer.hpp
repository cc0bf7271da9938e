#pragma once

#include <glm/ext/vector_uint3_sized.hpp>

#include <array>
#include <map>
#include <string>
#include <utility>

#include "schemas/bytes.hpp"
#include "sim/math.hpp"

// Writes small MagicaVoxel files. The fuzzer's seeds come from here too.
namespace qek::test {

class VoxFile {
 public:
  using Dictionary = std::map<std::string, std::string>;
  using Voxel = std::array<uint8_t, 4>;  // x, y, z and a colour

  VoxFile& model(IVec3 size, const std::vector<Voxel>& voxels) {
    put({size.x, size.y, size.z});
    end_chunk("SIZE");
    put({static_cast<int>(voxels.size())});
    for (const Voxel& voxel : voxels) append_bytes(content_, voxel);
    return end_chunk("XYZI");
  }

  VoxFile& block(IVec3 size, uint8_t colour = 1) {
    std::vector<Voxel> voxels;
    for (int i = 0; i < size.x * size.y * size.z; ++i) {
      const glm::u8vec3 at(i % size.x, i / size.x % size.y, i / size.x / size.y);
      voxels.push_back({at.x, at.y, at.z, colour});
    }
    return model(size, voxels);
  }

  // From colour 1 on, as 0xRRGGBB.
  VoxFile& palette(std::vector<uint32_t> colours) {
    colours.resize(256);
    for (const uint32_t rgb : colours) append_number(content_, __builtin_bswap32(rgb << 8 | 0xFF));
    return end_chunk("RGBA");
  }

  VoxFile& transform(int id, int child, const Dictionary& frame = {}, const Dictionary& own = {},
                     int layer = 0) {
    begin_node(id, own);
    put({child, -1, layer, 1});
    put_dictionary(frame);
    return end_chunk("nTRN");
  }

  VoxFile& group(int id, const std::vector<int>& children) {
    begin_node(id, {});
    put({static_cast<int>(children.size())});
    put(children);
    return end_chunk("nGRP");
  }

  VoxFile& shape(int id, int model) {
    begin_node(id, {});
    put({1, model, 0});
    return end_chunk("nSHP");
  }

  VoxFile& hidden_layer(int id) {
    begin_node(id, {{"_hidden", "1"}});
    put({-1});
    return end_chunk("LAYR");
  }

  VoxFile& end_chunk(std::string_view id) {
    append_bytes(chunks_, bytes_of(id));
    append_number(chunks_, static_cast<uint32_t>(content_.size()));
    append_number(chunks_, uint32_t{0});
    append_bytes(chunks_, std::exchange(content_, {}));
    return *this;
  }

  Bytes bytes(int version = 150) const {
    Bytes file{'V', 'O', 'X', ' '};
    append_number(file, version);
    append_bytes(file, bytes_of("MAIN"));
    append_number(file, uint32_t{0});
    append_number(file, static_cast<uint32_t>(chunks_.size()));
    append_bytes(file, chunks_);
    return file;
  }

 private:
  void put(const std::vector<int>& numbers) {
    for (const int number : numbers) append_number(content_, number);
  }
  void put_dictionary(const Dictionary& dictionary) {
    put({static_cast<int>(dictionary.size())});
    for (const auto& entry : dictionary) {
      for (const std::string& text : {entry.first, entry.second}) {
        put({static_cast<int>(text.size())});
        append_bytes(content_, bytes_of(text));
      }
    }
  }
  void begin_node(int id, const Dictionary& attributes) {
    put({id});
    put_dictionary(attributes);
  }

  Bytes chunks_;
  Bytes content_;
};

// One model, placed twice and hidden twice, in a group that is turned a quarter about Z.
inline VoxFile vox_scene() {
  VoxFile file;
  file.model({4, 2, 2}, {{0, 0, 0, 1}, {3, 0, 0, 2}}).palette({0xFF0000, 0x0000FF});
  file.end_chunk("rOBJ").hidden_layer(5).shape(9, 0);
  file.transform(0, 1, {{"_r", "17"}, {"_t", "100 0 0"}}).group(1, {2, 3, 4, 5});
  file.transform(2, 9, {{"_t", "10 0 1"}}).transform(3, 9, {{"_r", "20"}, {"_t", "-10 5 1"}});
  file.transform(4, 9, {{"_t", "0 40 1"}}, {{"_hidden", "1"}});
  return file.transform(5, 9, {{"_t", "0 50 1"}}, {}, 5);
}

}  // namespace qek::test
