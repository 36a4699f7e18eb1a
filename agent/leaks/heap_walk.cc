#include "agent/leaks/heap_walk.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "agent/jvm/jvm.h"
#include "agent/leaks/field_names.h"
#include "agent/ledger/random.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

constexpr jint kShortArray = 1024;
constexpr jint kHugeArray = 1 << 20;
constexpr double kTypicalObjectBytes = 32;

// Until the walk is over, an edge's label is its kind and its field's index.
constexpr int kKindShift = 24;

// An object's tag is its node. The environment is the walk's own, so the tags go with it.
class Walker {
 public:
  Walker(jvmtiEnv* jvmti, JNIEnv* jni, std::span<const jclass> classes, bool enters_huge_arrays)
      : jvmti_(jvmti), jni_(jni), classes_(classes), enters_huge_arrays_(enters_huge_arrays) {}

  Walk Run(const std::vector<jweak>& targets, int64_t used_bytes) && {
    AddClasses();
    Walk walk;
    for (jweak target : targets) walk.targets.push_back(AddTarget(target));
    last_target_ = graph_.class_of.size() - 1;
    followed_share_ = kMostWalkedObjects / 4.0 /
                      std::max(static_cast<double>(used_bytes) / kTypicalObjectBytes, 1.0);
    jvmtiHeapCallbacks callbacks{};
    callbacks.heap_reference_callback = OnReference;
    const int64_t started = NowNanos();
    deadline_ = started + kLongestWalkMillis * 1'000'000;
    if (jvmti_->FollowReferences(0, nullptr, nullptr, &callbacks, this) != JVMTI_ERROR_NONE)
      graph_.partial = true;
    walk.pause_ms = (NowNanos() - started) / 1'000'000;
    walk.met_huge_array = met_huge_array_;
    NameEverything();
    walk.graph = std::move(graph_);
    return walk;
  }

 private:
  struct ClassFacts {
    bool permanent = false;  // Its loader is one of the JVM's own three.
    bool leaf = false;       // An array of primitives.
  };

  // There are none for a class that loaded after the list was made.
  ClassFacts FactsOf(jlong node) const {
    return node < std::ssize(facts_) ? facts_[node] : ClassFacts{};
  }

  // `FindClass` could run a class loader, in a heap that may be full.
  jclass Loaded(std::string_view name) const {
    const auto found =
        std::ranges::find(classes_, name, [&](jclass type) { return NameOf(jvmti_, type); });
    return found == classes_.end() ? nullptr : *found;
  }

  void AddClasses() {
    jclass reference = Loaded("java/lang/ref/Reference");
    facts_.resize(classes_.size() + 1);
    graph_.is_reference.resize(classes_.size() + 1);
    for (jclass type : classes_) {
      const Node node = NewNode(0);
      jvmti_->SetTag(type, node);
      const std::string name = NameOf(jvmti_, type);
      facts_[node] = {IsPermanent(type), name.size() == 2 && name.front() == '['};
      graph_.is_reference[node] = jni_->IsAssignableFrom(type, reference) == JNI_TRUE;
      if (facts_[node].permanent) graph_.roots.push_back({node, Root::kClassOrThread});
    }
  }

  bool IsPermanent(jclass type) const {
    const LocalFrame frame(jni_);
    jobject loader = nullptr;
    jvmti_->GetClassLoader(type, &loader);
    if (loader == nullptr) return true;
    const std::string name = NameOf(jvmti_, jni_->GetObjectClass(loader));
    return name.starts_with("jdk/internal/loader/ClassLoaders$") ||
           name.starts_with("sun/misc/Launcher$");
  }

  Node AddTarget(jweak target) {
    const LocalFrame frame(jni_);
    jobject object = jni_->NewLocalRef(target);
    jlong tag = 0;
    if (object == nullptr || jvmti_->GetTag(object, &tag) != JVMTI_ERROR_NONE || tag != 0)
      return tag;
    jvmti_->GetTag(jni_->GetObjectClass(object), &tag);
    const Node node = NewNode(tag);
    jvmti_->SetTag(object, node);
    return node;
  }

  Node NewNode(jlong type) {
    graph_.class_of.push_back(type);
    return graph_.class_of.size() - 1;
  }

