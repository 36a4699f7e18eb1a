#ifndef WEFT_AGENT_SITES_ID_TABLE_H_
#define WEFT_AGENT_SITES_ID_TABLE_H_

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

namespace weft::agent {

// As many ids as WeftHooks.java has room for.
inline constexpr uint32_t kMostIds = 1 << 22;

// An array indexed by id, whose elements never move and whose pages appear on first use.
template <typename T>
class IdTable {
 public:
  IdTable() = default;
  IdTable(const IdTable&) = delete;
  IdTable& operator=(const IdTable&) = delete;
  ~IdTable() {
    for (const std::atomic<Page*>& page : pages_) delete page.load();
  }

  T& operator[](uint32_t id) {
    std::atomic<Page*>& slot = pages_[id / kPageSize];
    Page* page = slot.load(std::memory_order_acquire);
    if (page == nullptr) [[unlikely]] {
      auto fresh = std::make_unique<Page>();
      if (slot.compare_exchange_strong(page, fresh.get())) page = fresh.release();
    }
    return (*page)[id % kPageSize];
  }

 private:
  static constexpr uint32_t kPageSize = 1024;
  using Page = std::array<T, kPageSize>;

  std::array<std::atomic<Page*>, kMostIds / kPageSize> pages_{};
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SITES_ID_TABLE_H_
