#pragma once

#include <functional>
#include <map>
#include <optional>
#include <thread>

#include "server/history/folder_history.hpp"
#include "server/store/maps/disk_backend.hpp"
#include "tests/support/files.hpp"
#include "tests/support/results.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::test {

// The real history, made to keep pace with a simulated clock: each reply is worked out at once. A
// plan can then be held back, as if that took long.
class PacedHistory final : public host::MapHistory {
 public:
  explicit PacedHistory(const store::Path& folder) : real_(folder) {}

  bool holds_plans = false;
  bool is_holding() const { return held_.has_value(); }
  void release() {
    promise_.set_value(*std::exchange(held_, std::nullopt));
    holds_plans = false;
  }

  library::Reply<std::optional<host::LastChange>> blame(std::string map, IVec3 point) override {
    auto reply = real_.blame(map, point);
    reply.wait();
    return reply;
  }
  library::Reply<host::RollbackPlan> plan_rollback(std::string map,
                                                   host::RollbackJob job) override {
    return paced(real_.plan_rollback(map, job));
  }
  library::Reply<host::RollbackPlan> plan_reversal(std::string map, std::optional<uint64_t> id,
                                                   RollbackDirection direction) override {
    return paced(real_.plan_reversal(map, id, direction));
  }

 private:
  library::Reply<host::RollbackPlan> paced(library::Reply<host::RollbackPlan> reply) {
    promise_ = {};
    held_ = reply.get();
    if (!holds_plans) release();
    return promise_.get_future();
  }

  history::FolderHistory real_;
  std::optional<Result<host::RollbackPlan>> held_;
  std::promise<Result<host::RollbackPlan>> promise_;
};

// A simulated match on the map "site", in a real maps folder.
class Site {
 public:
  explicit Site(const Map& base = {}, people::Options people = {}) : people_(std::move(people)) {
    value_of(backend_.lock());
    value_of(backend_.write("site", base));
    restart();
  }

  ScratchFolder folder;
  std::optional<PacedHistory> history;

  SimulatedMatch& match() { return *match_; }
  const Map& map() { return match_->host.state().map; }
  store::Path log_path() const { return folder / "site.qekl"; }

  // Nothing is left but the folder.
  void restart() {
    match_.reset();
    history.emplace(folder.path());
    start();
  }

  // As a client does who fills the log. The history's index stays.
  void set_log_aside() {
    match_.reset();
    std::this_thread::sleep_for(
        std::chrono::milliseconds(1));  // logs are told apart by their times
    const Map map = value_of(backend_.open("site")).map;
    value_of(backend_.append("site", {Patch{}, {"filler", 1}, map, store::kMaxLogWork + 1}));
    backend_.close("site");
    start();
  }

  // Joins, unless they are here. Each name has a token of its own.
  SimulatedClient& operator[](const std::string& name) {
    if (!clients_.contains(name))
      clients_[name] = &match_->join(name, {.token = name + "'s token"});
    return *clients_[name];
  }

  // Runs until the host has answered.
  void edit(const std::string& name, const EditRequest& request) {
    SimulatedClient& author = (*this)[name];
    author.client.edit(request);
    EXPECT_TRUE(match_->run_until([&] { return author.client.replica().is_settled(); }));
  }

  std::string ask(const std::string& name, const std::string& line) {
    clock_ += 2;  // pays for a rollback
    return match_->ask((*this)[name], line);
  }

 private:
  void start() {
    clients_.clear();
    match_.emplace(library_, value_of(library_.open("site").get()),
                   host::HostOptions{.clock = [this] { return clock_; }, .history = &*history},
                   people_);
  }

  people::Options people_;
  store::DiskBackend backend_{folder.path(), [](std::string_view) {}};
  library::MapLibrary library_{backend_};
  double clock_ = 0;
  std::optional<SimulatedMatch> match_;
  std::map<std::string, SimulatedClient*> clients_;
};

}  // namespace qek::test
