#include "server/people/audit_trail.hpp"

#include <algorithm>

#include "schemas/text.hpp"

namespace qek::people {
namespace {

// While the database cannot be written. Routine entries stop at half of it.
constexpr size_t kMaxWaitingEntries = 10'000;
constexpr int64_t kSerialsPerSecond = 1'000'000;
constexpr size_t kTokenDigits = 32;  // as the page makes them
constexpr std::string_view kLeftOut = "[secret]";

// People paste their token into the chat by mistake.
std::string without_tokens(std::string text) {
  constexpr std::string_view kHex = "0123456789abcdefABCDEF";
  for (size_t at = 0; (at = text.find_first_of(kHex, at)) != std::string::npos;) {
    const size_t digits = std::min(text.find_first_not_of(kHex, at), text.size()) - at;
    if (digits >= kTokenDigits) text.replace(at, digits, kLeftOut);
    at += digits >= kTokenDigits ? kLeftOut.size() : digits;
  }
  return text;
}

}  // namespace

void AuditTrail::add(AuditEntry entry, std::string_view name, std::string_view record) {
  if (waiting_.size() >= kMaxWaitingEntries / (entry.is_routine ? 2 : 1)) return;
  entry.serial = last_serial_ = std::max(last_serial_ + 1, entry.at * kSerialsPerSecond);
  // The words around a password would show what it is, so they go too. The first is our own.
  const auto holds_password = [&](std::string_view text) {
    return !password_.empty() && text.find(password_) != std::string_view::npos;
  };
  const std::string_view verb = record.substr(0, record.find(' '));
  entry.text =
      without_tokens(concat(in_quotes(holds_password(name) ? kLeftOut : name), ' ',
                            entry.actor.empty() ? "" : entry.actor + ' ',
                            holds_password(record) ? concat(verb, ' ', kLeftOut) : record));
  waiting_.push_back(std::move(entry));
}

void AuditTrail::put_back(std::vector<AuditEntry> entries) {
  entries.insert(entries.end(), waiting_.begin(), waiting_.end());
  entries.resize(std::min(entries.size(), kMaxWaitingEntries));
  waiting_ = std::move(entries);
}

}  // namespace qek::people
