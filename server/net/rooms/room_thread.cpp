#include "server/net/rooms/room_thread.hpp"

#include <system_error>
#include <utility>

#include "schemas/room_name.hpp"
#include "server/history/folder_history.hpp"
#include "server/net/protocol/secrets.hpp"

namespace qek::net {
namespace {

LogLine named_log(const LogLine& log, const std::string& name) {
  return [log, name](std::string_view line) { log(concat("room ", name, ": ", line)); };
}

rooms::Refusal out_of_resources(const std::system_error& error) {
  return {rooms::Refusal::Kind::for_now,
          concat("the server is out of memory, threads or files: ", error.code().message())};
}

}  // namespace

RoomThread::RoomThread(const ServerParts& parts, RoomPlan plan, host::RoomServices& services,
                       Events events)
    : parts_(parts),
      plan_(std::move(plan)),
      services_(services),
      events_(std::move(events)),
      log_(plan_.name == kMainRoom ? parts.log : named_log(parts.log, plan_.name)) {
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

void RoomThread::visit(std::function<void(HostDriver&)> work) {
  QEK_ASSERT(!is_stopping_);
  loop_.post([this, work = std::move(work)] { work(*driver_); });
}

void RoomThread::stop(const Closure& closure) {
  visit([this, closure](HostDriver& driver) { driver.close(closure, [this] { loop_.stop(); }); });
  is_stopping_ = true;
}

RoomThread::Outcome RoomThread::run() {
  try {
    auto files = parts_.storage.open(plan_, log_);
    if (!files) return {.failure = files.error()};
    if (parts_.is_always_open(plan_.name)) return {.metrics = play(*files)};
    const LogLine log = named_log(parts_.log, plan_.name);
    log(concat(plan_.is_new ? "created on " : "woke on ", in_quotes(files->map.name)));
    const RoomMetrics metrics = play(*files);
    log("closed");
    return {.saved = files->close(), .metrics = metrics};
  } catch (const std::system_error& error) {
    if (has_opened_) throw;
    return {.failure = out_of_resources(error)};
  }
}

RoomMetrics RoomThread::play(RoomFiles& files) {
  store::RecordingWriter recording(files.recording);
  store::ThreadWorker map_encoder;
  history::FolderHistory history(std::move(files.logs));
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
                  *files.library, std::move(files.map));
  HostDriver driver(loop_, host, recording,
                    [this](const rooms::Status& status) { report(status); });
  driver_ = &driver;
  loop_.run();
  driver_ = nullptr;
  return driver.metrics();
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
