// JVMTI has no call that only stops the program. So this asks it to follow references, and does the
// whole walk, or the fork, in one of the callbacks, while the JVM waits at its safepoint.
//
// The roots come from the earlier callbacks. HotSpot hands each a pointer to the object's tag, in a
// record that has the object's size just before it, and its address before that.

#include <new>
#include <utility>
#include <vector>

#include "agent/census/routes/direct_heap.h"
#include "agent/census/routes/forked_walk.h"
#include "agent/census/routes/roots.h"
#include "agent/census/routes/route.h"
#include "agent/jvm/jvm.h"
#include "heap/walk/walker.h"

namespace weft::agent {
namespace {

class DirectCount {
 public:
  DirectCount(const HeapLayout& layout, int alignment, const Errand& errand)
      : layout_(layout), alignment_(alignment), errand_(errand) {}

  Attempt Run(jvmtiEnv* jvmti, JNIEnv* jni) && {
    if (errand_.forks) child_.emplace();
    jvmtiHeapCallbacks callbacks{};
    callbacks.heap_reference_callback = OnReference;
    errand_.before_pause();
    started_ = NowNanos();
    jvmti->FollowReferences(0, nullptr, nullptr, &callbacks, this);
    const int64_t pause_nanos = NowNanos() - started_;
    if (child_ && child_->started()) attempt_ = child_->Await();
    attempt_.pause_nanos = pause_nanos;
    attempt_.jvm_roots = jvm_roots_ == errand_.jvm_roots ? 0 : jvm_roots_;
    roots_.NameFrames(jvmti, jni, attempt_.result.census);
    return std::move(attempt_);
  }

 private:
  static jint JNICALL OnReference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
                                  jlong, jlong, jlong size, jlong* tag, jlong* referrer, jint,
                                  void* self) try {
    return static_cast<DirectCount*>(self)->Note(kind, info, size, tag, referrer == nullptr);
  } catch (const std::bad_alloc&) {
    static_cast<DirectCount*>(self)->over_ = true;
    return JVMTI_VISIT_ABORT;
  }

  // One root is visited, so that a callback follows the last of them. Before JDK 19 the JVM must
  // then reset the header of every object, dead or alive. So there the walk starts a little early,
  // once the JVM has reported as many of its own roots, which come last, as it had before.
  jint Note(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, jlong size,
            const jlong* tag, bool is_root) {
    // JDK 8 does not always stop when it is told to.
    if (over_) return JVMTI_VISIT_ABORT;
    if (!is_root) return Count();
    if (tag[-1] != size) {
      attempt_.ending = Attempt::kUnreadable;
      over_ = true;
      return JVMTI_VISIT_ABORT;
    }
    if (kind == JVMTI_HEAP_REFERENCE_JNI_LOCAL) return 0;
    if (layout_.strong_barrier != nullptr) layout_.heap_start = tag[-2] & -layout_.heap_bytes;
    roots_.Add(kind, info, tag[-2]);
    sized_.emplace_back(tag[-2], size);
    if (kind == JVMTI_HEAP_REFERENCE_OTHER && ++jvm_roots_ == errand_.jvm_roots &&
        layout_.java_version < 19) {
      return Count();
    }
    if (kind != JVMTI_HEAP_REFERENCE_THREAD || visited_ != 0) return 0;
    visited_ = tag[-2];
    return JVMTI_VISIT_OBJECTS;
  }

  jint Count() {
    over_ = true;
    const heap::WalkRequest request = Request();
    if (child_) {
      child_->Start([&] { return Walk(request); });
    } else {
      attempt_ = Walk(request);
    }
    return JVMTI_VISIT_ABORT;
  }

  Attempt Walk(const heap::WalkRequest& request) const {
    DirectHeap heap(layout_, alignment_, visited_);
    for (const LoadedClass& loaded : errand_.classes) heap.AddClass(loaded);
    // A few roots may be of classes that loaded after the list was made.
    size_t agreeing = 0;
    for (const auto& [object, bytes] : sized_) agreeing += heap.Agrees(object, bytes) ? 1 : 0;
    std::optional<heap::WalkResult> result;
    const bool checked = agreeing > sized_.size() / 2;
    if (checked && heap.state() == DirectHeap::State::kSound)
      result = heap::Walker(heap, request).Run();
    if (heap.state() == DirectHeap::State::kMoving) return {Attempt::kMoving};
    if (!checked || heap.state() == DirectHeap::State::kUnreadable) return {Attempt::kUnreadable};
    if (!result) return {Attempt::kTooLong};
    return {.ending = Attempt::kCounted, .result = *std::move(result)};
  }

  heap::WalkRequest Request() {
    heap::WalkRequest request = roots_.TakeRequest();
    request.bounds = &errand_.bounds;
    request.samples_with_paths = errand_.samples_with_paths;
    request.whole = errand_.whole;
    for (jweak sample : errand_.samples)
      request.samples.push_back(DirectHeap::Resolve(layout_, sample));
    if (const std::optional<int64_t> longest = errand_.longest_pause_nanos; longest && !child_) {
      request.give_up = [deadline = started_ + *longest] { return NowNanos() > deadline; };
    }
    return request;
  }

  HeapLayout layout_;
  const int alignment_;
  const Errand& errand_;
  Roots roots_;
  std::optional<ForkedWalk> child_;
  std::vector<std::pair<heap::Ref, int64_t>> sized_;
  bool over_ = false;
  int jvm_roots_ = 0;
  heap::Ref visited_ = 0;
  int64_t started_ = 0;
  Attempt attempt_;
};

}  // namespace

Attempt CountDirectly(JNIEnv* jni, const HeapLayout& layout, int alignment, const Errand& errand) {
  const TaggingEnvironment environment(jni);
  if (environment.get() == nullptr) return {};
  return DirectCount(layout, alignment, errand).Run(environment.get(), jni);
}

}  // namespace weft::agent
