// Opens reports in headless Chromium, and uses them as a reader would.

#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/testing/test_files.h"
#include "capture/file/capture_reader.h"
#include "report/html/html_report.h"
#include "report/merge/join.h"
#include "report/merge/merge.h"
#include "report/source/source_text.h"
#include "verdict/dumps.h"
#include "verdict/testing/test_runs.h"

namespace weft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Capture Sample() { return ReadCapture("capture/testdata/version1.json").value(); }

constexpr char kMarkup[] = "</script><img src=x><!--@STYLES@";

// `a.Main.ALL` gains 10,000 items, which `a.Main:4` has a library make. `a.Main.FIXED` is level.
Capture Leaking(const std::string& name = "ALL") {
  const std::vector<SitePlace> frames = {{"lib.Items", "make", 1}, {"lib.Items", "c", 2},
                                         {"lib.Items", "b", 3},    {"lib.Items", "a", 4},
                                         {"a.Main", name, 4},      {"a.Main", "main", 9}};
  Capture capture = verdict::Generate([&](verdict::Scene& scene, double share) {
    scene.Feed(scene.List(0, "a.Main." + name, 10'000 * share) + 1, frames);
    scene.List(0, "a.Main.FIXED", 5000);
  });
  capture.rows = {{.class_name = "lib.Items",
                   .method = "make",
                   .line = 1,
                   .type = "a.Item",
                   .allocated = 20'000,
                   .allocated_bytes = 20'000'000,
                   .live = 10'000,
                   .live_bytes = 10'000'000},
                  {.class_name = "a.Main",
                   .method = name,
                   .line = 5,
                   .type = name,
                   .allocated = 60'000,
                   .allocated_bytes = 60'000'000,
                   .live = 1,
                   .live_bytes = 1000,
                   .estimated = true,
                   .live_error = 90'000,
                   .live_bytes_error = 90'000'000}};
  capture.profile = {
      {{frames.front(), SiteKind::kNew, "a.Item"}}, frames, {{0, 2, 1, {0, 1, 2, 3, 4, 5}}}};
  return capture;
}

Report WithSource(const Capture& capture, std::string_view fourth_line) {
  Report report = MergeCaptures({capture}).value();
  const std::string file = WriteTestFile(
      "a/Main.java",
      absl::StrCat("package a;\n\nclass Main {\n  ", fourth_line, "\n  int next;\n}\n"));
  EXPECT_TRUE(AddSourceText({file}, report).ok());
  return report;
}

// Runs `steps` in the page, in a narrow window, and returns what they passed to `see`.
std::vector<std::string> Seen(const Report& report, std::string_view steps) {
  const std::string folder = testing::TempDir();
  std::ofstream(folder + "/page.html") << HtmlReport(report) << R"(<script>{
    const seen = [];
    const see = value => seen.push(value);
    const all = selector => [...document.querySelectorAll(selector)];
    const text = selector => all(selector)[0].textContent;
    const press = label => all('button').find(each => each.textContent === label).click();
    const texts = selector => all(selector).map(each => each.textContent);
    const type = (words, section = '#sites') => {
      all(`${section} input`)[0].value = words;
      all(`${section} input`)[0].dispatchEvent(new Event('input'));
    };
    const hit = (selector, ...keys) => {
      for (const key of keys) all(selector)[0].dispatchEvent(new KeyboardEvent('keydown', {key}));
    };
    try {)" << steps << R"(} catch (error) { see(error); }
    document.documentElement.innerHTML = '<xmp></xmp>';
    all('xmp')[0].append(['', ...seen, ''].join('|'));
  }</script>)";
  // Chromium's sandbox needs namespaces that a test's own sandbox, or root, does not give it.
  const std::string command = absl::StrCat(
      "cd '", folder, "' && HOME=$PWD TMPDIR=/tmp chromium --headless --no-sandbox --disable-gpu ",
      "--disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' ",
      "--window-size=500,800 --dump-dom \"file://$PWD/page.html\" > dom.txt 2> log.txt");
  EXPECT_EQ(std::system(command.c_str()), 0) << "tools/setup test installs Chromium";
  std::ostringstream dom;
  dom << std::ifstream(folder + "/dom.txt").rdbuf();
  const std::vector<std::string> parts = absl::StrSplit(dom.str(), '|');
  if (parts.size() < 2) return {};
  return {parts.begin() + 1, parts.end() - 1};
}

