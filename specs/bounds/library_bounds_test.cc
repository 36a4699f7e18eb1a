#include "specs/bounds/library_bounds.h"

#include <gmock/gmock.h>

#include <map>
#include <regex>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/testing/test_files.h"
#include "classfile/testing/jdks.h"

namespace weft {
namespace {

using testing::AnyOf;
using testing::HasSubstr;

constexpr std::string_view kJars =
    "caffeine commons-collections3 commons-collections4 guava h2 httpclient-cache jackson-core "
    "jackson-databind jetty9-server jetty9-util metrics-core netty-common tomcat10-catalina "
    "tomcat10-jasper-el tomcat10-util";

bool InJdk(std::string_view name) { return name.starts_with("java") || name.starts_with("sun."); }

// The class whose objects have the fields of a model.
std::string ClassToInspect(const Bound& bound) {
  if (!bound.owner.ends_with(".BoundedLocalCache")) return bound.owner;
  return "com.github.benmanes.caffeine.cache.SSMSAW";  // With a maximum size and both expiries.
}

// What javap says about classes and their superclasses.
class Declarations {
 public:
  Declarations(std::vector<std::string> classes, int release) {
    std::string class_path;
    for (const std::string_view jar : absl::StrSplit(kJars, ' ')) {
      absl::StrAppend(&class_path, "/usr/share/java/", jar, ".jar:");
    }
    while (!classes.empty()) {
      classes.insert(classes.begin(), {"-p", "-cp", class_path});
      Read(classfile::RunTool("javap", classes, release));
      classes.clear();
      for (const auto& [name, super] : supers_) {
        if (!super.empty() && !supers_.contains(super)) classes.push_back(super);
      }
      for (const std::string& name : classes) supers_[name];
    }
  }

  bool Extends(std::string name, const std::string& ancestor) const {
    while (supers_.contains(name) && name != ancestor) name = supers_.at(name);
    return supers_.contains(name);
  }

  // Empty if there is no such field.
  std::string TypeOf(std::string name, const std::string& field) const {
    for (; supers_.contains(name); name = supers_.at(name)) {
      if (types_.contains({name, field})) return types_.at({name, field});
    }
    return "";
  }

 private:
  void Read(std::string listing) {
    const std::regex type_arguments("<[^<>]*>");
    while (std::regex_search(listing, type_arguments)) {
      listing = std::regex_replace(listing, type_arguments, "");
    }
    const std::regex header(R"(^(?:\w+ )*class (\S+)(?: extends (\S+))?)");
    const std::regex field(R"(([^ ]+) ([\w$]+);$)");
    std::string owner;
    for (const std::string_view view : absl::StrSplit(listing, '\n')) {
      const std::string line(view);
      std::smatch match;
      if (std::regex_search(line, match, header)) {
        owner = match[1];
        supers_[owner] = match[2];
      } else if (line.find('(') == line.npos && std::regex_search(line, match, field)) {
        types_[{owner, match[2]}] = match[1];
      }
    }
  }

  std::map<std::string, std::string> supers_;
  std::map<std::pair<std::string, std::string>, std::string> types_;
};

void ExpectRealNames(bool in_jdk, int release) {
  std::vector<Bound> bounds = LibraryBounds();
  std::erase_if(bounds, [&](const Bound& bound) { return InJdk(bound.owner) != in_jdk; });
  ASSERT_FALSE(bounds.empty());
  std::vector<std::string> classes;
  for (const Bound& bound : bounds) classes.push_back(ClassToInspect(bound));
  const Declarations declared(classes, release);
  for (const Bound& bound : bounds) {
    SCOPED_TRACE(absl::StrCat(bound.owner, ": ", bound.origin));
    const std::string name = ClassToInspect(bound);
    EXPECT_TRUE(declared.Extends(name, bound.owner));
    if (!bound.limit_field.empty()) {
      EXPECT_THAT(declared.TypeOf(name, bound.limit_field), AnyOf("int", "long"));
    }
    if (!bound.field.empty() || bound.kind == BoundKind::kFixedArray) {
      EXPECT_THAT(declared.TypeOf(name, bound.field),
                  HasSubstr(bound.kind == BoundKind::kFixedArray ? "[]" : "."));
    }
  }
}

TEST(LibraryBounds, NameWhatTheLibrariesDeclare) { ExpectRealNames(false, classfile::kHostJdk); }

TEST(LibraryBounds, NameWhatEachJdkDeclares) {
  for (const int release : {classfile::kHostJdk, 8, 11, 21, 25}) {
    SCOPED_TRACE(release);
    ASSERT_NE(classfile::JdkHome(release), "") << "run tools/setup test";
    ExpectRealNames(true, release);
  }
}

TEST(ParseBounds, ReadsEveryKey) {
  const auto bounds = ParseBounds(
      "[[bound]]\nclass = 'a.B'\nfield = 'f'\nkind = 'nanos'\nlimit = 5\norigin = 'x'\n"
      "[[bound]]\nclass = 'a.C'\nlimit_field = 'most'\norigin = 'y'",
      "b.toml");
  ASSERT_EQ(ErrorOf(bounds), "");
  EXPECT_THAT(*bounds,
              testing::ElementsAre(Bound{BoundKind::kNanos, "a.B", "f", "", 5, "", "x"},
                                   Bound{.owner = "a.C", .limit_field = "most", .origin = "y"}));
}

TEST(ParseBounds, RefusesAModelThatSaysTooLittleOrTooMuch) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"origin = 'x'", "b.toml:1: bound: needs the key \"class\""},
      {"class = 'a.B'", "b.toml:1: bound: needs the key \"origin\""},
      {"kind = 'nano'", "b.toml:2: kind: unknown kind \"nano\""},
      {"limit = 0", "b.toml:2: limit: expected a whole number above zero"},
      {"class = 'a.B'\norigin = 'x'\nlimit = 1\nlimit_field = 'f'", "not both"},
  };
  for (const auto& [keys, message] : cases) {
    EXPECT_THAT(ErrorOf(ParseBounds(absl::StrCat("[[bound]]\n", keys), "b.toml")),
                HasSubstr(message));
  }
}

}  // namespace
}  // namespace weft
