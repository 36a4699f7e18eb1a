#include "verdict/series/ownership.h"

#include <algorithm>
#include <array>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "specs/glob.h"

namespace weft::verdict {
namespace {

constexpr std::array<std::string_view, 6> kRepositories = {
    "/.m2/repository/", "/.gradle/caches/", "/.ivy2/", "/coursier/", "/usr/share/", "/.gitlibs/"};
// Domains under which unrelated projects live.
constexpr std::array<std::string_view, 7> kSharedDomains = {
    "com.github", "io.github", "org.apache", "org.eclipse", "com.google", "com.sun", "net.sf"};

// What the packages of one project start with: `com.shop`, `org.apache.catalina`, `clojure`.
std::string_view RootOf(std::string_view package) {
  constexpr size_t kLongestTopDomain = 3;
  size_t end = package.find('.');
  if (end <= kLongestTopDomain) end = package.find('.', end + 1);
  if (end != package.npos && std::ranges::count(kSharedDomains, package.substr(0, end)) > 0)
    end = package.find('.', end + 1);
  return package.substr(0, end);
}

// A container's main class is the container's.
bool IsDeployed(const CodeOrigin& origin) { return absl::StrContains(origin.location, "-INF/"); }

Rank RankOf(const CodeOrigin& origin) {
  const std::string_view location = origin.location;
  if (absl::StrContains(location, "-INF/classes")) return Rank::kOwn;
  if (std::ranges::any_of(kRepositories,
                          [&](auto part) { return absl::StrContains(location, part); }))
    return Rank::kLibrary;
  const bool folder = location.ends_with('/') && !location.ends_with("!/");
  return location.empty() || folder ? Rank::kOwn : Rank::kOtherJar;
}

// The first class that loads from a jar that was run is its main class.
std::string_view MainPackage(const Capture& capture) {
  const std::string_view name = std::string_view(capture.main).substr(capture.main.rfind('/') + 1);
  for (const CodeOrigin& origin : capture.heap.origins) {
    if (origin.location.ends_with(absl::StrCat("/", name)) && !origin.packages.empty())
      return origin.packages.front();
  }
  return PackageOf(name);
}

}  // namespace

Ownership::Ownership(const Capture& capture) : include_(capture.include) {
  std::set<std::string_view> own_roots;
  std::set<std::string_view> jar_roots;
  for (const CodeOrigin& origin : capture.heap.origins) {
    for (const std::string& package : origin.packages) by_package_[package] = RankOf(origin);
    if (RankOf(origin) != Rank::kOwn || origin.location.empty()) continue;
    for (const std::string& package : origin.packages) own_roots.insert(RootOf(package));
  }
  // What a library generates at run time, in a package of its own, is the library's.
  for (const CodeOrigin& origin : capture.heap.origins) {
    if (RankOf(origin) > Rank::kOtherJar) continue;
    for (const std::string& package : origin.packages) jar_roots.insert(RootOf(package));
  }
  const bool deployed = std::ranges::any_of(capture.heap.origins, IsDeployed);
  const std::string_view main_root = RootOf(MainPackage(capture));
  for (auto& [package, rank] : by_package_) {
    const std::string_view root = RootOf(package);
    if (rank == Rank::kOwn && !package.empty() && jar_roots.contains(root)) rank = Rank::kLibrary;
    if (root == main_root) rank = std::max(rank, deployed ? Rank::kLibrary : Rank::kMain);
    if (own_roots.contains(root)) rank = Rank::kOwn;
    if (!GlobsAdmit({}, capture.exclude, absl::StrCat(package, package.empty() ? "" : ".", "Any")))
      rank = Rank::kLibrary;
    application_ = std::max(application_, std::min(rank, Rank::kMain));
  }
}

Rank Ownership::OfClass(std::string_view class_name) const {
  const auto found = by_package_.find(PackageOf(class_name));
  if (found == by_package_.end()) return Rank::kJdk;
  return !include_.empty() && GlobsAdmit(include_, {}, class_name) ? Rank::kIncluded
                                                                   : found->second;
}

}  // namespace weft::verdict
