#include "server/store/maps/guarded_file.hpp"

#include "server/store/clock.hpp"

namespace qek::store {
namespace {

namespace fs = std::filesystem;

}  // namespace

Result<Path> keep_copy(const Path& file, const Path& prefix, std::string_view suffix) {
  Path copy;
  for (int64_t time_ms = now_ms(); copy.empty() || file_exists(copy); ++time_ms) {
    copy = concat(prefix.string(), '.', time_for_name(time_ms), suffix);
  }
  if (const Result<> made = make_folder(copy.parent_path()); !made) return fail(made.error());
  std::error_code error;
  // A link needs no space on the disk, but not every file system has them.
  fs::create_hard_link(fs::canonical(file, error), copy, error);
  if (error) fs::copy_file(file, copy, error);
  if (!error) return copy;
  remove_file(copy);
  return fail("cannot keep a copy of ", file.string(), ": ", error.message());
}

Result<> GuardedFile::replace(ByteView bytes, const LogLine& log) {
  Result<Path> copy;
  if (file_exists(path_) && !is_as_we_left_it()) {
    copy = keep_copy(path_, path_, is_damaged_ ? ".damaged" : ".kept");
    if (!copy) return fail(copy.error());
  }
  if (Result<> replaced = replace_file(path_, bytes); !replaced) {
    remove_file(*copy);
    return replaced;
  }
  if (!copy->empty()) log(concat("kept the old ", path_.string(), " as ", copy->string()));
  stamp_ = stamp_of(path_);
  is_damaged_ = false;
  return {};
}

}  // namespace qek::store
