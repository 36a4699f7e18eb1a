#include "agent/session/natives.h"

#include "agent/guards/natives.h"
#include "agent/jvm/hook_classes.h"
#include "agent/jvm/jvm.h"
#include "agent/jvm/thread_stacks.h"
#include "agent/resources/hooks/jvm_hooks.h"
#include "agent/rows/call_result_rows.h"
#include "agent/session/api_natives.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

// The slot of `java.lang.Shutdown` that runs the program's hooks.
constexpr jsize kProgramHooksSlot = 1;

HookClasses* classes = nullptr;
jclass hooks_class = nullptr;
jclass rest_marker = nullptr;

Visit<Agent> Current() { return Visit(Agent::current); }

jint JNICALL Record(JNIEnv* jni, jclass, jobject object, jint length, jint id) {
  const Visit agent = Current();
  agent->listener.OnProbe(jni, object);
  return agent->Serves(id) ? agent->tracking.OnProbe(jni, object, length, id) : 0;
}

jint JNICALL RecordSample(JNIEnv* jni, jclass, jobject object, jint length, jint id, jint level) {
  const Visit agent = Current();
  return agent->detached() ? 0 : agent->tracking.OnProbeSample(jni, object, length, id, level);
}

jlong JNICALL FindCells(JNIEnv* jni, jclass, jlong id, jboolean busy) {
  return Current()->tracking.threads.Publish(jni, id, busy == JNI_TRUE);
}
jint JNICALL ArrayHeader(JNIEnv*, jclass) { return Current()->host.arrays.header; }
jint JNICALL Alignment(JNIEnv*, jclass) { return Current()->host.arrays.alignment; }

jobject JNICALL ThreadIdField(JNIEnv* jni, jclass) {
  jclass thread = jni->FindClass("java/lang/Thread");
  jfieldID field = jni->GetFieldID(thread, "tid", "J");
  return field == nullptr ? nullptr : jni->ToReflectedField(thread, field, JNI_FALSE);
}

jint JNICALL Resolve(JNIEnv* jni, jclass, jint id, jclass type, jclass receiver) {
  const Visit agent = Current();
  constexpr jint kUnwatched = -2;  // As in WeftShape.java.
  if (!agent->Serves(id)) return kUnwatched;
  const SiteRef& site = agent->weaving.sites.At(id);
  return ResolveResult(agent->host.jvmti, jni, site,
                       agent->weaving.class_loads.WrappersFor(*site.owner), agent->tracking.rows,
                       type, receiver);
}

jobject JNICALL Bridge(JNIEnv* jni, jclass, jstring shape) {
  return classes->Bridge(jni, TextOf(jni, shape));
}

void JNICALL LeftUnwoven(JNIEnv*, jclass, jint id) {
  const Visit agent = Current();
  if (!agent->Serves(id)) return;
  const SiteRef& site = agent->weaving.sites.At(id);
  if (site.guard != nullptr) agent->weaving.guards->OnUnwovenClass();
  agent->weaving.sites.Skip(
      {{classfile::JavaName(site.owner->woven.name), classfile::ToUtf8(site.method->name),
        site.guard != nullptr
            ? "a method reference could not be linked through Weft; its calls are not guarded"
            : "a Foo::new could not be linked through Weft; its objects count as indirect"}});
}

void JNICALL BindEngine(JNIEnv* jni, jclass, jclass engine) { BindApi(jni, engine); }

bool HasShutdownHooks(JNIEnv* jni) {
  jclass owner = jni->FindClass("java/lang/ApplicationShutdownHooks");
  if (Threw(jni)) return false;
  jfieldID field = jni->GetStaticFieldID(owner, "hooks", "Ljava/util/IdentityHashMap;");
  jobject hooks = Threw(jni) ? nullptr : jni->GetStaticObjectField(owner, field);
  if (hooks == nullptr) return false;
  jfieldID size = jni->GetFieldID(jni->GetObjectClass(hooks), "size", "I");
  return !Threw(jni) && jni->GetIntField(hooks, size) > 0;
}

void JNICALL BeforeHooks(JNIEnv* jni, jclass, jboolean signalled) {
  const Visit agent = Current();
  if (agent->Records())
    agent->recorder.BeforeHooks(jni, signalled == JNI_TRUE && HasShutdownHooks(jni));
}

void JNICALL CaptureAtExit(JNIEnv* jni, jclass) {
  const Visit agent = Current();
  if (agent->detached()) return;
  if (agent->Records()) agent->recorder.SaveAtExit(jni);
  agent->housekeeper.Stop();
}

