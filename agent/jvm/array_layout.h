#ifndef WEFT_AGENT_JVM_ARRAY_LAYOUT_H_
#define WEFT_AGENT_JVM_ARRAY_LAYOUT_H_

#include <jvmti.h>

#include <cstdint>
#include <string_view>

namespace weft::agent {

// How large this JVM's arrays are, so that no probe has to ask it.
struct ArrayLayout {
  // From a few arrays, which covers every header format and alignment.
  static ArrayLayout Measure(jvmtiEnv* jvmti, JNIEnv* jni);

  // The base-2 logarithm of an element's size. `type` is an array's class constant.
  int ElementShift(std::string_view type) const;
  int64_t Bytes(int64_t length, int element_shift) const {
    return (header + (length << element_shift) + alignment - 1) & -int64_t{alignment};
  }

  int header = 0;
  int alignment = 0;
  int reference_shift = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_JVM_ARRAY_LAYOUT_H_
