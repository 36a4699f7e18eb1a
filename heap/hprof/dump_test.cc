#include "heap/hprof/dump.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>

#include "absl/strings/str_replace.h"
#include "base/testing/test_files.h"
#include "heap/hprof/testing/test_dump.h"

namespace weft::hprof {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using Id = TestDump::Id;

constexpr int64_t kKilobyte = 1016;

// A dump, read as far as its census.
class Read {
 public:
  explicit Read(std::string bytes, int64_t budget = 1 << 30, Dump::Options options = {})
      : bytes_(std::move(bytes)), scratch(budget) {
    auto opened = Dump::Open(MappedFile(bytes_), scratch, std::move(options));
    error = ErrorOf(opened);
    if (!opened.ok()) return;
    dump = *std::move(opened);
    survey = dump->Count({}).value();
  }

  // 0 if no node has the step.
  int64_t NodeOf(std::string_view step) const {
    const Census& census = dump->census();
    const auto found = std::ranges::find(census.nodes, step, [&](const PathNode& node) {
      return std::string_view(census.steps[node.step].name);
    });
    return found == census.nodes.end() ? 0 : found - census.nodes.begin();
  }
  const PathNode& At(std::string_view step) const { return dump->census().nodes[NodeOf(step)]; }
  heap::Retention Retained(std::string_view step) const {
    const std::vector<std::vector<int64_t>> structures = {{NodeOf(step)}};
    return dump->Retained(structures).value().front();
  }
  std::pair<int64_t, int64_t> Class(std::string_view name) const {
    const auto found = std::ranges::find(survey.classes, name, &ClassCount::name);
    return found == survey.classes.end() ? std::pair<int64_t, int64_t>()
                                         : std::pair(found->objects, found->bytes);
  }

 private:
  const std::string bytes_;

