#ifndef WEFT_ANALYSIS_SITES_SITE_FINDER_H_
#define WEFT_ANALYSIS_SITES_SITE_FINDER_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/sites/constructions.h"
#include "classfile/bootstrap_methods.h"
#include "classfile/class_file.h"
#include "classfile/code.h"
#include "specs/site_kind.h"
#include "specs/wrappers/wrapper_table.h"

namespace weft {

inline constexpr std::string_view kLambdaFactory = "java/lang/invoke/LambdaMetafactory";
inline constexpr std::string_view kConcatFactory = "java/lang/invoke/StringConcatFactory";

// The class whose method links the call site at `constant`.
std::string_view BootstrapClassOf(const classfile::ClassFile& file, uint16_t constant);

// An instruction that creates objects.
struct CodeSite {
  uint16_t index = 0;  // Its position in the code.
  SiteKind kind = SiteKind::kNew;
  std::string type;  // As a class constant: `a/B`, `[I`. For a call, what it is declared to return.
  const Wrapper* wrapper = nullptr;  // The entry that made a call a site.
  // `Foo::new`: the objects are made later, by calls to what the instruction returns.
  bool constructor_reference = false;
};

// Decides which instructions of one class are sites. The analyser and the weaver share it.
class SiteFinder {
 public:
  SiteFinder(const classfile::ClassFile& file, const WrapperTable& wrappers);

  // In the order of the code.
  std::vector<CodeSite> Find(const classfile::Code& code);
  // Those of the code last given to `Find`, if it had to work them out.
  std::optional<Constructions> TakeConstructions() { return std::exchange(constructions_, {}); }

  const std::vector<classfile::BootstrapMethod>& bootstraps() const { return bootstraps_; }

 private:
  void AddCall(uint16_t constant, CodeSite site, std::vector<CodeSite>& sites);
  void AddDynamicCall(uint16_t constant, CodeSite site, std::vector<CodeSite>& sites) const;
  void MarkConcatenations(const classfile::Code& code, std::vector<CodeSite>& sites);
  std::string_view FactoryOf(const classfile::BootstrapMethod& bootstrap) const;

  const classfile::ConstantPool& pool_;
  const WrapperTable& wrappers_;
  std::vector<classfile::BootstrapMethod> bootstraps_;
  std::vector<bool> plain_calls_;  // By constant: already found not to be in the table.
  std::optional<Constructions> constructions_;
};

}  // namespace weft

#endif  // WEFT_ANALYSIS_SITES_SITE_FINDER_H_
