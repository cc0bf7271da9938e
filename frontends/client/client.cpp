#include "frontends/client/client.hpp"

#include <algorithm>
#include <numeric>

#include "schemas/map_file.hpp"
#include "schemas/speech.hpp"
#include "sim/zones/practice.hpp"
#include "sim/zones/restart.hpp"

namespace qek::client {
namespace {

constexpr double kPingIntervalSeconds = 1;
constexpr int kUploadPiecesPerTick = 6;  // 1.4 MB a second, well within the host's packet limit
constexpr size_t kMaxUnreadItems = 1024;

// For lists that a hidden tab, or a client with no screen, never reads.
template <class Item>
void push_bounded(std::vector<Item>& items, Item item) {
  if (items.size() >= kMaxUnreadItems) {
    items.erase(items.begin(), items.begin() + kMaxUnreadItems / 2);
  }
  items.push_back(std::move(item));
}

bool is_own_hit(const Event& event, PlayerId self) {
  const auto* damaged = std::get_if<Damaged>(&event);
  const auto* killed = std::get_if<Killed>(&event);
  return (damaged != nullptr && damaged->attacker == self) ||
         (killed != nullptr && killed->killer == self);
}

}  // namespace

uint64_t NetStats::corrections() const {
  return std::accumulate(corrections_by_cause.begin(), corrections_by_cause.end(), uint64_t{0});
}

Client::Client(ClientOptions options)
    : stopwatch_(std::move(options.stopwatch)), on_command_(std::move(options.on_command)) {
  send(wire::Extend{.protocol_version = wire::protocol2::kVersion,
                    .token = std::move(options.token),
                    .name = fitted(options.name, kMaxNameCharacters)});
}

Bytes& Client::next_in_outbox() {
  if (unsent_ == outbox_.size()) outbox_.emplace_back();
  return outbox_[unsent_++];
}

void Client::send(const wire::ToHost& packet) {
  Bytes& slot = next_in_outbox();
  slot = wire::protocol2::encode(packet, std::move(slot));
}

void Client::send(const wire::RacingToHost& packet) {
  next_in_outbox() = wire::protocol2::encode(packet);
}

void Client::send(const wire::PeopleToHost& packet) {
  next_in_outbox() = wire::protocol2::encode(packet);
}

void Client::report_error(std::string text) {
  push_bounded(notices_, {wire::NoticeKind::error, kNobody, std::move(text)});
}

Result<> Client::receive(ByteView packet) {
  stats_.bytes_down += packet.size();
  if (wire::is_racing_packet(packet)) return receive_race_news(packet);
  const Result<wire::ToClient*> decoded = decoder_.decode(packet);
  if (!decoded) return fail(decoded.error());
  if (*decoded == nullptr) return {};
  Result<> outcome;
  std::visit(
      Overloaded{[&](wire::YourId& hello) { id_ = hello.id; },
                 [&](wire::Privileges& privileges) { privileges_ = privileges; },
                 [&](wire::Snapshot& snapshot) { handle(snapshot); },
                 [&](wire::OwnState& own) { outcome = handle(own); },
                 [&](wire::Roster& roster) { remote_.keep_only(roster_ = roster); },
                 [&](wire::MapFull& map) { replica_.offer_world(std::move(map.world)); },
                 [&](wire::MapPacked& map) { replica_.offer_world(std::move(map.world)); },
                 [&](wire::MapInfo& info) { outcome = handle(std::move(info)); },
                 [&](wire::MapChanged& changed) { note_map_change(replica_.apply(changed, id_)); },
                 [&](wire::EditAnswer& answer) {
                   replica_.settle(answer);
                   if (!answer.refusal.empty()) report_error("edit refused: " + answer.refusal);
                 },
                 [&](wire::Notice& notice) { push_bounded(notices_, std::move(notice)); },
                 [&](wire::ConsoleMessage& message) {
                   push_bounded(notices_, {.text = std::move(message.text)});
                 },
                 [&](wire::MapList& list) { map_names_ = std::move(list.names); },
                 [&](wire::Pong& pong) {
                   stats_.ping_ms =
                       static_cast<int>(std::min(ping_clock_ms() - pong.client_ms, 9999U));
                 },
                 [](auto& /*base packet, sent before the host heard our Extend*/) {}},
      **decoded);
  return outcome;
}

Result<> Client::receive_race_news(ByteView packet) {
  Result<std::optional<wire::RacingToClient>> news =
      wire::protocol2::decode_racing_to_client(packet);
  if (!news) return fail(news.error());
  if (*news) push_bounded(race_news_, std::move(**news));
  return {};
}

Result<> Client::handle(wire::MapInfo info) {
  return replica_.adopt(std::move(info)).map([&](bool is_current) { note_map_change(is_current); });
}

void Client::note_map_change(bool is_current) {
  prediction_.expect_correction(wire::Cause::edit);
  if (!is_current) send(wire::FetchMap{});
}

void Client::handle(const wire::Snapshot& snapshot) {
  host_tick_ = snapshot.tick;
  remote_.add_snapshot(snapshot, now_seconds_);
  for (const wire::PastEvent& past : snapshot.events) {
    const bool is_own = subject_of(past.event) == id_;
    if (is_own && is_jump_cut(past.event)) was_moved_by_host_ = true;
    if (is_own && is_predicted(past.event)) continue;
    if (is_own || is_own_hit(past.event, id_)) {
      show_now(past.event);
    } else {
      remote_.schedule(snapshot.tick - past.ticks_ago, past.event,
                       takes_rockets_away(past.event, map()));
    }
  }
}

Result<> Client::handle(const wire::OwnState& own) {
  if (!is_well_formed(own.player, Hull(kLeastScale)) ||
      own.acknowledged > prediction_.latest_sequence()) {
    return fail("the host sent an impossible state for this player");
  }
  stats_.acknowledged_commands = own.acknowledged;
  const Reconciliation reconciliation = prediction_.compare(own);
  if (reconciliation.correction) {
    ++stats_.corrections_by_cause[static_cast<int>(*reconciliation.correction)];
  }
  desync_log().note_server_state(host_tick_, own.player);
  if (reconciliation.correction == wire::Cause::unexplained) {
    desync_log().keep("after an unexplained correction");
  }
  const bool snaps = std::exchange(was_moved_by_host_, false) && !reconciliation.agreed;
  update_prediction_map();
  prediction_.adopt(own, snaps || !prediction_.has_started());
  expect_own_corrections();
  clock_.hear(own.acknowledged, own.spare_commands);
  return {};
}

Rules Client::predicted_rules() const {
  Rules rules = map().rules;
  for (size_t i = 0; i < kRules.size(); ++i) {
    rules.*kRules[i].member = tuning_[i].value_or(rules.*kRules[i].member);
  }
  return rules;
}

void Client::update_prediction_map() { prediction_.set_map(map(), predicted_rules()); }

void Client::expect_own_corrections() {
  if (!replica_.is_settled()) prediction_.expect_correction(wire::Cause::edit);
  if (predicted_rules() != map().rules) prediction_.expect_correction(wire::Cause::local_tuning);
}

void Client::advance(double seconds, Command held) {
  now_seconds_ += seconds;
  if (!privileges_.may_edit) held.buttons &= ~button::kEditing;
  held_ = held;
  tapped_ |= held.buttons & ~button::kEditing;
  ping_if_due();
  if (!is_ready()) return;
  if (const int ticks = clock_.advance(seconds); ticks > 0) run_ticks(ticks);
  prediction_.fade(static_cast<float>(seconds));
  if (events_.size() >= kMaxUnreadItems) events_.clear();
  remote_.advance(now_seconds_, seconds, events_);
}

void Client::run_ticks(int ticks) {
  update_prediction_map();
  expect_own_corrections();
  auto& packet = std::get<wire::Commands>(commands_);
  packet.first_sequence = prediction_.latest_sequence() + 1;
  packet.commands.clear();
  for (int tick = 0; tick < ticks; ++tick) {
    const auto buttons = static_cast<uint16_t>(held_.buttons | std::exchange(tapped_, 0));
    const Command command = rocket_jump_.apply({held_.aim, buttons}, self());
    packet.commands.push_back(command);
    const Events& events = prediction_.run(command, send_savepoint());
    if (on_command_) on_command_(self(), events);
    for (const Event& event : events) {
      if (std::holds_alternative<Fired>(event)) ++stats_.rockets;
      held_.aim = aim_after(event, held_.aim);
      if (is_predicted(event) || std::holds_alternative<Exploded>(event)) show_now(event);
    }
  }
  stats_.commands += ticks;
  send(commands_);
  if (plays_when_ready_) set_playing(true);
  for (int piece = 0; piece < ticks * kUploadPiecesPerTick && upload_.is_active(); ++piece) {
    send(upload_.next_piece());
  }
}

std::optional<Savepoint> Client::send_savepoint() {
  // The editor is open only once a command has said so.
  const bool is_opening_editor = held_.holds(button::kEditing) && !self().is_editing();
  if (!savepoint_ || is_opening_editor) return std::nullopt;
  std::optional<Savepoint> savepoint = std::exchange(savepoint_, std::nullopt);
  if (!may_restore(map(), self())) return std::nullopt;
  send(wire::Practise{prediction_.latest_sequence() + 1, *savepoint});
  return savepoint;
}

void Client::show_now(const Event& event) {
  const auto* exploded = std::get_if<Exploded>(&event);
  if (exploded != nullptr && !prediction_.is_new_explosion(exploded->rocket)) return;
  const bool is_on_self = subject_of(event) == id_;
  push_bounded(events_,
               {event, place_of(event, is_on_self ? self().body.position
                                                  : remote_.position_of(subject_of(event)))});
}

void Client::ping_if_due() {
  if (now_seconds_ < next_ping_seconds_) return;
  next_ping_seconds_ = now_seconds_ + kPingIntervalSeconds;
  send(wire::Ping{ping_clock_ms(), static_cast<uint16_t>(stats_.ping_ms)});
}

uint32_t Client::ping_clock_ms() const {
  const double seconds = stopwatch_ ? stopwatch_() : now_seconds_;
  return static_cast<uint32_t>(static_cast<uint64_t>(seconds * 1000));
}

void Client::fill_scene(Scene& scene) {
  const Player& player = self();
  const Vec3 position = prediction_.shown_position(clock_.fraction());
  scene.camera.eye = position + kUp * (prediction_.shown_eye_height() * map().rules.scale);
  scene.camera.aim = held_.aim;
  scene.eyes_of = id_;
  scene.camera.scale = map().rules.scale;
  scene.show_map(map());
  scene.checkpoints_passed = player.run.splits.size();
  scene.editing = held_.holds(button::kEditing);
  scene.players.clear();
  scene.ghosts.clear();
  scene.rockets.clear();
  if (player.is_alive()) scene.players.push_back(scene_player(player, position, held_.aim));
  for (const Rocket& rocket : player.rockets) {
    const float age = static_cast<float>(rocket.age_ticks - 1) + clock_.fraction();
    scene.rockets.push_back({id_, rocket.command, rocket.position_at(age), rocket.direction});
  }
  remote_.fill_scene(scene, id_);
  scene.events.clear();
  scene.events.swap(events_);
}

// Spawning before any commands flow would begin the life with a stall.
void Client::set_playing(bool playing) {
  plays_when_ready_ = playing && stats_.commands == 0;
  if (!plays_when_ready_) send(wire::Play{playing});
}

void Client::edit(const EditRequest& request) {
  if (!privileges_.may_edit) {
    report_error(concat("edit refused: ", wire::kMayNotEdit));
  } else if (replica_.has_map()) {
    send(replica_.request(request));
  }
}

void Client::upload_map(std::string name, Bytes file) {
  if (!is_ready()) {
    report_error("there is no connection, so the map was not uploaded");
  } else if (!privileges_.is_admin) {
    report_error("only an admin may upload a map; log in first");
  } else if (file.empty() || file.size() > kMaxMapFileBytes) {
    report_error(file.empty() ? "that file is empty" : "a map may be at most 32 MiB");
  } else {
    upload_.add(std::move(name), std::move(file));
  }
}

std::string Client::describe_unfinished() const {
  if (upload_.is_active()) return "the connection ended before the map was uploaded";
  const size_t edits = replica_.pending_requests();
  if (edits == 0) return "";
  return concat("the connection ended with ", edits, edits == 1 ? " edit" : " edits",
                " unconfirmed; check your latest work");
}

const wire::RosterEntry* Client::find_in_roster(PlayerId id) const {
  for (const wire::RosterEntry& entry : roster_.players) {
    if (entry.id == id) return &entry;
  }
  return nullptr;
}

Round Client::round() const {
  Round round = roster_.round;
  const uint32_t since = host_tick_ > roster_.tick ? host_tick_ - roster_.tick : 0;
  if (round.is_over()) {
    // It stays over until the host says otherwise.
    round.intermission_ticks -= std::min<uint32_t>(since, round.intermission_ticks - 1);
  } else {
    round.ticks += since;
  }
  return round;
}

}  // namespace qek::client
