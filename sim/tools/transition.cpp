#include "sim/tools/transition.hpp"

#include <algorithm>

#include "sim/world/split.hpp"
#include "sim/zones/splice.hpp"

namespace qek {
namespace {

// The rules are settings 0 and up, and these follow.
constexpr size_t kSpawns = kRules.size();
constexpr size_t kZones = kSpawns + 1;
constexpr size_t kTitle = kZones + 1;
constexpr size_t kBots = kTitle + 1;
constexpr size_t kSettingCount = kBots + 1;

// A subtree up to this size goes into a patch in one step. That step takes at most half a change's
// nodes, so a patch is closed once it has the other half.
constexpr uint32_t kMostBytesPerStep = 4 << 10;
constexpr int64_t kNodesThatFillAPatch = Transition::kMostNodesPerChange / 2;

constexpr uint32_t cells_in(int size) {
  const auto across = static_cast<uint32_t>(size / kCellSize);
  return across * across * across;
}

// `now` without what only `from` has, and with what only `to` has. Checkpoints count in order, so
// each addition goes behind the item that it follows in `to`.
template <class Item>
std::vector<Item> merged_list(std::vector<Item> now, const std::vector<Item>& from,
                              const std::vector<Item>& to, size_t max_size) {
  if (now == from) return to;
  if (from == to) return now;
  const auto count = [](const std::vector<Item>& list, const Item& item) {
    return std::count(list.begin(), list.end(), item);
  };
  std::vector<Item> added;
  std::vector<Item> removed = from;
  for (const Item& item : to) {
    const auto found = std::find(removed.begin(), removed.end(), item);
    if (found == removed.end()) added.push_back(item);
    if (found != removed.end()) removed.erase(found);
  }
  for (const Item& item : removed) {
    const auto found = std::find(now.begin(), now.end(), item);
    if (found != now.end() && count(now, item) > count(to, item)) now.erase(found);
  }
  for (const Item& item : added) {
    if (now.size() >= max_size || count(now, item) >= count(to, item)) continue;
    const auto in_to = std::find(to.begin(), to.end(), item);
    const auto previous =
        std::find_first_of(std::make_reverse_iterator(in_to), to.rend(), now.begin(), now.end());
    const auto place =
        previous == to.rend() ? now.begin() : std::find(now.begin(), now.end(), *previous) + 1;
    now.insert(place, item);
  }
  return now;
}

// Walks the three worlds from `next_cell` on, until it has gathered one patch.
struct PatchGatherer {
  uint32_t next_cell = 0;
  bool is_shrinking = false;
  Patch patch;
  int64_t nodes = 0;  // that it visited, and that applying the patch will
  bool is_full = false;

  void add(Patch more) {
    for (PatchCube& cube : more.cubes) {
      nodes += most_work_of(cube);
      patch.cubes.push_back(std::move(cube));
    }
  }

  void visit(const Node& now, const Node& from, const Node& to, const Cube& cube,
             uint32_t first_cell) {
    const uint32_t end_cell = first_cell + cells_in(cube.size);
    if (end_cell <= next_cell) return;
    is_full = is_full || ++nodes > kNodesThatFillAPatch;
    if (is_full) return;
    if (!settle(now, from, to, cube)) {
      for (int i = 0; i < 8 && !is_full; ++i) {
        visit(part_of(now, i), part_of(from, i), part_of(to, i), cube.child(i),
              first_cell + i * cells_in(cube.size / 2));
      }
    }
    if (!is_full) next_cell = end_cell;
  }

  // False if the cube must be taken a part at a time.
  bool settle(const Node& now, const Node& from, const Node& to, const Cube& cube) {
    if (from == to || now == to) return true;
    if (is_shrinking && !from.is_subdivided()) return true;
    // Someone else has been here. A slope cannot be put back around their work.
    if (now != from) return differ_throughout(now, from) || to.type() == NodeType::deformed;
    if (to.cmap_bytes() <= kMostBytesPerStep) {
      if (!is_shrinking || to.cmap_bytes() <= from.cmap_bytes()) add(patch_between(now, to, cube));
      return true;
    }
    if (from.type() != NodeType::deformed) return false;
    // Cutting a large slope is too much work, so it goes first, and the next patch comes back here.
    add({{{cube, Node()}}});
    is_full = true;
    return true;
  }
};

}  // namespace

Transition::Transition(Map from, Map to)
    : from_(std::move(from)),
      to_(std::move(to)),
      is_shrinking_(from_.world.cmap_bytes() + to_.world.cmap_bytes() > kMaxCmapBytes / 2) {}

bool Transition::is_finished() const {
  return next_setting_ == kSettingCount && next_cell_ == cells_in(kWorldSize);
}

std::optional<MapChange> Transition::next_change(const Map& now, WorkBudget& work) {
  while (next_setting_ < kSettingCount) {
    if (std::optional<MapChange> change = setting_change(next_setting_++, now)) return change;
  }
  return next_patch(now.world, work);
}

std::optional<MapChange> Transition::setting_change(size_t setting, const Map& now) const {
  const auto is_due = [&](const auto& value_in) {
    return value_in(now) == value_in(from_) && value_in(now) != value_in(to_);
  };
  if (setting < kRules.size()) {
    const auto rule_in = [&](const Map& map) { return map.rules.*kRules[setting].member; };
    if (is_due(rule_in)) return SetRule{static_cast<uint8_t>(setting), rule_in(to_)};
  } else if (setting == kSpawns) {
    SetSpawns set{merged_list(now.spawns, from_.spawns, to_.spawns, kMaxSpawnPoints)};
    if (set.spawns != now.spawns) return set;
  } else if (setting == kZones && from_.zones != to_.zones) {
    const std::vector<Zone>& old = now.zones.list();
    const std::vector<Zone> zones =
        merged_list(old, from_.zones.list(), to_.zones.list(), kMaxZones);
    if (zones != old) return splice_between(old, zones);
  } else if (setting == kTitle) {
    if (is_due([](const Map& map) { return map.title; })) return SetTitle{to_.title};
  } else if (setting == kBots) {
    const auto bots_in = [](const Map& map) { return SetBots{map.bots, map.bot_skill}; };
    if (is_due(bots_in)) return bots_in(to_);
  }
  return std::nullopt;
}

std::optional<MapChange> Transition::next_patch(const Node& world, WorkBudget& work) {
  PatchGatherer gatherer{next_cell_, is_shrinking_};
  gatherer.visit(world, from_.world, to_.world, Cube{}, 0);
  work.visit(gatherer.nodes);
  next_cell_ = gatherer.next_cell;
  if (!gatherer.is_full && std::exchange(is_shrinking_, false)) next_cell_ = 0;
  if (gatherer.patch.cubes.empty()) return std::nullopt;
  from_.world = edited(from_.world, gatherer.patch);
  return std::move(gatherer.patch);
}

Map with_settings_changed(Map now, Map from, Map to) {
  from.world = to.world = {};
  [[maybe_unused]] const auto refusal = apply_transition(now, std::move(from), std::move(to));
  QEK_ASSERT(!refusal);
  return now;
}

std::optional<Refusal> apply_transition(Map& now, Map from, Map to) {
  Transition transition(std::move(from), std::move(to));
  while (!transition.is_finished()) {
    WorkBudget work;
    const std::optional<MapChange> change = transition.next_change(now, work);
    if (const auto refusal = change ? apply_change(now, *change) : std::nullopt) return refusal;
  }
  return std::nullopt;
}

}  // namespace qek
