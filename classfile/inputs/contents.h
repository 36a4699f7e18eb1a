#ifndef WEFT_CLASSFILE_INPUTS_CONTENTS_H_
#define WEFT_CLASSFILE_INPUTS_CONTENTS_H_

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace weft::classfile {

// The bytes of one file or archive entry. Views of them stay valid when this object moves.
// Running out of memory is `absl::StatusCode::kResourceExhausted`.
class Contents {
 public:
  Contents() = default;

  // Uninitialised bytes, to be filled through `Data`.
  static absl::StatusOr<Contents> Allocate(size_t size);
  static absl::StatusOr<Contents> Read(const std::string& path, size_t size);
  // Takes memory only for the pages that are looked at. `size` is not 0.
  static absl::StatusOr<Contents> Map(const std::string& path, size_t size);

  char* Data() { return bytes_.get(); }
  std::string_view View() const { return {bytes_.get(), size_}; }

 private:
  Contents(std::shared_ptr<char> bytes, size_t size) : bytes_(std::move(bytes)), size_(size) {}

  std::shared_ptr<char> bytes_;  // Small contents share a block.
  size_t size_ = 0;
};

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_INPUTS_CONTENTS_H_
