#pragma once

#include "frontends/web/bridge/calls.hpp"
#include "frontends/web/bridge/messages.hpp"

// The client's way to its host. page/net/connection.js carries the packets, to a server or to the
// offline host's worker.
namespace qek::web::message {

// The host sent nonsense.
struct BadServer {
  static constexpr const char* kTopic = "bad_server";
  std::string_view reason;
  void json_fields(auto field) const { field("reason", reason); }
};

// Whatever the page still shows of the last room is to go.
struct RoomLeft {
  static constexpr const char* kTopic = "room_left";
  void json_fields(auto /*field*/) const {}
};

}  // namespace qek::web::message

namespace qek::web::game {

struct App;

inline constexpr ViewTopic<uint8_t> kSend{"send"};
// The microseconds for which the offline host is to run, then 1 if they are play that only its
// recording keeps. The host has no clock of its own, so it stands still whenever its one player
// does: in the menu, in a hidden tab, or in a long frame.
inline constexpr ViewTopic<int32_t> kAdvanceHost{"advance_host"};

struct Connection {
  bool is_offline = false;
  double seconds_to_answer = 0;  // for which a paused host still runs
  Bytes packet;                  // the latest, kept for its memory
};

// Replaces the client with a new one, which introduces itself.
void connection_opened(App& app, bool is_offline);
void packet_received(App& app, PassedBytes packet);
void connection_closed(App& app);
// Forgets what outlasts a reconnection. The next connection is to another room.
void leave_room(App& app);

// False if there is no host to ask.
bool ask_host(App& app, const std::string& line);
void list_maps(App& app);
// Whether the host has sent its map; and whether that is the one of this name.
bool is_ready(App& app);
bool is_on_map(App& app, const std::string& name);

// Sends what the client has to say.
void flush_client(App& app);

// Whether the offline game is standing still, as it does while its player is in the menu.
bool is_paused(const App& app);

// Online, it does nothing.
void advance_offline_host(App& app, double seconds);

}  // namespace qek::web::game
