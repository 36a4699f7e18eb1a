#ifndef WEFT_AGENT_LEDGER_LEDGER_H_
#define WEFT_AGENT_LEDGER_LEDGER_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory_resource>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include "agent/ledger/account.h"
#include "agent/ledger/lane.h"
#include "agent/ledger/random.h"
#include "agent/ledger/tally.h"
#include "agent/ledger/timeline.h"
#include "capture/capture.h"

namespace weft::agent {

// Records under `adaptive`: with their handles, about 9 MB.
inline constexpr size_t kAdaptiveBudget = size_t{1} << 18;

// Whether the collector has cleared a weak reference. JNI may not be called during a pause, so this
// reads the slot that the handle points to. ZGC keeps colour bits in a null.
inline bool IsCleared(Handle handle) {
  const auto* slot =
      static_cast<char*>(handle) - reinterpret_cast<uintptr_t>(handle) % sizeof(void*);
  return __atomic_load_n(reinterpret_cast<const uintptr_t*>(slot), __ATOMIC_RELAXED) < 0x10000;
}

using ClearedTest = bool (*)(Handle);

// Keeps the books: what each row allocated, which followed objects remain, and when the rest died.
//
// With `IsCleared` it never calls the JVM, so its lock is safe to take inside a collector's pause.
class Ledger {
 public:
  // A `budget` of 0 keeps every record. Cells before `first_cell` are left to any code of an
  // earlier ledger that the JVM would not replace.
  Ledger(size_t budget, uint64_t seed, int first_cell = 0, ClearedTest is_cleared = IsCleared)
      : budget_(budget),
        first_cell_(first_cell),
        is_cleared_(is_cleared),
        random_(seed),
        cells_(first_cell) {}
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;

  // The tally must outlive the ledger.
  void Open(Tally& tally);
  // Gives the tally a cell in every lane, if one is left.
  bool AssignCell(Tally& tally);
  // The `first_cell` of the next ledger. It starts again once half of the cells are spent.
  int NextCell();
  Lane& NewLane();
  // For the thread of a lane with shared cells, once it has proved busy. It may have to go on
  // sharing.
  void OfferOwnCells(Lane& lane);

  // Only the lane's thread may call this. Returns whether it had to empty the lane's buffer.
  bool Add(Lane& lane, const Record& record) {
    const uint32_t at = lane.written.load(std::memory_order_relaxed);
    lane.records[at] = record;
    lane.written.store(at + 1, std::memory_order_release);
    if (at + 1 < lane.records.size()) return false;
    Flush(lane);
    return true;
  }

  // Finds what was freed. If `generation` is a later one, the current one then ends.
  void Sweep(int64_t generation, int64_t now_ms);

  // Dates the objects made since the last call, between collections.
  void Tick(int64_t now_ms);

  // Fills `out` with handles that the ledger is done with.
  std::span<Handle> TakeReleased(std::span<Handle> out);

  // Restarts the countdowns that were drawn when their rows were much busier than now.
  void CoolDown(int64_t now_nanos);

  // From now until the end of the next `Fill`, only deaths are booked. What that shows as live has
  // then been through any collection in between.
  void Freeze();
  // Sets the capture's rows and generations.
  void Fill(Capture& capture, double sampler_interval);

  ClearedTest cleared_test() const { return is_cleared_; }
  int64_t work_ms();
  int64_t settled_collections();
  int64_t AllocatedBytes();             // By all rows.
  int64_t CountOf(const Tally& tally);  // It must have a cell.

  // A fair sample of the records, of about `most`, or all. No handle is released until `Unpin`.
  std::vector<Record> Pin(size_t most);
  void Unpin();
  // Its place, kind and type.
  const Row& IdentityOf(uint32_t account);

  // Releases every handle. Records that come later are released too, at the next call.
  void Clear();
  // Once their handles are released too, frees the records' memory.
  void Shrink();

 private:
  void Flush(Lane& lane);
  void Absorb(Lane& lane);
  void Book(const Record& record);
  void KeepToBudget();
  void ReadCounters();
  void CatchUp();

  const size_t budget_;
  const int first_cell_;
  const ClearedTest is_cleared_;
  std::mutex mutex_;
  Random random_;
  std::deque<Lane> lanes_;
  std::vector<Account> accounts_;
  int cells_;
  CellBlocks blocks_{std::thread::hardware_concurrency()};
  // Both queues fill and empty with every collection. Memory given back would be faulted in again.
  std::pmr::unsynchronized_pool_resource pool_;
  std::pmr::deque<Record> followed_{&pool_};
  std::pmr::deque<Handle> released_{std::pmr::polymorphic_allocator<Handle>(&pool_)};
  int pins_ = 0;
  bool frozen_ = false;
  std::deque<Record> deferred_;  // While it is frozen.
  Timeline timeline_;
  Activity activity_;  // Since the timeline last moved.
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_LEDGER_H_