TEST(HtmlReport, ShowsAHeapDumpAndKeepsTextAsText) {
  const std::string markup = "</script><img src=x>";
  Snapshot snapshot;
  verdict::Scene(snapshot).List(0, markup, 4);
  Report report = {.holders = {{.holder = markup, .retained_bytes = 2048, .entries = 7}},
                   .classes = {{"a.Big", 1, 2000}, {markup, 2, 48}},
                   .not_judged = {"it is one dump"},
                   .dumps = HeapDumps{
                       .files = {{.path = markup}},
                       .series = {.heap = {.snapshots = {snapshot}}},
                       .reachable_bytes = 4096,
                       .threads = {{"a.Worker", markup, 100, {{"a.B", "run", 12, 100, {markup}}}}},
                       .stray_loaders = {{.type = "a.Loader", .loaders = 1, .holder = markup}}}};
  report.dumps->threads.resize(200);
  EXPECT_THAT(Seen(report, R"(
      see(all('section').map(each => each.id));
      see(texts('#threads > details > summary').slice(10));
      see(text('h1'));
      see(text('#loaders h3'));
      see(text('#threads summary'));
      see(text('#threads li'));
      see(texts('#heap .cell')[1]);
      press('Objects');
      see(texts('#classes td')[2]);
      see(all('img').length);)"),
              ElementsAre("answer,heap,holders,loaders,threads,classes,run", "190 more threads",
                          HasSubstr("holder is " + markup + ": 2.0 KiB, 50%"),
                          HasSubstr("kept by " + markup), HasSubstr(markup),
                          "a.B.run:12 keeps 100 B: " + markup, HasSubstr(markup), markup, "0"));
}

TEST(HtmlReport, DrawsTheLeaksShareOfEachHeapDumpAndWhatGrewSinceTheFirst) {
  Capture series = {.main = "a.Main", .reason = kHeapDump};
  for (const int64_t minute : {0, 1, 2}) {
    const Progress at = {minute * 60'000, minute * 60'000};
    verdict::Scene scene(series.heap.snapshots.emplace_back(kHeapDump, at));
    scene.List(0, "a.Main.ALL", 5000 * (minute + 1));
    scene.List(0, "a.Main.FIXED", 5000);
  }
  const Report report = {.leaks = verdict::JudgeDumps(series).leaks,
                         .judged = true,
                         .dumps = HeapDumps{.files = {{}}, .series = series}};
  EXPECT_THAT(
      Seen(report, R"(
      see(text('#timeline .legend'));
      hit('.timeline', 'Home');
      see(text('#timeline .legend'));
      see(text('.timeline').includes('limit'));
      see(text('#heap .leaking'));
      see(all('#heap .leaking')[0].style.getPropertyValue('--growth'));)"),
      ElementsAre("At 2 minLeak 1 14.4 MiBThe rest 4.8 MiB", "At 0 sLeak 1 4.8 MiBThe rest 4.8 MiB",
                  "false", "leak 1Main.ALL 14.4 MiB", "67%"));
}

TEST(HtmlReport, HasEverySectionAndKeepsTextAsText) {
  const std::string markup = kMarkup;
  Capture capture = Sample();
  capture.main = capture.rows[0].type = capture.leak_search->suspects[0].path[0] = markup;
  Report report = MergeCaptures({capture}).value();
  const Site idle = {.line = 70, .type = "a.Idle", .source = SourceSpan{"C.java", 1, markup}};
  JoinMetadata({.classes = {{.name = "a.C", .sites = {idle}}}}, report);
  EXPECT_THAT(
      Seen(report, R"(
      see(text('.overall'));
      see(text('article p'));
      hit('.timeline', 'Home');
      see(text('#timeline .legend'));
      all('#sites details')[0].dispatchEvent(new Event('toggle'));
      see(texts('#sites details title'));
      press('a.B:49');
      see(text('.detail title'));
      see(text('#idle code'));
      see(text('#run'));
      see(all('img').length);)"),
      ElementsAre("1 leak found.", HasSubstr("held by " + markup), "At 0.9 sNot yet freed 7.8 KiB",
                  "200 born in generations 0 to 1,200 born in generation 2",
                  "100 born in generation 2", markup, HasSubstr("No guards were run"), "0"));
}

