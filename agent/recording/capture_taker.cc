#include "agent/recording/capture_taker.h"

#include <unistd.h>

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "agent/jvm/jvm.h"
#include "agent/recording/reference_handler.h"

namespace weft::agent {
namespace {

// To collect more takes longer than a census, and most collectors stop the program for it.
constexpr int64_t kMostBytesToCollectForDump = 256 << 20;

std::vector<std::string> ClassPathOf(jvmtiEnv* jvmti) {
  std::vector<std::string> places;
  std::error_code ignored;
  for (const char* property : {"java.class.path", "jdk.module.path"}) {
    const std::string list = SystemProperty(jvmti, property);
    for (const std::string_view place : absl::StrSplit(list, ':', absl::SkipEmpty()))
      places.push_back(std::filesystem::absolute(place, ignored));
  }
  return places;
}

}  // namespace

CaptureTaker::CaptureTaker(Weaving& weaving, Tracking& tracking, CensusTaker& censuses,
                           ResourceWatch& resources)
    : host_(weaving.host),
      config_(weaving.config),
      weaving_(weaving),
      tracking_(tracking),
      censuses_(censuses),
      resources_(resources) {
  const std::string command = SystemProperty(host_.jvmti, "sun.java.command");
  constant_.pid = getpid();
  constant_.main = command.substr(0, command.find(' '));
  constant_.jvm = absl::StrCat(SystemProperty(host_.jvmti, "java.vm.name"), " ",
                               SystemProperty(host_.jvmti, "java.vm.version"));
  constant_.collector = tracking.generations.collector();
  constant_.track = config_.track;
  constant_.include = config_.include;
  constant_.exclude = config_.exclude;
  constant_.class_path = ClassPathOf(host_.jvmti);
  if (config_.memdefender) constant_.source_roots = config_.memdefender->source_roots;
}

Capture CaptureTaker::TakeRows() {
  Capture capture = constant_;
  tracking_.FillRows(capture);
  return capture;
}

Capture CaptureTaker::Complete(Capture capture, std::string_view reason) {
  capture.reason = reason;
  capture.heap = censuses_.Series();
  capture.resources = resources_.Series();
  weaving_.Fill(capture);
  tracking_.Complete(capture);
  if (host_.attached && FollowsObjects(capture.track) && capture.heap.snapshots.empty() &&
      reason == "periodic") {
    capture.notes.push_back(absl::StrCat("The heap has not been counted yet. weft dump ",
                                         capture.pid, " shows what holds it."));
  }
  return capture;
}

// A census needs no collection, and after an attach the rows cover little of a large heap.
bool CaptureTaker::IsCollectionTooDear(JNIEnv* jni) const {
  return host_.attached && censuses_.LevelBytes(jni) > kMostBytesToCollectForDump;
}

bool CaptureTaker::Collect(JNIEnv* jni, std::string_view reason, bool for_rows) {
  tracking_.indirect.SettleAll(tracking_.threads);
  const bool collects = (for_rows && FollowsObjects(config_.track)) ||
                        (weaving_.guards && weaving_.guards->judges_drops());
  if (collects && reason == kAtExit) SuspendReferenceHandler(host_.jvmti, jni);
  // The program goes on meanwhile, and its newest garbage would count as live.
  tracking_.ledger.Freeze();
  const bool collected = collects && tracking_.generations.ForceCollection(host_.jvmti, jni);
  if (weaving_.guards && reason != kOutOfMemory) weaving_.guards->Sweep(jni, reason == kAtExit);
  tracking_.generations.Poll(jni);
  return collected;
}

Capture CaptureTaker::CollectAndTake(JNIEnv* jni, std::string_view reason) {
  const OwnWork own_work(tracking_.threads.Current());
  const bool collected = Collect(jni, reason, reason != "dump" || !IsCollectionTooDear(jni));
  Capture rows = TakeRows();
  if (reason != kAtExit) censuses_.TakeNow(jni, reason);
  if (reason == kAtExit && collected) resources_.AfterLastCollection(rows.uptime_ms);
  Capture capture = Complete(std::move(rows), reason);
  capture.collected = collected && FollowsObjects(config_.track);
  if (collected && capture.coverage) capture.coverage->unjudged_drops = false;
  return capture;
}

Capture CaptureTaker::CollectAndCount(JNIEnv* jni) {
  const OwnWork own_work(tracking_.threads.Current());
  Collect(jni, "dump", true);
  return Take("dump");
}

}  // namespace weft::agent
