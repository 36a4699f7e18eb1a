#include "agent/assertions/allocation_log.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/hash/hash.h"
#include "agent/jvm/method_ids.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

// A stack takes a few microseconds, so these are seconds.
constexpr int64_t kAllFollowed = 500'000;
constexpr int64_t kAllTallied = 100'000;
constexpr int64_t kSamplesPerStride = 20'000;
constexpr double kFirstStrideBytes = 1024;

constexpr size_t kNearFrames = 12;
constexpr size_t kMostLoggedFrames = 96;
constexpr size_t kMostOrigins = 1 << 14;

}  // namespace

AllocationLog::AllocationLog(jvmtiEnv* jvmti, Callers& callers, Purpose purpose, int interval)
    : jvmti_(jvmti),
      callers_(callers),
      purpose_(purpose),
      interval_(interval),
      until_sparser_(purpose == kToFollow ? kAllFollowed : kAllTallied) {
  jvmtiFrameInfo top{};
  if (!ReadFrames(jvmti, 0, {&top, 1}).empty()) assertion_ = top.method;
}

// How many objects this one stands for, or 0.
double AllocationLog::Weigh(int64_t bytes) {
  const auto chance = [&](double mean_gap) {
    return mean_gap == 0 ? 1 : -std::expm1(-static_cast<double>(bytes) / mean_gap);
  };
  const std::lock_guard lock(mutex_);
  const double own = chance(stride_);
  if (closed_ || random_.Fraction() >= own) return 0;
  if (--until_sparser_ == 0) {
    until_sparser_ = kSamplesPerStride;
    stride_ = std::max(stride_ * 2, kFirstStrideBytes);
  }
  return 1 / own / chance(interval_);
}

std::span<jvmtiFrameInfo> AllocationLog::ReadStack(std::span<jvmtiFrameInfo> room) const {
  for (size_t wanted = kNearFrames;; wanted = room.size()) {
    const std::span read = ReadFrames(jvmti_, 0, room.first(wanted));
    const auto end = std::ranges::find(read, assertion_, &jvmtiFrameInfo::method);
    if (end != read.end() || read.size() < wanted || wanted == room.size())
      return {read.begin(), end};
  }
}

void AllocationLog::Offer(JNIEnv* jni, jobject object) {
  if (purpose_ == kToTally && thread_ != std::this_thread::get_id()) return;
  jlong bytes = 0;
  jvmti_->GetObjectSize(object, &bytes);
  const double weight = Weigh(bytes);
  if (weight == 0) return;
  const LocalFrame frame(jni);
  const std::string type = NameOf(jvmti_, jni->GetObjectClass(object));
  std::array<jvmtiFrameInfo, kMostLoggedFrames> room;
  const std::span stack = ReadStack(room);
  const uint64_t key = absl::HashOf(
      type, std::string_view(reinterpret_cast<const char*>(stack.data()), stack.size_bytes()));
  jweak handle = purpose_ == kToFollow ? NewWeak(jni, object) : nullptr;

  std::unique_lock lock(mutex_);
  if (!by_stack_.contains(key) && origins_.size() < kMostOrigins) {
    lock.unlock();
    Origin origin{classfile::JavaName(type)};
    for (const Frame& each : callers_.Name(jni, stack)) origin.frames.push_back(each.Place());
    TrimAtAssertion(origin.frames);
    lock.lock();
    if (!closed_) by_stack_[key] = &origins_.emplace_back(std::move(origin));
  }
  const auto found = by_stack_.find(key);
  if (closed_ || found == by_stack_.end()) {
    lock.unlock();
    if (handle != nullptr) jni->DeleteWeakGlobalRef(handle);
    return;
  }
  found->second->objects += weight;
  found->second->bytes += weight * static_cast<double>(bytes);
  if (handle == nullptr) return;
  objects_.push_back(handle);
  witnesses_.push_back({found->second, weight * static_cast<double>(bytes)});
}

void AllocationLog::Close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
}

void AllocationLog::DeleteReferences(JNIEnv* jni) {
  Close();
  for (jweak handle : std::exchange(objects_, {})) jni->DeleteWeakGlobalRef(handle);
  witnesses_.clear();
}

void TrimAtAssertion(std::vector<SitePlace>& frames) {
  frames.erase(
      std::ranges::find_if(
          frames, [](const SitePlace& frame) { return frame.class_name.starts_with("weft.api."); }),
      frames.end());
}

}  // namespace weft::agent
