#include "server/net/routes/record_routes.hpp"

#include "replay/recorder.hpp"
#include "schemas/json.hpp"
#include "schemas/map_name.hpp"
#include "server/net/protocol/scan.hpp"

namespace qek::net {
namespace {

constexpr std::string_view kRecordsPath = "/records/";
constexpr size_t kLongestInvite = 128;

// `query` goes on each recording's address, for an asker who has the invite but keeps no cookie.
Response board_response(records::Book& book, const std::string& course, const std::string& query) {
  const Result<records::Standings> standings = book.standings(course).get();
  if (!standings) return records_unavailable(standings.error());
  JsonWriter json;
  json.array([&] {
    for (const records::Record& record : standings->ranked) {
      json.object([&] {
        json.field("name", record.name);
        json.field("milliseconds", record.milliseconds);
        json.key("splits").array([&] {
          for (const uint32_t split : record.splits) json.value(split);
        });
        json.field("set_at", record.set_at);
        json.field("recording", concat("..", kRecordsPath, format_hash(record.id),
                                       replay::kRecordingExtension, query));
      });
    }
  });
  return json_response(json.text());
}

Response record_response(records::Book& book, records::RecordId id) {
  const auto found = book.find(id, records::Store::Want::run_and_map).get();
  if (!found) return records_unavailable(found.error());
  if (!*found) return text_response(Status::not_found, "There is no such record, or no longer.");
  Result<Bytes> recording = records::recording_of(**found);
  if (!recording) return records_unavailable(recording.error());
  return uncached(content_response("application/octet-stream", share(std::move(*recording))));
}

}  // namespace

Response records_unavailable(const std::string& reason) {
  return text_response(Status::unavailable, "The records cannot be read: " + reason);
}

bool RecordRoutes::covers(std::string_view path) { return path.starts_with(kRecordsPath); }

Answer RecordRoutes::answer(const Request& request, const Address& address) {
  if (!requests_.allows(household(address), clock_seconds())) {
    return text_response(Status::too_many_requests, "Records may be asked for 10 times a second.");
  }
  const std::string name = request.path.substr(kRecordsPath.size());
  if (is_map_name(name)) {
    const std::vector<std::string_view> invites = values_named(request.query, '&', "invite");
    const std::string query =
        invites.empty() ? "" : concat("?invite=", invites.front().substr(0, kLongestInvite));
    return on_worker([&book = book_, name, query] { return board_response(book, name, query); });
  }
  const std::optional<records::RecordId> id = parse_hash(name.substr(0, name.find('.')));
  if (!id || name != concat(format_hash(*id), replay::kRecordingExtension)) {
    return text_response(Status::not_found, "That is neither a map's name nor a record's.");
  }
  return on_worker([&book = book_, id] { return record_response(book, *id); });
}

Answer RecordRoutes::on_worker(SlowResponse make) {
  return LaterResponse{[this, make = std::move(make)](const LaterResponse::Respond& respond) {
    worker_.run([this, make, respond] {
      if (!is_stopping_) front_.post([respond, response = make()] { respond(response); });
    });
  }};
}

}  // namespace qek::net
