#ifndef WEFT_HEAP_BOUND_TABLE_H_
#define WEFT_HEAP_BOUND_TABLE_H_

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "classfile/descriptor.h"
#include "specs/bound.h"

namespace weft::heap {

// Bounds by their owner, named as in a class file.
class BoundTable {
 public:
  static std::string KeyOf(std::string_view binary_name) {
    std::string key = classfile::ToModifiedUtf8(binary_name);
    std::ranges::replace(key, '.', '/');
    return key;
  }

  bool empty() const { return by_owner_.empty(); }
  size_t size() const { return by_owner_.size(); }

  void Add(Bound bound) {
    std::vector<Bound>& bounds = by_owner_[KeyOf(bound.owner)];
    if (std::ranges::count(bounds, bound) == 0) bounds.push_back(std::move(bound));
  }

  std::span<const Bound> Of(std::string_view owner) const {
    const auto found = by_owner_.find(owner);
    return found == by_owner_.end() ? std::span<const Bound>() : found->second;
  }

 private:
  absl::flat_hash_map<std::string, std::vector<Bound>> by_owner_;
};

}  // namespace weft::heap

#endif  // WEFT_HEAP_BOUND_TABLE_H_
