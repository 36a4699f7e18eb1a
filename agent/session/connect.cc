#include "agent/session/connect.h"

#include <system_error>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agent/jvm/hook_classes.h"
#include "agent/jvm/jvm.h"
#include "agent/jvm/method_ids.h"
#include "agent/memdefender/dump_server.h"
#include "agent/session/agent.h"
#include "agent/session/events.h"
#include "agent/session/natives.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "specs/attach_request.h"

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

// Linking a class draws an identity hash. On the main thread that would shift the program's own
// hashes, and with them the order of its hash tables.
absl::Status ConnectOnAnotherThread(JavaVM* vm, Agent& agent) try {
  absl::Status status = absl::UnavailableError("a thread could not join the JVM");
  std::thread([&] {
    JNIEnv* jni = nullptr;
    JavaVMAttachArgs arguments{JNI_VERSION_1_8, const_cast<char*>("Weft"), nullptr};
    if (vm->AttachCurrentThreadAsDaemon(reinterpret_cast<void**>(&jni), &arguments) != JNI_OK)
      return;
    {
      const LocalFrame frame(jni, 1024);
      status = ConnectJavaClasses(jni, agent, ServeForAnotherCopy);
    }
    vm->DetachCurrentThread();
  }).join();
  return status;
} catch (const std::system_error& error) {
  return absl::UnavailableError(error.what());
}

void StartDumpServer(const std::optional<MemDefenderConfig>& wanted) {
  if (!wanted || !wanted->dump_port) return;
  const absl::Status status =
      ServeDumps(*wanted->dump_port, wanted->app_name, []() -> absl::StatusOr<Capture> {
        const Visit agent(Agent::current);
        if (agent->detached()) return absl::FailedPreconditionError("Weft has detached");
        return agent->recorder.Take("dump");
      });
  if (!status.ok()) Say(absl::StrCat("dumps are not served: ", status.message()));
}

// Once its successor is published. If some thread is slow to leave it, it stays.
void Retire(Agent* earlier) {
  constexpr std::chrono::seconds kPatience(1);
  if (earlier != nullptr && earlier->attached && Visitors::AwaitNone(kPatience) &&
      !earlier->housekeeper.running()) {
    delete earlier;
  }
}

absl::Status StartAgent(JNIEnv* jni, Settings settings, bool attached) {
  const LocalFrame frame(jni, 64);
  Agent* const earlier = Agent::current;
  if ((earlier != nullptr && !earlier->detached()) || AnotherCopyIsLoaded(jni)) {
    return absl::AlreadyExistsError(
        attached ? "Weft is already watching this JVM"
                 : "the agent is already loaded; this second copy does nothing");
  }
  WEFT_ASSIGN_OR_RETURN(jvmtiEnv * jvmti, NewEnvironment(VmOf(jni)));
  const std::optional<HotSpot> hotspot = HotSpot::Find(jvmti);
  if (!hotspot || JavaVersion(jvmti) < 8 || !Follower::CanFollow(jni)) {
    return absl::UnavailableError("Weft needs a HotSpot JVM of version 8 or later");
  }
  if (attached) {
    Visitors::StartCounting();
    ExpectReplacedMethods();
  }
  Agent& agent =
      *(Agent::current = new Agent(jvmti, jni, *hotspot, std::move(settings), earlier, attached));
  Retire(earlier);
  const Mute mute(agent.threads.Current());
  if (absl::Status status = ConnectOnAnotherThread(VmOf(jni), agent); !status.ok()) {
    agent.Detach(jni);
    return status;
  }
  if (attached) {
    agent.recorder.AddNote(
        "Weft was attached: older objects are not counted, and what a method that was already "
        "running allocates counts as indirect.");
  }
  if (attached && agent.config.indirect == Indirect::kExact) {
    agent.recorder.AddNote(
        "Indirect rows are lower bounds: each thread that was already running goes unseen for "
        "about "
        "its next megabyte.");
  }
  SetEvents(jvmti, JVMTI_ENABLE);
  agent.Start(jni);
  StartDumpServer(agent.config.memdefender);
  return absl::OkStatus();
}

// Returns the path of the capture, if one was asked for.
absl::StatusOr<std::string> Obey(JNIEnv* jni, const std::string& exchange_file) {
  WEFT_ASSIGN_OR_RETURN(const AttachRequest request, ReadAttachRequest(exchange_file));
  if (request.command == AttachCommand::kAttach) {
    WEFT_ASSIGN_OR_RETURN(Settings settings, Settings::Load(request.agent_options));
    WEFT_RETURN_IF_ERROR(StartAgent(jni, std::move(settings), true));
    return "";
  }
  Agent* const agent = Agent::current;
  if (agent == nullptr || agent->detached()) {
    return absl::FailedPreconditionError("Weft is not watching this JVM; weft attach starts it");
  }
  const bool detach = request.command == AttachCommand::kDetach;
  absl::StatusOr<std::string> path = agent->recorder.SaveOnRequest(jni, detach);
  if (detach) {
    ExpectReplacedMethods();
    SetEvents(agent->jvmti, JVMTI_DISABLE);
    agent->Detach(jni);
  }
  if (path.ok() || !detach) return path;
  return absl::DataLossError(
      absl::StrCat("detached, but without a last capture: ", path.status().message()));
}

}  // namespace

absl::Status Connect(JNIEnv* jni, Settings settings) {
  return StartAgent(jni, std::move(settings), false);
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
  const absl::StatusOr<std::string> path = Obey(jni, exchange_file);
  // `weft` says so itself when no reply comes.
  WriteAttachReply(exchange_file,
                   {path.ok(), std::string(path.status().message()), path.value_or("")})
      .IgnoreError();
}

}  // namespace weft::agent
