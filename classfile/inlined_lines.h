#ifndef WEFT_CLASSFILE_INLINED_LINES_H_
#define WEFT_CLASSFILE_INLINED_LINES_H_

#include <optional>
#include <string_view>
#include <vector>

namespace weft::classfile {

// Kotlin numbers inlined code past the end of the file, and explains those numbers in a source map
// (JSR 45) in the SourceDebugExtension attribute. This takes them back to the lines of the calls.
class InlinedLines {
 public:
  InlinedLines() = default;
  // `class_name` is in the file's form. A map that is not Kotlin's changes no line, and nor does an
  // entry that is malformed.
  InlinedLines(std::string_view source_map, std::string_view class_name);

  // The line to show for a number in a LineNumberTable. Empty if the number is made up and the map
  // gives no line of the user's for it.
  std::optional<int> UserLine(int number) const;

 private:
  struct Range {
    int first = 0;
    int last = 0;
    std::optional<int> line;   // Of `first`.
    int numbers_per_line = 0;  // 0 if all stand for the one line.
  };

  std::vector<Range> ranges_;  // The first that has a number decides.
};

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_INLINED_LINES_H_
