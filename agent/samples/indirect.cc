#include "agent/samples/indirect.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "absl/strings/match.h"
#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

// For one thread. A call that makes more before it returns has them charged early.
constexpr size_t kMostUndecided = 256;
constexpr int kShortPatience = 8;

bool IsInstruction(const WovenSite& site) {
  return site.kind == SiteKind::kNew || site.kind == SiteKind::kArray ||
         site.kind == SiteKind::kMultiArray;
}

bool MayMake(const WovenSite& site, const std::string& type, const Caller& caller) {
  const bool is_array = type.starts_with('[');
  if (site.probe == Probe::kConstructorReference) return false;
  if (site.kind == SiteKind::kMultiArray) return !caller.callee && is_array;
  if (IsInstruction(site)) return !caller.callee && type == site.type;
  if (site.kind == SiteKind::kLambda) return type.ends_with("$$Lambda");
  if (site.probe != Probe::kResult) return type == site.type;
  // An intrinsic leaves no frame.
  if (!site.virtual_call.empty() && caller.callee && caller.callee != MethodFacts::kFactory)
    return false;
  return site.type == "java/lang/Object" || is_array == site.type.starts_with('[');
}

// The site whose probe may count an object of `type` that is made at the caller's place.
const WovenSite* SiteFor(const Caller& caller, const std::string& type) {
  const MethodFacts& method = *caller.method;
  if (method.woven == nullptr) return nullptr;
  const std::optional<int> line = method.as_woven ? std::nullopt : method.LineAt(caller.location);
  for (const WovenSite& site : method.woven->sites) {
    const bool here = method.as_woven ? site.woven_bci == caller.location : site.line == line;
    if (here && MayMake(site, type, caller)) return &site;
  }
  return nullptr;
}

// All that the JVM allocates there is to link Weft's own call.
bool IsLinkingProbe(const Caller& caller) {
  return caller.method->as_woven &&
         std::ranges::count(caller.method->woven->hook_calls, caller.location) > 0;
}

std::vector<Undecided> TakeUndecided(ThreadState& thread) {
  const std::lock_guard lock(thread.undecided_mutex);
  thread.has_undecided = false;
  return std::exchange(thread.undecided, {});
}

void PutUndecided(ThreadState& thread, std::vector<Undecided> undecided) {
  const std::lock_guard lock(thread.undecided_mutex);
  thread.has_undecided = !undecided.empty();
  thread.undecided = std::move(undecided);
}

}  // namespace

bool IndirectTracker::TypeTells(const WovenSite& site) {
  return IsInstruction(site) || site.kind == SiteKind::kLambda || site.kind == SiteKind::kBox ||
         site.type == "java/util/Iterator";
}

TrackedRow* IndirectTracker::DirectRow(const WovenSite& site, const std::string& type) {
  return site.probe == Probe::kResult ? rows_.FindResult(site, type) : rows_.Find(site.id);
}

void IndirectTracker::OnAllocation(JNIEnv* jni, ThreadState& thread, const Allocation& seen,
                                   bool from_probe) {
  const std::string type = NameOf(jvmti_, seen.type);
  // An object that the JDK may have made is not a site's or a probe's for being reported there.
  const bool in_doubt = misplaced_samples_ && (type.starts_with('[') || type.starts_with("java/"));
  const std::optional<Caller> caller = callers_.Find(jni, from_probe || in_doubt);
  if (!caller || (IsLinkingProbe(*caller) && !in_doubt)) return;
  const WovenSite* const site = SiteFor(*caller, type);
  TrackedRow* const direct = site != nullptr ? DirectRow(*site, type) : nullptr;
  if (direct != nullptr && direct->counts_only && direct->element_shift < 0)
    direct->NoteSize(seen.bytes);
  if (direct != nullptr && direct->liveness == Liveness::kHeapSample) {
    follower_.Follow(jni, *thread.lane, *direct, seen.object, seen.bytes, seen.weight);
    stacks_.Offer(jni, *direct, seen.object);
  }
  const auto profile = [&](TrackedRow& row) {
    profiler_.Offer(jni, thread.lane->random, row, seen.object,
                    seen.weight * static_cast<double>(seen.bytes));
  };
  if (direct != nullptr && direct->counts_only) profile(*direct);
  if (site != nullptr && !in_doubt &&
      (IsInstruction(*site) || (direct != nullptr && direct->counts_only)))
    return;

  const MethodFacts& method = *caller->method;
  TrackedRow& row = rows_.ForIndirect(
      {method.class_name, method.name, method.descriptor, method.LineAt(caller->location)}, type);
  if (row.liveness != Liveness::kNone) stacks_.Offer(jni, row, seen.object);
  profile(row);
  Undecided object{NewWeak(jni, seen.object), &row, site, seen.bytes, seen.weight};
  if (site == nullptr && !thread.has_undecided) {
    Charge(jni, thread, object);
    return;
  }

  std::vector<Undecided> waiting = TakeUndecided(thread);
  if (config_.indirect == Indirect::kExact) {
    object.depth = callers_.DepthOf(*caller);
    ChargeEndedCalls(jni, thread, object, waiting);
  } else {
    ChargeOverdue(jni, thread, waiting);
  }
  if (site == nullptr) {
    Charge(jni, thread, object);
  } else {
    object.patience = direct == nullptr ? kShortPatience : INT_MAX;
    waiting.push_back(object);
    // The probe must reach native code to claim it. That sample has the weight 1, so it is fair.
    if (direct != nullptr && direct->cell != Tally::kNoCell)
      thread.lane->cells[direct->cell].CountDown(0, 0);
  }
  PutUndecided(thread, std::move(waiting));
}

