#include "server/database/postgres.hpp"

#ifndef QEK_LIBPQ

namespace qek::database {

Result<std::shared_ptr<Postgres>> use_postgres(const std::string& /*url*/,
                                               size_t /*max_connections*/, LogLine /*log*/) {
  return fail("this qek was built without PostgreSQL: install libpq-dev, and build it again");
}

}  // namespace qek::database

#else

#include <dlfcn.h>
#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace qek::database {
namespace {

constexpr std::chrono::milliseconds kPostgresPatience{10'000};  // with no byte moving
constexpr std::chrono::milliseconds kTimeBetweenConnects{250};  // after one has failed
constexpr std::string_view kUnreachable = "cannot be reached";
constexpr size_t kMaxReasonBytes = 300;

// A frozen server must not keep its locks, nor a statement that we have given up on go on waiting.
constexpr std::string_view kSessionSettings =
    "SELECT set_config('idle_in_transaction_session_timeout', '3s', false),"
    " set_config('statement_timeout', '10s', false),"
    " set_config('client_min_messages', 'error', false)";

constexpr Oid kByteaType = 17;
constexpr Oid kBigintType = 20;
constexpr Oid kTextType = 25;

// Loaded when a database is named, so that a server without one needs neither libpq nor the twenty
// libraries behind it.
struct Libpq {
  // A static program has no symbols to look up, and cannot safely load a library.
  void* library = dlsym(RTLD_DEFAULT, "malloc") != nullptr ? dlopen(QEK_LIBPQ, RTLD_NOW) : nullptr;

  template <class Function>
  Function find(const char* name) const {
    return library != nullptr ? reinterpret_cast<Function>(dlsym(library, name)) : nullptr;
  }

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is the name of a member
#define QEK_PQ(name) decltype(&PQ##name) name = find<decltype(&PQ##name)>("PQ" #name)
  QEK_PQ(conninfoParse);
  QEK_PQ(conninfoFree);
  QEK_PQ(connectdbParams);
  QEK_PQ(setnonblocking);
  QEK_PQ(status);
  QEK_PQ(transactionStatus);
  QEK_PQ(errorMessage);
  QEK_PQ(socket);
  QEK_PQ(finish);
  QEK_PQ(sendQueryParams);
  QEK_PQ(flush);
  QEK_PQ(consumeInput);
  QEK_PQ(isBusy);
  QEK_PQ(getResult);
  QEK_PQ(resultErrorField);
  QEK_PQ(resultStatus);
  QEK_PQ(ntuples);
  QEK_PQ(nfields);
  QEK_PQ(ftype);
  QEK_PQ(getvalue);
  QEK_PQ(getlength);
  QEK_PQ(clear);
#undef QEK_PQ
};

const Libpq& pq() {
  static const Libpq loaded;
  return loaded;
}

using Session = std::unique_ptr<PGconn, decltype(&PQfinish)>;
using Answer = std::unique_ptr<PGresult, decltype(&PQclear)>;

bool is_ready_for(const Session& session, short events, std::chrono::milliseconds patience) {
  pollfd watched{.fd = pq().socket(session.get()), .events = events};
  int ready = 0;
  while ((ready = poll(&watched, 1, static_cast<int>(patience.count()))) < 0 && errno == EINTR) {
  }
  return ready > 0;
}

// PostgreSQL refuses text that is not UTF-8, and one such row would hold up all that follow it.
std::string storable_text(std::string_view text) {
  const bool is_storable = is_utf8(text) && text.find('\0') == std::string_view::npos;
  return is_storable ? std::string(text) : printable(text, text.size());
}

bool send_statement(const Session& session, std::string_view sql,
                    std::span<const Parameter> parameters) {
  const size_t count = parameters.size();
  std::vector<std::string> texts(count);
  std::vector<Oid> types(count);
  std::vector<const char*> values(count);
  std::vector<int> lengths(count);
  std::vector<int> is_binary(count);
  for (size_t i = 0; i < count; ++i) {
    const auto* bytes = std::get_if<ByteView>(&parameters[i]);
    const auto* number = std::get_if<int64_t>(&parameters[i]);
    if (bytes == nullptr) {
      texts[i] = number != nullptr ? concat(*number)
                                   : storable_text(std::get<std::string_view>(parameters[i]));
    }
    types[i] = bytes != nullptr ? kByteaType : number != nullptr ? kBigintType : kTextType;
    // A null pointer would mean NULL.
    values[i] = bytes != nullptr && !bytes->empty() ? text_of(*bytes).data() : texts[i].c_str();
    lengths[i] = bytes != nullptr ? static_cast<int>(bytes->size()) : 0;
    is_binary[i] = bytes != nullptr ? 1 : 0;
  }
  return pq().sendQueryParams(session.get(), std::string(sql).c_str(), static_cast<int>(count),
                              types.data(), values.data(), lengths.data(), is_binary.data(),
                              1) == 1;
}

// False if the connection is lost, or silent for too long.
bool await_answer(const Session& session) {
  while (true) {
    const int unsent = pq().flush(session.get());
    if (unsent < 0) return false;
    if (unsent == 0 && pq().isBusy(session.get()) == 0) return true;
    const short events = unsent == 0 ? POLLIN : POLLIN | POLLOUT;
    if (!is_ready_for(session, events, kPostgresPatience)) return false;
    if (pq().consumeInput(session.get()) == 0) return false;
  }
}

// Columns come in binary, in which a number or a truth value is big-endian.
std::string read_column(const PGresult* answer, int row, int column) {
  std::string bytes(pq().getvalue(answer, row, column), pq().getlength(answer, row, column));
  const Oid type = pq().ftype(answer, column);
  if (bytes.empty() || type == kByteaType || type == kTextType) return bytes;
  uint64_t number = 0;
  for (const uint8_t byte : bytes_of(bytes)) number = number << 8 | byte;
  return concat(static_cast<int64_t>(number));
}

Result<Rows> rows_of(const PGresult* answer) {
  const ExecStatusType status = pq().resultStatus(answer);
  if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
    const char* reason = pq().resultErrorField(answer, PG_DIAG_MESSAGE_PRIMARY);
    if (reason == nullptr) return fail(kUnreachable);
    return fail("says: ", printable(reason, kMaxReasonBytes));
  }
  Rows rows(pq().ntuples(answer));
  for (int row = 0; row < pq().ntuples(answer); ++row) {
    for (int column = 0; column < pq().nfields(answer); ++column) {
      rows[row].push_back(read_column(answer, row, column));
    }
  }
  return rows;
}

// The session ends if it fails in the middle, since nobody knows what it would say next.
Result<Rows> execute(Session& session, std::string_view sql,
                     std::span<const Parameter> parameters = {}) {
  Result<Rows> rows = fail(kUnreachable);
  const bool is_sent = session && send_statement(session, sql, parameters);
  while (is_sent && await_answer(session)) {
    const Answer answer(pq().getResult(session.get()), pq().clear);
    if (!answer) return rows;
    rows = rows_of(answer.get());
  }
  session.reset();
  return fail(kUnreachable);
}

class SessionPool final : public Postgres {
 public:
  SessionPool(std::string url, size_t max_connections, LogLine log)
      : url_(std::move(url)), log_(std::move(log)), places_(max_connections) {}