TEST(HtmlReport, ShowsViolationsAsTextAndNoMemoryWithoutTracking) {
  const std::string markup = "</script><img src=x>";
  Capture capture = ReadCapture("capture/testdata/guards.json").value();
  capture.guards.violations[0].message = capture.guards.rules[0].fix = markup;
  EXPECT_THAT(Seen(MergeCaptures({capture}).value(), R"(
      see(all('section').map(each => each.id));
      see(text('h1'));
      see(text('article h3'));
      see(text('article'));
      see(all('img').length);)"),
              ElementsAre("answer,violations,run", "2 violations found.",
                          "1. a.B:60 breaks channel: " + markup, HasSubstr("Fix: " + markup), "0"));
}

TEST(HtmlReport, LeadsWithTheAnswerExactFiguresAndTheLeaksShare) {
  EXPECT_THAT(Seen(MergeCaptures({Leaking()}).value(), R"(
      see(text('h1'));
      see(texts('.figures b'));
      see(text('#answer').includes('±'));
      see(text('#timeline .legend'));
      hit('.timeline', 'Home', 'ArrowRight');
      see(text('#timeline .legend'));
      see(text('.timeline p'));)"),
              ElementsAre(StartsWith("Main:4 leaks Item objects"), "9.6 MiB,~9 min,14.4 MiB",
                          "false", "At 10 sLeak 1 9.6 MiBThe rest 4.8 MiB",
                          "At 0.5 sLeak 1 490.3 KiBThe rest 4.8 MiB",
                          HasSubstr("the heap's limit of 512.0 MiB")));
}

