#include "server/host/editing/upload.hpp"

#include "schemas/map_file.hpp"
#include "server/host/budgets.hpp"

namespace qek::host {

Result<> Upload::add(const wire::UploadPiece& piece, double now) {
  latest_ = now;
  if (piece.total_bytes > kMaxMapFileBytes) return fail("a map may be at most 32 MiB");
  Bytes& file = request_.file;
  if (piece.total_bytes != total_bytes_ || piece.offset != file.size() ||
      file.size() + piece.bytes.size() > total_bytes_) {
    return fail("its pieces do not fit together");
  }
  file.reserve(total_bytes_);
  append_bytes(file, piece.bytes);
  return {};
}

bool Upload::has_stalled(double now) const {
  return now - latest_ > budget::kLongestUploadPauseSeconds ||
         now - began_ > budget::kLongestUploadSeconds;
}

}  // namespace qek::host
