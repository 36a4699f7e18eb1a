#include <algorithm>
#include <deque>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "agent/census/routes/roots.h"
#include "agent/census/routes/route.h"
#include "agent/jvm/jvm.h"
#include "classfile/descriptor.h"
#include "heap/class_names.h"
#include "heap/walk/graph.h"

namespace weft::agent {
namespace {

// A mirror has two sets of fields. Its own come after those of any class's statics.
constexpr uint32_t kFirstMirrorSlot = 1 << 24;
constexpr uint32_t kReportsPerLookAtClock = 4096;
constexpr jint kStaticModifier = 8;

// An object's tag is its number in the graph.
class TaggedCount {
 public:
  TaggedCount(jvmtiEnv* jvmti, JNIEnv* jni, const Errand& errand)
      : jvmti_(jvmti), jni_(jni), errand_(errand) {}

  Attempt Run() && {
    AddClasses();
    std::vector<heap::Ref> samples;
    for (jweak sample : errand_.samples) {
      jobject object = jni_->NewLocalRef(sample);
      samples.push_back(object == nullptr ? 0 : Tag(object));
      jni_->DeleteLocalRef(object);
    }
    AddMirrorFields();
    jvmtiHeapCallbacks callbacks{};
    callbacks.heap_reference_callback = OnReference;
    callbacks.primitive_field_callback = OnNumber;
    errand_.before_pause();
    started_ = NowNanos();
    const jvmtiError error = jvmti_->FollowReferences(0, nullptr, nullptr, &callbacks, this);
    Attempt attempt{error == JVMTI_ERROR_NONE ? ending_ : Attempt::kFailed, NowNanos() - started_};
    if (attempt.ending != Attempt::kCounted) return attempt;
    heap::WalkRequest request = roots_.TakeRequest();
    request.bounds = &errand_.bounds;
    request.samples_with_paths = errand_.samples_with_paths;
    request.whole = errand_.whole;
    request.samples = std::move(samples);
    std::optional<heap::WalkResult> result = graph_.Walk(request);
    if (!result) return {Attempt::kFailed, attempt.pause_nanos};
    attempt.result = *std::move(result);
    roots_.NameFrames(jvmti_, jni_, attempt.result.census);
    return attempt;
  }

 private:
  std::string_view Kept(std::string_view text) { return texts_.emplace_back(text); }

  heap::Ref Tag(jobject object) {
    jlong tag = 0;
    jvmti_->GetTag(object, &tag);
    if (tag == 0) jvmti_->SetTag(object, tag = static_cast<jlong>(graph_.AddObject()));
    return tag;
  }

  void AddClasses() {
    for (LoadedClass loaded : errand_.classes) {
      if (!loaded.lasting_loader) loaded.type = static_cast<jclass>(jni_->NewLocalRef(loaded.type));
      if (loaded.type == nullptr) continue;
      classes_.push_back(loaded.type);
      JvmtiBuffer<char> signature(jvmti_);
      jvmti_->GetClassSignature(loaded.type, signature.Out(), nullptr);
      const std::string_view name = Kept(classfile::ClassNameOf(signature.Text()));
      const heap::ClassInfo& type =
          graph_.AddClass({.name = name,
                           .jdk = loaded.jdk,
                           .permanent = loaded.lasting_loader && !heap::UnloadsAlone(name),
                           .collection = loaded.collection});
      jvmti_->SetTag(loaded.type, static_cast<jlong>(type.mirror));
    }
    unlisted_ = graph_.AddClass({.name = "(a class that was loading)", .described = true}).mirror;
  }

  // JVMTI does not report what a `Class` object's own fields hold. The local references made here
  // lead it there.
  void AddMirrorFields() {
    heap::ClassInfo& mirror_type = *graph_.Mirrored(Tag(errand_.class_class));
    Describe(mirror_type);
    mirror_type.described = true;
    JvmtiBuffer<jfieldID> ids(jvmti_);
    jvmti_->GetClassFields(errand_.class_class, ids.OutCount(), ids.Out());
    mirror_type.layout = 0;
    for (size_t i = 0; i < mirror_type.fields.size(); ++i) {
      heap::FieldInfo& field = mirror_type.fields[i];
      if (field.is_static || !classfile::IsReference(field.descriptor)) continue;
      field.slot += kFirstMirrorSlot;
      for (size_t type = 0; type < classes_.size(); ++type) {
        jobject target = jni_->GetObjectField(classes_[type], ids.Items()[i]);
        if (target != nullptr) graph_.AddReference(type + 1, field.slot, Tag(target));
      }
    }
  }

  jint CountFields(jclass type) const {
    JvmtiBuffer<jfieldID> ids(jvmti_);
    jvmti_->GetClassFields(type, ids.OutCount(), ids.Out());
    return static_cast<jint>(ids.Items().size());
  }

