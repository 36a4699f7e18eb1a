#ifndef WEFT_AGENT_RESOURCES_SAMPLES_ACQUISITIONS_H_
#define WEFT_AGENT_RESOURCES_SAMPLES_ACQUISITIONS_H_

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agent/ledger/random.h"
#include "agent/resources/samples/gate.h"
#include "agent/resources/samples/pace.h"

namespace weft::agent {

struct KnownSource;
struct Watched;

// A sample: something that was acquired, and not yet released.
struct Acquisition {
  uint64_t id = 0;
  int channel = 0;
  uint64_t value = 0;  // Its address, descriptor or key.
  bool keyed = false;  // A release can name it.
  int64_t amount = 1;
  double weight = 1;  // How many like it it stands for.
  std::shared_ptr<const KnownSource> source;
  std::shared_ptr<Watched> handle;  // Either may be null.
  std::shared_ptr<Watched> owner;
};

// The samples of all channels, and their rates in the gate. Any thread that frees memory may need
// its lock, even one of the collector's, so that is never held across a call to the JVM.
class Acquisitions {
 public:
  static constexpr int64_t kMostPerChannel = 1 << 14;

  explicit Acquisitions(int channels) : channels_(channels) {}

  void Open();
  // Takes no more on this channel, and forgets what it has.
  void Close(int channel);
  void CloseAll();

  // Returns the id that it is given.
  uint64_t Add(Acquisition acquisition);
  void SetOwner(uint64_t id, const std::shared_ptr<Watched>& owner);
  // Releases those of this key that have no handle.
  void Release(uint64_t key);
  // The others of this key.
  std::vector<std::pair<uint64_t, std::shared_ptr<Watched>>> WithHandles(uint64_t key);
  void Remove(uint64_t id);
  // For one that nothing can release any more.
  void Unkey(uint64_t id);
  std::vector<Acquisition> All();
  int64_t size();

  // Until as many calls with false, every acquisition is a sample, whatever that costs.
  void TakeAll(bool wanted);
  // Later samples have greater ids.
  static uint64_t NewestId();

  void Spend(int channel, int64_t nanos, int64_t amount);
  void Pass(int64_t nanos);
  bool IsAnyRising();

 private:
  struct ChannelState {
    Pace pace;
    int64_t held = 0;
    double kept = 0;
    bool closed = false;
  };

  void RemoveKey(Acquisition& acquisition);
  void Erase(uint64_t id);
  void Thin(int channel);
  void PublishRate(int channel);

  std::mutex mutex_;
  std::vector<ChannelState> channels_;
  absl::flat_hash_map<uint64_t, Acquisition> by_id_;
  std::unordered_multimap<uint64_t, uint64_t> ids_by_key_;
  int taking_all_ = 0;
  int64_t since_count_ = 0;
  uint64_t counted_id_ = 0;  // The newest at the last count of what is kept.
  Random random_{2};
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_SAMPLES_ACQUISITIONS_H_
