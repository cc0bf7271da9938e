#include "server/host/editing/upload.hpp"

#include "schemas/map_file.hpp"

namespace qek::host {

Result<> Upload::add(const wire::UploadPiece& piece) {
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

}  // namespace qek::host
