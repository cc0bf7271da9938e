#pragma once

#include <optional>
#include <vector>

#include "frontends/client/netcode/desync_log.hpp"
#include "schemas/wire/extended.hpp"
#include "sim/zones/savepoint.hpp"

namespace qek::client {

// How one state from the host compared with what was predicted for it.
struct Reconciliation {
  bool agreed = false;  // in everything that is predicted
  // Set if they did not, unless the player was not alive: a spawn is news, not a correction.
  std::optional<wire::Cause> correction;
};

// Runs the player's own commands ahead of the host, with the simulation's own code.
class Prediction {
 public:
  Prediction();

  bool has_started() const { return player().id != kNobody; }
  const Player& player() const { return state_.players.front(); }

  // `rules` stand in for the map's own.
  void set_map(const Map& map, const Rules& rules);
  // Notes that what is predicted from now until the next reconciliation may be wrong, and why.
  void expect_correction(wire::Cause cause) { expected_causes_ |= wire::cause_bit(cause); }

  // Runs the next command, from the savepoint if there is one. The events are valid until the next
  // call.
  const Events& run(Command command, std::optional<Savepoint> from = std::nullopt);
  uint32_t latest_sequence() const { return latest_sequence_; }

  // With what was predicted for the command that it acknowledges.
  Reconciliation compare(const wire::OwnState& own) const;
  // Starts again from the host's state, and reruns the commands that it has not yet seen.
  // The difference fades out of view, unless `snaps`.
  void adopt(const wire::OwnState& own, bool snaps);

  DesyncLog& desync_log() { return desync_log_; }

  // False if this rocket's explosion was asked about before, so that each is shown once.
  bool is_new_explosion(uint32_t rocket);

  // The view's smoothing, which never feeds back into the prediction.
  void fade(float seconds);
  Vec3 shown_position(float tick_fraction) const;
  float shown_eye_height() const { return eye_height_; }  // in player units

 private:
  static constexpr uint32_t kKeptCommands = 256;  // over four seconds

  struct Guess {
    std::optional<Savepoint> from;
    Command command;
    Player result;
  };
  Guess& guess(uint32_t sequence) { return guesses_[sequence % kKeptCommands]; }
  void run_guess(Guess& guess);

  State state_;  // holds this player alone
  Collider collider_;
  Events events_;
  std::vector<Guess> guesses_;
  uint32_t latest_sequence_ = 0;
  uint8_t expected_causes_ = 0;
  std::vector<uint32_t> shown_explosions_;
  DesyncLog desync_log_;

  Vec3 previous_position_{0};  // before the latest command
  Vec3 view_error_{0};
  float eye_height_ = kEyeHeight;
};

}  // namespace qek::client
