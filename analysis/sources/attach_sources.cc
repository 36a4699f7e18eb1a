#include "analysis/sources/attach_sources.h"

#include <algorithm>
#include <map>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "analysis/sources/javac.h"
#include "analysis/sources/source_file.h"
#include "analysis/sources/span_finder.h"
#include "base/status_macros.h"
#include "classfile/inputs/inputs.h"

namespace weft {
namespace {

using Notes = std::vector<std::string>;

// Finds a class's source by file name and package, decoding only the files that it looks at.
class SourceIndex {
 public:
  explicit SourceIndex(const std::vector<classfile::InputFile>& files) {
    for (const classfile::InputFile& file : files) by_name_[FileName(file.origin)].push_back(&file);
  }

  const SourceFile* Find(const ClassSites& owner) {
    const size_t simple = owner.name.rfind('.') + 1;
    const std::string package = owner.name.substr(0, std::max<size_t>(simple, 1) - 1);
    std::string name(FileName(owner.source_file));
    if (name.empty()) {
      name = owner.name.substr(simple, owner.name.find('$', simple + 1) - simple) + ".java";
    }
    const auto& namesakes = by_name_[name];
    const std::string path =
        absl::StrCat("/", absl::StrReplaceAll(package, {{".", "/"}}), "/", name);
    for (const classfile::InputFile* file : namesakes) {
      if (file->origin.ends_with(path) && Decoded(*file).Package() == package) {
        return &Decoded(*file);
      }
    }
    for (const classfile::InputFile* file : namesakes) {
      if (file->origin.ends_with(path) || Decoded(*file).Package() == package) {
        return &Decoded(*file);
      }
    }
    return nullptr;
  }

 private:
  const SourceFile& Decoded(const classfile::InputFile& file) {
    return decoded_.try_emplace(&file, file.origin, file.contents.View()).first->second;
  }

  absl::flat_hash_map<std::string, std::vector<const classfile::InputFile*>> by_name_;
  std::map<const classfile::InputFile*, SourceFile> decoded_;
};

void AttachFile(const ScannedFile& scanned, const std::vector<ClassSites*>& owners, Notes& notes) {
  size_t sites = 0;
  size_t matched = 0;
  for (ClassSites* owner : owners) {
    sites += std::ranges::count_if(owner->sites, [](const Site& site) {
      return site.line && site.kind != SiteKind::kIndirect;
    });
    matched += FindSpans(scanned, *owner);
  }
  const std::string& origin = scanned.file->Origin();
  if (!scanned.failure.empty()) {
    notes.push_back(absl::StrCat(origin, ":", scanned.failure, "; its sites show whole lines"));
  } else if (!scanned.classes.empty() && scanned.errors == 0 && 2 * matched + 1 < sites) {
    notes.push_back(absl::StrCat(origin, ": only ", matched, " of ", sites,
                                 " sites match it; were the classes compiled from this version?"));
  }
}

}  // namespace

absl::StatusOr<Notes> AttachSources(const std::vector<std::string>& roots, Metadata& metadata,
                                    const std::vector<std::string>& classpath) {
  WEFT_ASSIGN_OR_RETURN(const classfile::Inputs inputs,
                        classfile::ReadInputs(roots, classfile::Wanted::kSources));
  Notes notes;
  for (const classfile::DamagedInput& damaged : inputs.damaged) {
    notes.push_back(absl::StrCat(damaged.origin, ": ", damaged.reason));
  }
  SourceIndex index(inputs.sources);
  absl::flat_hash_map<const SourceFile*, std::vector<ClassSites*>> owners;
  std::vector<const SourceFile*> java_files;
  std::vector<ScannedFile> files;
  std::vector<std::string_view> sourceless;
  for (ClassSites& owner : metadata.classes) {
    const SourceFile* file = index.Find(owner);
    if (file == nullptr) {
      if (!owner.sites.empty()) sourceless.push_back(owner.name);
      continue;
    }
    owners[file].push_back(&owner);
    if (owners[file].size() > 1) continue;
    if (file->Origin().ends_with(".java")) {
      java_files.push_back(file);
    } else {
      files.push_back({file});
    }
  }

  absl::StatusOr<JavacResult> javac =
      RunJavac(java_files, classpath, WrapperTable::Shipped(), /*generate=*/false);
  if (javac.ok()) {
    std::ranges::move(javac->files, std::back_inserter(files));
  } else {
    notes.push_back(absl::StrCat(javac.status().message(), "; sites show whole lines"));
    for (const SourceFile* file : java_files) files.push_back({file});
  }
  for (const ScannedFile& scanned : files) AttachFile(scanned, owners[scanned.file], notes);
  if (!sourceless.empty()) {
    notes.push_back(absl::StrCat(
        "no source was found for ", sourceless.front(),
        sourceless.size() == 1 ? "" : absl::StrCat(" and ", sourceless.size() - 1, " more")));
  }
  return notes;
}

absl::Status AttachWholeLines(const std::vector<std::string>& roots, Metadata& metadata) {
  WEFT_ASSIGN_OR_RETURN(const classfile::Inputs inputs,
                        classfile::ReadInputs(roots, classfile::Wanted::kSources));
  SourceIndex index(inputs.sources);
  for (ClassSites& owner : metadata.classes) {
    const SourceFile* file = index.Find(owner);
    for (Site& site : owner.sites) {
      if (file != nullptr && site.line) site.source = file->WholeLine(*site.line);
    }
  }
  return absl::OkStatus();
}

}  // namespace weft
