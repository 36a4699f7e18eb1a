#ifndef WEFT_AGENT_CODE_CODE_FACTS_H_
#define WEFT_AGENT_CODE_CODE_FACTS_H_

#include <jni.h>

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "agent/code/backlog.h"
#include "capture/heap_series.h"
#include "classfile/class_file.h"
#include "heap/bound_table.h"
#include "specs/models/models.h"

namespace weft::agent {

// What the classes that load say about structures: where each came from, what bounds its
// collections, and which lines add to them.
class CodeFacts {
 public:
  CodeFacts(JNIEnv* jni, const Models& models);

  // For any class but the JDK's. `domain` is its protection domain, or null.
  void OnLoad(JNIEnv* jni, const classfile::ClassFile& file, jobject domain);
  // The part of that which needs no bytes. `name` is as in `a/B`.
  void NoteOrigin(JNIEnv* jni, std::string_view name, jobject domain);
  // Lists the package of this class, which has been noted, as the first that loaded.
  void PutFirst(std::string_view name);

  // Reads the code of those that have loaded. The next two do so too.
  void CatchUp() { unread_.ReduceTo(0); }

  // For one thread at a time. It stays as it is until the next call.
  const heap::BoundTable& Bounds();
  // Once `series` has its snapshots.
  void Fill(HeapSeries& series);

 private:
  void Read(const classfile::ClassFile& file);
  std::string LocationOf(JNIEnv* jni, jobject domain) const;

  const Models& models_;
  jfieldID code_source_ = nullptr;
  jfieldID location_ = nullptr;
  jfieldID path_ = nullptr;
  heap::BoundTable bounds_;

  std::mutex mutex_;
  std::set<Bound> new_bounds_;
  std::map<std::string, std::set<FieldUse>, std::less<>> adds_;  // By field.
  std::map<std::string, std::string, std::less<>> locations_;    // By package.
  std::vector<const std::string*> packages_;  // Its keys, in the order of loading.
  Backlog unread_{[this](const classfile::ClassFile& file, const void*) { Read(file); }};
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CODE_CODE_FACTS_H_
