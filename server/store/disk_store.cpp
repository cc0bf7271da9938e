#include "server/store/disk_store.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "maps/shipped.hpp"
#include "schemas/map_name.hpp"
#include "server/store/disk_shelf.hpp"

namespace qek::store {
namespace {

using host::StoreAnswer;
using host::StoreRequest;

template <class T>
std::optional<T> take_front(std::deque<T>& queue) {
  if (queue.empty()) return std::nullopt;
  std::optional<T> front = std::move(queue.front());
  queue.pop_front();
  return front;
}

// After `start`, only the worker thread touches the shelf and the catalogue.
class DiskStore final : public host::MapStore {
 public:
  DiskStore(const Path& folder, const LogLine& log) : log_(log), shelf_(folder, log) {}
  ~DiskStore() override;

  Result<host::NamedMap> start(const std::string& wanted_map);
  void submit(StoreRequest request) override;
  std::optional<Result<StoreAnswer>> poll() override;

 private:
  std::string map_to_resume(const std::vector<std::string>& saved) const;
  void work();

  LogLine log_;
  DiskShelf shelf_;
  host::MapCatalog catalog_{shelf_};

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<StoreRequest> requests_;
  std::deque<Result<StoreAnswer>> answers_;
  bool is_stopping_ = false;
  std::thread worker_;
};

DiskStore::~DiskStore() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  wake_.notify_one();
  if (worker_.joinable()) worker_.join();
}

Result<host::NamedMap> DiskStore::start(const std::string& wanted_map) {
  const auto saved = shelf_.lock().and_then([&] { return shelf_.names(); });
  if (!saved) return fail(saved.error());
  const std::string default_name(kDefaultMapName);
  if (std::count(saved->begin(), saved->end(), default_name) == 0) {
    const Result<> written = build_shipped_map(default_name).and_then([&](const Map& map) {
      return shelf_.write(default_name, map);
    });
    if (!written) log_(concat(written.error(), "; edits are refused while that lasts"));
  }
  const Result<StoreAnswer> answer =
      catalog_.answer(host::OpenMap{wanted_map.empty() ? map_to_resume(*saved) : wanted_map});
  if (!answer) return fail(answer.error());
  worker_ = std::thread([this] { work(); });
  return *answer->opened;
}

std::string DiskStore::map_to_resume(const std::vector<std::string>& saved) const {
  if (const std::optional<std::string> last = shelf_.last_current()) {
    if (std::count(saved.begin(), saved.end(), *last) > 0 || find_shipped_map(*last)) return *last;
    log_(concat("the map ", in_quotes(*last), " is gone; starting on the default one"));
  }
  return std::string(kDefaultMapName);
}

void DiskStore::submit(StoreRequest request) {
  {
    const std::lock_guard lock(mutex_);
    requests_.push_back(std::move(request));
  }
  wake_.notify_one();
}

std::optional<Result<StoreAnswer>> DiskStore::poll() {
  const std::lock_guard lock(mutex_);
  return take_front(answers_);
}

void DiskStore::work() {
  const auto is_wanted = [this] { return is_stopping_ || !requests_.empty(); };
  while (true) {
    shelf_.maintain(Clock::now());
    std::unique_lock lock(mutex_);
    if (const auto duty = shelf_.next_duty()) {
      wake_.wait_until(lock, *duty, is_wanted);
    } else {
      wake_.wait(lock, is_wanted);
    }
    const std::optional<StoreRequest> request = take_front(requests_);
    if (!request && is_stopping_) break;
    lock.unlock();
    if (!request) continue;

    Result<StoreAnswer> answer = catalog_.answer(*request);
    const std::lock_guard answering(mutex_);
    answers_.push_back(std::move(answer));
  }
  shelf_.flush();
}

}  // namespace

Result<OpenedStore> open_disk_store(const DiskStoreOptions& options) {
  const LogLine log = options.log ? options.log : [](std::string_view) {};
  auto store = std::make_unique<DiskStore>(options.folder, log);
  return store->start(options.map).map([&](const host::NamedMap& map) {
    return OpenedStore{std::move(store), map};
  });
}

}  // namespace qek::store
