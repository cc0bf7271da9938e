#pragma once

#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/viewer/messages.hpp"

// Tells the viewer's controls about the open recording.
namespace qek::web::viewer {

struct App;

struct ViewerView {
  StateTopic<message::Moment> moment;
  StateTopic<message::RecordedPlayers> players;
  // These are kept for their memory.
  std::vector<message::RecordedPlayer> player_list;
  std::vector<std::string_view> held_actions;
};

void describe_recording(App& app);

// Where play has got to, and how the players stand.
void describe_moment(App& app);

// For the inspector.
void describe_state(App& app);

}  // namespace qek::web::viewer
