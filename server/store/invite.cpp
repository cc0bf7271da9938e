#include "server/store/invite.hpp"

namespace qek::store {
namespace {

constexpr size_t kInviteDigits = 32;
constexpr std::string_view kInviteFile = ".invite";

}  // namespace

Result<> keep_invite(const Path& maps_folder, std::string_view invite) {
  const Path path = maps_folder / kInviteFile;
  const auto written = replace_file(path, bytes_of(invite));
  if (!written) return fail("cannot keep the invite: ", written.error());
  using std::filesystem::perms;
  std::error_code ignored;  // some file systems have no permissions
  std::filesystem::permissions(path, perms::owner_read | perms::owner_write, ignored);
  return {};
}

bool has_invite(const Path& maps_folder) { return file_exists(maps_folder / kInviteFile); }

Result<std::string> read_invite(const Path& maps_folder) {
  const Path path = maps_folder / kInviteFile;
  const auto content = read_file(path, kInviteDigits + 2);
  const std::string invite = content ? printable(text_of(*content), content->size()) : "";
  if (invite.size() != kInviteDigits ||
      invite.find_first_not_of("0123456789abcdef") != std::string::npos) {
    return fail(path.string(), " is unreadable or damaged: delete it to get a new invite link");
  }
  return invite;
}

}  // namespace qek::store
