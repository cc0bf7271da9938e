#pragma once

#include <map>

#include "schemas/result.hpp"
#include "server/people/person.hpp"

namespace qek::people {

struct Changes {
  std::vector<Person> written;       // new, or in place of what was stored
  std::vector<std::string> removed;  // identities
  std::vector<AuditEntry> audit;
  // Those people as they were last known to be stored, by identity. A store that several servers
  // share takes only what differs from this.
  std::map<std::string, Person> before;
};

struct AuditQuery {
  std::string handle;  // of the actor or the target; empty for everyone
  int64_t since = 0;
  size_t most = 0;
};

// Where people and the audit trail are kept: a database, or memory.
class Store {
 public:
  virtual ~Store() = default;

  virtual Result<std::vector<Person>> load() = 0;
  // All or nothing, and safe from a crash once it has returned.
  virtual Result<> apply(const Changes& changes) = 0;
  // The newest first.
  virtual Result<std::vector<AuditEntry>> read_audit(const AuditQuery& query) = 0;
  // Keeps only the newest `most` routine entries, and as many others, and none from before `since`.
  virtual Result<> trim_audit(int64_t since, size_t most) = 0;
  // The people who have been stored or removed since the last call, if other servers share it.
  virtual Result<Changes> changes_of_others() { return {}; }
};

}  // namespace qek::people
