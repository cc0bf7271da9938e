#include "server/net/protocol/http.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "server/net/protocol/scan.hpp"

namespace qek::net {
namespace {

tl::unexpected<Response> bad_request(std::string_view why) {
  return tl::unexpected(text_response(Status::bad_request, why));
}

bool is_http_token(std::string_view text) {
  constexpr std::string_view kPunctuation = "!#$%&'*+-.^_`|~";
  return !text.empty() && std::all_of(text.begin(), text.end(), [&](uint8_t byte) {
    return std::isalnum(byte) != 0 ||
           kPunctuation.find(static_cast<char>(byte)) != std::string::npos;
  });
}

std::string_view status_phrase(Status status) {
  switch (status) {
    case Status::switching_protocols: return "Switching Protocols";
    case Status::ok: return "OK";
    case Status::not_modified: return "Not Modified";
    case Status::bad_request: return "Bad Request";
    case Status::unauthorized: return "Unauthorized";
    case Status::forbidden: return "Forbidden";
    case Status::not_found: return "Not Found";
    case Status::method_not_allowed: return "Method Not Allowed";
    case Status::request_timeout: return "Request Timeout";
    case Status::misdirected: return "Misdirected Request";
    case Status::upgrade_required: return "Upgrade Required";
    case Status::too_many_requests: return "Too Many Requests";
    case Status::head_too_large: return "Request Header Fields Too Large";
    case Status::unavailable: return "Service Unavailable";
    case Status::version_not_supported: return "HTTP Version Not Supported";
  }
  return {};
}

// The target is a path or, as proxies may send it, a whole URL, which then overrides Host.
OrRefusal<Request> with_target(Request request, std::string_view target) {
  std::string path;
  if (target.starts_with('/')) {
    path = take_until(target, '?');
    request.query = target;
  } else if (const auto url = parse_url(target)) {
    path = url->path;
    request.query = url->query;
    request.host = url->authority;
  }
  auto decoded = percent_decode(path);
  if (path.empty() || !decoded) return bad_request("The request's path is malformed.");
  request.path = std::move(*decoded);
  return request;
}

bool announces_body(const Headers& headers) {
  return headers.has("Transfer-Encoding") ||
         (headers.has("Content-Length") && headers.value("Content-Length") != "0");
}

}  // namespace

void Headers::add(std::string_view name, std::string_view value) {
  const auto [entry, is_new] =
      by_lower_name_.try_emplace(to_lower(name), Header{std::string(name)});
  std::string& list = entry->second.value;
  if (!is_new) list += entry->first == "cookie" ? "; " : ", ";
  list += value;
}

bool Headers::has(std::string_view name) const { return by_lower_name_.contains(to_lower(name)); }

std::string_view Headers::value(std::string_view name) const {
  const auto entry = by_lower_name_.find(to_lower(name));
  return entry == by_lower_name_.end() ? std::string_view() : entry->second.value;
}

bool Headers::has_token(std::string_view name, std::string_view token) const {
  const std::string list = to_lower(value(name));
  const auto items = list_items(list, ',');
  return std::find(items.begin(), items.end(), to_lower(token)) != items.end();
}

std::string Headers::lines() const {
  std::string text;
  for (const auto& [key, header] : by_lower_name_) {
    text += concat(header.name, ": ", header.value, "\r\n");
  }
  return text + "\r\n";
}

std::optional<OrRefusal<Head>> HeadReader::read(ByteView& input) {
  while (!input.empty()) {
    const uint8_t byte = input.front();
    input = input.subspan(1);
    if (++bytes_read_ > kMaxHeadBytes) {
      return tl::unexpected(text_response(
          Status::head_too_large, concat("The request's head is over ", kMaxHeadBytes, " bytes.")));
    }
    if (byte == '\n') {
      if (auto outcome = end_line()) return outcome;
    } else if (line_.ends_with('\r') || (std::iscntrl(byte) != 0 && byte != '\r' && byte != '\t')) {
      // Refused at once, because a client that is speaking TLS will never end its line.
      return bad_request("This port speaks plain HTTP, and that was not it.");
    } else {
      line_ += static_cast<char>(byte);
    }
  }
  return std::nullopt;
}

std::optional<OrRefusal<Head>> HeadReader::end_line() {
  std::string line = std::exchange(line_, {});
  if (line.ends_with('\r')) line.pop_back();
  if (head_.first_line.empty()) {
    head_.first_line = std::move(line);
    return std::nullopt;
  }
  if (line.empty()) {
    bytes_read_ = 0;
    headers_read_ = 0;
    return std::exchange(head_, {});
  }
  if (++headers_read_ > kMaxHeaders) {
    return tl::unexpected(text_response(Status::head_too_large,
                                        concat("The request has over ", kMaxHeaders, " headers.")));
  }
  std::string_view value = line;
  const std::string_view name = take_until(value, ':');
  if (name.size() == line.size() || !is_http_token(name)) {
    return bad_request("A header is malformed.");
  }
  head_.headers.add(name, without_blanks(value));
  return std::nullopt;
}

bool Request::keeps_alive() const {
  if (headers.has_token("Connection", "close")) return false;
  return !is_http_1_0 || headers.has_token("Connection", "keep-alive");
}

bool Request::accepts_gzip() const {
  const std::string list = to_lower(headers.value("Accept-Encoding"));
  bool accepts_anything = false;
  for (std::string_view parameters : list_items(list, ',')) {
    const std::string_view coding = without_blanks(take_until(parameters, ';'));
    const auto weights = values_named(parameters, ';', "q");
    const bool is_wanted = weights.empty() || parse_number(weights.front()).value_or(0) > 0;
    if (coding == "gzip") return is_wanted;
    if (coding == "*") accepts_anything = is_wanted;
  }
  return accepts_anything;
}

bool Request::has_cached(std::string_view etag) const {
  const auto tags = list_items(headers.value("If-None-Match"), ',');
  return std::any_of(tags.begin(), tags.end(), [&](std::string_view tag) {
    return tag == "*" || tag == etag || tag == concat("W/", etag);
  });
}

OrRefusal<Request> parse_request(Head head) {
  std::string_view version = head.first_line;
  const std::string_view method = take_until(version, ' ');
  const std::string_view target = take_until(version, ' ');
  if (!is_http_token(method) || !version.starts_with("HTTP/")) {
    return bad_request("The request line is malformed.");
  }
  if (version != "HTTP/1.1" && version != "HTTP/1.0") {
    return tl::unexpected(text_response(Status::version_not_supported, "Use HTTP/1.1."));
  }
  if (method != "GET" && method != "HEAD") {
    Response refusal = text_response(Status::method_not_allowed, "Use GET or HEAD.");
    refusal.headers.add("Allow", "GET, HEAD");
    return tl::unexpected(std::move(refusal));
  }
  if (announces_body(head.headers)) return bad_request("A request may not have a body.");
  Request request{.is_head = method == "HEAD",
                  .is_http_1_0 = version == "HTTP/1.0",
                  .host = parse_authority(head.headers.value("Host")),
                  .headers = std::move(head.headers)};
  if (!request.host && (!request.is_http_1_0 || request.headers.has("Host"))) {
    return bad_request("The request needs one well-formed Host header.");
  }
  return with_target(std::move(request), target);
}

Response text_response(Status status, std::string_view line) {
  Bytes body(line.begin(), line.end());
  body.push_back('\n');
  Response response = content_response("text/plain; charset=utf-8", share(std::move(body)));
  response.status = status;
  response.headers.add("Cache-Control", "no-store");
  return response;
}

Response content_response(std::string_view type, SharedBytes body) {
  Response response{.body = std::move(body)};
  response.headers.add("Content-Type", type);
  response.headers.add("X-Content-Type-Options", "nosniff");
  return response;
}

Response uncached(Response response) {
  response.headers.add("Cache-Control", "no-store");
  return response;
}

Response json_response(std::string_view json) {
  const std::string line = concat(json, '\n');
  return uncached(content_response("application/json", share({line.begin(), line.end()})));
}

std::string format_head(const Response& response) {
  std::string head = concat("HTTP/1.1 ", static_cast<int>(response.status), ' ',
                            status_phrase(response.status), "\r\n");
  if (response.status != Status::switching_protocols && response.status != Status::not_modified) {
    const uint64_t held = response.body ? response.body->size() : 0;
    head +=
        concat("Content-Length: ", response.long_body ? response.long_body->size : held, "\r\n");
  }
  return head + response.headers.lines();
}

}  // namespace qek::net
