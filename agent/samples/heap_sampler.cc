#include "agent/samples/heap_sampler.h"

#include <cmath>

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

// From 1 KiB to 16 MiB. The full pace is 4,000 samples a second at first and 1,000 after four
// seconds. A sample takes 10 to 20 microseconds.
constexpr int kFinestInterval = 1 << 10;
constexpr ThrottleRate kRate = {250'000, 512, 256, 14, 1'000'000'000, 4};
// So many reports that are no sample cost as much as one that is.
constexpr uint32_t kReportsPerSample = 32;

constexpr int kDefaultInterval = 512 << 10;  // The JVM's.
constexpr int kPrimingArrayBytes = 8 << 10;
constexpr int kMostPrimingArrays = 1 << 15;

constexpr int kFirstWithSampler = 11;
constexpr int kFirstToRenewRequests = 17;
constexpr int kFirstWithoutSharedEden = 20;
constexpr int kFirstWithFairSampler = 25;

}  // namespace

HeapSampler::HeapSampler(jvmtiEnv* jvmti, const HotSpot& hotspot, Governor& governor)
    : jvmti_(jvmti),
      hotspot_(hotspot),
      governor_(governor),
      misplaces_samples_(hotspot.known()
                             ? hotspot.IsSet("UseJVMCICompiler")
                             : SystemProperty(jvmti, "jdk.internal.vm.ci.enabled") == "true"),
      forgets_requests_(JavaVersion(jvmti) < kFirstToRenewRequests) {}

void HeapSampler::SetInterval(int bytes) {
  // When Weft chooses, the JVM's own gap counts only after a report that it could not make.
  jvmti_->SetHeapSamplingInterval(chooses_ ? kFinestInterval : bytes);
  interval_ = bytes;
  if (bytes > widest_) widest_ = bytes;
}

// Without buffers, older collectors let Java code take memory straight from eden.
bool HeapSampler::SeesCompiledCode() const {
  if (JavaVersion(jvmti_) >= kFirstWithoutSharedEden || hotspot_.IsSet("UseTLAB")) return true;
  const std::string collector = hotspot_.Collector();
  return collector == "G1" || collector == "ZGC" || collector == "Shenandoah";
}

// This thread drew its first gap at the JVM's default interval, and its allocation buffer has no
// sample point. Use both up, so that the program's first objects can be seen.
void HeapSampler::UseUpFirstGap(JNIEnv* jni, ThreadState& thread) {
  for (const int length : {kPrimingArrayBytes, 0}) {
    const uint32_t reports = thread.next_sample.reports;
    for (int i = 0; i < kMostPrimingArrays && thread.next_sample.reports == reports; ++i) {
      jni->DeleteLocalRef(jni->NewByteArray(length));
      if (Threw(jni)) return;
    }
  }
}

void HeapSampler::FindPoints(JNIEnv* jni) {
  const int version = JavaVersion(jvmti_);
  if (!points_ && version >= kFirstWithSampler && version < kFirstWithFairSampler)
    points_ = SamplePoints::Find(hotspot_, jvmti_, jni);
}

HeapSampler::Refusal HeapSampler::Take(JNIEnv* jni, ThreadState& thread) {
  if (JavaVersion(jvmti_) < kFirstWithSampler) return kAbsent;
  if (!SeesCompiledCode()) return kUnfair;
  jvmtiCapabilities wanted{};
  wanted.can_generate_sampled_object_alloc_events = 1;
  if (jvmti_->AddCapabilities(&wanted) != JVMTI_ERROR_NONE) return kTaken;
  jvmti_->SetHeapSamplingInterval(0);
  jvmti_->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, nullptr);
  UseUpFirstGap(jni, thread);
  return kNone;
}

HeapSampler::Refusal HeapSampler::Start(JNIEnv* jni, ThreadState& thread, bool every_object) {
  FindPoints(jni);
  if (const Refusal refusal = Take(jni, thread); refusal != kNone) return refusal;
  if (!every_object && JavaVersion(jvmti_) < kFirstWithFairSampler) {
    chooses_ = points_ && points_->HasCountdown(jni);
    if (!chooses_) return Release(), kUnfair;
  }
  SetInterval(every_object ? 0 : kFinestInterval);
  running_ = true;
  UseUpFirstGap(jni, thread);
  return kNone;
}

