#include "base/files/atomic_file.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstddef>
#include <filesystem>

#include "base/files/files.h"
#include "base/files/pending_file.h"
#include "base/testing/test_files.h"

namespace weft {
namespace {

using testing::ElementsAre;
using testing::KilledBySignal;
using testing::SizeIs;
using testing::StartsWith;

std::vector<std::string> Files() { return ListFolder(TestPath("")).value(); }

// From now on, this process sees no file system with O_TMPFILE.
void LoseUnnamedFiles() {
  sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 3),
                         BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
                         BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_TMPFILE & ~O_DIRECTORY, 0, 1),
                         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EOPNOTSUPP),
                         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  const sock_fprog program = {std::size(steps), steps};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

void DieWhileWriting(const std::string& path) {
  PendingFile file(path);
  file.Append("new");
  std::raise(SIGKILL);
}

std::string Aged(std::string path, int hours = 1) {
  namespace fs = std::filesystem;
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  fs::last_write_time(path, fs::last_write_time(path) - std::chrono::hours(hours));
  return path;
}

TEST(AtomicFile, AFailureNamesThePathAndLeavesNothingBehind) {
  const std::string path = TestPath("folder");
  std::filesystem::create_directory(path);
  EXPECT_THAT(std::string(WriteFileAtomically(path, "text").message()), StartsWith(path));
  EXPECT_THAT(ListFolder(TestPath("")).value(), ElementsAre(path));
}

TEST(AtomicFile, AKillLeavesTheOldFileAndNoOther) {
  const std::string path = WriteTestFile("a", "old");
  const int unnamed = open(TestPath("").c_str(), O_TMPFILE | O_WRONLY, 0600);
  if (unnamed < 0) GTEST_SKIP() << "this file system has no O_TMPFILE";
  close(unnamed);
  EXPECT_EXIT(DieWhileWriting(path), KilledBySignal(SIGKILL), "");
  EXPECT_THAT(Files(), ElementsAre(path));
  EXPECT_EQ(ReadTextFile(path, 1).value(), "old");
}

TEST(AtomicFile, WithoutUnnamedFilesTheNextWriteClearsUpAfterAKill) {
  const std::string path = WriteTestFile("a", "old");
  EXPECT_EXIT((LoseUnnamedFiles(), DieWhileWriting(path)), KilledBySignal(SIGKILL), "");
  EXPECT_THAT(Files(), SizeIs(2));
  EXPECT_TRUE(WriteFileAtomically(path, "new").ok());
  EXPECT_THAT(Files(), ElementsAre(path));
}

TEST(AtomicFile, WithoutUnnamedFilesWritersLeaveEachOtherAlone) {
  const auto overlap = [] {
    LoseUnnamedFiles();
    PendingFile first(TestPath("a"));
    first.Append("first");
    _exit(WriteFileAtomically(TestPath("b"), "second").ok() ? first.Commit() : 1);
  };
  EXPECT_EXIT(overlap(), testing::ExitedWithCode(0), "");
  EXPECT_THAT(Files(), ElementsAre(TestPath("a"), TestPath("b")));
  EXPECT_EQ(ReadTextFile(TestPath("a"), 1).value(), "first");
}

TEST(AtomicFile, ClearsOnlyItsOwnAbandonedFiles) {
  constexpr std::string_view kCapture = R"({"format":"weft-capture","version":2,)";
  Aged(WriteTestFile(".weft-aB3dE9", kCapture));
  Aged(WriteTestFile(".weft-empty1.partial", ""));
  const std::vector<std::string> kept = {Aged(WriteTestFile(".weft-recent", kCapture), 0),
                                         WriteTestFile(".weft-unlocked.partial", ""),
                                         Aged(WriteTestFile(".weft-opened", kCapture)),
                                         Aged(WriteTestFile(".weft-config", "the user's")),
                                         Aged(WriteTestFile(".weft-my-copy", kCapture)),
                                         Aged(WriteTestFile("download.partial", kCapture)),
                                         TestPath("a")};
  const std::ofstream writer(TestPath(".weft-opened"), std::ios::app);
  EXPECT_TRUE(WriteFileAtomically(TestPath("a"), "").ok());
  EXPECT_THAT(Files(), testing::UnorderedElementsAreArray(kept));
}

TEST(AtomicFile, ASizeLimitIsAnErrorEvenWhereItsSignalWouldKill) {
  const std::string path = WriteTestFile("a", "old");
  const auto exceed = [&] {
    std::signal(SIGXFSZ, SIG_DFL);
    const rlimit limit = {4096, 4096};
    setrlimit(RLIMIT_FSIZE, &limit);
    std::cerr << WriteFileAtomically(path, std::string(4097, 'x')).message();
    _exit(WriteFileAtomically(TestPath("fits"), std::string(4096, 'x')).ok() ? 0 : 1);
  };
  EXPECT_EXIT(exceed(), testing::ExitedWithCode(0), "/a: File too large");
  EXPECT_EQ(ReadTextFile(path, 1).value(), "old");
}

}  // namespace
}  // namespace weft
