#include "agent/resources/hooks/sources.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/hash/hash.h"
#include "agent/jvm/method_ids.h"
#include "agent/resources/samples/gate.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

constexpr size_t kMostStacksCached = 2048;

// By `Channel`.
constexpr std::array kResourceOfChannel = {Resource::kNative,  Resource::kDirect,
                                           Resource::kDirect,  Resource::kDescriptors,
                                           Resource::kThreads, Resource::kClassLoaders};

bool Names(const ResourceEntry& entry, ResourceMethod::Role role, const MethodFacts& method) {
  return std::ranges::any_of(entry.methods, [&](const ResourceMethod& named) {
    return named.role == role && named.name == method.name && named.owner == method.class_name &&
           method.descriptor.starts_with(named.parameters);
  });
}

}  // namespace

uint64_t KnownSource::Identity(size_t depth) const {
  uint64_t identity = absl::HashOf(head.resource, head.kind, head.within);
  for (const Frame& frame : std::span(frames).first(std::min(depth, frames.size())))
    identity = absl::HashOf(identity, frame.method->class_name, frame.method->name, frame.line);
  return identity;
}

ResourceSource KnownSource::Spelled(size_t depth) const {
  ResourceSource source = head;
  for (const Frame& frame : std::span(frames).first(std::min(depth, frames.size())))
    source.frames.push_back(frame.Place());
  return source;
}

// The frames come from the innermost, so the first owner stands, and the last whole.
void Sources::Apply(int id, int channel, const Frame& frame, const std::string& class_name,
                    KnownSource& source) const {
  const ResourceEntry& entry = entries_[id];
  ResourceSource& head = source.head;
  const auto matches = [&](const SitePattern& pattern) {
    return pattern.Matches(class_name, frame.method->name, frame.line);
  };
  const bool same_resource = entry.resource == head.resource;
  source.excepted |= same_resource && std::ranges::any_of(entry.except, matches);
  if (channel == kFirstEntry + id) return;
  if (Names(entry, ResourceMethod::kAcquires, *frame.method) ||
      std::ranges::any_of(entry.stock, matches)) {
    head.within = entry.kind;
    head.capped |= same_resource && entry.capped;
  } else if (channel < kFirstEntry && source.owning_entry < 0 && head.within.empty() &&
             Names(entry, ResourceMethod::kOwns, *frame.method)) {
    (same_resource ? head.kind : head.within) = entry.kind;
    if (!same_resource) return;
    source.owning_entry = id;
    head.capped = entry.capped;
  }
}

KnownSource Sources::Describe(int channel, std::string_view kind, std::vector<Frame> frames) const {
  KnownSource source{.frames = std::move(frames)};
  if (channel < kFirstEntry) {
    source.head = {kResourceOfChannel[channel], std::string(kind)};
    source.head.mapped = channel == kMappings;
  } else {
    const ResourceEntry& entry = entries_[channel - kFirstEntry];
    source.head = {entry.resource, entry.kind, "", entry.capped, true};
  }
  for (const Frame& frame : source.frames) {
    const std::string class_name = classfile::JavaName(frame.method->class_name);
    for (int id = 0; id < std::ssize(entries_); ++id) Apply(id, channel, frame, class_name, source);
  }
  return source;
}

std::shared_ptr<const KnownSource> Sources::Current(JNIEnv* jni, int channel,
                                                    std::string_view kind) {
  std::array<jvmtiFrameInfo, kFrames> room;
  const std::span read = jni == nullptr ? std::span(room).first(0) : ReadFrames(jvmti_, 0, room);
  const uint64_t stack =
      absl::HashOf(channel, kind,
                   std::string_view(reinterpret_cast<const char*>(read.data()), read.size_bytes()));
  std::unique_lock lock(mutex_);
  if (const auto found = by_stack_.find(stack); found != by_stack_.end()) return found->second;
  lock.unlock();
  auto source =
      std::make_shared<const KnownSource>(Describe(channel, kind, callers_.Name(jni, read)));
  lock.lock();
  if (by_stack_.size() == kMostStacksCached) by_stack_.clear();
  return by_stack_[stack] = std::move(source);
}

}  // namespace weft::agent
