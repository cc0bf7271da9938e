#include "server/people/registry.hpp"

#include <algorithm>
#include <ctime>

#include "server/people/duration.hpp"

namespace qek::people {
namespace {

constexpr size_t kRoomsRemembered = 8;
constexpr size_t kEntriesBetweenTrims = 10'000;

Options with_defaults(Options options) {
  if (!options.looks_of) {
    options.looks_of = [](std::string_view name) {
      return name.empty() ? std::vector<std::string>() : std::vector{to_lower(name)};
    };
  }
  if (!options.sha256) options.sha256 = [](std::string_view text) { return std::string(text); };
  if (!options.log) options.log = [](std::string_view) {};
  if (!options.clock) options.clock = [] { return static_cast<double>(std::time(nullptr)); };
  return options;
}

}  // namespace

Registry::Registry(Store& store, Options options, std::unique_ptr<library::Worker> worker)
    : store_(store),
      options_(with_defaults(std::move(options))),
      roll_(load(), has_password(), options_.looks_of),
      trail_(options_.password),
      worker_(std::move(worker)) {
  forget_expired();
}

Registry::~Registry() {
  worker_->run([this] { std::ignore = store_now(); });
}

Result<> Registry::check_password(std::string_view offered, const std::string& address) {
  // How long it takes to compare hashes tells nothing of the password.
  const bool is_right = options_.sha256(offered) == options_.sha256(options_.password);
  const std::lock_guard lock(mutex_);
  latest_guess_ = std::max(latest_guess_, options_.clock());
  if (!guesses_.allows(address, latest_guess_)) {
    return fail("too many login attempts; wait ", kSecondsPerGuess, " seconds");
  }
  if (!is_right || !has_password()) return fail(kWrongPassword);
  guesses_.refund(address);  // many admins may share one address
  return {};
}

Rights Registry::rights_on_arrival(std::string_view token, const std::string& address,
                                   const std::string& room) {
  const std::lock_guard lock(mutex_);
  const Person* person = find_by_token(token);
  Rights rights = rights_of(roll_, person, room, now());
  if (!rights.ban) rights.ban = address_ban(roll_, person, address, room, now());
  return rights;
}

bool Registry::is_admin_token(std::string_view token, const std::string& room) {
  const Rights rights = rights_on_arrival(token, "", room);
  return rights.is_admin() && !rights.ban;
}

Person Registry::arrive(const Arrival& arrival) {
  const std::lock_guard lock(mutex_);
  const bool has_token = !arrival.token.empty();
  const Person* person =
      has_token ? find_by_token(arrival.token) : find_sanctioned_guest(arrival.address);
  if (person == nullptr) {
    // The author is random for a guest, which keeps those of different runs apart.
    std::string identity = has_token ? options_.sha256(arrival.token) : "";
    while (identity.empty() || roll_.find(identity) != nullptr) {
      identity = concat("guest ", format_hash(arrival.author + guests_++));
    }
    person = &roll_.add({.identity = std::move(identity),
                         .has_token = has_token,
                         .author = arrival.author,
                         .name = arrival.name});
  }
  roll_.change(person->identity, [&](Person& each) {
    each.address = arrival.address;
    each.seen_at = now();
    std::erase(each.rooms, arrival.room);
    each.rooms.insert(each.rooms.begin(), arrival.room);
    each.rooms.resize(std::min(each.rooms.size(), kRoomsRemembered));
  });
  roll_.note_arrival(person->identity, arrival.room);
  has_unstored_ = true;
  return *person;
}

void Registry::depart(const std::string& identity, const std::string& room) {
  {
    const std::lock_guard lock(mutex_);
    roll_.note_departure(identity, room);
    roll_.change(identity, [&](Person& person) {
      person.seen_at = now();
      if (person.has_token) return;
      person.login_proof.clear();
      person.grants.clear();
    });
  }
  store_soon();  // the room may have no more ticks
}

void Registry::note_name(const std::string& identity, const std::string& name, bool is_chosen) {
  const std::lock_guard lock(mutex_);
  const Person& person = *roll_.find(identity);
  const bool is_staff = has_password() && person.role() != Role::player;
  if (person.name == name || (is_staff && !is_chosen)) return;
  roll_.change(identity, [&](Person& each) { each.name = name; });
  if (is_staff) ++staff_revision_;
  has_unstored_ = true;
}

void Registry::set_logged_in(const std::string& identity, std::string_view token,
                             bool is_logged_in) {
  // A guest's login ends with the connection, and a hash with no token in it could be cracked.
  const std::string proof = !is_logged_in ? "" : token.empty() ? "guest" : login_proof_for(token);
  {
    const std::lock_guard lock(mutex_);
    roll_.change(identity, [&](Person& person) { person.login_proof = proof; });
    ++revision_;
    ++staff_revision_;
  }
  store_soon();
}

void Registry::make_room_admin(const std::string& identity, const std::string& room) {
  {
    const std::lock_guard lock(mutex_);
    roll_.change(identity, [&](Person& person) {
      std::erase_if(person.grants, [&](const Grant& grant) { return grant.room == room; });
      person.grants.push_back({room, true});
    });
    ++revision_;
  }
  store_soon();
}

Reply<std::string> Registry::act(const Actor& actor,
                                 const std::function<Result<Deed>(Roll&)>& action) {
  std::unique_lock lock(mutex_);
  Result<Deed> deed = action(roll_);
  if (!deed)
    return library::InlineWorker().run([&]() -> Result<std::string> { return fail(deed.error()); });
  if (!deed->record.empty()) {
    ++revision_;
    if (actor.rights.is_moderator()) ++staff_revision_;
    add_to_audit(actor, deed->record, deed->target, false);
  }
  lock.unlock();
  return worker_->run([this, answer = std::move(deed->answer)]() -> Result<std::string> {
    const Result<> stored = store_now();
    if (stored) return answer;
    return fail(answer,
                "; but a restart may undo that, since it could not be stored: ", stored.error());
  });
}

void Registry::audit(const Actor& actor, std::string_view record, std::string target) {
  const std::lock_guard lock(mutex_);
  add_to_audit(actor, record, std::move(target), false);
}

void Registry::audit_chatter(const Actor& actor, std::string_view record) {
  const std::lock_guard lock(mutex_);
  add_to_audit(actor, record, "", true);
}

Reply<std::vector<AuditEntry>> Registry::read_audit(std::string handle, size_t most) {
  return worker_->run([this, query = AuditQuery{std::move(handle), audit_start(), most}] {
    std::ignore = store_now();  // whatever is there can still be read
    return store_.read_audit(query);
  });
}

void Registry::store_if_due() {
  if (has_unstored_ && stored_at_ != now()) store_soon();
}

void Registry::store_everything() {
  {
    const std::lock_guard lock(mutex_);
    for (const auto& entry : roll_.everyone()) roll_.mark_changed(entry.first);
  }
  store_soon();
}

void Registry::catch_up() {
  if (is_catching_up_.exchange(true)) return;
  worker_->run([this] {
    std::ignore = store_now();  // which logs a failure
    const Result<Changes> stored = store_.changes_of_others();
    const std::lock_guard lock(mutex_);
    if (stored && roll_.take_in(*stored)) {
      ++revision_;
      ++staff_revision_;
    }
    is_catching_up_ = false;
  });
}

void Registry::forget_room(const std::string& room) {
  {
    const std::lock_guard lock(mutex_);
    const auto is_there = [&](const auto& each) { return each.room == room; };
    for (const auto& entry : roll_.everyone()) {
      if (!has_had_to_do_with(entry.second, room)) continue;
      roll_.change(entry.first, [&](Person& person) {
        std::erase_if(person.grants, is_there);
        std::erase_if(person.sanctions, is_there);
        std::erase(person.rooms, room);
      });
    }
    ++revision_;
  }
  store_soon();
}

void Registry::forget_expired() {
  {
    const std::lock_guard lock(mutex_);
    roll_.forget_expired(now());
  }
  worker_->run([this] {
    // A failure is met again, and logged, by the next write.
    if (store_now()) std::ignore = store_.trim_audit(audit_start(), kMaxAuditEntries);
  });
}

std::vector<Person> Registry::load() {
  Result<std::vector<Person>> people = store_.load();
  if (people) return std::move(*people);
  load_error_ = concat(people.error(), "; mend that, and restart the server");
  options_.log("roles and bans cannot be read, so none is in force: " + load_error_);
  return {};
}

// A login that was made with an earlier password lapses here.
const Person* Registry::find_by_token(std::string_view token) {
  const Person* person = token.empty() ? nullptr : roll_.find(options_.sha256(token));
  if (person != nullptr && has_password() && !person->login_proof.empty() &&
      person->login_proof != login_proof_for(token)) {
    roll_.change(person->identity, [](Person& each) { each.login_proof.clear(); });
  }
  return person;
}

// Without this, a client with no token could shed a sanction by connecting again.
const Person* Registry::find_sanctioned_guest(const std::string& address) const {
  const auto is_in_force = [&](const Sanction& sanction) {
    return sanction.address == address && !sanction.has_ended(now());
  };
  for (const Person* person : roll_.sanctioned_at(address)) {
    const bool is_sanctioned =
        std::any_of(person->sanctions.begin(), person->sanctions.end(), is_in_force);
    // A login is one connection's alone.
    if (is_sanctioned && !person->has_token && person->login_proof.empty()) return person;
  }
  return nullptr;
}

void Registry::add_to_audit(const Actor& actor, std::string_view record, std::string target,
                            bool is_chatter) {
  if (options_.audit_days == 0) return;
  trail_.add({.at = now(),
              .room = actor.room,
              .actor = actor.handle,
              .target = std::move(target),
              .is_routine = is_chatter || !actor.rights.is_moderator()},
             actor.name, record);
  has_unstored_ = true;
}

std::string Registry::login_proof_for(std::string_view token) const {
  return options_.sha256(concat(token.size(), ' ', token, options_.password));
}

int64_t Registry::audit_start() const { return now() - options_.audit_days * kDay; }

void Registry::store_soon() {
  if (is_store_queued_.exchange(true)) return;
  worker_->run([this] {
    is_store_queued_ = false;
    std::ignore = store_now();
  });
}

Result<> Registry::store_now() {
  std::unique_lock lock(mutex_);
  Changes changes = roll_.take_changes();
  changes.audit = trail_.take();
  has_unstored_ = false;
  lock.unlock();
  if (changes.written.empty() && changes.removed.empty() && changes.audit.empty()) return {};

  // What could not be read must not be written over.
  if (!load_error_.empty()) return fail(load_error_);
  Result<> stored = store_.apply(changes);
  stored_at_ = now();
  if (stored) {
    last_error_.clear();
    entries_since_trim_ += changes.audit.size();
    if (entries_since_trim_ < kEntriesBetweenTrims) return {};
    entries_since_trim_ = 0;
    std::ignore = store_.trim_audit(audit_start(), kMaxAuditEntries);
    return {};
  }
  if (std::exchange(last_error_, stored.error()) != stored.error()) {
    options_.log("people and the audit trail cannot be stored: " + stored.error());
  }
  lock.lock();
  roll_.put_back(changes);
  trail_.put_back(std::move(changes.audit));
  has_unstored_ = true;
  return stored;
}

}  // namespace qek::people
