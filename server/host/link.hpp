#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "schemas/bytes.hpp"
#include "schemas/wire/extended.hpp"

namespace qek::host {

// The values are WebSocket close codes.
enum class CloseCode : uint16_t {
  refused = 1008,  // kicked, banned or past a limit; the client should not come straight back
  full = 1013,
};

inline constexpr size_t kMaxCloseReasonBytes = 123;  // a longer one is cut

// The way to one client: a socket, the page's own client, or a simulated network.
// None of these may call back into the host.
class Link {
 public:
  virtual ~Link() = default;
  virtual void send(SharedBytes packet) = 0;
  // The host has forgotten the client by now, and never uses the link again.
  virtual void close(CloseCode code, std::string_view reason) = 0;
  virtual size_t queued_bytes() const = 0;

  // These are set before connecting.
  wire::MapForm map_form = wire::MapForm::full;
  // Tells one tab of a browser from another, so that it can come back to its place. May be empty.
  std::string tab;
  bool creates_room = false;  // and so becomes its admin
};

}  // namespace qek::host
