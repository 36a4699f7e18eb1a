#include "analysis/sites/site_finder.h"

#include <algorithm>
#include <utility>

#include "classfile/descriptor.h"

namespace weft {
namespace {

using classfile::Instruction;
using classfile::MemberRef;

std::string_view ResultOf(const MemberRef& method) {
  return classfile::ShapeOf(method.descriptor).result;
}

}  // namespace

std::string_view BootstrapClassOf(const classfile::ClassFile& file, uint16_t constant) {
  const std::vector<classfile::BootstrapMethod> bootstraps = ReadBootstrapMethods(file);
  const size_t position = file.pool.BootstrapOf(constant);
  if (position >= bootstraps.size()) return {};
  return file.pool.MethodHandle(bootstraps[position].handle).member.owner;
}

SiteFinder::SiteFinder(const classfile::ClassFile& file, const WrapperTable& wrappers)
    : pool_(file.pool),
      wrappers_(wrappers),
      bootstraps_(ReadBootstrapMethods(file)),
      plain_calls_(file.pool.size()) {}

std::vector<CodeSite> SiteFinder::Find(const classfile::Code& code) {
  constructions_.reset();
  std::vector<CodeSite> sites;
  for (size_t position = 0; position < code.instructions.size(); ++position) {
    const Instruction& instruction = code.instructions[position];
    if (instruction.opcode < classfile::kInvokevirtual) continue;
    const auto index = static_cast<uint16_t>(position);
    const uint16_t operand = instruction.operand;
    switch (instruction.opcode) {
      case classfile::kNew:
        sites.push_back({index, SiteKind::kNew, std::string(pool_.ClassName(operand))});
        break;
      case classfile::kNewarray:
        sites.push_back(
            {index, SiteKind::kArray, std::string(classfile::PrimitiveArrayType(operand))});
        break;
      case classfile::kAnewarray:
        sites.push_back(
            {index, SiteKind::kArray, "[" + classfile::DescriptorOf(pool_.ClassName(operand))});
        break;
      case classfile::kMultianewarray:
        sites.push_back({index, SiteKind::kMultiArray, std::string(pool_.ClassName(operand))});
        break;
      case classfile::kInvokedynamic:
        AddDynamicCall(operand, {index}, sites);
        break;
      default:
        if (classfile::IsInvoke(instruction.opcode) && operand < plain_calls_.size() &&
            !plain_calls_[operand]) {
          AddCall(operand, {index}, sites);
        }
    }
  }
  MarkConcatenations(code, sites);
  return sites;
}

void SiteFinder::AddCall(uint16_t constant, CodeSite site, std::vector<CodeSite>& sites) {
  const MemberRef callee = pool_.Member(constant);
  if (callee.owner.starts_with('[') && callee.name == "clone") {
    site.kind = SiteKind::kClone;
    site.type = callee.owner;
  } else {
    if (pool_.SlotsOfCall(constant).gives_reference) {
      site.wrapper = wrappers_.FindCall(callee.owner, callee.name, callee.descriptor);
    }
    if (site.wrapper == nullptr) {
      plain_calls_[constant] = true;
      return;
    }
    site.kind = site.wrapper->kind;
    site.type = classfile::ClassNameOf(ResultOf(callee));
  }
  sites.push_back(std::move(site));
}

std::string_view SiteFinder::FactoryOf(const classfile::BootstrapMethod& bootstrap) const {
  return pool_.MethodHandle(bootstrap.handle).member.owner;
}

void SiteFinder::AddDynamicCall(uint16_t constant, CodeSite site,
                                std::vector<CodeSite>& sites) const {
  const size_t position = pool_.BootstrapOf(constant);
  const MemberRef call = pool_.Member(constant);
  if (position >= bootstraps_.size() || !classfile::IsReference(ResultOf(call))) return;
  const classfile::BootstrapMethod& bootstrap = bootstraps_[position];
  site.type = classfile::ClassNameOf(ResultOf(call));
  if (FactoryOf(bootstrap) == kConcatFactory) {
    site.kind = SiteKind::kConcat;
    sites.push_back(std::move(site));
  } else if (FactoryOf(bootstrap) == kLambdaFactory && bootstrap.arguments.size() >= 3) {
    site.kind = SiteKind::kLambda;
    if (!call.descriptor.starts_with("()")) sites.push_back(site);
    const classfile::MethodHandleRef body = pool_.MethodHandle(bootstrap.arguments[1]);
    if (body.kind == classfile::kRefNewInvokeSpecial) {
      site.type = body.member.owner;
      site.constructor_reference = true;
      sites.push_back(std::move(site));
    }
  }
}

void SiteFinder::MarkConcatenations(const classfile::Code& code, std::vector<CodeSite>& sites) {
  const auto is_builder_call = [](const CodeSite& site) {
    return site.wrapper != nullptr && IsStringBuilder(site.wrapper->owner);
  };
  // A compiler that uses the concatenation factory writes no chains: they are the author's own.
  const auto concatenates = [&](const auto& entry) { return FactoryOf(entry) == kConcatFactory; };
  if (std::ranges::none_of(sites, is_builder_call) ||
      std::ranges::any_of(bootstraps_, concatenates)) {
    return;
  }
  absl::StatusOr<Constructions> constructions = FindConstructions(code, pool_);
  if (!constructions.ok()) return;
  for (CodeSite& site : sites) {
    if (std::ranges::binary_search(constructions->chain_ends, site.index)) {
      site.kind = SiteKind::kConcat;
    }
  }
  constructions_ = *std::move(constructions);
}

}  // namespace weft
