#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/files/files.h"
#include "cli/common/agent_launch.h"
#include "cli/common/complain.h"
#include "cli/run/java_command.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

struct ArchiveOption {
  std::string_view asks;
  std::string_view undoes;
};

// Without the name, a JVM does not complain that the archive is missing.
constexpr ArchiveOption kArchiveOptions[] = {
    {"-XX:+AutoCreateSharedArchive", "-XX:-AutoCreateSharedArchive -XX:SharedArchiveFile="},
    {"-XX:ArchiveClassesAtExit=", "-XX:ArchiveClassesAtExit="},
    {"-XX:+RecordDynamicDumpInfo", "-XX:-RecordDynamicDumpInfo"},
    {"-XX:AOTCacheOutput=", "-XX:AOTMode=off"},
    {"-XX:AOTMode=record", "-XX:AOTMode=off"}};

// Where Maven and Gradle keep the options of their JVMs.
constexpr const char* kBuildFiles[] = {".mvn/jvm.config", "pom.xml", "gradle.properties",
                                       "build.gradle", "build.gradle.kts"};

// Gathers the text of scripts and files of options, and of those that they name in turn.
class Reader {
 public:
  void AddWords(std::string_view words, const fs::path& folder) {
    absl::StrAppend(&text_, "\n", words);
    for (const std::string_view word :
         absl::StrSplit(words, absl::ByAnyChar("@=; \t\r\n\"'`()"), absl::SkipEmpty())) {
      AddFile(word);
      // A script finds its neighbours through variables, as in "$HOME_DIR"/bin/setenv.sh.
      const fs::path path(word);
      if (folder.empty() || !path.has_parent_path()) continue;
      AddFile(folder / path.filename());
      AddFile(folder / ".." / path.parent_path().filename() / path.filename());
    }
  }

  void AddFile(const fs::path& path) {
    std::error_code missing;
    if (seen_.size() == kMostFiles || !fs::is_regular_file(path, missing)) return;
    const fs::path real = fs::canonical(path, missing);
    // Some files there never end, and to read others takes what the program is to read.
    if (real.native().starts_with("/proc/") || real.native().starts_with("/sys/") ||
        !seen_.insert(real).second)
      return;
    const std::string start = ReadFileStart(real, kMostBytes).value_or("");
    if (start.starts_with("#!") || real.extension() == ".sh")
      return AddWords(start, real.parent_path());
    if (!absl::StrContains(start, '\0')) absl::StrAppend(&text_, "\n", start);
  }

  std::string& text() { return text_; }

 private:
  static constexpr size_t kMostFiles = 256;
  static constexpr size_t kMostBytes = 256 << 10;

  std::string text_;
  std::set<fs::path> seen_;
};

std::string TextBehind(const std::vector<std::string>& words) {
  Reader reader;
  for (const std::string_view folder :
       absl::StrSplit(absl::NullSafeStringView(std::getenv("PATH")), ':'))
    reader.AddFile(fs::path(folder) / words.front());
  if (fs::path(words.front()).filename() != "java") {
    for (const char* file : kBuildFiles) reader.AddFile(file);
  }
  for (const std::string& word : words) {
    reader.AddFile(word);
    reader.AddWords(word, {});
  }
  for (char** entry = environ; *entry != nullptr; ++entry)
    absl::StrAppend(&reader.text(), "\n", *entry);
  return std::move(reader.text());
}

}  // namespace

// This variable is the only one that overrides the command line.
void PutOffClassArchives(JavaCommand& command) {
  const std::string text = TextBehind(command.words);
  std::string options;
  for (const auto& [asks, undoes] : kArchiveOptions) {
    if (!absl::StrContains(text, asks)) continue;
    absl::StrAppend(&options, " ", undoes);
    Tell(absl::StrCat(asks, asks.ends_with('=') ? "..." : "",
                      " is turned off for this run: a JVM cannot archive classes under an agent"));
  }
  if (options.empty()) return;
  const char* const own = std::getenv("_JAVA_OPTIONS");
  command.variables.push_back(absl::StrCat("_JAVA_OPTIONS=", own == nullptr ? "" : own, options));
  // The command may start older JVMs too. JDK 8 heeds this only if it comes earlier.
  for (std::string& variable : command.variables) {
    if (variable.starts_with(kJavaToolOptions)) variable += " -XX:+IgnoreUnrecognizedVMOptions";
  }
}

}  // namespace weft
