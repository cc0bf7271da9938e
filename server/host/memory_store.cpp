#include "server/host/memory_store.hpp"

namespace qek::host {

Result<NamedMap> MemoryStore::start(const std::string& name) {
  return catalog_.answer(OpenMap{name}).map([](const StoreAnswer& answer) {
    return *answer.opened;
  });
}

std::optional<Result<StoreAnswer>> MemoryStore::poll() {
  if (answers_.empty()) return std::nullopt;
  Result<StoreAnswer> answer = std::move(answers_.front());
  answers_.pop_front();
  return answer;
}

Result<std::vector<std::string>> MemoryStore::names() {
  std::vector<std::string> names;
  names.reserve(maps_.size());
  for (const auto& entry : maps_) names.push_back(entry.first);
  return names;
}

Result<> MemoryStore::write(const std::string& name, const Map& map) {
  const Result<> allowed = on_write ? on_write(name, map) : Result<>();
  return allowed.map([&] { maps_[name] = map; });
}

Result<StoreAnswer> MemoryStore::open(const std::string& name) {
  current_name_ = name;
  return StoreAnswer{.opened = NamedMap{name, maps_[name]}};
}

Result<> MemoryStore::log(const LogChange& change, int64_t /*work*/) {
  return write(current_name_, change.result);
}

}  // namespace qek::host
