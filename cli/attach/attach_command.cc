#include "cli/attach/attach_command.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <span>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/escaping.h"
#include "base/files/atomic_file.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "capture/file/capture_reader.h"
#include "cli/attach/attach_socket.h"
#include "cli/attach/jvm_process.h"
#include "cli/common/agent_launch.h"
#include "cli/common/summary.h"
#include "report/merge/merge.h"
#include "report/words/overview.h"
#include "report/words/text_table.h"
#include "report/words/verdict.h"
#include "specs/load/agent_options.h"

namespace weft {
namespace {

absl::Status CheckAccess(const JvmProcess& jvm, const std::string& path, int mode) {
  if (faccessat(AT_FDCWD, jvm.Reach(path).c_str(), mode, AT_EACCESS) == 0) return absl::OkStatus();
  return FileError(path, errno);
}

// Asks the agent in `library`, through a file that only the JVM's user can read.
absl::StatusOr<AttachReply> Exchange(const JvmProcess& jvm, const std::string& library,
                                     const AttachRequest& request) {
  std::string path = jvm.Reach("/tmp/.weft-XXXXXX");
  const int file = mkstemp(path.data());
  if (file < 0) return FileError("cannot make a file in its /tmp", errno);
  close(file);
  const absl::Cleanup remove = [&] { unlink(path.c_str()); };
  WEFT_RETURN_IF_ERROR(WriteAttachRequest(path, request));
  WEFT_ASSIGN_OR_RETURN(const std::string answer,
                        LoadAgent(jvm, library, path.substr(path.rfind("/tmp/"))));
  absl::StatusOr<AttachReply> reply = ReadAttachReply(path);
  if (!reply.ok()) {
    if (answer.empty()) return absl::UnavailableError("it ended, or hung up without an answer");
    return absl::UnavailableError(
        absl::StrCat("the agent did not answer; the JVM said: ",
                     absl::StrJoin(absl::StrSplit(answer, '\n', absl::SkipEmpty()), "; ")));
  }
  if (!reply->ok) return absl::FailedPreconditionError(reply->message);
  if (!reply->message.empty()) std::cerr << "weft: " << Printable(reply->message) << "\n";
  return reply;
}

// The caller must be acting as the JVM's user.
absl::StatusOr<std::string> FindLoadedAgent(const JvmProcess& jvm) {
  if (!jvm.maps.empty()) return LoadedAgent(jvm.maps);
  WEFT_ASSIGN_OR_RETURN(const std::string maps, AskForMaps(jvm));
  return LoadedAgent(maps);
}

absl::Status Attach(const JvmProcess& jvm, const Options& options) {
  const absl::StatusOr<std::string> installed = FindAgent();
  const ActingAs acting(jvm);
  WEFT_RETURN_IF_ERROR(acting.status());
  // A second copy of the library would know nothing of the first.
  WEFT_ASSIGN_OR_RETURN(std::string library, FindLoadedAgent(jvm));
  if (library.empty()) {
    WEFT_ASSIGN_OR_RETURN(library, installed);
    WEFT_RETURN_IF_ERROR(At("it needs the agent at the same path, readable by its user",
                            CheckAccess(jvm, library, R_OK)));
  }
  const std::string out = options.out.value_or("");
  absl::Status writable = CreateFolder(jvm.Reach(out));
  if (writable.ok()) writable = CheckAccess(jvm, out, W_OK);
  WEFT_RETURN_IF_ERROR(At("it needs an --out folder that its user can write", writable));
  WEFT_RETURN_IF_ERROR(
      Exchange(jvm, library, {AttachCommand::kAttach, FormatAgentOptions(options)}).status());
  std::cout << "Attached to process " << jvm.pid << "; its captures go to " << Printable(out)
            << "\nNext: weft dump " << jvm.pid << " to see what holds its heap, weft top "
            << jvm.pid << " to follow it, or weft detach " << jvm.pid << "\n";
  return absl::OkStatus();
}

// The plainest name that we have for the JVM's file `path`.
std::string OurName(const JvmProcess& jvm, const std::string& path) {
  const std::string reached = jvm.Reach(path);
  std::error_code absent;
  std::string plain = std::filesystem::canonical(reached, absent);
  if (std::filesystem::equivalent(plain, reached, absent)) return plain;
  return path.starts_with('/') ? absl::StrCat("/proc/", jvm.pid, "/root", path) : reached;
}

// How full the heap is and what holds it, or why the JVM could not count it just now.
std::string HeapSummary(const Report& report) {
  constexpr size_t kMostHolders = 3;
  const HeapSeries& heap = report.jvms.front().heap;
  if (heap.put_off.value_or(false)) {
    return Paragraph(
        "The heap was not counted: a thread is thousands of calls deep, and a census would stop "
        "the program for long.");
  }
  if (heap.census_failed)
    return Paragraph("The heap was not counted: the JVM refused, or had no native memory for it.");
  if (heap.snapshots.empty() || heap.most_bytes == 0) return "";
  std::string text = Paragraph(ReachableSentence(report));
  if (!report.holders.empty()) text += "Largest holders:\n";
  for (const Holder& holder :
       std::span(report.holders).first(std::min(report.holders.size(), kMostHolders)))
    text += Paragraph(absl::StrCat("  ", HolderLine(holder, report)));
  return text;
}

// Without a collection they are mostly garbage, and would draw the eye from the holders.
void HideLiveFigures(Report& report) {
  report.total.followed = false;
  for (Entry& entry : report.entries) entry.followed = false;
}

absl::Status TakeCapture(const JvmProcess& jvm, AttachCommand command) {
  const ActingAs acting(jvm);
  WEFT_RETURN_IF_ERROR(acting.status());
  WEFT_ASSIGN_OR_RETURN(const std::string library, FindLoadedAgent(jvm));
  if (library.empty()) {
    return absl::FailedPreconditionError(
        absl::StrCat("Weft is not in this JVM; start with: weft attach ", jvm.pid));
  }
  WEFT_ASSIGN_OR_RETURN(const AttachReply reply, Exchange(jvm, library, {command}));
  std::cout << (command == AttachCommand::kDump ? "Captured" : "Detached from") << " process "
            << jvm.pid << "\n";
  if (reply.capture_path.empty()) return absl::OkStatus();
  const std::string path = OurName(jvm, reply.capture_path);
  WEFT_ASSIGN_OR_RETURN(Capture capture, ReadCapture(jvm.Reach(reply.capture_path)));
  WEFT_ASSIGN_OR_RETURN(Report report, MergeCaptures({std::move(capture)}));
  if (!report.jvms.front().collected) HideLiveFigures(report);
  std::cout << HeapSummary(report)
            << Summary(report, path, "", Palette::For(STDOUT_FILENO), /*with_heap=*/false);
  return absl::OkStatus();
}

}  // namespace

absl::Status RunAttach(AttachCommand command, const AttachOptions& options) {
  pid_t pid = 0;
  if (!absl::SimpleAtoi(options.pid, &pid) || pid < 1) {
    return absl::InvalidArgumentError(absl::StrCat(
        "expected a JVM's process id, which jps lists, but got \"", options.pid, "\""));
  }
  WEFT_ASSIGN_OR_RETURN(const CheckedOptions checked, CheckOptions(options.values));
  if (checked.for_agent.fail_on_leak || checked.for_agent.fail_on_violation) {
    return absl::InvalidArgumentError("--fail-on: attach judges nothing; give it to weft report");
  }
  const std::string place = absl::StrCat("process ", pid);
  const absl::StatusOr<JvmProcess> jvm = JvmProcess::Inspect(pid);
  if (!jvm.ok()) return At(place, jvm.status());
  return At(place, command == AttachCommand::kAttach ? Attach(*jvm, checked.for_agent)
                                                     : TakeCapture(*jvm, command));
}

}  // namespace weft
