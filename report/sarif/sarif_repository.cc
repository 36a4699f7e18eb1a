#include "report/sarif/sarif_repository.h"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/files/files.h"
#include "specs/config/source_roots.h"

namespace weft::sarif {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostEntries = 1'000'000;  // Outside a checkout the root may be any folder.
constexpr size_t kLongestSource = 16 << 20;
constexpr size_t kLongestPreamble = 65536;

constexpr std::string_view kExtensions[] = {".java", ".kt", ".scala", ".groovy"};
constexpr std::string_view kBuildFolders[] = {"target", "build", "out", "bin"};
constexpr std::string_view kDeclaringWords[] = {"class", "interface", "enum", "record", "object"};

bool Exists(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

size_t SharedFolders(const fs::path& a, const fs::path& b) {
  return std::distance(a.begin(), std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first);
}

fs::path RootAround(const fs::path& folder) {
  for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (Exists(above / ".git") || Exists(above / ".hg")) return above;
  }
  const char* variable = std::getenv("GITHUB_WORKSPACE");
  std::error_code error;
  const fs::path workspace = fs::canonical(variable == nullptr ? "" : variable, error);
  return error || folder.lexically_relative(workspace).string().starts_with("..") ? folder
                                                                                  : workspace;
}

// A package may be called `build` too, but it lies under `src`.
bool IsBuildOutput(const fs::path& path) {
  for (const fs::path& part : path) {
    if (part == "src") return false;
    if (std::ranges::count(kBuildFolders, part.native()) > 0) return true;
  }
  return false;
}

bool IsOfTests(const fs::path& path) {
  return std::any_of(path.begin(), path.end(), [](const fs::path& part) {
    return part.native().starts_with("test") || part.native().ends_with("-tests.jar!");
  });
}

// `11`, for a class in META-INF/versions/11.
std::string_view ReleaseOf(std::string_view origin) {
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(origin, "META-INF/versions/");
  return parts.second.substr(0, parts.second.find('/'));
}

bool Declares(std::string_view text, std::string_view name) {
  std::string_view last;
  for (const std::string_view word :
       absl::StrSplit(text, absl::ByAnyChar(" \t\r\n{}<(:;"), absl::SkipEmpty())) {
    if (word == name && std::ranges::count(kDeclaringWords, last) > 0) return true;
    last = word;
  }
  return false;
}

}  // namespace

Repository::Repository(const std::string& folder) {
  std::error_code error;
  folder_ = fs::canonical(folder, error);
  root_ = RootAround(folder_);
}

std::string Repository::FromRoot(const fs::path& path) const {
  std::error_code error;
  const fs::path relative = fs::weakly_canonical(folder_ / path, error).lexically_relative(root_);
  return relative.empty() || *relative.begin() == ".." ? "" : relative.string();
}

std::string Repository::Read(const std::string& path) const {
  return ReadFileStart(root_ / path, kLongestSource).value_or("");
}

std::string Repository::ProjectFile() const {
  for (const fs::path& folder : {folder_, root_}) {
    for (const char* name : {"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle",
                             "settings.gradle.kts", "build.sbt", "build.xml", "README.md"}) {
      if (Exists(folder / name)) return FromRoot(folder / name);
    }
  }
  return "";
}

const std::vector<std::string>& Repository::Sources() {
  if (sources_) return *sources_;
  sources_.emplace();
  size_t entries = 0;
  for (std::deque<fs::path> folders = {""}; !folders.empty() && entries < kMostEntries;
       folders.pop_front()) {
    std::error_code error;
    for (fs::directory_iterator entry(root_ / folders.front(), error), end; !error && entry != end;
         entry.increment(error), ++entries) {
      const fs::path name = entry->path().filename();
      std::error_code gone;
      if (name.native().starts_with('.') || name == "node_modules" || entry->is_symlink(gone))
        continue;
      if (entry->is_directory(gone)) {
        folders.push_back(folders.front() / name);
      } else if (std::ranges::count(kExtensions, name.extension().native()) > 0 &&
                 entry->is_regular_file(gone)) {
        sources_->push_back(folders.front() / name);
      }
    }
  }
  return *sources_;
}

const std::string& Repository::PackageOf(const std::string& path) {
  const auto [entry, added] = packages_.try_emplace(path);
  if (added)
    entry->second = DeclaredPackage(ReadFileStart(root_ / path, kLongestPreamble).value_or(""));
  return entry->second;
}

std::vector<std::string> Repository::Candidates(const SourceClue& clue) {
  const std::string& name = clue.class_name;
  const size_t simple = name.rfind('.') + 1;
  const std::string package = name.substr(0, std::max<size_t>(simple, 1) - 1);
  const std::string folder = absl::StrCat("/", absl::StrReplaceAll(package, {{".", "/"}}));
  const std::string outermost = name.substr(simple, name.find('$', simple + 1) - simple);
  const std::string stem = fs::path(clue.file).stem();
  const auto in_folder = [&](std::string_view path) {
    const std::string_view parent = path.substr(0, path.rfind('/'));
    return !package.empty() && (parent.ends_with(folder) || parent == folder.substr(1));
  };
  std::vector<std::string> found;
  for (const std::string& path : Sources()) {
    const std::string_view file = std::string_view(path).substr(path.rfind('/') + 1);
    const std::string_view its_stem = file.substr(0, file.rfind('.'));
    // Kotlin puts the functions of `A.kt` in the class `AKt`.
    const bool named = its_stem == stem ||
                       (file.ends_with(".kt") && its_stem == absl::StripSuffix(outermost, "Kt"));
    // Scala may spread a package over several clauses.
    if (named && (PackageOf(path) == package || (file.ends_with(".scala") && in_folder(path)))) {
      found.push_back(path);
    }
  }
  if (!found.empty()) return found;
  // A capture does not say which file a class that is not public came from.
  for (const std::string& path : Sources()) {
    if ((package.empty() || in_folder(path)) && PackageOf(path) == package &&
        Declares(Read(path), outermost)) {
      found.push_back(path);
    }
  }
  return found;
}

Repository::Match Repository::Search(const SourceClue& clue) {
  const std::string origin = clue.origin.empty() ? "" : FromRoot(clue.origin);
  const std::string given = Exists(folder_ / clue.file) ? FromRoot(clue.file) : "";
  std::vector<std::string> paths = Candidates(clue);
  if (!given.empty() && paths.empty()) return {given};
  const std::string here = FromRoot(".");
  const std::string_view release = ReleaseOf(origin);
  const auto fit = [&](const std::string& path) {
    const fs::path folder = fs::path(path).parent_path();
    const bool has_digit = std::ranges::any_of(folder.native(), absl::ascii_isdigit);
    return std::tuple(path == given, path == origin, !IsBuildOutput(folder),
                      SharedFolders(folder, origin), SharedFolders(folder, here),
                      IsOfTests(folder) == IsOfTests(origin),
                      release.empty() ? !has_digit : absl::StrContains(folder.native(), release),
                      fs::path(path).filename() == fs::path(clue.file).filename());
  };
  std::ranges::sort(paths);
  std::ranges::stable_sort(paths, std::greater(), fit);
  if (paths.empty()) return {};
  return {paths[0], paths.size() > 1 && fit(paths[0]) == fit(paths[1]) ? paths[1] : ""};
}

const Repository::Match& Repository::Find(const SourceClue& clue) {
  const auto [entry, added] = matches_.try_emplace(clue);
  if (added && !clue.class_name.empty()) entry->second = Search(clue);
  return entry->second;
}

}  // namespace weft::sarif
