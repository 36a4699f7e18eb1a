// Walks heaps that are built by hand.

#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>
#include <string>

#include "heap/class_names.h"
#include "heap/walk/graph.h"

namespace weft::heap {
namespace {

using testing::ElementsAre;

constexpr char kObject[] = "Ljava/lang/Object;";

// Each object takes 16 bytes. A field's slot is its place among those of its class, which is final.
class Heap {
 public:
  Heap() {
    Class("java/lang/Object", {});
    Class("java/lang/Class", {});
    Class("[Ljava/lang/Object;", {});
    Class("a/Item", {{"data", kObject}});
    Class("a/Link", {{"next", "La/Link;"}, {"item", kObject}});
    Class("a/Wrapper", {{"inner", "La/Handler;"}});
    Class("a/Map", {{"table", "[La/Map$Node;"}, {"size", "I"}, {"most", "I"}}).collection = true;
    Class("a/Map$Node", {{"value", kObject}, {"next", "La/Map$Node;"}});
    Class("[La/Map$Node;", {});
    const std::vector<FieldInfo> reference = {
        {"referent", kObject}, {"queue", kObject}, {"next", kObject}};
    Class("java/lang/ref/Reference", reference);
    Class("java/lang/ref/SoftReference", {}).super = classes_["java/lang/ref/Reference"];
    Class("java/lang/ref/FinalReference", {}).super = classes_["java/lang/ref/Reference"];
    Class("a/Main", {{"A", kObject, 0, true}, {"B", kObject, 0, true}});
    Class("java/lang/System", {{"props", kObject, 0, true}}).jdk = true;
    Class("a/Plugin", {{"STATE", kObject, 0, true}}).permanent = false;
    for (const auto& [name, type] : classes_)
      graph.SetObject(type->mirror, Mirror("java/lang/Class"), 16, 0);
  }

  Ref Mirror(const std::string& name) { return classes_.at(name)->mirror; }

  Ref New(const std::string& type, const std::vector<Ref>& references = {}) {
    const Ref object = graph.AddObject();
    graph.SetObject(object, Mirror(type), 16, type.starts_with('[') ? references.size() : 0);
    for (size_t slot = 0; slot < references.size(); ++slot) {
      if (references[slot] != 0) graph.AddReference(object, slot, references[slot]);
    }
    return object;
  }

  std::vector<Ref> Items(int count) {
    std::vector<Ref> items(count);
    for (Ref& item : items) item = New("a/Item");
    return items;
  }

  // Two entries to a bucket.
  Ref MapOf(const std::vector<Ref>& values, int claimed_size = -1) {
    std::vector<Ref> buckets(values.size() / 2);
    for (size_t i = 0; i < values.size(); ++i)
      buckets[i / 2] = New("a/Map$Node", {values[i], buckets[i / 2]});
    const Ref map = New("a/Map", {New("[La/Map$Node;", buckets)});
    graph.AddNumber(map, 1, claimed_size < 0 ? std::ssize(values) : claimed_size);
    return map;
  }

  void SetStatic(uint32_t slot, Ref target, const std::string& owner = "a/Main") {
    graph.AddReference(Mirror(owner), slot, target);
  }

  // By path, as `a.Main.A a.Item.data`. An element is `[]`.
  std::map<std::string, PathNode> Walk() {
    request.bounds = &bounds;
    result = graph.Walk(request).value();
    std::vector<std::string> paths;
    std::map<std::string, PathNode> nodes;
    for (const PathNode& node : result.census.nodes) {
      const PathStep& step = result.census.steps[node.step];
      const std::string name = step.kind == StepKind::kElement ? "[]" : step.name;
      paths.push_back(node.parent == 0 ? name : paths[node.parent] + " " + name);
      nodes[paths.back()] = node;
    }
    return nodes;
  }

  int64_t Counted(const std::string& name) const {
    const auto found = std::ranges::find(result.classes, name, &ClassCount::name);
    return found == result.classes.end() ? 0 : found->objects;
  }

  Graph graph{[](ClassInfo&) {}};
  WalkRequest request;
  BoundTable bounds;
  WalkResult result;

 private:
  ClassInfo& Class(const char* name, std::vector<FieldInfo> fields) {
    for (size_t slot = 0; slot < fields.size(); ++slot) fields[slot].slot = slot;
    ClassInfo* const super = classes_.empty() ? nullptr : classes_["java/lang/Object"];
    return *(classes_[name] = &graph.AddClass(
                 {.name = name, .permanent = true, .super = super, .fields = std::move(fields)}));
  }

