#include "agent/jvm/hook_classes.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "agent/jvm/hotspot.h"
#include "agent/jvm/jvm.h"
#include "base/status_macros.h"
#include "classfile/class_file.h"
#include "weaver/classes/bridge_class.h"
#include "weaver/classes/hooks.h"

namespace weft::agent {
namespace {

struct Embedded {
  std::string_view name;
  std::string_view bytes;
};

constexpr Embedded kEmbedded[] = {
#include "agent/embedded.inc"
};

struct Registration {
  jclass type;
  std::vector<JNINativeMethod> methods;
};

void Register(JNIEnv* jni, Registration& registration) {
  jni->RegisterNatives(registration.type, registration.methods.data(),
                       static_cast<jint>(registration.methods.size()));
}

void JNICALL RunRegistration(JNIEnv* jni, jclass, jlong task) {
  Register(jni, *reinterpret_cast<Registration*>(task));  // NOLINT(performance-no-int-to-ptr)
}

// The quick JIT reserves room in a frame for all that it inlines, whether or not that ever runs.
// Unlike the optimising JIT, it inlines no method that has a `jsr`, even one that cannot be
// reached.
void KeepProbesFromQuickJit(classfile::ClassFile& file) {
  constexpr uint16_t kLastVersionWithoutFrames = 49;
  constexpr size_t kLengthAt = 4;  // JVMS 4.7.3, after `max_stack` and `max_locals`.
  constexpr std::string_view kDeadCall("\xA8\x00\x03\xB1", 4);  // jsr +3; return
  file.major_version = kLastVersionWithoutFrames;
  for (classfile::Member& method : file.methods) {
    if ((method.access & classfile::kAccPublic) == 0) continue;
    const std::string_view code = FindAttribute(method.attributes, file.pool, "Code")->data;
    classfile::ByteReader in(code);
    std::string longer(in.Take(kLengthAt));
    const std::string_view bytecode = in.Take(in.U4());
    classfile::AppendU4(longer, bytecode.size() + kDeadCall.size());
    absl::StrAppend(&longer, bytecode, kDeadCall, code.substr(in.position()));
    file.SetAttribute(method.attributes, "Code", std::move(longer));
  }
}

// A method that the JDK no longer has would be missed only when a probe first calls it.
absl::Status CheckInternalCalls(JNIEnv* jni, const classfile::ConstantPool& pool) {
  for (size_t index = 1; index < pool.size(); ++index) {
    const classfile::MemberRef call = pool.Member(index);
    if (!call.descriptor.starts_with('(') ||
        !(call.owner.starts_with("jdk/internal/") || call.owner == "java/lang/Thread" ||
          call.owner == "java/lang/invoke/MethodHandleImpl")) {
      continue;
    }
    const LocalFrame frame(jni);
    const std::string name(call.name);
    const std::string descriptor(call.descriptor);
    jclass owner = jni->FindClass(std::string(call.owner).c_str());
    if (Threw(jni) ||
        ((jni->GetMethodID(owner, name.c_str(), descriptor.c_str()), Threw(jni)) &&
         (jni->GetStaticMethodID(owner, name.c_str(), descriptor.c_str()), Threw(jni)))) {
      return absl::UnavailableError(absl::StrCat("this JDK lacks ", call.owner, ".", name));
    }
  }
  return absl::OkStatus();
}

}  // namespace

JitAnnotations::JitAnnotations(int java_version)
    : package(java_version == 8 ? "java/lang/invoke/" : "jdk/internal/vm/annotation/"),
      force_inline(absl::StrCat("L", package, "ForceInline;")),
      hidden(java_version < 13 ? "Ljava/lang/invoke/LambdaForm$Hidden;"
                               : "Ljdk/internal/vm/annotation/Hidden;") {}

std::string_view EmbeddedClass(std::string_view name) {
  return std::ranges::find(kEmbedded, name, &Embedded::name)->bytes;
}

jclass DefineInBootLoader(JNIEnv* jni, std::string_view bytes) {
  jclass local = jni->DefineClass(nullptr, nullptr, reinterpret_cast<const jbyte*>(bytes.data()),
                                  static_cast<jsize>(bytes.size()));
  return local == nullptr ? nullptr : static_cast<jclass>(jni->NewGlobalRef(local));
}

absl::Status Initialise(JNIEnv* jni, const std::vector<jclass>& types) {
  for (jclass type : types) {
    jni->GetMethodID(type, "hashCode", "()I");
    if (Threw(jni)) return absl::UnavailableError("this JVM cannot run Weft's hooks");
  }
  return absl::OkStatus();
}

// `FindClass` would run the program's class loader, and link the exceptions that it throws.
bool HookClasses::AlreadyDefined(jvmtiEnv* jvmti, JNIEnv* jni) {
  const LocalFrame frame(jni, 1 << 15);
  JvmtiBuffer<jclass> loaded(jvmti);
  jvmti->GetLoadedClasses(loaded.OutCount(), loaded.Out());
  return std::ranges::any_of(loaded.Items(),
                             [&](jclass type) { return NameOf(jvmti, type) == hooks::kClass; });
}

absl::StatusOr<jclass> HookClasses::Define(JNIEnv* jni, std::string_view name,
                                           std::initializer_list<Native> natives) {
  if (trampoline_ == nullptr) {
    trampoline_ = DefineInBootLoader(jni, EmbeddedClass("weft/boot/Trampoline"));
    Registration own{trampoline_,
                     {MethodOf({"run", "(J)V", reinterpret_cast<void*>(RunRegistration)})}};
    if (trampoline_ != nullptr) Register(jni, own);
    if (Threw(jni)) return absl::UnavailableError("this JVM refused Weft's classes");
  }
  WEFT_ASSIGN_OR_RETURN(
      classfile::ClassFile file,
      classfile::ClassFile::Parse(EmbeddedClass(absl::StrCat("java/lang/", name))));
  for (size_t index = 1; index < file.pool.size(); ++index) {
    const std::string_view text = file.pool.Utf8(index);
    const std::string real = absl::StrReplaceAll(
        text,
        {{"stub/Unsafe", java_version_ == 8 ? "sun/misc/Unsafe" : "jdk/internal/misc/Unsafe"},
         {"stub/Carrier", "java/lang/Thread"},
         {"currentCarrierThread", java_version_ < 19 ? "currentThread" : "currentCarrierThread"},
         {"stub/Virtual", java_version_ < 19 ? "java/lang/String" : "java/lang/VirtualThread"},
         {"stub/Constants",
          java_version_ == 8 ? "java/util/Objects" : "java/lang/invoke/MethodHandleImpl"},
         {"isCompileConstant", java_version_ == 8 ? "nonNull" : "isCompileConstant"},
         {"stub/Weak", "java/lang/ref/WeakReference"},
         {"getReference", java_version_ < 12 ? "getObject" : "getReference"},
         {"stub/", annotations_.package}});
    if (real != text) file.pool.ReplaceUtf8(index, real);
  }
  if (java_version_ > kNewestKnownJava) WEFT_RETURN_IF_ERROR(CheckInternalCalls(jni, file.pool));
  if (file.Name() == hooks::kClass) KeepProbesFromQuickJit(file);
  jclass defined = DefineInBootLoader(jni, file.Write());
  if (defined != nullptr && !std::empty(natives)) Bind(jni, defined, natives);
  if (Threw(jni)) return absl::UnavailableError(absl::StrCat("this JVM refused java.lang.", name));
  return defined;
}

void HookClasses::Bind(JNIEnv* jni, jclass type, std::initializer_list<Native> natives) const {
  Registration registration{type};
  for (const Native& native : natives) registration.methods.push_back(MethodOf(native));
  jni->CallStaticVoidMethod(trampoline_, jni->GetStaticMethodID(trampoline_, "call", "(J)V"),
                            reinterpret_cast<jlong>(&registration));
}

absl::StatusOr<jclass> HookClasses::DefineLeakHolder(JNIEnv* jni) {
  WEFT_ASSIGN_OR_RETURN(classfile::ClassFile file,
                        classfile::ClassFile::Parse(EmbeddedClass("java/lang/WeftLeak")));
  const std::string_view name = file.Name();
  if (++leak_holders_ > 1) {
    for (size_t index = 1; index < file.pool.size(); ++index) {
      if (file.pool.Utf8(index) == name)
        file.pool.ReplaceUtf8(index, absl::StrCat(name, leak_holders_));
    }
  }
  jclass defined = DefineInBootLoader(jni, file.Write());
  if (Threw(jni)) return absl::UnavailableError("this JVM refused java.lang.WeftLeak");
  return defined;
}

jclass HookClasses::Bridge(JNIEnv* jni, const std::string& shape) {
  std::unique_lock lock(mutex_);
  if (const auto found = bridges_.find(shape); found != bridges_.end()) return found->second;
  const std::string name = absl::StrCat(kBridgePrefix, ++bridges_made_);
  lock.unlock();
  jclass defined = DefineInBootLoader(
      jni, BridgeClass(name, shape, {annotations_.hidden, annotations_.force_inline}));
  lock.lock();
  if (defined != nullptr) bridges_.emplace(shape, defined);
  return defined;
}

}  // namespace weft::agent