TEST(HtmlReport, DrawsTheHeapAsItWasBeforeTheProgramTookItselfApart) {
  const Capture capture = verdict::Generate([](verdict::Scene& scene, double share) {
    if (share < 1) scene.List(0, "a.Main.ALL", 10'000 * share);
    scene.List(0, "a.Main.FIXED", 5000);
  });
  EXPECT_THAT(Seen(MergeCaptures({capture}).value(), R"(
      see(text('#timeline .legend').includes(`Leak 1 ${text('.figures b')}The rest 4.8 MiB`));
      see(text('#heap .leaking'));
      see(text('.figures a'));)"),
              ElementsAre("true", HasSubstr("Main.ALL"), HasSubstr("on these figures")));
}

TEST(HtmlReport, DrawsALeakOffTheHeapInItsOwnUnit) {
  Capture capture =
      verdict::Generate([](verdict::Scene& scene, double) { scene.List(0, "a.Main.FIXED", 5000); });
  ResourceSeries& series = capture.resources.emplace();
  for (const int line : {7, 8}) {
    series.sources.push_back({.resource = Resource::kDescriptors,
                              .kind = "socket",
                              .frames = {{"java.net.Socket", "open", 1}, {"a.Main", "run", line}}});
  }
  for (const Snapshot& snapshot : capture.heap.snapshots) {
    const int64_t open = snapshot.at.work_ms / 20;
    series.readings.push_back({.reason = snapshot.reason,
                               .at = snapshot.at,
                               .counted = true,
                               .holdings = {{.source = 0, .amount = open, .pieces = open},
                                            {.source = 1, .amount = 5, .pieces = 5}}});
    series.footprints.push_back({.at = snapshot.at, .resident = 96 << 20, .heap = 64 << 20});
  }
  series.limits = {{LimitKind::kDescriptors, "ulimit -n", 1024, 505}};
  EXPECT_THAT(Seen(MergeCaptures({capture}).value(), R"(
      see(text('.figures div'));
      see(texts('#timeline button'));
      see(text('#timeline .legend'));
      see(text('.timeline p.limit'));
      see(all('.forecast').length);
      press('Resident memory');
      see(text('#timeline .legend'));
      see(text('#resident tr'));)"),
              ElementsAre("500descriptors leaked", "Descriptors,Heap,Resident memory",
                          "At 10 sLeak 1 500Other lines 5",
                          StartsWith("the limit of 1,024 descriptors (ulimit -n), in about"), "1",
                          "At 10 sheap 64.0 MiBunexplained 32.0 MiB", "heap64.0 MiB"));
}

TEST(HtmlReport, AVerdictHasItsSourceChainAndStackAndFindingsLieBesideTheSource) {
  Report report = WithSource(Leaking(), "int guilty;");
  AddStaticFindings({{.name = "close"}},
                    {{.rule = "close", .place = {"a.Main", "run", 5}, .message = "It stays open."}},
                    report.findings);
  EXPECT_THAT(Seen(report, R"(
      see(texts('#leak-1 .line'));
      see(text('#leak-1 .guilty'));
      see(text('#leak-1 .finding'));
      see(text('#leak-1 .chain .marked'));
      see(texts('#leak-1 .stack b'));
      see(texts('#leak-1 .stack details:not([open]) summary'));
      see(text('#violation-1 .guilty'));
      press('Has a finding');
      see(texts('#sites tbody button'));
      see(text('#sites .finding'));
      press('a.Main:5');
      see(text('.detail .guilty'));
      press('Feeds a leak');
      see(texts('#sites tbody button'));)"),
              ElementsAre("1package a;,2,3class Main {,4  int guilty;,5  int next;,6}",
                          "4  int guilty;", "close It stays open.", "a.Main.ALL",
                          "a.Main.ALL:4,a.Main.main:9", "2 library frames", "5  int next;",
                          "a.Main:5", "close It stays open.", "5  int next;", "lib.Items:1"));
}

TEST(HtmlReport, TheHeapIsColouredByGrowthAndZoomsByMouseKeysAndSearch) {
  EXPECT_THAT(Seen(MergeCaptures({Leaking()}).value(), R"(
      const cell = words => all('#heap .cell').find(each => each.textContent.includes(words));
      const growth = words => parseInt(cell(words).style.getPropertyValue('--growth'));
      const trail = () => see(texts('#heap .trail button'));
      see(text('#heap .leaking'));
      see([growth('ALL') > 60, growth('4.8 MiB')]);
      cell('ALL').click();
      trail();
      hit('.treemap', 'Escape');
      trail();
      hit('.treemap', 'ArrowDown', 'Enter');
      trail();
      hit('.treemap', 'Home');
      type('fixed', '#heap');
      see(text('#heap .matches span'));
      see(text('#heap .found'));
      all('#heap .matches button')[0].click();
      trail();)"),
              ElementsAre("leak 1Main.ALL 9.6 MiB", "true,0", "The heap,Main.ALL", "The heap",
                          "The heap,Main.ALL,Item elements", "1 match: 4.8 MiB, 33%",
                          "Main.FIXED 4.8 MiB", "The heap,Main.FIXED"));
}

TEST(HtmlReport, TheHeapNamesTheApplicationsFieldOrTheMatchOnAWayThroughALibrary) {
  const Capture capture = verdict::Generate([](verdict::Scene& scene, double) {
    const int64_t cache = scene.Object(scene.Object(0, "a.Main.PAGES"), "lib.Cache.inner");
    scene.List(cache, "lib.Inner.data", 5000);
    scene.List(0, "a.Main.FIXED", 1000);
  });
  EXPECT_THAT(Seen(MergeCaptures({capture}).value(), R"(
      see(texts('#heap .cell')[1]);
      type('cache.inner', '#heap');
      see(text('#heap .found'));)"),
              ElementsAre("Main.PAGES 4.8 MiB", "…Cache.inner 4.8 MiB"));
}

TEST(HtmlReport, WithoutACensusTheMainPackageIsBoldAndWithoutSitesThereIsNoTable) {
  Capture capture = Leaking();
  capture.heap = {};
  EXPECT_THAT(Seen(MergeCaptures({capture}).value(), "see(texts('#sites td > b'));"),
              ElementsAre("a.Main:5"));
  capture.rows.clear();
  EXPECT_THAT(Seen(MergeCaptures({capture}).value(), "see(all('section').map(each => each.id));"),
              ElementsAre("answer,run"));
}

TEST(HtmlReport, IsGreenOnlyIfEveryJvmWasJudged) {
  Report report = MergeCaptures({verdict::Generate([](verdict::Scene& scene, double) {
                    scene.List(0, "a.Main.FIXED", 5000);
                  })}).value();
  constexpr char kSteps[] = "see(all('h1.good').length);";
  EXPECT_THAT(Seen(report, kSteps), ElementsAre("1"));
  report.not_judged.emplace_back("it was brief");
  EXPECT_THAT(Seen(report, kSteps), ElementsAre("0"));
}

TEST(HtmlReport, HasFlameGraphsOfLiveAndOfAllocatedBytes) {
  EXPECT_THAT(Seen(MergeCaptures({Leaking()}).value(), R"(
      see(texts('#flames .cell'));
      type('items.make', '#flames');
      see(text('#flames .matches span'));
      press('Allocated bytes');
      see(text('#flames .matches span'));
      all('#flames [type=checkbox]')[0].click();
      see(text('#flames .found'));)"),
              ElementsAre("All,Main.main:9,Main.ALL:4,Items.a …,Item", "1 match: 9.5 MiB, 100%",
                          "1 match: 19.1 MiB, 25%", "Items.make:1"));
}

TEST(HtmlReport, HostileNamesStayTextInEveryPictureAndFitANarrowWindow) {
  const std::string name = absl::StrCat(kMarkup, "\x1b\xe2\x80\xae", std::string(300, 'W'));
  EXPECT_THAT(Seen(WithSource(Leaking(name), kMarkup), R"(
      for (const part of ['.guilty', '.chain', '.stack', '#heap', '#flames', '#sites'])
        see(text(part).includes('<img src=x>'));
      see(all('img').length);
      see(text('.chain').includes('\\u001b\\u202eW') && !/[\x1b\u202e]/.test(text('main')));
      see(document.documentElement.scrollWidth <= innerWidth);
      const paper = () => getComputedStyle(document.body).backgroundColor;
      const before = paper();
      press('Light or dark');
      see(paper() !== before);
      see(text('#run pre').includes('Mike Bostock'));)"),
              ElementsAre("true", "true", "true", "true", "true", "true", "0", "true", "true",
                          "true", "true"));
}

TEST(HtmlReport, APhoneShowsTheLimitAndASitesFirstFigureAndNoErrorExceedsItsValue) {
  Capture capture = Leaking();
  capture.rows[0].class_name = "org.example.with.a.very.long.name.Items";
  EXPECT_THAT(Seen(MergeCaptures({capture}).value(), R"(
      document.body.style.width = '360px';
      dispatchEvent(new Event('resize'));
      const body = document.body.getBoundingClientRect();
      for (const part of ['.timeline p', '#sites td.figure']) {
        const {left, right} = all(part)[0].getBoundingClientRect();
        see(left >= body.left && right <= body.right);
      }
      see(texts('#sites tr:nth-child(2) .figure').slice(0, 3).join(' '));)"),
              ElementsAre("true", "true", "≤85.8 MiB ≤90,001 –"));
}

TEST(HtmlReport, SearchesAndSortsAllOfManySitesButDrawsFew) {
  Capture capture = Sample();
  capture.rows.clear();
  for (int i = 1; i <= 100'000; ++i) {
    capture.rows.push_back({.class_name = absl::StrCat("a.C", i),
                            .line = 1,
                            .allocated = 200'000 - i,
                            .live_bytes = i});
  }
  EXPECT_THAT(
      Seen(MergeCaptures({capture}).value(), R"(
      const first = () => see(text('#sites tbody button'));
      first();
      press('Show more');
      see(all('#sites tbody tr').length);
      press('Allocated');
      first();
      type('c9999');
      see(text('#sites [role=status]'));
      first();
      press('Allocated');
      first();)"),
      ElementsAre("a.C100000:1", "40", "a.C1:1", "Showing 11 of 11", "a.C9999:1", "a.C99999:1"));
}

}  // namespace
}  // namespace weft
