#include "server/net/routes/room_query.hpp"

#include "schemas/room_name.hpp"
#include "server/net/protocol/scan.hpp"

namespace qek::net {

std::string_view query_value(const Request& request, std::string_view name) {
  const std::vector<std::string_view> values = values_named(request.query, '&', name);
  return values.empty() ? "" : values.front();
}

OrRefusal<std::string> room_asked_for(const Request& request) {
  const std::vector<std::string_view> names = values_named(request.query, '&', "room");
  if (names.empty()) return std::string(kMainRoom);
  if (is_room_name(names.front())) return to_lower(names.front());
  return tl::unexpected(text_response(
      Status::bad_request,
      concat("A room's name is 1 to ", kMaxMapNameBytes, " letters, digits, _ and -.")));
}

}  // namespace qek::net
