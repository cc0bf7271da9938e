#pragma once

#include <memory>
#include <vector>

#include "server/bots/navigation/terrain.hpp"
#include "sim/movement.hpp"

namespace qek::solver {

using bots::Column;
using bots::kColumnSpacing;

// The heights at which a player's feet can be, in one room of one column.
struct Span {
  Column column;
  float bottom = 0;
  float top = 0;
  bool has_floor = false;  // a reset or a teleport is none

  // With a step's leeway, for a ramp under a low ceiling.
  bool joins(const Span& other) const {
    return bottom <= other.top + kStepHeight && other.bottom <= top + kStepHeight;
  }
  float distance_to(float y) const { return std::max({bottom - y, y - top, 0.0F}); }
};

// All of a map's spans: the bots' terrain, less its resets.
class Airspace {
 public:
  explicit Airspace(const Map& map);

  // Returns true once it is whole. Nothing else may be called until then.
  bool survey(WorkBudget& work);

  int size() const { return static_cast<int>(spans_.size()); }
  const Span& operator[](int index) const { return spans_[index]; }

  // Calls `visit(index, span)` for each span of the column, which may be outside the world.
  void for_each_in(Column column, auto&& visit) const {
    if (std::min(column.x, column.z) < 0 || std::max(column.x, column.z) >= side_) return;
    const int place = column.z * side_ + column.x;
    for (int index = firsts_[place]; index < firsts_[place + 1]; ++index) {
      visit(index, spans_[index]);
    }
  }

  // The same, for the four columns round a point.
  void for_each_around(Vec3 point, auto&& visit) const {
    const Column corner{static_cast<int>(point.x) / kColumnSpacing,
                        static_cast<int>(point.z) / kColumnSpacing};
    for (const Column step : {Column{0, 0}, Column{1, 0}, Column{0, 1}, Column{1, 1}}) {
      for_each_in(corner + step, visit);
    }
  }

 private:
  void add_column(Column column, WorkBudget& work);

  std::unique_ptr<bots::Terrain> terrain_;  // until the survey is done
  int side_ = 0;                            // in columns
  std::vector<Span> spans_;
  std::vector<int> firsts_{0};  // of each column's spans
};

// The positions, in player units, at which a player overlaps a zone. Its bounds are outside it.
struct Extent {
  Extent(const Box& box, float scale)
      : min(Vec3(box.min) / scale - kReachAbove), max(Vec3(box.max) / scale + kReachBelow) {}

  bool holds(Column column) const {
    const Vec3 at = column.at(0);
    return min.x < at.x && at.x < max.x && min.z < at.z && at.z < max.z;
  }

  Vec3 min;
  Vec3 max;
};

}  // namespace qek::solver