  std::map<std::string, ClassInfo*> classes_;
};

TEST(Walker, FoldsACollectionsPartsIntoOneNode) {
  Heap heap;
  heap.SetStatic(0, heap.MapOf(heap.Items(3000)));
  auto nodes = heap.Walk();
  const PathNode& map = nodes.at("a.Main.A");
  EXPECT_EQ(std::tuple(map.structures, map.entries, map.slots, map.own_bytes, map.objects),
            std::tuple(1, 3000, 1500, 3002 * 16, 6002));
  EXPECT_EQ(heap.result.census.steps[map.via].name, "a.Map.table");
  const PathNode& values = nodes.at("a.Main.A a.Map$Node.value");
  EXPECT_EQ(values.structures, 3000);
  EXPECT_EQ(heap.result.census.types[values.type], "a.Item");
}

TEST(Walker, DistrustsASizeThatTheCollectionCouldNotHold) {
  Heap heap;
  heap.SetStatic(0, heap.MapOf(heap.Items(100), 1'000'000));
  EXPECT_EQ(heap.Walk().at("a.Main.A").entries, 100);
}

TEST(Walker, GivesAChainOneNodeHoweverItIsLinked) {
  Heap heap;
  Ref link = 0;
  Ref wrapper = 0;
  for (int i = 0; i < 100'000; ++i) {
    link = heap.New("a/Link", {link});
    wrapper = heap.New("a/Wrapper", {wrapper});
  }
  heap.SetStatic(0, link);
  heap.SetStatic(1, wrapper);
  auto nodes = heap.Walk();
  EXPECT_EQ(nodes.at("a.Main.A").entries, 100'000);
  EXPECT_EQ(nodes.at("a.Main.B a.Wrapper.inner a.Wrapper.inner").entries, 99'998);
  EXPECT_LT(nodes.size(), 10);
}

TEST(Walker, GivesWhatIsSharedToTheProgramThenTheJdkThenThreads) {
  Heap heap;
  const Ref first = heap.MapOf(heap.Items(500));
  const Ref second = heap.MapOf(heap.Items(500));
  const Ref thread = heap.New("a/Item", {second});
  heap.request.threads = {thread};
  heap.SetStatic(0, heap.New("[Ljava/lang/Object;", {first, second}), "java/lang/System");
  heap.SetStatic(0, heap.New("a/Item", {heap.New("a/Link", {0, first})}));
  heap.SetStatic(1, thread);
  auto nodes = heap.Walk();
  EXPECT_EQ(nodes.at("a.Main.A a.Item.data a.Link.item").entries, 500);
  EXPECT_EQ(nodes.at("java.lang.System.props []").entries, 500);
  EXPECT_FALSE(nodes.contains("a.Main.B"));
}

TEST(Walker, KnowsEntriesThatAnotherStructureHas) {
  Heap heap;
  const std::vector<Ref> items = heap.Items(500);
  heap.SetStatic(0, heap.MapOf(items));
  heap.SetStatic(1, heap.MapOf(items));
  auto nodes = heap.Walk();
  EXPECT_EQ(nodes.at("a.Main.A").shared, 0);
  EXPECT_EQ(nodes.at("a.Main.B").shared, 500);
}

TEST(Walker, FollowsSoftReferencesLastAndWeakOnesNever) {
  Heap heap;
  std::vector<Ref> references;
  const Ref kept = heap.New("a/Link");
  for (int i = 0; i < 400; ++i) {
    references.push_back(
        heap.New("java/lang/ref/Reference", {i < 300 ? heap.New("a/Item") : kept}));
    references.push_back(heap.New("java/lang/ref/SoftReference", {heap.New("a/Wrapper")}));
  }
  heap.SetStatic(0, heap.MapOf(references));
  heap.request.natives = {kept};
  auto nodes = heap.Walk();
  EXPECT_EQ(nodes.at("a.Main.A").doomed, 300);
  EXPECT_EQ(nodes.at("a soft reference").objects, 400);
  EXPECT_EQ(heap.Counted("a.Item"), 0);
}

TEST(Walker, CountsOnlyWhatAlreadyWaitsForItsFinalizer) {
  Heap heap;
  std::vector<Ref> finalizers;
  for (int i = 0; i < 400; ++i) {
    const Ref next = i < 100 ? heap.Mirror("a/Main") : 0;
    finalizers.push_back(heap.New("java/lang/ref/FinalReference", {heap.New("a/Item"), 0, next}));
  }
  heap.SetStatic(0, heap.MapOf(finalizers));
  EXPECT_EQ(heap.Walk().at("a.Main.A").doomed, 300);
  EXPECT_EQ(heap.Counted("a.Item"), 100);
}

TEST(Walker, HasTheStaticsOfAClassThatMayUnloadOnlyWhileItIsReached) {
  for (const bool reached : {false, true}) {
    Heap heap;
    heap.SetStatic(0, heap.MapOf(heap.Items(500)), "a/Plugin");
    if (reached) heap.SetStatic(0, heap.New("a/Plugin"));
    EXPECT_EQ(heap.Walk().contains("a.Plugin.STATE"), reached);
  }
}

TEST(Walker, PlacesSamplesAndSumsLimits) {
  Heap heap;
  const std::vector<Ref> items = heap.Items(500);
  const std::vector<Ref> maps = {heap.MapOf(items), heap.MapOf(heap.Items(500)), heap.MapOf({})};
  heap.graph.AddNumber(maps[0], 2, 700);
  heap.graph.AddNumber(maps[1], 2, 800);
  heap.SetStatic(0, heap.New("[Ljava/lang/Object;", maps));
  heap.bounds.Add({.owner = "a.Map", .limit_field = "most", .origin = "its most"});
  heap.bounds.Add({.owner = "a.Map", .limit_field = "missing"});
  heap.request.samples = {items[7], heap.New("a/Item"), 0};
  heap.Walk();
  const Census& census = heap.result.census;
  const auto in = [](auto node) { return testing::Field(&SamplePlace::node, node); };
  ASSERT_THAT(heap.result.samples, ElementsAre(in(testing::Gt(0)), in(0), in(0)));
  EXPECT_EQ(heap.result.samples[0].membership, Membership::kStructure);
  const PathNode& values = census.nodes[heap.result.samples[0].node];
  EXPECT_EQ(census.steps[values.step].name, "a.Map$Node.value");
  ASSERT_EQ(census.bounds.size(), 1);
  EXPECT_EQ(std::pair(census.bounds[0].node, census.bounds[0].limit),
            std::pair(values.parent, std::optional<int64_t>(1500)));
}

TEST(Walker, GivesUpWhenAsked) {
  Heap heap;
  heap.SetStatic(0, heap.MapOf(heap.Items(10'000)));
  heap.request.bounds = &heap.bounds;
  heap.request.give_up = [] { return true; };
  EXPECT_FALSE(heap.graph.Walk(heap.request).has_value());
}

TEST(Walker, CountsEachReachableObjectOfARandomHeapOnce) {
  const std::vector<std::string> types = {"a/Link", "a/Map$Node", "[Ljava/lang/Object;",
                                          "[La/Map$Node;"};
  for (int seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    Heap heap;
    const int count = 1 << (seed % 14 + 2);
    const Ref first = heap.graph.AddObject() + 1;
    std::vector<std::vector<Ref>> targets;
    for (int i = 0; i < count; ++i) {
      targets.push_back(
          {first + random() % count, random() % 3 == 0 ? 0 : first + random() % count});
      heap.New(types[random() % types.size()], targets.back());
    }
    heap.SetStatic(0, first);
    std::set<Ref> reached = {first};
    for (std::vector<Ref> open = {first}; !open.empty();) {
      const Ref object = open.back();
      open.pop_back();
      for (const Ref target : targets[object - first]) {
        if (target != 0 && reached.insert(target).second) open.push_back(target);
      }
    }
    EXPECT_EQ(heap.Walk().at("").objects - heap.Counted("java.lang.Class"), reached.size()) << seed;
  }
}

TEST(ClassNames, AreTheSameFromEitherRouteAndInEveryRun) {
  for (const char* name :
       {"a/B$$Lambda$12", "a/B$$Lambda$12/1534", "a/B$$Lambda+0x0007f", "a/B$$Lambda.0x0007f"}) {
    EXPECT_EQ(SpelledClass(name), "a.B$$Lambda");
    EXPECT_FALSE(UnloadsAlone(name));
  }
  EXPECT_EQ(SpelledClass("a/Script+0x0007f"), "a.Script");
  EXPECT_TRUE(UnloadsAlone("a/Script.0x0007f"));
  EXPECT_TRUE(UnloadsAlone("java/lang/invoke/LambdaForm$DMH"));
  EXPECT_FALSE(UnloadsAlone("java/lang/invoke/LambdaForm$Name"));
}

}  // namespace
}  // namespace weft::heap
