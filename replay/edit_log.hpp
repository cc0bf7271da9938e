#pragma once

#include <optional>
#include <string>

#include "replay/blocks.hpp"
#include "schemas/rollback_tag.hpp"
#include "sim/map.hpp"

// A map's history: its base, then each change with its author, time and resulting world hash.
namespace qek::replay {

inline constexpr std::string_view kEditLogExtension = ".qekl";

// Enough to recognise a map's .cmap and .cfg.
struct MapFiles {
  uint64_t world_hash = 0;
  Map settings;  // its world is empty

  static MapFiles of(Map map);
};

struct LogBase {
  std::string map_name;
  int64_t time_ms = 0;  // since 1970, UTC
  Map map;
  MapFiles files;  // as they were when the log began, which may be before they had `map`
  bool follows_another = false;  // it goes on from a log that was set aside
};

struct LoggedEdit {
  std::string author;
  uint64_t identity = 0;  // the author's, whatever their name
  int64_t time_ms = 0;
  MapChange change;
  uint64_t world_hash = 0;  // after the change
  std::optional<RollbackTag> tag;

  bool operator==(const LoggedEdit&) const = default;
};

// The file's header and its base.
void append_log_start(Bytes& out, const LogBase& base, bool may_compress = true);
void append_logged_edit(Bytes& out, const LoggedEdit& edit);
// Says that the map's files now hold every edit so far.
void append_checkpoint(Bytes& out);

// Applies a log an edit at a time, and checks each against its hash.
// Errors are those of BlockReader: damage, or a version that is too new.
class EditLogReader {
 public:
  // Stands before the first edit. A file that is cut before the end of its base has no base.
  static Result<EditLogReader> open(Source source);
  // Every edit in a log is of this one version.
  int sim_version() const { return blocks_.sim_version(); }

  bool has_base() const { return has_base_; }
  const LogBase& base() const { return base_; }

  // Goes on with this copy of its map, so that a chain of logs holds one world and not one each.
  // False if the two differ.
  bool share_map(const Map& map);

  // False at the end. It may be called again once the file has grown.
  Result<bool> advance();

  const Map& map() const { return map_; }
  const LoggedEdit& edit() const { return edit_; }  // the last one applied
  uint32_t edits() const { return edits_; }
  EditPlace place() const { return {base_.time_ms, edits_}; }  // of the last one applied
  // The first edit, counted from 1, that did not give its hash. 0 stands for the base.
  std::optional<uint32_t> first_bad_edit() const { return first_bad_edit_; }
  // How many edits came before the last checkpoint yet read.
  std::optional<uint32_t> edits_at_checkpoint() const { return edits_at_checkpoint_; }
  int64_t work() const { return work_; }  // nodes that the edits visited

  uint64_t whole_bytes() const { return blocks_.offset(); }
  bool is_cut() const { return !has_base_ || blocks_.is_cut(); }

 private:
  explicit EditLogReader(BlockReader blocks) : blocks_(std::move(blocks)) {}
  Result<> read_base(const Block& block);
  Result<> apply_edit(const Block& block);

  BlockReader blocks_;
  bool has_base_ = false;
  LogBase base_;
  Map map_;
  LoggedEdit edit_;
  uint32_t edits_ = 0;
  std::optional<uint32_t> first_bad_edit_;
  std::optional<uint32_t> edits_at_checkpoint_;
  int64_t work_ = 0;
};

struct EditLogVerdict {
  bool is_complete = false;            // it ends with a whole block
  uint32_t edits = 0;                  // that were applied, a bad one included
  std::optional<uint64_t> final_hash;  // of the world; nothing if the file has no base
  std::optional<uint32_t> first_bad_edit;
  std::optional<LoggedEdit> bad_edit;  // nothing if it is the base that is bad
  std::string error;                   // why it could not be read to its end

  bool is_ok() const { return !first_bad_edit && error.empty(); }
};

// Stops at the first bad edit.
EditLogVerdict verify_edit_log(Source source);

}  // namespace qek::replay
