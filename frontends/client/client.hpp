#pragma once

#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "frontends/client/input/rocket_jump.hpp"
#include "frontends/client/netcode/command_clock.hpp"
#include "frontends/client/netcode/map_replica.hpp"
#include "frontends/client/netcode/map_upload.hpp"
#include "frontends/client/netcode/prediction.hpp"
#include "frontends/client/netcode/remote_view.hpp"
#include "frontends/client/scene/scene.hpp"
#include "schemas/wire/protocol2.hpp"

namespace qek::client {

struct ClientOptions {
  std::string name;
  std::string token;  // see wire::Extend
  // In seconds, for timing pings, whose answers come between frames. Without it, frames time them.
  std::function<double()> stopwatch;
  // Hears of each command when it is first predicted.
  std::function<void(const Player&, const Events&)> on_command;
};

struct NetStats {
  uint64_t commands = 0;
  uint64_t acknowledged_commands = 0;
  uint64_t rockets = 0;
  std::array<uint64_t, wire::kCauseNames.size()> corrections_by_cause{};
  uint64_t bytes_down = 0;
  int ping_ms = 0;

  uint64_t corrections() const;
  uint64_t corrections(wire::Cause cause) const {
    return corrections_by_cause[static_cast<int>(cause)];
  }
};

// One connection's side of a match, with no socket: packets and time in, packets and scenes out.
// Make a new one for each connection.
class Client {
 public:
  explicit Client(ClientOptions options);

  // An error means that the host sent nonsense; the packet is ignored.
  Result<> receive(ByteView packet);
  // The packets are valid until the next call that changes this client.
  std::span<Bytes> take_outbox() { return {outbox_.data(), std::exchange(unsent_, 0)}; }
  // What the player should be told if the connection ended now. Empty if nothing would be lost.
  std::string describe_unfinished() const;

  // Call once a frame, with what the player is holding. A button held in a frame too short for a
  // tick counts in the next one, and a long pause leaves no backlog.
  void advance(double seconds, Command held);
  RocketJump& rocket_jump() { return rocket_jump_; }
  // Sets all but the camera's field of view and the editor's overlay. Each event is given once.
  void fill_scene(Scene& scene);

  // A player waits outside the arena until this is set.
  void set_playing(bool playing);
  void run_on_host(std::string line) { send(wire::ConsoleLine{std::move(line)}); }
  // Shows the edit at once. A refusal takes it back, and leaves a notice with the reason.
  void edit(const EditRequest& request);
  void upload_map(std::string name, Bytes file);
  void ask_map_list() { send(wire::AskMapList{}); }
  // Carries on from there with the next command, if the player may do so then.
  void restore(Savepoint savepoint) { savepoint_ = std::move(savepoint); }
  void send(const wire::RacingToHost& packet);
  void send(const wire::PeopleToHost& packet);
  std::vector<wire::RacingToClient> take_race_news() { return std::exchange(race_news_, {}); }
  // Overrides a rule in this client's prediction alone, or stops doing so.
  void tune(uint8_t rule, std::optional<float> value) { tuning_[rule] = value; }

  // Whether the map and the player have arrived.
  bool is_ready() const { return replica_.has_map() && prediction_.has_started(); }
  PlayerId id() const { return id_; }
  const Player& self() const { return prediction_.player(); }  // as predicted
  const Map& map() const { return replica_.shown(); }          // with pending edits
  Rules predicted_rules() const;                               // with local tuning
  // How far the frame is from the last command but one to the last.
  float tick_fraction() const { return clock_.fraction(); }
  double seconds_until_tick() const { return clock_.seconds_until_due(); }
  uint32_t host_tick() const { return host_tick_; }                // of the latest snapshot
  double shown_host_tick() const { return remote_.shown_tick(); }  // at which others are drawn
  const MapReplica& replica() const { return replica_; }
  const MapUpload& upload() const { return upload_; }
  const wire::Privileges& privileges() const { return privileges_; }
  const wire::Roster& roster() const { return roster_; }
  const wire::RosterEntry* find_in_roster(PlayerId id) const;
  int health_of(PlayerId id) const { return remote_.latest_health(id); }
  Round round() const;  // as of the latest snapshot
  const std::vector<std::string>& map_names() const { return map_names_; }
  DesyncLog& desync_log() { return prediction_.desync_log(); }
  const NetStats& stats() const { return stats_; }
  std::vector<wire::Notice> take_notices() { return std::exchange(notices_, {}); }

 private:
  void send(const wire::ToHost& packet);
  Bytes& next_in_outbox();
  Result<> receive_race_news(ByteView packet);
  std::optional<Savepoint> send_savepoint();
  void report_error(std::string text);
  void run_ticks(int ticks);
  void ping_if_due();
  uint32_t ping_clock_ms() const;
  void update_prediction_map();
  void expect_own_corrections();
  void show_now(const Event& event);

  void handle(const wire::Snapshot& snapshot);
  Result<> handle(const wire::OwnState& own);
  Result<> handle(wire::MapInfo info);
  void note_map_change(bool is_current);

  PlayerId id_ = kNobody;
  double now_seconds_ = 0;
  double next_ping_seconds_ = 0;
  std::function<double()> stopwatch_;
  std::function<void(const Player&, const Events&)> on_command_;
  std::optional<Savepoint> savepoint_;
  Command held_;
  uint16_t tapped_ = 0;  // buttons held at any time since the last tick
  RocketJump rocket_jump_;
  std::array<std::optional<float>, kRules.size()> tuning_;

  MapReplica replica_;
  MapUpload upload_;
  CommandClock clock_;
  Prediction prediction_;
  RemoteView remote_;
  uint32_t host_tick_ = 0;
  bool plays_when_ready_ = false;
  bool was_moved_by_host_ = false;  // spawned or teleported, in the latest snapshot

  wire::Privileges privileges_;
  wire::Roster roster_;
  std::vector<std::string> map_names_;
  NetStats stats_;
  std::vector<SceneEvent> events_;
  std::vector<wire::Notice> notices_;
  std::vector<wire::RacingToClient> race_news_;

  // These keep their memory, so that steady play allocates nothing.
  wire::protocol2::ToClientDecoder decoder_;
  wire::ToHost commands_{wire::Commands{}};
  std::vector<Bytes> outbox_;
  size_t unsent_ = 0;  // at the front of the outbox
};

}  // namespace qek::client
