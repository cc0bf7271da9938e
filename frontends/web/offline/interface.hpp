#pragma once

#include <tuple>

#include "frontends/web/offline/calls.hpp"
#include "frontends/web/offline/course_check.hpp"
#include "frontends/web/offline/messages.hpp"
#include "frontends/web/offline/questions.hpp"

// All that passes between the offline host and its worker's script.
namespace qek::web::offline {

inline constexpr std::tuple kCalls{
    Call<add_map>{"add_map", "name file"},
    Call<add_record>{"add_record", "file"},
    Call<start>{"start", "lastMap unixMs"},
    Call<receive>{"receive", "packet"},
    Call<advance>{"advance", "seconds"},
    Call<keep_maps>{"keep_maps"},
    Call<save_recording>{"save_recording"},
    Call<export_stl>{"export_stl", "cmap"},

    Call<recording_of_record>{"recording_of_record", "id"},
    Call<add_visiting_map>{"add_visiting_map", "name map"},
    Call<link_to_map>{"link_to_map", "name map"},
    Call<link_to_run>{"link_to_run", "name map player run"},
    Call<link_to_recording>{"link_to_recording", "recording"},
    Call<open_link>{"open_link", "link wantsRun"},
    Call<start_check>{"start_check", "name map"},
    Call<continue_check>{"continue_check"},
    Call<recording_of_check>{"recording_of_check"},
};

using Messages =
    std::tuple<message::Packet, message::Closed, message::ChangedMap, message::ChangedRecord,
               message::CurrentMap, message::UnreadableMap, message::SavedRecording,
               message::StlFile, message::Answer, message::CheckProgress>;

}  // namespace qek::web::offline
