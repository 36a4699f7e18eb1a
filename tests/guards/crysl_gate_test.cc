// What `--fail-on violation` makes of a CrySL rule that does not fit the program's classes.

#include "absl/strings/str_cat.h"
#include "classfile/testing/jdks.h"
#include "gtest/gtest.h"
#include "tests/guards/marks.h"

namespace weft::jvm {
namespace {

struct Gated {
  int status = 0;
  std::string text;  // Of both streams.
};

// Of `weft check` and of `weft run`, on a program that breaks no rule.
std::vector<Gated> GatesWith(std::string_view rule) {
  const std::string folder = classfile::NewFolder();
  classfile::RunTool("javac", {"-d", folder, classfile::WriteFile(folder + "/Door.java", R"(
      package shop; public class Door {
        void open(int width) {}
        public static void main(String[] a) { new Door().open(1); }})")});
  classfile::WriteFile(folder + "/a.crysl", rule);
  classfile::WriteFile(folder + "/b.crysl",
                       "SPEC shop.Door OBJECTS int n; EVENTS o: open(n); CONSTRAINTS n < 9;");
  const Words options = {"--spec", "a.crysl", "--spec", "b.crysl", "--fail-on", "violation"};
  std::vector<Gated> gates;
  for (Words command : {Words{"check", "shop"}, Words{"run", "--", HomeOf(HostJdk()) + "/bin/java",
                                                      "-cp", ".", "shop.Door"}}) {
    command.insert(command.begin() + 1, options.begin(), options.end());
    command.insert(command.begin(), PathOf("cli/weft"));
    Child child(command, folder);
    const int status = child.Wait();
    gates.push_back({status, child.out() + child.err()});
  }
  return gates;
}

// A note may be wrapped at any space.
void ExpectGates(std::string_view rule, int status, const std::string& word) {
  for (const Gated& gate : GatesWith(rule)) {
    EXPECT_EQ(gate.status, status) << rule << gate.text;
    EXPECT_THAT(gate.text, testing::HasSubstr(word)) << rule;
  }
}

TEST(CryslGate, ClosesOnAMissingMethod) {
  ExpectGates("SPEC shop.Door EVENTS o: opne(_);", 2, "\"opne\"");
}

TEST(CryslGate, ClosesOnAMissingClassOfALibraryInUse) {
  ExpectGates("SPEC shop.Doro EVENTS o: open(_);", 2, "shop.Doro");
}

TEST(CryslGate, OnlyNotesALibraryThatIsNotUsed) {
  ExpectGates("SPEC farm.Barn EVENTS o: open(_);", 0, "farm.Barn");
}

TEST(CryslGate, OnlyNotesAnOverloadBesideOneThatExists) {
  ExpectGates("SPEC shop.Door EVENTS o: open(_); p: open(_, _);", 0, "occurs");
}

TEST(CryslGate, NotesAClauseWithoutAMeaning) {
  ExpectGates("SPEC shop.Door EVENTS o: open(_); REQUIRES ready[];", 0, "ready[]");
}

TEST(CryslGate, TakesAStaticMethodThatReturnsNothingAsTheFirstCall) {
  ExpectGates("SPEC shop.Door EVENTS m: main(_); ORDER m ENSURES up[this];", 0, "violation");
}

}  // namespace
}  // namespace weft::jvm
