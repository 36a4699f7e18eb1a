#include "analysis/check/symbolic/trail.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

using StepKind = Trail::Step::Kind;

std::string Simple(std::string_view type) {
  return classfile::ToUtf8(type.substr(type.rfind('/') + 1));
}

std::string CallAt(const Codebase& code, Place place) {
  const classfile::MemberRef callee = code.MemberAt(place);
  if (callee.name == guards::kConstructor) return "new " + Simple(callee.owner);
  return absl::StrCat(classfile::ToUtf8(callee.name), "()");
}

// Empty for a step that says nothing.
std::string TextOf(const Trail::Step& step, const Codebase& code, const RuleBook& rules) {
  switch (step.kind) {
    case StepKind::kBirth:
      return CallAt(code, step.place) + " makes the object";
    case StepKind::kSet:
      return absl::StrCat(CallAt(code, step.place), " sets ",
                          rules[step.rule].flags[step.detail].name,
                          step.value == Tri::kMaybe ? ""
                          : step.value == Tri::kYes ? " to true"
                                                    : " to false");
    case StepKind::kBranch: {
      const std::optional<int> line = PlaceOf(code, {step.place.method, step.detail}).line;
      return line == PlaceOf(code, step.place).line
                 ? ""
                 : absl::StrCat("goes on to line ", line.value_or(0));
    }
    case StepKind::kThrow: {
      const std::string what = step.text.empty() ? "an exception" : Simple(step.text);
      if (code.At(step.place).opcode == classfile::kAthrow) return "throws " + what;
      return absl::StrCat(CallAt(code, step.place), " throws ", what);
    }
    case StepKind::kEnter:
      return "calls " + CallAt(code, step.place);
    case StepKind::kValue:
      return step.text.empty()
                 ? "the value comes from here"
                 : absl::StrCat("the value \"", classfile::ToUtf8(step.text), "\" comes from here");
    case StepKind::kDrop:
      return "nothing uses the object after this";
  }
  return "";
}

}  // namespace

bool Trail::HasEventsSince(uint32_t last, uint32_t earlier) const {
  for (uint32_t at = last; at > earlier; at = steps_[at].before) {
    if (steps_[at].kind != StepKind::kBranch && steps_[at].kind != StepKind::kEnter) return true;
  }
  return false;
}

std::vector<Trail::Step> Trail::Of(uint32_t last, RuleId rule, Place subject,
                                   const std::vector<MethodId>& methods) const {
  constexpr int kMostBranches = 4;
  constexpr size_t kMostSteps = 12;
  std::vector<Step> steps;
  int branches = 0;
  for (uint32_t at = last; at != 0; at = steps_[at].before) {
    const Step& step = steps_[at];
    const bool ours = step.rule == rule && step.subject == subject;
    if (step.kind == StepKind::kBirth || step.kind == StepKind::kSet) {
      if (ours && (steps.size() < kMostSteps || step.kind == StepKind::kBirth))
        steps.push_back(step);
      if (ours && step.kind == StepKind::kBirth) break;
    } else if (steps.size() < kMostSteps && std::ranges::count(methods, step.place.method) > 0 &&
               (step.kind != StepKind::kBranch || ++branches <= kMostBranches)) {
      steps.push_back(step);
    }
  }
  std::ranges::reverse(steps);
  return steps;
}

std::vector<ViolationStep> Describe(const std::vector<Trail::Step>& steps, const Codebase& code,
                                    const RuleBook& rules) {
  std::vector<ViolationStep> path;
  for (const Trail::Step& step : steps) {
    ViolationStep next{PlaceOf(code, step.place), TextOf(step, code, rules)};
    const bool repeats =
        !path.empty() && path.back().place == next.place && path.back().text == next.text;
    if (!next.text.empty() && !repeats) path.push_back(std::move(next));
  }
  return path;
}

}  // namespace weft::check
