#include "server/host/people/listing.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "server/people/duration.hpp"

namespace qek::host {
namespace {

using people::Person;

// Besides those in the room, staff, and whom the asker ignores.
constexpr size_t kMostVisitorsListed = 100;
constexpr size_t kMostSanctionsListed = 500;

uint32_t seconds_between(int64_t earlier, int64_t later) {
  return static_cast<uint32_t>(std::clamp<int64_t>(later - earlier, 0, UINT32_MAX));
}

struct Lister {
  const people::Roll& roll;
  const Session& asker;
  people::Actor actor;
  wire::People list;
  std::set<const Person*> listed;

  void add(const Person& person, const Session* session) {
    listed.insert(&person);
    const people::Rights rights = people::rights_of(roll, &person, actor.room, actor.now);
    // The name of an unlisted room is its key.
    const std::string elsewhere = actor.rights.is_moderator() ? roll.room_of(person.identity) : "";
    const bool is_away = session == nullptr && elsewhere.empty();
    list.people.push_back(
        {.handle = person.handle,
         .name = session != nullptr ? session->author.name : person.name,
         .role = roll.has_password() ? rights.role : people::Role::player,
         .is_room_admin = rights.is_room_admin,
         .may_edit = rights.may_edit(),
         .player = session != nullptr ? session->player : kNobody,
         .room = session != nullptr ? actor.room : elsewhere,
         .seconds_away =
             is_away && actor.rights.is_admin() ? seconds_between(person.seen_at, actor.now) : 0,
         .is_ignored = asker.ignores(person.handle),
         .is_outranked = person.identity != actor.identity && actor.rights.outranks(rights)});
  }

  void add_absent() {
    std::vector<const Person*> known;
    for (const auto& [identity, person] : roll.everyone()) {
      if (!listed.contains(&person) && is_known_to(actor, person)) known.push_back(&person);
    }
    std::sort(known.begin(), known.end(),
              [](const Person* a, const Person* b) { return a->seen_at > b->seen_at; });
    size_t visitors = 0;
    for (const Person* person : known) {
      if (person->role() != people::Role::player || ++visitors <= kMostVisitorsListed) {
        add(*person, nullptr);
      }
    }
  }

  void add_sanctions() {
    for (const auto& [identity, person] : roll.everyone()) {
      for (const people::Sanction& each : person.sanctions) {
        if (!actor.has_say_over(each)) continue;
        list.sanctions.push_back({person.handle, each.name, each.kind, each.room, each.bars_address,
                                  seconds_between(actor.now, each.until), each.reason, each.by});
      }
    }
    // Those of the whole server first, so that no room's crowd them out.
    const auto order = [&](const wire::SanctionEntry& entry) {
      return std::tuple(!entry.room.empty(), entry.room != actor.room,
                        std::string_view(entry.name));
    };
    std::stable_sort(list.sanctions.begin(), list.sanctions.end(),
                     [&](const auto& a, const auto& b) { return order(a) < order(b); });
    list.sanctions.resize(std::min(list.sanctions.size(), kMostSanctionsListed));
  }
};

std::string describe_person(const wire::PersonEntry& entry) {
  std::string text = concat(entry.handle, ' ', isolated(entry.name));
  if (entry.role != people::Role::player) text += concat(", ", people::role_name(entry.role));
  if (entry.is_room_admin) text += ", this room's admin";
  if (entry.is_ignored) text += ", ignored";
  if (entry.player != kNobody) return concat(text, ", here as player ", entry.player);
  if (!entry.room.empty()) return concat(text, ", in the room ", entry.room);
  if (entry.seconds_away == 0) return text + ", has left";
  return concat(text, ", left ", people::describe_duration(entry.seconds_away), " ago");
}

std::string describe_entry(const wire::SanctionEntry& entry) {
  constexpr std::array<std::string_view, 3> kStates{"banned", "muted", "revoked"};
  return concat(entry.handle, ' ', isolated(entry.name), ": ",
                kStates[static_cast<size_t>(entry.kind)],
                entry.covers_address ? " with their address" : "",
                entry.room.empty() ? "" : " in the room " + entry.room, " by ", isolated(entry.by),
                entry.seconds_left == 0
                    ? ", for ever"
                    : concat(", ", people::describe_duration(entry.seconds_left), " left"),
                entry.reason.empty() ? "" : ": " + entry.reason);
}

template <class Entry>
std::string line_for_each(const std::vector<Entry>& entries, const auto& describe) {
  std::string text;
  for (const Entry& entry : entries) text += concat(text.empty() ? "" : "\n", describe(entry));
  return text;
}

}  // namespace

wire::People list_people(Match& match, const Session& asker) {
  return match.people().read([&](const people::Roll& roll) {
    Lister lister{roll, asker, match.actor_for(asker)};
    lister.list.may_vote = !match.has_admin();
    for (const Session& session : match.sessions()) {
      if (session.link != nullptr && !session.person.empty()) {
        lister.add(*roll.find(session.person), &session);
      }
    }
    if (asker.rights.is_admin()) {
      lister.add_absent();
      lister.add_sanctions();
    }
    for (const std::string& handle : asker.ignored) {
      const Person* person = roll.find_handle(handle);
      if (person != nullptr && !lister.listed.contains(person)) lister.add(*person, nullptr);
    }
    return std::move(lister.list);
  });
}

std::vector<wire::AuditLine> audit_lines(const std::vector<people::AuditEntry>& entries,
                                         int64_t now) {
  std::vector<wire::AuditLine> lines;
  lines.reserve(entries.size());
  for (const people::AuditEntry& entry : entries) {
    lines.push_back({seconds_between(entry.at, now), entry.room, entry.text});
  }
  return lines;
}

std::string describe_people(const wire::People& people) {
  return people.people.empty() ? "nobody has been here"
                               : line_for_each(people.people, describe_person);
}

std::string describe_sanctions(const wire::People& people) {
  if (people.sanctions.empty()) return "nobody is banned, muted or revoked";
  return line_for_each(people.sanctions, describe_entry);
}

std::string describe_audit(const std::vector<wire::AuditLine>& lines, int kept_days) {
  if (kept_days == 0) return "this server keeps no audit trail";
  if (lines.empty())
    return concat("the audit trail, which is kept for ", kept_days, " days, has nothing");
  const std::vector<wire::AuditLine> oldest_first(lines.rbegin(), lines.rend());
  return line_for_each(oldest_first, [](const wire::AuditLine& line) {
    return concat(people::describe_duration(line.seconds_ago), " ago, in ", line.room, ": ",
                  line.text);
  });
}

}  // namespace qek::host
