#include "replay/edit_log.hpp"

#include <algorithm>

#include "replay/content_size.hpp"
#include "schemas/edit_log_generated.h"

namespace qek::replay {
namespace {

// After the base, a reader skips a kind that it does not know.
enum class LogBlock : uint8_t { base = 1, edit = 2, checkpoint = 3 };

// A log may come from anywhere, and its names end up on terminals.
std::string logged_name(const flatbuffers::String& name) {
  constexpr size_t kMostBytes = 64;
  return printable(std::string_view(name.c_str(), name.size()), kMostBytes);
}

flatbuffers::Offset<fb::RollbackTag> flat_tag(Builder& builder, const RollbackTag& tag) {
  const Rollback& rollback = tag.rollback;
  const auto authors = builder.CreateVector(rollback.authors);
  const auto name = builder.CreateString(rollback.name);
  const fb::EditPlace first(rollback.first.log_ms, rollback.first.number);
  const fb::EditPlace last(rollback.last.log_ms, rollback.last.number);
  return fb::CreateRollbackTag(builder, rollback.id, authors, &first, &last, name, rollback.edits,
                               tag.direction == RollbackDirection::put_back, tag.is_end);
}

RollbackTag tag_from(const fb::RollbackTag& flat) {
  // Copied as bytes, since the verifier does not check that such a vector is aligned.
  std::vector<uint64_t> authors(flat.authors()->size());
  ByteReader bytes({flat.authors()->Data(), authors.size() * sizeof(uint64_t)});
  for (uint64_t& author : authors) author = bytes.read<uint64_t>();
  std::sort(authors.begin(), authors.end());
  const auto place = [](const fb::EditPlace& at) { return EditPlace{at.log_ms(), at.number()}; };
  return {{flat.id(), std::move(authors), place(*flat.first()), place(*flat.last()),
           logged_name(*flat.name()), flat.edits()},
          flat.puts_back() ? RollbackDirection::put_back : RollbackDirection::take_out,
          flat.is_end()};
}

}  // namespace

MapFiles MapFiles::of(Map map) {
  const uint64_t world_hash = std::exchange(map.world, {}).hash();
  return {world_hash, std::move(map)};
}

void append_log_start(Bytes& out, const LogBase& base, bool may_compress) {
  append_file_header(out, kEditLogFormat);
  Builder builder;
  const auto name = builder.CreateString(base.map_name);
  const auto map = to_flat(builder, base.map, kSimVersion);
  const auto settings = to_flat(builder, base.files.settings, kSimVersion);
  const auto files = fb::CreateMapFiles(builder, base.files.world_hash, settings);
  append_table(out, LogBlock::base, builder,
               fb::CreateLogBase(builder, name, base.time_ms, map, base.map.world.hash(), files,
                                 base.follows_another),
               may_compress);
}

void append_logged_edit(Bytes& out, const LoggedEdit& edit) {
  Builder builder;
  const auto author = builder.CreateString(edit.author);
  const auto change = to_flat(builder, edit.change);
  const auto tag = edit.tag ? flat_tag(builder, *edit.tag) : 0;
  append_table(out, LogBlock::edit, builder,
               fb::CreateLoggedEdit(builder, author, edit.identity, edit.time_ms, change,
                                    edit.world_hash, tag));
}

void append_checkpoint(Bytes& out) {
  append_block(out, static_cast<uint8_t>(LogBlock::checkpoint), {});
}

Result<EditLogReader> EditLogReader::open(Source source) {
  Result<BlockReader> blocks = BlockReader::open(std::move(source), kEditLogFormat);
  if (!blocks) return fail(blocks.error());
  EditLogReader reader(std::move(*blocks));
  const auto block = reader.blocks_.next();
  if (!block) return fail(block.error());
  if (!*block) return reader;
  return reader.read_base(**block).map([&] { return std::move(reader); });
}

Result<> EditLogReader::read_base(const Block& block) {
  const auto* flat =
      LogBlock(block.kind) == LogBlock::base ? table_in<fb::LogBase>(block) : nullptr;
  if (flat == nullptr) return damaged(block, "it is not the log's base");
  const Result<Map> map = from_flat(*flat->map());
  if (!map) return damaged(block, map.error());
  const Result<Map> settings = from_flat(*flat->files()->settings());
  if (!settings) return damaged(block, settings.error());

  base_ = {logged_name(*flat->map_name()), flat->time_ms(), *map,
           MapFiles{flat->files()->world_hash(), *settings}, flat->follows_another()};
  has_base_ = true;
  map_ = *map;
  if (map_.world.hash() != flat->world_hash()) first_bad_edit_ = 0;
  return {};
}

bool EditLogReader::share_map(const Map& map) {
  if (map != map_) return false;
  if (map == base_.map) base_.map = map;
  map_ = map;
  return true;
}

Result<bool> EditLogReader::advance() {
  while (has_base_) {
    const auto block = blocks_.next(BlockReader::only(LogBlock::edit));
    if (!block) return fail(block.error());
    if (!*block) break;
    switch (LogBlock((*block)->kind)) {
      case LogBlock::base: return damaged(**block, "it is a second base");
      case LogBlock::edit: return apply_edit(**block).map([] { return true; });
      case LogBlock::checkpoint: edits_at_checkpoint_ = edits_;
    }
  }
  return false;
}

Result<> EditLogReader::apply_edit(const Block& block) {
  const auto* flat = table_in<fb::LoggedEdit>(block);
  if (flat == nullptr) return damaged(block, "it is not an edit");
  Result<MapChange> change = check_content_size(block, content_size(*flat->change())).and_then([&] {
    return from_flat(*flat->change());
  });
  if (!change) return damaged(block, change.error());

  edit_ = {logged_name(*flat->author()), flat->identity(), flat->time_ms(), std::move(*change),
           flat->world_hash()};
  if (flat->tag() != nullptr) edit_.tag = tag_from(*flat->tag());
  ++edits_;
  WorkBudget work;
  const bool is_refused = apply_change(map_, edit_.change, work).has_value();
  work_ += work.visited;
  const bool is_bad = is_refused || map_.world.hash() != edit_.world_hash;
  if (is_bad && !first_bad_edit_) first_bad_edit_ = edits_;
  return {};
}

EditLogVerdict verify_edit_log(Source source) {
  Result<EditLogReader> log = EditLogReader::open(std::move(source));
  if (!log) return {.error = log.error()};
  Result<bool> more = true;
  while (more.value_or(false) && !log->first_bad_edit()) more = log->advance();

  EditLogVerdict verdict{.is_complete = more && log->has_base() && !log->is_cut(),
                         .edits = log->edits(),
                         .first_bad_edit = log->first_bad_edit()};
  if (log->has_base()) verdict.final_hash = log->map().world.hash();
  if (verdict.first_bad_edit.value_or(0) > 0) verdict.bad_edit = log->edit();
  if (!more) verdict.error = more.error();
  return verdict;
}

}  // namespace qek::replay
