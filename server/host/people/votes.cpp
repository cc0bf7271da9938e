#include "server/host/people/votes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "server/people/duration.hpp"

namespace qek::host {
namespace {

// One person's word is an admin's privilege.
constexpr int kFewestVotes = 2;

bool is_voter(const Session& session) { return session.link != nullptr && !session.person.empty(); }

}  // namespace

int Votes::Poll::count(bool is_for) const {
  return static_cast<int>(std::count_if(voters.begin(), voters.end(), [&](const auto& entry) {
    return entry.second.is_for == is_for;
  }));
}

int Votes::Poll::needed() const {
  return std::max(static_cast<int>(voters.size()) / 2 + 1, kFewestVotes);
}

// Identities cost nothing to make, so the votes must also come from half of the addresses.
bool Votes::Poll::has_passed() const {
  std::set<std::string> addresses;
  std::set<std::string> addresses_for;
  for (const auto& [identity, voter] : voters) {
    addresses.insert(voter.address);
    if (voter.is_for == true) addresses_for.insert(voter.address);
  }
  return count(true) >= needed() && 2 * addresses_for.size() >= addresses.size();
}

bool Votes::Poll::can_still_pass() const {
  const int undecided = static_cast<int>(voters.size()) - count(true) - count(false);
  return undecided > 0 && count(true) + undecided >= needed();
}

Result<> Votes::check_may_call(const Session& caller) const {
  if (match_.has_admin()) return fail("there is no voting while an admin is here");
  if (poll_) return fail("the vote to ", poll_->question, " is still open");
  if (const auto& mute = caller.rights.mute) {
    return fail(people::describe_sanction(*mute, match_.people().now()));
  }
  const auto next = next_call_at_.find(caller.address);
  if (next == next_call_at_.end() || next->second <= match_.clock()) return {};
  return fail("a vote from your address has just failed; wait ",
              std::ceil(next->second - match_.clock()), " seconds");
}

Result<std::string> Votes::call_for_map(const Session& caller, const std::string& map) {
  return call(caller, {.question = "load " + map, .map = map});
}

Result<std::string> Votes::call_for_kick(const Session& caller, const Named& target) {
  if (target.identity == caller.person) return fail("you cannot kick yourself");
  if (target.session->rights.is_staff()) return fail("staff cannot be voted out");
  return call(caller, {.question = "kick " + isolated(target.name), .target = target.identity});
}

Result<std::string> Votes::call(const Session& caller, Poll poll) {
  if (const Result<> allowed = check_may_call(caller); !allowed) return fail(allowed.error());
  for (const Session& session : match_.sessions()) {
    if (is_voter(session) && session.person != poll.target) {
      poll.voters[session.person] = {session.address};
    }
  }
  if (std::ssize(poll.voters) < poll.needed()) {
    return fail(poll.map.empty() ? "a kick needs two other players' votes"
                                 : "a map needs another player's vote too");
  }
  poll.voters[caller.person].is_for = true;
  poll.caller = match_.actor_for(caller);
  poll.ends_at_tick = match_.now() + kSeconds * kTicksPerSecond;
  poll_ = std::move(poll);

  match_.people().audit_chatter(poll_->caller, "called a vote to " + poll_->question);
  if (!poll_->has_passed()) {
    match_.announce(concat(isolated(caller.author.name), " calls a vote to ", poll_->question,
                           ": vote yes or vote no"),
                    caller);
    send_state();
  }
  return "you called a vote to " + poll_->question;
}

Result<std::string> Votes::cast(const Session& voter, bool is_for) {
  if (!poll_) return fail("there is no vote; call one with `vote map` or `vote kick`");
  const auto found = poll_->voters.find(voter.person);
  if (found == poll_->voters.end()) return fail("you have no say in this vote");
  if (found->second.is_for) return fail("you have voted already");
  found->second.is_for = is_for;
  send_state();
  return is_for ? "you voted yes" : "you voted no";
}

void Votes::work() {
  std::erase_if(next_call_at_, [&](const auto& entry) { return entry.second <= match_.clock(); });
  if (!poll_) return;
  drop_absent_voters();
  if (match_.has_admin()) return end("is off, since an admin is here");
  if (poll_->has_passed()) {
    const Poll passed = *poll_;
    end("passed");
    return carry_out(passed);
  }
  if (poll_->can_still_pass() && match_.now() < poll_->ends_at_tick) return;
  next_call_at_[poll_->caller.address] = match_.clock() + kSecondsBetweenCalls;
  end("failed");
}

// A vote that has been cast stands, so that a reload loses none.
void Votes::drop_absent_voters() {
  const size_t dropped = std::erase_if(poll_->voters, [&](const auto& entry) {
    const auto is_theirs = [&](const Session& each) {
      return is_voter(each) && each.person == entry.first;
    };
    return !entry.second.is_for &&
           std::none_of(match_.sessions().begin(), match_.sessions().end(), is_theirs);
  });
  if (dropped > 0) send_state();
}

void Votes::end(std::string_view outcome) {
  const std::string news = concat("the vote to ", poll_->question, ' ', outcome);
  match_.log(printable(news, news.size()));
  match_.send_to_extended(wire::Notice{wire::NoticeKind::news, kNobody, news});
  poll_.reset();
  send_state();
}

void Votes::carry_out(const Poll& poll) {
  if (poll.map.empty()) {
    std::ignore = match_.people().act(poll.caller, [&](people::Roll& roll) -> Result<people::Deed> {
      const people::Person* target = roll.find(poll.target);
      if (target == nullptr) return fail("they are forgotten");
      return vote_out(roll, poll.caller, *target, kBanMinutes * people::kMinute);
    });
    return;
  }
  match_.people().audit_chatter(poll.caller, concat("had ", poll.map, " loaded by a vote"));
  // A job is some client's, and the caller may have gone.
  Session* loader = nullptr;
  for (Session& session : match_.sessions()) {
    if (is_voter(session) && (loader == nullptr || session.person == poll.caller.identity)) {
      loader = &session;
    }
  }
  if (loader != nullptr) edits_.enqueue(*loader, library::OpenMap{poll.map});
}

void Votes::send_state() {
  wire::Vote vote;
  if (poll_) {
    vote = {.question = poll_->question,
            .caller = poll_->caller.name,
            .yes = static_cast<uint8_t>(poll_->count(true)),
            .no = static_cast<uint8_t>(poll_->count(false)),
            .needed = static_cast<uint8_t>(poll_->needed()),
            .seconds_left =
                static_cast<uint8_t>((poll_->ends_at_tick - match_.now()) / kTicksPerSecond)};
  }
  for (const Session& session : match_.sessions()) {
    if (!session.knows_people()) continue;
    vote.awaits_you =
        poll_ && poll_->voters.contains(session.person) && !poll_->voters.at(session.person).is_for;
    session.send(vote);
  }
}

}  // namespace qek::host
