#include "server/store/admin_file.hpp"

#include <sstream>

namespace qek::store {
namespace {

constexpr size_t kMaxAdminFileBytes = 256;

}  // namespace

Result<> write_admin_file(const Path& maps_folder, const AdminContact& contact) {
  const Path path = maps_folder / kAdminFile;
  remove_file(path);
  const std::string text = concat(contact.host, ' ', contact.port, ' ', contact.secret, '\n');
  return File::create_private(path).and_then(
      [&](const File& file) { return file.write(bytes_of(text)); });
}

Result<std::optional<AdminContact>> read_admin_file(const Path& maps_folder) {
  const Path path = maps_folder / kAdminFile;
  std::error_code error;
  if (!std::filesystem::exists(path, error) && !error) return std::optional<AdminContact>();
  const Result<Bytes> content = read_file(path, kMaxAdminFileBytes);
  if (!content) return fail(content.error(), "; run this as the server's user, or as root");
  AdminContact contact;
  std::istringstream words{std::string(text_of(*content))};
  if (words >> contact.host >> contact.port >> contact.secret) return std::optional(contact);
  return fail(path.string(), " is damaged; restart the server");
}

void remove_admin_file(const Path& maps_folder, const AdminContact& contact) {
  const Result<std::optional<AdminContact>> found = read_admin_file(maps_folder);
  if (found && *found && (*found)->secret != contact.secret) return;
  remove_file(maps_folder / kAdminFile);
}

}  // namespace qek::store
