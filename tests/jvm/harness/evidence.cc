#include "tests/jvm/harness/evidence.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <utility>
#include <vector>

namespace weft::jvm {
namespace {

namespace fs = std::filesystem;

class Evidence : public testing::EmptyTestEventListener {
 public:
  Evidence() { testing::UnitTest::GetInstance()->listeners().Append(this); }

  void Add(const fs::path& folder) {
    const std::lock_guard lock(mutex_);
    folders_.push_back(folder);
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    const std::vector<fs::path> folders = std::exchange(folders_, {});
    const char* outputs = std::getenv("TEST_UNDECLARED_OUTPUTS_DIR");
    if (outputs == nullptr || !test.result()->Failed()) return;
    std::error_code gone;
    for (const fs::path& folder : folders)
      fs::copy(folder, outputs / folder.parent_path().filename(), gone);
  }

 private:
  std::mutex mutex_;
  std::vector<fs::path> folders_;
};

Evidence& evidence = *new Evidence;  // GoogleTest owns it.

}  // namespace

void KeepIfTestFails(const std::string& folder) { evidence.Add(folder); }

}  // namespace weft::jvm
