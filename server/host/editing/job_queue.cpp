#include "server/host/editing/job_queue.hpp"

#include <algorithm>

namespace qek::host {
namespace {

constexpr size_t kMaxJobsPerClient = 1200;  // more than a burst of edits
constexpr int kMaxListings = 8;             // for each client, since anyone may ask for them
constexpr size_t kMaxQueuedJobs = 32768;

bool is_listing(const Job& job) { return std::holds_alternative<ListJob>(job); }
bool is_switch(const Job& job) { return std::holds_alternative<library::MapSwitch>(job); }

bool is_import(const Job& job) {
  const auto* request = std::get_if<library::MapSwitch>(&job);
  return request != nullptr && std::holds_alternative<library::ImportMap>(*request);
}

auto find_line(auto& lines, SessionId session) {
  return std::find_if(lines.begin(), lines.end(),
                      [&](const auto& line) { return line.session == session; });
}

}  // namespace

bool JobQueue::has_room(SessionId session, const Job& job) const {
  if (size_ >= kMaxQueuedJobs) return false;
  const auto line = find_line(lines_, session);
  if (line == lines_.end()) return true;
  const std::deque<Job>& jobs = line->jobs;
  if (jobs.size() >= kMaxJobsPerClient) return false;
  if (is_listing(job)) return std::count_if(jobs.begin(), jobs.end(), is_listing) < kMaxListings;
  return !is_import(job) || std::none_of(jobs.begin(), jobs.end(), is_import);
}

void JobQueue::push(const Session& session, Job job) {
  Line& line = line_of(session.id);
  line.author = session.author;
  line.jobs.push_back(std::move(job));
  ++size_;
}

std::optional<ClientJob> JobQueue::take_next() {
  const auto line =
      std::find_if(lines_.begin(), lines_.end(), [](const Line& each) { return !each.is_held; });
  if (line == lines_.end()) return std::nullopt;
  ClientJob next = take_front(*line);
  if (line->jobs.empty()) {
    lines_.erase(line);
  } else {
    lines_.splice(lines_.end(), lines_, line);
  }
  return next;
}

void JobQueue::release(SessionId session) {
  line_of(session).is_held = false;
  forget_finished_lines();
}

std::vector<ClientJob> JobQueue::take_all(SessionId session) {
  std::vector<ClientJob> taken;
  for (Line& line = line_of(session); !line.jobs.empty();) taken.push_back(take_front(line));
  forget_finished_lines();
  return taken;
}

std::vector<ClientJob> JobQueue::take_outdated(SessionId switcher) {
  std::vector<ClientJob> taken;
  for (Line& line : lines_) {
    const auto kept = std::find_if(line.jobs.begin(), line.jobs.end(), is_switch);
    if (line.session == switcher || std::all_of(line.jobs.begin(), kept, is_listing)) continue;
    for (auto count = kept - line.jobs.begin(); count > 0; --count) {
      taken.push_back(take_front(line));
    }
  }
  forget_finished_lines();
  return taken;
}

void JobQueue::drop_listings(SessionId session) {
  size_ -= std::erase_if(line_of(session).jobs, is_listing);
  forget_finished_lines();
}

bool JobQueue::has_line(SessionId session) const {
  return find_line(lines_, session) != lines_.end();
}

JobQueue::Line& JobQueue::line_of(SessionId session) {
  const auto line = find_line(lines_, session);
  return line != lines_.end() ? *line : *lines_.insert(line, {session});
}

ClientJob JobQueue::take_front(Line& line) {
  QEK_ASSERT(!line.jobs.empty() && size_ > 0);
  ClientJob front{line.session, line.author, std::move(line.jobs.front())};
  line.jobs.pop_front();
  --size_;
  return front;
}

void JobQueue::forget_finished_lines() {
  lines_.remove_if([](const Line& line) { return line.jobs.empty() && !line.is_held; });
}

}  // namespace qek::host
