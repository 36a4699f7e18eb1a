#include "agent/weaving/class_loads.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "agent/jvm/class_origins.h"
#include "agent/jvm/jvm.h"
#include "agent/weaving/catch_any.h"
#include "classfile/descriptor.h"
#include "weaver/classes/hooks.h"
#include "weaver/resource_hooks.h"
#include "weaver/weaver.h"

namespace weft::agent {
namespace {

using classfile::ClassFile;

// Made by the JDK at run time, in the program's own loaders. Their objects count at the call.
// Weft's own classes are treated alike.
bool IsGenerated(std::string_view name) {
  return absl::StrContains(name, "$$Lambda") ||
         name.substr(name.rfind('/') + 1).starts_with("$Proxy") ||
         name.starts_with("sun/reflect/Generated") || name.starts_with("jdk/internal/reflect/") ||
         name.starts_with("java/lang/invoke/LambdaForm$") || name.starts_with(hooks::kPrefix) ||
         name.starts_with("weft/agent/");
}

// Asks the loader now, as the JVM is about to for the superclass. The JVM remembers the answer, so
// no probe has to load a class.
bool SeesHooks(JNIEnv* jni, jobject loader, std::string_view name = hooks::kClass) {
  const LocalFrame frame(jni);
  return LoadClass(jni, loader, name) != nullptr;
}

// Equal for classes whose ids mean the same. A class's bytes will not do: the JVM rebuilds them for
// each attach. Empty with guards, whose code belongs to one agent.
std::optional<uint64_t> ShapeOfPlan(const ClassFile& file, const ClassPlan& plan) {
  if (plan.ids == 0) return std::nullopt;
  uint64_t shape = absl::HashOf(file.Name(), plan.ids);
  for (const MethodPlan& method : plan.methods) {
    if (!method.guards.guards.empty()) return std::nullopt;
    const classfile::Member& member = file.methods[method.method];
    shape = absl::HashOf(shape, file.pool.Utf8(member.name), file.pool.Utf8(member.descriptor));
    for (const PlannedSite& planned : method.sites) {
      const WovenSite& site = planned.site;
      shape = absl::HashOf(shape, site.bci, site.line, site.probe, site.type, site.virtual_call);
    }
  }
  return shape;
}

}  // namespace

ClassLoads::ClassLoads(jvmtiEnv* jvmti, JNIEnv* jni, const Config& config, const Scope& scope,
                       EscapeFacts& facts, LateEscapes& late_escapes, SiteTable& sites,
                       CodeFacts& code, Guards* guards, std::function<void(int, bool)> on_release)
    : jvmti_(jvmti),
      config_(config),
      scope_(scope),
      facts_(facts),
      late_escapes_(late_escapes),
      sites_(sites),
      code_(code),
      guards_(guards),
      on_release_(std::move(on_release)),
      has_modules_(JavaVersion(jvmti) > 8),
      platform_loader_(FindPlatformLoader(jni)) {
  for (const ResourceEntry& entry : config.resources) {
    for (const ResourceMethod& method : entry.methods) {
      if (FollowsObjects(config.track)) resource_classes_.insert(method.owner);
    }
  }
  // What allocates in native code or in an intrinsic is seen only at its callers.
  library_wrappers_.Add({"java/lang/Object", "clone", "()", {}, SiteKind::kClone});
  library_wrappers_.Add({"java/lang/reflect/Array", "newInstance"});
  library_wrappers_.Add({"java/lang/reflect/Constructor", "newInstance"});
  library_wrappers_.Add({"java/util/Arrays", "copyOf"});
  library_wrappers_.Add({"java/util/Arrays", "copyOfRange"});
}

bool ClassLoads::IsJdkClass(JNIEnv* jni, jobject loader, std::string_view name) const {
  if (loader == nullptr || jni->IsSameObject(loader, platform_loader_) == JNI_TRUE) return true;
  // The JDK's tools, such as javac, are modules of the application's loader.
  if (!has_modules_ ||
      !(name.starts_with("com/sun/") || name.starts_with("sun/") || name.starts_with("jdk/"))) {
    return false;
  }
  jobject module = nullptr;
  jvmti_->GetNamedModule(loader, std::string(name.substr(0, name.rfind('/'))).c_str(), &module);
  if (module == nullptr) return false;
  const LocalFrame frame(jni);
  jfieldID field = jni->GetFieldID(jni->GetObjectClass(module), "name", "Ljava/lang/String;");
  return !Threw(jni) &&
         TextOf(jni, static_cast<jstring>(jni->GetObjectField(module, field))).starts_with("jdk.");
}

std::string ClassLoads::OnLoad(JNIEnv* jni, jobject loader, jobject domain, std::string_view name,
                               std::string_view bytes) {
  std::string woven = restoring_ ? "" : Choose(jni, loader, domain, name, bytes);
  if (retransformer_ != std::this_thread::get_id() || JavaVersion(jvmti_) >= 21) return woven;
  std::string mended = CatchAnyForThrowable(woven.empty() ? bytes : woven);
  return mended.empty() ? woven : mended;
}

std::string ClassLoads::Choose(JNIEnv* jni, jobject loader, jobject domain, std::string_view name,
                               std::string_view bytes) {
  if (loader == nullptr && !WeavesLibraries() && !resource_classes_.contains(name)) return {};
  absl::StatusOr<ClassFile> file = ClassFile::Parse(bytes);
  if (file.ok()) name = file->Name();
  if (IsGenerated(name)) return {};
  const bool jdk = IsJdkClass(jni, loader, name);
  if (!file.ok()) {
    if (!jdk) Refuse(name, file.status());
    return {};
  }
  if (IsWoven(*file)) return {};
  if (guards_ != nullptr && !jdk) {
    if (guards_->SpecClass(name) != nullptr) return {};
    guards_->audit().OnLoad(*file);
  }
  if (!jdk && FollowsObjects(config_.track)) code_.OnLoad(jni, *file, domain);
  const ClassSites* const facts = jdk ? nullptr : facts_.Match(classfile::JavaName(name), bytes);
  std::string hooked = WithResourceHooks(jni, loader, *file);
  absl::StatusOr<ClassFile> changed =
      hooked.empty() ? absl::NotFoundError("") : ClassFile::Parse(hooked);
  if (!changed.ok()) return Probe(jni, loader, *std::move(file), jdk, facts);
  std::string woven = Probe(jni, loader, *std::move(changed), jdk, nullptr);
  return woven.empty() ? hooked : woven;
}

std::string ClassLoads::Probe(JNIEnv* jni, jobject loader, ClassFile file, bool jdk,
                              const ClassSites* facts) {
  if (!jdk && scope_.Contains(classfile::JavaName(file.Name()), file.SourceFile())) {
    if (SeesHooks(jni, loader)) return WrapAndWeave(jni, loader, std::move(file), facts);
    Refuse(file.Name(),
           absl::NotFoundError("its class loader does not show it java.lang.WeftHooks"));
    return {};
  }
  if (!WeavesLibraries() || (!jdk && !SeesHooks(jni, loader))) return {};
  return WeaveLibrary(std::move(file));
}

std::string ClassLoads::WithResourceHooks(JNIEnv* jni, jobject loader, const ClassFile& file) {
  if (!resource_classes_.contains(file.Name())) return {};
  if (loader != nullptr && !SeesHooks(jni, loader, kResourceHooks)) return {};
  HookedClass hooked = HookResources(*ClassFile::Parse(file.bytes), config_.resources);
  sites_.Skip(hooked.skipped);
  for (const int entry : hooked.unreleased) on_release_(entry, false);
  for (const int entry : hooked.released) on_release_(entry, true);
  const std::lock_guard lock(met_mutex_);
  met_resource_classes_.emplace(file.Name());
  return std::move(hooked.bytes);
}

std::vector<std::string> ClassLoads::UnmetResourceClasses() {
  std::set<std::string> notes;
  const std::lock_guard lock(met_mutex_);
  for (const ResourceEntry& entry : config_.resources) {
    for (const ResourceMethod& method : entry.methods) {
      if (entry.shipped || resource_classes_.empty() ||
          met_resource_classes_.contains(method.owner))
        continue;
      notes.insert(absl::StrCat(entry.origin, " names the class ",
                                classfile::JavaName(method.owner), ", which has not loaded."));
    }
  }
  return {notes.begin(), notes.end()};
}

void ClassLoads::Refuse(std::string_view name, const absl::Status& why) {
  const std::string java_name = name.empty() ? "(unnamed)" : classfile::JavaName(name);
  if (!scope_.Contains(java_name, "")) return;
  sites_.Skip({{java_name, "", std::string(why.message())}});
  if (guards_ != nullptr) guards_->OnUnwovenClass();
  if (absl::IsUnimplemented(why) && !warned_of_version_.exchange(true)) {
    Say(absl::StrCat(java_name, " and classes like it load unwatched: ", why.message()));
  }
}

// A factory that is woven itself counts its own objects.
bool ClassLoads::Wants(const CodeSite& site) const {
  if (config_.track == Track::kOff) return false;
  return site.wrapper == nullptr || site.wrapper->owner.starts_with("java/") ||
         site.wrapper->owner.starts_with("javax/") ||
         !scope_.Contains(classfile::JavaName(site.wrapper->owner), "");
}

std::string ClassLoads::WrapAndWeave(JNIEnv* jni, jobject loader, ClassFile file,
                                     const ClassSites* facts) {
  std::string wrapped = guards_ == nullptr ? "" : guards_->WithWrappers(jni, loader, file);
  absl::StatusOr<ClassFile> changed =
      wrapped.empty() ? absl::NotFoundError("") : ClassFile::Parse(wrapped);
  if (!changed.ok()) return WeaveInScope(jni, loader, std::move(file), facts);
  std::string woven = WeaveInScope(jni, loader, *std::move(changed), nullptr);
  return woven.empty() ? wrapped : woven;
}

std::string ClassLoads::WeaveInScope(JNIEnv* jni, jobject loader, ClassFile file,
                                     const ClassSites* facts) {
  const auto wanted = [&](std::string_view, const CodeSite& site) { return Wants(site); };
  ClassPlan plan = PlanClass(
      file, config_.wrappers,
      {wanted, guards_ == nullptr ? nullptr : &guards_->options(),
       facts == nullptr || facts_.stale_classes() > 0 ? std::span<const Proof>() : facts->proofs,
       spares_recursion_});
  if (facts != nullptr) EscapeFacts::Apply(*facts, file, plan);
  return Finish(std::move(file), std::move(plan), {.facts_from_metadata = facts != nullptr},
                [&](const WovenClass& woven) {
                  return guards_ == nullptr || guards_->Link(jni, loader, woven);
                });
}

std::string ClassLoads::WeaveLibrary(ClassFile file) {
  const bool is_arrays = file.Name() == "java/util/Arrays";
  const auto wanted = [&](std::string_view method, const CodeSite& site) {
    return !site.constructor_reference && !(is_arrays && method.starts_with("copyOf"));
  };
  ClassPlan plan = PlanClass(file, library_wrappers_, {.wanted = wanted});
  return Finish(std::move(file), std::move(plan), {.library = true});
}

std::string ClassLoads::Finish(ClassFile file, ClassPlan plan, KnownClass known,
                               const std::function<bool(const WovenClass&)>& link) {
  const std::string hash = absl::StrCat(classfile::HashOf(file.bytes), known.library ? "L" : "");
  const std::string_view planned_from = file.bytes;
  const auto ids = sites_.Reserve(hash, plan.ids, ShapeOfPlan(file, plan));
  if (!ids) {
    Refuse(file.Name(), absl::ResourceExhaustedError(absl::StrCat(
                            "the agent has reached its limit of ", kMostIds, " sites")));
    return {};
  }
  WeaveResult result =
      Weave(std::move(file), std::move(plan), {ids->first, config_.track != Track::kExact});
  if (link && !link(result.woven)) {
    Refuse(result.woven.name,
           absl::NotFoundError("its class loader does not show it the guards' code"));
    return {};
  }
  known.inherits_ids = ids->inherited;
  known.woven = std::move(result.woven);
  const KnownClass* const added = sites_.Add(hash, std::move(known));
  if (added != nullptr && config_.track == Track::kAdaptive && !added->facts_from_metadata &&
      !added->library && !added->woven.methods.empty())
    late_escapes_.Add(*added, planned_from);
  sites_.Skip(result.skipped);
  return std::move(result.bytes);
}

void ClassLoads::WeaveEarlierClasses(JNIEnv* jni) {
  Retransform(jni, [&](jclass type) {
    jobject loader = nullptr;
    jvmti_->GetClassLoader(type, &loader);
    if (loader == nullptr) return false;
    const std::string name = NameOf(jvmti_, type);
    const bool jdk = IsJdkClass(jni, loader, name);
    jni->DeleteLocalRef(loader);
    return resource_classes_.contains(name) ||
           (!jdk && scope_.Contains(classfile::JavaName(name), ""));
  });
}

void ClassLoads::HookEarlyClasses(JNIEnv* jni) {
  if (resource_classes_.empty()) return;
  // To open a jar takes these. If the main thread parsed them, and did not take them from the class
  // archive, that would shift its identity hashes.
  for (const char* name :
       {"java/io/RandomAccessFile", "java/nio/DirectByteBuffer", "java/util/zip/Inflater",
        "java/util/zip/ZipFile", "sun/nio/fs/UnixFileSystemProvider"}) {
    const LocalFrame frame(jni);
    if (absl::StrContains(SystemProperty(jvmti_, "java.vm.info"), "sharing"))
      LoadClass(jni, nullptr, name);
  }
  hooking_early_classes_ = true;
  jvmti_->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
  Retransform(jni, [&](jclass type) {
    jobject loader = nullptr;
    jvmti_->GetClassLoader(type, &loader);
    if (loader != nullptr) jni->DeleteLocalRef(loader);
    return loader == nullptr && resource_classes_.contains(NameOf(jvmti_, type));
  });
  hooking_early_classes_ = false;
}

void ClassLoads::NoteEarlierOrigins(JNIEnv* jni) {
  if (!FollowsObjects(config_.track)) return;
  const DomainReader domains(jni);
  const LocalFrame frame(jni, 1 << 15);
  JvmtiBuffer<jclass> loaded(jvmti_);
  jvmti_->GetLoadedClasses(loaded.OutCount(), loaded.Out());
  for (jclass type : loaded.Items()) {
    const LocalFrame inner(jni);
    jobject loader = nullptr;
    jvmti_->GetClassLoader(type, &loader);
    const std::string name = NameOf(jvmti_, type);
    if (!name.starts_with('[') && !IsGenerated(name) && !IsJdkClass(jni, loader, name))
      code_.NoteOrigin(jni, name, domains.Of(jni, type));
  }
  // The JVM lists classes in no useful order, and a jar's first package is taken for its main one.
  if (const std::string main = LaunchedClass(jvmti_, jni); !main.empty()) code_.PutFirst(main);
}

void ClassLoads::WeaveLibraries(JNIEnv* jni) {
  weaves_libraries_ = true;
  Retransform(jni, [](jclass) { return true; });
}

bool ClassLoads::WeavesLibraries() const {
  return weaves_libraries_ || prober_ == std::this_thread::get_id();
}

void ClassLoads::Reload(JNIEnv* jni, const std::function<bool(std::string_view)>& wanted,
                        bool probed) {
  if (probed) prober_ = std::this_thread::get_id();
  Retransform(jni, [&](jclass type) {
    const std::string name = NameOf(jvmti_, type);
    return wanted(classfile::JavaName(name)) && sites_.Named(name).empty();
  });
  prober_ = std::thread::id();
}

void ClassLoads::Restore(JNIEnv* jni) {
  restoring_ = true;
  jvmti_->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
  Retransform(jni, [&](jclass type) {
    const auto has_probes = [](const KnownClass* known) { return !known->woven.methods.empty(); };
    const std::string name = NameOf(jvmti_, type);
    const auto known = sites_.Named(name);
    const bool may_be_wrapped = !known.empty() && !config_.wrappers.substitutes().empty();
    return weaves_libraries_ || may_be_wrapped || resource_classes_.contains(name) ||
           std::ranges::any_of(known, has_probes);
  });
  jvmti_->SetEventNotificationMode(JVMTI_DISABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
}

// The references are global: JDK 11's -Xcheck:jni would hold local ones against each load event.
void ClassLoads::Retransform(JNIEnv* jni, const std::function<bool(jclass)>& wanted) {
  std::vector<jclass> classes;
  {
    const LocalFrame frame(jni, 1 << 15);
    JvmtiBuffer<jclass> loaded(jvmti_);
    jvmti_->GetLoadedClasses(loaded.OutCount(), loaded.Out());
    for (jclass type : loaded.Items()) {
      jboolean modifiable = JNI_FALSE;
      jvmti_->IsModifiableClass(type, &modifiable);
      if (modifiable == JNI_TRUE && wanted(type) && !IsGenerated(NameOf(jvmti_, type)))
        classes.push_back(static_cast<jclass>(jni->NewGlobalRef(type)));
      jni->DeleteLocalRef(type);
    }
  }
  retransformer_ = std::this_thread::get_id();
  if (!classes.empty()) RetransformBatch(classes);
  retransformer_ = std::thread::id();
  for (jclass type : classes) jni->DeleteGlobalRef(type);
}

// One failure cancels a batch, and each batch is a pause.
void ClassLoads::RetransformBatch(std::span<jclass> classes) {
  if (jvmti_->RetransformClasses(static_cast<jint>(classes.size()), classes.data()) ==
      JVMTI_ERROR_NONE)
    return;
  if (classes.size() == 1) {
    return sites_.Skip({{classfile::JavaName(NameOf(jvmti_, classes[0])), "",
                         "the JVM would not retransform it"}});
  }
  RetransformBatch(classes.first(classes.size() / 2));
  RetransformBatch(classes.subspan(classes.size() / 2));
}

}  // namespace weft::agent
