#include "frontends/client/race/ghosts.hpp"

#include <algorithm>

#include "frontends/client/race/ghost_figure.hpp"

namespace qek::client {
namespace {

constexpr float kSecondsBetweenSimulations = 0.5F;  // while edits keep coming
// A request is lost with its connection, and a busy host refuses one.
constexpr float kSecondsBetweenFetches = 5;

}  // namespace

void Ghosts::follow(Client& client, float seconds) {
  if (!client.is_ready()) return;
  seconds_to_simulate_ -= seconds;
  seconds_to_fetch_ -= seconds;
  if (client.replica().name() != map_name_) {
    map_name_ = client.replica().name();
    slots_ = {};
    seconds_to_simulate_ = 0;
    ++edition_;
  }
  if (seconds_to_simulate_ <= 0 && client.map() != map_) {
    seconds_to_simulate_ = kSecondsBetweenSimulations;
    map_ = client.map();
    for (Ghost& ghost : slots_) simulate(ghost);
  }

  wire::RecordId best = 0;
  for (const wire::BoardEntry& entry : board_.entries) {
    if (entry.is_own && entry.rank > 0 && board_.map_name == map_name_) best = entry.id;
  }
  if (slots_[0].id != best) {
    slots_[0] = {best};
    seconds_to_fetch_ = 0;
    ++edition_;
  }
  if (seconds_to_fetch_ > 0) return;
  seconds_to_fetch_ = kSecondsBetweenFetches;
  for (const Ghost& ghost : slots_) {
    if (ghost.id != 0 && !ghost.run) client.send(wire::FetchRun{ghost.id});
  }
}

void Ghosts::hear(wire::Board board) {
  board_ = std::move(board);
  ++edition_;
}

Result<> Ghosts::hear(const wire::RunData& data) {
  const Result<replay::RecordedRun> run =
      data.refusal.empty() ? replay::decode_run(data.run) : fail(data.refusal);
  for (size_t slot = slots_.size(); slot-- > 0;) {
    Ghost& ghost = slots_[slot];
    if (ghost.id != data.id || ghost.run) continue;
    if (run) {
      ghost = {data.id, data.name, *run};
      simulate(ghost);
    } else if (slot > 0) {
      drop_rival(slot);
      return fail(run.error());
    }
  }
  for (size_t slot = slots_.size(); run && slot-- > 1;) {
    // It may be racing already, from a link.
    const auto is_twin = [&](const Ghost& other) { return other.id != 0 && other.run == *run; };
    const bool has_twin = std::any_of(slots_.begin() + 1, slots_.end(), is_twin);
    if (has_twin && slots_[slot].id == 0 && slots_[slot].run == *run) drop_rival(slot);
  }
  return {};
}

void Ghosts::toggle_rival(wire::RecordId id) {
  for (size_t slot = 1; slot < slots_.size(); ++slot) {
    if (slots_[slot].id == id) return drop_rival(slot);
  }
  add({id});
  seconds_to_fetch_ = 0;
}

Result<> Ghosts::add_rival(std::string name, ByteView run) {
  Result<replay::RecordedRun> decoded = replay::decode_run(run);
  if (!decoded) return fail(decoded.error());
  Ghost rival{0, std::move(name), std::move(*decoded)};
  simulate(rival);
  if (!rival.track) return fail("that run does not finish the course as it is now");
  for (size_t slot = slots_.size(); slot-- > 1;) {
    if (slots_[slot].run != rival.run) continue;
    rival.id = slots_[slot].id;
    drop_rival(slot);
  }
  add(std::move(rival));
  return {};
}

void Ghosts::add(Ghost rival) {
  if (slots_.back().is_present()) drop_rival(1);
  *std::find_if(slots_.begin() + 1, slots_.end(),
                [](const Ghost& ghost) { return !ghost.is_present(); }) = std::move(rival);
  ++edition_;
}

void Ghosts::drop_rival(size_t slot) {
  if (slot == 0 || slot >= slots_.size()) return;
  for (; slot + 1 < slots_.size(); ++slot) slots_[slot] = std::move(slots_[slot + 1]);
  slots_.back() = {};
  ++edition_;
}

void Ghosts::simulate(Ghost& ghost) {
  if (ghost.run) ghost.track = replay::track_of(map_, *ghost.run, collider_);
  ++edition_;
}

const Ghost* Ghosts::newest_rival() const {
  for (size_t slot = slots_.size(); slot-- > 1;) {
    if (slots_[slot].track) return &slots_[slot];
  }
  return nullptr;
}

const Ghost* Ghosts::pacer() const { return slots_[0].track ? slots_.data() : newest_rival(); }

std::optional<Savepoint> Ghosts::savepoint_at(double milliseconds) {
  const Ghost* ghost = newest_rival() != nullptr ? newest_rival() : pacer();
  if (ghost == nullptr) return std::nullopt;
  const auto commands = static_cast<size_t>(ghost->track->place_at(milliseconds));
  return replay::savepoint_in(map_, *ghost->run, commands, collider_);
}

void Ghosts::fill_scene(Scene& scene, double milliseconds, bool shows_own) const {
  const auto is_own_best = [&](const Ghost& rival) { return rival.run == slots_[0].run; };
  if (std::any_of(slots_.begin() + 1, slots_.end(), is_own_best)) shows_own = false;
  for (size_t slot = shows_own ? 0 : 1; slot < slots_.size(); ++slot) {
    if (const auto& track = slots_[slot].track) {
      scene.ghosts.push_back({static_cast<uint8_t>(slot), figure_on(*track, milliseconds)});
    }
  }
}

}  // namespace qek::client
