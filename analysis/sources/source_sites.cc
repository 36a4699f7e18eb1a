#include "analysis/sources/source_sites.h"

#include <deque>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "analysis/sources/javac.h"
#include "analysis/sources/source_file.h"
#include "analysis/sources/span_finder.h"
#include "base/status_macros.h"

namespace weft {
namespace {

using classfile::ClassFile;

std::vector<ClassSites> FromTrees(const std::vector<ScannedFile>& files) {
  std::vector<ClassSites> classes;
  for (const ScannedFile& scanned : files) {
    for (const ScannedClass& type : scanned.classes) {
      ClassSites& owner = classes.emplace_back();
      owner.name = type.name;
      owner.source_file = FileName(scanned.file->Origin());
      for (const Expression& found : type.expressions) {
        if (!found.is_site) continue;
        owner.sites.emplace_back(found.site).source =
            SpanOf(*scanned.file, found, found.site.line.value_or(0));
      }
    }
  }
  return classes;
}

// Trades what belongs to one compilation, the hashes and offsets, for places in the sources.
void TieToSources(const std::vector<ScannedFile>& files, std::vector<ClassSites>& classes) {
  absl::flat_hash_map<std::string_view, const ScannedFile*> file_of;
  for (const ScannedFile& scanned : files) {
    for (const ScannedClass& type : scanned.classes) file_of.emplace(type.name, &scanned);
  }
  for (ClassSites& owner : classes) {
    owner.hash.clear();
    for (Site& site : owner.sites) site.bci.reset();
    // A class that the compiler adds is named after one that was written.
    std::string_view name = owner.name;
    while (!file_of.contains(name) && name.find('$') != std::string_view::npos) {
      name = name.substr(0, name.rfind('$'));
    }
    if (file_of.contains(name)) FindSpans(*file_of[name], owner);
  }
}

std::string NoteOnErrors(const std::vector<ScannedFile>& files) {
  int errors = 0;
  std::string first;
  for (const ScannedFile& scanned : files) {
    if (errors == 0) first = absl::StrCat(scanned.file->Origin(), ":", scanned.first_error);
    errors += scanned.errors;
  }
  if (errors == 0) return "";
  return absl::StrCat("the sources do not compile (", first,
                      errors == 1 ? "" : absl::StrCat("; and ", errors - 1, " more"),
                      "), so their sites were read from syntax: those that depend on an unresolved "
                      "name may be missing, and escape is unknown. --classpath supplies libraries");
}

}  // namespace

absl::StatusOr<SourceSites> DescribeSources(
    const std::vector<classfile::InputFile>& sources, const std::vector<std::string>& classpath,
    const WrapperTable& wrappers,
    absl::FunctionRef<Metadata(const std::vector<const ClassFile*>&)> describe) {
  std::deque<SourceFile> texts;
  WEFT_ASSIGN_OR_RETURN(const JavacResult javac, RunJavac(FilesForJavac(sources, texts), classpath,
                                                          wrappers, /*generate=*/true));

  SourceSites result{.note = NoteOnErrors(javac.files)};
  std::deque<ClassFile> parsed;
  std::vector<const ClassFile*> compiled;
  for (const std::string& bytes : javac.class_files) {
    absl::StatusOr<ClassFile> file = ClassFile::Parse(bytes);
    if (!file.ok()) {
      result.note = absl::StrCat("the sources' sites were read from syntax, as javac's output ",
                                 "cannot be read: ", file.status().message());
      compiled.clear();
      break;
    }
    compiled.push_back(&parsed.emplace_back(*std::move(file)));
  }
  if (compiled.empty()) {
    result.metadata.classes = FromTrees(javac.files);
  } else {
    result.metadata = describe(compiled);
    TieToSources(javac.files, result.metadata.classes);
  }
  for (const ScannedFile& scanned : javac.files) {
    if (scanned.failure.empty()) continue;
    result.metadata.skipped.push_back(
        {scanned.file->Origin(), "", absl::StrCat("line ", scanned.failure)});
  }
  return result;
}

}  // namespace weft
