#include "frontends/c/api/handles.hpp"
#include "replay/playback.hpp"
#include "replay/verify.hpp"

using namespace qek;
using namespace qek::capi;

// NOLINTNEXTLINE(readability-identifier-naming): qek.h names it.
struct qek_replay : Handle<HandleKind::replay> {
  replay::Playback playback;
  Collider collider;
  qek_view view{{}, [this] { return Shown{playback.state(), playback.events(), collider}; }};
};

qek_error* qek_replay_read(const void* bytes, size_t size, qek_replay** replay) {
  return guarded([&] {
    required(replay, "replay");
    const ByteView file = read_bytes(bytes, size);
    *replay = new qek_replay{
        {},
        value_or_reject(replay::Playback::open({file.begin(), file.end()}), QEK_ERROR_BAD_DATA)};
  });
}

void qek_replay_destroy(qek_replay* replay) { destroy(replay); }

qek_error* qek_replay_view(qek_replay* replay, qek_view** view) {
  return guarded([&] { required(view, "view") = &checked(replay).view; });
}

qek_error* qek_replay_get_info(qek_replay* replay, qek_replay_info* info, size_t info_size) {
  return guarded([&] {
    const replay::Playback& playback = checked(replay).playback;
    qek_replay_info written{.first_tick = playback.first_tick(),
                            .last_tick = playback.last_tick(),
                            .first_bad_tick = playback.first_bad_tick().value_or(0),
                            .is_complete = playback.is_complete()};
    write_text(written.build_name, playback.origin().build);
    write_text(written.damage, playback.damage());
    StructOutput(info, info_size, "info").write(written);
  });
}

qek_error* qek_replay_step(qek_replay* replay, bool* has_stepped) {
  return guarded([&] {
    required(has_stepped, "has_stepped");
    *has_stepped = checked(replay).playback.step();
  });
}

qek_error* qek_replay_seek(qek_replay* replay, uint32_t tick) {
  return guarded([&] {
    replay::Playback& playback = checked(replay).playback;
    if (tick < playback.first_tick() || tick > playback.last_tick()) {
      reject(QEK_ERROR_BAD_ARGUMENT, "there is no tick ", tick, ": the recording is from ",
             playback.first_tick(), " to ", playback.last_tick());
    }
    playback.seek(tick);
  });
}

qek_error* qek_verify(const void* bytes, size_t size, qek_verdict* verdict, size_t verdict_size) {
  return guarded([&] {
    const StructOutput output(verdict, verdict_size, "verdict");
    const replay::Verdict found =
        replay::verify_recording(replay::memory_source(read_bytes(bytes, size)));
    if (!found.error.empty()) reject(QEK_ERROR_BAD_DATA, found.error);
    if (!found.final_hash)
      reject(QEK_ERROR_BAD_DATA, "the recording is cut short before its first tick");
    output.write({.final_hash = *found.final_hash,
                  .ticks = found.ticks,
                  .first_bad_tick = found.mismatch ? found.mismatch->tick : 0,
                  .is_complete = found.is_complete});
  });
}
