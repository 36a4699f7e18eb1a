#include "agent/session/agent.h"

#include <malloc.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "agent/jvm/jvm.h"
#include "agent/jvm/jvm_log.h"

namespace weft::agent {

Agent::Agent(const Host& jvm, JNIEnv* jni, Settings settings, Agent* earlier)
    : host(jvm),
      for_assertions(settings.for_assertions),
      config(std::move(settings.config)),
      weaving(host, jni, config, std::move(settings.scope), std::move(settings.metadata),
              earlier == nullptr ? nullptr : &earlier->weaving,
              [this](int entry, bool hooked) { resources.NoteRelease(entry, hooked); }),
      tracking(host, jni, config, weaving, earlier == nullptr ? nullptr : &earlier->tracking),
      resources(host.jvmti, jni, config, host.hotspot, weaving.callers, host.heap.MostBytes(jni)),
      censuses(jni,
               {host, config, tracking, weaving.code, deep_stacks, resources, !for_assertions}) {}

void Agent::Start(JNIEnv* jni) {
  jthread thread = nullptr;
  host.jvmti->GetCurrentThread(&thread);
  tracking.threads.Publish(jni, thread);
  deep_stacks.NoteOwn(tracking.threads.Current());
  weaving.Start(jni);
  if (std::string note = tracking.StartIndirect(jni); !note.empty())
    captures.AddNote(std::move(note));
  resources.Start();
  if (Records() && host.hotspot.known() && SilenceExhaustionLog(host.jvmti, jni))
    host.jvmti->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_RESOURCE_EXHAUSTED, nullptr);
  if (!host.hotspot.known()) {
    captures.AddNote(
        absl::StrCat("Weft knows the inside of JDKs up to ", kNewestKnownJava,
                     ", and uses only this one's supported interfaces: censuses are "
                     "slower, none is taken at an OutOfMemoryError, direct buffers and native "
                     "memory are not watched, and threads and descriptors have no lines."));
  }
  if (!housekeeper.Start(host.jvmti, jni,
                         [this](JNIEnv* own_jni) { return chores_.Do(own_jni); })) {
    Say("the agent's own thread could not start");
  }
}

void Agent::Detach(JNIEnv* jni) {
  detached_ = true;
  host.jvmti->SetEventNotificationMode(JVMTI_DISABLE, JVMTI_EVENT_RESOURCE_EXHAUSTED, nullptr);
  housekeeper.Stop();
  censuses.Stop(jni);
  tracking.sampler.Stop();
  weaving.class_loads.Restore(jni);
  tracking.Clear(jni);
  weaving.Clear(jni);
  malloc_trim(0);
}

}  // namespace weft::agent
