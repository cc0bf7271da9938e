#pragma once

#include "server/bots/solver/guides/flood.hpp"
#include "server/bots/solver/guides/guide.hpp"

namespace qek::solver {

// A guide that is worked out from a course's shape and zones.
class MapGuide : public Guide {
 public:
  // The map and the airspace must outlive it.
  MapGuide(const Map& map, const Airspace& airspace, const Prices& prices);

  // Returns true once it is ready for use.
  bool prepare(WorkBudget& work);

  float seconds_left(const Pose& pose) const override;
  Vec3 point_ahead(const Pose& pose, float distance) const override;

 private:
  struct Stage {
    std::vector<Box> goals;
    std::optional<StageCosts> costs;
  };
  struct Choice {
    Place place;
    float seconds = Way::kUnknown;
  };

  Choice best_place(const Pose& pose) const;
  Vec3 follow(const Pose& pose, Place place, float distance) const;
  Vec3 nearest_goal(const Pose& pose) const;
  float seconds_from_rest(const Pose& pose, const Choice& choice) const;

  const Map& map_;
  const Airspace& airspace_;
  Prices prices_;
  std::vector<Stage> stages_;
  int unready_ = 0;  // stages; the last is prepared first
  std::optional<Flood> flood_;
  size_t goals_added_ = 0;
};

}  // namespace qek::solver
