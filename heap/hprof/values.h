#ifndef WEFT_HEAP_HPROF_VALUES_H_
#define WEFT_HEAP_HPROF_VALUES_H_

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "base/system/mapped_file.h"
#include "heap/bound_table.h"
#include "heap/dominators/image.h"
#include "heap/hprof/layout/class_table.h"
#include "heap/hprof/records/outline.h"

// The few values that an image lacks and that are needed all the same.
namespace weft::hprof {

// Follows instance fields by their names. 0 if one is missing or null.
heap::Ref FollowFields(const heap::Image& image, heap::Ref object,
                       std::initializer_list<std::string_view> names);

// The start of each string or `char[]`, in UTF-8. Other objects are left out.
absl::StatusOr<absl::flat_hash_map<heap::Ref, std::string>> ReadTexts(
    const MappedFile& file, const Outline& outline, const heap::Image& image,
    const std::vector<heap::Ref>& strings);

// Empty if the object has no such field.
absl::StatusOr<std::optional<uint64_t>> ReadLong(const MappedFile& file, const Outline& outline,
                                                 const heap::Image& image, heap::Ref object,
                                                 std::string_view name);

// Gives the image the fields that hold the limits of `bounds`.
absl::Status ReadLimits(const MappedFile& file, const Outline& outline, const ClassTable& classes,
                        const heap::BoundTable& bounds, heap::Image& image);

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_VALUES_H_
