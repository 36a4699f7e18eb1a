// The lines that are named for a holder of which only its path and structure are known.

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "report/formats/data_report.h"
#include "report/merge/join.h"
#include "report/words/holder_facts.h"

namespace weft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Strings = std::vector<std::string>;
using enum FieldCallKind;

constexpr int64_t kEntries = 1000;

Holder HolderAt(Strings path, size_t holder, std::string type = "java.util.HashMap",
                std::vector<Held> held = {}) {
  return {.holder = path.at(holder),
          .path = path,
          .entries = kEntries,
          .structure = {.type = std::move(type), .held = std::move(held)}};
}

Held Each(std::string type, int depth = 1, int64_t objects = kEntries) {
  return {.depth = depth, .type = std::move(type), .objects = objects};
}

FieldCall Call(std::string field, FieldCallKind kind, int line, std::string receiver = "") {
  return {std::move(field), kind, {"a.B", "run", line}, std::move(receiver)};
}

FieldUse Add(std::string field, int line) {
  return {std::move(field), FieldUseKind::kAdd, "a.B", line, "run"};
}

Site Makes(std::string type, int line, SiteKind kind = SiteKind::kNew) {
  return {.method = "run", .line = line, .kind = kind, .type = std::move(type)};
}

Metadata WithSites(std::vector<Site> sites) { return {.classes = {{"a.B", "", "", sites}}}; }

Report Joined(const Holder& holder, const Metadata& metadata) {
  Report report{.holders = {holder}};
  JoinMetadata(metadata, report);
  return report;
}

Strings LinesOf(const Holder& holder, const Metadata& metadata) {
  Strings lines;
  for (const AddingLine& line : AddedAt(Joined(holder, metadata).holders.at(0)))
    lines.push_back(absl::StrCat(Name(line.evidence), " ", *line.place.line));
  return lines;
}

TEST(HolderLines, AddsComeFirstAndNoneIsFromAnotherFieldOrOneAbove) {
  Metadata metadata = WithSites({Makes("a.Item", 9)});
  metadata.field_uses = {Add("a.B.items", 5), Add("a.B.other", 6), Add("a.B.stores", 7)};
  metadata.field_calls = {Call("a.B.items", kLikelyAdd, 1), Call("a.B.items", kAddWithin, 2)};
  EXPECT_THAT(LinesOf(HolderAt({"a.B.stores", "a.B.items"}, 1, "", {Each("a.Item")}), metadata),
              ElementsAre("adds 5", "adds 2", "calls 1"));
}

TEST(HolderLines, ALineThatAlsoMakesTheEntriesLeadsAndAnInitialiserComesLast) {
  Metadata metadata = WithSites({Makes("java.lang.String", 3, SiteKind::kConcat)});
  metadata.field_calls = {{"a.B.meters", kLikelyAdd, {"a.B", "<clinit>", 1}},
                          Call("a.B.meters", kLikelyAdd, 2),
                          Call("a.B.meters", kPossibleAdd, 3)};
  EXPECT_THAT(LinesOf(HolderAt({"a.B.meters"}, 0, "", {Each("java.lang.String")}), metadata),
              ElementsAre("calls 3", "calls 2", "calls 1"));
}

TEST(HolderLines, TheApplicationsCallLeadsTheAddInsideAnAnalysedLibrary) {
  EXPECT_THAT(LinesOf(HolderAt({"a.B.meters", "lib.Registry.all"}, 0),
                      {.field_uses = {Add("lib.Registry.all", 70)},
                       .field_calls = {Call("a.B.meters", kPossibleAdd, 3)}}),
              ElementsAre("calls 3", "adds 70"));
}

TEST(HolderLines, TheJdksMethodCountsOnlyWhereTheHoldersFieldGivesNoLine) {
  const Holder holder = HolderAt({"a.B.failure", "java.lang.Throwable.suppressedExceptions"}, 0);
  Metadata metadata{.field_calls = {Call(holder.path[1], kLikelyAdd, 8)}};
  EXPECT_THAT(LinesOf(holder, metadata), ElementsAre("calls 8"));
  metadata.field_calls.push_back(Call("a.B.failure", kLikelyAdd, 4));
  EXPECT_THAT(LinesOf(holder, metadata), ElementsAre("calls 4"));
}

