#include "classfile/testing/jdks.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"

namespace weft::classfile {
namespace {

namespace fs = std::filesystem;

std::string Quoted(std::string_view word) {
  return absl::StrCat("'", absl::StrReplaceAll(word, {{"'", "'\\''"}}), "'");
}

}  // namespace

std::string Installed(std::string_view path) {
  // A test's data are links into the checkout.
  return fs::canonical("classfile/testing/jdks.h").parent_path() / "../../.deps" / path;
}

std::string JdkHome(int release) {
  const std::string folder = release == kGraalJdk  ? "graal"
                             : release == kHostJdk ? "jdk"
                                                   : absl::StrCat("jdk", release);
  const fs::path javac = Installed(folder + "/bin/javac");
  return fs::exists(javac) ? fs::canonical(javac).parent_path().parent_path().string() : "";
}

std::string RunTool(std::string_view tool, const std::vector<std::string>& arguments, int release) {
  const std::string log = NewFolder() + "/log";
  std::string command = Quoted(absl::StrCat(JdkHome(release), "/bin/", tool));
  for (const std::string& argument : arguments) absl::StrAppend(&command, " ", Quoted(argument));
  const int status = std::system(absl::StrCat(command, " >", Quoted(log), " 2>&1").c_str());
  std::string output = ReadFile(log);
  EXPECT_EQ(status, 0) << tool << " printed:\n" << output.substr(0, 4000);
  return output;
}

std::string NewFolder() {
  std::string folder = testing::TempDir() + "/XXXXXX";
  EXPECT_NE(mkdtemp(folder.data()), nullptr);
  return fs::canonical(folder);
}

std::string WriteFile(const std::string& path, std::string_view contents) {
  fs::create_directories(fs::path(path).parent_path());
  std::ofstream(path, std::ios::binary) << contents;
  return path;
}

std::string ReadFile(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(contents).str();
}

}  // namespace weft::classfile
