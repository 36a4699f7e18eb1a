#include "agent/ledger/ledger.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <tuple>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "agent/ledger/estimate.h"
#include "agent/ledger/thinning.h"

namespace weft::agent {
namespace {

// A row is dear to move.
void SortByPlace(std::vector<Row>& rows) {
  std::vector<Row*> order;
  for (Row& row : rows) order.push_back(&row);
  std::ranges::stable_sort(order, {}, [](const Row* row) {
    return std::tie(row->class_name, row->line, row->method, row->descriptor, row->bci, row->kind,
                    row->type);
  });
  std::vector<Row> sorted;
  sorted.reserve(rows.size());
  for (Row* row : order) sorted.push_back(std::move(*row));
  rows.swap(sorted);
}

}  // namespace

void Ledger::Open(Tally& tally) {
  const std::lock_guard lock(mutex_);
  tally.account = accounts_.size();
  accounts_.push_back({&tally, tally.counted_by_records});
  if (tally.identity.kind != SiteKind::kIndirect) ++activity_.new_rows;
}

bool Ledger::AssignCell(Tally& tally) {
  const std::lock_guard lock(mutex_);
  if (cells_ == kMostCells) return false;
  tally.cell = cells_++;
  return true;
}

int Ledger::NextCell() {
  const std::lock_guard lock(mutex_);
  return cells_ > kMostCells / 2 ? 0 : cells_;
}

Lane& Ledger::NewLane() {
  const std::lock_guard lock(mutex_);
  Lane& lane = lanes_.emplace_back();
  lane.cells = blocks_.ForNewThread();
  lane.records.resize(lane.cells.shared && budget_ > 0 ? Lane::kFewBuffered : Lane::kBuffered);
  lane.random = Random(static_cast<uint64_t>(random_.Fraction() * 0x1p53));
  return lane;
}

void Ledger::OfferOwnCells(Lane& lane) {
  const std::lock_guard lock(mutex_);
  if (lane.cells.shared) lane.cells = blocks_.ForBusyThread(cells_).value_or(lane.cells);
}

void Ledger::Flush(Lane& lane) {
  const std::lock_guard lock(mutex_);
  Absorb(lane);
  lane.written = lane.absorbed = 0;
  KeepToBudget();
}

void Ledger::Absorb(Lane& lane) {
  const uint32_t written = lane.written.load(std::memory_order_acquire);
  activity_.allocated |= lane.absorbed < written;
  const uint32_t tick = timeline_.tick();
  const uint32_t first = std::exchange(lane.absorbed, written);
  const std::span<Record> fresh = std::span(lane.records).subspan(first, written - first);
  for (Record& record : fresh) record.born = tick;
  for (const Record& record : fresh) frozen_ ? deferred_.push_back(record) : Book(record);
}

inline void Ledger::Book(const Record& record) {
  Account& account = accounts_[record.account];
  if (account.counted_by_records) {
    account.allocated.Add(record);
    account.current.allocated += record.weight;
  }
  if (record.handle == nullptr) return;
  if (record.weight > 1) {
    account.largest_sampled_bytes = std::max(account.largest_sampled_bytes, record.Bytes());
  }
  account.live_bytes += record.weight * record.Bytes();
  followed_.push_back(record);
}

void Ledger::Freeze() {
  const std::lock_guard lock(mutex_);
  for (Lane& lane : lanes_) Absorb(lane);
  ReadCounters();
  frozen_ = true;
}

void Ledger::KeepToBudget() {
  if (budget_ > 0 && followed_.size() > budget_) {
    Thin(budget_ * 2 / 3, followed_, accounts_, random_, released_);
  }
}

void Ledger::ReadCounters() {
  if (frozen_) return;
  std::vector<std::array<int64_t, 2>> sums(cells_);
  for (const Cell* block : blocks_.all()) {
    for (int cell = first_cell_; cell < cells_; ++cell) {
      sums[cell][0] += block[cell].count.load(std::memory_order_relaxed);
      sums[cell][1] += block[cell].bytes.load(std::memory_order_relaxed);
    }
  }
  for (Account& account : accounts_) {
    const Tally& tally = *account.tally;
    if (tally.counted_by_records) continue;
    const int cell = tally.cell;
    const auto [in_cells, array_bytes] =
        cell == Tally::kNoCell ? std::array<int64_t, 2>{} : sums[cell];
    const auto count = static_cast<double>(tally.count + in_cells);
    account.current.allocated += count - account.allocated.objects.total;
    if (tally.liveness == Liveness::kFrameLocal || tally.resting) {
      account.current.freed += static_cast<double>(in_cells - account.in_cells);
    }
    account.in_cells = in_cells;
    account.allocated.objects.total = count;
    account.allocated.bytes.total =
        static_cast<double>(tally.bytes + array_bytes + in_cells * tally.instance_bytes);
  }
}

void Ledger::CatchUp() {
  for (Lane& lane : lanes_) Absorb(lane);
  ReadCounters();
  const bool reads_slots = is_cleared_ == IsCleared;  // Inline, since the program may be waiting.
  std::erase_if(followed_, [&](const Record& record) {
    if (!(reads_slots ? IsCleared(record.handle) : is_cleared_(record.handle))) return false;
    Account& account = accounts_[record.account];
    account.dead.Add(record);
    account.current.freed += record.weight;
    account.live_bytes -= record.weight * record.Bytes();
    released_.push_back(record.handle);
    return true;
  });
  KeepToBudget();
  for (Account& account : accounts_) account.Close(timeline_.current());
}

void Ledger::Sweep(int64_t generation, int64_t now_ms) {
  const std::lock_guard lock(mutex_);
  CatchUp();
  timeline_.Pass(std::exchange(activity_, {}), now_ms);
  if (generation > timeline_.current() && timeline_.Advance(generation, now_ms)) {
    for (Account& account : accounts_) account.Regroup(timeline_);
  }
}

void Ledger::Tick(int64_t now_ms) {
  const std::lock_guard lock(mutex_);
  for (Lane& lane : lanes_) Absorb(lane);
  timeline_.Pass(std::exchange(activity_, {}), now_ms);
}

int64_t Ledger::work_ms() {
  const std::lock_guard lock(mutex_);
  return timeline_.work_ms();
}

int64_t Ledger::settled_collections() {
  const std::lock_guard lock(mutex_);
  return timeline_.settled_collections();
}

int64_t Ledger::AllocatedBytes() {
  const std::lock_guard lock(mutex_);
  for (Lane& lane : lanes_) Absorb(lane);
  ReadCounters();
  double bytes = 0;
  for (const Account& account : accounts_) bytes += account.allocated.bytes.total;
  return std::llround(bytes);
}

int64_t Ledger::CountOf(const Tally& tally) {
  const std::lock_guard lock(mutex_);
  int64_t count = tally.count;
  for (const Cell* block : blocks_.all()) count += block[tally.cell].count;
  return count;
}

std::vector<Record> Ledger::Pin(size_t most) {
  const std::lock_guard lock(mutex_);
  for (Lane& lane : lanes_) Absorb(lane);
  std::vector<Record> sample = Subsample(most, followed_, accounts_.size(), random_);
  ++pins_;
  return sample;
}

const Row& Ledger::IdentityOf(uint32_t account) {
  const std::lock_guard lock(mutex_);
  return accounts_[account].tally->identity;
}

void Ledger::Unpin() {
  const std::lock_guard lock(mutex_);
  --pins_;
}

void Ledger::Clear() {
  const std::lock_guard lock(mutex_);
  for (Lane& lane : lanes_) Absorb(lane);
  for (const Record& record : followed_) released_.push_back(record.handle);
  followed_.clear();
  for (Account& account : accounts_) account = {account.tally, account.counted_by_records};
}

void Ledger::Shrink() {
  const std::lock_guard lock(mutex_);
  if (pins_ > 0) return;
  std::destroy_at(&followed_);
  std::destroy_at(&released_);
  pool_.release();
  std::construct_at(&followed_, &pool_);
  std::construct_at(&released_, std::pmr::polymorphic_allocator<Handle>(&pool_));
}

std::span<Handle> Ledger::TakeReleased(std::span<Handle> out) {
  const std::lock_guard lock(mutex_);
  if (pins_ > 0) return {};
  const auto taken = static_cast<ptrdiff_t>(std::min(out.size(), released_.size()));
  std::copy_n(released_.begin(), taken, out.begin());
  released_.erase(released_.begin(), released_.begin() + taken);
  return out.first(taken);
}

void Ledger::CoolDown(int64_t now_nanos) {
  const std::lock_guard lock(mutex_);
  for (const Account& account : accounts_) {
    const Tally& tally = *account.tally;
    if (tally.cell == Tally::kNoCell || tally.liveness != Liveness::kProbe || tally.top_weight <= 2)
      continue;
    const int level = tally.throttle.Level(kRowRate, now_nanos);
    for (Cell* block : blocks_.all()) {
      Cell& cell = block[tally.cell];
      if (cell.Level() > level + 1) cell.CountDown(0, 0);
    }
  }
}

void Ledger::Fill(Capture& capture, double sampler_interval) {
  std::unique_lock lock(mutex_);
  // Even if memory runs out.
  absl::Cleanup thaw = [this] {
    frozen_ = false;
    for (; !deferred_.empty(); deferred_.pop_front()) Book(deferred_.front());
  };
  CatchUp();
  std::vector<Survivors> survivors(accounts_.size());
  uint32_t tick = 0;
  const GenerationSpan* span = &timeline_.SpanAt(tick);
  for (const Record& record : followed_) {
    if (record.born != tick) span = &timeline_.SpanAt(tick = record.born);
    survivors[record.account].all.Add(record);
    survivors[record.account].born[span->first] += record.weight;
  }
  capture.rows.reserve(accounts_.size());
  for (size_t i = 0; i < accounts_.size(); ++i) {
    if (accounts_[i].allocated.objects.total == 0) continue;
    capture.rows.push_back(Estimate(accounts_[i], survivors[i], sampler_interval));
  }
  capture.generations = timeline_.spans();
  capture.generations.back().end_ms = capture.uptime_ms;
  std::move(thaw).Invoke();
  lock.unlock();
  SortByPlace(capture.rows);
}

}  // namespace weft::agent
