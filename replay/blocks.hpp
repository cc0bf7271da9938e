#pragma once

#include <optional>
#include <string_view>

#include "replay/source.hpp"
#include "sim/fields.hpp"

// The container of recordings, edit logs and desync reports: a header, then checksummed blocks.
// It is only ever appended to, and a file cut anywhere reads up to its last whole block.
namespace qek::replay {

struct FileFormat {
  std::string_view magic;  // four letters
  std::string_view name;   // for messages
  uint16_t version = 1;    // the newest that this build reads, and the one that it writes

  bool operator==(const FileFormat& other) const { return magic == other.magic; }
};

inline constexpr FileFormat kRecordingFormat{"QEKR", "recording"};
inline constexpr FileFormat kEditLogFormat{"QEKL", "edit log"};
inline constexpr FileFormat kDesyncReportFormat{"QEKD", "desync report"};

inline constexpr size_t kFileHeaderBytes = 12;
inline constexpr size_t kMaxBlockBytes = 128 << 20;  // of a payload: room for the largest map

struct Block {
  uint64_t offset = 0;  // in the file
  uint8_t kind = 0;     // its meaning is the format's
  Bytes payload;
};

void append_file_header(Bytes& out, const FileFormat& format, int sim_version = kSimVersion);

// Compresses the payload if that helps and this build can.
void append_block(Bytes& out, uint8_t kind, ByteView payload, bool may_compress = true);

// Which of the formats above a file has, even if a byte of its header is damaged.
Result<FileFormat> detect_format(const Source& source);

// An error from a reader is damage, and names its offset, or else a version that is too new.
class BlockReader {
 public:
  using Kinds = uint32_t;  // a bit for each of the first 32 kinds of block
  static constexpr Kinds kAllKinds = UINT32_MAX;
  static constexpr Kinds only(auto kind) { return 1U << static_cast<int>(kind); }

  // A file cut inside its header opens, and has no blocks.
  static Result<BlockReader> open(Source source, const FileFormat& format);

  int format_version() const { return format_version_; }
  int sim_version() const { return sim_version_; }

  // Nothing once no whole block is left. After an error, the reader stays where it was.
  // A block of a kind that is not wanted comes with no payload, which spares decompressing it.
  Result<std::optional<Block>> next(Kinds wanted = kAllKinds);
  // Where the next block starts, and so how much of the file was good.
  uint64_t offset() const { return offset_; }
  // `offset` is that of a block.
  void seek(uint64_t offset) { offset_ = offset; }
  // Whether the last `next` met the end of the file inside a block or the header.
  bool is_cut() const { return is_cut_; }

 private:
  explicit BlockReader(Source source) : source_(std::move(source)) {}

  Source source_;
  int format_version_ = 0;
  int sim_version_ = kSimVersion;
  uint64_t offset_ = 0;
  bool is_cut_ = false;
};

// The error for a block whose checksum holds, but whose content makes no sense.
tl::unexpected<std::string> damaged(const Block& block, std::string_view problem);

}  // namespace qek::replay
