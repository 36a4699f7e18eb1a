#include "report/html/shown_jvms.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace weft::html {
namespace {

std::string_view PackageWithDot(std::string_view name) {
  return name.substr(0, name.rfind('.') + 1);
}

}  // namespace

std::vector<ShownJvm> JvmsToShow(const Report& report) {
  constexpr size_t kMostJvms = 8;
  std::vector<ShownJvm> jvms;
  if (report.dumps) jvms.push_back({&report.dumps->series});
  for (auto capture = report.jvms.rbegin(); capture != report.jvms.rend(); ++capture)
    jvms.push_back({&*capture});
  for (ShownJvm& jvm : jvms) {
    if (jvms.size() > 1)
      jvm.name = absl::StrCat(jvm.capture->main, " (process ", jvm.capture->pid, ")");
    for (const Leak& leak : report.leaks) {
      if (leak.pid == jvm.capture->pid) jvm.leaks.push_back(&leak);
    }
  }
  std::ranges::stable_sort(jvms, {}, [&](const ShownJvm& jvm) {
    return jvm.leaks.empty() ? INT64_MAX : NumberOf(*jvm.leaks.front(), report);
  });
  jvms.resize(std::min(jvms.size(), kMostJvms));
  for (ShownJvm& jvm : jvms) {
    if (!jvm.capture->heap.snapshots.empty())
      jvm.heap = verdict::HeapOverTime(*jvm.capture, jvm.leaks);
  }
  return jvms;
}

Application::Application(const std::vector<ShownJvm>& jvms) {
  for (const ShownJvm& jvm : jvms) {
    const std::string_view main = jvm.capture->main;
    if (!jvm.capture->heap.origins.empty()) {
      ownerships_.emplace_back(*jvm.capture);
    } else if (!main.empty() && !main.ends_with(".jar")) {
      main_packages_.push_back(PackageWithDot(main.substr(main.rfind('/') + 1)));
    }
  }
}

bool Application::HasClass(std::string_view name) const {
  if (name.empty()) return false;
  return std::ranges::count(main_packages_, PackageWithDot(name)) > 0 ||
         std::ranges::any_of(ownerships_, [&](const verdict::Ownership& each) {
           return each.IsApplication(each.OfClass(name));
         });
}

bool Application::HasStep(std::string_view step) const {
  absl::ConsumePrefix(&step, kLocalVariableOf);
  return absl::StrContains(step, '.') && HasClass(step.substr(0, step.rfind('.')));
}

}  // namespace weft::html