  Connection open() override { return {std::string(kPostgresErrorPrefix), borrow()}; }

 private:
  class Borrowed final : public Driver {
   public:
    Borrowed(SessionPool& pool, Session session) : pool_(pool), session_(std::move(session)) {}
    ~Borrowed() override {
      if (session_ && !is_idle()) std::ignore = execute(session_, "ROLLBACK");
      if (session_ && !is_idle()) session_.reset();
      pool_.give_back(std::move(session_));
    }

    Result<Rows> run(std::string_view sql, std::span<const Parameter> parameters) override {
      return execute(session_, sql, parameters);
    }
    std::string_view begin_statement() const override { return "BEGIN"; }

   private:
    bool is_idle() const { return pq().transactionStatus(session_.get()) == PQTRANS_IDLE; }

    SessionPool& pool_;
    Session session_;
  };

  Result<std::unique_ptr<Driver>> borrow() {
    std::unique_lock lock(mutex_);
    if (!has_place_.wait_for(lock, kPostgresPatience, [&] { return places_ > 0; })) {
      return fail("is too busy");
    }
    // A database that restarts says goodbye to each of them.
    std::erase_if(idle_, [](const Session& each) { return is_ready_for(each, POLLIN, {}); });
    Session session(nullptr, pq().finish);
    if (!idle_.empty()) {
      session = std::move(idle_.back());
      idle_.pop_back();
    }
    const bool must_connect = !session && std::chrono::steady_clock::now() >= next_connect_;
    --places_;
    lock.unlock();
    // One with no session fails every statement.
    return std::make_unique<Borrowed>(*this, must_connect ? connect() : std::move(session));
  }

