#pragma once

#include <string>

#include "schemas/wire/extended.hpp"

namespace qek::client {

// Cuts a map file into pieces that fit the host's limit on a message.
class MapUpload {
 public:
  MapUpload() = default;
  MapUpload(std::string name, Bytes file) : name_(std::move(name)), file_(std::move(file)) {}

  bool is_active() const { return sent_ < file_.size(); }
  // From 0 to 1, while it is active.
  float progress() const { return static_cast<float>(sent_) / static_cast<float>(file_.size()); }

  wire::UploadPiece next_piece();  // while it is active

 private:
  std::string name_;
  Bytes file_;
  size_t sent_ = 0;
};

}  // namespace qek::client
