#pragma once

#include <array>
#include <bit>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/world/space.hpp"

namespace qek {

inline constexpr size_t kMaxZones = 1024;  // signs among them
inline constexpr size_t kMaxMapTextBytes = 480;

// Files and packets know a kind by its number, so new ones go at the end.
enum class ZoneKind : uint8_t { start, checkpoint, finish, reset, teleport, pad, sign };
inline constexpr std::array<std::string_view, 7> kZoneKindNames{
    "start", "checkpoint", "finish", "reset", "teleport", "pad", "sign"};

inline std::string_view name_of(ZoneKind kind) {
  const auto index = static_cast<size_t>(kind);
  return index < kZoneKindNames.size() ? kZoneKindNames[index] : "unknown";
}

// The simulation version that introduced it.
int first_version_with(ZoneKind kind);

// What a kind has no use for keeps its default.
struct Zone {
  ZoneKind kind = ZoneKind::start;
  Box box;             // of all but a sign
  Vec3 target{0};      // where a teleport or a pad leads, or a sign stands
  bool turns = false;  // a teleport, to `yaw`
  uint16_t yaw = 0;
  std::string text;  // of a sign

  bool has_box() const { return kind != ZoneKind::sign; }
  bool has_target() const {
    return kind == ZoneKind::teleport || kind == ZoneKind::pad || !has_box();
  }
  bool moves_players() const {
    return kind == ZoneKind::reset || kind == ZoneKind::teleport || kind == ZoneKind::pad;
  }

  bool operator==(const Zone&) const = default;
  static void list_fields(auto&& field) {
    field("kind", &Zone::kind);
    field("box", &Zone::box);
    field("target", &Zone::target);
    field("turns", &Zone::turns);
    field("yaw", &Zone::yaw);
    field("text", &Zone::text);
  }
};

bool is_well_formed(const Zone& zone);

// Whether a title or a sign fits on a line of a script: short, with no control character, and no
// space at either end.
bool is_map_text(std::string_view text);

// A map's zones, in order. Like a world, they are immutable, shared by copies, and know their hash.
class Zones {
 public:
  Zones() = default;
  explicit Zones(std::vector<Zone> list);

  const std::vector<Zone>& list() const;
  auto begin() const { return list().begin(); }
  auto end() const { return list().end(); }
  const Zone& operator[](size_t index) const { return list()[index]; }
  size_t size() const { return list().size(); }
  bool empty() const { return shared_ == nullptr; }

  bool has_start() const { return shared_ && shared_->has_start; }
  std::span<const Box> checkpoints() const {
    return shared_ ? shared_->checkpoints : std::span<const Box>();
  }

  // Calls `visit(zone)`, in order, for each whose box overlaps this one, and for a few near it.
  void for_each_near(Vec3 min, Vec3 max, auto&& visit) const;

  uint64_t hash() const { return shared_ ? shared_->hash : 0; }
  bool operator==(const Zones& other) const { return hash() == other.hash(); }

 private:
  static constexpr int kSlabSize = 32;
  static constexpr int kSlabs = kWorldSize / kSlabSize;

  // A bit for each of 64 zones, for each slab of the world along each axis.
  struct Group {
    using Bits = std::array<std::array<uint64_t, kSlabs>, 3>;
    Bits begun{};    // by the end of the slab
    Bits unended{};  // at its start
  };
  struct Shared {
    std::vector<Zone> list;
    std::vector<Box> checkpoints;
    std::vector<Group> groups;
    uint64_t hash = 0;
    bool has_start = false;
  };

  std::shared_ptr<const Shared> shared_;
};

void Zones::for_each_near(Vec3 min, Vec3 max, auto&& visit) const {
  if (empty()) return;
  const auto slab_of = [](Vec3 point) {
    return IVec3(glm::clamp(point / float{kSlabSize}, Vec3(0), Vec3(kSlabs - 1)));
  };
  const IVec3 first = slab_of(min);
  const IVec3 last = slab_of(max);
  size_t offset = 0;
  for (const Group& group : shared_->groups) {
    uint64_t near = ~uint64_t{0};
    for (int axis = 0; axis < 3; ++axis) {
      near &= group.begun[axis][last[axis]] & group.unended[axis][first[axis]];
    }
    for (; near != 0; near &= near - 1) visit(shared_->list[offset + std::countr_zero(near)]);
    offset += 64;
  }
}

}  // namespace qek
