#pragma once

#include <array>
#include <optional>

#include "frontends/client/editor/pointer.hpp"
#include "schemas/wire/people.hpp"

namespace qek::client {

// The surface under the crosshair may be there because the cell behind it was built, or because the
// one in front was carved out.
enum class BlameSide : uint8_t { behind, in_front };

// Says when to ask the host who last changed the cells on the two sides of that surface.
class BlameProbe {
 public:
  static constexpr float kSecondsBetweenQuestions = 0.2F;

  // Call once a frame. `world` is the hash of the world as the host has confirmed it.
  std::optional<wire::AskBlame> follow(const Pointer& pointer, uint64_t world, float seconds);
  // The next `follow` asks afresh. False if there was nothing to forget.
  bool forget();

  // Nothing for an answer that is no longer wanted.
  std::optional<BlameSide> side_of(const wire::Blame& answer) const;

 private:
  struct Subject {
    std::array<IVec3, 2> cells{};  // by BlameSide
    uint64_t world = 0;
    bool operator==(const Subject&) const = default;
  };

  std::optional<Subject> subject_;
  bool has_asked_both_ = false;
  float seconds_to_wait_ = 0;
};

}  // namespace qek::client
