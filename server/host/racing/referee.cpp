#include "server/host/racing/referee.hpp"

#include <algorithm>

#include "server/host/racing/board.hpp"

namespace qek::host {
namespace {

// A storm of edits gets a check now and then, and one more at its end.
constexpr uint32_t kTicksBetweenChecks = kTicksPerSecond / 4;
constexpr std::string_view kTooManyRuns = "the server is busy with earlier runs";

// The host waits for late commands, so a client could play in slow motion.
bool is_slow_motion(uint32_t own_milliseconds, uint32_t watched_milliseconds) {
  constexpr uint32_t kGraceMilliseconds = 500;
  return watched_milliseconds > own_milliseconds + own_milliseconds / 20 + kGraceMilliseconds;
}

void give_verdict(const Session& session, wire::RunResult verdict) {
  const std::string time = format_time(verdict.milliseconds);
  if (session.knows_racing()) {
    session.send(std::move(verdict));
  } else if (!verdict.refusal.empty()) {
    session.complain(concat("your run of ", time, " is not ranked: ", verdict.refusal));
  } else if (verdict.rank > 0) {
    session.answer(concat(time, " is your best, and is ranked ", verdict.rank));
  }
}

}  // namespace

Referee::Referee(Match& match) : match_(match), collector_(match.state()) {
  if (book() != nullptr) tell_book_of_map();
}

void Referee::work() {
  if (book() == nullptr) return;
  note_changes_of_map();
  note_news_from_book();
  for (const replay::FinishedRun& run :
       collector_.follow(match_.last_inputs(), match_.last_events(), match_.state())) {
    const Session* session = match_.session_of(run.player);
    if (session != nullptr && session->is_extended()) judge(*session, run);
  }
  check_if_due();
  rename_records();
  const auto has_reply = [](const auto& kind) { return library::is_ready(kind.reply); };
  for (; !waiting_.empty() && std::visit(has_reply, waiting_.front().kind); waiting_.pop_front()) {
    Request& request = waiting_.front();
    std::visit([&](auto& kind) { this->finish(request, kind); }, request.kind);
  }
  send_boards();
}

void Referee::note_changes_of_map() {
  const uint32_t before = edition_;
  for (const Input& input : match_.last_inputs()) {
    if (std::holds_alternative<ChangeMap>(input)) ++edition_;
    if (!std::holds_alternative<LoadMap>(input)) continue;
    ++edition_;
    standings_ = {};
    standings_edition_ = 0;
    next_check_tick_ = 0;
    for (Session& session : match_.sessions()) session.may_have_misnamed_records = true;
  }
  if (edition_ != before) tell_book_of_map();
}

void Referee::tell_book_of_map() {
  if (match_.room() == kMainRoom)
    book()->on_main_map_changed(match_.state().map_name, match_.state().map);
}

void Referee::note_news_from_book() {
  const uint32_t revision = book()->revision_of(match_.state().map_name);
  if (std::exchange(revision_, revision) != revision) ++edition_;
}

bool Referee::needs_check() const {
  // On a course even an empty board can fill: from another room, or because an edit was undone.
  const bool has_nothing_to_check = standings_edition_ != 0 && standings_.ranked.empty() &&
                                    standings_.set_aside.empty() &&
                                    !match_.state().map.zones.has_start();
  return book() != nullptr && checked_edition_ != edition_ && !has_nothing_to_check;
}

void Referee::check_if_due() {
  if (!needs_check() || is_checking_ || match_.now() < next_check_tick_) return;
  is_checking_ = true;
  checked_edition_ = edition_;
  await(nullptr, Check{book()->check(course())});
}

// One at a time, and only once earlier runs are on the board.
void Referee::rename_records() {
  if (standings_edition_ == 0 || !waiting_.empty()) return;
  for (Session& session : match_.sessions()) {
    if (!std::exchange(session.may_have_misnamed_records, false)) continue;
    const auto has_misnamed = [&](const std::vector<records::Record>& records) {
      return std::any_of(records.begin(), records.end(), [&](const records::Record& record) {
        return record.identity == session.person && record.name != session.chosen_name;
      });
    };
    if (session.chosen_name.empty()) continue;
    if (!has_misnamed(standings_.ranked) && !has_misnamed(standings_.set_aside)) continue;
    is_checking_ = true;
    return await(nullptr, Check{book()->rename(course(), session.person, session.chosen_name)});
  }
}

bool Referee::has_space_for(const Session& session) const {
  const auto is_own = [&](const Request& request) { return request.session == session.id; };
  const size_t own = std::count_if(waiting_.begin(), waiting_.end(), is_own);
  return own < budget::kClientWaitingRuns && waiting_.size() < budget::kRoomWaitingRuns;
}

void Referee::await(const Session* session, std::variant<Check, Claim, Fetch> kind) {
  waiting_.push_back(
      {session != nullptr ? session->id : 0, edition_, match_.state().map_name, std::move(kind)});
}

void Referee::judge(const Session& session, const replay::FinishedRun& run) {
  const uint32_t milliseconds = run.time.milliseconds;
  if (std::optional<std::string> refusal = refusal_of(session, run)) {
    return give_verdict(session, {milliseconds, 0, std::move(*refusal)});
  }
  if (standings_edition_ == edition_ && !standings_.is_improved_by(session.person, milliseconds)) {
    return give_verdict(session, {milliseconds});
  }
  if (!has_space_for(session)) {
    return give_verdict(session, {milliseconds, 0, std::string(kTooManyRuns)});
  }
  const std::string& name = session.chosen_name.empty() ? session.author.name : session.chosen_name;
  auto reply = book()->claim(course(), {session.person, name, run.recorded(), milliseconds});
  await(&session, Claim{std::move(reply), session.person, name, milliseconds});
}

std::optional<std::string> Referee::refusal_of(const Session& session,
                                               const replay::FinishedRun& run) const {
  if (!run.is_clean)
    return "practice, an edit or a push had a part in it; restart for one that counts";
  if (session.token.empty()) return "your client gave no identity token";
  if (!run.is_recorded() || !run.start_tick) {
    return concat("it ended over ", replay::kMaxRunMinutes, " minutes after your last restart");
  }
  const auto watched =
      static_cast<uint32_t>(uint64_t{run.finish_tick - *run.start_tick} * 1000 / kTicksPerSecond);
  if (!is_slow_motion(run.time.milliseconds, watched)) return std::nullopt;
  return concat("it took ", format_time(watched),
                " by the server's clock, so your game ran slowly or your connection stalled");
}

void Referee::fetch(Session& session, records::RecordId id) {
  if (book() == nullptr || !has_space_for(session) ||
      session.run_limit.is_in_debt(match_.seconds())) {
    return session.send(wire::RunData{.id = id, .refusal = std::string(kTooManyRuns)});
  }
  session.run_limit.charge(match_.seconds(), budget::kLeastRunBytes);
  await(&session, Fetch{book()->find(id, records::Store::Want::run), id});
}

void Referee::finish(const Request& request, Check& check) {
  is_checking_ = false;
  next_check_tick_ = match_.now() + kTicksBetweenChecks;
  Result<records::Standings> standings = check.reply.get();
  if (standings) {
    adopt(request, std::move(*standings));
  } else if (std::exchange(last_error_, standings.error()) != standings.error()) {
    match_.log("the records cannot be checked: " + standings.error());
  }
}

void Referee::finish(const Request& request, Claim& claim) {
  Result<records::Ruling> ruling = claim.reply.get();
  wire::RunResult verdict{claim.milliseconds};
  const std::string run = concat(format_time(claim.milliseconds), " on ", request.course);
  if (!ruling) {
    verdict.refusal = ruling.error();
    match_.log(concat(in_quotes(claim.name), " is not ranked for ", run, ": ", ruling.error()));
  } else if (ruling->is_new_best) {
    verdict.rank = static_cast<uint16_t>(ruling->standings.rank_of(claim.identity));
    match_.log(concat(in_quotes(claim.name), " is ranked ", verdict.rank, " with ", run));
  }
  if (ruling) adopt(request, std::move(ruling->standings));

  const Session* session = match_.session_with(request.session);
  if (verdict.rank == 1) {
    const std::string news = concat(isolated(claim.name), " set the record: ", run);
    match_.send_to_extended(wire::Notice{wire::NoticeKind::news, kNobody, news}, session);
  }
  if (session != nullptr) give_verdict(*session, std::move(verdict));
}

void Referee::finish(const Request& request, Fetch& fetch) {
  Result<std::optional<records::WholeRecord>> found = fetch.reply.get();
  Session* session = match_.session_with(request.session);
  if (session == nullptr) return;
  if (!found || !*found) {
    const std::string refusal = found ? "that run is no longer kept" : found.error();
    return session->send(wire::RunData{.id = fetch.id, .refusal = refusal});
  }
  records::WholeRecord& whole = **found;
  session->run_limit.charge(match_.seconds(), static_cast<double>(whole.run.size()));
  session->send(wire::RunData{fetch.id, std::move(whole.record.name), std::move(whole.run)});
}

void Referee::adopt(const Request& request, records::Standings standings) {
  if (request.course != match_.state().map_name) return;
  standings_ = std::move(standings);
  standings_edition_ = request.edition;
  have_standings_changed_ = true;
}

void Referee::send_boards() {
  if (standings_edition_ == 0) return;
  const std::string& map_name = match_.state().map_name;
  const bool has_changed = std::exchange(have_standings_changed_, false);
  for (Session& session : match_.sessions()) {
    if (!session.knows_racing() || (session.board && !has_changed)) continue;
    wire::Board board = board_for(session.person, map_name, standings_);
    if (session.board == board) continue;
    session.send(board);
    session.board = std::move(board);
  }
}

}  // namespace qek::host
