#include "server/net/rooms/room_thread.hpp"

#include <system_error>
#include <utility>

#include "schemas/room_name.hpp"
#include "server/history/folder_history.hpp"
#include "server/net/protocol/secrets.hpp"

namespace qek::net {
namespace {

LogLine log_of_room(const LogLine& log, const std::string& name) {
  if (name == kMainRoom) return log;
  return [log, name](std::string_view line) { log(concat("room ", name, ": ", line)); };
}

rooms::Refusal out_of_resources(const std::system_error& error) {
  return {rooms::Refusal::Kind::for_now,
          concat("the server is out of memory, threads or files: ", error.code().message())};
}

store::RecordingOptions recording_options(const ServerParts& parts, const std::string& room,
                                          const LogLine& log) {
  if (room != kMainRoom) return parts.disk.recording_options(room, log);
  return {.folder = parts.options.recordings,
          .budget_bytes = mebibytes(parts.options.recordings_budget_mib),
          .log = log};
}

}  // namespace

RoomThread::RoomThread(const ServerParts& parts, Plan plan, host::RoomServices& services,
                       Events events)
    : parts_(parts),
      plan_(std::move(plan)),
      services_(services),
      events_(std::move(events)),
      log_(log_of_room(parts.log, plan_.name)) {
  try {
    thread_ = std::thread([this] { finish(run()); });
  } catch (const std::system_error& error) {
    finish({.failure = out_of_resources(error)});
  }
}

RoomThread::~RoomThread() {
  loop_.stop();  // it has, unless an exception is ending the server
  if (thread_.joinable()) thread_.join();
}

void RoomThread::visit(std::function<void(Arena&)> work) {
  QEK_ASSERT(!is_stopping_);
  loop_.post([this, work = std::move(work)] { work(*arena_); });
}

void RoomThread::stop(const Closure& closure) {
  visit([this, closure](Arena& arena) { arena.close(closure, [this] { loop_.stop(); }); });
  is_stopping_ = true;
}

RoomThread::Outcome RoomThread::run() {
  using Kind = rooms::Refusal::Kind;
  try {
    if (plan_.name == kMainRoom) return {.metrics = play(parts_.library)};
    const Result<> has_room = plan_.is_new ? parts_.disk.check_room_for_another() : Result<>();
    if (!has_room) return {.failure = {{Kind::for_now, has_room.error()}}};
    Result<store::DiskLibrary> maps = open_maps();
    if (!maps) return {.failure = {{Kind::for_good, "the room cannot open: " + maps.error()}}};
    log_(concat(plan_.is_new ? "created on " : "woke on ", in_quotes(maps->main_map.name)));
    const RoomMetrics metrics = play(*maps);
    log_("closed");
    return {.saved = maps->close(), .metrics = metrics};
  } catch (const std::system_error& error) {
    if (has_opened_) throw;
    return {.failure = out_of_resources(error)};
  }
}

Result<store::DiskLibrary> RoomThread::open_maps() const {
  const auto open = [&](std::string_view map) {
    return store::open_room_library(
        {.room = plan_.name, .map = std::string(map), .log = log_, .disk = parts_.disk});
  };
  // After a crash its row may be behind its folder.
  if (parts_.disk.has_own_map(plan_.name)) return open("");
  Result<store::DiskLibrary> maps = open(plan_.map);
  if (maps || plan_.is_new || plan_.map == kDefaultMapName) return maps;
  log_(concat(maps.error(), "; starting on the default map"));
  return open(kDefaultMapName);
}

RoomMetrics RoomThread::play(store::DiskLibrary& maps) {
  store::RecordingWriter recording(recording_options(parts_, plan_.name, log_));
  store::ThreadWorker map_encoder;
  history::FolderHistory history(plan_.name == kMainRoom ? store::Path(parts_.options.maps)
                                                         : parts_.disk.maps_folder(plan_.name));
  host::Host host({.seed = unpredictable_number(),
                   .max_players = parts_.options.max_players,
                   .bots = parts_.options.bots,
                   .people = &parts_.people,
                   .log = log_,
                   .clock = clock_seconds,
                   .map_encoder = &map_encoder,
                   .room = &services_,
                   .history = &history,
                   .records = &parts_.book},
                  *maps.library, std::move(maps.main_map));
  Arena arena(loop_, host, recording, [this](const rooms::Status& status) { report(status); });
  arena_ = &arena;
  loop_.run();
  arena_ = nullptr;
  return arena.metrics();
}

void RoomThread::report(const rooms::Status& status) {
  parts_.front.post([this, status] { events_.changed(status); });
  if (!std::exchange(has_opened_, true)) parts_.front.post(events_.opened);
}

void RoomThread::finish(Outcome outcome) {
  if (outcome.failure) log_(outcome.failure->reason);
  parts_.front.post(
      [stopped = events_.stopped, outcome = std::move(outcome)] { stopped(outcome); });
}

}  // namespace qek::net
