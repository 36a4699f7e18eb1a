#ifndef WEFT_HEAP_DOMINATORS_IMAGE_WALK_H_
#define WEFT_HEAP_DOMINATORS_IMAGE_WALK_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/system/scratch.h"
#include "heap/dominators/dominators.h"
#include "heap/dominators/image.h"
#include "heap/walk/walk.h"

namespace weft::heap {

// Makes roots of the statics of permanent classes, and of all in `request` but its threads and
// their locals.
void AddGlobalRoots(const Image& image, const WalkRequest& request, Dominators& tree);
// The same with those too.
void AddAllRoots(const Image& image, const WalkRequest& request, Dominators& tree);

struct Retention {
  int64_t bytes = 0;
  int64_t shared_bytes = 0;  // First reached through the structure, and not retained.
  // The node that leads to most of that, if it is much. Otherwise 0.
  int64_t sharer = 0;
};

// The census of an image, which remembers where it has counted each object.
class ImageWalk {
 public:
  // If the image is `partial`, what no root leads to is counted too. Otherwise only the values of
  // `ClassValue`s are, which an image has without the classes that keep them.
  static absl::StatusOr<ImageWalk> Run(Image& image, WalkRequest request, bool partial,
                                       Scratch& scratch);

  const Census& census() const { return result_.census; }
  // In node 0 if it is not reachable.
  SamplePlace PlaceOf(Ref object) const {
    const Note note = notes_[object];
    const uint32_t node = note[0] | note[1] << 8 | note[2] << 16;
    return node == 0 ? SamplePlace() : result_.places[node - 1];
  }

  // For structures that are each some nodes of the census, and have none in common.
  absl::StatusOr<std::vector<Retention>> Retained(std::span<const std::vector<int64_t>> structures,
                                                  Scratch& scratch) const;

 private:
  class Walkable;
  // One more than the object's node in the path tree, which has fewer than 2^24.
  using Note = std::array<uint8_t, 3>;

  ImageWalk(const Image& image, WalkRequest request)
      : image_(&image), request_(std::move(request)) {}

  void FindSharers(std::span<const std::vector<int64_t>> structures, const Dominators& tree,
                   std::vector<Retention>& retentions) const;

  const Image* image_;
  WalkRequest request_;
  WalkResult result_;
  ScratchArray<Note> notes_;
  bool partial_ = false;
  std::vector<uint32_t> orphans_;
};

}  // namespace weft::heap

#endif  // WEFT_HEAP_DOMINATORS_IMAGE_WALK_H_
