#include "server/net/admin/client.hpp"

#include "server/net/fleet/routes.hpp"
#include "server/net/io/fetch.hpp"
#include "server/store/admin_file.hpp"

namespace qek::net {
namespace {

// A little longer than the server waits for a room.
constexpr auto kAdminPatience = std::chrono::seconds(125);
constexpr int kMostAdminRedirects = 4;

// Nothing if what listens there is not that server. One that was killed leaves its address behind,
// and another program may have its port by now.
Result<std::optional<Fetched>> send_command(const store::AdminContact& contact,
                                            const std::string& room, const std::string& line) {
  const auto fetched =
      fetch(contact.host, contact.port,
            concat("GET /admin?room=", percent_encode(room), "&line=", percent_encode(line),
                   " HTTP/1.0\r\nAuthorization: Bearer ", contact.secret, "\r\n\r\n"),
            kAdminPatience);
  if (!fetched) return std::nullopt;
  if (!*fetched) return fail("the server did not answer; the command may have run");
  const Status status = (*fetched)->status;
  return status == Status::forbidden || status == Status::not_found ? std::nullopt : *fetched;
}

Result<std::string> answer_in(Fetched response) {
  if (response.body.ends_with('\n')) response.body.pop_back();
  if (response.status != Status::ok) return fail(response.body);
  return response.body;
}

}  // namespace

Result<std::string> run_admin_command(const std::string& maps_folder, const std::string& room,
                                      const std::string& line) {
  const auto no_server = fail("no server is running on the maps folder ", maps_folder);
  const Result<std::optional<store::AdminContact>> found = store::read_admin_file(maps_folder);
  if (!found) return fail(found.error());
  if (!*found) return no_server;
  const Result<std::optional<Fetched>> response = send_command(**found, room, line);
  if (!response) return fail(response.error());
  return *response ? answer_in(**response) : no_server;
}

Result<std::string> run_admin_command(fleet::Postgres& postgres, const std::string& room,
                                      const std::string& line) {
  fleet::Connection connection = postgres.open();
  const fleet::Overview overview = fleet::read_overview(connection);
  if (const Result<> read = connection.status(); !read) return fail(read.error());
  if (overview.servers.empty()) return fail("no server is running on this database");
  const fleet::Overview::Server* first = overview.fullest_with_space();
  std::string address = (first != nullptr ? first : &overview.servers.front())->member.address;
  for (int redirects = 0; redirects < kMostAdminRedirects; ++redirects) {
    const fleet::Overview::Server* server = overview.server_at(address);
    const std::optional<Authority> at = parse_authority(address);
    if (server == nullptr || !at) break;
    const auto response =
        send_command({at->host, at->port.value_or(0), server->member.admin_secret}, room, line);
    if (!response) return fail(response.error());
    if (!*response) break;
    if ((*response)->status != Status::misdirected) return answer_in(**response);
    address = (*response)->headers.value(kServerHeader);
  }
  return fail("the server at ", in_quotes(address), " cannot be reached; try again");
}

}  // namespace qek::net
