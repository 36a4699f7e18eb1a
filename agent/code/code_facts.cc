#include "agent/code/code_facts.h"

#include <algorithm>
#include <span>
#include <utility>

#include "agent/jvm/jvm.h"
#include "analysis/holders/holder_code.h"
#include "classfile/descriptor.h"
#include "specs/bounds/library_bounds.h"

namespace weft::agent {
namespace {

// A program may make classes without end.
constexpr size_t kMostFacts = 1 << 15;
// The snapshots that a verdict may be drawn from.
constexpr size_t kLatestSnapshots = 3;

jfieldID FindField(JNIEnv* jni, const char* owner, const char* name, const char* descriptor) {
  const LocalFrame frame(jni);
  jclass type = jni->FindClass(owner);
  if (Threw(jni)) return nullptr;
  jfieldID field = jni->GetFieldID(type, name, descriptor);
  return Threw(jni) ? nullptr : field;
}

}  // namespace

CodeFacts::CodeFacts(JNIEnv* jni, const Models& models)
    : models_(models),
      code_source_(FindField(jni, "java/security/ProtectionDomain", "codesource",
                             "Ljava/security/CodeSource;")),
      location_(FindField(jni, "java/security/CodeSource", "location", "Ljava/net/URL;")),
      path_(FindField(jni, "java/net/URL", "path", "Ljava/lang/String;")) {}

// Only the path: the rest of an address may hold a password.
std::string CodeFacts::LocationOf(JNIEnv* jni, jobject domain) const {
  const LocalFrame frame(jni);
  jobject object = domain;
  for (jfieldID field : {code_source_, location_, path_}) {
    if (object == nullptr || field == nullptr) return "";
    object = jni->GetObjectField(object, field);
  }
  const std::string path = classfile::ToUtf8(TextOf(jni, static_cast<jstring>(object)));
  // That of a `jar:` address is another address.
  const size_t host = path.find("://");
  return host == path.npos ? path : path.substr(std::min(path.find('/', host + 3), path.size()));
}

void CodeFacts::OnLoad(JNIEnv* jni, const classfile::ClassFile& file, jobject domain) {
  NoteOrigin(jni, file.Name(), domain);
  unread_.Add(file.bytes);
}

void CodeFacts::Read(const classfile::ClassFile& file) {
  HolderCode code = ReadHolderCode(file, models_);
  const std::lock_guard lock(mutex_);
  for (Bound& bound : code.bounds) {
    if (new_bounds_.size() < kMostFacts) new_bounds_.insert(std::move(bound));
  }
  for (FieldUse& add : code.adds) {
    if (adds_.size() < kMostFacts) adds_[add.field].insert(add);
  }
}

void CodeFacts::NoteOrigin(JNIEnv* jni, std::string_view name, jobject domain) {
  const std::string package = classfile::JavaName(classfile::PackageOf(name));
  std::unique_lock lock(mutex_);
  if (locations_.size() == kMostFacts) return;
  const auto [known, added] = locations_.try_emplace(package);
  if (added) packages_.push_back(&known->first);
  if (!known->second.empty()) return;
  lock.unlock();
  std::string location = LocationOf(jni, domain);
  lock.lock();
  if (!location.empty()) known->second = std::move(location);
}

void CodeFacts::PutFirst(std::string_view name) {
  const std::string package = classfile::JavaName(classfile::PackageOf(name));
  const std::lock_guard lock(mutex_);
  std::ranges::stable_partition(packages_,
                                [&](const std::string* each) { return *each == package; });
}

const heap::BoundTable& CodeFacts::Bounds() {
  CatchUp();
  if (bounds_.empty()) {
    for (const Bound& bound : LibraryBounds()) bounds_.Add(bound);
  }
  const std::lock_guard lock(mutex_);
  for (const Bound& bound : std::exchange(new_bounds_, {})) {
    if (bounds_.size() < kMostFacts) bounds_.Add(bound);
  }
  return bounds_;
}

void CodeFacts::Fill(HeapSeries& series) {
  CatchUp();
  std::set<std::string_view> fields;
  for (const Snapshot& snapshot :
       std::span(series.snapshots).last(std::min(kLatestSnapshots, series.snapshots.size()))) {
    for (const PathStep& step : snapshot.census.steps) fields.insert(step.name);
  }
  const std::lock_guard lock(mutex_);
  for (const std::string_view field : fields) {
    if (const auto found = adds_.find(field); found != adds_.end())
      series.adds.insert(series.adds.end(), found->second.begin(), found->second.end());
  }
  std::map<std::string_view, std::vector<std::string>> packages;
  for (const std::string* package : packages_) packages[locations_[*package]].push_back(*package);
  for (auto& [location, names] : packages) {
    series.origins.push_back({std::string(location), std::move(names)});
  }
}

}  // namespace weft::agent
