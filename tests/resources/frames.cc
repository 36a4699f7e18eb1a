// A JNI library, for JniUnfreed and Judged.

#include <jni.h>
#include <malloc.h>

#include <cstdlib>
#include <cstring>
#include <vector>

// NOLINTBEGIN(performance-no-int-to-ptr, readability-identifier-naming)
extern "C" {

JNIEXPORT jlong JNICALL Java_JniUnfreed_decode(JNIEnv*, jclass, jint size) {
  return reinterpret_cast<jlong>(new std::vector<char>(size, 1));
}

JNIEXPORT void JNICALL Java_JniUnfreed_release(JNIEnv*, jclass, jlong frame) {
  delete reinterpret_cast<std::vector<char>*>(frame);
}

// It allocates inside a critical region, as compressors do, and then moves the block.
JNIEXPORT jlong JNICALL Java_Judged_copy(JNIEnv* jni, jclass, jbyteArray array) {
  const size_t size = jni->GetArrayLength(array);
  void* const bytes = jni->GetPrimitiveArrayCritical(array, nullptr);
  void* const block = std::realloc(std::malloc(1), size);
  std::memcpy(block, bytes, size);
  jni->ReleasePrimitiveArrayCritical(array, bytes, JNI_ABORT);
  return reinterpret_cast<jlong>(block);
}

JNIEXPORT jlong JNICALL Java_Judged_mallocBytes(JNIEnv*, jclass) {
  const struct mallinfo2 info = mallinfo2();
  return static_cast<jlong>(info.uordblks + info.hblkhd);
}

}  // extern "C"
// NOLINTEND(performance-no-int-to-ptr, readability-identifier-naming)
