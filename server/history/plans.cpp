#include "server/history/plans.hpp"

#include <algorithm>
#include <set>

#include "server/store/clock.hpp"
#include "sim/tools/transition.hpp"

namespace qek::history {
namespace {

using replay::AuthorFilter;
using replay::EditOrigin;

// The edits that a job asks for.
struct Choice {
  std::set<uint64_t> authors;
  int64_t since_ms = INT64_MIN;

  bool has(uint64_t identity, int64_t time_ms) const {
    return time_ms >= since_ms && authors.contains(identity);
  }
};

Choice choice_of(const LogChain& chain, const host::RollbackJob& job) {
  constexpr double kMostMinutes = 1e9;  // before any log, and within an int64_t as milliseconds
  Choice choice;
  if (job.minutes && *job.minutes < kMostMinutes) {
    choice.since_ms = store::now_ms() - static_cast<int64_t>(std::max(*job.minutes, 0.0) * 60'000);
  }
  for (const library::Author& author : chain.authors()) {
    if (job.author ? author.identity == *job.author : to_lower(author.name) == to_lower(job.name)) {
      choice.authors.insert(author.identity);
    }
  }
  return choice;
}

std::vector<EditOrigin> marked_edits(const LogChain& chain) {
  std::vector<EditOrigin> tagged;
  for (const LogChain::Log& log : chain.logs()) {
    tagged.insert(tagged.end(), log.tagged.begin(), log.tagged.end());
  }
  return tagged;
}

// The base time of the oldest log that has to be replayed; nothing if no edit is chosen. A rollback
// that is replayed needs the edits that it took out.
std::optional<int64_t> first_log_needed(const LogChain& chain, const Choice& choice,
                                        const std::vector<EditOrigin>& tagged) {
  const auto has_chosen = [&](const LogChain::Log& log) {
    return std::any_of(log.last_edit_ms.begin(), log.last_edit_ms.end(), [&](const auto& last) {
      return choice.has(chain.authors()[last.first].identity, last.second);
    });
  };
  const auto first = std::find_if(chain.logs().begin(), chain.logs().end(), has_chosen);
  if (first == chain.logs().end()) return std::nullopt;
  int64_t base_ms = first->base_ms;
  for (auto edit = tagged.rbegin(); edit != tagged.rend() && edit->place.log_ms >= base_ms;
       ++edit) {
    base_ms = std::min(base_ms, edit->tag->rollback.first.log_ms);
  }
  return base_ms;
}

std::string remark_on_reach(const LogChain& chain, int64_t since_ms) {
  if (!chain.is_cut_short() || chain.logs().front().base_ms <= since_ms) return "";
  return concat("; the history goes back only to ",
                store::format_utc(chain.logs().front().base_ms, "%Y-%m-%d %H:%M:%S UTC"),
                ", and any edits before that stay");
}

// The newest tag that `is_wanted`, or null.
const RollbackTag* last_tag(const std::vector<EditOrigin>& tagged, const auto& is_wanted) {
  const auto found = std::find_if(tagged.rbegin(), tagged.rend(),
                                  [&](const EditOrigin& edit) { return is_wanted(*edit.tag); });
  return found == tagged.rend() ? nullptr : &*found->tag;
}

// Finishing a rollback that stopped midway is the same rollback, so that both parts are undone as
// one.
uint64_t id_for(const Rollback& rollback, const std::vector<EditOrigin>& tagged) {
  const RollbackTag* earlier = last_tag(
      tagged, [&](const RollbackTag& tag) { return tag.rollback.authors == rollback.authors; });
  const bool is_resumed = earlier != nullptr && !earlier->is_end &&
                          earlier->direction == RollbackDirection::take_out &&
                          earlier->rollback.first == rollback.first;
  if (is_resumed) return earlier->rollback.id;
  auto id = static_cast<uint64_t>(store::now_ms());
  for (const EditOrigin& edit : tagged) id = std::max(id, edit.tag->rollback.id + 1);
  return id;
}

std::string unreadable(const std::string& why) { return "the edit log cannot be read: " + why; }

}  // namespace

Result<host::RollbackPlan> plan_rollback(const LogChain& chain, const host::RollbackJob& job) {
  const Choice choice = choice_of(chain, job);
  if (choice.authors.size() > kMaxRollbackAuthors) {
    return fail("more than ", kMaxRollbackAuthors, " people have edited as ", in_quotes(job.name));
  }
  const std::vector<EditOrigin> tagged = marked_edits(chain);
  host::RollbackPlan plan{.remark = remark_on_reach(chain, choice.since_ms)};
  const std::optional<int64_t> first_log = first_log_needed(chain, choice, tagged);
  if (!first_log) {
    return fail("found no edits by ", in_quotes(job.name), " on this map",
                job.minutes ? " in that time" : "", plan.remark);
  }

  Rollback& rollback = plan.tag.rollback;
  rollback = {.authors = {choice.authors.begin(), choice.authors.end()}, .name = job.name};
  const auto is_chosen = [&](const EditOrigin& edit) {
    return choice.has(edit.identity, edit.time_ms);
  };
  std::optional<AuthorFilter> filter;
  const auto on_log = [&](const Map& base) {
    if (!filter) filter.emplace(base, tagged, [&](size_t i) { return is_chosen(tagged[i]); });
    filter->forget_old_steps();
  };
  const auto on_edit = [&](const EditOrigin& edit, const MapChange& change, const Map& after) {
    plan.from = after;
    const AuthorFilter::Fate fate = filter->add(edit, is_chosen(edit), change, after);
    if (fate == AuthorFilter::Fate::kept) return;
    if (rollback.first == EditPlace()) rollback.first = edit.place;
    rollback.last = edit.place;
    if (fate == AuthorFilter::Fate::taken_out) ++rollback.edits;
  };
  return chain.replay_from(*first_log, {on_log, on_edit}).map_error(unreadable).map([&] {
    rollback.id = id_for(rollback, tagged);
    plan.to = filter->map();
    return std::move(plan);
  });
}

Result<host::RollbackPlan> plan_reversal(const LogChain& chain, std::optional<uint64_t> id,
                                         RollbackDirection direction) {
  const std::vector<EditOrigin> tagged = marked_edits(chain);
  const RollbackTag* taken_out = last_tag(tagged, [&](const RollbackTag& tag) {
    return id ? tag.rollback.id == *id : tag.direction == RollbackDirection::take_out;
  });
  if (taken_out == nullptr) {
    return fail("found no rollback on this map", remark_on_reach(chain, INT64_MIN));
  }
  const Rollback& rollback = taken_out->rollback;

  // What is reversed is all that went the other way since this way was last completed.
  std::optional<EditPlace> first;
  for (const EditOrigin& edit : tagged) {
    if (edit.tag->rollback.id != rollback.id) continue;
    if (edit.tag->direction != direction && !first) first = edit.place;
    if (edit.tag->direction == direction && edit.tag->is_end) first.reset();
  }
  if (!first) {
    return fail("the rollback of ", in_quotes(rollback.name), " has already been ",
                direction == RollbackDirection::put_back ? "undone" : "done again");
  }

  host::RollbackPlan plan{.tag = {rollback, direction}};
  std::vector<std::pair<Map, Map>> steps;  // before and after
  const auto on_edit = [&](const EditOrigin& edit, const MapChange& /*change*/, const Map& after) {
    const Map before = std::exchange(plan.from, after);
    if (edit.tag && edit.tag->rollback.id == rollback.id && edit.tag->direction != direction &&
        edit.place >= *first) {
      steps.emplace_back(before, after);
    }
  };
  const auto on_log = [&](const Map& base) { plan.from = base; };
  if (const Result<> read = chain.replay_from(first->log_ms, {on_log, on_edit}); !read) {
    return fail(unreadable(read.error()));
  }
  plan.to = plan.from;
  for (; !steps.empty(); steps.pop_back()) {
    const auto& [before, after] = steps.back();
    if (const auto refusal = apply_transition(plan.to, after, before)) {
      return fail(describe(*refusal));
    }
  }
  return plan;
}

}  // namespace qek::history
