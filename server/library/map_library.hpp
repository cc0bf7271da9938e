#pragma once

#include <future>
#include <memory>
#include <string>

#include "server/library/catalog.hpp"
#include "server/library/worker.hpp"

namespace qek::library {

template <class T = void>
using Reply = std::future<Result<T>>;

// One room's maps by name. It is the Catalog, run on a worker: no call blocks, and requests are
// carried out in the order in which they were made. Only a copy is written on a second worker, so
// that no edit waits for it.
class MapLibrary {
 public:
  explicit MapLibrary(Backend& backend,
                      std::unique_ptr<Worker> worker = std::make_unique<InlineWorker>(),
                      std::unique_ptr<Worker> copier = std::make_unique<InlineWorker>(),
                      CatalogOptions options = {})
      : catalog_(backend, options), copier_(std::move(copier)), worker_(std::move(worker)) {}

  Reply<OpenedMap> open(std::string name);
  Reply<OpenedMap> switch_map(MapSwitch request);
  Reply<> log(MapHandle handle, LogChange change);
  Reply<std::string> save(MapHandle handle, std::string name);
  Reply<MapNames> list();
  void close();

  // Saves another room's map here, with a backup of the one that it replaces. Any thread may ask.
  Reply<std::string> publish(std::string name, Map map);

 private:
  // On the worker: the catalogue, once the last copy has been written.
  Catalog& catalog_at_rest();
  // `prepare` runs on the worker, and what it returns on the copier.
  Reply<std::string> copy(std::function<Catalog::Saving()> prepare);

  Catalog catalog_;
  std::future<void> copying_;
  std::unique_ptr<Worker> copier_;
  std::unique_ptr<Worker> worker_;  // last, so that it finishes its tasks before the catalogue ends
};

}  // namespace qek::library