 public:
  Scratch scratch;
  std::string error;
  std::unique_ptr<Dump> dump;
  Survey survey;
};

// `a.B.ALL` is a list of a hundred arrays.
std::string WithAList(TestDump dump = TestDump()) {
  dump.AddClass({"a/B", 0, {}, {{"ALL", dump.ListOfKilobytes(100)}}});
  return dump.Finish();
}

constexpr int64_t kListBytes = 24 + 416 + 100 * kKilobyte;

TEST(Dump, ReadsACollectionAsOneStructure) {
  const Read read(WithAList());
  EXPECT_FALSE(read.dump->cut_short());
  EXPECT_EQ(read.At("a.B.ALL").entries, 100);
  EXPECT_EQ(read.At("a.B.ALL").own_bytes, 24 + 416);
  EXPECT_EQ(read.Retained("a.B.ALL").bytes, kListBytes);
  EXPECT_EQ(read.Class("byte[]"), std::pair(int64_t{100}, 100 * kKilobyte));
}

TEST(Dump, TakesIdsThatAreShortOrAreNoAddresses) {
  EXPECT_EQ(Read(WithAList(TestDump(8, 1))).Retained("a.B.ALL").bytes, kListBytes);
  EXPECT_EQ(Read(WithAList(TestDump(4))).Class("java.util.ArrayList").second, 16);
}

// The size of the only object of a class whose fields take 16 bytes, and how many objects are left
// in doubt. It is `extra` further from the next, and there may be garbage nine objects later.
std::pair<int64_t, int64_t> LoneObject(const std::string& name, int64_t extra, bool near_garbage) {
  TestDump dump;
  dump.AddClass({"jdk/internal/misc/Unsafe",
                 0,
                 {},
                 {{"int ARRAY_OBJECT_INDEX_SCALE", 4},
                  {"int ARRAY_BYTE_BASE_OFFSET", 16},
                  {"int ARRAY_LONG_BASE_OFFSET", 16}}});
  const Id common = dump.AddClass({"a/Common", 0, {"first", "second"}});
  const Id lone = dump.AddClass({absl::StrReplaceAll(name, {{".", "/"}}), 0, {"int state"}});
  Id address = 1 << 20;
  for (int i = -100; i <= 100; ++i) {
    dump.Instance(i == 0 ? lone : common, {}, address);
    address += (i == 0 ? 16 + extra : 24) + (i == 9 && near_garbage ? 7696 : 0);
  }
  const Read read(dump.Finish());
  return {read.Class(name).second, read.dump->sizes().unmeasured_objects};
}

TEST(Dump, TellsALoneObjectsPaddingFromGarbage) {
  constexpr char kPool[] = "java.util.concurrent.ForkJoinPool";
  for (const bool near_garbage : {false, true}) {
    SCOPED_TRACE(near_garbage);
    EXPECT_THAT(LoneObject(kPool, 256, near_garbage), Pair(16 + 256, 0));
    EXPECT_THAT(LoneObject(kPool, 392, near_garbage), Pair(16 + 392, 0));
    EXPECT_THAT(LoneObject(kPool, 128, near_garbage), Pair(16, 1));
    EXPECT_THAT(LoneObject(kPool, 320, near_garbage), Pair(16, 1));
  }
  EXPECT_THAT(LoneObject("java.lang.Other", 256, false), Pair(16 + 256, 0));
  EXPECT_THAT(LoneObject("java.lang.Other", 256, true), Pair(16, 1));
}

TEST(Dump, WorksInTemporaryFilesAndLeavesNone) {
  const std::string folder = TestPath("tmp/");
  const std::string before = TemporaryFolder();
  setenv("TMPDIR", folder.c_str(), 1);
  {
    const Read read(WithAList(), 0);
    EXPECT_EQ(read.Retained("a.B.ALL").bytes, kListBytes);
    EXPECT_GT(read.scratch.bytes_in_files(), 0);
    EXPECT_TRUE(std::filesystem::is_empty(folder));
  }
  setenv("TMPDIR", (folder + "missing").c_str(), 1);
  EXPECT_THAT(Read(WithAList(), 0).error, AllOf(HasSubstr("missing"), HasSubstr("set TMPDIR")));
  setenv("TMPDIR", before.c_str(), 1);
}

TEST(Dump, AStructureRetainsWhatWeakReferencesAndGarbageLeadToAndNotWhatItShares) {
  TestDump dump;
  TestDump::Ids items;
  while (items.size() < 100) items.push_back(dump.Bytes(1000));
  dump.Array(items);
  dump.AddClass({"a/B",
                 0,
                 {},
                 {{"ALL", dump.List(items)},
                  {"WATCH", dump.Weak(items.back())},
                  {"INDEX", dump.List({items.begin(), items.begin() + 40})}}});
  const Read read(dump.Finish());
  EXPECT_EQ(read.At("a.B.ALL").bytes, kListBytes);
  EXPECT_EQ(read.Retained("a.B.ALL").bytes, kListBytes - 40 * kKilobyte);
  EXPECT_EQ(read.Retained("a.B.ALL").shared_bytes, 40 * kKilobyte);
  EXPECT_EQ(read.Retained("a.B.ALL").sharer, read.NodeOf("a.B.INDEX"));
}

// As when the heap runs out while a collection grows.
TEST(Dump, AStructureRetainsItsEntriesWhileAFrameHasItsArray) {
  TestDump dump;
  const Id list = dump.ListOfKilobytes(100);
  dump.AddClass({"a/B", 0, {}, {{"ALL", list}}});
  dump.Thread("main", {{list - 64}});
  EXPECT_EQ(Read(dump.Finish()).Retained("a.B.ALL").bytes, kListBytes);
}

TEST(Dump, TellsAChainsLinksFromItsContentsWithoutTheirTypes) {
  TestDump dump;
  const Id type = dump.AddClass({"a/Link", 0, {"next", "value"}});
  Id head = 0;
  for (int i = 0; i < 50; ++i) head = dump.Instance(type, {head, dump.Bytes(1000)});
  dump.AddClass({"a/B", 0, {}, {{"HEAD", head}}});
  const Read read(dump.Finish());
  EXPECT_EQ(read.At("a.B.HEAD").entries, 50);
  EXPECT_EQ(read.At("a.Link.value").structures, 50);
}

TEST(Dump, CountsEveryEntryOfABucket) {
  TestDump dump;
  dump.AddClass({"a/CacheMap"});
  const Id entry = dump.AddClass({"a/CacheMap$Entry", 0, {"next", "value"}});
  TestDump::Ids buckets(20);
  for (size_t i = 0; i < 50; ++i)
    buckets[i % 20] = dump.Instance(entry, {buckets[i % 20], dump.Bytes(1000)});
  dump.AddClass({"a/B", 0, {}, {{"TABLE", dump.Array(buckets)}}});
  EXPECT_EQ(Read(dump.Finish()).At("a.B.TABLE").entries, 50);
}

TEST(Dump, FollowsSlotsPastTheTwelfth) {
  TestDump dump;
  std::vector<std::string> fields;
  for (char letter = 'a'; letter < 'u'; ++letter) fields.emplace_back(1, letter);
  TestDump::Ids values(fields.size());
  values[1] = dump.Bytes(5000);
  values[18] = dump.Bytes(7000);
  dump.AddClass(
      {"a/B", 0, {}, {{"ONE", dump.Instance(dump.AddClass({"a/Wide", 0, fields}), values)}}});
  const Read read(dump.Finish());
  EXPECT_EQ(read.At("a.Wide.b").bytes, 5016);
  EXPECT_EQ(read.At("a.Wide.s").bytes, 7016);
}

TEST(Dump, FindsTheValuesOfClassValuesWithoutTheirClasses) {
  TestDump dump;
  dump.Instance(dump.AddClass({"java/lang/ClassValue$ClassValueMap", 0, {"value"}}),
                {dump.ListOfKilobytes(100)});
  EXPECT_EQ(Read(dump.Finish()).Retained("java.lang.ClassValue$ClassValueMap.value").bytes,
            kListBytes);
}

TEST(Dump, AFrameKeepsWhatItPassesOn) {
  TestDump dump;
  const Id passed = dump.ListOfKilobytes(100);
  const Id shared = dump.Bytes(1000);
  dump.Thread("idle", {{shared}});
  dump.Thread("busy", {{passed, dump.Bytes(1000), shared}, {}, {passed}});
  const Read read(dump.Finish(), 1 << 30, {.thread_names = true});
  ASSERT_EQ(read.survey.threads.largest.size(), 2);
  const DumpedThread& busy = read.survey.threads.largest.front();
  EXPECT_EQ(busy.name, "busy");
  EXPECT_EQ(busy.retained_bytes, 24 + 16 + 24 + kListBytes + kKilobyte);
  EXPECT_THAT(busy.frames, ElementsAre(Field(&ThreadFrame::retained_bytes, kKilobyte),
                                       Field(&ThreadFrame::retained_bytes, 0),
                                       Field(&ThreadFrame::retained_bytes, kListBytes)));
  EXPECT_EQ(busy.frames[2].line, 12);
  EXPECT_THAT(busy.frames[2].keeps, ElementsAre("java.util.ArrayList"));
  EXPECT_EQ(read.At("a local variable of a.Worker.m2").entries, 100);
  EXPECT_EQ(Read(dump.Finish()).survey.threads.largest.front().name, std::nullopt);
}

struct Plugin {
  explicit Plugin(TestDump& dump)
      : loader(dump.Instance(dump.AddClass({"a/Loader"}))),
        object(dump.Instance(
            dump.AddClass({"p/Plugin", 0, {}, {{"DATA", dump.Bytes(1000)}}, loader}))) {}

