#pragma once

#include "server/host/match.hpp"

// A room's uploads, which share a budget. A client is told when its own is refused or given up.
namespace qek::host {

// The file, once it is whole. A piece at offset 0 starts another upload.
std::optional<library::ImportMap> receive_upload_piece(Match& match, Session& session,
                                                       const wire::UploadPiece& piece);

void end_stalled_uploads(Match& match);

}  // namespace qek::host
