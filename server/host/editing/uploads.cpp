#include "server/host/editing/uploads.hpp"

namespace qek::host {
namespace {

Result<> check_space_for_uploads(const Match& match) {
  size_t bytes = 0;
  for (const Session& session : match.sessions()) {
    if (session.link != nullptr && session.upload) bytes += session.upload->total_bytes();
  }
  if (bytes <= budget::kRoomUploadBytes) return {};
  return fail("the server is busy with other uploads; try again in a minute");
}

void refuse_upload(Session& session, std::string_view reason) {
  session.complain(concat("upload refused: ", reason));
  session.upload.reset();
}

}  // namespace

std::optional<library::ImportMap> receive_upload_piece(Match& match, Session& session,
                                                       const wire::UploadPiece& piece) {
  std::optional<Upload>& upload = session.upload;
  if (piece.offset == 0) upload.emplace(piece, match.seconds());
  if (!upload) return std::nullopt;
  Result<> added = upload->add(piece, match.seconds());
  if (added && piece.offset == 0) added = check_space_for_uploads(match);
  if (!added) refuse_upload(session, added.error());
  if (!upload || !upload->is_whole()) return std::nullopt;
  return std::exchange(upload, std::nullopt)->take();
}

void end_stalled_uploads(Match& match) {
  for (Session& session : match.sessions()) {
    if (session.upload && session.upload->has_stalled(match.seconds())) {
      refuse_upload(session, "it took too long to arrive");
    }
  }
}

}  // namespace qek::host