  void give_back(Session session) {
    const std::lock_guard lock(mutex_);
    if (session) idle_.push_back(std::move(session));
    ++places_;
    has_place_.notify_one();
  }

  Session connect() {
    // The URL overrules what comes before it.
    const std::array<const char*, 5> keys{"connect_timeout", "application_name", "dbname",
                                          "client_encoding"};
    const std::array<const char*, 5> values{"5", "qek", url_.c_str(), "UTF8"};
    Session session(pq().connectdbParams(keys.data(), values.data(), 1), pq().finish);
    std::string problem;
    if (pq().status(session.get()) != CONNECTION_OK) {
      const std::string_view message = pq().errorMessage(session.get());
      problem =
          "cannot be reached: " + printable(message.substr(0, message.find('\n')), kMaxReasonBytes);
    } else {
      pq().setnonblocking(session.get(), 1);
      if (const Result<Rows> set = execute(session, kSessionSettings); !set) problem = set.error();
    }
    const std::lock_guard lock(mutex_);
    if (!problem.empty()) {
      session.reset();
      next_connect_ = std::chrono::steady_clock::now() + kTimeBetweenConnects;
      if (problem != problem_ && log_) log_(concat(kPostgresErrorPrefix, problem));
    }
    problem_ = problem;
    return session;
  }

  const std::string url_;
  const LogLine log_;

  std::mutex mutex_;
  std::condition_variable has_place_;
  size_t places_;
  std::vector<Session> idle_;
  std::chrono::steady_clock::time_point next_connect_;
  std::string problem_;
};

// libpq's own complaints quote the URL. And after a slip in its punctuation, it takes the password
// for part of the host, the port or the database's name, which later errors would show.
bool is_sound_url(const std::string& url) {
  PQconninfoOption* options = pq().conninfoParse(url.c_str(), nullptr);
  bool is_sound = options != nullptr;
  for (const PQconninfoOption* each = options; is_sound && each->keyword != nullptr; ++each) {
    const std::string_view key = each->keyword;
    if (each->val == nullptr || (key != "host" && key != "port" && key != "dbname")) continue;
    const std::string_view value = each->val;
    const size_t slip =
        key == "port" ? value.find_first_not_of("0123456789,") : value.find_first_of("@=");
    is_sound = slip == std::string_view::npos;
  }
  pq().conninfoFree(options);
  return is_sound;
}

}  // namespace

Result<std::shared_ptr<Postgres>> use_postgres(const std::string& url, size_t max_connections,
                                               LogLine log) {
  if (pq().library == nullptr) {
    return fail("a database needs ", QEK_LIBPQ,
                ", of the package libpq5, and a qek that is not the static one");
  }
  if (!is_sound_url(url)) {
    return fail(
        "QEK_DATABASE_URL must be like postgresql://USER:PASSWORD@HOST/NAME, with any "
        "@, / or % in the password percent-encoded");
  }
  return std::make_shared<SessionPool>(url, max_connections, std::move(log));
}

}  // namespace qek::database

#endif
