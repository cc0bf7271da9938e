#pragma once

#include "schemas/result.hpp"
#include "schemas/wire/extended.hpp"
#include "server/library/requests.hpp"

namespace qek::host {

// A map file that a client is sending in pieces.
class Upload {
 public:
  explicit Upload(const wire::UploadPiece& first)
      : request_{first.map_name}, total_bytes_(first.total_bytes) {}

  // Takes each piece, the first one too. After an error the upload cannot go on.
  Result<> add(const wire::UploadPiece& piece);
  bool is_whole() const { return request_.file.size() == total_bytes_; }
  library::ImportMap take() { return std::move(request_); }

 private:
  library::ImportMap request_;
  uint32_t total_bytes_;
};

}  // namespace qek::host
