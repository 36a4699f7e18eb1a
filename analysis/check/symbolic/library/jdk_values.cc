#include "analysis/check/symbolic/library/jdk_values.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "analysis/check/symbolic/instructions.h"
#include "analysis/check/symbolic/library/gathered_bytes.h"
#include "analysis/check/symbolic/library/text_values.h"
#include "analysis/check/symbolic/state/comparisons.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

constexpr std::string_view kRandomClass = "java/util/Random";

bool IsCodec(std::string_view type) { return IsOfKind(ClassKind::kCodec, type); }

void StartWith(std::string_view prefix, Node& text) {
  text.text = prefix;
  text.traits |= kPrefix;
}

class JdkValue {
 public:
  JdkValue(Run& run, Heap& heap, Invocation& call)
      : run_(run),
        heap_(heap),
        call_(call),
        ref_(call.callee->ref),
        name_(ref_.name),
        arguments_(call.arguments) {}

  bool Compute() {
    const std::string_view owner = ref_.owner;
    if (IsStringBuilder(owner)) return Builder();
    if (GatherBytes(run_, heap_, call_)) return true;
    const Model& model = call_.model();
    if (model.Has(Does::kTellsTime)) return Time();
    if (model.Has(Does::kConverts) && model.Has(Does::kWrites))
      return Fill(call_.Operand(Does::kWrites), call_.Operand(Does::kConverts));
    if (owner == "java/lang/Math" && name_ == "random") return MathRandom();
    if (run_.world.code.hierarchy().IsSubtype(owner, kRandomClass) && !call_.Constructs())
      return Random();
    const bool of_value = heap_[call_.receiver].IsArray() || heap_[call_.receiver].type == kString;
    return (model.Has(Does::kDerives) || (of_value && owner != kString)) && Pure();
  }

 private:
  bool Return(NodeId id) {
    call_.result = id;
    return true;
  }

  bool Return(const Node& value) {
    if (!call_.Constructs()) return Return(heap_.Add(value));
    heap_[call_.receiver] = value;
    return true;
  }

  Node Result() const {
    if (call_.Constructs()) return {.type = ref_.owner, .null = Tri::kNo};
    Node result = Node::Of(classfile::ShapeOf(ref_.descriptor).result);
    result.null = Tri::kNo;
    return result;
  }

  bool Builder() {
    Node& builder = heap_[call_.receiver];
    if (name_ == "toString") builder.was |= run_.world.rules.WasBit(kJoined);
    if (name_ == "toString" || name_ == "length") return Pure();
    if (call_.Constructs()) {
      builder.text = "";
      builder.traits |= kHardCoded | kBlank;
      if (ref_.descriptor.starts_with("(I") || arguments_.empty()) return true;
    } else if (name_ == "reverse" && builder.HasText() && builder.Is(kLocal)) {
      builder.text = run_.texts.Keep({builder.text.rbegin(), builder.text.rend()});
      return Return(call_.receiver);
    } else if (name_ != "append" || arguments_.size() != 1 || !builder.Is(kLocal)) {
      builder.Overwrite();
      return false;
    }
    const std::optional<std::string> more =
        TextOf(heap_[arguments_[0]], classfile::ParameterTypes(ref_.descriptor)[0]);
    Node longer =
        Derived(run_, heap_, Node::Made(ref_.owner), std::array{arguments_[0], call_.receiver});
    if (more && builder.HasText() && run_.goal.values && builder.text.size() < kLongestText) {
      longer.text = run_.texts.Keep(absl::StrCat(builder.text, *more));
    } else if (!builder.text.empty()) {
      StartWith(builder.text, longer);
    }
    builder = longer;
    return Return(call_.receiver);
  }

  bool Fill(NodeId target, NodeId source) {
    CopyContents(run_, heap_, target, source, name_ == "fill" && arguments_.size() == 2);
    return !heap_[source].type.starts_with("[L");
  }

  bool Time() {
    Node time = Result();
    time.traits |= kFresh;
    time.was = run_.world.rules.WasBit(kClock);
    return Return(time);
  }

  void MakePredictable(Node& drawn) const {
    drawn.traits |= kFresh;
    drawn.was = run_.world.rules.WasBit(kRandomClass);
  }

  bool MathRandom() {
    Node drawn = Result();
    MakePredictable(drawn);
    return Return(drawn);
  }

  // Only its exact class tells a weak generator from a `SecureRandom`.
  bool Random() {
    const Node generator = heap_[call_.receiver];
    const bool weak = generator.type == kRandomClass
                          ? generator.Is(kExact)
                          : generator.type == "java/util/concurrent/ThreadLocalRandom";
    const bool fills = name_ == "nextBytes" && !arguments_.empty();
    if (!fills && !name_.starts_with("next")) return false;
    if (!fills) Return(Result());
    Node& drawn = heap_[fills ? arguments_[0] : call_.result];
    drawn.Overwrite();
    if (fills) drawn.traits |= kRandom;
    if (weak) MakePredictable(drawn);
    if (!weak && generator.type == kRandomClass) drawn.inputs = generator.inputs;
    return true;
  }

  std::optional<bool> Test(const Node& a, const Node& b) const {
    if (!a.HasText() || a.IsArray() || !b.HasText() || arguments_.size() != 1) return std::nullopt;
    if (name_ == "equals") return a.text == b.text;
    if (name_ == "equalsIgnoreCase") return absl::EqualsIgnoreCase(a.text, b.text);
    if (name_ == "startsWith") return a.text.starts_with(b.text);
    if (name_ == "endsWith") return a.text.ends_with(b.text);
    return name_ == "contains" ? std::optional(absl::StrContains(a.text, b.text)) : std::nullopt;
  }

