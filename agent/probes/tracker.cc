#include "agent/probes/tracker.h"

namespace weft::agent {

inline int64_t Tracker::SizeOf(TrackedRow& row, jobject object, jint length) const {
  if (row.element_shift >= 0) return host_.arrays.Bytes(length, row.element_shift);
  jlong bytes = row.instance_bytes.load(std::memory_order_relaxed);
  if (bytes == 0 || row.site.owner->defined_again->load(std::memory_order_relaxed)) {
    host_.jvmti->GetObjectSize(object, &bytes);
    row.NoteSize(bytes);
  }
  return bytes;
}

jint Tracker::Record(JNIEnv* jni, ThreadState& thread, TrackedRow& row, jobject object,
                     jint length) {
  const int64_t bytes = SizeOf(row, object, length);
  if (thread.has_undecided) indirect_.Claim(jni, thread, *row.site.site, object);
  if (!row.injections.empty()) injector_.Offer(jni, thread, row, object, bytes);
  if (row.counted_by_records) {
    sampler_.Offer(jni, *thread.lane, row, {object, bytes});
    return 0;
  }
  row.bytes += bytes;
  const int64_t ordinal = ++row.count;
  sampler_.Offer(jni, *thread.lane, row, {object, bytes});
  promoter_.AfterObject(row, ordinal);
  return row.cell_word;
}

jint Tracker::RecordSample(JNIEnv* jni, ThreadState& thread, TrackedRow& row, jobject object,
                           jint length, int level) {
  Cell& cell = thread.lane->cells[row.cell];
  if (thread.has_undecided) indirect_.Claim(jni, thread, *row.site.site, object);
  if (row.liveness != Liveness::kProbe) {
    cell.CountDown(INT32_MAX, 0);
    return row.cell_word;
  }
  sampler_.Take(jni, *thread.lane, row, {object, SizeOf(row, object, length)}, level);
  if (row.settled) return 0;
  promoter_.AfterSample(row, row.count + cell.count);
  return row.counts_only || row.may_rest ? row.cell_word.load() : 0;
}

}  // namespace weft::agent
