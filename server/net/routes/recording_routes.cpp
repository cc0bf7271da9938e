#include "server/net/routes/recording_routes.hpp"

#include <fcntl.h>

#include <algorithm>

#include "schemas/json.hpp"
#include "server/net/routes/room_query.hpp"
#include "server/store/recording_folder.hpp"

namespace qek::net {
namespace {

constexpr std::string_view kRecordingsPath = "/recordings";
constexpr size_t kDownloadPieceBytes = 64 << 10;

Response too_many_guesses() {
  Response refusal =
      text_response(Status::too_many_requests,
                    concat("Too many wrong passwords. Wait ", kSecondsPerGuess, " seconds."));
  refusal.headers.add("Retry-After", concat(kSecondsPerGuess));
  return refusal;
}

Response list_response(const std::filesystem::path& folder) {
  JsonWriter json;
  json.array([&] {
    for (const store::RecordingFile& file : store::finished_recordings(folder)) {
      json.object([&] {
        json.field("name", file.name);
        json.field("bytes", file.bytes);
        json.field("modified", file.modified_at);
      });
    }
  });
  const std::string list = json.text() + '\n';
  return uncached(content_response("application/json", share({list.begin(), list.end()})));
}

Response no_such_recording() {
  return text_response(Status::not_found, "There is no such recording.");
}

Response file_response(const std::filesystem::path& path) {
  const std::optional<store::FileStamp> stamp = store::stamp_of(path);
  auto opened = store::File::open(path, O_RDONLY);
  if (!stamp || !opened) return no_such_recording();
  const auto next_piece = [file = std::make_shared<store::File>(std::move(*opened))] {
    Bytes piece(kDownloadPieceBytes);
    piece.resize(file->read(piece).value_or(0));
    return piece;
  };
  Response response = uncached(content_response("application/octet-stream", nullptr));
  response.long_body = {static_cast<uint64_t>(stamp->size), next_piece};
  return response;
}

Answer current_recording(RoomThread* room) {
  if (room == nullptr) return no_such_recording();
  return LaterResponse{[room](const LaterResponse::Respond& respond) {
    room->ask([](Arena& arena) { return arena.recording().current_file(); },
              [respond](const store::Path& path) {
                respond(SlowResponse([path] { return file_response(path); }));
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
  if (!rooms_.exists(*room)) return text_response(Status::not_found, "There is no such room.");
  const std::string name =
      request.path.substr(std::min(kRecordingsPath.size() + 1, request.path.size()));
  if (name == "current") return current_recording(rooms_.find_open(*room));
  const store::Path folder = *room == kMainRoom ? store::Path(parts_.options.recordings)
                                                : parts_.disk.recordings_folder(*room);
  return SlowResponse([folder, name] {
    if (name.empty()) return list_response(folder);
    return store::finished_recording(folder, name) ? file_response(folder / name)
                                                   : no_such_recording();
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
