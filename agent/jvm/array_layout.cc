#include "agent/jvm/array_layout.h"

#include <bit>

#include "agent/jvm/jvm.h"

namespace weft::agent {

ArrayLayout ArrayLayout::Measure(jvmtiEnv* jvmti, JNIEnv* jni) {
  const auto size_of = [&](jobject array) {
    jlong size = 0;
    jvmti->GetObjectSize(array, &size);
    jni->DeleteLocalRef(array);
    return static_cast<int>(size);
  };
  const int empty = size_of(jni->NewByteArray(0));
  int spilling = 1;
  while (empty > 0 && size_of(jni->NewByteArray(spilling)) == empty) ++spilling;
  constexpr int kReferences = 1024;
  const int references =
      size_of(jni->NewObjectArray(kReferences, jni->FindClass("java/lang/Object"), nullptr));
  return {empty - spilling + 1, size_of(jni->NewByteArray(spilling)) - empty,
          std::countr_zero(static_cast<unsigned>(references / kReferences))};
}

int ArrayLayout::ElementShift(std::string_view type) const {
  switch (type.size() < 2 ? 'L' : type[1]) {
    case 'B':
    case 'Z':
      return 0;
    case 'C':
    case 'S':
      return 1;
    case 'F':
    case 'I':
      return 2;
    case 'D':
    case 'J':
      return 3;
    default:
      return reference_shift;
  }
}

}  // namespace weft::agent
