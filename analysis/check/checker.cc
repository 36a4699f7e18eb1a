#include "analysis/check/checker.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "analysis/check/leaks/searches.h"
#include "analysis/check/prover/prover.h"
#include "analysis/check/rules/rule_audit.h"
#include "analysis/check/symbolic/explorer.h"
#include "analysis/check/symbolic/refusals.h"
#include "analysis/progress.h"
#include "base/parallel_for.h"
#include "base/status_macros.h"

namespace weft::check {
namespace {

using classfile::ClassFile;
using guards::Rule;

struct Ranked {
  auto Identity() const {
    return std::tie(finding.violation.rule, finding.violation.place, finding.violation.message);
  }

  int rank = 0;
  Guard guard;
  MethodId method = kNone;
  Finding finding;
  bool from_constant = false;
  bool of_guarded_call = true;
};

// What one class gave.
struct Share {
  std::vector<Ranked> failures;
  std::vector<Skipped> skipped;
  std::vector<Proof> proofs;
  std::vector<Root> roots;
  int64_t checks = 0;
  int64_t safe = 0;
};

constexpr int kRepeatRank = 7;

// A failure that takes an exception comes after those of the next rank. Low rank is always last.
int RankOf(const Rule& rule, const Verdict& verdict) {
  constexpr std::array kByRule = {0, 2, 8};
  return kByRule[static_cast<size_t>(rule.rank)] + (verdict.exceptional ? 4 : 0) +
         (verdict.passes ? 1 : 0);
}

// Whether nothing that a run is blind to bears on a place: no caller's promise, no field's
// invariant, and no other method's result.
bool StandsAlone(const World& world, Place last) {
  if (!world.graph.CallersOf(last.method).empty() || !world.code[last.method].overrides.empty())
    return false;
  for (Place place = {last.method, 0}; place <= last; ++place.index) {
    const classfile::Opcode op = world.code.At(place).opcode;
    const Callee* callee = classfile::IsInvoke(op) ? world.graph.CalleeAt(place) : nullptr;
    if (op == classfile::kGetfield ||
        (op == classfile::kGetstatic && !IsJdk(world.code.MemberAt(place).owner)) ||
        (callee != nullptr && op != classfile::kInvokedynamic &&
         callee->home != Callee::Home::kJdk))
      return false;
  }
  return true;
}

class ClassChecker {
 public:
  ClassChecker(const World& world, const guards::Matcher& matcher, const RuleAudit& audit)
      : world_(world),
        code_(world.code),
        matcher_(matcher),
        audit_(audit),
        prover_(world, matcher),
        searches_(world) {}

  Share Check(const ClassInfo& owner) const {
    Share share;
    for (MethodId id = owner.first_method; id < owner.first_method + owner.file->methods.size();
         ++id) {
      if (!code_[id].code) continue;
      AddProofs(id, share);
      for (const Verdict& verdict : FailuresToRefuse(world_, id)) AddFailure(verdict, share);
      if (world_.graph.InterestOf(id).active.empty() || code_[id].Has(classfile::kAccBridge))
        continue;
      Explorer explorer(world_);
      const absl::StatusOr<std::vector<Verdict>> failures = explorer.FailuresOf(id);
      if (failures.ok()) {
        for (const Verdict& verdict : *failures) AddFailure(verdict, share);
      } else {
        Skip(id, failures.status().message(), share);
      }
    }
    AddLeaks(searches_.InClass(owner, share.roots), share);
    return share;
  }

  Share CheckProgram(std::span<const Root> roots) const {
    Share share;
    AddLeaks(searches_.InProgram(roots), share);
    return share;
  }

 private:
  void Skip(MethodId id, std::string_view reason, Share& share) const {
    share.skipped.push_back({classfile::JavaName(code_.OwnerOf(id).file->Name()),
                             classfile::ToUtf8(code_[id].name), std::string(reason)});
  }

