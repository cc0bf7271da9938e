#include "server/records/record.hpp"

#include "replay/packed.hpp"
#include "replay/runs/run_recording.hpp"
#include "schemas/packed_map.hpp"

namespace qek::records {
namespace {

// A field that Record gains is listed with the next version, as the simulation's fields are.
constexpr uint8_t kRecordFormat = 1;

}  // namespace

Result<Bytes> recording_of(const WholeRecord& whole) {
  const Result<replay::RecordedRun> run = replay::decode_run(whole.run);
  if (!run) return fail(run.error());
  const Record& record = whole.record;
  const std::string map_name = record.course.substr(record.course.find(kRoomSeparator) + 1);
  return unpack_map(whole.map).map([&](const Map& map) {
    return replay::recording_of(map, *run, {map_name, record.name, {"record", record.set_at}});
  });
}

Bytes encode_record(const WholeRecord& whole) {
  Bytes bytes{kRecordFormat};
  replay::pack(bytes, whole, kRecordFormat);
  return bytes;
}

Result<WholeRecord> decode_record(ByteView bytes) {
  WholeRecord whole;
  if (!bytes.empty() && bytes[0] > kRecordFormat) return fail("it is from a newer Qek");
  if (bytes.empty() || !replay::unpack_all(bytes.subspan(1), whole, bytes[0])) {
    return fail("it is damaged");
  }
  return replay::decode_run(whole.run).map([&](const auto& /*run*/) { return std::move(whole); });
}

}  // namespace qek::records
