#include "frontends/client/netcode/map_upload.hpp"

#include <algorithm>

namespace qek::client {

wire::UploadPiece MapUpload::next_piece() {
  constexpr size_t kPieceBytes = 4000;
  const ByteView bytes =
      ByteView(file_).subspan(sent_, std::min(kPieceBytes, file_.size() - sent_));
  wire::UploadPiece piece{name_, static_cast<uint32_t>(file_.size()), static_cast<uint32_t>(sent_),
                          Bytes(bytes.begin(), bytes.end())};
  sent_ += bytes.size();
  if (!is_active()) *this = {};
  return piece;
}

}  // namespace qek::client