  // The finding, with the method that the source has at `place`.
  Finding FindingAt(Place place, Violation violation) const {
    MethodId written = place.method;
    for (int depth = 0; depth < 16 && code_[written].name.starts_with("lambda$"); ++depth) {
      const std::vector<MethodId> makers = world_.graph.CallersOf(written);
      if (!makers.empty()) written = makers.front();
    }
    violation.place = PlaceOf(code_, place);
    violation.found = Violation::Found::kStatic;
    if (!violation.certain && violation.path.empty())
      violation.path.push_back({violation.place, "the call is reached"});
    return {std::move(violation), code_.OwnerOf(written).file, code_[written].name,
            code_[written].descriptor};
  }

  void AddLeaks(const Searched& searched, Share& share) const {
    for (const MethodId id : searched.skipped)
      Skip(id, "it is too complex to search for leaks", share);
    for (const auto& [id, leak] : searched.leaks) {
      const Rule& rule = world_.rules[id];
      Violation violation{.rule = rule.name, .message = leak.message, .certain = leak.path.empty()};
      for (const auto& [place, text] : leak.path)
        violation.path.push_back({PlaceOf(code_, place), text});
      share.failures.push_back({.rank = RankOf(rule, {.passes = !leak.path.empty()}),
                                .finding = FindingAt(leak.place, std::move(violation)),
                                .of_guarded_call = false});
    }
  }

  void AddProofs(MethodId id, Share& share) const {
    const std::set<Guard> proved = prover_.Prove(id);
    std::optional<RuleId> last;
    for (const auto& [rule, index] : proved) {
      if (std::exchange(last, rule) != rule) {
        share.proofs.push_back({classfile::ToUtf8(code_[id].name),
                                classfile::ToUtf8(code_[id].descriptor),
                                matcher_.fingerprint(rule)});
      }
      share.proofs.back().bcis.push_back(code_.At({id, index}).offset);
    }
    if (world_.graph.InterestOf(id).active.empty()) return;
    for (Place place = {id, 0}; place.index < code_[id].code->instructions.size(); ++place.index) {
      const Callee* callee =
          classfile::IsInvoke(code_.At(place).opcode) ? world_.graph.CalleeAt(place) : nullptr;
      std::set<RuleId> rules;
      for (const Match& match : callee == nullptr ? std::span<const Match>() : callee->matches) {
        const bool judged =
            match.Checks() || (match.event->creates && world_.rules.ending().Has(match.rule));
        if (!match.sure || !judged || !rules.insert(match.rule).second) continue;
        ++share.checks;
        share.safe += proved.contains({match.rule, place.index}) ? 1 : 0;
      }
    }
  }

  void AddFailure(const Verdict& verdict, Share& share) const {
    if (audit_.unsound.contains(verdict.check)) return;
    const Rule& rule = world_.rules[verdict.rule];
    Violation violation{.rule = rule.name,
                        .message = verdict.check->message,
                        .certain = !verdict.passes && !verdict.exceptional,
                        .path = Describe(verdict.path, code_, world_.rules)};
    share.failures.push_back(
        {RankOf(rule, verdict),
         {verdict.rule, verdict.place.index},
         verdict.place.method,
         FindingAt(verdict.place, std::move(violation)),
         !verdict.path.empty() && verdict.path.front().kind == Trail::Step::Kind::kValue});
    share.failures.back().finding.doubtful =
        rule.rank == Rule::Rank::kLow && !StandsAlone(world_, verdict.place);
  }

