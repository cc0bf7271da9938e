#pragma once

#include "server/limits/address_limit.hpp"
#include "server/net/io/connection.hpp"
#include "server/net/protocol/address.hpp"
#include "server/records/book.hpp"

namespace qek::net {

Response records_unavailable(const std::string& reason);

// `/records/MAP` is a course's board, and `/records/ID.qekr` is a recording of one record.
class RecordRoutes {
 public:
  static bool covers(std::string_view path);

  explicit RecordRoutes(records::Book& book) : book_(book) {}

  Answer answer(const Request& request, const Address& address);

 private:
  records::Book& book_;
  AddressLimit requests_{RateLimit{10, 200}};  // each takes the book's time
};

}  // namespace qek::net
