#include <bitset>

#include "frontends/c/api/handles.hpp"
#include "frontends/c/api/inputs.hpp"
#include "frontends/c/match/match.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_script.hpp"

using namespace qek;
using namespace qek::capi;

// NOLINTBEGIN(readability-identifier-naming): qek.h names them.
struct qek_sim : Handle<HandleKind::sim> {
  Match match;
  qek_view view{{}, [this] { return Shown{match.state(), match.events(), match.collider()}; }};
  Bytes recording;
};

struct qek_snapshot : Handle<HandleKind::snapshot> {
  Match::Snapshot saved;
};
// NOLINTEND(readability-identifier-naming)

namespace {

std::vector<Act> read_acts(const State& state, const qek_command* commands, size_t size,
                           size_t count) {
  if (count > state.players.size()) {
    reject(QEK_ERROR_BAD_ARGUMENT, "there are more commands than players, who number ",
           state.players.size());
  }
  std::vector<Act> acts;
  std::bitset<QEK_MAX_PLAYERS + 1> has_command;
  for (size_t index = 0; index < count; ++index) {
    const qek_command command = read_struct(commands, size, "commands", index);
    const Player& player = player_with_id(state, command.player);
    if (player.is_bot)
      reject(QEK_ERROR_BAD_ARGUMENT, "player ", player.id, " is a bot, and takes no command");
    if (has_command[player.id])
      reject(QEK_ERROR_BAD_ARGUMENT, "player ", player.id, " has two commands");
    has_command.set(player.id);
    acts.push_back({player.id, read_command(command)});
  }
  return acts;
}

}  // namespace

qek_error* qek_sim_create(const qek_map* map, const qek_sim_options* options, size_t options_size,
                          qek_sim** sim) {
  return guarded([&] {
    required(sim, "sim");
    checked(map);
    const qek_sim_options chosen =
        options != nullptr ? read_struct(options, options_size, "options") : qek_sim_options{};
    *sim = new qek_sim{{}, Match(map->name, map->map, chosen.seed, chosen.record)};
  });
}

void qek_sim_destroy(qek_sim* sim) { destroy(sim); }

qek_error* qek_sim_view(qek_sim* sim, qek_view** view) {
  return guarded([&] { required(view, "view") = &checked(sim).view; });
}

qek_error* qek_sim_join(qek_sim* sim, const char* name, uint32_t* id) {
  return guarded([&] {
    required(id, "id");
    *id = value_or_reject(checked(sim).match.join(read_player_name(name)), QEK_ERROR_REFUSED);
  });
}

qek_error* qek_sim_add_bot(qek_sim* sim, uint32_t skill, uint32_t* id) {
  return guarded([&] {
    required(id, "id");
    *id = value_or_reject(checked(sim).match.add_bot(read_skill(skill)), QEK_ERROR_REFUSED);
  });
}

qek_error* qek_sim_leave(qek_sim* sim, uint32_t id) {
  return guarded([&] {
    Match& match = checked(sim).match;
    match.leave(player_with_id(match.state(), id).id);
  });
}

qek_error* qek_sim_respawn(qek_sim* sim, uint32_t id) {
  return guarded([&] {
    Match& match = checked(sim).match;
    match.apply(Spawn{player_with_id(match.state(), id).id});
  });
}

qek_error* qek_sim_teleport(qek_sim* sim, uint32_t id, const qek_vec3* position) {
  return guarded([&] {
    Match& match = checked(sim).match;
    const Player& player = player_with_id(match.state(), id);
    const Vec3 place = read_place(required(position, "position"), "position");
    if (!player.is_alive()) reject(QEK_ERROR_REFUSED, "player ", id, " is dead");
    match.apply(Teleport{player.id, place});
  });
}

qek_error* qek_sim_edit(qek_sim* sim, const qek_edit* edit, size_t edit_size) {
  return guarded([&] {
    const RegionEdit read = read_edit(read_struct(edit, edit_size, "edit"));
    value_or_reject(checked(sim).match.change_map(read), QEK_ERROR_REFUSED);
  });
}

qek_error* qek_sim_run_script(qek_sim* sim, const char* script) {
  return guarded([&] {
    Match& match = checked(sim).match;
    const Map wanted = value_or_reject(
        run_typed_script(read_text(script, "script"), match.state().map, {kMaxUploadedScriptNodes}),
        QEK_ERROR_BAD_DATA);
    value_or_reject(match.turn_map_into(wanted), QEK_ERROR_REFUSED);
  });
}

qek_error* qek_sim_step(qek_sim* sim, const qek_command* commands, size_t command_size,
                        size_t count) {
  return guarded([&] {
    Match& match = checked(sim).match;
    match.step(read_acts(match.state(), commands, command_size, count));
  });
}

qek_error* qek_sim_snapshot(qek_sim* sim, qek_snapshot** snapshot) {
  return guarded([&] {
    required(snapshot, "snapshot");
    *snapshot = new qek_snapshot{{}, checked(sim).match.snapshot()};
  });
}

qek_error* qek_sim_restore(qek_sim* sim, const qek_snapshot* snapshot) {
  return guarded([&] { checked(sim).match.restore(checked(snapshot).saved); });
}

void qek_snapshot_destroy(qek_snapshot* snapshot) { destroy(snapshot); }

qek_error* qek_sim_recording(qek_sim* sim, const uint8_t** bytes, size_t* size) {
  return guarded([&] {
    const BytesOutput output(bytes, size);
    const std::optional<InputHistory>& history = checked(sim).match.history();
    if (!history)
      reject(QEK_ERROR_REFUSED,
             "this match is not recorded; set `record` on the sim that begins it");
    output.lend(sim->recording = history->recording());
  });
}