  const World& world_;
  const Codebase& code_;
  const guards::Matcher& matcher_;
  const RuleAudit& audit_;
  const Prover prover_;
  const Searches searches_;
};

// One constant can reach a dozen implementations of an interface, and would crowd out the rest.
void DemoteRepeats(std::vector<Ranked>& failures) {
  std::set<std::pair<std::string, SitePlace>> causes;
  for (Ranked& failure : failures) {
    const Violation& violation = failure.finding.violation;
    if (violation.path.empty() ||
        violation.path.front().place.class_name == violation.place.class_name)
      continue;
    if (failure.from_constant &&
        !causes.emplace(violation.rule, violation.path.front().place).second)
      failure.rank = std::max(failure.rank, kRepeatRank);
  }
}

// One place is reported once, with the most telling of its contexts.
void AddFindings(std::vector<Ranked> failures, Results& results) {
  std::ranges::stable_sort(failures, [](const Ranked& a, const Ranked& b) {
    return std::tuple_cat(a.Identity(), std::tuple(a.rank, a.finding.violation.path.size())) <
           std::tuple_cat(b.Identity(), std::tuple(b.rank, b.finding.violation.path.size()));
  });
  std::map<std::pair<MethodId, Guard>, bool> certain;
  for (const Ranked& failure : failures) {
    if (failure.of_guarded_call)
      certain[{failure.method, failure.guard}] |= failure.finding.violation.certain;
  }
  for (const auto& [guard, is_certain] : certain)
    ++(is_certain ? results.tally.certain : results.tally.possible);
  const auto same = [](const Ranked& a, const Ranked& b) { return a.Identity() == b.Identity(); };
  failures.erase(std::unique(failures.begin(), failures.end(), same), failures.end());
  DemoteRepeats(failures);
  std::ranges::stable_sort(failures, {}, &Ranked::rank);
  for (Ranked& failure : failures) results.findings.push_back(std::move(failure.finding));
}

}  // namespace

absl::StatusOr<Results> CheckClasses(std::span<const ClassFile* const> inputs,
                                     std::span<const ClassFile* const> libraries,
                                     const Config& config, const JdkReader& jdk) {
  Progress progress("classes checked", inputs.size());
  const Codebase code(inputs, libraries);
  Results results{.skipped = code.skipped()};
  WEFT_ASSIGN_OR_RETURN(RuleAudit audit, AuditRules(code, config.rules, jdk));
  results.notes = std::move(audit.notes);
  results.gaps = std::move(audit.gaps);
  std::vector<const Rule*> rules;
  for (const Rule& rule : config.rules) {
    rules.push_back(&rule);
    if (rule.only != Rule::Only::kRuntime)
      results.rules.push_back({rule.name, rule.origin, rule.reason, rule.fix});
  }
  const RuleBook book(std::move(rules), code.hierarchy());
  const CallGraph graph(code, book, config.models);
  const World world{code, book, graph};
  const guards::Matcher matcher(config.rules, config.wrappers);
  const ClassChecker checker(world, matcher, audit);

  std::vector<Share> shares(code.classes().size());
  ParallelFor(shares.size(), [&](size_t i) {
    if (!code.classes()[i].checked) return;
    shares[i] = checker.Check(code.classes()[i]);
    progress.Advance();
  });
  std::vector<Ranked> failures;
  absl::flat_hash_map<const ClassFile*, Share*> share_of;
  std::vector<Root> roots;
  int64_t checks = 0;
  for (size_t i = 0; i < shares.size(); ++i) {
    std::ranges::move(shares[i].failures, std::back_inserter(failures));
    std::ranges::move(shares[i].skipped, std::back_inserter(results.skipped));
    std::ranges::move(shares[i].roots, std::back_inserter(roots));
    share_of[code.classes()[i].file] = &shares[i];
    checks += shares[i].checks;
    results.tally.safe += shares[i].safe;
  }
  for (const ClassFile* file : inputs) {
    results.proofs.push_back(share_of.contains(file) ? std::move(share_of[file]->proofs)
                                                     : std::vector<Proof>());
  }
  Share whole = checker.CheckProgram(roots);
  std::ranges::move(whole.failures, std::back_inserter(failures));
  std::ranges::move(whole.skipped, std::back_inserter(results.skipped));
  AddFindings(std::move(failures), results);
  Tally& tally = results.tally;
  tally.unknown = std::max<int64_t>(0, checks - tally.safe - tally.certain - tally.possible);
  if (audit.decidable == 0) {
    results.gaps.emplace_back("No rule can be checked without running the program.");
  } else if (audit.decidable == audit.without_classes && checks == 0 && results.findings.empty()) {
    results.gaps.emplace_back("No rule describes a class that was given or is called.");
  }
  if (const std::set<std::string_view> missing = world.graph.MissingClasses(); !missing.empty()) {
    results.notes.push_back(
        absl::StrCat("Classes that are called but were not given: ", missing.size(), ", such as ",
                     classfile::JavaName(*missing.begin()),
                     ". What is passed to them is no longer followed. --classpath supplies them."));
  }
  return results;
}

}  // namespace weft::check
