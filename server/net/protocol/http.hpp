#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"
#include "server/net/protocol/url.hpp"

// As much HTTP/1.1 as a WebSocket and a few files need: GET and HEAD, with no request bodies.
namespace qek::net {

inline constexpr size_t kMaxHeadBytes = 32 << 10;
// Thousands of tiny ones would fit in a head, and take milliseconds to index.
inline constexpr int kMaxHeaders = 100;

enum class Status : uint16_t {
  switching_protocols = 101,
  ok = 200,
  not_modified = 304,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  request_timeout = 408,
  misdirected = 421,
  upgrade_required = 426,
  too_many_requests = 429,
  head_too_large = 431,
  unavailable = 503,
  version_not_supported = 505,
};

// Names match in any case, and a repeated header reads as one list.
class Headers {
 public:
  void add(std::string_view name, std::string_view value);

  bool has(std::string_view name) const;
  // Empty if the header is absent.
  std::string_view value(std::string_view name) const;
  // Whether the header's comma-separated list holds the token, in any case.
  bool has_token(std::string_view name, std::string_view token) const;

  // Each header's line, then the blank one that ends a head.
  std::string lines() const;

 private:
  struct Header {
    std::string name;
    std::string value;
  };

  std::map<std::string, Header> by_lower_name_;
};

// A body too long to hold in memory.
struct LongBody {
  uint64_t size = 0;
  // May wait for a disk. An empty piece before the end is a failure.
  std::function<Bytes()> next_piece;
};

struct Response {
  Status status = Status::ok;
  Headers headers;
  SharedBytes body;
  std::optional<LongBody> long_body;  // instead of `body`
};

// A value, or the response that refuses the request.
template <class T>
using OrRefusal = tl::expected<T, Response>;

// The start of a request or of a response.
struct Head {
  std::string first_line;
  Headers headers;
};

// Gathers a head from bytes that may be split anywhere.
class HeadReader {
 public:
  // Takes bytes from the front of `input`, and none from after the head. Gives nothing until the
  // head is whole, and is then ready for the next one.
  std::optional<OrRefusal<Head>> read(ByteView& input);

  bool has_begun() const { return bytes_read_ > 0; }

 private:
  std::optional<OrRefusal<Head>> end_line();

  Head head_;
  std::string line_;
  size_t bytes_read_ = 0;
  int headers_read_ = 0;
};

struct Request {
  bool is_head = false;  // otherwise GET
  bool is_http_1_0 = false;
  std::string path;  // percent-decoded
  std::string query;
  std::optional<Authority> host;  // only HTTP/1.0 may leave it out
  Headers headers;

  bool keeps_alive() const;
  bool accepts_gzip() const;
  // Whether If-None-Match names this entity tag.
  bool has_cached(std::string_view etag) const;
};

OrRefusal<Request> parse_request(Head head);

// One line of plain text, for a person to read.
Response text_response(Status status, std::string_view line);
Response content_response(std::string_view type, SharedBytes body);
// The same response, which no cache may keep.
Response uncached(Response response);

// That text and the end of a line, uncached.
Response json_response(std::string_view json);

// The status line and the headers, with Content-Length added.
std::string format_head(const Response& response);

}  // namespace qek::net
