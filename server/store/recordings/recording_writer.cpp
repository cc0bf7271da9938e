#include "server/store/recordings/recording_writer.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

namespace qek::store {
namespace {

// Also the time between tries on a disk that is failing.
constexpr int kMinTicksPerFile = 10 * kTicksPerSecond;
// A disk that is this many seconds behind loses the rest of the file, and not the server's memory.
constexpr size_t kMaxWaitingChunks = 60;
// A run of visits of under a second must not keep the writer from the match that follows them.
constexpr size_t kMaxChunksBeforeVisit = 3;
// A small budget holds several shorter files, so that making space never deletes everything.
constexpr uint64_t kMinFilesInBudget = 4;

}  // namespace

RecordingWriter::RecordingWriter(RecordingOptions options)
    : options_(std::move(options)), thread_([this] { write_chunks(); }) {}

RecordingWriter::~RecordingWriter() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  has_work_.notify_one();
  thread_.join();
}

void RecordingWriter::begin(const State& state) {
  if (recorder_ || options_.budget_bytes == 0 || is_backed_up()) return;
  recorder_.emplace(state);
  ticks_in_file_ = 0;
  continues_a_file_ = false;
}

void RecordingWriter::record(std::span<const Input> inputs, std::span<const Event> events,
                             const State& state) {
  if (!recorder_) return;
  if (auto chunk = recorder_->record(inputs, events, state)) {
    if (is_backed_up()) {
      options_.log("the disk is too slow, so the recording has a gap here");
      return recorder_.reset();
    }
    hand_over(std::move(*chunk));
  }
  ++ticks_in_file_;
  if (ticks_in_file_ >= options_.ticks_per_file ||
      (ticks_in_file_ >= kMinTicksPerFile && wants_new_file_)) {
    finish(state);
    begin(state);
    continues_a_file_ = true;
  }
}

void RecordingWriter::finish(const State& state) {
  if (!recorder_) return;
  hand_over(recorder_->finish(state));
  recorder_.reset();
}

bool RecordingWriter::is_backed_up() {
  const std::lock_guard lock(mutex_);
  return chunks_.size() >= kMaxWaitingChunks;
}

void RecordingWriter::hand_over(replay::Chunk chunk) {
  {
    const std::lock_guard lock(mutex_);
    const bool is_briefest_visit = chunk.before && chunk.is_last && !continues_a_file_;
    if (is_briefest_visit && chunks_.size() >= kMaxChunksBeforeVisit) return;
    chunks_.push_back(std::move(chunk));
  }
  has_work_.notify_one();
}

void RecordingWriter::write_chunks() {
  while (true) {
    std::unique_lock lock(mutex_);
    has_work_.wait(lock, [&] { return is_stopping_ || !chunks_.empty(); });
    if (chunks_.empty()) break;
    const replay::Chunk chunk = std::move(chunks_.front());
    chunks_.pop_front();
    lock.unlock();

    Result<> outcome = chunk.before ? start_file() : Result<>();
    if (outcome && file_) outcome = ensure_file().and_then([&] { return write(chunk); });
    if (!outcome) {
      if (!std::exchange(is_failing_, true)) {
        options_.log(concat("recording has stopped, and play goes on: ", outcome.error()));
      }
      wants_new_file_ = true;
    }
    if (!outcome || chunk.is_last) close_file();
  }
  close_file();
}

Result<> RecordingWriter::start_file() {
  close_file();
  wants_new_file_ = false;
  other_files_bytes_.reset();
  const int64_t now = std::time(nullptr);
  encoder_.emplace(replay::Origin{.source = "serve", .started_at = now});
  if (std::exchange(has_made_folder_, true) && !is_failing_ && !file_exists(options_.folder)) {
    options_.log(concat("the folder ", options_.folder.string(), " was removed; making it again"));
  }
  auto created = OpenRecording::create(options_.folder, now);
  if (!created) return fail(created.error());
  use_file(std::move(*created));
  return {};
}

Result<> RecordingWriter::ensure_file() {
  if (!file_->is_lost()) return {};
  options_.log(
      concat(file_->path().string(), " or its folder was removed or replaced; writing it again"));
  other_files_bytes_.reset();
  return file_->copy_into(options_.folder).map([&](OpenRecording copy) {
    use_file(std::move(copy));
  });
}

void RecordingWriter::use_file(std::optional<OpenRecording> file) {
  if (options_.pool != nullptr && file_) options_.pool->on_file_closed();
  if (options_.pool != nullptr && file) options_.pool->on_file_opened();
  file_ = std::move(file);
  const std::lock_guard lock(mutex_);
  current_file_ = file_ ? file_->path() : Path();
}

Path RecordingWriter::current_file() {
  const std::lock_guard lock(mutex_);
  return current_file_;
}

void RecordingWriter::close_file() {
  if (!file_) return;
  if (const auto closed = std::move(*file_).close(); !closed) options_.log(closed.error());
  use_file(std::nullopt);
}

Result<> RecordingWriter::write(const replay::Chunk& chunk) {
  const Bytes bytes = encoder_->encode(chunk);
  const uint64_t size = file_->size() + bytes.size();
  if (size > options_.budget_bytes) return fail("one recording has filled the whole disk budget");
  const uint64_t room = options_.budget_bytes - size;
  if (!other_files_bytes_ || *other_files_bytes_ > room) {
    other_files_bytes_ = trim_recordings(options_.folder, room);
  }
  if (options_.pool != nullptr) {
    if (Result<> taken = options_.pool->take(bytes.size()); !taken) return taken;
  }
  if (auto appended = file_->append(bytes); !appended) return appended;
  if (chunk.before) {
    first_chunk_bytes_ = size;
    is_failing_ = false;
    options_.log(concat("recording to ", file_->path().string()));
  }
  if (size - first_chunk_bytes_ > file_bytes()) wants_new_file_ = true;
  return {};
}

uint64_t RecordingWriter::file_bytes() const {
  const uint64_t own = options_.budget_bytes / kMinFilesInBudget;
  return options_.pool != nullptr ? std::min(own, options_.pool->file_bytes()) : own;
}

}  // namespace qek::store
