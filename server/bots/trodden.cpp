#include "server/bots/trodden.hpp"

namespace qek::bots {
namespace {

constexpr size_t kMostPlaces = 512;
constexpr uint32_t kTicksBetweenLooks = kTicksPerSecond;
// The first searches on any map are slow, because nothing has been surveyed yet.
constexpr int kSearchesForgiven = 2;
constexpr int kWaryErrands = 100;

}  // namespace

void Trodden::watch(const State& state) {
  if (state.tick % kTicksBetweenLooks != 0) return;
  for (const Player& player : state.players) {
    if (!player.is_in_play() || !player.body.on_ground) continue;
    if (places_.size() < kMostPlaces) places_.emplace_back();
    places_[next_] = player.body.position;
    next_ = (next_ + 1) % kMostPlaces;
  }
}

void Trodden::notice_search_given_up() {
  if (++searches_given_up_ > kSearchesForgiven) wary_errands_ = kWaryErrands;
}

std::span<const Vec3> Trodden::take_choices() {
  if (wary_errands_ == 0) return {};
  --wary_errands_;
  return places_;
}

}  // namespace qek::bots
