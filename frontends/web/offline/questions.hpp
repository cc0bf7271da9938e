#pragma once

#include "frontends/web/bridge/calls.hpp"
#include "schemas/result.hpp"

// The calls that emit exactly one Answer. A map comes as a .qekmap, and a run as encode_run has it.
namespace qek::web::offline {

struct App;

void answer(const Result<Bytes>& content, std::string_view text = {});

// These two need a game. The first answers with a .qekr, and the second with the map's name there.
// An empty map stands for the shipped one of that name.
void recording_of_record(App& app, const std::string& id);
void add_visiting_map(App& app, const std::string& name, PassedBytes map);

// These answer with what a link holds, or for a shipped map with just its name.
void link_to_map(App& app, const std::string& name, PassedBytes map);
void link_to_run(App& app, const std::string& name, PassedBytes map, const std::string& player,
                 PassedBytes run);
void link_to_recording(App& app, PassedBytes recording);

// Answers with the map's name, and a .qekr of the link's run, or else its map.
void open_link(App& app, PassedBytes link, bool wants_run);

}  // namespace qek::web::offline
