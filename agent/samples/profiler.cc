#include "agent/samples/profiler.h"

#include <cmath>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

// The full pace is 50 stacks a second after the first few hundred, and a quarter of that after a
// minute.
constexpr ThrottleRate kStackRate = {20'000'000, 256, 16, 24, 15'000'000'000, 4};
constexpr size_t kDeepestStack = 512;
constexpr size_t kMostTraces = 2048;
constexpr size_t kMostFrames = 1 << 16;
constexpr size_t kMostFollowed = 2048;

}  // namespace

void Profiler::SetChances() {
  const int64_t now = governor_.PacedNanos(CoarseNanos());
  per_byte_ = std::ldexp(kFinestPerByte, -byte_pace_.Level(kStackRate, now));
  per_row_ = std::ldexp(kFinestPerRow, -row_pace_.Level(kStackRate, now));
}

uint32_t Profiler::Intern(const Frame& frame) {
  const auto [entry, added] = frame_ids_.try_emplace(
      absl::StrCat(frame.method->class_name, ";", frame.method->name, ";", frame.line.value_or(-1)),
      frames_.size());
  if (added) frames_.push_back(frame.Place());
  return entry->second;
}

void Profiler::Take(JNIEnv* jni, TrackedRow& row, jobject object, double bytes, Throttle& pace) {
  pace.Take(kStackRate, governor_.PacedNanos(CoarseNanos()));
  SetChances();
  std::vector<Frame> frames = callers_.WholeTrace(jni, kDeepestStack);
  jweak handle = row.liveness == Liveness::kNone ? nullptr : NewWeak(jni, object);
  Key key{&row, {}};
  const std::lock_guard lock(mutex_);
  // A program may make classes without end.
  if (frames_.size() >= kMostFrames) frames.clear();
  for (const Frame& frame : frames) key.second.push_back(Intern(frame));
  Trace& trace = traces_[std::move(key)];
  trace.bytes += bytes;
  if (handle != nullptr) followed_.push_back({handle, &trace, bytes});
}

void Profiler::CountLive() {
  for (auto& [key, trace] : traces_) trace.live_bytes = 0;
  for (const Followed& each : followed_) {
    if (!is_cleared_(each.object)) each.trace->live_bytes += each.bytes;
  }
}

// What they stood for stays with their rows, as a trace without frames.
void Profiler::DropLightestTraces() {
  CountLive();
  std::vector<std::pair<double, const Key*>> by_weight;
  for (const auto& [key, trace] : traces_) {
    // A byte that stays tells more than one that came and went.
    constexpr double kLiveWorth = 64;
    if (!key.second.empty())
      by_weight.emplace_back(trace.bytes + kLiveWorth * trace.live_bytes, &key);
  }
  if (by_weight.size() <= kMostTraces) return;
  std::ranges::sort(by_weight, std::greater());
  by_weight.erase(by_weight.begin(), by_weight.begin() + kMostTraces * 3 / 4);
  absl::flat_hash_map<const Trace*, Trace*> heirs;
  for (const auto& [weight, key] : by_weight) {
    const Trace& trace = traces_.at(*key);
    Trace& rest = traces_[Key{key->first, {}}];
    rest.bytes += trace.bytes;
    heirs[&trace] = &rest;
  }
  for (Followed& each : followed_) {
    if (const auto heir = heirs.find(each.trace); heir != heirs.end()) each.trace = heir->second;
  }
  absl::erase_if(traces_, [&](const auto& entry) { return heirs.contains(&entry.second); });
}

void Profiler::Tidy(JNIEnv* jni) {
  SetChances();
  std::vector<jweak> dropped;
  std::unique_lock lock(mutex_);
  const auto drop_if = [&](const auto& unwanted) {
    std::vector<Followed> kept;
    for (Followed& each : followed_)
      unwanted(each) ? dropped.push_back(each.object) : kept.push_back(each);
    followed_.swap(kept);
  };
  drop_if([&](const Followed& each) { return is_cleared_(each.object); });
  if (followed_.size() > kMostFollowed) {
    drop_if([&](Followed& each) { return each.bytes *= 2, random_.Fraction() < 0.5; });
  }
  if (traces_.size() > kMostTraces) DropLightestTraces();
  lock.unlock();
  for (jweak object : dropped) jni->DeleteWeakGlobalRef(object);
}

void Profiler::Clear(JNIEnv* jni) {
  std::unique_lock lock(mutex_);
  const std::vector<Followed> all = std::exchange(followed_, {});
  decltype(traces_)().swap(traces_);
  decltype(frames_)().swap(frames_);
  decltype(frame_ids_)().swap(frame_ids_);
  lock.unlock();
  for (const Followed& each : all) jni->DeleteWeakGlobalRef(each.object);
}

StackProfile Profiler::Result() {
  const std::lock_guard lock(mutex_);
  CountLive();
  std::vector<const std::pair<const Key, Trace>*> ordered;
  for (const auto& entry : traces_) ordered.push_back(&entry);
  std::ranges::sort(ordered, {}, [](const auto* entry) {
    return std::tie(entry->first.first->account, entry->first.second);
  });
  StackProfile profile;
  const TrackedRow* last_row = nullptr;
  absl::flat_hash_map<uint32_t, int64_t> positions;
  for (const auto* entry : ordered) {
    const auto& [row, frames] = entry->first;
    if (const Row& id = row->identity; std::exchange(last_row, row) != row)
      profile.sites.push_back({{id.class_name, id.method, id.line}, id.kind, id.type});
    SampledStack stack{std::ssize(profile.sites) - 1, std::llround(entry->second.bytes),
                       std::llround(entry->second.live_bytes)};
    for (const uint32_t frame : frames) {
      const auto [position, added] = positions.try_emplace(frame, profile.frames.size());
      if (added) profile.frames.push_back(frames_[frame]);
      stack.frames.push_back(position->second);
    }
    profile.stacks.push_back(std::move(stack));
  }
  return profile;
}

}  // namespace weft::agent
