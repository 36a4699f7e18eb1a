#ifndef WEFT_CAPTURE_FILE_CAPTURE_SCHEMA_H_
#define WEFT_CAPTURE_FILE_CAPTURE_SCHEMA_H_

// The fields of a capture file, named once for its writer and its reader. `Fields` calls
// `field(name, member)` for each member of a record, which is const for the writer.

#include <concepts>
#include <optional>
#include <string_view>
#include <type_traits>

#include "capture/capture.h"

namespace weft::capture_schema {

inline constexpr std::string_view kFormat = "weft-capture";
inline constexpr int kVersion = 2;

template <typename T, typename Record>
concept Is = std::same_as<std::remove_const_t<T>, Record>;

// These records are so numerous that each is an array of its values, without their names.
template <typename Record>
concept Positional =
    Is<Record, GenerationCounts> || Is<Record, GenerationSpan> || Is<Record, PathNode> ||
    Is<Record, PathStep> || Is<Record, ClassCount> || Is<Record, Feed> || Is<Record, Progress> ||
    Is<Record, HeapLevel> || Is<Record, SampledStack> || Is<Record, Holding>;

// A capture leaves out each of these that it has nothing to put in.
inline bool IsAbsent(const GuardResults& guards) { return guards.rules.empty(); }
inline bool IsAbsent(const HeapSeries& heap) { return heap.most_bytes == 0; }
template <typename Record>
bool IsAbsent(const std::optional<Record>& record) {
  return !record;
}

template <typename Member, typename... Types>
concept IsOneOf = (Is<std::remove_reference_t<Member>, Types> || ...);

template <typename Member>
concept Omissible =
    IsOneOf<Member, GuardResults, HeapSeries, std::optional<LeakSearch>, std::optional<RunTies>,
            std::optional<AgentCoverage>, std::optional<StackProfile>, std::optional<bool>,
            std::optional<ResourceSeries>, std::optional<Resource>,
            std::optional<std::vector<std::string>>>;

void Fields(Is<GenerationCounts> auto& counts, auto&& field) {
  field("generation", counts.generation);
  field("allocated", counts.allocated);
  field("freed", counts.freed);
  field("survivors", counts.survivors);
  field("live_bytes", counts.live_bytes);
}

void Fields(Is<GenerationSpan> auto& span, auto&& field) {
  field("first", span.first);
  field("last", span.last);
  field("end_ms", span.end_ms);
}

void Fields(Is<Row> auto& row, auto&& field) {
  field("class", row.class_name);
  field("method", row.method);
  field("descriptor", row.descriptor);
  field("bci", row.bci);
  field("line", row.line);
  field("kind", row.kind);
  field("type", row.type);
  field("allocated", row.allocated);
  field("allocated_bytes", row.allocated_bytes);
  field("freed", row.freed);
  field("live", row.live);
  field("live_bytes", row.live_bytes);
  field("injected", row.injected);
  field("injected_bytes", row.injected_bytes);
  field("injected_as", row.injected_as);
  field("estimated", row.estimated);
  if (row.estimated) {
    field("allocated_error", row.allocated_error);
    field("allocated_bytes_error", row.allocated_bytes_error);
    field("live_error", row.live_error);
    field("live_bytes_error", row.live_bytes_error);
  }
  field("generations", row.generations);
}

void Fields(Is<InjectionOutcome> auto& outcome, auto&& field) {
  field("origin", outcome.origin);
  field("pattern", outcome.pattern);
  field("matched", outcome.matched);
  field("capped", outcome.capped);
  field("nearest", outcome.nearest);
}

void Fields(Is<Skipped> auto& skipped, auto&& field) {
  field("class", skipped.class_name);
  field("method", skipped.method);
  field("reason", skipped.reason);
}

void Fields(Is<SitePlace> auto& place, auto&& field) {
  field("class", place.class_name);
  field("method", place.method);
  field("line", place.line);
}

void Fields(Is<CallStack> auto& stack, auto&& field) {
  field("seen", stack.seen);
  field("frames", stack.frames);
}

void Fields(Is<PathStep> auto& step, auto&& field) {
  field("name", step.name);
  field("kind", step.kind);
}

void Fields(Is<PathNode> auto& node, auto&& field) {
  field("parent", node.parent);
  field("step", node.step);
  field("type", node.type);
  field("via", node.via);
  field("structures", node.structures);
  field("entries", node.entries);
  field("slots", node.slots);
  field("doomed", node.doomed);
  field("shared", node.shared);
  field("own_bytes", node.own_bytes);
  field("objects", node.objects);
  field("bytes", node.bytes);
}

void Fields(Is<NodeBound> auto& bound, auto&& field) {
  field("node", bound.node);
  field("kind", bound.kind);
  field("limit", bound.limit);
  field("origin", bound.origin);
}

void Fields(Is<ClassCount> auto& count, auto&& field) {
  field("name", count.name);
  field("objects", count.objects);
  field("bytes", count.bytes);
}

void Fields(Is<Census> auto& census, auto&& field) {
  field("steps", census.steps);
  field("types", census.types);
  field("nodes", census.nodes);
  field("bounds", census.bounds);
}

void Fields(Is<FeedSite> auto& site, auto&& field) {
  Fields(site.place, field);
  field("kind", site.kind);
  field("type", site.type);
}

void Fields(Is<Feed> auto& feed, auto&& field) {
  field("node", feed.node);
  field("membership", feed.membership);
  field("site", feed.site);
  field("objects", feed.objects);
  field("bytes", feed.bytes);
  field("bytes_error", feed.bytes_error);
  field("recent_bytes", feed.recent_bytes);
}

void Fields(Is<FeedStack> auto& stack, auto&& field) {
  field("node", stack.node);
  field("site", stack.site);
  Fields(stack.stack, field);
}

void Fields(Is<Progress> auto& progress, auto&& field) {
  field("uptime_ms", progress.uptime_ms);
  field("work_ms", progress.work_ms);
  field("allocated_bytes", progress.allocated_bytes);
}

void Fields(Is<Snapshot> auto& snapshot, auto&& field) {
  field("reason", snapshot.reason);
  field("at", snapshot.at);
  field("pause_us", snapshot.pause_us);
  field("classes_loaded", snapshot.classes_loaded);
  Fields(snapshot.census, field);
  field("sites", snapshot.sites);
  field("feeds", snapshot.feeds);
  field("stacks", snapshot.stacks);
}

void Fields(Is<HeapLevel> auto& level, auto&& field) {
  field("uptime_ms", level.uptime_ms);
  field("work_ms", level.work_ms);
  field("bytes", level.bytes);
}

void Fields(Is<CodeOrigin> auto& origin, auto&& field) {
  field("location", origin.location);
  field("packages", origin.packages);
}

void Fields(Is<FieldUse> auto& use, auto&& field) {
  field("field", use.field);
  field("use", use.kind);
  field("class", use.class_name);
  field("method", use.method);
  field("line", use.line);
}

void Fields(Is<AcceptedHolder> auto& accepted, auto&& field) {
  field("holder", accepted.holder);
  field("reason", accepted.reason);
  field("origin", accepted.origin);
}

void Fields(Is<HeapSeries> auto& heap, auto&& field) {
  field("most_bytes", heap.most_bytes);
  field("now", heap.now);
  field("settled_collections", heap.settled_collections);
  field("route", heap.route);
  field("put_off", heap.put_off);
  field("census_failed", heap.census_failed);
  field("waits_for_rise", heap.waits_for_rise);
  field("censuses_taken", heap.censuses_taken);
  field("total_pause_us", heap.total_pause_us);
  field("longest_pause_us", heap.longest_pause_us);
  field("origins", heap.origins);
  field("adds", heap.adds);
  field("accepted", heap.accepted);
  field("levels", heap.levels);
  field("classes", heap.classes);
  field("snapshots", heap.snapshots);
}

void Fields(Is<ResourceSource> auto& source, auto&& field) {
  field("resource", source.resource);
  field("kind", source.kind);
  field("within", source.within);
  field("capped", source.capped);
  field("declared", source.declared);
  field("mapped", source.mapped);
  field("frames", source.frames);
}

void Fields(Is<Holding> auto& holding, auto&& field) {
  field("source", holding.source);
  field("made_at", holding.made_at);
  field("amount", holding.amount);
  field("error", holding.error);
  field("pieces", holding.pieces);
  field("garbage", holding.garbage);
  field("dropped", holding.dropped);
  field("doubtful", holding.doubtful);
  field("most", holding.most);
  field("node", holding.node);
}

void Fields(Is<ResourceReading> auto& reading, auto&& field) {
  field("reason", reading.reason);
  field("at", reading.at);
  field("counted", reading.counted);
  field("metaspace_bytes", reading.metaspace_bytes);
  field("metaspace_at_ms", reading.metaspace_at_ms);
  field("holdings", reading.holdings);
}

void Fields(Is<Footprint> auto& footprint, auto&& field) {
  field("at", footprint.at);
  field("resident", footprint.resident);
  field("heap", footprint.heap);
  field("metaspace", footprint.metaspace);
  field("code", footprint.code);
  field("stacks", footprint.stacks);
  field("direct", footprint.direct);
  field("native", footprint.native);
  field("files", footprint.files);
}

void Fields(Is<ResourceLimit> auto& limit, auto&& field) {
  field("kind", limit.kind);
  field("name", limit.name);
  field("most", limit.most);
  field("used", limit.used);
}

void Fields(Is<ResourceSeries> auto& series, auto&& field) {
  field("limits", series.limits);
  field("footprints", series.footprints);
  field("sources", series.sources);
  field("readings", series.readings);
}

void Fields(Is<Suspect> auto& suspect, auto&& field) {
  Fields(suspect.place, field);
  field("kind", suspect.kind);
  field("type", suspect.type);
  field("buffer", suspect.buffer);
  field("live", suspect.live);
  field("live_bytes", suspect.live_bytes);
  field("live_bytes_error", suspect.live_bytes_error);
  field("bytes_per_minute", suspect.bytes_per_minute);
  field("held", suspect.held);
  field("softly_held", suspect.softly_held);
  field("hollow", suspect.empty_references);
  field("path", suspect.path);
  field("holder_steps", suspect.holder_steps);
  field("hops", suspect.hops);
  field("stacks", suspect.stacks);
}

void Fields(Is<LeakSearch> auto& search, auto&& field) {
  field("not_judged", search.not_judged);
  field("objects_walked", search.objects_walked);
  field("pause_ms", search.pause_ms);
  field("partial", search.partial);
  field("suspects", search.suspects);
}

void Fields(Is<ViolationStep> auto& step, auto&& field) {
  Fields(step.place, field);
  field("text", step.text);
}

// A capture holds only what was found at run time, which has no path.
void Fields(Is<Violation> auto& violation, auto&& field) {
  field("rule", violation.rule);
  Fields(violation.place, field);
  field("message", violation.message);
  field("certain", violation.certain);
  field("count", violation.count);
  field("stack", violation.stack);
  field("set_by", violation.set_by);
}

void Fields(Is<RuleSummary> auto& rule, auto&& field) {
  field("name", rule.name);
  field("origin", rule.origin);
  field("reason", rule.reason);
  field("fix", rule.fix);
}

void Fields(Is<GuardResults> auto& guards, auto&& field) {
  field("rules", guards.rules);
  field("woven", guards.woven);
  field("removed", guards.removed);
  field("violations", guards.violations);
}

void Fields(Is<SampledStack> auto& stack, auto&& field) {
  field("site", stack.site);
  field("bytes", stack.bytes);
  field("live_bytes", stack.live_bytes);
  field("frames", stack.frames);
}

void Fields(Is<StackProfile> auto& profile, auto&& field) {
  field("sites", profile.sites);
  field("frames", profile.frames);
  field("stacks", profile.stacks);
}

void Fields(Is<RunTies> auto& run, auto&& field) {
  field("id", run.id);
  field("under", run.under);
  field("since_ms", run.since_ms);
}

void Fields(Is<AgentCoverage> auto& coverage, auto&& field) {
  field("classes_in_scope", coverage.classes_in_scope);
  field("attached", coverage.attached);
  field("unguarded_calls", coverage.unguarded_calls);
  field("stale_proofs", coverage.stale_proofs);
  field("lost_states", coverage.lost_states);
  field("unjudged_drops", coverage.unjudged_drops);
  field("unapplied_rules", coverage.unapplied_rules);
}

// jvm_files.cc looks for `uptime_ms`, `run` and `reason` near the start of the file.
void Fields(Is<Capture> auto& capture, auto&& field) {
  field("pid", capture.pid);
  field("start_time_ms", capture.start_time_ms);
  field("uptime_ms", capture.uptime_ms);
  field("run", capture.run);
  field("main", capture.main);
  field("jvm", capture.jvm);
  field("collector", capture.collector);
  field("track", capture.track);
  field("indirect", capture.indirect);
  field("reason", capture.reason);
  field("collected", capture.collected);
  field("classes_woven", capture.classes_woven);
  field("sites_woven", capture.sites_woven);
  field("coverage", capture.coverage);
  field("include", capture.include);
  field("exclude", capture.exclude);
  field("class_path", capture.class_path);
  field("source_roots", capture.source_roots);
  field("generations", capture.generations);
  field("notes", capture.notes);
  field("injections", capture.injections);
  field("skipped", capture.skipped);
  field("leak_search", capture.leak_search);
  field("guards", capture.guards);
  field("profile", capture.profile);
  field("heap", capture.heap);
  field("resources", capture.resources);
  field("rows", capture.rows);
}

}  // namespace weft::capture_schema

#endif  // WEFT_CAPTURE_FILE_CAPTURE_SCHEMA_H_
