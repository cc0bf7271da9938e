#pragma once

#include <string>
#include <vector>

#include "schemas/wire/extended.hpp"

namespace qek::client {

// Cuts map files, one after another, into pieces that fit the host's limit on a message.
class MapUpload {
 public:
  void add(std::string name, Bytes file) { files_.push_back({std::move(name), std::move(file)}); }

  bool is_active() const { return !files_.empty(); }
  // These two are for while it is active. The progress is the first file's, from 0 to 1.
  float progress() const {
    return static_cast<float>(sent_) / static_cast<float>(files_.front().content.size());
  }
  wire::UploadPiece next_piece();

 private:
  struct NamedFile {
    std::string name;
    Bytes content;
  };

  std::vector<NamedFile> files_;
  size_t sent_ = 0;
};

}  // namespace qek::client
