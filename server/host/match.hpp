#pragma once

#include <list>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/host/clients/session.hpp"
#include "server/host/options.hpp"
#include "server/people/memory_store.hpp"
#include "sim/step.hpp"

namespace qek::host {

// What the host's subsystems share: the simulation, the inputs waiting for it, and who is here.
class Match {
 public:
  Match(HostOptions options, std::string map_name, Map map);
  ~Match();
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  const HostOptions& options() const { return options_; }
  people::Registry& people() const { return *options_.people; }
  const std::string& room() const { return room_; }
  HostCounters& counters() { return counters_; }
  const State& state() const { return state_; }
  uint32_t now() const { return state_.tick; }
  double seconds() const { return static_cast<double>(now()) / kTicksPerSecond; }
  double clock() const { return options_.clock ? options_.clock() : seconds(); }
  void log(const std::string& line) const;

  // Queues an input for the next step.
  void submit(Input input) { inputs_.push_back(std::move(input)); }
  std::vector<Input>& inputs() { return inputs_; }
  void run_step();
  const std::vector<Input>& last_inputs() const { return last_inputs_; }
  const Events& last_events() const { return last_events_; }

  // Queues a Join under the lowest free id. Nothing if all 255 are taken.
  std::optional<PlayerId> join(std::string name, bool is_bot);
  void leave(PlayerId player);
  bool is_in_use(PlayerId player) const { return is_id_taken_[player]; }

  Session& open_session(Link& link, std::string address, PlayerId player);
  Session& open_shell(Link& link);
  // The session's own player leaves, and it takes this one, which has no session.
  void change_player(Session& session, PlayerId player);
  // The session stays in the list, with no link, until the next tick.
  enum class Seat : uint8_t { is_freed, is_kept };
  void close_session(Session& session, Seat seat = Seat::is_freed);
  // Closes the link too, as refused, with the reason.
  void drop(Session& session, std::string_view reason);
  // The same, for a reason that may be longer than a closing link can carry.
  void expel(Session& session, const std::string& reason);
  std::list<Session> take_closed_sessions();

  std::list<Session>& sessions() { return sessions_; }
  const std::list<Session>& sessions() const { return sessions_; }
  int humans() const { return static_cast<int>(by_link_.size()) - shells_; }
  bool has_admin() const;
  people::Actor actor_for(const Session& session) const;
  // These give only sessions that are still open.
  Session* session_on(const Link& link);
  Session* session_with(SessionId id);
  Session* session_of(PlayerId player) { return by_player_[player]; }

  void send_to_extended(wire::ToClient packet, const Session* except = nullptr);
  // Tells the other extended clients. A base client takes any message for an answer to its own.
  void announce(const std::string& news, const Session& about);

 private:
  HostOptions options_;
  std::string room_;
  people::MemoryStore own_store_;
  std::optional<people::Registry> own_registry_;  // if the options give none
  HostCounters counters_;
  State state_;
  Collider collider_;
  std::vector<Input> inputs_;
  std::vector<Input> last_inputs_;
  Events last_events_;

  std::array<bool, 256> is_id_taken_{};
  std::list<Session> sessions_;
  std::unordered_map<const Link*, Session*> by_link_;
  std::array<Session*, 256> by_player_{};
  int shells_ = 0;
  SessionId last_session_id_ = 0;
};

}  // namespace qek::host
