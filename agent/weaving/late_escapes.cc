#include "agent/weaving/late_escapes.h"

#include "weaver/site_escapes.h"

namespace weft::agent {
namespace {

constexpr size_t kWaitingBytes = 4 << 20;

}  // namespace

LateEscapes::LateEscapes(const Config& config)
    : backlog_([this, &config](const classfile::ClassFile& file, const void* known) {
        const WovenClass& woven = static_cast<const KnownClass*>(known)->woven;
        for (const auto& [id, escape] : EscapesOfSites(file, config.wrappers, woven, config.models))
          by_id_[id] = escape;
      }) {}

Escape LateEscapes::Of(const SiteRef& site) {
  if (!by_id_[site.site->id].load()) backlog_.Finish(site.owner);
  return by_id_[site.site->id].load().value_or(Escape::kUnknown);
}

void LateEscapes::MakeRoom() { backlog_.ReduceTo(kWaitingBytes); }

}  // namespace weft::agent
