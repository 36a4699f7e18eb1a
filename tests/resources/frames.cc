// A JNI library, for JniUnfreed and Judged.

#include <dlfcn.h>
#include <fcntl.h>
#include <jni.h>
#include <malloc.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <thread>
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
  const struct mallinfo info = mallinfo();
  return jlong{info.uordblks} + info.hblkhd;
}

// Opens files, in a signal handler too, whatever that has interrupted.
JNIEXPORT jint JNICALL Java_Judged_openAmidSignals(JNIEnv*, jclass, jint times) {
  static std::atomic<int> handled = 0;
  std::signal(SIGUSR1, [](int) {
    close(open("/dev/null", O_RDONLY));
    ++handled;
  });
  std::atomic<bool> done = false;
  std::thread sender([&done, receiver = pthread_self()] {
    for (; !done; usleep(10)) pthread_kill(receiver, SIGUSR1);
  });
  for (int i = 0; i < times || handled == 0; ++i) close(open("/dev/null", O_RDONLY));
  done = true;
  sender.join();
  return handled;
}

// Returns what the plugin's own allocator has outstanding.
JNIEXPORT jint JNICALL Java_Judged_usePlugin(JNIEnv* jni, jclass, jstring file) {
  void* const plugin = dlopen(jni->GetStringUTFChars(file, nullptr), RTLD_LAZY | RTLD_DEEPBIND);
  void* const block = reinterpret_cast<void* (*)()>(dlsym(plugin, "Take"))();
  sleep(1);  // For Weft to find it.
  return reinterpret_cast<int (*)(void*)>(dlsym(plugin, "Drop"))(block);
}

}  // extern "C"
// NOLINTEND(performance-no-int-to-ptr, readability-identifier-naming)
