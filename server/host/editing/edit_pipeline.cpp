#include "server/host/editing/edit_pipeline.hpp"

#include <algorithm>
#include <cmath>

namespace qek::host {
namespace {

constexpr int64_t kNodesPerJob = 32;  // stands for the work of logging and sending even the least
constexpr size_t kMaxPendingJobs = 1024;
constexpr double kLongestWaitForSwitchSeconds = 0.25;
constexpr std::string_view kOtherMapLoaded = "another map was loaded meanwhile";
constexpr std::string_view kCancelled = "an admin cancelled it";

std::string describe_list(const library::MapNames& names) {
  std::string text;
  for (const std::string& name : names) text += concat(text.empty() ? "maps: " : ", ", name);
  return text;
}

// Empty for a change that needs no announcing.
std::string describe_setting(const MapChange& change) {
  if (const auto* set = std::get_if<SetRule>(&change))
    return concat(kRules[set->rule].name, " to ", set->value);
  if (const auto* set = std::get_if<SetTitle>(&change))
    return "the title to " + isolated(set->title);
  return "";
}

// A browser numbers the copies that it saves, and so do people: tower, tower_1, tower-2.
bool is_revision_of(std::string_view name, std::string_view original) {
  const auto stem = [](std::string_view text) {
    return text.substr(0, text.find_last_not_of("0123456789_-") + 1);
  };
  return name == original || (!stem(name).empty() && stem(name) == stem(original));
}

}  // namespace

EditPipeline::EditPipeline(Match& match, MapFeed& feed, library::MapLibrary& library,
                           library::MapHandle handle)
    : match_(match), feed_(feed), library_(library), handle_(handle), draft_(match.state().map) {}

void EditPipeline::enqueue(Session& session, Job job) {
  if (std::holds_alternative<EditJob>(job)) {
    if (!session.may_edit()) return refuse(session.id, job, wire::kMayNotEdit);
    if (!session.edit_limit.allows(match_.seconds())) {
      return refuse(session.id, job, "too many edits; the limit is 200 a second");
    }
  }
  if (!jobs_.has_space(session.id, job)) {
    return refuse(session.id, job, "the server is busy with earlier requests");
  }
  jobs_.push(session, std::move(job), match_.seconds());
}

void EditPipeline::cancel(SessionId session) {
  for (const ClientJob& each : jobs_.take_all(session)) {
    refuse(session, each.job, kCancelled);
  }
  if (rollback_ && rollback_->session() == session) rollback_->stop(kCancelled);
}

void EditPipeline::on_disconnect(const Session& session) {
  jobs_.drop_listings(session.id);
  // Without a token, nobody can come back for its clipboard and its history.
  if (session.token.empty()) gone_for_good_[session.id] = session.author.identity;
}

bool EditPipeline::work() {
  const uint32_t opening = handle_.opening;
  // A large edit uses up its tick, so the one that drafts it is not the one that steps it.
  int64_t allowance = budget::kRoomNodesPerTick;
  allowance -= finish_changes(allowance) / 2;
  if (handle_.opening == opening) {
    // A rollback goes first, so that no storm of edits holds it up. It leaves them about half.
    if (allowance > 0) allowance -= continue_rollback();
    allowance -= begin_jobs(allowance);
  }
  finish_changes(allowance);
  end_rollback_if_over();
  finish_side_jobs();
  refuse_overdue_edits();
  jobs_.tidy(match_.seconds());
  std::erase_if(gone_for_good_, [&](const auto& gone) {
    if (jobs_.has_work_for(gone.first)) return false;
    workbenches_.forget(gone.second);
    return true;
  });
  return std::exchange(must_fit_bots_, false) || handle_.opening != opening;
}

int64_t EditPipeline::begin_jobs(int64_t allowance) {
  const double now = match_.seconds();
  int64_t spent = 0;
  // During a switch, nobody knows which map the next job is for.
  while (spent < allowance && !nodes_.is_in_debt(now) && !is_switching_ &&
         pending_.size() < kMaxPendingJobs) {
    // A map is neither copied nor left in the middle of a rollback.
    const bool is_map_busy = is_saving_ || (rollback_ && rollback_->is_changing_map());
    std::optional<ClientJob> next = jobs_.take_next(now, !is_map_busy);
    if (!next) break;
    int64_t nodes = kNodesPerJob;
    if (!moves_whole_map(next->job) || may_move_whole_map(*next)) {
      nodes += std::visit([&](auto& job) { return this->begin(*next, std::move(job)); }, next->job);
    }
    jobs_.charge(next->session, nodes, now);
    nodes_.charge(now, static_cast<double>(std::min(nodes, budget::kMostRoomNodesPerEdit)));
    spent += nodes;
  }
  return spent;
}

bool EditPipeline::may_move_whole_map(const ClientJob& from) {
  const double now = match_.seconds();
  if (!map_bytes_.is_in_debt(now)) return true;
  refuse(from.session, from.job,
         concat("too many large maps were loaded or saved; try again in ",
                std::ceil(map_bytes_.seconds_in_debt(now)), " s"));
  return false;
}

void EditPipeline::charge_for_whole_map() {
  map_bytes_.charge(match_.seconds(), draft_.world.cmap_bytes());
}

void EditPipeline::refuse_overdue_edits() {
  const double now = match_.seconds();
  for (const ClientJob& each :
       jobs_.take_edits_before(now - budget::kLongestEditWaitSeconds, now)) {
    refuse(each.session, each.job, "you are changing too much too fast; wait a moment");
  }
  if (!is_switching_) return;
  for (const ClientJob& each : jobs_.take_edits_before(now - kLongestWaitForSwitchSeconds, {})) {
    refuse(each.session, each.job, "another map is being loaded");
  }
}

int64_t EditPipeline::begin(const ClientJob& from, const EditJob& edit) {
  if (edit.map_serial.value_or(feed_.serial()) != feed_.serial()) {
    refuse_edit(from.session, edit.sequence, kOtherMapLoaded);
    return 0;
  }
  Workbench& workbench = workbenches_.of(from.author.identity);
  if (const std::optional<RollbackStep> step = rollback_step_for(edit, workbench)) {
    begin_rollback(from, *step);
    return 0;
  }
  WorkBudget work;
  Planned planned = workbench.plan(edit.request, draft_, work);
  PendingEdit pending{from.session, from.author, edit.sequence, batch_, workbench};
  if (planned.change) {
    if (const auto refusal = draft_change(pending, *planned.change)) {
      planned.refusal = describe(*refusal);
    }
    work.visit(pending.drafted ? pending.drafted->work : kMaxLiveEditNodes);
  }
  if (!planned.refusal.empty()) {
    refuse_edit(from.session, edit.sequence, planned.refusal);
    return work.visited;
  }
  workbench.commit(edit.request, pending.drafted ? pending.drafted->before : draft_, draft_);
  pending_.emplace_back(std::move(pending));
  return work.visited;
}

int64_t EditPipeline::begin(const ClientJob& from, const MapChange& setting) {
  PendingEdit pending{.session = from.session, .author = from.author, .batch = batch_};
  if (const auto refusal = draft_change(pending, setting)) {
    refuse(from.session, from.job, describe(*refusal));
  } else {
    pending_.emplace_back(std::move(pending));
  }
  return 0;
}

int64_t EditPipeline::begin(const ClientJob& from, const SetBots& bots) {
  return bots == SetBots{draft_.bots, draft_.bot_skill} ? 0 : begin(from, MapChange(bots));
}

int64_t EditPipeline::begin(const ClientJob& from, const SaveJob& save) {
  jobs_.hold(from.session);
  is_saving_ = true;
  charge_for_whole_map();
  side_jobs_.emplace_back(PendingSave{from.session, library_.save(handle_, save.name)});
  return 0;
}

int64_t EditPipeline::begin(const ClientJob& from, const ListJob& list) {
  jobs_.hold(from.session);
  side_jobs_.emplace_back(PendingList{from.session, library_.list(), list.is_for_menu});
  return 0;
}

int64_t EditPipeline::begin(const ClientJob& from, library::MapSwitch request) {
  jobs_.hold(from.session);
  is_switching_ = true;
  const bool is_upload = std::holds_alternative<library::ImportMap>(request);
  pending_.emplace_back(
      PendingSwitch{from.session, library_.switch_map(std::move(request)), is_upload});
  return 0;
}

std::optional<Refusal> EditPipeline::draft_change(PendingEdit& edit, const MapChange& change,
                                                  const std::optional<RollbackTag>& tag) {
  Map before = draft_;
  WorkBudget work;
  if (const auto refusal = apply_change(draft_, change, work)) return refusal;
  edit.drafted = {change, std::move(before), draft_.world, work.visited,
                  library_.log(handle_, {change, edit.author, draft_, work.visited, batch_, tag})};
  return std::nullopt;
}

bool EditPipeline::has_reply(const Pending& pending) {
  return std::visit(Overloaded{[](const PendingEdit& edit) {
                                 return !edit.drafted || library::is_ready(edit.drafted->written);
                               },
                               [](const auto& other) { return library::is_ready(other.reply); }},
                    pending);
}

int64_t EditPipeline::finish_changes(int64_t allowance) {
  int64_t spent = 0;
  while (spent < allowance && !pending_.empty() && has_reply(pending_.front())) {
    Pending next = std::move(pending_.front());
    pending_.pop_front();
    spent += std::visit([this](auto& pending) { return this->finish(pending); }, next);
  }
  return spent;
}

void EditPipeline::finish_side_jobs() {
  const auto finish_if_ready = [this](auto& side_job) {
    const bool is_ready = library::is_ready(side_job.reply);
    if (is_ready) this->finish(side_job);
    return is_ready;
  };
  side_jobs_.remove_if([&](SideJob& side_job) { return std::visit(finish_if_ready, side_job); });
}

int64_t EditPipeline::finish(PendingEdit& edit) {
  if (const Result<> written = edit.drafted ? edit.drafted->written.get() : Result<>(); !written) {
    if (edit.batch == batch_) discard_batch(edit);
    failure_ = written.error();
  }
  const Session* session = match_.session_with(edit.session);
  if (edit.is_of_rollback) {
    finish_for_rollback(edit);
  } else if (edit.batch != batch_) {
    // Even a copy, which changes nothing, was discarded with the change before it.
    refuse_edit(edit.session, edit.sequence, failure_);
  } else if (edit.drafted) {
    publish(edit, *edit.drafted);
  } else if (session != nullptr && edit.sequence != 0) {
    session->send(wire::EditAnswer{edit.sequence});
  }
  return edit.drafted ? edit.drafted->work : 0;
}

void EditPipeline::finish(PendingSave& save) {
  jobs_.release(save.session);
  is_saving_ = false;
  answer(save.session, save.reply.get());
}

void EditPipeline::finish(PendingList& list) {
  jobs_.release(list.session);
  Result<library::MapNames> names = list.reply.get();
  if (!names || !list.is_for_menu) {
    answer(list.session, names.map(describe_list));
  } else if (const Session* session = match_.session_with(list.session)) {
    session->send(wire::MapList{std::move(*names)});
  }
}

int64_t EditPipeline::finish(PendingSwitch& request) {
  QEK_ASSERT(is_switching_ && pending_.empty());
  jobs_.release(request.session);
  is_switching_ = false;
  const Result<library::OpenedMap> opened = request.reply.get();
  if (opened) adopt(*opened, request.session);
  if (opened && request.is_upload && is_revision_of(opened->name, match_.state().map_name)) {
    keep_in_place(request.session);
  }
  answer(request.session, opened.map([](const library::OpenedMap& map) { return map.message; }));
  return 0;
}

void EditPipeline::publish(const PendingEdit& edit, DraftedChange& drafted) {
  ++match_.counters().edits;
  const Session* session = match_.session_with(edit.session);
  const PlayerId author = session != nullptr ? session->player : kNobody;
  feed_.announce_change({author, edit.sequence, drafted.change, drafted.world.hash()},
                        drafted.world != drafted.before.world);
  if (const std::string setting = describe_setting(drafted.change);
      !setting.empty() && session != nullptr && !edit.is_of_rollback) {
    session->answer("set " + setting);
    match_.announce(concat(isolated(edit.author.name), " set ", setting), *session);
  }
  match_.submit(ChangeMap{author, std::move(drafted.change)});
}

// The library refuses every change behind the failed one too.
void EditPipeline::discard_batch(PendingEdit& failed) {
  const auto restore_workbench = [&](PendingEdit& edit) {
    if (!edit.workbench_before) return;
    workbenches_.of(edit.author.identity) = std::move(*edit.workbench_before);
  };
  for (auto later = pending_.rbegin(); later != pending_.rend(); ++later) {
    if (auto* edit = std::get_if<PendingEdit>(&*later)) restore_workbench(*edit);
  }
  restore_workbench(failed);
  draft_ = failed.drafted->before;
  ++batch_;
}

void EditPipeline::adopt(library::OpenedMap opened, SessionId switcher) {
  match_.log(opened.message);
  if (const Session* session = match_.session_with(switcher)) {
    match_.announce(concat(isolated(session->author.name), " switched to ", opened.name), *session);
  }
  for (const ClientJob& each : jobs_.take_outdated(switcher)) {
    refuse(each.session, each.job, kOtherMapLoaded);
  }
  if (rollback_) rollback_->stop(kOtherMapLoaded);
  handle_ = opened.handle;
  draft_ = opened.map;
  charge_for_whole_map();
  workbenches_.forget_histories();
  feed_.announce_other_map();
  match_.submit(LoadMap{std::move(opened.name), std::move(opened.map)});
}

void EditPipeline::keep_in_place(SessionId uploader) {
  const Session* session = match_.session_with(uploader);
  const Player* player = session != nullptr ? match_.state().find_player(session->player) : nullptr;
  if (player != nullptr && player->is_alive())
    match_.submit(Teleport{player->id, player->body.position});
}

void EditPipeline::answer(SessionId session_id, const Result<std::string>& text) {
  if (const Session* session = match_.session_with(session_id)) session->reply(text);
}

void EditPipeline::refuse(SessionId session, const Job& job, std::string_view reason) {
  if (const auto* edit = std::get_if<EditJob>(&job)) {
    refuse_edit(session, edit->sequence, reason);
  } else if (const Session* asker = match_.session_with(session)) {
    asker->complain(concat("refused: ", reason));
  }
}

void EditPipeline::refuse_edit(SessionId session_id, uint16_t sequence, std::string_view reason) {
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
