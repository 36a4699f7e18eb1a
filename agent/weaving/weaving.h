#ifndef WEFT_AGENT_WEAVING_WEAVING_H_
#define WEFT_AGENT_WEAVING_WEAVING_H_

#include <functional>
#include <memory>

#include "agent/code/code_facts.h"
#include "agent/guards/guards.h"
#include "agent/jvm/host.h"
#include "agent/sites/callers.h"
#include "agent/sites/site_table.h"
#include "agent/weaving/class_loads.h"
#include "agent/weaving/escape_facts.h"
#include "agent/weaving/late_escapes.h"
#include "capture/capture.h"

namespace weft::agent {

// The part of the agent that deals with the program's code: it weaves each class as it loads, and
// keeps what it has learnt from it.
struct Weaving {
  // Frames that `earlier` wove may still be running, so its ids keep their meaning.
  Weaving(const Host& host, JNIEnv* jni, const Config& config, Scope scope, Metadata metadata,
          Weaving* earlier, std::function<void(int, bool)> on_release);

  // Takes in the classes that loaded before the agent.
  void Start(JNIEnv* jni);
  // Call it often, from the agent's own thread.
  void Tick();
  // Once no probe runs any more.
  void Clear(JNIEnv* jni);
  // Adds the sites, the guards' results, and what they leave uncovered.
  void Fill(Capture& capture);

  const Host& host;
  const Config& config;
  const Scope scope;
  EscapeFacts facts;
  LateEscapes late_escapes{config};
  SiteTable sites;
  Callers callers{host.jvmti, sites, config.wrappers};
  const std::unique_ptr<Guards> guards;  // Null without rules.
  CodeFacts code;
  ClassLoads class_loads;

 private:
  AgentCoverage Coverage(const Capture& capture);
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_WEAVING_WEAVING_H_