// If it fails, the capture waits for the JVM's death.
void WrapShutdownHooks(JNIEnv* jni, jclass wrapper) {
  jni->FindClass("java/lang/ApplicationShutdownHooks");  // Its initialiser fills the slot.
  if (Threw(jni)) return;
  jclass shutdown = jni->FindClass("java/lang/Shutdown");
  jfieldID field = jni->GetStaticFieldID(shutdown, "hooks", "[Ljava/lang/Runnable;");
  if (Threw(jni)) return;
  auto* const slots = static_cast<jobjectArray>(jni->GetStaticObjectField(shutdown, field));
  jobject own = jni->GetObjectArrayElement(slots, kProgramHooksSlot);
  if (Threw(jni) || own == nullptr) return;
  jobject wrapped =
      jni->NewObject(wrapper, jni->GetMethodID(wrapper, "<init>", "(Ljava/lang/Runnable;)V"), own);
  if (!Threw(jni)) jni->SetObjectArrayElement(slots, kProgramHooksSlot, wrapped);
  Threw(jni);
}

absl::Status DefineSharedClasses(JNIEnv* jni, void* serve) {
  WEFT_RETURN_IF_ERROR(classes->Define(jni, "invoke/WeftJit", {}).status());
  WEFT_ASSIGN_OR_RETURN(rest_marker, classes->Define(jni, "WeftRest", {}));
  WEFT_ASSIGN_OR_RETURN(
      jclass hooks,
      classes->Define(jni, "WeftHooks",
                      {{"record", "(Ljava/lang/Object;II)I", Address(Record)},
                       {"recordSample", "(Ljava/lang/Object;III)I", Address(RecordSample)},
                       {"findCells", "(JZ)J", Address(FindCells)},
                       {"threadIdField", "()Ljava/lang/reflect/Field;", Address(ThreadIdField)},
                       {"arrayHeader", "()I", Address(ArrayHeader)},
                       {"alignment", "()I", Address(Alignment)}}));
  WEFT_ASSIGN_OR_RETURN(
      jclass shape,
      classes->Define(jni, "WeftShape",
                      {{"resolve", "(ILjava/lang/Class;Ljava/lang/Class;)I", Address(Resolve)}}));
  WEFT_ASSIGN_OR_RETURN(
      jclass linker,
      classes->Define(jni, "WeftLinker",
                      {{"bridge", "(Ljava/lang/String;)Ljava/lang/Class;", Address(Bridge)},
                       {"relay", "(I)Ljava/lang/Class;", Address(RelayOfGuard)},
                       {"leftUnwoven", "(I)V", Address(LeftUnwoven)}}));
  WEFT_ASSIGN_OR_RETURN(jclass exit, classes->Define(jni, "WeftExit",
                                                     {{"beforeHooks", "(Z)V", Address(BeforeHooks)},
                                                      {"capture", "()V", Address(CaptureAtExit)},
                                                      {"serve", "(Ljava/lang/String;)V", serve}}));
  WEFT_RETURN_IF_ERROR(
      classes->Define(jni, "WeftApi", {{"bind", "(Ljava/lang/Class;)V", Address(BindEngine)}})
          .status());
  WEFT_RETURN_IF_ERROR(Initialise(jni, {rest_marker, hooks, shape, linker, exit}));
  WrapShutdownHooks(jni, exit);
  hooks_class = hooks;
  return absl::OkStatus();
}

}  // namespace

absl::Status ConnectJavaClasses(JNIEnv* jni, Agent& agent,
                                void(JNICALL* serve)(JNIEnv*, jclass, jstring)) {
  // -Xcheck:jni would hold what is left here against the events of a later retransformation.
  const LocalFrame frame(jni, 1024);
  if (hooks_class == nullptr) {
    classes = new HookClasses(JavaVersion(agent.host.jvmti));
    WEFT_RETURN_IF_ERROR(DefineSharedClasses(jni, Address(serve)));
  }
  EnlargeThreadStacks(jni, agent.host.hotspot, *classes);
  if (agent.resources.wanted()) WEFT_RETURN_IF_ERROR(HookJvm(jni, agent.host.hotspot, *classes));
  agent.tracking.threads.Connect(jni, hooks_class);
  agent.tracking.resting.Connect(hooks_class, rest_marker);
  WEFT_RETURN_IF_ERROR(agent.tracking.injector.Connect(jni, *classes, agent.host.hotspot));
  return agent.weaving.guards ? ConnectGuards(jni, *classes, *agent.weaving.guards)
                              : absl::OkStatus();
}

}  // namespace weft::agent
