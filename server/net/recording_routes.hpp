#pragma once

#include <filesystem>
#include <string>

#include "server/limits/address_limit.hpp"
#include "server/net/io/connection.hpp"
#include "server/net/protocol/address.hpp"
#include "server/store/recording_writer.hpp"

namespace qek::net {

// `/recordings` lists the finished recordings for the viewer, and `/recordings/NAME` is one of
// them. `/recordings/current` is the one that is being written, as far as it has got.
class RecordingRoutes {
 public:
  static bool covers(std::string_view path);

  // With a password, a request must carry it, percent-encoded, as a bearer token.
  RecordingRoutes(std::filesystem::path folder, std::string password,
                  store::RecordingWriter& writer)
      : folder_(std::move(folder)), password_(std::move(password)), writer_(writer) {}

  Answer answer(const Request& request, const Address& address);

 private:
  std::optional<Response> check_password(const Request& request, const Address& address);

  std::filesystem::path folder_;
  std::string password_;
  store::RecordingWriter& writer_;
  AddressLimit guesses_{kGuessLimit};
};

}  // namespace qek::net
