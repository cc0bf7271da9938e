#include "replay/blocks.hpp"

#include <algorithm>

#include "replay/checksum.hpp"
#include "replay/zlib.hpp"
#include "schemas/file_kind.hpp"

namespace qek::replay {
namespace {

constexpr size_t kMagicBytes = 4;
// It has a checksum of its own, so that a damaged length is never taken for a cut.
constexpr size_t kBlockHeaderBytes = 14;

enum class Packing : uint8_t { plain, zlib };

// Fewer bytes than `count` at the end of the file.
Result<Bytes> read_up_to(const Source& source, uint64_t offset, size_t count) {
  Bytes bytes(count);
  return source(offset, bytes).map([&](size_t found) {
    bytes.resize(found);
    return std::move(bytes);
  });
}

// Nothing if the file ends first.
Result<std::optional<Bytes>> read_sealed(const Source& source, uint64_t offset, size_t count) {
  Result<Bytes> bytes = read_up_to(source, offset, count);
  if (!bytes) return fail(bytes.error());
  if (bytes->size() < count) return std::nullopt;
  if (is_intact(*bytes)) return std::move(*bytes);
  if (const auto index = find_changed_byte(*bytes)) {
    return fail("damaged at byte ", offset + *index, ": the checksum does not match");
  }
  return fail("damaged between bytes ", offset, " and ", offset + count - 1,
              ": the checksum does not match");
}

// Whether the header has this magic, or had it when its checksum was made.
bool has_magic(Bytes header, std::string_view magic) {
  if (magic.starts_with(text_of(header).substr(0, kMagicBytes))) return true;
  if (header.size() < kFileHeaderBytes) return false;
  std::copy(magic.begin(), magic.end(), header.begin());
  return is_intact(header);
}

tl::unexpected<std::string> not_a(std::string_view wanted, ByteView header) {
  const std::string_view kind = describe_file_kind(header);
  return fail("not a Qek ", wanted, kind.empty() ? "" : ": it is ", kind);
}

}  // namespace

void append_file_header(Bytes& out, const FileFormat& format, int sim_version) {
  const size_t start = out.size();
  append_bytes(out, bytes_of(format.magic));
  append_number(out, format.version);
  append_number(out, static_cast<uint16_t>(sim_version));
  seal(out, start);
}

void append_block(Bytes& out, uint8_t kind, ByteView payload, bool may_compress) {
  const std::optional<Bytes> packed = may_compress ? deflated(payload) : std::nullopt;
  const ByteView stored = packed ? ByteView(*packed) : payload;
  const size_t start = out.size();
  out.push_back(kind);
  out.push_back(static_cast<uint8_t>(packed ? Packing::zlib : Packing::plain));
  append_number(out, static_cast<uint32_t>(stored.size()));
  append_number(out, static_cast<uint32_t>(payload.size()));
  seal(out, start);
  append_bytes(out, stored);
  seal(out, start + kBlockHeaderBytes);
}

Result<FileFormat> detect_format(const Source& source) {
  const Result<Bytes> header = read_up_to(source, 0, kFileHeaderBytes);
  if (!header) return fail(header.error());
  for (const FileFormat& format : {kRecordingFormat, kEditLogFormat, kDesyncReportFormat}) {
    if (has_magic(*header, format.magic)) return format;
  }
  return not_a("recording, edit log or desync report", *header);
}

Result<BlockReader> BlockReader::open(Source source, const FileFormat& format) {
  const Result<Bytes> start = read_up_to(source, 0, kFileHeaderBytes);
  if (!start) return fail(start.error());
  if (!has_magic(*start, format.magic)) return not_a(format.name, *start);
  const auto header = read_sealed(source, 0, kFileHeaderBytes);
  if (!header) return fail(header.error());

  BlockReader reader(std::move(source));
  if (!*header) return reader;
  ByteReader fields(ByteView(**header).subspan(kMagicBytes));
  reader.format_version_ = fields.read<uint16_t>();
  reader.sim_version_ = fields.read<uint16_t>();
  reader.offset_ = kFileHeaderBytes;
  if (reader.format_version_ > format.version) {
    return fail(format.name, " format version ", reader.format_version_,
                " is newer than this build, which reads up to ", format.version);
  }
  if (reader.sim_version_ > kSimVersion) {
    return fail("simulation version ", reader.sim_version_,
                " is newer than this build, which runs up to ", kSimVersion);
  }
  return reader;
}

Result<std::optional<Block>> BlockReader::next(Kinds wanted) {
  is_cut_ = true;
  if (offset_ < kFileHeaderBytes) return std::nullopt;
  const auto header = read_sealed(source_, offset_, kBlockHeaderBytes);
  if (!header) return fail(header.error());
  if (!*header) {
    is_cut_ = !read_up_to(source_, offset_, 1).value_or(Bytes()).empty();
    return std::nullopt;
  }
  ByteReader fields(**header);
  Block block{.offset = offset_, .kind = fields.read<uint8_t>()};
  const auto packing = Packing(fields.read<uint8_t>());
  const size_t stored_size = fields.read<uint32_t>();
  const size_t size = fields.read<uint32_t>();
  if (size > kMaxBlockBytes || stored_size > size) return damaged(block, "its size is impossible");

  auto stored = read_sealed(source_, offset_ + kBlockHeaderBytes, stored_size + kSealBytes);
  if (!stored) return fail(stored.error());
  if (!*stored) return std::nullopt;
  const bool is_wanted =
      wanted == kAllKinds || (block.kind < 32 && (wanted >> block.kind & 1) != 0);
  block.payload = std::move(**stored);
  block.payload.resize(is_wanted ? stored_size : 0);
  if (is_wanted && packing != Packing::plain) {
    auto plain = packing == Packing::zlib ? inflated(block.payload, size) : std::nullopt;
    if (!plain) return damaged(block, "it cannot be decompressed");
    block.payload = std::move(*plain);
  }
  offset_ += kBlockHeaderBytes + stored_size + kSealBytes;
  is_cut_ = false;
  return block;
}

tl::unexpected<std::string> damaged(const Block& block, std::string_view problem) {
  return fail("damaged in the block at byte ", block.offset, ": ", problem);
}

}  // namespace qek::replay
