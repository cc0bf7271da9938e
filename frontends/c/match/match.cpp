#include "frontends/c/match/match.hpp"

#include <algorithm>

#include "frontends/c/qek.h"
#include "sim/tools/transition.hpp"

namespace qek::capi {

Match::Match(std::string map_name, Map map, uint64_t seed, bool keeps_history)
    : now_{.state = {.random = {seed}, .map_name = std::move(map_name), .map = std::move(map)},
           .seed = seed} {
  if (keeps_history) now_.history.emplace(now_.state);
}

void Match::apply(Input input) {
  apply_input(now_.state, input, now_.tick, collider_);
  if (now_.history) now_.inputs.push_back(std::move(input));
}

Result<PlayerId> Match::add_player(const std::optional<std::string>& person_name) {
  if (state().players.size() == QEK_MAX_PLAYERS) {
    return fail("a match holds ", QEK_MAX_PLAYERS, " players");
  }
  PlayerId id = 1;
  while (state().find_player(id) != nullptr) ++id;
  apply(Join{id, person_name.value_or(std::string(bots::bot_name(id - 1))), !person_name});
  apply(Spawn{id});
  return id;
}

Result<PlayerId> Match::join(std::string name) { return add_player(std::move(name)); }

Result<PlayerId> Match::add_bot(bots::Skill skill) {
  Result<PlayerId> id = add_player(std::nullopt);
  if (!id) return id;
  std::optional<bots::Squad>& squad = squad_.to_change();
  if (!squad) squad.emplace(now_.seed);
  squad->add(*id, skill);
  return id;
}

void Match::leave(PlayerId id) {
  apply(Leave{id});
  if (std::optional<bots::Squad>& squad = squad_.to_change()) squad->remove(id);
}

Result<> Match::change_map(MapChange change) {
  // The simulation would ignore a bad change, and not say why.
  Map trial = state().map;
  if (const auto refusal = apply_change(trial, change)) return fail(describe(*refusal));
  apply(ChangeMap{kNobody, std::move(change)});
  return {};
}

Result<> Match::turn_map_into(const Map& wanted) {
  Map map = state().map;
  std::vector<MapChange> changes;
  for (Transition transition(map, wanted); !transition.is_finished();) {
    WorkBudget work;
    std::optional<MapChange> change = transition.next_change(map, work);
    if (!change) continue;
    if (const auto refusal = apply_change(map, *change)) return fail(describe(*refusal));
    changes.push_back(std::move(*change));
  }
  for (MapChange& change : changes) apply(ChangeMap{kNobody, std::move(change)});
  return {};
}

// People come first, in order of id, so that the order in which they were given does not matter.
std::vector<Act> Match::everyones_acts(std::span<const Act> given) {
  std::vector<Act> acts;
  acts.reserve(state().players.size());
  for (const Player& player : state().players) {
    if (player.is_bot) continue;
    const auto own = std::find_if(given.begin(), given.end(),
                                  [&](const Act& act) { return act.player == player.id; });
    acts.push_back(own != given.end() ? *own : Act{player.id, {player.aim}});
  }
  if (std::optional<bots::Squad>& squad = squad_.to_change()) {
    std::vector<Input> thought;
    squad->think(state(), events(), thought);
    for (const Input& input : thought) acts.push_back(std::get<Act>(input));
  }
  return acts;
}

void Match::step(std::span<const Act> acts) {
  std::vector<Act> all = everyones_acts(acts);
  for (const Act& act : all) apply_input(now_.state, act, now_.tick, collider_);
  end_tick(now_.state, now_.tick, collider_);
  now_.events = std::exchange(now_.tick, {}).events;
  if (now_.history) now_.history->add_tick(std::exchange(now_.inputs, {}), std::move(all));
}

void Match::restore(const Snapshot& snapshot) {
  now_ = snapshot.progress;
  squad_.restore(snapshot.squad);
}

}  // namespace qek::capi
