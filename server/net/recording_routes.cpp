#include "server/net/recording_routes.hpp"

#include <fcntl.h>

#include <algorithm>

#include "schemas/json.hpp"
#include "server/net/protocol/scan.hpp"
#include "server/net/protocol/secrets.hpp"
#include "server/store/recording_folder.hpp"

namespace qek::net {
namespace {

constexpr std::string_view kRecordingsPath = "/recordings";
constexpr size_t kDownloadPieceBytes = 64 << 10;

Response uncached(Response response) {
  response.headers.add("Cache-Control", "no-store");
  return response;
}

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

}  // namespace

bool RecordingRoutes::covers(std::string_view path) {
  return path == kRecordingsPath || path.starts_with(concat(kRecordingsPath, '/'));
}

Answer RecordingRoutes::answer(const Request& request, const Address& address) {
  if (auto refusal = check_password(request, address)) return std::move(*refusal);
  const std::string name =
      request.path.substr(std::min(kRecordingsPath.size() + 1, request.path.size()));
  if (name == "current") {
    return SlowResponse([path = writer_.current_file()] { return file_response(path); });
  }
  return SlowResponse([folder = folder_, name] {
    if (name.empty()) return list_response(folder);
    return store::finished_recording(folder, name) ? file_response(folder / name)
                                                   : no_such_recording();
  });
}

std::optional<Response> RecordingRoutes::check_password(const Request& request,
                                                        const Address& address) {
  if (password_.empty()) return std::nullopt;
  std::string_view token = request.headers.value("Authorization");
  if (to_lower(take_until(token, ' ')) == "bearer") {
    const std::string guesser = household(address);
    if (!guesses_.allows(guesser, clock_seconds())) return too_many_guesses();
    const auto offered = percent_decode(without_blanks(token));
    if (offered && is_same_secret(*offered, password_)) {
      guesses_.refund(guesser);
      return std::nullopt;
    }
  }
  Response refusal = text_response(Status::unauthorized, "Recordings need the admin password.");
  refusal.headers.add("WWW-Authenticate", "Bearer");
  return refusal;
}

}  // namespace qek::net
