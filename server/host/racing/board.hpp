#pragma once

#include "schemas/wire/racing.hpp"
#include "server/records/standings.hpp"

namespace qek::host {

// The top of the standings, and this identity's own records wherever they are.
wire::Board board_for(const std::string& identity, std::string map_name,
                      const records::Standings& standings);

}  // namespace qek::host