// Calls that have ended without a claim left only by-products.
void IndirectTracker::ChargeEndedCalls(JNIEnv* jni, ThreadState& thread, const Undecided& newest,
                                       std::vector<Undecided>& waiting) {
  const auto ended = [&](const Undecided& earlier) {
    return earlier.depth > newest.depth ||
           (earlier.depth == newest.depth && newest.site != nullptr && earlier.site != newest.site);
  };
  for (; !waiting.empty() && (ended(waiting.back()) || waiting.size() == kMostUndecided);
       waiting.pop_back()) {
    Charge(jni, thread, waiting.back());
  }
}

// Counting the stack's frames would be a third of a sample's cost. What no probe is known to come
// for waits only a little, in case it is its site's first result.
void IndirectTracker::ChargeOverdue(JNIEnv* jni, ThreadState& thread,
                                    std::vector<Undecided>& waiting) {
  if (waiting.size() == kMostUndecided) waiting.front().patience = 1;
  for (Undecided& earlier : waiting) {
    if (--earlier.patience == 0) Charge(jni, thread, earlier);
  }
  std::erase_if(waiting, [](const Undecided& earlier) { return earlier.patience == 0; });
}

void IndirectTracker::Claim(JNIEnv* jni, ThreadState& thread, const WovenSite& site,
                            jobject object) {
  std::vector<Undecided> waiting = TakeUndecided(thread);
  const auto claimed = std::find_if(waiting.rbegin(), waiting.rend(), [&](const Undecided& entry) {
    return jni->IsSameObject(entry.object, object) == JNI_TRUE;
  });
  const Undecided result = claimed == waiting.rend() ? Undecided{} : *claimed;
  const bool exact = config_.indirect == Indirect::kExact;
  while (result.object != nullptr && !waiting.empty() && waiting.back().depth >= result.depth) {
    const Undecided newest = waiting.back();
    waiting.pop_back();
    if (newest.object != result.object) Charge(jni, thread, newest);
    // Without depths, what came before the result may belong to a call further out.
    if (newest.object == result.object && !exact) break;
  }
  for (Undecided& entry : waiting) {
    if (entry.site == &site) entry.patience = std::min(entry.patience, kShortPatience);
  }
  if (result.object != nullptr) jni->DeleteWeakGlobalRef(result.object);
  PutUndecided(thread, std::move(waiting));
}

void IndirectTracker::Charge(JNIEnv* jni, ThreadState& thread, const Undecided& object) {
  TrackedRow& row = *object.row;
  jweak handle = object.object;
  if (jni != nullptr && !row.injections.empty()) {
    if (jobject alive = jni->NewLocalRef(handle)) {
      injector_.Offer(jni, thread, row, alive, object.bytes);
      jni->DeleteLocalRef(alive);
    }
  }
  if (row.liveness == Liveness::kNone) {
    if (jni != nullptr) jni->DeleteWeakGlobalRef(handle);
    handle = nullptr;
  }
  if (follower_.Adopt(*thread.lane, row, handle, object.bytes, object.weight) && jni != nullptr) {
    follower_.ReleaseOwnShare(jni);
  }
}

void IndirectTracker::SettleAll(Threads& threads) {
  for (ThreadState* thread : threads.All()) {
    for (const Undecided& object : TakeUndecided(*thread))
      Charge(nullptr, threads.Current(), object);
  }
}

}  // namespace weft::agent
