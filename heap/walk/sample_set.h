#ifndef WEFT_HEAP_WALK_SAMPLE_SET_H_
#define WEFT_HEAP_WALK_SAMPLE_SET_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "heap/classes.h"
#include "heap/walk/walk.h"

namespace weft::heap {

// Notes where a walk meets a few chosen objects. It is asked about every object, so a table of bits
// that fits the cache turns away nearly all.
class SampleSet {
 public:
  explicit SampleSet(const std::vector<Ref>& samples)
      : shift_(std::countl_zero(std::max<uint64_t>(samples.size(), 4096) * kBitsPerSample)),
        filter_((uint64_t{1} << (64 - shift_)) / 64) {
    places_.reserve(samples.size());
    for (const Ref object : samples) {
      places_[object] = {};
      filter_[BitOf(object) / 64] |= uint64_t{1} << BitOf(object) % 64;
    }
  }

  void Note(Ref object, SamplePlace place) {
    const uint64_t bit = BitOf(object);
    if ((filter_[bit / 64] >> bit % 64 & 1) == 0) [[likely]]
      return;
    NoteLikely(object, place);
  }

  // Its node is the tree's.
  SamplePlace PlaceOf(Ref sample) const { return places_.at(sample); }

 private:
  static constexpr uint64_t kBitsPerSample = 16;

  [[gnu::noinline]] void NoteLikely(Ref object, SamplePlace place) {
    if (const auto found = places_.find(object); found != places_.end()) found->second = place;
  }

  uint64_t BitOf(Ref object) const { return object * 0x9E3779B97F4A7C15 >> shift_; }

  const int shift_;
  std::vector<uint64_t> filter_;
  absl::flat_hash_map<Ref, SamplePlace> places_;
};

}  // namespace weft::heap

#endif  // WEFT_HEAP_WALK_SAMPLE_SET_H_
