#include "report/merge/build_tools.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "verdict/series/ownership.h"

namespace weft {
namespace {

// By the start of the main class or of the jar's name.
constexpr std::pair<std::string_view, std::string_view> kBuildTools[] = {
    {"org.codehaus.plexus.classworlds.", "Maven"},
    {"org.apache.maven.wrapper.", "Maven"},
    {"org.gradle.", "Gradle"},
    {"worker.org.gradle.", "Gradle"},
    {"gradle-", "Gradle"},
    {"org.jetbrains.kotlin.daemon.", "Kotlin's compiler"},
    {"org.apache.tools.ant.", "Ant"},
    {"sbt-launch", "sbt"},
};

// Empty unless the JVM is only that tool's. Maven loads test classes to list them, so it takes an
// allocation to show that they ran.
std::string_view ToolOf(const Capture& jvm) {
  const std::string_view main = std::string_view(jvm.main).substr(jvm.main.rfind('/') + 1);
  const auto* const tool = std::ranges::find_if(
      kBuildTools, [&](const auto& each) { return main.starts_with(each.first); });
  if (tool == std::end(kBuildTools) || !jvm.include.empty() || jvm.heap.origins.empty()) return "";
  const verdict::Ownership ownership(jvm);
  const auto is_own = [&](const Row& row) {
    return ownership.OfClass(row.class_name) == verdict::Rank::kOwn;
  };
  return std::ranges::any_of(jvm.rows, is_own) ? "" : tool->second;
}

}  // namespace

std::vector<std::string> LeaveOutBuildTools(std::vector<Capture>& captures) {
  std::vector<std::string> notes;
  if (std::ranges::none_of(captures, [](const Capture& jvm) { return ToolOf(jvm).empty(); }))
    return notes;
  std::erase_if(captures, [&](const Capture& jvm) {
    const std::string_view tool = ToolOf(jvm);
    if (!tool.empty())
      notes.push_back(absl::StrCat("Process ", jvm.pid, " is left out: it is ", tool,
                                   " itself, and ran none of your classes."));
    return !tool.empty();
  });
  return notes;
}

}  // namespace weft
