#pragma once

#include <optional>

#include "server/host/map_catalog.hpp"
#include "server/store/journal.hpp"

namespace qek::store {

// The maps folder. Only one process at a time may have it.
class DiskShelf final : public host::MapShelf {
 public:
  DiskShelf(Path folder, LogLine log) : folder_(std::move(folder)), log_line_(std::move(log)) {}

  // Makes the folder if need be, and locks it until the shelf or the process ends. If it cannot be
  // made, the shelf is empty and refuses every write.
  Result<> lock();
  // The map that was current when the folder was last used.
  std::optional<std::string> last_current() const;

  Result<std::vector<std::string>> names() override;
  Result<Map> read(const std::string& name) override;
  Result<> write(const std::string& name, const Map& map) override;
  Result<host::StoreAnswer> open(const std::string& name) override;
  void open_unsaved(const std::string& name) override;
  Result<> log(const host::LogChange& change, int64_t work) override;

  // See Journal.
  std::optional<Clock::time_point> next_duty() const;
  void maintain(Clock::time_point now);
  // Does every duty now.
  void flush() { maintain(Clock::time_point::max()); }

 private:
  void remember_current(const std::string& name);

  Path folder_;
  LogLine log_line_;
  Result<File> locked_folder_ = fail("the maps folder is not open");
  std::optional<Journal> journal_;  // of the current map, if that is saved
  bool is_current_remembered_ = false;
};

}  // namespace qek::store
