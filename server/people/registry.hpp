#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "server/library/log_line.hpp"
#include "server/library/map_library.hpp"
#include "server/limits/address_limit.hpp"
#include "server/people/audit_trail.hpp"
#include "server/people/moderation.hpp"

namespace qek::people {

using library::Reply;

inline constexpr std::string_view kWrongPassword = "wrong password";
inline constexpr int kDefaultAuditDays = 30;
inline constexpr size_t kMaxAuditEntries = 200'000;  // routine ones, and as many others

struct Options {
  std::string password;  // with none, everyone has every privilege
  int audit_days = kDefaultAuditDays;
  LooksOf looks_of;  // with none, only the case of ASCII letters is ignored
  // What is stored in place of a secret. With none, the secret itself, which will do for memory.
  std::function<std::string(std::string_view)> sha256;
  LogLine log;
  std::function<double()> clock;  // in Unix seconds; with none, the system's
};

// Someone who comes into a room.
struct Arrival {
  std::string token;  // may be empty
  uint64_t author = 0;
  std::string name;
  std::string address;
  std::string room;
};

// The people of a server, one to a process. Any thread may call it. It answers from memory, and
// stores what changes on its worker, so no call waits for the disk.
class Registry {
 public:
  // It reads the store at once. If that fails it says so in the log, knows nobody, and stores
  // nothing.
  explicit Registry(
      Store& store, Options options = {},
      std::unique_ptr<library::Worker> worker = std::make_unique<library::InlineWorker>());
  ~Registry();  // stores whatever is waiting
  Registry(const Registry&) = delete;
  Registry& operator=(const Registry&) = delete;

  bool has_password() const { return !options_.password.empty(); }
  int audit_days() const { return options_.audit_days; }
  int64_t now() const { return static_cast<int64_t>(options_.clock()); }
  std::vector<std::string> looks_of(std::string_view name) const { return options_.looks_of(name); }
  // Goes up whenever someone's rights may have changed, other than with time.
  uint64_t revision() const { return revision_; }
  // Likewise, for the names that are kept for staff.
  uint64_t staff_revision() const { return staff_revision_; }

  // Nothing that `look` is given may outlive the call.
  template <class Look>
  auto read(Look look) {
    const std::lock_guard lock(mutex_);
    return look(std::as_const(roll_));
  }

  // Wrong guesses are limited for each address, whichever room they are made in.
  Result<> check_password(std::string_view offered, const std::string& address);
  // For someone who has yet to arrive. Their ban may be one of their address.
  Rights rights_on_arrival(std::string_view token, const std::string& address,
                           const std::string& room);
  // A moderator or the owner; or, if `room` is not empty, that room's admin.
  bool is_admin_token(std::string_view token, const std::string& room);

  // Each arrival needs its `depart`.
  Person arrive(const Arrival& arrival);
  void depart(const std::string& identity, const std::string& room);
  // A staff member's name changes only by their choice, since it is kept for them.
  void note_name(const std::string& identity, const std::string& name, bool is_chosen);
  void set_logged_in(const std::string& identity, std::string_view token, bool is_logged_in);
  void make_room_admin(const std::string& identity, const std::string& room);

  // Carries out an act of moderation.hpp. It takes effect at once, and the reply comes when it has
  // been stored. If it cannot be, the answer says so.
  Reply<std::string> act(const Actor& actor, const std::function<Result<Deed>(Roll&)>& action);

  // Adds "<actor> <record>" to the audit trail.
  void audit(const Actor& actor, std::string_view record, std::string target = "");
  // The same for what is routine even from a moderator, such as chat.
  void audit_chatter(const Actor& actor, std::string_view record);
  Reply<std::vector<AuditEntry>> read_audit(std::string handle, size_t most);

  // Visits and chat wait for this, so that many share a transaction. Call it every tick.
  void store_if_due();
  // For when the database has been lost.
  void store_everything();
  // For a store that other servers share: stores what is waiting, and takes in what they have.
  void catch_up();
  // Empty unless the store could not be read at the start.
  const std::string& load_error() const { return load_error_; }
  void forget_room(const std::string& room);
  void forget_expired();

 private:
  std::vector<Person> load();
  // These three need the lock.
  const Person* find_by_token(std::string_view token);
  const Person* find_sanctioned_guest(const std::string& address) const;
  void add_to_audit(const Actor& actor, std::string_view record, std::string target,
                    bool is_chatter);

  std::string login_proof_for(std::string_view token) const;
  int64_t audit_start() const;
  // These two must not hold it, since the worker may be the caller's own thread.
  void store_soon();
  Result<> store_now();

  Store& store_;
  const Options options_;
  std::string load_error_;
  std::atomic<uint64_t> revision_ = 0;
  std::atomic<uint64_t> staff_revision_ = 0;
  std::atomic<bool> has_unstored_ = false;
  std::atomic<bool> is_store_queued_ = false;
  std::atomic<bool> is_catching_up_ = false;
  std::atomic<int64_t> stored_at_ = 0;

  std::mutex mutex_;  // for the next five
  Roll roll_;
  AuditTrail trail_;
  AddressLimit guesses_{kGuessLimit};
  double latest_guess_ = 0;
  uint64_t guests_ = 0;

  // The worker's own.
  std::string last_error_;
  size_t entries_since_trim_ = 0;
  std::unique_ptr<library::Worker> worker_;  // last, so that it finishes its tasks first
};

}  // namespace qek::people