  static jint JNICALL OnReference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
                                  jlong type, jlong /*referrer_type*/, jlong /*size*/, jlong* tag,
                                  jlong* referrer, jint length, void* self) {
    Walker& walker = *static_cast<Walker*>(self);
    const jint next = walker.Visit(kind, info, type, *tag, referrer == nullptr ? 0 : *referrer);
    if (next != JVMTI_VISIT_OBJECTS || length < kHugeArray || walker.enters_huge_arrays_ ||
        walker.FactsOf(type).leaf)
      return next;
    walker.met_huge_array_ = walker.graph_.partial = true;
    return 0;
  }

  jint Visit(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, jlong type,
             jlong& tag, Node from) {
    if (++visits_ % 4096 == 0 && NowNanos() > deadline_) {
      graph_.partial = true;
      return JVMTI_VISIT_ABORT;
    }
    const bool is_field =
        kind == JVMTI_HEAP_REFERENCE_FIELD || kind == JVMTI_HEAP_REFERENCE_STATIC_FIELD;
    // A reference that is seen to have a referent is not taken for a cleared one.
    if (tag == 0 && FactsOf(type).leaf && !graph_.IsReference(from)) return 0;
    if (FactsOf(tag).permanent && !is_field) return JVMTI_VISIT_OBJECTS;
    const bool passed_over = kind == JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT &&
                             info->array.index >= kShortArray &&
                             graph_.class_of.size() > kMostWalkedObjects / 2 &&
                             FractionOf(Mix(visits_)) >= followed_share_;
    const bool full = graph_.class_of.size() >= kMostWalkedObjects ||
                      graph_.edges.size() >= kMostWalkedReferences;
    if ((tag == 0 && (passed_over || full)) || (tag > last_target_ && full)) {
      graph_.partial = true;
      return 0;
    }
    if (tag == 0) tag = NewNode(type);
    const auto to = static_cast<Node>(tag);
    if (from != 0) {
      graph_.edges.push_back(
          {from, to,
           static_cast<uint32_t>(kind << kKindShift | (is_field ? info->field.index : 0))});
    } else if (kind == JVMTI_HEAP_REFERENCE_STACK_LOCAL) {
      locals_.emplace_back(to, info->stack_local.method);
    } else if (kind == JVMTI_HEAP_REFERENCE_THREAD) {
      graph_.roots.push_back({to, Root::kClassOrThread});
    } else if (kind != JVMTI_HEAP_REFERENCE_JNI_LOCAL) {
      other_roots_.emplace_back(to, kind == JVMTI_HEAP_REFERENCE_JNI_GLOBAL);
    }
    return JVMTI_VISIT_OBJECTS;
  }

  uint32_t Intern(Label label) {
    const auto [entry, added] =
        label_numbers_.try_emplace({label.name, label.hold}, graph_.labels.size());
    if (added) graph_.labels.push_back(std::move(label));
    return entry->second;
  }

  Label LabelOf(Node type, jvmtiHeapReferenceKind kind, size_t index) {
    if (kind == JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT) return {"", Label::kElement};
    if (kind == JVMTI_HEAP_REFERENCE_CLASS) return {"its class"};
    if (kind == JVMTI_HEAP_REFERENCE_CLASS_LOADER) return {"its class loader"};
    if (kind != JVMTI_HEAP_REFERENCE_FIELD && kind != JVMTI_HEAP_REFERENCE_STATIC_FIELD)
      return {"its constants"};
    if (type == 0 || type > classes_.size()) return {"its field"};
    const auto [fields, added] = fields_.try_emplace(type);
    if (added) fields->second = FieldsOf(jvmti_, jni_, classes_[type - 1]);
    Label label = index < fields->second.size() ? fields->second[index] : Label{"its field"};
    if (kind == JVMTI_HEAP_REFERENCE_STATIC_FIELD) label.hold = Label::kStatic;
    return label;
  }

  void NameEverything() {
    // First, since the id of a replaced method may not last long once its frame has gone.
    for (const auto& [node, method] : locals_) {
      const LocalFrame frame(jni_);
      jclass owner = nullptr;
      jvmti_->GetMethodDeclaringClass(method, &owner);
      const std::string name =
          absl::StrCat("a local variable of ", classfile::JavaName(NameOf(jvmti_, owner)), ".",
                       classfile::ToUtf8(NameOf(jvmti_, method).name));
      graph_.roots.push_back({node, Root::kLocal, Intern({name})});
    }
    absl::flat_hash_map<std::pair<Node, uint32_t>, uint32_t> named;
    for (Edge& edge : graph_.edges) {
      const auto kind = static_cast<jvmtiHeapReferenceKind>(edge.label >> kKindShift);
      const Node type =
          kind == JVMTI_HEAP_REFERENCE_STATIC_FIELD ? edge.from : graph_.class_of[edge.from];
      const auto [entry, added] = named.try_emplace({type, edge.label});
      if (added) entry->second = Intern(LabelOf(type, kind, edge.label & ((1 << kKindShift) - 1)));
      edge.label = entry->second;
    }
    for (const auto& [node, native] : other_roots_) {
      graph_.roots.push_back(
          {node, Root::kOther, Intern({native ? "a JNI global reference" : "the JVM"})});
    }
  }

  jvmtiEnv* const jvmti_;
  JNIEnv* const jni_;
  const std::span<const jclass> classes_;
  const bool enters_huge_arrays_;
  bool met_huge_array_ = false;
  std::vector<ClassFacts> facts_;
  HeapGraph graph_;
  jlong last_target_ = 0;
  double followed_share_ = 1;
  uint64_t visits_ = 0;
  int64_t deadline_ = 0;
  std::vector<std::pair<Node, jmethodID>> locals_;
  std::vector<std::pair<Node, bool>> other_roots_;
  std::map<Node, std::vector<Label>> fields_;
  std::map<std::pair<std::string, Label::Hold>, uint32_t> label_numbers_;
};

}  // namespace

absl::StatusOr<Walk> WalkHeap(JNIEnv* jni, const std::vector<jweak>& targets, int64_t used_bytes,
                              bool enters_huge_arrays) {
  JavaVM* vm = nullptr;
  jvmtiEnv* jvmti = nullptr;
  jni->GetJavaVM(&vm);
  if (vm->GetEnv(reinterpret_cast<void**>(&jvmti), JVMTI_VERSION_1_2) != JNI_OK) {
    return absl::UnavailableError("the JVM allows no walk of its heap");
  }
  const absl::Cleanup dispose = [jvmti] { jvmti->DisposeEnvironment(); };
  jvmtiCapabilities wanted{};
  wanted.can_tag_objects = 1;
  if (jvmti->AddCapabilities(&wanted) != JVMTI_ERROR_NONE) {
    return absl::UnavailableError("the JVM allows no walk of its heap");
  }
  const LocalFrame frame(jni, 1 << 16);
  JvmtiBuffer<jclass> classes(jvmti);
  jvmti->GetLoadedClasses(classes.OutCount(), classes.Out());
  return Walker(jvmti, jni, classes.Items(), enters_huge_arrays).Run(targets, used_bytes);
}

}  // namespace weft::agent
