#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/step.hpp"

namespace qek::bots {

enum class Skill : uint8_t { easy, normal, hard };
inline constexpr Skill kDefaultSkill = Skill::normal;

// "easy", "normal" or "hard".
std::optional<Skill> find_skill(std::string_view name);

// A name for the nth bot, different for each of the first 64.
std::string_view bot_name(int index);

// The bots of one match: state in, commands out. They stand outside the simulation, so better bots
// never break a recording. The same seed and states give the same commands.
class Squad {
 public:
  explicit Squad(uint64_t seed);
  ~Squad();
  // A copy goes on exactly as the original would.
  Squad(const Squad& other);
  Squad& operator=(const Squad& other);

  // The host joins and spawns the player itself.
  void add(PlayerId id, Skill skill);
  void remove(PlayerId id);

  // Appends one Act for each bot that is in `state`. `events` are those of the step that led to it.
  // The work of one call is bounded, after an edit or a map load too.
  void think(const State& state, std::span<const Event> events, std::vector<Input>& inputs);

 private:
  struct Minds;
  std::unique_ptr<Minds> minds_;
};

}  // namespace qek::bots
