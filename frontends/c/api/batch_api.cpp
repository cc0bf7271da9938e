#include <cmath>

#include "frontends/c/api/handles.hpp"
#include "frontends/c/api/inputs.hpp"
#include "frontends/c/training/batch.hpp"
#include "frontends/c/training/observation.hpp"

using namespace qek;
using namespace qek::capi;

// NOLINTNEXTLINE(readability-identifier-naming): qek.h names it.
struct qek_batch : Handle<HandleKind::batch> {
  Batch batch;
  bool has_been_reset = false;
  std::vector<Action> actions;  // kept for its memory
  std::vector<qek_view> views;  // one for each row, once any is asked for
  Bytes recording;
};

namespace {

constexpr uint32_t kMaxRows = 16384;
constexpr uint32_t kMaxDepthRays = 1024;
constexpr uint32_t kMaxEpisodeTicks = 60 * 60 * kTicksPerSecond;
constexpr uint32_t kDefaultEpisodeTicks = 60 * kTicksPerSecond;

BatchOptions read_batch_options(const qek_batch_options& chosen, const Map& map) {
  const uint32_t rows = std::max(at_most(chosen.rows, kMaxRows, "rows"), 1U);
  const uint32_t max_ticks = at_most(chosen.max_ticks, kMaxEpisodeTicks, "max_ticks");
  BatchOptions options{.rays = at_most(chosen.rays, kMaxDepthRays, "rays"),
                       .ticks_per_step = std::max(
                           at_most(chosen.ticks_per_step, kTicksPerSecond, "ticks_per_step"), 1U),
                       .max_ticks = max_ticks > 0 ? max_ticks : kDefaultEpisodeTicks};
  if (at_most(chosen.task, QEK_TASK_SELF_PLAY, "task") == QEK_TASK_COURSE) {
    options.task = value_or_reject(Course::on(map), QEK_ERROR_REFUSED);
  } else {
    options.task = value_or_reject(Duel::on(map), QEK_ERROR_REFUSED);
  }
  if (chosen.task == QEK_TASK_DUEL) options.lineup.bot = read_skill(chosen.opponent);
  if (chosen.task == QEK_TASK_SELF_PLAY) options.lineup.learners = 2;
  if (rows % options.lineup.learners != 0) {
    reject(QEK_ERROR_BAD_ARGUMENT, "self-play needs an even number of rows, not ", rows);
  }
  options.matches = rows / options.lineup.learners;
  return options;
}

qek_batch_arrays read_arrays(const qek_batch_arrays* arrays, size_t size, const Batch& batch) {
  const qek_batch_arrays read = read_struct(arrays, size, "arrays");
  if (read.rows != batch.rows() || read.action_size != kActionSize ||
      read.observation_size != batch.observation_size()) {
    reject(QEK_ERROR_BAD_ARGUMENT, "the arrays must have ", batch.rows(), " rows, with ",
           kActionSize, " numbers to an action and ", batch.observation_size(),
           " to an observation");
  }
  required(read.observations, "observations");
  required(read.rewards, "rewards");
  required(read.terminated, "terminated");
  required(read.truncated, "truncated");
  return read;
}

// A copy, so that nothing can change them once they are checked, not even an observation.
void read_actions(const qek_batch_arrays& arrays, std::vector<Action>& actions) {
  const std::span numbers(&required(arrays.actions, "actions"), arrays.rows * kActionSize);
  const auto bad =
      std::find_if(numbers.begin(), numbers.end(), [](float n) { return std::isnan(n); });
  if (bad != numbers.end()) {
    reject(QEK_ERROR_BAD_ARGUMENT, "the action of row ", (bad - numbers.begin()) / kActionSize,
           " is not a number");
  }
  actions.resize(arrays.rows);
  std::memcpy(actions.data(), numbers.data(), numbers.size_bytes());
}

Batch& started(qek_batch* batch) {
  if (!checked(batch).has_been_reset)
    reject(QEK_ERROR_REFUSED, "no episode has begun; reset first");
  return batch->batch;
}

uint32_t read_row(const Batch& batch, uint32_t row) {
  return at_most(row, static_cast<uint32_t>(batch.rows() - 1), "row");
}

}  // namespace

qek_error* qek_batch_create(const qek_map* map, const qek_batch_options* options,
                            size_t options_size, qek_batch** batch) {
  return guarded([&] {
    required(batch, "batch");
    BatchOptions read =
        read_batch_options(read_struct(options, options_size, "options"), checked(map).map);
    *batch = new qek_batch{{}, Batch({.map_name = map->name, .map = map->map}, std::move(read))};
  });
}

void qek_batch_destroy(qek_batch* batch) { destroy(batch); }

qek_error* qek_batch_get_info(qek_batch* batch, qek_batch_info* info, size_t info_size) {
  return guarded([&] {
    const Batch& own = checked(batch).batch;
    StructOutput(info, info_size, "info")
        .write({static_cast<uint32_t>(own.rows()), kActionSize,
                static_cast<uint32_t>(own.observation_size()), kObservationLimit});
  });
}

qek_error* qek_batch_reset(qek_batch* batch, uint64_t seed, const qek_batch_arrays* arrays,
                           size_t arrays_size) {
  return guarded([&] {
    Batch& own = checked(batch).batch;
    own.reset(seed, read_arrays(arrays, arrays_size, own));
    batch->has_been_reset = true;
  });
}

qek_error* qek_batch_step(qek_batch* batch, const qek_batch_arrays* arrays, size_t arrays_size) {
  return guarded([&] {
    Batch& own = started(batch);
    const qek_batch_arrays read = read_arrays(arrays, arrays_size, own);
    read_actions(read, batch->actions);
    own.step(batch->actions, read);
  });
}

qek_error* qek_batch_view(qek_batch* batch, uint32_t row, qek_view** view, uint32_t* player) {
  return guarded([&] {
    required(view, "view");
    Batch& own = started(batch);
    required(player, "player") = own.player_of(read_row(own, row));
    batch->views.resize(own.rows());
    batch->views[row].look = [&own, row] {
      return Shown{own.episode_of(row).state(), own.episode_of(row).events(), own.collider()};
    };
    *view = &batch->views[row];
  });
}

qek_error* qek_batch_recording(qek_batch* batch, uint32_t row, const uint8_t** bytes,
                               size_t* size) {
  return guarded([&] {
    const BytesOutput output(bytes, size);
    const Batch& own = started(batch);
    output.lend(batch->recording = own.episode_of(read_row(own, row)).recording());
  });
}
