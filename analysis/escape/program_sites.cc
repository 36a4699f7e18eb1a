#include "analysis/escape/program_sites.h"

#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "analysis/sites/site_finder.h"
#include "classfile/code.h"
#include "classfile/descriptor.h"

namespace weft {

ClassSites DescribeClass(const classfile::ClassFile& file, const WrapperTable& wrappers,
                         const EscapeAnalysis& escapes, std::vector<Skipped>& skipped) {
  using classfile::ToUtf8;
  ClassSites described{classfile::JavaName(file.Name()), classfile::HashOf(file.bytes),
                       ToUtf8(file.SourceFile())};
  SiteFinder finder(file, wrappers);
  absl::InlinedVector<Site, 64> sites;  // So that `described` takes no more room than it needs.
  for (const classfile::Member& method : file.methods) {
    const std::string_view name = file.pool.Utf8(method.name);
    const absl::StatusOr<std::optional<classfile::Code>> decoded =
        classfile::Code::Of(file, method);
    if (!decoded.ok()) {
      skipped.push_back({described.name, ToUtf8(name), std::string(decoded.status().message())});
      continue;
    }
    const std::optional<classfile::Code>& code = *decoded;
    if (!code) continue;
    for (const CodeSite& site : finder.Find(*code)) {
      const uint16_t bci = code->instructions[site.index].offset;
      Fate fate = escapes.FateOf({&file, &method}, *code, site);
      sites.push_back({ToUtf8(name), ToUtf8(file.pool.Utf8(method.descriptor)), bci,
                       code->LineAt(bci, file), site.kind, classfile::JavaName(site.type),
                       fate.escape, std::move(fate.stored_in)});
    }
  }
  described.sites.assign(std::move_iterator(sites.begin()), std::move_iterator(sites.end()));
  return described;
}

}  // namespace weft
