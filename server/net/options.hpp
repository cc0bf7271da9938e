#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "schemas/embedded_file.hpp"
#include "server/net/protocol/census.hpp"
#include "server/people/registry.hpp"
#include "server/rooms/directory.hpp"
#include "server/store/rooms_disk.hpp"

namespace qek::net {

// The arguments of `qek serve`, whose help describes them.
struct ServeOptions {
  std::string host = "localhost";
  int port = 8765;
  std::string maps = "./maps";
  std::string recordings = "./recordings";
  int recordings_budget_mib = 1024;
  int history_budget_mib = 1024;
  std::string map;
  std::optional<int> bots;
  int max_players = 16;
  int max_rooms = rooms::kDefaultMaxAwake;
  int max_rooms_per_address = rooms::kDefaultMaxPerAddress;
  bool has_open_rooms = false;
  int rooms_budget_mib = store::kDefaultRoomsBudgetBytes >> 20;
  int audit_days = people::kDefaultAuditDays;
  int max_connections_per_address = kDefaultConnectionsPerAddress;
  std::vector<std::string> trusted_proxies;
  std::vector<std::string> allowed_origins;
  bool is_private = false;
  std::string admin_password;  // empty if there is none
  std::string database_url;    // empty unless it is one of a fleet
  std::string advertised_host;
  std::optional<uint16_t> sidecar_port;  // under Agones
  std::span<const EmbeddedFile> web_files;
  std::string web_folder;

  bool may_anyone_create_rooms() const {
    return max_rooms > 0 && (admin_password.empty() || has_open_rooms);
  }
};

inline uint64_t mebibytes(int count) { return static_cast<uint64_t>(count) << 20; }

}  // namespace qek::net
