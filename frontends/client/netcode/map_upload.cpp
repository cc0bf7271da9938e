#include "frontends/client/netcode/map_upload.hpp"

#include <algorithm>

namespace qek::client {

wire::UploadPiece MapUpload::next_piece() {
  constexpr size_t kPieceBytes = 4000;
  const auto& [name, file] = files_.front();
  const ByteView bytes = ByteView(file).subspan(sent_, std::min(kPieceBytes, file.size() - sent_));
  wire::UploadPiece piece{name, static_cast<uint32_t>(file.size()), static_cast<uint32_t>(sent_),
                          Bytes(bytes.begin(), bytes.end())};
  sent_ += bytes.size();
  if (sent_ == file.size()) {
    files_.erase(files_.begin());
    sent_ = 0;
  }
  return piece;
}

}  // namespace qek::client
