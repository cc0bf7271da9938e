#pragma once

#include <array>
#include <limits>
#include <memory>
#include <vector>

namespace qek::solver {

// Standing on a span's floor, or flying through the span.
struct Place {
  int id = -1;

  static Place on_floor(int span) { return {2 * span}; }
  static Place in_air(int span) { return {2 * span + 1}; }
  bool exists() const { return id >= 0; }
  bool is_in_air() const { return id % 2 == 1; }
  int span() const { return id / 2; }
};

// The way from a place to the finish.
struct Way {
  static constexpr float kUnknown = std::numeric_limits<float>::max();
  float seconds = kUnknown;
  float height = 0;  // that the player must be able to rise to
  Place next;        // none in a zone that is the way on

  bool is_known() const { return seconds != kUnknown; }
};

// The way from each place, in one stage. A short stage takes little memory.
class StageCosts {
 public:
  explicit StageCosts(int spans) : pages_(2 * spans / kPageSize + 1) {}

  Way way_from(Place place) const {
    const std::unique_ptr<Page>& page = pages_[place.id / kPageSize];
    return page ? (*page)[place.id % kPageSize] : Way{};
  }

  void set(Place place, const Way& way) {
    std::unique_ptr<Page>& page = pages_[place.id / kPageSize];
    if (!page) {
      page = std::make_unique<Page>();
      room_ += kPageSize;
    }
    (*page)[place.id % kPageSize] = way;
  }

  // How many places it has taken memory for.
  int room() const { return room_; }

  float longest = 0;  // a place with no known way is taken to be at least this far off

 private:
  static constexpr int kPageSize = 64;
  using Page = std::array<Way, kPageSize>;

  std::vector<std::unique_ptr<Page>> pages_;
  int room_ = 0;
};

}  // namespace qek::solver
