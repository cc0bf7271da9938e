#include "server/net/routes/room_query.hpp"

#include "schemas/room_name.hpp"
#include "server/net/protocol/scan.hpp"
#include "server/net/protocol/url.hpp"

namespace qek::net {

std::string query_value(const Request& request, std::string_view name) {
  const std::vector<std::string_view> values = values_named(request.query, '&', name);
  if (values.empty()) return "";
  return percent_decode(values.front()).value_or(std::string(values.front()));
}

OrRefusal<std::string> room_asked_for(const Request& request) {
  if (values_named(request.query, '&', "room").empty()) return std::string(kMainRoom);
  const std::string name = query_value(request, "room");
  if (is_room_name(name)) return to_lower(name);
  return tl::unexpected(text_response(
      Status::bad_request,
      concat("A room's name is 1 to ", kMaxMapNameBytes, " letters, digits, _ and -.")));
}

}  // namespace qek::net
