#include "weaver/site_escapes.h"

#include "analysis/escape/escape.h"
#include "analysis/sites/site_finder.h"

namespace weft {

std::vector<std::pair<uint32_t, Escape>> EscapesOfSites(const classfile::ClassFile& file,
                                                        const WrapperTable& wrappers,
                                                        const WovenClass& woven,
                                                        const Models& models) {
  const EscapeAnalysis analysis({&file}, models);
  SiteFinder finder(file, wrappers);
  std::vector<std::pair<uint32_t, Escape>> escapes;
  for (const WovenMethod& method : woven.methods) {
    // What an initialiser allocates is seldom busy, and its code is often the class's longest.
    if (method.name == "<clinit>" || method.sites.empty()) continue;
    const classfile::Member& member = file.methods[method.position];
    const auto read = classfile::Code::Of(file, member);
    if (!read.ok() || !read->has_value()) continue;
    const classfile::Code& code = **read;
    auto probed = method.sites.begin();
    for (const CodeSite& site : finder.Find(code)) {
      if (probed == method.sites.end()) break;
      if (probed->bci == code.instructions[site.index].offset &&
          site.constructor_reference == (probed->probe == Probe::kConstructorReference))
        escapes.emplace_back((probed++)->id, analysis.FateOf({&file, &member}, code, site).escape);
    }
  }
  return escapes;
}

}  // namespace weft
