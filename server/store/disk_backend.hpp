#pragma once

#include <map>
#include <optional>

#include "server/library/backend.hpp"
#include "server/store/journal.hpp"

namespace qek::store {

// The maps folder. Only one process at a time may have it.
class DiskBackend final : public library::Backend {
 public:
  DiskBackend(Path folder, LogLine log) : folder_(std::move(folder)), log_line_(std::move(log)) {}

  // Makes the folder if need be, and locks it until this or the process ends. If it cannot be made,
  // there are no maps, and every write is refused.
  Result<> lock();
  // The main room's map when the folder was last used.
  std::optional<std::string> last_main() const;

  Result<library::MapNames> names() override;
  Result<Map> read(const std::string& name) override;
  Result<> write(const std::string& name, const Map& map) override;
  Result<library::RecoveredMap> open(const std::string& name) override;
  Result<> append(const std::string& name, const library::LogChange& change) override;
  const Map& latest(const std::string& name) override { return journal_of(name).map(); }
  void close(const std::string& name) override;
  void remember_main(const std::string& name) override;

  // Does what each open map's Journal has due by `now`. Returns when the next thing is due.
  std::optional<Clock::time_point> maintain(Clock::time_point now);

 private:
  Journal& journal_of(const std::string& name);

  Path folder_;
  LogLine log_line_;
  Result<File> locked_folder_ = fail("the maps folder is not open");
  std::map<std::string, Journal> journals_;  // of the open maps
  std::string main_name_;
  bool is_main_remembered_ = true;
};

}  // namespace qek::store
