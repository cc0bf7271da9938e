#include "server/host/host.hpp"

#include "server/host/clients/inbox.hpp"
#include "server/host/editing/uploads.hpp"

namespace qek::host {
namespace {

// How long a silent newcomer is given to send Extend.
constexpr uint32_t kUndecidedTicks = kTicksPerSecond / 2;
constexpr size_t kMaxQueuedBeyondMap = 1 << 20;

void submit_command(Match& match, Session& session, Command command) {
  if (command.holds(button::kEditing) && !session.may_edit()) {
    command.buttons &= ~button::kEditing;
    session.note_cause(wire::Cause::host_command);
  }
  match.submit(Act{session.player, command});
}

// A savepoint goes just before its own command, as it did in the client's prediction.
void submit_queued(Match& match, Session& session, std::span<const Command> commands) {
  auto sequence = static_cast<uint32_t>(session.commands.acknowledged() - commands.size());
  for (const Command& command : commands) {
    if (std::optional<SavepointQueue::Entry> due = session.savepoints.take(++sequence)) {
      if (due->allowed) {
        match.submit(RestoreSavepoint{session.player, std::move(*due->allowed)});
      } else {
        session.note_cause(wire::Cause::host_command);
      }
    }
    submit_command(match, session, command);
  }
}

void submit_spawn(Match& match, Session& session) {
  match.submit(Spawn{session.player});
  if (const auto foothold = std::exchange(session.returns_to, std::nullopt)) {
    match.submit(Teleport{session.player, foothold->position});
    match.submit(SetHealth{session.player, foothold->health});
  }
}

void submit_commands(Subsystems& host, Session& session) {
  Match& match = host.match;
  if (session.link == nullptr) return;
  if (match.now() - session.connected_tick >= kUndecidedTicks) settle_as_base(host, session);
  if (session.link == nullptr) return;
  const Player* player = match.state().find_player(session.player);
  if (player == nullptr || match.now() == session.connected_tick) return;  // its Join is yet to run
  if (session.spawn_gate.opens(*player, match.now())) submit_spawn(match, session);
  if (session.is_extended()) {
    const bool may_wait = player->life == Life::waiting && player->rockets.empty();
    submit_queued(match, session, session.commands.take(may_wait));
  } else if (session.kind == ClientKind::base) {
    submit_command(match, session, session.base_controls.take(*player));
  }
}

void welcome(Subsystems& host, const Session& session) {
  session.send(wire::YourId{session.player});
  host.map_feed.deliver();
}

void attend_to_people(Subsystems& host) {
  host.entrance.turn_away_overdue();
  host.votes.work();
  // A reply may mean that the room is listed now, or no longer.
  if (host.replies.work()) host.access.refresh_all();
  host.access.refresh_if_due();
  host.match.people().store_if_due();
}

void drop_if_not_reading(Match& match, Session& session) {
  if (session.link != nullptr &&
      session.link->queued_bytes() > session.map.bytes + kMaxQueuedBeyondMap) {
    match.drop(session, "you are not reading what the server sends");
  }
}

}  // namespace

Host::Host(HostOptions options, library::MapLibrary& library, library::OpenedMap map)
    : subsystems_(std::make_unique<Subsystems>(std::move(options), library, std::move(map))) {}

Host::~Host() = default;

void Host::connect(Link& link, std::string address) {
  if (const Session* session = subsystems_->entrance.connect(link, std::move(address))) {
    welcome(*subsystems_, *session);
  }
}

void Host::connect_shell(Link& link) { subsystems_->match.open_shell(link); }

void Host::receive(Link& link, ByteView packet) {
  if (Session* session = subsystems_->match.session_on(link)) {
    receive_packet(*subsystems_, *session, packet);
  } else if (const auto admitted = subsystems_->entrance.receive(link, packet)) {
    welcome(*subsystems_, *admitted->session);
    for (const Bytes& each : admitted->packets) receive(link, each);
  }
}

void Host::disconnect(Link& link) {
  subsystems_->entrance.forget(link);
  if (Session* session = subsystems_->match.session_on(link)) subsystems_->seats.vacate(*session);
}

void Host::tick() {
  Match& match = subsystems_->match;
  for (const Session& closed : match.take_closed_sessions())
    subsystems_->edits.on_disconnect(closed);
  subsystems_->seats.release_expired();
  end_stalled_uploads(match);
  attend_to_people(*subsystems_);
  if (subsystems_->edits.work()) subsystems_->bots.fit_to(subsystems_->edits.draft());
  for (Session& session : match.sessions()) submit_commands(*subsystems_, session);
  subsystems_->bots.think();

  match.run_step();

  QEK_ASSERT(!subsystems_->edits.is_idle() || subsystems_->edits.draft() == match.state().map);
  subsystems_->map_feed.deliver();
  subsystems_->base_feed.publish();
  subsystems_->extended_feed.publish(subsystems_->bots.skill());
  subsystems_->watch_feed.publish();
  subsystems_->referee.work();
  subsystems_->blames.work();
  for (Session& session : match.sessions()) drop_if_not_reading(match, session);
}

const State& Host::state() const { return subsystems_->match.state(); }
std::span<const Input> Host::last_inputs() const { return subsystems_->match.last_inputs(); }
std::span<const Event> Host::last_events() const { return subsystems_->match.last_events(); }
int Host::humans() const { return subsystems_->match.humans(); }
const HostCounters& Host::counters() const { return subsystems_->match.counters(); }

bool Host::is_idle() const {
  return humans() == 0 && subsystems_->match.inputs().empty() && subsystems_->edits.is_idle() &&
         subsystems_->referee.is_idle() && subsystems_->entrance.is_idle() &&
         subsystems_->replies.is_idle() && subsystems_->blames.is_idle();
}

}  // namespace qek::host
