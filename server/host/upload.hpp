#pragma once

#include "schemas/wire/extended.hpp"
#include "server/host/map_store.hpp"

namespace qek::host {

// A map file that a client is sending in pieces.
class Upload {
 public:
  explicit Upload(const wire::UploadPiece& first)
      : request_{first.map_name}, total_bytes_(first.total_bytes) {}

  // Takes each piece, the first one too. After an error the upload cannot go on.
  Result<> add(const wire::UploadPiece& piece);
  bool is_whole() const { return request_.file.size() == total_bytes_; }
  ImportMap take() { return std::move(request_); }

 private:
  ImportMap request_;
  uint32_t total_bytes_;
};

}  // namespace qek::host
