#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "replay/desync_report.hpp"

namespace qek::client {

// Long enough to notice something, open the console and type `desync`.
inline constexpr size_t kDesyncLogTicks = size_t{15} * kTicksPerSecond;

// The client's last seconds of commands, predictions and server states.
class DesyncLog {
 public:
  DesyncLog();

  // `player` is ours, just after `command`. A command that is predicted again replaces its entry.
  void note_prediction(const Command& command, const Player& player, const Map& map);
  void note_server_state(uint32_t tick, const Player& player);

  // Keeps a report of this moment, since the log soon moves on. Only the first is kept.
  void keep(std::string_view reason);
  bool has_kept_report() const { return kept_.has_value(); }
  // The bytes of a .qekd: the kept report, which is then forgotten, or else one of this moment.
  Result<Bytes> take_report();

 private:
  replay::DesyncReport report_now(std::string_view reason) const;

  // Rings, indexed by command number and by tick.
  std::vector<replay::Prediction> predictions_{kDesyncLogTicks};
  std::vector<replay::ServerState> server_states_{kDesyncLogTicks};
  std::optional<replay::DesyncReport> kept_;
};

}  // namespace qek::client