  Id loader;
  Id object;
};

TEST(Dump, NamesALoaderThatOnlyAStrayReferenceKeeps) {
  TestDump dump;
  const Plugin owned(dump);
  const Plugin by_object(dump);
  const Plugin by_thread(dump);
  const Plugin unreachable(dump);
  dump.AddClass(
      {"a/B",
       0,
       {},
       {{"CURRENT", owned.loader}, {"IN_USE", owned.object}, {"LAST", by_object.object}}});
  dump.Thread("timer", {}, by_thread.loader);
  const Read read(dump.Finish());
  const auto is_kept_by = [&](std::string_view step) {
    return AllOf(Field(&StrayLoaders::node, read.NodeOf(step)), Field(&StrayLoaders::loaders, 1),
                 Field(&StrayLoaders::references, 1),
                 Field(&StrayLoaders::first_class, "p.Plugin"));
  };
  ASSERT_THAT(
      read.survey.stray_loaders,
      ElementsAre(is_kept_by("a.B.LAST"), is_kept_by("java.lang.Thread.contextClassLoader")));
  EXPECT_EQ(read.survey.stray_loaders[0].retained_bytes, 16 + 16 + 24 + kKilobyte);
}

TEST(Dump, ALoaderThatManyReferencesLeadToIsInUseUnlessReplaced) {
  TestDump dump;
  const Plugin application(dump);
  for (int i = 0; i < 8; ++i) dump.Thread("worker", {}, application.loader);
  EXPECT_THAT(Read(dump.Finish()).survey.stray_loaders, IsEmpty());
  dump.AddClass({"a/B", 0, {}, {{"REDEPLOYED", Plugin(dump).loader}}});
  EXPECT_EQ(Read(dump.Finish()).survey.stray_loaders.size(), 1);
}

TEST(Dump, EveryBeginningOfADumpGivesWhatItHasOrSaysWhereItEnds) {
  TestDump dump;
  const Id list = dump.NewId();
  dump.AddClass({"a/B", 0, {}, {{"ALL", list}}});
  const size_t first_object = dump.offset();
  dump.Array({dump.Bytes(8), dump.String("text"), dump.Bytes(24)}, 0, list);
  const std::string whole = dump.Finish();
  int64_t objects = 0;
  for (size_t length = 1; length < whole.size(); length += length < first_object ? 29 : 1) {
    const Read read(whole.substr(0, length));
    if (!read.error.empty()) {
      ASSERT_THAT(read.error, HasSubstr("cut short at offset " + std::to_string(length)));
      ASSERT_LT(length, first_object + 18);
      continue;
    }
    ASSERT_TRUE(read.dump->cut_short()) << length;
    const int64_t more = read.dump->census().nodes.front().objects;
    ASSERT_GE(more, std::exchange(objects, more)) << length;
  }
  EXPECT_EQ(objects, Read(whole).dump->census().nodes.front().objects);
}

TEST(Dump, CountsWhatHasLostItsHolder) {
  TestDump dump;
  dump.Thread("main", {{dump.ListOfKilobytes(100)}});
  std::string bytes = dump.Finish().substr(0, dump.offset());
  EXPECT_EQ(Read(bytes).Retained(kMissingHolder).bytes, kListBytes + 24 + 16 + 24);
  // A JVM before JDK 15 that is killed has not yet filled in the segment's length.
  bytes.replace(bytes.find(std::string("\x1C\0\0\0\0", 5)) + 5, 4, 4, '\0');
  EXPECT_EQ(Read(bytes).Class("byte[]").first, 101);
}

TEST(Dump, NamesTheOffsetOfDamage) {
  const auto error = [](const std::string& record, std::string_view cause) {
    TestDump dump;
    dump.Bytes(8);
    const size_t offset = dump.offset();
    dump.AddRaw(record);
    EXPECT_THAT(Read(dump.Finish()).error,
                AllOf(HasSubstr("damaged at offset " + std::to_string(offset)), HasSubstr(cause)));
  };
  const auto array = [](char id, char length, char type) {
    return std::string{kPrimitiveArray, 0, 0, 0, 0, 0, id, 0, 0, 0, 0, 0, 0, 0, 0, 0, length, type};
  };
  error("\x7F", "tag 0x7F");
  error(array(9, 0, 3), "unknown type");
  error(array(9, 100, kByte), "past the end");
  error(array(0, 0, kByte), "null");
  std::string whole = WithAList();
  EXPECT_THAT(Read("PK" + whole).error, HasSubstr("not a heap dump"));
  EXPECT_THAT(Read(std::string(whole).replace(17, 1, "3")).error, HasSubstr("hprof-conv"));
  EXPECT_THAT(Read(std::string(whole).replace(22, 1, "\5")).error, HasSubstr("offset 19"));
  EXPECT_THAT(Read(whole.replace(31, 1, "\x77")).error, HasSubstr("offset 31: no record"));
}

TEST(Dump, RefusesWhatNoHeapCouldBe) {
  TestDump twice;
  twice.Array({}, 0, twice.Bytes(8));
  EXPECT_THAT(Read(twice.Finish()).error, HasSubstr("another object's too"));
  TestDump cyclic;
  cyclic.AddClass({"a/B", cyclic.NewId() + 64});
  cyclic.Bytes(8);
  EXPECT_THAT(Read(cyclic.Finish()).error, HasSubstr("more superclasses"));
  TestDump misfit;
  misfit.Array({}, misfit.AddClass({"a/B"}));
  EXPECT_THAT(Read(misfit.Finish()).error, HasSubstr("does not fit its class"));
  TestDump sparse(8, uint64_t{1} << 30);
  for (int i = 0; i < 34'000; ++i) sparse.Bytes(0);
  EXPECT_THAT(Read(sparse.Finish()).error, HasSubstr("too far apart"));
}

TEST(Dump, CountsObjectsWhoseClassIsMissing) {
  TestDump dump;
  dump.Instance(dump.NewId());
  EXPECT_EQ(Read(dump.Finish()).survey.objects_of_unknown_classes, 1);
}

}  // namespace
}  // namespace weft::hprof
