#ifndef WEFT_REPORT_SARIF_SARIF_REPOSITORY_H_
#define WEFT_REPORT_SARIF_SARIF_REPOSITORY_H_

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::sarif {

// What is known of where a class's source is.
struct SourceClue {
  std::string class_name;
  std::string file;    // One that was found, or else the likely path within a source root.
  std::string origin;  // What the class, or one of its module, was read from. May be empty.

  auto operator<=>(const SourceClue&) const = default;
};

// The checkout around a folder. Code scanning shows an alert only on a path from its root that
// passes through no link.
class Repository {
 public:
  struct Match {
    std::string path;   // From the root; empty if there is no such file.
    std::string rival;  // Another that fits as well.
  };

  // The root is the nearest folder with `.git` or `.hg`, or else $GITHUB_WORKSPACE if `folder` is
  // in it, or else `folder`. Relative paths in clues start at `folder`.
  explicit Repository(const std::string& folder);

  const Match& Find(const SourceClue& clue);
  // A file that stands for the whole project, such as `pom.xml`; or empty.
  std::string ProjectFile() const;
  // Empty if it cannot be read.
  std::string Read(const std::string& path) const;

 private:
  // Empty for what is not in the repository.
  std::string FromRoot(const std::filesystem::path& path) const;
  Match Search(const SourceClue& clue);
  std::vector<std::string> Candidates(const SourceClue& clue);
  const std::string& PackageOf(const std::string& path);
  const std::vector<std::string>& Sources();

  std::filesystem::path folder_;
  std::filesystem::path root_;
  std::optional<std::vector<std::string>> sources_;  // Listed when first needed.
  std::map<std::string, std::string> packages_;
  std::map<SourceClue, Match> matches_;
};

}  // namespace weft::sarif

#endif  // WEFT_REPORT_SARIF_SARIF_REPOSITORY_H_
