#include "agent/rows/threads.h"

#include "agent/jvm/jvm.h"

namespace weft::agent {

// A process has few keys, and may see many attaches.
pthread_key_t Threads::SharedKey() {
  static const pthread_key_t key = [] {
    pthread_key_t created{};
    pthread_key_create(&created, OnThreadExit);
    return created;
  }();
  return key;
}

ThreadState& Threads::Adopt() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) {
    idle_.push_back(&states_.emplace_back());
    idle_.back()->owner = this;
    idle_.back()->lane = &ledger_.NewLane();
  }
  ThreadState& state = *idle_.back();
  idle_.pop_back();
  pthread_setspecific(key_, &state);
  return state;
}

// The Java table keeps the old entry, which is harmless: no later thread has that id.
void Threads::Vacate(ThreadState& state) {
  if (state.slot >= 0) taken_[std::exchange(state.slot, -1)] = false;
}

void Threads::OnThreadExit(void* state) {
  ThreadState& ended = *static_cast<ThreadState*>(state);
  ended.owner->Vacate(ended);
  ended.in_own_work = false;
  ended.next_sample = {};
  ended.stack_top = 0;
  const std::lock_guard lock(ended.owner->mutex_);
  ended.owner->idle_.push_back(&ended);
}

std::vector<ThreadState*> Threads::All() {
  const std::lock_guard lock(mutex_);
  std::vector<ThreadState*> all;
  for (ThreadState& state : states_) all.push_back(&state);
  return all;
}

void Threads::Connect(JNIEnv* jni, jclass hooks) {
  const LocalFrame frame(jni);
  hooks_ = hooks;
  table_ = static_cast<jlongArray>(jni->NewGlobalRef(
      jni->GetStaticObjectField(hooks, jni->GetStaticFieldID(hooks, "THREADS", "[J"))));
  thread_id_ = jni->GetFieldID(jni->FindClass("java/lang/Thread"), "tid", "J");
  // Disowns an earlier agent's entries. Their addresses stay, for a probe that is just reading one.
  std::vector<jlong> entries(size_t{2} * kSlots);
  jni->GetLongArrayRegion(table_, 0, 2 * kSlots, entries.data());
  constexpr jlong kNobody = -1;
  for (int slot = 0; !Threw(jni) && slot < kSlots; ++slot) {
    if (entries[2 * slot] > 0) jni->SetLongArrayRegion(table_, 2 * slot, 1, &kNobody);
  }
}

void Threads::Disconnect(JNIEnv* jni) {
  if (hooks_ == nullptr) return;
  jni->CallStaticVoidMethod(hooks_, jni->GetStaticMethodID(hooks_, "forget", "()V"));
  Threw(jni);
}

jlong Threads::Publish(JNIEnv* jni, jlong thread_id, bool busy) {
  ThreadState& state = Current();
  if (busy) ledger_.OfferOwnCells(*state.lane);
  const CellBlock cells = state.lane->cells;
  const std::array<jlong, 2> entry = {cells.shared ? thread_id | kShares : thread_id,
                                      reinterpret_cast<jlong>(cells.start)};
  const auto slot = static_cast<int>(thread_id & (kSlots - 1));
  if (state.slot != slot) Vacate(state);
  if (thread_id != 0 && table_ != nullptr &&
      (state.slot == slot || (!taken_[slot] && !taken_[slot].exchange(true)))) {
    state.slot = slot;
    jni->SetLongArrayRegion(table_, slot * 2, entry.size(), entry.data());
    Threw(jni);
  }
  return entry[1];
}

void Threads::Publish(JNIEnv* jni, jobject thread) {
  Publish(jni, jni->GetLongField(thread, thread_id_), false);
}

}  // namespace weft::agent
