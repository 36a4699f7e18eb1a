// Sound native code that holds many local references while it allocates and loads classes.

#include <jni.h>

#include <initializer_list>

extern "C" JNIEXPORT void JNICALL Java_ManyReferences_hold(JNIEnv* jni, jclass /*type*/) {
  constexpr jint kArrays = 200;
  if (jni->EnsureLocalCapacity(kArrays + 2) != JNI_OK) return;
  for (jint i = 0; i < kArrays; ++i) jni->NewByteArray(100'000);
  for (const char* name : {"ManyReferences$Late", "java/util/concurrent/ThreadPoolExecutor"})
    jni->FindClass(name);
  jni->NewLongArray(1 << 28);
  jni->ExceptionClear();
}
