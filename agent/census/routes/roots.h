#ifndef WEFT_AGENT_CENSUS_ROUTES_ROOTS_H_
#define WEFT_AGENT_CENSUS_ROUTES_ROOTS_H_

#include <jvmti.h>

#include <cstdint>
#include <vector>

#include "heap/census.h"
#include "heap/walk/walk.h"

namespace weft::agent {

// An environment for one walk. Its tags go with it.
class TaggingEnvironment {
 public:
  explicit TaggingEnvironment(JNIEnv* jni);
  TaggingEnvironment(const TaggingEnvironment&) = delete;
  TaggingEnvironment& operator=(const TaggingEnvironment&) = delete;
  ~TaggingEnvironment();

  // Null if the JVM has none to give.
  jvmtiEnv* get() const { return jvmti_; }

 private:
  jvmtiEnv* jvmti_ = nullptr;
};

// Gathers the roots that JVMTI reports.
class Roots {
 public:
  void Add(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, heap::Ref object);

  // No method can be named during a pause, so its frames only have numbers.
  heap::WalkRequest TakeRequest();
  void NameFrames(jvmtiEnv* jvmti, JNIEnv* jni, Census& census) const;

 private:
  struct Local {
    heap::Ref object = 0;
    jmethodID method = nullptr;
    jlong thread = 0;
    jint depth = 0;  // From the top of the stack.
  };

  heap::WalkRequest request_;
  std::vector<Local> locals_;
  std::vector<jmethodID> methods_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_ROUTES_ROOTS_H_
