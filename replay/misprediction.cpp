#include "replay/misprediction.hpp"

#include <algorithm>

namespace qek::replay {
namespace {

// A state that holds one player and nothing else.
Value lone_player(Value player) {
  return object_value("state", {list_value("players", {std::move(player)})});
}

// As the client is told of it, which is without its name.
std::optional<Value> player_in(const Value& state, PlayerId id) {
  const Value* players = state.find("players");
  if (players == nullptr) return std::nullopt;
  for (Value player : players->children) {
    if (Value* name = player.find("name")) name->text.clear();
    if (player.integer("id") == id) return player;
  }
  return std::nullopt;
}

std::string_view type_of(const Value& happening) {
  const Value* type = happening.find("type");
  return type != nullptr ? type->text : std::string_view();
}

// Whether it is something that the player's own commands did not bring about.
bool is_from_outside(const Value& event, PlayerId player) {
  const std::string_view type = type_of(event);
  if (type == Pushed::kName) return event.integer("by") != player;
  if (type == Exploded::kName) return event.integer("struck").value_or(kNobody) != kNobody;
  return !is_predicted(type);
}

class ServerStateTimeline final : public Timeline {
 public:
  explicit ServerStateTimeline(DesyncReport report) : report_(std::move(report)) {}

  Result<bool> advance() override {
    if (index_ + 1 == report_.server_states.size()) return false;
    ++index_;
    return true;
  }
  uint32_t tick() const override { return now().tick; }
  uint32_t hash() const override { return 0; }
  std::optional<Value> inputs() const override { return std::nullopt; }
  std::optional<Value> events() const override { return std::nullopt; }
  std::optional<Value> state() const override {
    return lone_player(as_value("", now().player, report_.sim_version));
  }
  PlayerFilter players() const override { return {now().player.id}; }
  bool is_checksummed() const override { return false; }

 private:
  const ServerState& now() const { return report_.server_states[index_]; }

  DesyncReport report_;
  size_t index_ = 0;
};

// Follows the server tick by tick, and judges each prediction where the server had just run its
// command. Of two commands in one tick, only the second leaves a state to compare.
class Aligner {
 public:
  explicit Aligner(const DesyncReport& report)
      : report_(report), found_{.player = report.server_states.front().player.id} {}

  void note_tick(const Timeline& server) {
    const std::optional<Value> state = server.state();
    const std::optional<Value> player = state ? player_in(*state, found_.player) : std::nullopt;
    if (!player) return;
    if (!is_anchored_) return try_anchor(server.tick(), *player);

    const auto number = static_cast<uint32_t>(player->integer("commands").value_or(0));
    note_happenings(server, number);
    if (number == number_) return;
    number_ = number;
    // A client does not predict the wait for a spawn.
    const Prediction* prediction = prediction_of(number);
    if (prediction != nullptr && prediction->player.is_alive()) {
      judge(*prediction, *state, *player, server);
    } else if (prediction != nullptr) {
      is_wrong_ = false;
    }
    happening_.clear();
    in_command_.clear();
  }

  bool is_anchored() const { return is_anchored_; }
  Mispredictions take() { return std::move(found_); }

 private:
  Value reported(const char* name, const auto& value) const {
    return as_value(name, value, report_.sim_version);
  }

  const Prediction* prediction_of(uint32_t number) const {
    const auto& all = report_.predictions;
    const auto found = std::find_if(all.begin(), all.end(), [&](const Prediction& prediction) {
      return prediction.player.commands == number;
    });
    return found == all.end() ? nullptr : &*found;
  }

  // The two are of one match if the client was told exactly what the server's side shows.
  void try_anchor(uint32_t tick, const Value& player) {
    for (const ServerState& told : report_.server_states) {
      if (told.tick != tick || reported("", told.player) != player) continue;
      is_anchored_ = true;
      number_ = told.player.commands;
      found_.first_tick = found_.last_tick = tick;
    }
  }

  void note_happenings(const Timeline& server, uint32_t last_number) {
    std::optional<Value> inputs = server.inputs();
    std::optional<Value> events = server.events();
    if (!inputs || !events) return;
    filter_happenings(*inputs, {found_.player});
    filter_happenings(*events, {found_.player});
    uint32_t number = last_number;
    for (auto input = inputs->children.rbegin(); input != inputs->children.rend(); ++input) {
      const Value* command = input->find("command");
      if (command == nullptr) {
        happening_ = to_text(*input);
      } else if (const Prediction* prediction = prediction_of(number--)) {
        const std::string entity = concat("command ", prediction->player.commands);
        Differences found = differences(reported("command", prediction->command), *command, entity);
        if (!found.empty()) in_command_ = std::move(found);
      }
    }
    for (const Value& event : events->children) {
      if (happening_.empty() && is_from_outside(event, found_.player)) happening_ = to_text(event);
    }
  }

  Differences map_differences(const Prediction& prediction, const Value& state) const {
    const Value* map = state.find("map");
    const Value* world = map != nullptr ? map->find("world") : nullptr;
    const Value* rules = map != nullptr ? map->find("rules") : nullptr;
    if (world == nullptr || rules == nullptr) return {};
    const Value client_world = object_value("world", {as_value("hash", prediction.world_hash)});
    return differences(object_value("", {client_world, reported("rules", prediction.rules)}),
                       object_value("", {*world, *rules}), "map");
  }

  void judge(const Prediction& prediction, const Value& state, const Value& player,
             const Timeline& server) {
    using Cause = Misprediction::Cause;
    ++found_.compared;
    found_.last_tick = server.tick();
    Misprediction run{.tick = server.tick(), .command = prediction.player.commands};
    run.in_player = differences(lone_player(reported("", prediction.player)), lone_player(player));
    const bool was_wrong = std::exchange(is_wrong_, !run.in_player.empty());
    if (!is_wrong_) return;
    if (was_wrong) {
      found_.runs.back().length = run.command - found_.runs.back().command + 1;
      return;
    }
    if (!in_command_.empty()) {
      run.cause = Cause::inputs;
      run.in_cause = in_command_;
    } else if (run.in_cause = map_differences(prediction, state); !run.in_cause.empty()) {
      run.cause = Cause::map;
    } else if (!happening_.empty()) {
      run.cause = Cause::outside;
      run.happening = happening_;
    } else if (server.inputs()) {
      run.cause = Cause::simulation;
    }
    found_.runs.push_back(std::move(run));
  }

  const DesyncReport& report_;
  Mispredictions found_;
  bool is_anchored_ = false;
  uint32_t number_ = 0;    // of the last command that the server ran
  bool is_wrong_ = false;  // the last prediction judged
  // Since then:
  std::string happening_;
  Differences in_command_;
};

}  // namespace

Result<Mispredictions> find_mispredictions(const DesyncReport& report, Timeline& server) {
  const uint32_t first_tick = report.server_states.front().tick;
  const uint32_t last_tick = report.server_states.back().tick;
  Aligner aligner(report);
  Result<bool> has_tick = true;
  for (; has_tick.value_or(false) && server.tick() <= last_tick; has_tick = server.advance()) {
    if (server.tick() >= first_tick) aligner.note_tick(server);
  }
  if (!has_tick) return fail(has_tick.error());
  if (!aligner.is_anchored()) {
    return fail("nothing there matches what the server told the client at ticks ", first_tick,
                " to ", last_tick, ": is it the right match, and does it verify?");
  }
  return aligner.take();
}

std::unique_ptr<Timeline> server_timeline(DesyncReport report) {
  return std::make_unique<ServerStateTimeline>(std::move(report));
}

}  // namespace qek::replay
