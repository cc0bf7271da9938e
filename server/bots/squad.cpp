#include "server/bots/squad.hpp"

#include <map>

#include "sim/world/ray.hpp"

namespace qek::bots {

struct Squad::Minds {
  Random random;
  std::map<PlayerId, Aim> aims;
};

Squad::Squad(uint64_t seed) : minds_(new Minds{Random{seed}}) {}
Squad::~Squad() = default;

void Squad::add(PlayerId id, Skill /*skill*/) { minds_->aims[id] = {}; }
void Squad::remove(PlayerId id) { minds_->aims.erase(id); }

void Squad::think(const State& state, std::span<const Event> /*events*/,
                  std::vector<Input>& inputs) {
  for (auto& [id, aim] : minds_->aims) {
    const Player* self = state.find_player(id);
    if (self == nullptr) continue;
    uint16_t buttons = button::kForward;
    if (minds_->random.below(30) == 0) {
      aim = {static_cast<uint16_t>(minds_->random.below(kFullTurn)), 0};
      for (const Player& other : state.players) {
        if (other.id == id || other.is_immune() || minds_->random.below(3) != 0) continue;
        if (!can_see(state.map.world, self->eye(), other.eye())) continue;
        aim = aim_along(other.body.position - self->eye());
        buttons |= button::kFire;
      }
    }
    inputs.emplace_back(Act{id, {aim, buttons}});
  }
}

}  // namespace qek::bots