  // Returns how many fields those that are not yet `seen` declare.
  jint AddInterfaces(jclass type, std::vector<heap::Ref>& seen) {
    JvmtiBuffer<jclass> interfaces(jvmti_);
    jvmti_->GetImplementedInterfaces(type, interfaces.OutCount(), interfaces.Out());
    jint fields = 0;
    for (jclass next : interfaces.Items()) {
      if (const heap::Ref tag = Tag(next); std::ranges::count(seen, tag) == 0) {
        seen.push_back(tag);
        fields += CountFields(next) + AddInterfaces(next, seen);
      }
      jni_->DeleteLocalRef(next);
    }
    return fields;
  }

  // JVMTI numbers the fields of all a class's interfaces first, then its superclasses', then its
  // own.
  void Describe(heap::ClassInfo& type) {
    const LocalFrame frame(jni_, 1024);
    jclass own = classes_[type.mirror - 1];
    std::vector<heap::Ref> interfaces;
    type.layout = AddInterfaces(own, interfaces);
    uint32_t slot = 0;
    for (jclass next = jni_->GetSuperclass(own); next != nullptr;
         next = jni_->GetSuperclass(next)) {
      if (type.super == nullptr) type.super = graph_.Mirrored(Tag(next));
      type.layout += AddInterfaces(next, interfaces);
      slot += CountFields(next);
    }
    JvmtiBuffer<jfieldID> ids(jvmti_);
    jvmti_->GetClassFields(own, ids.OutCount(), ids.Out());
    for (jfieldID id : ids.Items()) {
      JvmtiBuffer<char> name(jvmti_);
      JvmtiBuffer<char> descriptor(jvmti_);
      jint modifiers = 0;
      jvmti_->GetFieldName(own, id, name.Out(), descriptor.Out(), nullptr);
      jvmti_->GetFieldModifiers(own, id, &modifiers);
      const bool is_static = (modifiers & kStaticModifier) != 0;
      type.fields.push_back({Kept(name.Text()), Kept(descriptor.Text()),
                             slot++ + (is_static ? type.layout : 0), is_static});
    }
  }

  jint Stop(Attempt::Ending ending) {
    ending_ = ending;
    return JVMTI_VISIT_ABORT;
  }

  static jint JNICALL OnReference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
                                  jlong type, jlong, jlong size, jlong* tag, jlong* referrer,
                                  jint length, void* self) {
    TaggedCount& count = *static_cast<TaggedCount*>(self);
    try {
      if (count.IsLate()) return count.Stop(Attempt::kTooLong);
      if (*tag == 0) *tag = static_cast<jlong>(count.graph_.AddObject());
      const bool listed = count.graph_.Mirrored(type) != nullptr;
      count.graph_.SetObject(*tag, listed ? type : count.unlisted_, size, std::max(length, 0));
      if (referrer == nullptr) {
        count.roots_.Add(kind, info, *tag);
      } else if (kind != JVMTI_HEAP_REFERENCE_CLASS) {
        count.graph_.AddReference(*referrer, SlotOf(kind, info), *tag);
      }
      return JVMTI_VISIT_OBJECTS;
    } catch (const std::bad_alloc&) {
      return count.Stop(Attempt::kFailed);
    }
  }

  static jint JNICALL OnNumber(jvmtiHeapReferenceKind, const jvmtiHeapReferenceInfo* info, jlong,
                               jlong* tag, jvalue value, jvmtiPrimitiveType type, void* self) {
    TaggedCount& count = *static_cast<TaggedCount*>(self);
    try {
      if (type == JVMTI_PRIMITIVE_TYPE_INT)
        count.graph_.AddNumber(*tag, info->field.index, value.i);
      if (type == JVMTI_PRIMITIVE_TYPE_LONG)
        count.graph_.AddNumber(*tag, info->field.index, value.j);
      return 0;
    } catch (const std::bad_alloc&) {
      return count.Stop(Attempt::kFailed);
    }
  }

  static uint32_t SlotOf(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info) {
    if (kind == JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT) return info->array.index;
    return kind == JVMTI_HEAP_REFERENCE_FIELD || kind == JVMTI_HEAP_REFERENCE_STATIC_FIELD
               ? info->field.index
               : heap::Graph::kImpliedSlot;
  }

  bool IsLate() {
    return ++reports_ % kReportsPerLookAtClock == 0 && errand_.longest_pause_nanos &&
           NowNanos() - started_ > *errand_.longest_pause_nanos;
  }

  jvmtiEnv* const jvmti_;
  JNIEnv* const jni_;
  const Errand& errand_;
  heap::Graph graph_{[this](heap::ClassInfo& type) { Describe(type); }};
  std::vector<jclass> classes_;  // By their mirror, less one.
  Roots roots_;
  std::deque<std::string> texts_;
  heap::Ref unlisted_ = 0;
  uint32_t reports_ = 0;
  int64_t started_ = 0;
  Attempt::Ending ending_ = Attempt::kCounted;
};

}  // namespace

Attempt CountByTags(JNIEnv* jni, const Errand& errand) {
  const TaggingEnvironment environment(jni);
  if (environment.get() == nullptr) return {};
  return TaggedCount(environment.get(), jni, errand).Run();
}

}  // namespace weft::agent
