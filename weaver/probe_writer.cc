#include "weaver/probe_writer.h"

#include <utility>

#include "classfile/descriptor.h"
#include "weaver/hooks.h"

namespace weft {

using classfile::kDup;

void ProbeWriter::Write(const PlannedSite& planned) {
  const WovenSite& site = planned.site;
  editor_.ReserveStack(3);
  switch (site.probe) {
    case Probe::kObject:
      for (const Construction& construction : planned.constructions) {
        WriteConstruction(construction, site.id);
      }
      if (site.kind == SiteKind::kNew) return;
      out_.Op(kDup);  // ..., object, object
      CallAfter(planned.index, hooks::kObject, site.id);
      return;
    case Probe::kArray:
      out_.Op(kDup);
      // The verifier takes the result of `clone` for an Object.
      if (site.kind == SiteKind::kClone) out_.CheckCast(site.type);
      out_.Op(kDup).Op(classfile::kArraylength);  // ..., array, array, length
      CallAfter(planned.index, hooks::kArray, site.id);
      return;
    case Probe::kMultiArray:
      out_.Op(kDup).PushInt(site.ids);  // ..., array, array, dimensions
      CallAfter(planned.index, hooks::kMultiArray, site.id);
      return;
    case Probe::kValue:
    case Probe::kResult:
      WriteResult(planned);
      return;
    case Probe::kConstructorReference:
      WriteConstructorReference(planned);
      return;
  }
}

void ProbeWriter::WriteConstruction(const Construction& construction, uint32_t id) {
  if (construction.left_on_stack) {
    out_.Op(kDup);
  } else {
    KeepReceiver(construction.call);
  }
  CallAfter(construction.call, hooks::kObject, id);
}

void ProbeWriter::WriteResult(const PlannedSite& planned) {
  const bool one_class = planned.site.probe == Probe::kValue;
  if (planned.passes_receiver) {
    KeepReceiver(planned.index);  // ..., receiver, result
    out_.Op(classfile::kDupX1);   // ..., result, receiver, result
    CallAfter(planned.index, one_class ? hooks::kValueOfReceiver : hooks::kResultOfReceiver,
              planned.site.id);
  } else {
    out_.Op(kDup);  // ..., result, result
    CallAfter(planned.index, one_class ? hooks::kValue : hooks::kResult, planned.site.id);
  }
}

void ProbeWriter::WriteConstructorReference(const PlannedSite& planned) {
  const uint16_t constant = code_.instructions[planned.index].operand;
  classfile::BootstrapMethod bootstrap = bootstraps_[pool_.BootstrapOf(constant)];
  bootstrap.handle = pool_.AddStaticMethodHandle(hooks::kConstructorReference);
  bootstrap.arguments.push_back(pool_.AddInteger(static_cast<int32_t>(planned.site.id)));
  bootstraps_.push_back(std::move(bootstrap));
  const classfile::MemberRef call = pool_.Member(constant);
  out_.InvokeDynamic(bootstraps_.size() - 1, call.name, call.descriptor);
  editor_.Replace(planned.index, out_.Take());
}

// ..., receiver, arguments  becomes  ..., receiver, receiver, arguments
void ProbeWriter::KeepReceiver(size_t call) {
  const std::string_view descriptor = pool_.Member(code_.instructions[call].operand).descriptor;
  const auto parameters = classfile::ParameterTypes(descriptor);
  uint32_t local = editor_.ReserveLocals(classfile::ShapeOf(descriptor).parameter_slots);
  for (size_t i = parameters.size(); i-- > 0;) {
    out_.Store(parameters[i], local);
    local += classfile::SlotsOf(parameters[i]);
  }
  out_.Op(kDup);
  for (const std::string_view type : parameters) {
    local -= classfile::SlotsOf(type);
    out_.Load(type, local);
  }
  editor_.InsertBefore(call, out_.Take());
}

void ProbeWriter::CallAfter(size_t index, const classfile::MemberRef& hook, uint32_t id) {
  out_.PushInt(static_cast<int32_t>(id)).Invoke(classfile::kInvokestatic, hook);
  editor_.InsertAfter(index, out_.Take());
  probed_.push_back(index);
}

}  // namespace weft
