#include "heap/dominators/dominators.h"

#include <gmock/gmock.h>

#include <random>
#include <set>
#include <vector>

namespace weft::heap {
namespace {

// For each object from 1 on, those that it refers to.
using Edges = std::vector<std::vector<uint32_t>>;

// Each object is an array of 16 bytes and 8 for each reference.
void Fill(const Edges& edges, Scratch& scratch, Image& image) {
  Layout& layout = image.AddClass({.name = "[La;", .permanent = true});
  layout.kind = Layout::kObjectArray;
  layout.bytes = 16;
  layout.element_bytes = 8;
  ASSERT_TRUE(image.Begin(edges.size() - 1, scratch).ok());
  for (Ref object = 1; object < edges.size(); ++object)
    image.Reserve(object, 1 + edges[object].size());
  ASSERT_TRUE(image.MakeRoom(scratch).ok());
  for (Ref object = 1; object < edges.size(); ++object) {
    image.Record(object).front() = edges[object].size();
    std::ranges::copy(edges[object], image.Record(object).begin() + 1);
  }
}

// What object 0 leads to without the objects of `gone`. To reach one object of a group is to reach
// whatever its reachable objects lead to.
std::set<uint32_t> Reached(const Edges& edges, const std::vector<int>& groups, int gone,
                           const std::set<uint32_t>& reachable) {
  std::set<uint32_t> seen;
  std::vector<uint32_t> work = edges[0];
  while (!work.empty()) {
    const uint32_t object = work.back();
    work.pop_back();
    if (groups[object] == gone || !seen.insert(object).second) continue;
    work.insert(work.end(), edges[object].begin(), edges[object].end());
    for (const uint32_t other : reachable) {
      if (groups[object] != 0 && groups[other] == groups[object]) work.push_back(other);
    }
  }
  return seen;
}

TEST(Dominators, AGroupRetainsWhatIsUnreachableWithoutIt) {
  std::mt19937 random(13);
  for (int trial = 0; trial < 400; ++trial) {
    const uint32_t count = 2 + random() % 150;
    const int group_count = 1 + static_cast<int>(random() % 40);
    Edges edges(count);
    std::vector<int> groups(count);
    for (uint32_t object = 1; object < count; ++object) {
      // Mostly a tree with deep branches, and a few references anywhere.
      if (random() % 20 != 0) edges[object - 1 - random() % std::min(object, 4U)].push_back(object);
      if (random() % (2 + trial % 8) == 0)
        edges[random() % count].push_back(1 + random() % (count - 1));
    }
    for (int i = 0; i < group_count * (1 + trial % 2); ++i)
      groups[1 + random() % (count - 1)] = 1 + i % group_count;
    Scratch scratch(1 << 20);
    Image image;
    Fill(edges, scratch, image);
    Dominators tree = Dominators::For(image, scratch).value();
    for (int group = 1; group <= group_count; ++group) tree.AddGroup();
    for (uint32_t object = 1; object < count; ++object) {
      if (groups[object] != 0) tree.AddMember(Dominators::kRoots + groups[object], object);
    }
    for (const uint32_t root : edges[0]) tree.AddReference(Dominators::kRoots, root);
    tree.Solve();
    const std::set<uint32_t> reachable = Reached(edges, groups, -1, {});
    for (int group = 1; group <= group_count; ++group) {
      const std::set<uint32_t> without = Reached(edges, groups, group, reachable);
      int64_t freed = 0;
      for (const uint32_t object : reachable)
        freed += without.contains(object) ? 0 : image.Bytes(object);
      ASSERT_EQ(tree.RetainedBytes(Dominators::kRoots + group), freed) << trial << " " << group;
    }
  }
}

TEST(Dominators, FollowsALongChainBackwardsAndALongArray) {
  constexpr uint32_t kLinks = 300'000;
  Edges edges(kLinks + 1);
  for (uint32_t object = 2; object < kLinks; ++object) edges[object] = {object - 1};
  edges[kLinks].assign(1000, kLinks - 1);
  Scratch scratch(1 << 30);
  Image image;
  Fill(edges, scratch, image);
  Dominators tree = Dominators::For(image, scratch).value();
  const Dominators::Group head = tree.AddGroup();
  tree.AddMember(head, kLinks);
  tree.AddReference(Dominators::kRoots, kLinks);
  tree.Solve();
  EXPECT_EQ(tree.RetainedBytes(head), 16 * kLinks + 8 * (kLinks - 2) + 8000);
}

}  // namespace
}  // namespace weft::heap
