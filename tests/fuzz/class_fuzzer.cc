// A class file through the reader, the analyses and the weaver, and as a spec class.

#include <cstdlib>

#include "analysis/holders/holder_code.h"
#include "specs/java/java_spec.h"
#include "specs/load/load_config.h"
#include "weaver/site_escapes.h"
#include "weaver/weaver.h"

namespace weft {
namespace {

class ByName : public guards::Hierarchy {
  bool IsJdk(std::string_view name) override { return name.starts_with("java"); }
  bool IsFinal(std::string_view) override { return false; }
  bool IsSubtype(std::string_view name, std::string_view supertype) override {
    return name == supertype || (supertype == "java/lang/Iterable" && name == "java/util/List");
  }
  bool IsOutOfScope(std::string_view name) override { return IsJdk(name); }
};

void Try(std::string_view bytes) {
  static const Config config = LoadConfig({.specs = {"jdk", "jdk-strict", "crypto"}}).value();
  static const guards::Matcher matcher(config.rules, config.wrappers);
  absl::StatusOr<classfile::ClassFile> file = classfile::ClassFile::Parse(bytes);
  if (!file.ok()) return;
  if (file->Write() != bytes) std::abort();
  ParseJavaSpecs({{"A", std::string(bytes)}}).IgnoreError();
  ReadHolderCode(*file);

  ByName hierarchy;
  guards::Routines routines({.rules = config.rules,
                             .force_inline = "LA;",
                             .hidden = "LB;",
                             .can_name = [](std::string_view) { return true; }});
  const guards::GuardOptions options{matcher, routines, hierarchy};
  ClassPlan plan = PlanClass(*file, config.wrappers, {.guards = &options});
  const WeaveResult woven = Weave(*std::move(file), std::move(plan), {.first_id = 1});
  EscapesOfSites(*classfile::ClassFile::Parse(bytes), config.wrappers, woven.woven);
  if (!woven.bytes.empty() && !classfile::ClassFile::Parse(woven.bytes).ok()) std::abort();
}

}  // namespace
}  // namespace weft

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  weft::Try({data, size});
  return 0;
}
