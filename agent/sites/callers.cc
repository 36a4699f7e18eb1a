#include "agent/sites/callers.h"

#include <algorithm>
#include <array>

#include "agent/jvm/hook_classes.h"
#include "agent/jvm/jvm.h"
#include "agent/jvm/method_ids.h"
#include "classfile/descriptor.h"
#include "weaver/classes/hooks.h"

namespace weft::agent {
namespace {

// The cache starts afresh past this, so that unloaded methods do not pile up in it.
constexpr size_t kMostCached = 1 << 15;
// Each frame read has its cost. Most objects are made in scope, and most of the rest close by.
constexpr jint kFirstFrames = 1;
constexpr jint kMostFrames = 125;
constexpr size_t kTracedFrames = 192;

// As from a stack trace.
bool IsHidden(const MethodFacts& method) {
  const std::string_view owner = method.class_name;
  return owner.ends_with("$$Lambda") || owner.starts_with("java/lang/invoke/") ||
         owner.starts_with(hooks::kPrefix);
}

}  // namespace

std::optional<int> MethodFacts::LineAt(jlocation location) const {
  const jvmtiLineNumberEntry* best = nullptr;
  for (const jvmtiLineNumberEntry& entry : lines) {
    if (entry.start_location == location) {
      best = &entry;
      break;
    }
    if (entry.start_location < location &&
        (best == nullptr || entry.start_location >= best->start_location)) {
      best = &entry;
    }
  }
  if (best == nullptr) return std::nullopt;
  return inlined == nullptr ? best->line_number : inlined->UserLine(best->line_number);
}

SitePlace Frame::Place() const {
  return {classfile::JavaName(method->class_name), classfile::ToUtf8(method->name), line};
}

std::optional<Caller> Callers::Find(JNIEnv* jni, bool from_probe) {
  std::array<jvmtiFrameInfo, kMostFrames> frames;
  Caller caller;
  bool in_referenced_constructor = false;
  for (jint wanted = kFirstFrames;; wanted = std::min(wanted * 5, kMostFrames)) {
    const std::span read = ReadFrames(jvmti_, caller.frames_above, std::span(frames).first(wanted));
    for (const jvmtiFrameInfo& frame : read) {
      caller.method = FactsOf(jni, frame.method);
      caller.location = frame.location;
      const MethodFacts::Role role = caller.method->role;
      if (role == MethodFacts::kInScope) return caller;
      ++caller.frames_above;
      from_probe &= role == MethodFacts::kHook;
      if (from_probe) continue;
      // Under a bridge, the object itself is counted by the bridge.
      in_referenced_constructor |=
          role == MethodFacts::kConstructorHandle && caller.callee == MethodFacts::kConstructor;
      if (role == MethodFacts::kHook ||
          (role == MethodFacts::kBridge && !in_referenced_constructor)) {
        return std::nullopt;
      }
      caller.callee = role;
    }
    if (std::ssize(read) < wanted) return std::nullopt;
  }
}

std::vector<Frame> Callers::Trace(JNIEnv* jni, size_t most) {
  std::array<jvmtiFrameInfo, kTracedFrames> frames;
  std::vector<Frame> trace;
  for (const jvmtiFrameInfo& frame : ReadFrames(jvmti_, 0, frames)) {
    std::shared_ptr<const MethodFacts> method = FactsOf(jni, frame.method);
    if (IsHidden(*method) || (trace.empty() && method->role != MethodFacts::kInScope)) continue;
    const std::optional<int> line = method->LineAt(frame.location);
    trace.push_back({std::move(method), line});
    if (trace.size() == most) break;
  }
  return trace;
}

std::vector<Frame> Callers::Name(JNIEnv* jni, std::span<const jvmtiFrameInfo> frames) {
  std::vector<Frame> trace;
  for (const jvmtiFrameInfo& frame : frames) {
    std::shared_ptr<const MethodFacts> method = FactsOf(jni, frame.method);
    if (IsHidden(*method)) continue;
    const std::optional<int> line = method->LineAt(frame.location);
    trace.push_back({std::move(method), line});
  }
  return trace;
}

std::vector<Frame> Callers::WholeTrace(JNIEnv* jni, size_t most) {
  std::vector<jvmtiFrameInfo> room(most);
  const std::span read = ReadFrames(jvmti_, 0, room);
  std::vector<Frame> trace = Name(jni, read);
  if (read.size() == most) trace.push_back({std::make_shared<MethodFacts>()});
  return trace;
}

void Callers::Tick() {
  if (unsettled_ticks_ == 0) return;
  --unsettled_ticks_;
  const std::lock_guard lock(mutex_);
  cache_.clear();
}

int Callers::DepthOf(const Caller& caller) const {
  jint frames = 0;
  jvmti_->GetFrameCount(nullptr, &frames);
  return frames - caller.frames_above - 1;
}

std::shared_ptr<const MethodFacts> Callers::FactsOf(JNIEnv* jni, jmethodID method) {
  std::unique_lock lock(mutex_);
  const auto found = cache_.find(method);
  if (found != cache_.end() &&
      (unsettled_ticks_ == 0 || found->second->role != MethodFacts::kInScope)) {
    return found->second;
  }
  lock.unlock();
  std::shared_ptr<const MethodFacts> facts = Examine(jni, method);
  lock.lock();
  if (cache_.size() == kMostCached) cache_.clear();
  return cache_[method] = facts;
}

MethodFacts::Role Callers::RoleOutside(const std::string& class_name,
                                       const MethodName& method) const {
  if (class_name.starts_with(kBridgePrefix)) return MethodFacts::kBridge;
  if (class_name.starts_with(kRelayPrefix)) return MethodFacts::kOutside;
  if (class_name.starts_with(hooks::kPrefix)) return MethodFacts::kHook;
  if (method.name == "<init>") return MethodFacts::kConstructor;
  if (method.name.starts_with("newInvokeSpecial")) return MethodFacts::kConstructorHandle;
  return wrappers_.FindDeclared(class_name, method.name, method.descriptor) != nullptr
             ? MethodFacts::kFactory
             : MethodFacts::kOutside;
}

std::shared_ptr<const MethodFacts> Callers::Examine(JNIEnv* jni, jmethodID method) const {
  auto facts = std::make_shared<MethodFacts>();
  jclass owner = nullptr;
  if (jvmti_->GetMethodDeclaringClass(method, &owner) != JVMTI_ERROR_NONE) return facts;
  const std::string class_name = NameOf(jvmti_, owner);
  jni->DeleteLocalRef(owner);
  const MethodName name = NameOf(jvmti_, method);
  const SiteTable::Versions versions = sites_.Named(class_name);
  *facts = {versions.empty() ? RoleOutside(class_name, name) : MethodFacts::kInScope, class_name,
            name.name, name.descriptor};
  JvmtiBuffer<jvmtiLineNumberEntry> lines(jvmti_);
  jvmti_->GetLineNumberTable(method, lines.OutCount(), lines.Out());
  facts->lines.assign(lines.Items().begin(), lines.Items().end());
  if (!versions.empty()) facts->inlined = &versions.back()->woven.inlined_lines;
  if (versions.empty()) return facts;
  // A frame that was running when its class was woven keeps its old code.
  jboolean obsolete = JNI_FALSE;
  jvmti_->IsMethodObsolete(method, &obsolete);
  jlocation first = 0;
  jlocation last = 0;
  jvmti_->GetMethodLocation(method, &first, &last);
  for (const KnownClass* version : versions) {
    for (const WovenMethod& woven : version->woven.methods) {
      if (woven.name != name.name || woven.descriptor != name.descriptor) continue;
      const bool same_length = woven.code_length == last + 1;
      if (obsolete == JNI_TRUE && !(same_length && version->inherits_ids)) continue;
      if (same_length || !facts->as_woven) {
        facts->woven = &woven;
        facts->inlined = &version->woven.inlined_lines;
      }
      facts->as_woven |= same_length;
    }
  }
  return facts;
}

}  // namespace weft::agent
