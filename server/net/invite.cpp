#include "server/net/invite.hpp"

#include "server/net/protocol/secrets.hpp"
#include "server/store/files.hpp"

namespace qek::net {
namespace {

constexpr size_t kInviteDigits = 32;
constexpr std::string_view kInviteFile = ".invite";

}  // namespace

Result<> keep_invite(const std::filesystem::path& maps_folder, std::string_view invite) {
  const std::filesystem::path path = maps_folder / kInviteFile;
  const auto written = store::replace_file(path, bytes_of(invite));
  if (!written) return fail("cannot keep the invite: ", written.error());
  using std::filesystem::perms;
  std::error_code ignored;  // some file systems have no permissions
  std::filesystem::permissions(path, perms::owner_read | perms::owner_write, ignored);
  return {};
}

Result<std::string> load_invite(const std::filesystem::path& maps_folder) {
  const std::filesystem::path path = maps_folder / kInviteFile;
  if (!store::file_exists(path)) {
    const std::string invite = new_secret();
    if (const Result<> kept = keep_invite(maps_folder, invite); !kept) return fail(kept.error());
  }
  const auto content = store::read_file(path, kInviteDigits + 2);
  const std::string invite = content ? printable(text_of(*content), content->size()) : "";
  if (invite.size() != kInviteDigits ||
      invite.find_first_not_of("0123456789abcdef") != std::string::npos) {
    return fail(path.string(), " is unreadable or damaged: delete it to get a new invite link");
  }
  return invite;
}

}  // namespace qek::net
