#include "agent/tracking/stacks.h"

#include <algorithm>
#include <utility>

namespace weft::agent {
namespace {

constexpr size_t kStacksPerRow = 3;
constexpr size_t kFramesPerStack = 8;
constexpr int64_t kShortestRoundMillis = 20;
constexpr int64_t kLongestRoundMillis = 30'000;

}  // namespace

void Stacks::MaybeStartRound(int64_t uptime_ms) {
  if (uptime_ms < next_round_ms_) return;
  next_round_ms_ = uptime_ms + std::clamp(uptime_ms / 2, kShortestRoundMillis, kLongestRoundMillis);
  ++round_;
}

void Stacks::Take(JNIEnv* jni, TrackedRow& row) {
  // Most rows run only at start-up, and never cost a stack.
  if (row.stack_round.exchange(round_) == 0) return;
  std::vector<Frame> frames = callers_.Trace(jni, kFramesPerStack);
  if (frames.empty()) return;
  const std::lock_guard lock(mutex_);
  std::vector<Seen>& seen = by_account_[row.account];
  const auto same = std::ranges::find(seen, frames, &Seen::frames);
  if (same != seen.end()) {
    ++same->times;
  } else {
    if (seen.size() == kStacksPerRow) seen.pop_back();
    seen.push_back({1, std::move(frames)});
  }
  std::ranges::stable_sort(seen, std::greater(), &Seen::times);
}

std::vector<CallStack> Stacks::Of(uint32_t account) {
  const std::lock_guard lock(mutex_);
  std::vector<CallStack> stacks;
  for (const Seen& seen : by_account_[account]) {
    CallStack& stack = stacks.emplace_back(CallStack{seen.times});
    for (const Frame& frame : seen.frames) stack.frames.push_back(frame.Place());
  }
  return stacks;
}

}  // namespace weft::agent
