#pragma once

#include <array>
#include <string_view>

#include "frontends/client/client.hpp"

namespace qek::swarm {

enum class ScriptKind : uint8_t { fight, rocket_jump, edit };
inline constexpr std::array<std::string_view, 3> kScriptNames{"fight", "rocket-jump", "edit"};

// What a client does in place of a person.
class Script {
 public:
  Script(ScriptKind kind, double edits_per_second, uint64_t seed)
      : kind_(kind), edits_per_second_(edits_per_second), random_{seed} {}

  // Gives what to hold in a frame of this length, and may make edits.
  Command play(client::Client& client, double seconds);

  uint64_t edits() const { return edits_; }

 private:
  int any_below(int bound) { return static_cast<int>(random_.below(bound)); }
  void wander();
  Command fight(client::Client& client);
  Command rocket_jump(const Player& self);
  Command edit(client::Client& client, double seconds);
  EditRequest next_edit(const client::Client& client);

  ScriptKind kind_;
  double edits_per_second_;
  Random random_;
  Command wandering_;
  double seconds_to_turn_ = 0;
  double edits_due_ = 0;
  uint64_t edits_ = 0;
  client::Scene scene_;
};

}  // namespace qek::swarm
