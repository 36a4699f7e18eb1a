#ifndef WEFT_ANALYSIS_ESCAPE_ESCAPE_H_
#define WEFT_ANALYSIS_ESCAPE_ESCAPE_H_

#include <string>
#include <utility>
#include <vector>

#include "analysis/escape/program.h"
#include "analysis/site.h"
#include "analysis/sites/site_finder.h"
#include "classfile/class_file.h"
#include "classfile/code.h"
#include "specs/models/models.h"

namespace weft {

struct Fate {
  Escape escape = Escape::kNone;
  std::string stored_in;  // As `Site::stored_in`.
};

// Follows a site's objects through its method and the methods they are passed to. `kNone` is a
// proof; anything else may be too cautious. Many threads may share one.
class EscapeAnalysis {
 public:
  // The analyser gives the whole program, the agent one class.
  explicit EscapeAnalysis(const std::vector<const classfile::ClassFile*>& classes,
                          Models models = {})
      : program_(classes), models_(std::move(models)) {}

  // `code` is that of `method`, which belongs to one of the classes.
  Fate FateOf(Method method, const classfile::Code& code, const CodeSite& site) const;

 private:
  Program program_;
  Models models_;
};

}  // namespace weft

#endif  // WEFT_ANALYSIS_ESCAPE_ESCAPE_H_
