#pragma once

#include <deque>
#include <list>
#include <map>
#include <variant>

#include "server/host/editing/job_queue.hpp"
#include "server/host/editing/rollback_run.hpp"
#include "server/host/editing/workbenches.hpp"
#include "server/host/feeds/map_feed.hpp"
#include "server/library/map_library.hpp"

namespace qek::host {

// Everything that changes, saves or switches a room's map goes through here, in each client's own
// order. A change is made on the draft and handed to the library. Only once the library has written
// it does it reach the simulation and the clients.
class EditPipeline {
 public:
  EditPipeline(Match& match, MapFeed& feed, library::MapLibrary& library,
               library::MapHandle handle);
  ~EditPipeline() { library_.close(); }
  EditPipeline(const EditPipeline&) = delete;
  EditPipeline& operator=(const EditPipeline&) = delete;

  // The match's map, with every change that is on its way there.
  const Map& draft() const { return draft_; }

  // The caller has checked privileges for all but edits.
  void enqueue(Session& session, Job job);
  // Refuses whatever the session has asked for that has not begun, and stops its rollback.
  void cancel(SessionId session);
  // Lets go of what a closed session no longer needs.
  void on_disconnect(const Session& session);

  // One tick's share of the work. True if the bots must be fitted to the draft, because the next
  // step loads another map or a rollback has changed them.
  bool work();
  bool is_idle() const {
    return jobs_.empty() && pending_.empty() && side_jobs_.empty() && !rollback_;
  }

 private:
  // A change that the draft has, and that the library is writing.
  struct DraftedChange {
    MapChange change;
    Map before;
    Node world;  // afterwards
    int64_t work = 0;
    library::Reply<> written;
  };
  // An edit with no change needs no library, but waits its turn so that answers keep their order.
  struct PendingEdit {
    SessionId session = 0;
    library::Author author;
    uint16_t sequence = 0;
    uint32_t batch = 0;
    std::optional<Workbench> workbench_before;
    std::optional<DraftedChange> drafted;
    bool is_of_rollback = false;  // which then gives the only answer
  };
  struct PendingSave {
    SessionId session = 0;
    library::Reply<std::string> reply;
  };
  struct PendingList {
    SessionId session = 0;
    library::Reply<library::MapNames> reply;
    bool is_for_menu = false;
  };
  struct PendingSwitch {
    SessionId session = 0;
    library::Reply<library::OpenedMap> reply;
    bool is_upload = false;
  };
  // What changes the map is finished in the order in which it began. Saves and lists delay none of
  // that.
  using Pending = std::variant<PendingEdit, PendingSwitch>;
  using SideJob = std::variant<PendingSave, PendingList>;

  // These return the work that they took, in nodes, and begin nothing past `allowance`.
  int64_t finish_changes(int64_t allowance);
  int64_t begin_jobs(int64_t allowance);
  int64_t begin(const ClientJob& from, const EditJob& edit);
  int64_t begin(const ClientJob& from, const MapChange& setting);
  int64_t begin(const ClientJob& from, const SetBots& bots);
  int64_t begin(const ClientJob& from, const SaveJob& save);
  int64_t begin(const ClientJob& from, const ListJob& list);
  int64_t begin(const ClientJob& from, library::MapSwitch request);
  int64_t begin(const ClientJob& from, const RollbackJob& job);
  int64_t begin(const ClientJob& from, const UndoRollbackJob& job);
  int64_t continue_rollback();
  std::optional<Refusal> draft_change(PendingEdit& edit, const MapChange& change,
                                      const std::optional<RollbackTag>& tag = std::nullopt);

  static std::optional<RollbackStep> rollback_step_for(const EditJob& edit,
                                                       const Workbench& workbench);
  void begin_rollback(const ClientJob& from, RollbackRun::Request request);
  void finish_for_rollback(PendingEdit& edit);
  void end_rollback_if_over();
  void note_in_undo_history(const RollbackRun& run);

  bool may_move_whole_map(const ClientJob& from);
  void charge_for_whole_map();
  void refuse_overdue_edits();

  static bool has_reply(const Pending& pending);
  void finish_side_jobs();
  int64_t finish(PendingEdit& edit);
  void finish(PendingSave& save);
  void finish(PendingList& list);
  int64_t finish(PendingSwitch& request);
  void publish(const PendingEdit& edit, DraftedChange& drafted);
  void discard_batch(PendingEdit& failed);
  void adopt(library::OpenedMap opened, SessionId switcher);
  void keep_in_place(SessionId uploader);

  void answer(SessionId session_id, const Result<std::string>& text);
  void refuse(SessionId session, const Job& job, std::string_view reason);
  void refuse_edit(SessionId session, uint16_t sequence, std::string_view reason);

  Match& match_;
  MapFeed& feed_;
  library::MapLibrary& library_;
  library::MapHandle handle_;
  Map draft_;
  JobQueue jobs_;
  std::deque<Pending> pending_;
  std::list<SideJob> side_jobs_;
  RateLimit nodes_ = budget::kRoomNodes;
  RateLimit map_bytes_ = budget::kRoomMapBytes;
  uint32_t batch_ = 0;
  std::string failure_;  // why the batch before this one was refused
  bool is_switching_ = false;
  bool is_saving_ = false;
  Workbenches workbenches_;
  std::optional<RollbackRun> rollback_;
  RateLimit rollbacks_ = budget::kRoomRollbacks;
  bool must_fit_bots_ = false;
  // The identities of closed sessions that had no token, until their last jobs have begun.
  std::map<SessionId, uint64_t> gone_for_good_;
};

}  // namespace qek::host
