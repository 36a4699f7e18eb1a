#ifndef WEFT_ANALYSIS_SOURCES_JAVAC_H_
#define WEFT_ANALYSIS_SOURCES_JAVAC_H_

#include <deque>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/site.h"
#include "analysis/sources/source_file.h"
#include "classfile/inputs/inputs.h"
#include "specs/wrappers/wrapper_table.h"

namespace weft {

// An expression that creates an object, or a call that returns one.
struct Expression {
  // Its line is the one that javac's rules give. A call that is no site has the kind `kFactory`.
  Site site;
  bool is_site = true;  // False for a call that no wrapper table lists.
  std::string callee;   // A call's method name.
  int statement_line = 0;
  int start_line = 0;
  int end_line = 0;
  int column = 0;
  std::string text;
};

struct ScannedClass {
  std::string name;
  std::vector<Expression> expressions;  // Within a method, in the order of its bytecode.
};

struct ScannedFile {
  const SourceFile* file = nullptr;
  std::string failure;      // `LINE: MESSAGE` if it does not parse; it then has no classes.
  std::string first_error;  // `LINE: MESSAGE`, such as a name that was not found.
  int errors = 0;
  std::vector<ScannedClass> classes;
};

struct JavacResult {
  std::vector<ScannedFile> files;
  // With `generate`, and if none of the files that parse has an error: their class files.
  std::vector<std::string> class_files;
};

// Decodes `sources` into `texts`, and lists those that javac is to be given.
std::vector<const SourceFile*> FilesForJavac(const std::vector<classfile::InputFile>& sources,
                                             std::deque<SourceFile>& texts);

// Has the JDK's compiler read `files`, which must outlive the result.
absl::StatusOr<JavacResult> RunJavac(const std::vector<const SourceFile*>& files,
                                     const std::vector<std::string>& classpath,
                                     const WrapperTable& wrappers, bool generate);

}  // namespace weft

#endif  // WEFT_ANALYSIS_SOURCES_JAVAC_H_
