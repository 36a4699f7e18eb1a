#include "heap/hprof/layout/class_table.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "heap/class_names.h"
#include "heap/walk/shapes.h"

namespace weft::hprof {
namespace {

constexpr size_t kDeepestHierarchy = 1000;
// Each class counts with those that it inherits.
constexpr uint64_t kMostFields = 1 << 24;

constexpr std::string_view kArrayDescriptors = "[?[?[L[?[Z[C[F[D[B[S[I[J";
// A dump has no interfaces, so a collection is known by what its class or a superclass is called.
constexpr std::array<std::string_view, 9> kCollectionEndings = {
    "Collection", "CollectionView", "Deque", "Dictionary", "List", "Map", "Queue", "Set", "Vector"};

std::string_view DescriptorOf(uint8_t type) {
  return type == kObject ? "Ljava/lang/Object;" : kTypeLetters.substr(type, 1);
}

bool IsNamedAsCollection(std::string_view name) {
  return std::ranges::any_of(kCollectionEndings, [&](auto end) { return name.ends_with(end); });
}

}  // namespace

const heap::FieldInfo* FieldNamed(const heap::ClassInfo& type, std::string_view name) {
  for (const heap::ClassInfo* owner = &type; owner != nullptr; owner = owner->super) {
    const auto found = std::ranges::find(owner->fields, name, &heap::FieldInfo::name);
    if (found != owner->fields.end()) return &*found;
  }
  return nullptr;
}

uint32_t ClassTable::Add(std::string_view name, const ClassRecord* record) {
  const auto position = static_cast<uint32_t>(classes_.size());
  const bool boot = record == nullptr || record->loader == 0;
  classes_.push_back({record});
  heap::Layout& layout = image_->AddClass({.name = name, .jdk = boot, .permanent = boot});
  if (name.starts_with('['))
    layout.kind = name.size() == 2 ? heap::Layout::kPrimitiveArray : heap::Layout::kObjectArray;
  if (record != nullptr) by_id_[record->id] = position;
  if (boot) by_name_.try_emplace(name, position);
  return position;
}

uint32_t ClassTable::NamedOrAdded(std::string_view name) {
  const std::optional<uint32_t> position = Named(name);
  return position ? *position : Add(name, nullptr);
}

std::optional<uint32_t> ClassTable::Named(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<uint32_t> ClassTable::WithId(uint64_t id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<uint64_t> ClassTable::Static(std::string_view class_name,
                                           std::string_view field) const {
  const std::optional<uint32_t> position = Named(class_name);
  if (!position || classes_[*position].record == nullptr) return std::nullopt;
  for (const FieldRecord& each : classes_[*position].record->statics) {
    if (outline_->Text(each.name) == field) return each.value;
  }
  return std::nullopt;
}

void ClassTable::NoteLoaders() {
  constexpr std::string_view kLoaders = "jdk/internal/loader/ClassLoaders";
  const uint64_t platform =
      Static(kLoaders, "PLATFORM_LOADER")
          .value_or(Static("sun/misc/Launcher$ExtClassLoader", "instance").value_or(0));
  const uint64_t application = Static(kLoaders, "APP_LOADER").value_or(0);
  const uint64_t system = Static("java/lang/ClassLoader", "scl").value_or(0);
  for (heap::ClassInfo& type : image_->classes()) {
    const ClassRecord* const record = classes_[type.layout].record;
    if (record == nullptr) continue;
    type.jdk |= record->loader == platform;
    type.permanent = (type.jdk || record->loader == application || record->loader == system) &&
                     !heap::UnloadsAlone(type.name);
    const std::optional<uint32_t> super = WithId(record->super);
    if (super && !type.name.starts_with('[')) type.super = &image_->classes()[*super];
    image_->SetMirror(type, outline_->ids->Find(record->id));
  }
}

void ClassTable::LayOut(uint32_t position) {
  DumpedClass& dumped = classes_[position];
  heap::Layout& layout = image_->layouts()[position];
  heap::ClassInfo& type = *layout.info;
  if (layout.kind != heap::Layout::kInstance || dumped.record == nullptr) return;
  if (type.super != nullptr) {
    const ClassRecord* const record = dumped.record;
    dumped = classes_[type.super->layout];
    dumped.record = record;
    layout.numbers = image_->layouts()[type.super->layout].numbers;
  }
  type.collection =
      IsNamedAsCollection(type.name) || (type.super != nullptr && type.super->collection);
  const bool is_reference = type.name == "java/lang/ref/Reference";
  for (size_t i = dumped.record->fields.size(); i-- > 0;) {
    const FieldRecord& record = dumped.record->fields[i];
    dumped.value_bytes += outline_->bytes.SizeOf(record.type);
    heap::FieldInfo& field = type.fields.emplace_back(heap::FieldInfo{
        outline_->Text(record.name), DescriptorOf(record.type), dumped.value_bytes});
    if (heap::MayBeGauge(field)) layout.numbers.push_back(field.slot);
    if (record.type != kObject) continue;
    field.slot = dumped.references.size();
    const bool weak = is_reference && field.name == "referent";
    if (weak)
      std::tie(dumped.referent, dumped.referent_slot) = std::pair(dumped.value_bytes, field.slot);
    // The collector threads its own lists through `discovered`.
    dumped.references.push_back(
        weak || (is_reference && field.name == "discovered") ? 0 : dumped.value_bytes);
  }
  if (!fields_reversed_) std::ranges::reverse(type.fields);
  if (type.name == "java/lang/ref/FinalReference") {
    const heap::FieldInfo* const next = FieldNamed(type, "next");
    if (next != nullptr && classfile::IsReference(next->descriptor) && dumped.referent != 0) {
      dumped.next_slot = next->slot;
      dumped.finalizing = std::exchange(dumped.references[next->slot], 0);
    }
  }
  layout.has_referent = dumped.referent != 0;
  layout.tail = layout.numbers.size() + (layout.has_referent ? 1 : 0);
}

// A mirror has the slots of `Class`, of which a dump gives only the loader. Then come its statics,
// and then what it keeps without a field.
void ClassTable::LayOutMirror(uint32_t position) {
  DumpedClass& dumped = classes_[position];
  if (dumped.record == nullptr) return;
  heap::ClassInfo& type = image_->classes()[position];
  std::vector<uint64_t>& slots = dumped.mirror_slots;
  slots.assign(classes_[class_class_].references.size(), 0);
  std::vector<uint64_t> implied = {dumped.record->super, dumped.record->domain,
                                   dumped.record->signers};
  const heap::FieldInfo* const loader = FieldNamed(image_->classes()[class_class_], "classLoader");
  const bool has_field = loader != nullptr && !loader->is_static && loader->descriptor.size() > 1;
  (has_field ? slots[loader->slot] : implied.emplace_back()) = dumped.record->loader;
  const auto first_static = std::ssize(type.fields);
  uint32_t numbers = 0;
  for (const FieldRecord& record : dumped.record->statics) {
    const std::string_view name = outline_->Text(record.name);
    // The JVM's own, such as `<resolved_references>`.
    if (record.type == kObject && name.starts_with('<')) {
      implied.push_back(record.value);
      continue;
    }
    const auto slot = static_cast<uint32_t>(record.type == kObject ? slots.size() : ~numbers++);
    type.fields.push_back({name, DescriptorOf(record.type), slot, true});
    if (record.type == kObject) slots.push_back(record.value);
    if (record.type == kInt || record.type == kLong)
      image_->SetNumber(type.mirror, slot, static_cast<int64_t>(record.value));
  }
  if (fields_reversed_) std::reverse(type.fields.begin() + first_static, type.fields.end());
  image_->layouts()[position].first_implied = slots.size();
  std::ranges::copy_if(implied, std::back_inserter(slots), [](uint64_t id) { return id != 0; });
}

// A superclass goes first.
absl::Status ClassTable::LayOutAll() {
  std::vector<size_t> depths(classes_.size());
  uint64_t fields = 0;
  for (const heap::ClassInfo& type : image_->classes()) {
    const uint64_t offset = type.mirror == 0 ? 0 : classes_[type.layout].record->offset;
    for (const heap::ClassInfo* owner = &type; owner != nullptr; owner = owner->super) {
      const ClassRecord* const record = classes_[owner->layout].record;
      fields += record == nullptr ? 0 : record->fields.size();
      if (++depths[type.layout] > kDeepestHierarchy)
        return Damaged(offset, "the class has more superclasses than the limit of ",
                       kDeepestHierarchy);
    }
    if (fields > kMostFields)
      return Damaged(offset, "the classes have more fields than the limit of ", kMostFields);
  }
  std::vector<uint32_t> order(classes_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](uint32_t position) { return depths[position]; });
  for (const uint32_t position : order) LayOut(position);
  if (classes_[class_class_].references.size() * classes_.size() > kMostFields * 2)
    return Damaged(classes_[class_class_].record->offset, "java.lang.Class has too many fields");
  for (const uint32_t position : order) LayOutMirror(position);
  return absl::OkStatus();
}

absl::StatusOr<ClassTable> ClassTable::Make(const Outline& outline, heap::Image& image) {
  constexpr size_t kMostDumped = 1'000'000;
  static_assert(kMostDumped + kLong < heap::Image::kMostClasses);
  if (outline.classes.size() > kMostDumped)
    return absl::OutOfRangeError(
        absl::StrCat("it has more classes than the limit of ", kMostDumped));
  ClassTable table(outline, image);
  for (const ClassRecord& record : outline.classes) {
    const auto name = outline.class_names.find(record.id);
    if (name == outline.class_names.end() || outline.Text(name->second).empty())
      return Damaged(record.offset, "no record names the class");
    table.Add(outline.Text(name->second), &record);
  }
  for (uint8_t type = 0; type <= kLong; ++type) {
    if (IsPrimitive(type))
      table.primitive_arrays_[type] =
          table.NamedOrAdded(kArrayDescriptors.substr(type * size_t{2}, 2));
  }
  table.class_class_ = table.NamedOrAdded("java/lang/Class");
  table.unknown_ = table.Add("(unknown class)", nullptr);
  table.unknown_array_ = table.Add("[L(unknown class);", nullptr);
  // Up to JDK 20, a dump lists fields from the last to the first. A walk takes them as declared, so
  // that it gives what two of them share to the same one as a census does.
  const ClassRecord* const string = table[table.NamedOrAdded("java/lang/String")].record;
  table.fields_reversed_ = string != nullptr && string->fields.size() > 1 &&
                           outline.Text(string->fields.back().name) == "value";
  table.NoteLoaders();
  WEFT_RETURN_IF_ERROR(table.LayOutAll());
  return table;
}

}  // namespace weft::hprof