void HeapSampler::Release() {
  jvmti_->SetEventNotificationMode(JVMTI_DISABLE, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, nullptr);
  jvmti_->SetHeapSamplingInterval(kDefaultInterval);
  jvmtiCapabilities held{};
  held.can_generate_sampled_object_alloc_events = 1;
  jvmti_->RelinquishCapabilities(&held);
}

void HeapSampler::Stop() {
  if (running_ || lent_) Release();
}

bool HeapSampler::Lend(JNIEnv* jni, ThreadState& thread, int interval) {
  const OwnWork own_work(thread);
  FindPoints(jni);
  lent_ = true;
  if (Take(jni, thread) != kNone) return lent_ = false;
  jvmti_->SetHeapSamplingInterval(interval);
  if (running_) missed_samples_ = true;
  return true;
}

void HeapSampler::TakeBack() {
  running_ ? SetInterval(interval_) : Release();
  lent_ = false;
}

void HeapSampler::OnThreadStart(JNIEnv* jni, ThreadState& thread) {
  thread.next_sample = {};
  AskForNext(jni, thread);
}

void HeapSampler::Pace() {
  const int interval = interval_;
  const int suited = kFinestInterval << throttle_.Take(kRate, governor_.PacedNanos(CoarseNanos()));
  if (suited > interval || suited < interval / 2) SetInterval(suited);
}

bool HeapSampler::IsChosen(JNIEnv* jni, NextSample& next, int64_t bytes) {
  const int64_t end = points_->AllocatedBytes(jni);
  aim_.Learn(next.asked, end - bytes - next.asked_at);
  return end - bytes <= next.at && next.at < end;
}

double HeapSampler::Weigh(JNIEnv* jni, ThreadState& thread, int64_t bytes) {
  NextSample& next = thread.next_sample;
  ++next.reports;
  if (!running_ || lent()) return 0;
  if (interval_ == 0) return 1;
  const int drawn_at = next.interval;
  // The JVM has just drawn this thread's next gap, at the interval now in force.
  if (!chooses_) next.interval = interval_;
  const bool chosen = !chooses_ || drawn_at == 0 || IsChosen(jni, next, bytes);
  if (chosen || next.reports % kReportsPerSample == 0) Pace();
  if (!chosen) return 0;
  // A thread that is older than the agent drew at the JVM's default.
  const double mean_gap = drawn_at > 0 ? drawn_at : kDefaultInterval;
  const double weight = -1 / std::expm1(-static_cast<double>(bytes) / mean_gap);
  estimated_bytes_ += std::llround(weight * static_cast<double>(bytes));
  return weight;
}

bool HeapSampler::WakeIfForgotten(JNIEnv* jni, NextSample& next) {
  if (!forgets_requests_ || !points_) return false;
  const uint32_t outside = points_->OutsideCount(jni);
  if (std::exchange(next.outside, outside) == outside) return false;
  points_->WakeSampler(jni);
  return true;
}

void HeapSampler::AskForNext(JNIEnv* jni, ThreadState& thread) {
  if (!running_ && !lent()) return;
  NextSample& next = thread.next_sample;
  const bool woken = WakeIfForgotten(jni, next);
  if (lent()) return;
  if (!chooses_) {
    if (next.interval == 0) next.interval = interval_;
    return;
  }
  next.asked_at = points_->AllocatedBytes(jni);
  if (next.interval == 0 || next.at < next.asked_at) {
    next.interval = interval_;
    const double gap = -std::log1p(-thread.lane->random.Fraction()) * next.interval;
    next.at = next.asked_at + static_cast<int64_t>(gap);
  }
  next.asked = woken ? 0 : aim_.Step(next.at - next.asked_at, points_->FreeBytes(jni));
  points_->ReportAfter(jni, next.asked);
}

}  // namespace weft::agent
