#include "analysis/sources/compile_sources.h"

#include <deque>

#include "absl/strings/str_cat.h"
#include "analysis/sources/javac.h"
#include "base/status_macros.h"

namespace weft {

absl::StatusOr<std::vector<std::string>> CompileSources(
    const std::vector<classfile::InputFile>& sources, const std::vector<std::string>& classpath,
    std::vector<Skipped>& skipped) {
  std::deque<SourceFile> texts;
  std::vector<const SourceFile*> files = FilesForJavac(sources, texts);
  // Leaving a file out may break those that use it.
  while (true) {
    WEFT_ASSIGN_OR_RETURN(JavacResult javac, RunJavac(files, classpath, {}, /*generate=*/true));
    bool compiled = true;
    for (const ScannedFile& scanned : javac.files) {
      if (scanned.failure.empty() && scanned.errors == 0) continue;
      compiled &= scanned.errors == 0;
      std::erase(files, scanned.file);
      skipped.push_back(
          {scanned.file->Origin(), "",
           absl::StrCat("it does not compile: line ",
                        scanned.failure.empty() ? scanned.first_error : scanned.failure)});
    }
    if (compiled) return std::move(javac.class_files);
  }
}

}  // namespace weft
