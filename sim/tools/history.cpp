#include "sim/tools/history.hpp"

#include <algorithm>

#include "sim/world/split.hpp"
#include "sim/zones/splice.hpp"

namespace qek {
namespace {

using SpawnPoints = std::vector<SpawnPoint>;

// Two worlds, both emptied wherever they agree, so that neither keeps the rest of a map alive.
struct Difference {
  Node before;
  Node after;
};

Difference difference_of(const Node& before, const Node& after) {
  if (before == after) return {};
  if (!before.is_subdivided() || !after.is_subdivided()) return {before, after};
  Node::Children befores;
  Node::Children afters;
  for (int i = 0; i < 8; ++i) {
    Difference part = difference_of(before.child(i), after.child(i));
    befores[i] = std::move(part.before);
    afters[i] = std::move(part.after);
  }
  return {Node::subdivided(std::move(befores)), Node::subdivided(std::move(afters))};
}

// Puts `before` back wherever `now` still holds `after`, until its allowance runs out.
struct Reverter {
  int64_t bytes_left = 0;  // of the patch that will carry the result
  WorkBudget work;
  bool is_whole = true;

  Node revert(const Node& now, const Node& before, const Node& after, int size) {
    if (before == after || now == before) return now;
    if (bytes_left <= 0 || !work.visit()) {
      is_whole = false;
      return now;
    }
    if (now == after && (!before.is_subdivided() || before.cmap_bytes() <= bytes_left)) {
      bytes_left -= before.cmap_bytes();
      return before;
    }
    // A slope is one piece: whoever shaped it changed all of it.
    const bool is_theirs = now != after && (now.type() == NodeType::deformed ||
                                            (!now.is_subdivided() && !after.is_subdivided()));
    if (is_theirs) return now;
    WorkBudget resampling = WorkBudget::unlimited();
    Node::Children children = split_node(now, size, resampling);
    const Node::Children befores = split_node(before, size, resampling);
    const Node::Children afters = split_node(after, size, resampling);
    for (int i = 0; i < 8; ++i) children[i] = revert(children[i], befores[i], afters[i], size / 2);
    work.visit(resampling.visited);
    return Node::subdivided(std::move(children));
  }
};

bool fits_one_live_edit(const Node& before, const Node& after) {
  WorkBudget work;
  edited(before, patch_between(before, after), work);
  return !work.exceeded();
}

bool holds_spawn(const SpawnPoints& spawns, const SpawnPoint& spawn) {
  return std::find(spawns.begin(), spawns.end(), spawn) != spawns.end();
}

SpawnPoints reverted_spawns(SpawnPoints now, const SpawnPoints& before, const SpawnPoints& after) {
  if (now == after) return before;
  std::erase_if(now, [&](const SpawnPoint& spawn) {
    return holds_spawn(after, spawn) && !holds_spawn(before, spawn);
  });
  for (const SpawnPoint& spawn : before) {
    const bool place_is_taken = std::any_of(now.begin(), now.end(), [&](const SpawnPoint& other) {
      return other.position == spawn.position;
    });
    if (!holds_spawn(after, spawn) && !place_is_taken && now.size() < kMaxSpawnPoints) {
      now.push_back(spawn);
    }
  }
  return now;
}

}  // namespace

struct History::Step {
  Difference world;
  SpawnPoints spawns_before;  // both empty if they did not change
  SpawnPoints spawns_after;
  Zones zones_before;  // likewise
  Zones zones_after;
  std::optional<uint64_t> rollback;

  size_t bytes() const {
    constexpr size_t kSpawnBytes = 16;
    constexpr size_t kZoneBytes = 96;
    size_t zone_bytes = (zones_before.size() + zones_after.size()) * kZoneBytes;
    for (const Zone& zone : zones_before) zone_bytes += 2 * zone.text.size();
    return zone_bytes + size_t{world.before.cmap_bytes()} + world.after.cmap_bytes() +
           (spawns_before.size() + spawns_after.size()) * kSpawnBytes;
  }
};

void History::push(const Map& before, const Map& after) {
  if (before.world == after.world && before.spawns == after.spawns && before.zones == after.zones)
    return;
  Step step{difference_of(before.world, after.world)};
  if (before.spawns != after.spawns) {
    step.spawns_before = before.spawns;
    step.spawns_after = after.spawns;
  }
  if (before.zones != after.zones) {
    step.zones_before = before.zones;
    step.zones_after = after.zones;
  }
  push(std::move(step));
}

void History::push_rollback(uint64_t id) {
  if (newest_rollback() != id) push(Step{.rollback = id});
}

std::optional<uint64_t> History::newest_rollback() const {
  return size() == 0 ? std::nullopt : steps_->back()->rollback;
}

void History::push(Step step) {
  bytes_ += step.bytes();
  Steps steps = steps_ ? *steps_ : Steps{};
  steps.push_back(std::make_shared<const Step>(std::move(step)));
  while (steps.size() > kMaxHistorySteps || (bytes_ > kMaxHistoryBytes && steps.size() > 1)) {
    bytes_ -= steps.front()->bytes();
    steps.erase(steps.begin());
  }
  steps_ = std::make_shared<const Steps>(std::move(steps));
}

void History::pop() {
  if (size() == 0) return;
  bytes_ -= steps_->back()->bytes();
  steps_ = std::make_shared<const Steps>(steps_->begin(), steps_->end() - 1);
}

History::Reverted History::reverted(Map map) const {
  if (size() == 0) return {std::move(map)};
  const Step& step = *steps_->back();
  if (step.spawns_before != step.spawns_after) {
    map.spawns = reverted_spawns(std::move(map.spawns), step.spawns_before, step.spawns_after);
  }
  if (step.zones_before != step.zones_after) {
    map.zones = Zones(
        with_same_difference(map.zones.list(), step.zones_after.list(), step.zones_before.list()));
  }
  constexpr int64_t kFirstAllowanceBytes = 896 << 10;
  for (int64_t allowance = kFirstAllowanceBytes;; allowance /= 4) {
    Reverter reverter{allowance};
    Node world = reverter.revert(map.world, step.world.before, step.world.after, kWorldSize);
    if (fits_one_live_edit(map.world, world)) {  // at the latest when the allowance is zero
      const bool is_finished = reverter.is_whole || world == map.world;
      map.world = std::move(world);
      return {std::move(map), is_finished, reverter.work.visited};
    }
  }
}

}  // namespace qek
