#include "server/host/feeds/extended_feed.hpp"

#include <algorithm>

namespace qek::host {
namespace {

// Scores may lag this much, which spares a roster for every kill of a busy fight.
constexpr uint32_t kTicksPerScoreUpdate = kTicksPerSecond / 2;

bool has_same_players(const wire::Roster& a, const wire::Roster& b) {
  return std::equal(a.players.begin(), a.players.end(), b.players.begin(), b.players.end(),
                    [](const wire::RosterEntry& x, const wire::RosterEntry& y) {
                      return x.id == y.id && x.name == y.name && x.is_waiting == y.is_waiting;
                    });
}

}  // namespace

void ExtendedFeed::publish(bots::Skill bot_skill) {
  note_winner();
  const auto is_extended = [](const Session& session) { return session.is_extended(); };
  if (std::none_of(match_.sessions().begin(), match_.sessions().end(), is_extended)) {
    events_.clear();
    return;
  }
  assign_causes();
  for (wire::PastEvent& past : events_) ++past.ticks_ago;
  for (const Event& event : match_.last_events()) {
    if (!std::holds_alternative<Pushed>(event)) events_.push_back({0, event});
  }
  if (match_.now() % wire::kTicksPerSnapshot != 0) return;
  // A leaver's last shot would never be seen to end.
  std::erase_if(events_, [&](const wire::PastEvent& past) {
    return std::holds_alternative<Fired>(past.event) &&
           match_.state().find_player(subject_of(past.event)) == nullptr;
  });
  send_roster_if_changed(bot_skill);
  send_snapshot();
}

void ExtendedFeed::note_winner() {
  if (!match_.state().round.is_over()) winner_name_.clear();
  for (const Event& event : match_.last_events()) {
    const auto* ended = std::get_if<RoundEnded>(&event);
    const Player* winner = ended != nullptr ? match_.state().find_player(ended->winner) : nullptr;
    if (winner != nullptr) winner_name_ = winner->name;
  }
}

// Notes whatever touched a player that their own prediction could not have known of.
void ExtendedFeed::assign_causes() {
  using enum wire::Cause;
  const auto note_cause = [&](PlayerId player, wire::Cause cause) {
    if (Session* session = match_.session_of(player)) session->note_cause(cause);
  };
  uint8_t shared_causes = 0;
  const auto has_cause = [&](PlayerId player) {
    const Session* session = match_.session_of(player);
    return session != nullptr && (session->causes | shared_causes) != 0;
  };
  for (const Input& input : match_.last_inputs()) {
    std::visit(
        Overloaded{[&](const ChangeMap& change) {
                     const bool is_rule = std::holds_alternative<SetRule>(change.change);
                     shared_causes |= wire::cause_bit(is_rule ? host_command : edit);
                   },
                   [&](const LoadMap& /*load*/) { shared_causes |= wire::cause_bit(host_command); },
                   [](const Act& /*act*/) {}, [](const Rename& /*rename*/) {},
                   [](const RestoreSavepoint& /*predicted*/) {},
                   [&](const auto& other) { note_cause(other.player, host_command); }},
        input);
  }
  for (const Event& event : match_.last_events()) {
    std::visit(Overloaded{[&](const Pushed& push) {
                            if (push.by != push.player) note_cause(push.player, other_player);
                          },
                          [&](const Displaced& moved) {
                            if (!has_cause(moved.player)) note_cause(moved.player, edit);
                          },
                          [&](const Killed& kill) { note_cause(kill.victim, other_player); },
                          [&](const Exploded& blast) {
                            if (blast.struck != kNobody) note_cause(blast.owner, other_player);
                          },
                          [&](const RoundStarted& /*start*/) {
                            shared_causes |= wire::cause_bit(host_command);
                          },
                          [](const auto& /*predictable*/) {}},
               event);
  }
  for (Session& session : match_.sessions()) {
    session.causes |= shared_causes;
    // The buried are dug out between commands.
    const Player* player = match_.state().find_player(session.player);
    const bool is_buried = player != nullptr && player->is_buried;
    if (std::exchange(session.was_buried, is_buried) || is_buried) session.note_cause(edit);
    if (session.map.is_due) session.note_cause(edit);  // it predicts on an older map
  }
}

void ExtendedFeed::send_roster_if_changed(bots::Skill bot_skill) {
  const State& state = match_.state();
  wire::Roster roster{state.tick, state.round, static_cast<uint8_t>(bot_skill), {}, winner_name_};
  roster.players.reserve(state.players.size());
  for (const Player& player : state.players) {
    const Session* session = match_.session_of(player.id);
    if (session == nullptr && !player.is_bot) continue;  // a seat that is being kept
    roster.players.push_back({player.id, player.name, player.is_bot, player.life == Life::waiting,
                              player.frags, player.deaths,
                              session != nullptr ? session->ping_ms : uint16_t{0}});
  }
  const bool is_new_round_phase =
      std::any_of(events_.begin(), events_.end(), [](const wire::PastEvent& past) {
        return std::holds_alternative<RoundEnded>(past.event) ||
               std::holds_alternative<RoundStarted>(past.event);
      });
  const bool has_new_scores =
      roster.tick - roster_.tick >= kTicksPerScoreUpdate && roster.players != roster_.players;
  // Clients run the round's clock themselves, from the last roster.
  const bool has_new_clock = !roster.round.is_over() &&
                             roster.tick - roster.round.ticks != roster_.tick - roster_.round.ticks;
  if (is_new_round_phase || has_new_clock || has_new_scores || !has_same_players(roster, roster_) ||
      roster.bot_skill != roster_.bot_skill) {
    roster_ = std::move(roster);
    match_.send_to_extended(roster_);
  }
}

void ExtendedFeed::send_snapshot() {
  const State& state = match_.state();
  wire::Snapshot snapshot{.tick = state.tick, .events = std::exchange(events_, {})};
  snapshot.players.reserve(state.players.size());
  for (const Player& player : state.players) {
    if (player.is_alive()) snapshot.players.push_back(wire::snapshot_of(player));
  }
  match_.send_to_extended(std::move(snapshot));

  for (Session& session : match_.sessions()) {
    const Player* player = state.find_player(session.player);
    if (!session.is_extended() || player == nullptr) continue;
    const CommandQueue::Report report = session.commands.take_report();
    if (report.stalled) session.note_cause(wire::Cause::stall);
    wire::OwnState own{report.acknowledged, report.fewest_spare, std::exchange(session.causes, 0),
                       *player};
    own.player.name.clear();
    session.send(std::move(own));
  }
}

}  // namespace qek::host
