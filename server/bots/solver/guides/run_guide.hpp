#pragma once

#include "server/bots/solver/abilities.hpp"
#include "server/bots/solver/guides/guide.hpp"
#include "server/bots/solver/runner.hpp"

namespace qek::solver {

// A guide that follows a finished run.
class RunGuide : public Guide {
 public:
  RunGuide(Runner& runner, const Abilities& abilities, const Branch& finish);

  float seconds_left(const Pose& pose) const override;
  Vec3 point_ahead(const Pose& pose, float distance) const override;
  std::optional<Move> example(const Pose& pose) const override;

  // The run's own branches: where each of its moves began.
  const std::vector<Branch>& branches() const { return branches_; }

 private:
  struct Match {
    size_t tick = 0;
    float seconds = 0;
  };

  Match best_match(const Pose& pose) const;

  Abilities abilities_;
  std::vector<Pose> poses_;  // at the spawn, and after each tick
  std::vector<Branch> branches_;
};

}  // namespace qek::solver
