#include "weaver/probe_writer.h"

#include <utility>

#include "classfile/descriptor.h"
#include "weaver/classes/hooks.h"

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
      return;  // The weaver relinks it.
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
    out_.Load(type, local).Clear(type, local);
  }
  editor_.InsertBefore(call, out_.Take());
}

void ProbeWriter::CallAfter(size_t index, const classfile::MemberRef& hook, uint32_t id) {
  out_.PushInt(static_cast<int32_t>(id));
  uint16_t& constant = hooks_[&hook];
  if (constant == 0) constant = pool_.AddMethod(hook);
  out_.Invoke(classfile::kInvokestatic, constant);
  editor_.InsertAfter(index, out_.Take());
  probed_.push_back(index);
}

}  // namespace weft
