#pragma once

#include <atomic>

#include "server/limits/address_limit.hpp"
#include "server/net/io/connection.hpp"
#include "server/net/protocol/address.hpp"
#include "server/records/book.hpp"
#include "server/store/thread_worker.hpp"

namespace qek::net {

Response records_unavailable(const std::string& reason);

// `/records/MAP` is a course's board, and `/records/ID.qekr` is a recording of one record.
class RecordRoutes {
 public:
  static bool covers(std::string_view path);

  RecordRoutes(Loop& front, records::Book& book) : front_(front), book_(book) {}
  ~RecordRoutes() { is_stopping_ = true; }
  RecordRoutes(const RecordRoutes&) = delete;
  RecordRoutes& operator=(const RecordRoutes&) = delete;

  Answer answer(const Request& request, const Address& address);

 private:
  Answer on_worker(SlowResponse make);

  Loop& front_;
  records::Book& book_;
  AddressLimit requests_{RateLimit{10, 200}};  // each takes the book's time
  std::atomic<bool> is_stopping_ = false;      // so that nobody waits for what is queued
  // Waiting for the book on the loop's background thread would hold up the page's files.
  store::ThreadWorker worker_;
};

}  // namespace qek::net
