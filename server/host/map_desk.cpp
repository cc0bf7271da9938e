#include "server/host/map_desk.hpp"

#include <algorithm>

namespace qek::host {
namespace {

// Past this many nodes, a tick starts no further edit, and passes no further one to `step`.
constexpr int64_t kNodesPerTick = 8192;
constexpr int64_t kNodesPerJob = 32;  // stands for the work of logging and sending even the least
constexpr size_t kMaxJobsPerClient = 1200;  // more than a burst of edits
constexpr int kMaxListings = 8;             // for each client, since anyone may ask for them
constexpr size_t kMaxQueuedJobs = 32768;
constexpr size_t kMaxErrands = 1024;
constexpr std::string_view kOtherMapLoaded = "another map was loaded meanwhile";

template <class Request>
bool asks_store_to(const MapDesk::Job& job) {
  const auto* request = std::get_if<StoreRequest>(&job);
  return request != nullptr && std::holds_alternative<Request>(*request);
}

bool is_listing(const MapDesk::Job& job) {
  return asks_store_to<ListMaps>(job) || std::holds_alternative<MapDesk::ListForMenu>(job);
}

bool has_room(const std::deque<MapDesk::Job>& jobs, const MapDesk::Job& job) {
  if (jobs.size() >= kMaxJobsPerClient) return false;
  if (is_listing(job)) return std::count_if(jobs.begin(), jobs.end(), is_listing) < kMaxListings;
  return !asks_store_to<ImportMap>(job) ||
         std::none_of(jobs.begin(), jobs.end(), asks_store_to<ImportMap>);
}

bool switches_map(const StoreRequest& request) {
  return !std::holds_alternative<SaveMap>(request) && !std::holds_alternative<ListMaps>(request);
}

}  // namespace

MapDesk::MapDesk(Match& match, MapFeed& feed, MapStore& store)
    : match_(match), feed_(feed), store_(store), draft_(feed.current().map) {}

void MapDesk::enqueue(Session& session, Job job) {
  auto line = std::find_if(lines_.begin(), lines_.end(),
                           [&](const Line& other) { return other.session == session.id; });
  if (line == lines_.end()) line = lines_.insert(line, {session.id});
  line->author = session.author;

  if (std::holds_alternative<Editing>(job)) {
    if (!session.may_edit()) {
      return refuse(session.id, job, "you may not edit here; log in, or ask an admin to grant it");
    }
    if (!session.edit_limit.allows(match_.now())) {
      return refuse(session.id, job, "too many edits; the limit is 200 a second");
    }
  }
  if (queued_jobs_ >= kMaxQueuedJobs || !has_room(line->jobs, job)) {
    return refuse(session.id, job, "the server is busy with earlier requests");
  }
  line->jobs.push_back(std::move(job));
  ++queued_jobs_;
}

void MapDesk::cancel(SessionId session) {
  for (Line& line : lines_) {
    if (line.session == session) refuse_first(line, line.jobs.size(), "an admin cancelled it");
  }
}

void MapDesk::refuse_first(Line& line, size_t count, std::string_view reason) {
  for (; count > 0; --count) {
    refuse(line.session, line.jobs.front(), reason);
    line.jobs.pop_front();
    --queued_jobs_;
  }
}

void MapDesk::refuse(SessionId session, const Job& job, std::string_view reason) {
  if (const auto* edit = std::get_if<Editing>(&job)) {
    refuse_edit(session, edit->sequence, reason);
  } else if (const Session* asker = match_.session_with(session)) {
    asker->complain(concat("refused: ", reason));
  }
}

bool MapDesk::work() {
  start_jobs();
  return hear_store();
}

void MapDesk::deliver_maps() {
  if (std::optional<Node> world = feed_.deliver()) {
    store_.submit(EncodeWorld{std::move(*world)});
    errands_.push_back({.kind = Errand::Kind::encode});
  }
}

// Takes one job from each line in turn, so that a busy editor delays nobody else.
void MapDesk::start_jobs() {
  for (Line& line : lines_) {
    const bool has_gone = match_.session_with(line.session) == nullptr;
    if (has_gone) queued_jobs_ -= std::erase_if(line.jobs, is_listing);
  }
  int64_t nodes = 0;
  for (size_t passed = 0; passed < lines_.size();) {
    // A change made now would be logged to whichever map the store opens.
    if (is_switching_ || nodes >= kNodesPerTick || errands_.size() >= kMaxErrands) break;
    Line& line = lines_.front();
    if (line.is_blocked || line.jobs.empty()) {
      ++passed;
    } else {
      passed = 0;
      nodes += kNodesPerJob;
      std::visit(Overloaded{[&](Editing& edit) { nodes += start_edit(line, edit); },
                            [&](SetRule& rule) { start_change(line, rule, {}); },
                            [&](ListForMenu& /*list*/) {
                              start_request(line, ListMaps{}, Errand::Kind::list_for_menu);
                            },
                            [&](StoreRequest& request) {
                              const auto kind = switches_map(request) ? Errand::Kind::switch_map
                                                                      : Errand::Kind::message;
                              start_request(line, std::move(request), kind);
                            }},
                 line.jobs.front());
      line.jobs.pop_front();
      --queued_jobs_;
    }
    std::rotate(lines_.begin(), lines_.begin() + 1, lines_.end());
  }
  std::erase_if(lines_, [](const Line& line) { return line.jobs.empty() && !line.is_blocked; });
}

int64_t MapDesk::start_edit(const Line& line, const Editing& edit) {
  if (edit.map_serial.value_or(feed_.serial()) != feed_.serial()) {
    refuse_edit(line.session, edit.sequence, kOtherMapLoaded);
    return 0;
  }
  Workbench& workbench = workbenches_.of(line.author.identity);
  const Map before = draft_;
  WorkBudget work;
  Planned planned = workbench.plan(edit.request, draft_, work);
  const Errand errand{.kind = Errand::Kind::no_change,
                      .session = line.session,
                      .sequence = edit.sequence,
                      .logged = {.author = line.author, .batch = batch_},
                      .workbench_before = workbench};
  if (planned.change) {
    if (const auto refusal = start_change(line, *planned.change, errand)) {
      planned.refusal = describe(*refusal);
    }
    work.visit(planned.refusal.empty() ? errands_.back().work : kMaxLiveEditNodes);
  }
  if (!planned.refusal.empty()) {
    refuse_edit(line.session, edit.sequence, planned.refusal);
    return work.visited;
  }
  workbench.commit(edit.request, before, draft_);
  if (!planned.change) errands_.push_back(errand);
  return work.visited;
}

std::optional<Refusal> MapDesk::start_change(const Line& line, const MapChange& change,
                                             Errand errand) {
  WorkBudget work;
  if (const auto refusal = apply_change(draft_, change, work)) return refusal;
  errand.kind = Errand::Kind::change;
  errand.session = line.session;
  errand.logged = {change, line.author, draft_, batch_};
  errand.work = work.visited;
  store_.submit(errand.logged);
  errands_.push_back(std::move(errand));
  return std::nullopt;
}

void MapDesk::start_request(Line& line, StoreRequest request, Errand::Kind kind) {
  line.is_blocked = true;
  is_switching_ = kind == Errand::Kind::switch_map;
  store_.submit(std::move(request));
  errands_.push_back({.kind = kind, .session = line.session});
}

bool MapDesk::hear_store() {
  const uint8_t serial = feed_.serial();
  for (int64_t nodes = 0; nodes < kNodesPerTick && !errands_.empty();) {
    const bool is_with_store = errands_.front().kind != Errand::Kind::no_change;
    std::optional<Result<StoreAnswer>> answer = is_with_store ? store_.poll() : StoreAnswer{};
    if (!answer) break;
    Errand errand = std::move(errands_.front());
    errands_.pop_front();
    nodes += errand.work;
    if (errand.kind == Errand::Kind::change) {
      finish_change(errand, *answer);
    } else if (errand.kind == Errand::Kind::no_change) {
      finish_unchanged(errand);
    } else {
      finish_request(errand, std::move(*answer));
    }
  }
  return feed_.serial() != serial;
}

void MapDesk::finish_change(Errand& errand, const Result<StoreAnswer>& answer) {
  if (!answer) {
    if (errand.logged.batch == batch_) roll_back(errand);
    failure_ = answer.error();
    refuse_edit(errand.session, errand.sequence, failure_);
    return;
  }
  ++match_.counters().edits;
  const Session* session = match_.session_with(errand.session);
  const PlayerId author = session != nullptr ? session->player : kNobody;
  LogChange& logged = errand.logged;
  const uint64_t world_hash = logged.result.world.hash();
  feed_.change({author, errand.sequence, logged.change, world_hash}, std::move(logged.result));
  if (const auto* rule = std::get_if<SetRule>(&logged.change);
      rule != nullptr && session != nullptr) {
    const std::string setting = concat(kRules[rule->rule].name, " to ", rule->value);
    session->answer("set " + setting);
    match_.announce(concat(logged.author.name, " set ", setting), *session);
  }
  match_.submit(ChangeMap{author, std::move(logged.change)});
}

// A copy made behind a failed change has been rolled back with it, and its author must hear so.
void MapDesk::finish_unchanged(const Errand& errand) {
  if (errand.logged.batch != batch_) return refuse_edit(errand.session, errand.sequence, failure_);
  const Session* session = match_.session_with(errand.session);
  if (session != nullptr && errand.sequence != 0) session->send(wire::EditAnswer{errand.sequence});
}

// The store will refuse every change behind the failed one too.
void MapDesk::roll_back(Errand& failed) {
  const auto restore_workbench = [&](Errand& errand) {
    if (!errand.workbench_before) return;
    workbenches_.of(errand.logged.author.identity) = std::move(*errand.workbench_before);
  };
  std::for_each(errands_.rbegin(), errands_.rend(), restore_workbench);
  restore_workbench(failed);
  draft_ = feed_.current().map;
  ++batch_;
}

void MapDesk::finish_request(const Errand& errand, Result<StoreAnswer> answer) {
  if (errand.kind == Errand::Kind::encode) {
    feed_.finish_encoding(std::move(answer.value().map_packet));
    return;
  }
  const Session* session = match_.session_with(errand.session);
  for (Line& line : lines_) line.is_blocked = line.is_blocked && line.session != errand.session;
  if (errand.kind == Errand::Kind::switch_map) is_switching_ = false;
  if (answer && answer->opened) {
    match_.log(answer->message);
    if (session != nullptr) {
      match_.announce(concat(session->author.name, " switched to ", answer->opened->name),
                      *session);
    }
    switch_to(std::move(*answer->opened), errand.session);
  }
  if (session == nullptr) return;
  if (!answer) {
    session->complain(answer.error());
  } else if (errand.kind == Errand::Kind::list_for_menu) {
    session->send(wire::MapList{std::move(answer->names)});
  } else {
    session->answer(answer->message);
  }
}

void MapDesk::switch_to(NamedMap map, SessionId asker) {
  // What others asked for was meant for the old map, up to any switch of their own.
  const auto outlives_map = [](const Job& job) {
    const auto* request = std::get_if<StoreRequest>(&job);
    return request != nullptr && switches_map(*request);
  };
  for (Line& line : lines_) {
    const auto kept = std::find_if(line.jobs.begin(), line.jobs.end(), outlives_map);
    if (line.session == asker || std::all_of(line.jobs.begin(), kept, is_listing)) continue;
    refuse_first(line, kept - line.jobs.begin(), kOtherMapLoaded);
  }
  draft_ = map.map;
  workbenches_.forget_histories();
  match_.submit(LoadMap{map.name, map.map});
  feed_.replace(std::move(map));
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
