#ifndef WEFT_AGENT_CODE_BACKLOG_H_
#define WEFT_AGENT_CODE_BACKLOG_H_

#include <atomic>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "classfile/class_file.h"

namespace weft::agent {

// Copies of class files that are yet to be analysed, so that no program waits for that while it
// loads them. Any thread may call any method, and analyses run one at a time.
class Backlog {
 public:
  // Past this, whoever adds one analyses the oldest.
  static constexpr size_t kMostBytes = 16 << 20;

  using Analysis = std::function<void(const classfile::ClassFile&, const void* key)>;

  explicit Backlog(Analysis analysis) : analysis_(std::move(analysis)) {}

  // `key` is null, or no other's.
  void Add(std::string_view bytes, const void* key = nullptr);
  // Analyses the oldest, until those that are here now have at most this many bytes left.
  void ReduceTo(size_t bytes);
  // When it returns, that one has been analysed, if it was ever added.
  void Finish(const void* key);
  void Clear();

 private:
  struct Entry {
    std::string bytes;
    const void* key;
  };
  using Entries = std::list<Entry>;

  // With both mutexes. It unlocks `listing`.
  void Analyse(Entries::iterator entry, std::unique_lock<std::mutex>& listing);

  const Analysis analysis_;
  std::mutex analysing_;
  std::mutex listing_;
  Entries entries_;
  absl::flat_hash_map<const void*, Entries::iterator> by_key_;
  std::atomic<size_t> added_bytes_ = 0;  // Ever.
  size_t done_bytes_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CODE_BACKLOG_H_
