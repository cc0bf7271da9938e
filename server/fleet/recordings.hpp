#pragma once

#include <set>

#include "server/fleet/files.hpp"
#include "server/store/recordings/recording_writer.hpp"
#include "server/store/thread_worker.hpp"

namespace qek::fleet {

// The newest comes first.
std::vector<store::RecordingFile> recordings_of(Connection& connection, const std::string& room);

// Inside a transaction, copies a finished recording from a folder. One that is there already is
// left out, and another of the same name is numbered.
void add_recording(Connection& connection, const std::string& room, const store::Path& folder,
                   const store::RecordingFile& file);

// A recording is written to a folder of the server's own, and this moves it to the database once
// it is finished. While the database is away they wait there.
class RecordingSender {
 public:
  // The budget is the main room's, and the others' follow from it.
  RecordingSender(Postgres& postgres, store::Path folder, uint64_t budget_bytes, LogLine log);
  ~RecordingSender();  // sends what is left
  RecordingSender(const RecordingSender&) = delete;
  RecordingSender& operator=(const RecordingSender&) = delete;

  store::RecordingOptions options_for(const std::string& room, LogLine log);
  // For when the room has closed, so that its folder may go.
  void on_closed(const std::string& room);

 private:
  uint64_t budget_of(const std::string& room) const;
  void send_all();
  Result<> send(const std::string& room, const store::RecordingFile& file);

  Postgres& postgres_;
  const store::Path folder_;
  const uint64_t budget_bytes_;
  const LogLine log_;
  std::mutex mutex_;
  std::set<std::string> open_rooms_;

  std::chrono::steady_clock::time_point next_sending_;  // these two are the worker's own
  bool is_failing_ = false;
  store::ThreadWorker worker_;  // last, so that it finishes its tasks first
};

}  // namespace qek::fleet
