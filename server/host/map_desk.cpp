#include "server/host/map_desk.hpp"

#include <algorithm>

namespace qek::host {
namespace {

// Past this many nodes, a tick starts no further edit, and passes no further one to `step`.
constexpr int64_t kNodesPerTick = 8192;
constexpr int64_t kNodesPerJob = 32;  // stands for the work of logging and sending even the least
constexpr size_t kMaxBegunJobs = 1024;
constexpr std::string_view kOtherMapLoaded = "another map was loaded meanwhile";

}  // namespace

MapDesk::MapDesk(Match& match, MapFeed& feed, MapStore& store)
    : match_(match), feed_(feed), store_(store), draft_(feed.current().map) {}

void MapDesk::enqueue(Session& session, Job job) {
  if (std::holds_alternative<EditJob>(job)) {
    if (!session.may_edit()) {
      return refuse(session.id, job, wire::kMayNotEdit);
    }
    if (!session.edit_limit.allows(match_.seconds())) {
      return refuse(session.id, job, "too many edits; the limit is 200 a second");
    }
  }
  if (!jobs_.has_room(session.id, job)) {
    return refuse(session.id, job, "the server is busy with earlier requests");
  }
  jobs_.push(session, std::move(job));
}

void MapDesk::cancel(SessionId session) {
  for (const ClientJob& each : jobs_.take_all(session)) {
    refuse(session, each.job, "an admin cancelled it");
  }
}

void MapDesk::see_off(const Session& session) {
  jobs_.drop_listings(session.id);
  // Without a token, nobody can come back for its clipboard and its history.
  if (session.token.empty()) gone_for_good_[session.id] = session.author.identity;
}

bool MapDesk::work() {
  begin_jobs();
  std::erase_if(gone_for_good_, [&](const auto& gone) {
    if (jobs_.has_line(gone.first)) return false;
    workbenches_.forget(gone.second);
    return true;
  });
  return hear_store();
}

void MapDesk::deliver_maps() {
  if (std::optional<EncodeWorld> request = feed_.deliver()) {
    store_.submit(std::move(*request));
    begun_.push_back({.kind = Begun::Kind::encode});
  }
}

void MapDesk::begin_jobs() {
  using enum Begun::Kind;
  // A change made during a switch would be logged to whichever map the store opens.
  for (int64_t nodes = 0; nodes < kNodesPerTick && !is_switching_ && begun_.size() < kMaxBegunJobs;
       nodes += kNodesPerJob) {
    std::optional<ClientJob> next = jobs_.take_next();
    if (!next) return;
    const SessionId session = next->session;
    std::visit(Overloaded{[&](EditJob& edit) { nodes += begin_edit(*next, edit); },
                          [&](SetRule& rule) { begin_change(*next, rule, {}); },
                          [&](ListForMenu& /*list*/) {
                            begin_request(session, ListMaps{}, list_for_menu);
                          },
                          [&](StoreRequest& request) {
                            const auto kind = switches_map(request) ? switch_map : message;
                            begin_request(session, std::move(request), kind);
                          }},
               next->job);
  }
}

int64_t MapDesk::begin_edit(const ClientJob& from, const EditJob& edit) {
  if (edit.map_serial.value_or(feed_.serial()) != feed_.serial()) {
    refuse_edit(from.session, edit.sequence, kOtherMapLoaded);
    return 0;
  }
  Workbench& workbench = workbenches_.of(from.author.identity);
  const Map before = draft_;
  WorkBudget work;
  Planned planned = workbench.plan(edit.request, draft_, work);
  const Begun begun{.kind = Begun::Kind::no_change,
                    .session = from.session,
                    .sequence = edit.sequence,
                    .logged = {.author = from.author, .batch = batch_},
                    .workbench_before = workbench};
  if (planned.change) {
    if (const auto refusal = begin_change(from, *planned.change, begun)) {
      planned.refusal = describe(*refusal);
    }
    work.visit(planned.refusal.empty() ? begun_.back().work : kMaxLiveEditNodes);
  }
  if (!planned.refusal.empty()) {
    refuse_edit(from.session, edit.sequence, planned.refusal);
    return work.visited;
  }
  workbench.commit(edit.request, before, draft_);
  if (!planned.change) begun_.push_back(begun);
  return work.visited;
}

std::optional<Refusal> MapDesk::begin_change(const ClientJob& from, const MapChange& change,
                                             Begun begun) {
  WorkBudget work;
  if (const auto refusal = apply_change(draft_, change, work)) return refusal;
  begun.kind = Begun::Kind::change;
  begun.session = from.session;
  begun.logged = {change, from.author, draft_, batch_};
  begun.work = work.visited;
  store_.submit(begun.logged);
  begun_.push_back(std::move(begun));
  return std::nullopt;
}

void MapDesk::begin_request(SessionId session, StoreRequest request, Begun::Kind kind) {
  jobs_.hold(session);
  is_switching_ = kind == Begun::Kind::switch_map;
  store_.submit(std::move(request));
  begun_.push_back({.kind = kind, .session = session});
}

bool MapDesk::hear_store() {
  const uint8_t serial = feed_.serial();
  for (int64_t nodes = 0; nodes < kNodesPerTick && !begun_.empty();) {
    const bool is_with_store = begun_.front().kind != Begun::Kind::no_change;
    std::optional<Result<StoreAnswer>> answer = is_with_store ? store_.poll() : StoreAnswer{};
    if (!answer) break;
    Begun begun = std::move(begun_.front());
    begun_.pop_front();
    nodes += begun.work;
    if (begun.kind == Begun::Kind::change) {
      finish_change(begun, *answer);
    } else if (begun.kind == Begun::Kind::no_change) {
      finish_unchanged(begun);
    } else {
      finish_request(begun, std::move(*answer));
    }
  }
  return feed_.serial() != serial;
}

void MapDesk::finish_change(Begun& begun, const Result<StoreAnswer>& answer) {
  if (!answer) {
    if (begun.logged.batch == batch_) roll_back(begun);
    failure_ = answer.error();
    refuse_edit(begun.session, begun.sequence, failure_);
    return;
  }
  ++match_.counters().edits;
  const Session* session = match_.session_with(begun.session);
  const PlayerId author = session != nullptr ? session->player : kNobody;
  LogChange& logged = begun.logged;
  const uint64_t world_hash = logged.result.world.hash();
  feed_.change({author, begun.sequence, logged.change, world_hash}, std::move(logged.result));
  if (const auto* rule = std::get_if<SetRule>(&logged.change);
      rule != nullptr && session != nullptr) {
    const std::string setting = concat(kRules[rule->rule].name, " to ", rule->value);
    session->answer("set " + setting);
    match_.announce(concat(logged.author.name, " set ", setting), *session);
  }
  match_.submit(ChangeMap{author, std::move(logged.change)});
}

// A copy made behind a failed change has been rolled back with it, and its author must hear so.
void MapDesk::finish_unchanged(const Begun& begun) {
  if (begun.logged.batch != batch_) return refuse_edit(begun.session, begun.sequence, failure_);
  const Session* session = match_.session_with(begun.session);
  if (session != nullptr && begun.sequence != 0) session->send(wire::EditAnswer{begun.sequence});
}

// The store will refuse every change behind the failed one too.
void MapDesk::roll_back(Begun& failed) {
  const auto restore_workbench = [&](Begun& begun) {
    if (!begun.workbench_before) return;
    workbenches_.of(begun.logged.author.identity) = std::move(*begun.workbench_before);
  };
  std::for_each(begun_.rbegin(), begun_.rend(), restore_workbench);
  restore_workbench(failed);
  draft_ = feed_.current().map;
  ++batch_;
}

void MapDesk::finish_request(const Begun& begun, Result<StoreAnswer> answer) {
  if (begun.kind == Begun::Kind::encode) {
    feed_.finish_encoding(std::move(answer.value().map_packet));
    return;
  }
  const Session* session = match_.session_with(begun.session);
  jobs_.release(begun.session);
  if (begun.kind == Begun::Kind::switch_map) is_switching_ = false;
  if (answer && answer->opened) {
    match_.log(answer->message);
    if (session != nullptr) {
      match_.announce(concat(session->author.name, " switched to ", answer->opened->name),
                      *session);
    }
    switch_to(std::move(*answer->opened), begun.session);
  }
  if (session == nullptr) return;
  if (!answer) {
    session->complain(answer.error());
  } else if (begun.kind == Begun::Kind::list_for_menu) {
    session->send(wire::MapList{std::move(answer->names)});
  } else {
    session->answer(answer->message);
  }
}

void MapDesk::switch_to(NamedMap map, SessionId switcher) {
  for (const ClientJob& each : jobs_.take_outdated(switcher)) {
    refuse(each.session, each.job, kOtherMapLoaded);
  }
  draft_ = map.map;
  workbenches_.forget_histories();
  match_.submit(LoadMap{map.name, map.map});
  feed_.replace(std::move(map));
}

void MapDesk::refuse(SessionId session, const Job& job, std::string_view reason) {
  if (const auto* edit = std::get_if<EditJob>(&job)) {
    refuse_edit(session, edit->sequence, reason);
  } else if (const Session* asker = match_.session_with(session)) {
    asker->complain(concat("refused: ", reason));
  }
}

void MapDesk::refuse_edit(SessionId session_id, uint16_t sequence, std::string_view reason) {
  ++match_.counters().refused_edits;
  const Session* session = match_.session_with(session_id);
  if (session == nullptr) return;
  if (sequence != 0) {
    session->send(wire::EditAnswer{sequence, std::string(reason)});
  } else {
    session->complain(concat("edit refused: ", reason));
  }
}

}  // namespace qek::host
