#pragma once

#include <tuple>

#include "frontends/web/game/app.hpp"
#include "frontends/web/game/frame.hpp"
#include "frontends/web/game/input.hpp"
#include "frontends/web/game/inspect.hpp"
#include "frontends/web/game/views/notices.hpp"
#include "frontends/web/game/views/settings_view.hpp"

// All that passes between the game and the page's scripts.
namespace qek::web::game {

inline constexpr std::tuple kCalls{
    Call<load_settings>{"load_settings", "saved token"},
    Call<change_setting>{"change_setting", "line"},
    Call<reset_view_settings>{"reset_view_settings"},
    Call<rebind>{"rebind", "action oldKey key"},
    Call<reset_keys>{"reset_keys"},
    Call<reduce_motion>{"reduce_motion", "reduces"},
    Call<repeat_settings>{"repeat_settings"},
    Call<screen_opened>{"screen_opened", "screen"},
    Call<show_error>{"show_error", "text"},

    Call<start_graphics>{"start_graphics"},
    Call<stop_graphics>{"stop_graphics"},
    Call<run_frame>{"run_frame", "nowMs width height"},
    Call<run_hidden>{"run_hidden", "nowMs"},

    Call<key_down>{"key_down", "code"},
    Call<key_up>{"key_up", "code"},
    Call<release_keys>{"release_keys"},
    Call<mouse_moved>{"mouse_moved", "right down"},
    Call<finger_moved>{"finger_moved", "right down"},
    Call<tilt_move_stick>{"tilt_move_stick", "right down"},
    Call<tilt_look_stick>{"tilt_look_stick", "right down"},

    Call<connection_opened>{"connection_opened", "isOffline"},
    Call<packet_received>{"packet_received", "packet"},
    Call<connection_closed>{"connection_closed"},
    Call<leave_room>{"leave_room"},
    Call<ask_host>{"ask_host", "line"},
    Call<list_maps>{"list_maps"},
    Call<ask_people>{"ask_people"},
    Call<ask_audit>{"ask_audit", "handle"},
    Call<is_ready>{"is_ready"},
    Call<is_on_map>{"is_on_map", "name"},

    Call<console_run>{"console_run", "line"},
    Call<console_submit>{"console_submit", "line"},
    Call<console_recall>{"console_recall", "showing older"},
    Call<console_complete>{"console_complete", "line"},
    Call<start_editor_views>{"start_editor_views"},
    Call<upload_map>{"upload_map", "fileName content"},
    Call<export_map>{"export_map"},
    Call<inspect>{"inspect"},

    Call<start_race_views>{"start_race_views"},
    Call<toggle_rival>{"toggle_rival", "id"},
    Call<add_rival>{"add_rival", "name run"},
    Call<drop_rival>{"drop_rival", "slot"},
    Call<take_over>{"take_over", "milliseconds"},
    Call<go_to_checkpoint>{"go_to_checkpoint", "checkpoint"},
    Call<watch_player>{"watch_player", "player"},
    Call<finishes_here>{"finishes_here", "run milliseconds"},
};

using Messages =
    std::tuple<message::Settings, message::OpenScreen, message::BadServer, message::Notice,
               message::Vitals, message::Network, message::OwnShot, message::Hit, message::Hurt,
               message::HurtDirection, message::RocketJumped, message::Match, message::RoundStatus,
               message::Privileges, message::MapNames, message::ScoreboardHeld, message::Kill,
               message::ConsoleClear, message::ConsoleEcho, message::ConsoleRecalled,
               message::ConsoleCompleted, message::Download, message::ExportedWorld,
               message::EditorStrip, message::EditorFocus, message::Palette, message::Upload,
               message::Inspected, message::SignTexts, message::RunStatus, message::ShownRunMarked,
               message::Verdict, message::JumpReport, message::Board, message::JumpArcs,
               message::CheckCourse, message::ExportedMap, message::RoomLeft, message::Standing,
               message::People, message::Audit, message::Vote, message::Blame>;

inline constexpr std::tuple kViews{kSend, kAdvanceHost, kSpeed,    kSound,
                                   kTags, kSigns,       kRunClock, kResolution};

}  // namespace qek::web::game