TEST(HolderLines, AThreadLocalsValueIsFilledByCallsOnItsType) {
  const Strings path = {"a running thread", "java.lang.Thread.threadLocals", "java.lang.Map.table",
                        "java.lang.Entry.value"};
  const Metadata metadata{.field_calls = {Call(path[2], kLikelyAdd, 1),
                                          Call(path[3], kLikelyAdd, 2, "java.util.List"),
                                          Call(path[3], kLikelyAdd, 3, "java.lang.StringBuilder")}};
  EXPECT_THAT(LinesOf(HolderAt(path, 1, "java.util.ArrayList"), metadata), ElementsAre("calls 2"));
  EXPECT_THAT(LinesOf(HolderAt(path, 1, "java.lang.StringBuilder"), metadata),
              ElementsAre("calls 3"));
  EXPECT_THAT(LinesOf(HolderAt(path, 1, "java.lang.Entry[]"), metadata), ElementsAre("calls 1"));
}

TEST(HolderLines, AFieldAroundALibrarysHolderCountsForACacheAndNotForAServer) {
  Metadata metadata = WithSites({});
  metadata.field_calls = {Call("a.B.outer", kLikelyAdd, 4)};
  EXPECT_THAT(
      LinesOf(HolderAt({"a.B.outer", "lib.cache.Front.back", "lib.cache.Back.map"}, 2), metadata),
      ElementsAre("calls 4"));
  EXPECT_THAT(
      LinesOf(HolderAt({"a.B.outer", "lib.Server.handler", "lib.session.Cache.map"}, 2), metadata),
      IsEmpty());
}

TEST(HolderLines, EntriesAreMadeWhereTheOutermostTellingTypeIs) {
  Site local = Makes("a.Handle", 5);
  local.escape = Escape::kNone;
  Site once = Makes("a.Handle", 6);
  once.method = "<clinit>";
  Metadata metadata = WithSites({Makes("a.Handle", 1), Makes("a.Part", 2), Makes("a.Rare", 3),
                                 Makes("java.lang.Runnable", 4, SiteKind::kLambda), local, once});
  metadata.classes.push_back({"a.C", "", "", {Makes("java.lang.Runnable", 7, SiteKind::kLambda)}});
  const auto lines = [&](const std::vector<Held>& held) {
    return LinesOf(HolderAt({"java.lang.ref.Finalizer.unfinalized"}, 0, "", held), metadata);
  };
  EXPECT_THAT(lines({Each("a.Rare", 1, 9), Each("a.Handle"), Each("a.Part", 2)}),
              ElementsAre("makes 1"));
  EXPECT_THAT(lines({Each("lib.Task"), Each("a.B$$Lambda", 2)}), ElementsAre("makes 4"));
  EXPECT_THAT(lines({Each("a.Part", 2, 50 * kEntries)}), IsEmpty());
}

TEST(HolderLines, CommonTypesAndManySitesNameNoLine) {
  for (const char* type : {"java.lang.String", "byte[]", "java.util.ArrayList", "java.lang.Long"}) {
    EXPECT_THAT(LinesOf(HolderAt({"lib.C.all"}, 0, "", {Each(type)}), WithSites({Makes(type, 1)})),
                IsEmpty());
  }
  std::vector<Site> many;
  for (int line = 1; line < 20; ++line) many.push_back(Makes("a.Item", line));
  EXPECT_THAT(LinesOf(HolderAt({"lib.C.all"}, 0, "", {Each("a.Item")}), WithSites(many)),
              IsEmpty());
}

