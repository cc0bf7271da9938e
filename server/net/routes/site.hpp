#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "schemas/embedded_file.hpp"
#include "server/net/protocol/http.hpp"

namespace qek::net {

// The page's files. Compressing one is slow, so this belongs on the background thread.
class Site {
 public:
  // If a folder is given, each request reads from it and not from `embedded`.
  Site(std::span<const EmbeddedFile> embedded, std::filesystem::path folder)
      : embedded_(embedded), folder_(std::move(folder)) {}

  Response respond(const Request& request);

 private:
  struct Prepared {
    std::string hash;
    SharedBytes plain;
    SharedBytes gzipped;
  };

  const Prepared* find(const std::string& name);
  const Prepared* prepare(const std::string& name, ByteView content);

  std::span<const EmbeddedFile> embedded_;
  std::filesystem::path folder_;
  std::map<std::string, Prepared> prepared_;
};

}  // namespace qek::net
