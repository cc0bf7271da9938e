#include "server/host/editing/job_queue.hpp"

#include <algorithm>

namespace qek::host {
namespace {

constexpr size_t kMaxJobsPerClient = 1200;  // more than a burst of edits
constexpr int kMaxListings = 8;             // for each client, since anyone may ask for them
constexpr size_t kMaxQueuedJobs = 32768;

template <class Kind>
bool is_a(const ClientJob& queued) {
  return std::holds_alternative<Kind>(queued.job);
}

size_t upload_bytes_of(const Job& job) {
  const auto* upload = std::get_if<library::ImportMap>(std::get_if<library::MapSwitch>(&job));
  return upload == nullptr ? 0 : upload->file.size();
}

auto find_line(auto& lines, SessionId session) {
  return std::find_if(lines.begin(), lines.end(),
                      [&](const auto& line) { return line.session == session; });
}

}  // namespace

bool moves_whole_map(const Job& job) {
  return std::holds_alternative<SaveJob>(job) || std::holds_alternative<library::MapSwitch>(job);
}

bool JobQueue::has_space(SessionId session, const Job& job) const {
  if (size_ >= kMaxQueuedJobs) return false;
  if (upload_bytes_ + upload_bytes_of(job) > budget::kRoomUploadBytes) return false;
  const auto line = find_line(lines_, session);
  if (line == lines_.end()) return true;
  const std::deque<ClientJob>& jobs = line->jobs;
  if (jobs.size() >= kMaxJobsPerClient) return false;
  return !std::holds_alternative<ListJob>(job) ||
         std::count_if(jobs.begin(), jobs.end(), is_a<ListJob>) < kMaxListings;
}

void JobQueue::push(const Session& session, Job job, double now) {
  upload_bytes_ += upload_bytes_of(job);
  line_of(session.id).jobs.push_back({session.id, session.author, std::move(job), now});
  ++size_;
}

std::optional<ClientJob> JobQueue::take_next(double now, bool may_move_whole_map) {
  auto best = lines_.end();
  double best_allowance = 0;
  for (auto line = lines_.begin(); line != lines_.end(); ++line) {
    if (line->is_held || line->jobs.empty()) continue;
    if (!may_move_whole_map && moves_whole_map(line->jobs.front().job)) continue;
    if (const double allowance = line->nodes.allowance_at(now); allowance > best_allowance) {
      best = line;
      best_allowance = allowance;
    }
  }
  if (best == lines_.end()) return std::nullopt;
  lines_.splice(lines_.end(), lines_, best);
  return take_front(*best);
}

void JobQueue::charge(SessionId session, int64_t nodes, double now) {
  line_of(session).nodes.charge(now, static_cast<double>(nodes));
}

std::vector<ClientJob> JobQueue::take_all(SessionId session) {
  std::vector<ClientJob> taken;
  for (Line& line = line_of(session); !line.jobs.empty();) taken.push_back(take_front(line));
  return taken;
}

std::vector<ClientJob> JobQueue::take_outdated(SessionId switcher) {
  std::vector<ClientJob> taken;
  for (Line& line : lines_) {
    const auto kept = std::find_if(line.jobs.begin(), line.jobs.end(), is_a<library::MapSwitch>);
    if (line.session == switcher || std::all_of(line.jobs.begin(), kept, is_a<ListJob>)) continue;
    for (auto count = kept - line.jobs.begin(); count > 0; --count) {
      taken.push_back(take_front(line));
    }
  }
  return taken;
}

std::vector<ClientJob> JobQueue::take_edits_before(double time, std::optional<double> in_debt_at) {
  std::vector<ClientJob> taken;
  for (Line& line : lines_) {
    if (line.is_held || (in_debt_at && !line.nodes.is_in_debt(*in_debt_at))) continue;
    while (!line.jobs.empty() && is_a<EditJob>(line.jobs.front()) &&
           line.jobs.front().asked_at < time) {
      taken.push_back(take_front(line));
    }
  }
  return taken;
}

void JobQueue::drop_listings(SessionId session) {
  size_ -= std::erase_if(line_of(session).jobs, is_a<ListJob>);
}

void JobQueue::tidy(double now) {
  lines_.remove_if([&](const Line& line) {
    return line.jobs.empty() && !line.is_held && line.nodes.is_full(now);
  });
}

bool JobQueue::has_work_for(SessionId session) const {
  const auto line = find_line(lines_, session);
  return line != lines_.end() && (line->is_held || !line->jobs.empty());
}

JobQueue::Line& JobQueue::line_of(SessionId session) {
  const auto line = find_line(lines_, session);
  return line != lines_.end() ? *line : *lines_.insert(line, {session});
}

ClientJob JobQueue::take_front(Line& line) {
  QEK_ASSERT(!line.jobs.empty() && size_ > 0);
  ClientJob front = std::move(line.jobs.front());
  line.jobs.pop_front();
  --size_;
  upload_bytes_ -= upload_bytes_of(front.job);
  return front;
}

}  // namespace qek::host
