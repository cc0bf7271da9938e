#include "server/net/routes/recording_routes.hpp"

#include <algorithm>

#include "schemas/json.hpp"
#include "server/net/fleet/routes.hpp"
#include "server/net/rooms/disk_storage.hpp"
#include "server/net/routes/room_query.hpp"

namespace qek::net {
namespace {

constexpr std::string_view kRecordingsPath = "/recordings";

Response too_many_guesses() {
  Response refusal =
      text_response(Status::too_many_requests,
                    concat("Too many wrong passwords. Wait ", kSecondsPerGuess, " seconds."));
  refusal.headers.add("Retry-After", concat(kSecondsPerGuess));
  return refusal;
}

Response recordings_unavailable(const std::string& reason) {
  return text_response(Status::unavailable, "The recordings cannot be read: " + reason);
}

Response list_response(const Result<std::vector<store::RecordingFile>>& files) {
  if (!files) return recordings_unavailable(files.error());
  JsonWriter json;
  json.array([&] {
    for (const store::RecordingFile& file : *files) {
      json.object([&] {
        json.field("name", file.name);
        json.field("bytes", file.bytes);
        json.field("modified", file.modified_at);
      });
    }
  });
  return json_response(json.text());
}

Response no_such_recording() {
  return text_response(Status::not_found, "There is no such recording.");
}

Response file_response(const Result<std::optional<LongBody>>& body) {
  if (!body) return recordings_unavailable(body.error());
  if (!*body) return no_such_recording();
  Response response = uncached(content_response("application/octet-stream", nullptr));
  response.long_body = *body;
  return response;
}

// It gives the name that the file will keep, since "current" will come to mean another match.
Response unfinished_response(const store::Path& path) {
  Response response = file_response(body_of_file(path));
  if (response.long_body) response.headers.add("Qek-Recording", path.filename().string());
  return response;
}

Answer current_recording(RoomThread* room) {
  if (room == nullptr) return no_such_recording();
  return LaterResponse{[room](const LaterResponse::Respond& respond) {
    room->ask([](HostDriver& driver) { return driver.recording().current_file(); },
              [respond](const store::Path& path) {
                respond(SlowResponse([path] { return unfinished_response(path); }));
              });
  }};
}

}  // namespace

bool RecordingRoutes::covers(std::string_view path) {
  return path == kRecordingsPath || path.starts_with(concat(kRecordingsPath, '/'));
}

Answer RecordingRoutes::answer(const Request& request, const Address& address) {
  OrRefusal<std::string> room = room_asked_for(request);
  if (!room) return std::move(room.error());
  if (auto refusal = check_admin(request, address, *room)) return std::move(*refusal);
  const std::string name =
      request.path.substr(std::min(kRecordingsPath.size() + 1, request.path.size()));
  return LaterResponse{[this, room = *room, name](const LaterResponse::Respond& respond) {
    rooms_.when_known(room, [this, room, name, respond] { respond(find(room, name)); });
  }};
}

Answer RecordingRoutes::find(const std::string& room, const std::string& name) {
  if (const Membership* fleet = rooms_.fleet()) {
    const Membership::Place place = fleet->place_of(room);
    if (name == "current" && place.is_held && place.address != fleet->address()) {
      return misdirected(place.address);
    }
    const Result<>& status = fleet->database_status();
    if (name != "current" && !status) return recordings_unavailable(status.error());
  }
  if (!rooms_.exists(room)) return text_response(Status::not_found, "There is no such room.");
  if (name == "current") return current_recording(rooms_.find_open(room));
  return SlowResponse([&storage = parts_.storage, room, name] {
    return name.empty() ? list_response(storage.recordings(room))
                        : file_response(storage.recording(room, name));
  });
}

std::optional<Response> RecordingRoutes::check_admin(const Request& request, const Address& address,
                                                     const std::string& room) {
  if (!bearers_.has_password()) return std::nullopt;
  const BearerCheck::Verdict verdict = bearers_.check(request, address, room);
  if (verdict == BearerCheck::Verdict::admin) return std::nullopt;
  if (verdict == BearerCheck::Verdict::too_many_guesses) return too_many_guesses();
  Response refusal = text_response(Status::unauthorized, "Recordings need the admin password.");
  refusal.headers.add("WWW-Authenticate", "Bearer");
  return refusal;
}

}  // namespace qek::net
