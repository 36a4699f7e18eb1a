#include "agent/resources/samples/acquisitions.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace weft::agent {
namespace {

// A thread may remember an id from an earlier agent.
std::atomic<uint64_t> last_acquisition = 0;

double WeightedAmount(const Acquisition& acquisition) {
  return acquisition.weight * static_cast<double>(acquisition.amount);
}

}  // namespace

void Acquisitions::PublishRate(int channel) {
  const ChannelState& state = channels_[channel];
  const double rate = state.closed ? 0 : taking_all_ > 0 ? kEveryOne : state.pace.rate();
  // Every hook reads this line of the cache.
  if (gate.rates[channel] != rate) gate.rates[channel] = rate;
}

void Acquisitions::Open() {
  const std::lock_guard lock(mutex_);
  for (Gate::Stripe& stripe : gate.stripes) stripe.countdown = -std::log1p(-random_.Fraction());
  for (int channel = 0; channel < std::ssize(channels_); ++channel) PublishRate(channel);
}

void Acquisitions::Close(int channel) {
  const std::lock_guard lock(mutex_);
  channels_[channel].closed = true;
  PublishRate(channel);
  for (auto each = by_id_.begin(); each != by_id_.end();) {
    if (const Acquisition& acquisition = (each++)->second; acquisition.channel == channel)
      Erase(acquisition.id);
  }
}

void Acquisitions::CloseAll() {
  for (int channel = 0; channel < std::ssize(channels_); ++channel) Close(channel);
}

uint64_t Acquisitions::Add(Acquisition acquisition) {
  const std::lock_guard lock(mutex_);
  const int channel = acquisition.channel;
  if (channels_[channel].closed) return 0;
  const uint64_t id = acquisition.id = ++last_acquisition;
  const bool keyed = std::exchange(acquisition.keyed, false);
  Acquisition& added = by_id_[id] = std::move(acquisition);
  ++channels_[channel].held;
  if (keyed) {
    ids_by_key_.emplace(KeyOf(channel, added.value), id);
    ++gate.SlotOf(KeyOf(channel, added.value));
    added.keyed = true;
  }
  if (channels_[channel].held > kMostPerChannel) Thin(channel);
  return id;
}

// What stands for little is kept by chance, and then stands for more.
void Acquisitions::Thin(int channel) {
  std::vector<double> amounts;
  for (const auto& [id, each] : by_id_) {
    if (each.channel == channel) amounts.push_back(WeightedAmount(each));
  }
  const auto middle = amounts.begin() + std::ssize(amounts) / 2;
  std::ranges::nth_element(amounts, middle);
  const double least = 2 * *middle;
  for (auto next = by_id_.begin(); next != by_id_.end();) {
    Acquisition& each = (next++)->second;
    const double chance = WeightedAmount(each) / least;
    if (each.channel != channel || chance >= 1) continue;
    each.weight /= chance;
    if (random_.Fraction() >= chance) Erase(each.id);
  }
  channels_[channel].pace.Cap(1 / least, channels_[channel].held);
  PublishRate(channel);
}

void Acquisitions::SetOwner(uint64_t id, const std::shared_ptr<Watched>& owner) {
  const std::lock_guard lock(mutex_);
  if (const auto found = by_id_.find(id); found != by_id_.end()) found->second.owner = owner;
}

void Acquisitions::RemoveKey(Acquisition& acquisition) {
  if (!std::exchange(acquisition.keyed, false)) return;
  const uint64_t key = KeyOf(acquisition.channel, acquisition.value);
  const auto [first, end] = ids_by_key_.equal_range(key);
  ids_by_key_.erase(
      std::find_if(first, end, [&](const auto& entry) { return entry.second == acquisition.id; }));
  --gate.SlotOf(key);
}

void Acquisitions::Erase(uint64_t id) {
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) return;
  RemoveKey(found->second);
  --channels_[found->second.channel].held;
  by_id_.erase(found);
}

void Acquisitions::Release(uint64_t key) {
  const std::lock_guard lock(mutex_);
  for (auto [next, end] = ids_by_key_.equal_range(key); next != end;) {
    if (const uint64_t id = (next++)->second; by_id_.at(id).handle == nullptr) Erase(id);
  }
}

std::vector<std::pair<uint64_t, std::shared_ptr<Watched>>> Acquisitions::WithHandles(uint64_t key) {
  std::vector<std::pair<uint64_t, std::shared_ptr<Watched>>> found;
  const std::lock_guard lock(mutex_);
  for (auto [next, end] = ids_by_key_.equal_range(key); next != end; ++next) {
    if (const auto& handle = by_id_.at(next->second).handle)
      found.emplace_back(next->second, handle);
  }
  return found;
}

void Acquisitions::Remove(uint64_t id) {
  const std::lock_guard lock(mutex_);
  Erase(id);
}

void Acquisitions::Unkey(uint64_t id) {
  const std::lock_guard lock(mutex_);
  if (const auto found = by_id_.find(id); found != by_id_.end()) RemoveKey(found->second);
}

std::vector<Acquisition> Acquisitions::All() {
  std::vector<Acquisition> all;
  const std::lock_guard lock(mutex_);
  all.reserve(by_id_.size());
  for (const auto& [id, each] : by_id_) all.push_back(each);
  return all;
}

int64_t Acquisitions::size() {
  const std::lock_guard lock(mutex_);
  return std::ssize(by_id_);
}

void Acquisitions::TakeAll(bool wanted) {
  const std::lock_guard lock(mutex_);
  taking_all_ += wanted ? 1 : -1;
  for (int channel = 0; channel < std::ssize(channels_); ++channel) PublishRate(channel);
}

uint64_t Acquisitions::NewestId() { return last_acquisition; }

void Acquisitions::Spend(int channel, int64_t nanos, int64_t amount) {
  const std::lock_guard lock(mutex_);
  channels_[channel].pace.Spend(nanos, amount);
  PublishRate(channel);
}

bool Acquisitions::IsAnyRising() {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(channels_, &Pace::IsRising, &ChannelState::pace);
}

void Acquisitions::Pass(int64_t nanos) {
  constexpr int64_t kNanosToBeKept = 300'000'000;
  const std::lock_guard lock(mutex_);
  since_count_ += nanos;
  if (since_count_ >= kNanosToBeKept) {
    since_count_ = 0;
    const uint64_t newest_kept = std::exchange(counted_id_, last_acquisition);
    for (ChannelState& channel : channels_) channel.kept = 0;
    for (const auto& [id, each] : by_id_) {
      if (id <= newest_kept) channels_[each.channel].kept += WeightedAmount(each);
    }
  }
  for (int channel = 0; channel < std::ssize(channels_); ++channel) {
    ChannelState& state = channels_[channel];
    state.pace.Pass(nanos, state.held, state.kept);
    PublishRate(channel);
  }
}

}  // namespace weft::agent
