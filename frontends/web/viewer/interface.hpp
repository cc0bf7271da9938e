#pragma once

#include <tuple>

#include "frontends/web/viewer/app.hpp"
#include "frontends/web/viewer/calls.hpp"
#include "frontends/web/viewer/probes.hpp"
#include "frontends/web/viewer/runs.hpp"

// All that passes between the replay viewer and the page's scripts.
namespace qek::web::viewer {

inline constexpr std::tuple kCalls{
    Call<start_graphics>{"start_graphics"},
    Call<stop_graphics>{"stop_graphics"},
    Call<open_recording>{"open_recording", "name file settings"},
    Call<close_recording>{"close_recording"},
    Call<run_frame>{"run_frame", "nowMs width height"},
    Call<describe_moment>{"describe_moment"},
    Call<describe_state>{"describe_state"},

    Call<play>{"play", "playing"},
    Call<set_speed>{"set_speed", "speed"},
    Call<seek>{"seek", "tick"},
    Call<seek_mark>{"seek_mark", "forward"},
    Call<step_tick>{"step_tick", "forward"},

    Call<circle_map>{"circle_map"},
    Call<follow>{"follow", "player"},
    Call<follow_next>{"follow_next"},
    Call<free_camera>{"free_camera"},
    Call<place_camera>{"place_camera", "x y z yaw pitch"},
    Call<turn_camera>{"turn_camera", "right down isFinger"},
    Call<tilt_move_stick>{"tilt_move_stick", "right down"},
    Call<tilt_look_stick>{"tilt_look_stick", "right down"},
    Call<key_down>{"key_down", "code"},
    Call<key_up>{"key_up", "code"},
    Call<release_keys>{"release_keys"},

    Call<is_lone_run>{"is_lone_run"},
    Call<describe_run>{"describe_run"},
    Call<compare_with>{"compare_with", "name file"},

    Call<final_hash>{"final_hash", "recording"},
    Call<has_drawn_world>{"has_drawn_world"},
};

using Messages = std::tuple<message::Recording, message::RecordingRefused, message::Moment,
                            message::RecordedPlayers, message::RecordedState, message::FinalHash,
                            message::SignTexts, message::RecordedRun, message::ViewerGhost>;

inline constexpr std::tuple kViews{kSound, kTags, kSigns};

}  // namespace qek::web::viewer
