#include "agent/session/connect.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <type_traits>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "agent/jvm/heap_room.h"
#include "agent/jvm/hook_classes.h"
#include "agent/jvm/jvm.h"
#include "agent/jvm/method_ids.h"
#include "agent/memdefender/dump_server.h"
#include "agent/session/agent.h"
#include "agent/session/events.h"
#include "agent/session/natives.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "specs/config/attach_request.h"

namespace weft::agent {
namespace {

JavaVM* VmOf(JNIEnv* jni) {
  JavaVM* vm = nullptr;
  jni->GetJavaVM(&vm);
  return vm;
}

// Whether the hooks belong to another copy of this library, such as weft-agent.jar's.
bool AnotherCopyIsLoaded(JNIEnv* jni) {
  jvmtiEnv* jvmti = nullptr;
  if (Agent::current != nullptr ||
      VmOf(jni)->GetEnv(reinterpret_cast<void**>(&jvmti), JVMTI_VERSION_1_2) != JNI_OK) {
    return false;
  }
  const bool defined = HookClasses::AlreadyDefined(jvmti, jni);
  jvmti->DisposeEnvironment();
  return defined;
}

void JNICALL ServeForAnotherCopy(JNIEnv* jni, jclass, jstring exchange_file) {
  ServeRequest(jni, TextOf(jni, exchange_file));
}

// Calls `work` with the current thread, which the JVM does not know, joined to the JVM.
template <typename Work>
std::invoke_result_t<Work, JNIEnv*> AsJavaThread(JavaVM* vm, const Work& work) {
  JNIEnv* jni = nullptr;
  JavaVMAttachArgs arguments{JNI_VERSION_1_8, const_cast<char*>("Weft"), nullptr};
  if (vm->AttachCurrentThreadAsDaemon(reinterpret_cast<void**>(&jni), &arguments) != JNI_OK) {
    return absl::UnavailableError("a thread could not join the JVM");
  }
  const absl::Cleanup leave = [vm] { vm->DetachCurrentThread(); };
  const LocalFrame frame(jni, 1024);
  return work(jni);
}

// Linking a class draws an identity hash. On the main thread that would shift the program's own
// hashes, and with them the order of its hash tables.
absl::Status OnAnotherThread(JavaVM* vm, const std::function<absl::Status(JNIEnv*)>& work) try {
  absl::Status status;
  std::thread([&] { status = AsJavaThread(vm, work); }).join();
  return status;
} catch (const std::system_error& error) {
  return absl::UnavailableError(error.what());
}

void StartDumpServer(JavaVM* vm, const std::optional<MemDefenderConfig>& wanted) {
  if (!wanted || !wanted->dump_port) return;
  const absl::Status status = ServeDumps(*wanted->dump_port, wanted->app_name, [vm] {
    return AsJavaThread(vm, [](JNIEnv* jni) -> absl::StatusOr<Capture> {
      const Visit agent(Agent::current);
      if (agent->detached()) return absl::FailedPreconditionError("Weft has detached");
      return agent->recorder.CollectAndCount(jni);
    });
  });
  if (!status.ok()) Say(absl::StrCat("dumps are not served: ", status.message()));
}

// Once its successor is published. If some thread is slow to leave it, it stays.
void Retire(Agent* earlier) {
  constexpr std::chrono::seconds kPatience(1);
  if (earlier != nullptr && earlier->host.attached && Visitors::AwaitNone(kPatience) &&
      !earlier->housekeeper.running()) {
    jvmtiEnv* const jvmti = earlier->host.jvmti;
    delete earlier;
    jvmti->DisposeEnvironment();
  }
}

absl::Status StartAgent(JNIEnv* jni, Settings settings, std::shared_ptr<RunMember> member,
                        bool attached) {
  const LocalFrame frame(jni, 64);
  Agent* const earlier = Agent::current;
  if ((earlier != nullptr && !earlier->detached()) || AnotherCopyIsLoaded(jni)) {
    return absl::AlreadyExistsError(
        attached ? "Weft is already watching this JVM"
                 : "the agent is already loaded; this second copy does nothing");
  }
  WEFT_ASSIGN_OR_RETURN(jvmtiEnv * jvmti, NewEnvironment(VmOf(jni)));
  const std::optional<HotSpot> hotspot = HotSpot::Find(jvmti);
  if (attached && hotspot && !HeapHasRoom(jvmti, jni, *hotspot)) {
    jvmti->DisposeEnvironment();
    return absl::ResourceExhaustedError(
        "its heap has no megabyte to spare, so Weft has left it alone; jcmd's GC.heap_dump needs "
        "none");
  }
  if (!hotspot || JavaVersion(jvmti) < 8 || (hotspot->known() && !Follower::CanFollow(jni))) {
    return absl::UnavailableError("Weft needs a HotSpot JVM of version 8 or later");
  }
  if (attached) {
    Visitors::StartCounting();
    ExpectReplacedMethods();
  }
  Agent& agent =
      *new Agent(Host(jvmti, jni, *hotspot, attached), jni, std::move(settings), earlier);
  if (member != nullptr) agent.recorder.Join(std::move(member));
  Agent::current = &agent;
  Retire(earlier);
  const OwnWork own_work(agent.tracking.threads.Current());
  const auto connect = [&](JNIEnv* own_jni) {
    WEFT_RETURN_IF_ERROR(ConnectJavaClasses(own_jni, agent, ServeForAnotherCopy));
    agent.weaving.class_loads.HookEarlyClasses(own_jni);
    return absl::OkStatus();
  };
  if (absl::Status status = OnAnotherThread(VmOf(jni), connect); !status.ok()) {
    agent.Detach(jni);
    return status;
  }
  if (attached) {
    agent.captures.AddNote(
        "Weft was attached: holders and classes cover the whole heap, but sites and leaks only "
        "what came since. What a method that was already running allocates counts as indirect.");
  }
  if (attached && agent.config.indirect == Indirect::kExact) {
    agent.captures.AddNote(
        "Indirect rows are lower bounds: each thread that was already running goes unseen for "
        "about its next megabyte.");
  }
  SetEvents(jvmti, JVMTI_ENABLE);
  agent.Start(jni);
  StartDumpServer(VmOf(jni), agent.config.memdefender);
  return absl::OkStatus();
}

void Disconnect(JNIEnv* jni, Agent& agent) {
  ExpectReplacedMethods();
  SetEvents(agent.host.jvmti, JVMTI_DISABLE);
  agent.Detach(jni);
}

// Held while an agent comes or goes in a JVM that is running.
std::mutex changing;

// Returns the path of the capture, if one was asked for.
absl::StatusOr<std::string> CarryOut(JNIEnv* jni, const std::string& exchange_file) {
  WEFT_ASSIGN_OR_RETURN(const AttachRequest request, ReadAttachRequest(exchange_file));
  const std::lock_guard lock(changing);
  Agent* const agent = Agent::current;
  if (request.command == AttachCommand::kAttach) {
    WEFT_ASSIGN_OR_RETURN(Settings settings, Settings::Load(request.agent_options));
    if (agent != nullptr && agent->for_assertions && !agent->detached()) Disconnect(jni, *agent);
    const auto member = std::make_shared<RunMember>(settings.config.out, settings.run, true);
    WEFT_RETURN_IF_ERROR(StartAgent(jni, std::move(settings), member, true));
    Agent::current.load()->recorder.SaveFirst();
    return "";
  }
  if (agent == nullptr || !agent->Records()) {
    return absl::FailedPreconditionError("Weft is not watching this JVM; weft attach starts it");
  }
  const bool detach = request.command == AttachCommand::kDetach;
  absl::StatusOr<std::string> path = agent->recorder.SaveOnRequest(jni, detach);
  if (detach) Disconnect(jni, *agent);
  if (path.ok()) {
    // `weft` may not be allowed to see the JVM's working folder.
    std::error_code error;
    const std::string absolute = std::filesystem::absolute(*path, error);
    return error ? *path : absolute;
  }
  if (!detach) return path;
  return absl::DataLossError(
      absl::StrCat("detached, but without a last capture: ", path.status().message()));
}

}  // namespace

absl::Status Connect(JNIEnv* jni, Settings settings) {
  const auto member = std::make_shared<RunMember>(settings.config.out, settings.run, false);
  absl::Status status = StartAgent(jni, std::move(settings), member, false);
  // A second copy leaves the first at work, and a bad spec stops the JVM.
  if (!status.ok() && !absl::IsAlreadyExists(status) && !absl::IsInvalidArgument(status)) {
    member->Fail(absl::StrCat("ran unwatched: ", status.message()));
  }
  return status;
}

absl::Status ConnectForAssertions(JNIEnv* jni) {
  const std::lock_guard lock(changing);
  const Agent* const agent = Agent::current;
  if (agent != nullptr && !agent->detached()) return absl::OkStatus();
  WEFT_ASSIGN_OR_RETURN(Settings settings, Settings::ForAssertions());
  return StartAgent(jni, std::move(settings), nullptr, true);
}

void ServeRequest(JNIEnv* jni, const std::string& exchange_file) {
  const LocalFrame frame(jni);
  if (AnotherCopyIsLoaded(jni)) {
    jclass type = jni->FindClass("java/lang/WeftExit");
    if (Threw(jni)) return;
    jni->CallStaticVoidMethod(type, jni->GetStaticMethodID(type, "serve", "(Ljava/lang/String;)V"),
                              jni->NewStringUTF(exchange_file.c_str()));
    Threw(jni);
    return;
  }
  const absl::StatusOr<std::string> path = CarryOut(jni, exchange_file);
  // `weft` says so itself when no reply comes.
  WriteAttachReply(exchange_file,
                   {path.ok(), std::string(path.status().message()), path.value_or("")})
      .IgnoreError();
}

}  // namespace weft::agent