TEST(HolderLines, AreWordedByTheirEvidence) {
  const Holder holder = HolderAt({"a.B.bus"}, 0, "", {Each("a.Item")});
  Metadata metadata = WithSites({Makes("a.Item", 9)});
  metadata.field_calls = {Call("a.B.bus", kRemove, 5), Call("a.B.other", kRemove, 6)};
  EXPECT_THAT(HolderFacts(Joined(holder, metadata).holders[0]),
              ElementsAre("Its entries are made at a.B:9, going by their type.",
                          "Code that can remove from it is at a.B:5."));
  metadata.field_calls = {Call("a.B.bus", kAdd, 1), Call("a.B.bus", kLikelyAdd, 2)};
  const Report report = Joined(holder, metadata);
  EXPECT_THAT(HolderFacts(report.holders[0]),
              ElementsAre("The holder is added to at a.B:1.",
                          "The holder is called at a.B:2, which may add to it.",
                          HasSubstr("does not say whether anything removes")));
  EXPECT_THAT(JsonReport(report), testing::ContainsRegex(R"("line": ?2, ?"evidence": ?"calls")"));
  EXPECT_THAT(HolderFacts(Joined(holder, {}).holders[0]), IsEmpty());
}

TEST(HolderLines, KeepTheAddsThatTheAgentFound) {
  Holder holder = HolderAt({"a.B.items"}, 0);
  holder.uses = {Add("a.B.items", 3), Add("a.B.items", 4)};
  EXPECT_THAT(LinesOf(holder, {.field_uses = {Add("a.B.items", 4)}}),
              ElementsAre("adds 3", "adds 4"));
}

TEST(HolderLines, GiveAPlaceOnlyToALeakThatHasNone) {
  const Leak leak{.holder = "a.B.items", .path = {"a.B.items"}};
  Report report{.leaks = {leak, leak}};
  report.leaks[1].place = {"a.B", "make", 9};
  JoinMetadata({.field_uses = {Add("a.B.items", 4)}}, report);
  EXPECT_EQ(report.leaks[0].place, (SitePlace{"a.B", "run", 4}));
  EXPECT_EQ(report.leaks[1].place->line, 9);
}

TEST(HolderLines, ALeakHasNoLineOfItsOwnIfSeveralAreAsLikely) {
  const auto place = [](bool in_entry, const Metadata& metadata) {
    Report report{
        .leaks = {{.holder = "a.B.ALL", .path = {"a.B.ALL"}, .structure = {.in_entry = in_entry}}}};
    JoinMetadata(metadata, report);
    return report.leaks[0].place.value_or(SitePlace()).line;
  };
  EXPECT_EQ(place(false, {.field_uses = {Add("a.B.ALL", 5), Add("a.B.ALL", 9)}}), std::nullopt);
  const Metadata shards = {
      .field_calls = {Call("a.B.ALL", kAdd, 5), Call("a.B.ALL", kAddWithin, 9)}};
  EXPECT_EQ(place(false, shards), 5);
  EXPECT_EQ(place(true, shards), 9);
}

TEST(HolderLines, AChainOrABufferIsFedByAssignment) {
  Holder chain = HolderAt({"a.B.head"}, 0, "a.Link");
  chain.structure.links = kEntries;
  EXPECT_THAT(LinesOf(chain, WithSites({Makes("a.Link", 5)})), ElementsAre("makes 5"));
  for (const std::string type : {"java.lang.String", "java.util.ArrayList"}) {
    Site stored = Makes(type, 7);
    stored.stored_in = "a.B.all";
    EXPECT_EQ(LinesOf(HolderAt({"a.B.all"}, 0, type), WithSites({stored, Makes(type, 9)})),
              type == "java.lang.String" ? Strings{"stores 7"} : Strings{});
  }
}

TEST(HolderLines, NoneIsFromAClassThatADumpLacksOrForTheJdksOwnExecutor) {
  constexpr char kQueue[] = "java.util.concurrent.ThreadPoolExecutor.workQueue";
  Report report{.holders = {HolderAt({"a.B.ALL"}, 0)},
                .dumps = HeapDumps{.loaded_classes = {"a.A"}}};
  JoinMetadata({.field_uses = {Add("a.B.ALL", 5)}}, report);
  EXPECT_THAT(AddedAt(report.holders[0]), IsEmpty());
  const Metadata submits = {.field_calls = {Call(kQueue, kLikelyAdd, 5)}};
  EXPECT_THAT(LinesOf(HolderAt({"java.lang.VirtualThread.UNPARKER", kQueue}, 0), submits),
              IsEmpty());
  EXPECT_THAT(LinesOf(HolderAt({kRunningThread, kQueue}, 0), submits), ElementsAre("calls 5"));
}

}  // namespace
}  // namespace weft
