#ifndef WEFT_ANALYSIS_SOURCES_SOURCE_FILE_H_
#define WEFT_ANALYSIS_SOURCES_SOURCE_FILE_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/site.h"

namespace weft {

// A source file's text in UTF-8, by line.
class SourceFile {
 public:
  // `bytes` are UTF-8, or UTF-16 after a byte-order mark; anything else is read as Latin-1.
  SourceFile(std::string origin, std::string_view bytes);

  const std::string& Origin() const { return origin_; }
  const std::string& Text() const { return text_; }

  // Without its indentation. Empty if the line is blank or past the end.
  std::optional<SourceSpan> WholeLine(int line) const;
  // What its `package` line names, or empty.
  std::string_view Package() const;

 private:
  std::string_view Line(size_t index) const;

  std::string origin_;
  std::string text_;
  std::vector<size_t> line_starts_ = {0};
};

// A path's or an archive entry's last part.
inline std::string_view FileName(std::string_view origin) {
  return origin.substr(origin.rfind('/') + 1);
}

// `code` on one line, and cut short with `...` if it is long.
std::string Excerpt(std::string_view code);

}  // namespace weft

#endif  // WEFT_ANALYSIS_SOURCES_SOURCE_FILE_H_
