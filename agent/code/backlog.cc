#include "agent/code/backlog.h"

#include <exception>
#include <utility>

namespace weft::agent {

void Backlog::Add(std::string_view bytes, const void* key) {
  Entries fresh;
  fresh.push_back({std::string(bytes), key});
  std::unique_lock listing(listing_);
  if (key != nullptr) by_key_[key] = fresh.begin();
  entries_.splice(entries_.end(), fresh);
  added_bytes_ += bytes.size();
  const bool full = added_bytes_ - done_bytes_ > kMostBytes;
  listing.unlock();
  if (full) ReduceTo(kMostBytes);
}

void Backlog::ReduceTo(size_t bytes) {
  const size_t added = added_bytes_;
  while (true) {
    const std::lock_guard analysing(analysing_);
    std::unique_lock listing(listing_);
    if (done_bytes_ + bytes >= added) return;
    Analyse(entries_.begin(), listing);
  }
}

void Backlog::Finish(const void* key) {
  const std::lock_guard analysing(analysing_);
  std::unique_lock listing(listing_);
  if (const auto found = by_key_.find(key); found != by_key_.end()) Analyse(found->second, listing);
}

void Backlog::Clear() {
  const std::lock_guard listing(listing_);
  entries_.clear();
  by_key_.clear();
  done_bytes_ = added_bytes_;
}

void Backlog::Analyse(Entries::iterator entry, std::unique_lock<std::mutex>& listing) try {
  const Entry taken = std::move(*entry);
  entries_.erase(entry);
  by_key_.erase(taken.key);
  done_bytes_ += taken.bytes.size();
  listing.unlock();
  if (const auto file = classfile::ClassFile::Parse(taken.bytes); file.ok())
    analysis_(*file, taken.key);
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): less is known of one class.
}

}  // namespace weft::agent
