#include "server/bots/solver/guides/airspace.hpp"

namespace qek::solver {
namespace {

// What is left of the spans above and below a zone. A teleport also leaves a span inside it, since
// that may be the way on.
std::vector<Span> split_spans(const std::vector<Span>& spans, const Extent& zone,
                              bool is_teleport) {
  std::vector<Span> parts;
  for (const Span& span : spans) {
    if (span.top <= zone.min.y || span.bottom >= zone.max.y) {
      parts.push_back(span);
      continue;
    }
    if (span.top >= zone.max.y) parts.push_back({span.column, zone.max.y, span.top});
    if (is_teleport) {
      parts.push_back(
          {span.column, std::max(span.bottom, zone.min.y), std::min(span.top, zone.max.y)});
    }
    if (span.bottom <= zone.min.y) {
      parts.push_back({span.column, span.bottom, zone.min.y, span.has_floor});
    }
  }
  return parts;
}

}  // namespace

Airspace::Airspace(const Map& map) : terrain_(std::make_unique<bots::Terrain>()) {
  terrain_->update(map);
  side_ = static_cast<int>(terrain_->life_size().size()) / kColumnSpacing;
}

bool Airspace::survey(WorkBudget& work) {
  while (terrain_ && !work.exceeded()) {
    const int place = static_cast<int>(firsts_.size()) - 1;
    add_column({place % side_, place / side_}, work);
    if (place + 1 == side_ * side_) terrain_.reset();
  }
  return !terrain_;
}

void Airspace::add_column(Column column, WorkBudget& work) {
  constexpr size_t kMostSpans = 32;  // in a column; this bounds the memory
  constexpr int kProbesPerTick = 8;  // made in about the time of a simulated tick
  WorkBudget probes = WorkBudget::unlimited();
  std::vector<Span> spans;
  for (const bots::Spot& spot : terrain_->spots(column, probes)) {
    spans.push_back({column, spot.floor, spot.ceiling, true});
  }
  const Map& map = terrain_->map();
  const Hull hull(map.rules.scale);
  const Vec3 foot = column.at(0) * hull.scale;
  const auto split_at = [&](const Zone& zone) {
    const bool is_teleport = zone.kind == ZoneKind::teleport;
    if (!is_teleport && zone.kind != ZoneKind::reset) return;
    const Extent extent(zone.box, hull.scale);
    if (!extent.holds(column) || spans.size() >= kMostSpans) return;
    probes.visit();
    spans = split_spans(spans, extent, is_teleport);
  };
  map.zones.for_each_near(foot - hull.below, foot + hull.above + kUp * float{kWorldSize}, split_at);
  work.visit(1 + probes.visited / kProbesPerTick);
  spans.resize(std::min(spans.size(), kMostSpans));
  spans_.insert(spans_.end(), spans.begin(), spans.end());
  firsts_.push_back(size());
}

}  // namespace qek::solver
