#ifndef WEFT_CLASSFILE_TESTING_JDKS_H_
#define WEFT_CLASSFILE_TESTING_JDKS_H_

#include <string>
#include <string_view>
#include <vector>

// Real JDKs as judges, for tests that Bazel runs.
namespace weft::classfile {

// Stands for the JDK that builds Weft.
inline constexpr int kHostJdk = 0;
// Stands for GraalVM, a JDK 17 with another JIT.
inline constexpr int kGraalJdk = 1017;

// The home of the JDK of this release that `tools/setup test` installs, or empty if it is missing.
std::string JdkHome(int release);

// A file that tools/setup has installed.
std::string Installed(std::string_view path);

// Runs a tool such as `javap` and returns all that it printed. The test fails if the tool does.
std::string RunTool(std::string_view tool, const std::vector<std::string>& arguments,
                    int release = kHostJdk);

// A new, empty folder.
std::string NewFolder();
// Creates the folders on the way, and returns `path`.
std::string WriteFile(const std::string& path, std::string_view contents);
std::string ReadFile(const std::string& path);

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_TESTING_JDKS_H_
