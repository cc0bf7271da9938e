#pragma once

#include "schemas/result.hpp"
#include "schemas/wire/extended.hpp"
#include "server/library/requests.hpp"

namespace qek::host {

// A map file that a client is sending in pieces.
class Upload {
 public:
  // Times are in seconds.
  Upload(const wire::UploadPiece& first, double now)
      : request_{first.map_name}, total_bytes_(first.total_bytes), began_(now), latest_(now) {}

  // Takes each piece, the first one too. After an error the upload cannot go on.
  Result<> add(const wire::UploadPiece& piece, double now);
  uint32_t total_bytes() const { return total_bytes_; }
  bool has_stalled(double now) const;
  bool is_whole() const { return request_.file.size() == total_bytes_; }
  library::ImportMap take() { return std::move(request_); }

 private:
  library::ImportMap request_;
  uint32_t total_bytes_;
  double began_;
  double latest_;
};

}  // namespace qek::host
