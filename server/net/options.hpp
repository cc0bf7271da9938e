#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "schemas/embedded_file.hpp"
#include "server/net/protocol/census.hpp"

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
  int max_connections_per_address = kDefaultConnectionsPerAddress;
  std::vector<std::string> trusted_proxies;
  std::vector<std::string> allowed_origins;
  bool is_private = false;
  std::string admin_password;  // empty if there is none
  std::span<const EmbeddedFile> web_files;
  std::string web_folder;
};

}  // namespace qek::net
