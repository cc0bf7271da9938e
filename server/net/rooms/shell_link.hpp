#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "schemas/result.hpp"
#include "server/host/link.hpp"

namespace qek::net {

// The host's link to `qek admin`, which keeps the answer to its one command.
class ShellLink final : public host::Link {
 public:
  using Answered = std::function<void(const Result<std::string>&)>;

  explicit ShellLink(Answered answered) : answered_(std::move(answered)) {}

  void send(SharedBytes packet) override;
  void close(host::CloseCode code, std::string_view reason) override;
  size_t queued_bytes() const override { return 0; }

  // Passes the answer on, if it has come.
  bool deliver() const;

 private:
  Answered answered_;
  std::optional<Result<std::string>> answer_;
};

}  // namespace qek::net
