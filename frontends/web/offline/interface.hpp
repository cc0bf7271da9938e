#pragma once

#include <tuple>

#include "frontends/web/offline/calls.hpp"
#include "frontends/web/offline/messages.hpp"

// All that passes between the offline host and its worker's script.
namespace qek::web::offline {

inline constexpr std::tuple kCalls{
    Call<add_map>{"add_map", "name file"},  Call<start>{"start", "lastMap unixMs"},
    Call<receive>{"receive", "packet"},     Call<advance>{"advance", "seconds"},
    Call<keep_maps>{"keep_maps"},           Call<save_recording>{"save_recording"},
    Call<export_stl>{"export_stl", "cmap"},
};

using Messages =
    std::tuple<message::Packet, message::Closed, message::ChangedMap, message::CurrentMap,
               message::DamagedMap, message::SavedRecording, message::StlFile>;

}  // namespace qek::web::offline
