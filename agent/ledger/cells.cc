#include "agent/ledger/cells.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <mutex>

namespace weft::agent {
namespace {

constexpr size_t kBlockBytes = sizeof(Cell) * kMostCells;
constexpr size_t kFirstThreadsPerCore = 16;
constexpr size_t kBudgetPerCore = 10 << 20;
constexpr size_t kMostSharedBlocks = 32;

// For when no memory can be mapped.
alignas(4096) std::array<Cell, kMostCells> spare_cells;

// The cells of earlier ledgers, for later ones. Their addresses must stay valid, for a probe that
// has just read one.
struct CellPool {
  std::mutex mutex;
  std::vector<Cell*> blocks;
};
CellPool& Pool() {
  static auto* const pool = new CellPool;
  return *pool;
}

// Null without memory.
Cell* ZeroedCells() {
  std::unique_lock lock(Pool().mutex);
  if (std::vector<Cell*>& blocks = Pool().blocks; !blocks.empty()) {
    Cell* const cells = blocks.back();
    blocks.pop_back();
    return cells;
  }
  lock.unlock();
  void* const memory = mmap(nullptr, kBlockBytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  madvise(memory, kBlockBytes, MADV_NOHUGEPAGE);
  return static_cast<Cell*>(memory);
}

}  // namespace

CellBlocks::CellBlocks(size_t cores) : cores_(std::max<size_t>(cores, 1)) {}

CellBlocks::~CellBlocks() {
  const std::lock_guard lock(Pool().mutex);
  for (Cell* block : all_) {
    if (madvise(block, kBlockBytes, MADV_DONTNEED) == 0 && block != spare_cells.data())
      Pool().blocks.push_back(block);
  }
}

Cell* CellBlocks::Add() {
  Cell* const block = ZeroedCells();
  if (block != nullptr) all_.push_back(block);
  return block;
}

CellBlock CellBlocks::ForNewThread() {
  if (Cell* const own = all_.size() < cores_ * kFirstThreadsPerCore ? Add() : nullptr) return {own};
  if (Cell* const more = shared_.size() < std::min(cores_, kMostSharedBlocks) ? Add() : nullptr)
    shared_.push_back(more);
  if (shared_.empty()) shared_.push_back(all_.emplace_back(spare_cells.data()));
  return {shared_[sharers_++ % shared_.size()], true};
}

std::optional<CellBlock> CellBlocks::ForBusyThread(int cells) {
  const bool has_room = (all_.size() + 1) * cells * sizeof(Cell) <= cores_ * kBudgetPerCore;
  Cell* const own = has_room ? Add() : nullptr;
  return own == nullptr ? std::nullopt : std::optional(CellBlock{own});
}

}  // namespace weft::agent