  // The result depends on the operands alone.
  bool Pure() {
    absl::InlinedVector<NodeId, 6> operands = call_.arguments;
    const bool has_own =
        call_.kind != Invocation::Kind::kStatic && !call_.Constructs() && !IsCodec(ref_.owner);
    if (has_own) operands.insert(operands.begin(), call_.receiver);
    if (operands.empty()) return Return(Result());
    if (name_ == "length" && ref_.owner == kString) return Return(LengthOf(heap_, operands[0]));
    const Node first = heap_[operands[0]];
    const Node last = heap_[operands.back()];
    // A length or a charset adds nothing to the contents.
    const bool only_first =
        (call_.Constructs() && !ref_.descriptor.ends_with("Ljava/util/Random;)V")) ||
        call_.model().Has(Does::kConverts) ||
        (name_ == "substring" && heap_[operands[1 % operands.size()]].IsNumber());
    const size_t first_source = call_.Constructs() && ref_.descriptor.starts_with("(I[") ? 1 : 0;
    Node value =
        Derived(run_, heap_, Result(),
                std::span(operands).subspan(first_source, only_first ? 1 : operands.size()));
    // Decoded, a text is as good as the bytes that it stood for.
    if (IsCodec(ref_.owner)) value.was &= ~run_.world.rules.WasBit(kString);
    if (name_ == "clone") value.type = first.type;
    if (value.IsArray() && first.type == kString && !IsCodec(ref_.owner)) value.traits |= kFresh;
    if (first.Is(kBlank) && first.IsArray() && !value.IsArray()) value.Drop(kHardCoded);
    if (value.IsArray()) value.traits |= kLocal | (first.traits & kRandom);
    if (const std::optional<bool> outcome = Test(first, last))
      value.low = value.high = *outcome ? 1 : 0;
    if (run_.goal.values && !IsCodec(ref_.owner)) {
      if (std::optional<std::string> text = TextOfCall(heap_, ref_, operands))
        value.text = run_.texts.Keep(*std::move(text));
    }
    if (name_ == "toString" && first.IsBuilder() && first.HasPrefix()) StartWith(first.text, value);
    const bool of_number = ref_.owner == "java/lang/Character" ||
                           ref_.owner == "java/lang/Boolean" ||
                           run_.world.code.hierarchy().IsSubtype(ref_.owner, "java/lang/Number");
    if (of_number && operands.size() == 1) Number(first, value);
    if (name_ == "indexOf" || name_ == "lastIndexOf") value.low = -1;
    if (ref_.owner == kString && operands.size() == 2 && last.HasText() &&
        ref_.descriptor.ends_with('Z')) {
      const Key question(Key::kAnswer, last.text, std::hash<std::string_view>()(name_));
      return Return(heap_.Answer(operands[0], question, value));
    }
    Return(value);
    if (name_ == "copyOf") heap_.Set(call_.result, Key::kLength, operands[1 % operands.size()]);
    if (name_ == "clone")
      heap_.Set(call_.result, Key::kLength, heap_.Get(operands[0], Key::kLength));
    return true;
  }

  bool MayNarrow() const {
    return name_.ends_with("Value") &&
           std::string_view("BSFD").find(ref_.descriptor.back()) != name_.npos;
  }

  void Number(const Node& source, Node& value) const {
    if (!call_.Constructs() && name_ != "valueOf" && !name_.ends_with("Value") &&
        !name_.starts_with("parse"))
      return;
    int64_t parsed = 0;
    if (source.HasText() && !source.IsArray() && absl::SimpleAtoi(source.text, &parsed)) {
      value.low = value.high = parsed;
    } else if (!MayNarrow()) {
      value.low = std::max(value.low, source.low);
      value.high = std::max(value.low, std::min(value.high, source.high));
    }
  }

  Run& run_;
  Heap& heap_;
  Invocation& call_;
  const classfile::MemberRef& ref_;
  const std::string_view name_;
  const std::span<const NodeId> arguments_;
};

}  // namespace

bool ComputeJdkValue(Run& run, Heap& heap, Invocation& call) {
  return JdkValue(run, heap, call).Compute();
}

NodeId Concatenate(Run& run, Heap& heap, Place place, std::span<const NodeId> parts) {
  Node joined = Derived(run, heap, {.type = kString, .null = Tri::kNo}, parts);
  joined.was |= run.world.rules.WasBit(kJoined);
  const ClassInfo& owner = run.world.code.OwnerOf(place.method);
  const classfile::ConstantPool& pool = owner.file->pool;
  const uint16_t site = run.world.code.At(place).operand;
  if (!run.goal.values || pool.BootstrapOf(site) >= owner.bootstraps.size())
    return heap.Add(joined);
  const std::vector<uint16_t>& recipe = owner.bootstraps[pool.BootstrapOf(site)].arguments;
  if (recipe.size() != 1) return heap.Add(joined);
  const auto types = classfile::ParameterTypes(pool.Descriptor(site));
  std::string text;
  size_t next = 0;
  for (const char c : pool.String(recipe[0])) {
    const std::optional<std::string> piece = c != '\1' ? std::string(1, c)
                                             : next < parts.size()
                                                 ? TextOf(heap[parts[next]], types[next])
                                                 : std::nullopt;
    next += c == '\1' ? 1 : 0;
    if (!piece || text.size() > kLongestText) {
      if (!text.empty()) StartWith(run.texts.Keep(std::move(text)), joined);
      return heap.Add(joined);
    }
    text += *piece;
  }
  joined.text = run.texts.Keep(std::move(text));
  return heap.Add(joined);
}

}  // namespace weft::check
