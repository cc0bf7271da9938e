#include "server/net/admin/client.hpp"

#include "server/net/io/stream.hpp"
#include "server/net/protocol/http.hpp"
#include "server/net/protocol/scan.hpp"
#include "server/store/admin_file.hpp"

namespace qek::net {
namespace {

// A little longer than the server waits for a room.
constexpr auto kAdminPatience = std::chrono::seconds(125);
constexpr size_t kMaxAdminResponseBytes = 1 << 20;

// All that the peer sends until it hangs up.
Bytes exchange(Loop& loop, Socket socket, std::string_view request) {
  Bytes received;
  Stream stream(loop, std::move(socket), [&] { loop.stop(); });
  Timer patience(loop);
  patience.after(kAdminPatience, [&] { stream.abort(); });
  const std::function<void(ByteView)> read_on = [&](ByteView bytes) {
    append_bytes(received, bytes);
    received.size() > kMaxAdminResponseBytes ? stream.abort() : stream.read(read_on);
  };
  stream.outbox().append(bytes_of(request));
  stream.flush();
  stream.read(read_on);
  loop.run();
  return received;
}

}  // namespace

Result<std::string> run_admin_command(const std::string& maps_folder, const std::string& room,
                                      const std::string& line) {
  const auto no_server = fail("no server is running on the maps folder ", maps_folder);
  const Result<std::optional<store::AdminContact>> found = store::read_admin_file(maps_folder);
  if (!found) return fail(found.error());
  if (!*found) return no_server;
  const store::AdminContact& contact = **found;

  // A server that was killed leaves its file behind, and another program may have its port by now.
  Loop loop;
  Result<Socket> socket = Socket::connect(loop, contact.host, contact.port);
  if (!socket) return no_server;
  const Bytes response =
      exchange(loop, std::move(*socket),
               concat("GET /admin?room=", percent_encode(room), "&line=", percent_encode(line),
                      " HTTP/1.0\r\nAuthorization: Bearer ", contact.secret, "\r\n\r\n"));
  ByteView body = response;
  const std::optional<OrRefusal<Head>> head = HeadReader().read(body);
  if (!head || !*head) return fail("the server did not answer; the command may have run");
  std::string_view status_line = (*head)->first_line;
  take_until(status_line, ' ');
  const auto status = static_cast<Status>(parse_digits(take_until(status_line, ' ')).value_or(0));
  if (status == Status::forbidden || status == Status::not_found) return no_server;
  std::string text(text_of(body));
  if (text.ends_with('\n')) text.pop_back();
  if (status != Status::ok) return fail(text);
  return text;
}

}  // namespace qek::net
