#include "heap/hprof/records/segment.h"

#include <utility>

#include "absl/strings/str_format.h"

namespace weft::hprof {
namespace {

// False if the type is unknown.
bool ReadValue(Cursor& in, FieldRecord& field) {
  if (field.type == kObject) {
    field.value = in.Id();
  } else if (field.type == kInt) {
    field.value = static_cast<int32_t>(in.U4());
  } else if (field.type == kLong) {
    field.value = in.U8();
  } else {
    in.Skip(PrimitiveBytes(field.type));
  }
  return field.type == kObject || IsPrimitive(field.type) || in.spent();
}

bool ReadClass(Cursor& in, ClassRecord& type) {
  type.offset = in.at() - 1;
  type.id = in.Id();
  in.Skip(4);
  for (uint64_t* id : {&type.super, &type.loader, &type.signers, &type.domain}) *id = in.Id();
  in.Skip(2 * in.bytes().id_bytes + 4);
  for (int constants = in.U2(); constants > 0 && in.Skip(2); --constants) {
    FieldRecord constant{.type = in.U1()};
    if (!ReadValue(in, constant)) return false;
  }
  for (int left = in.U2(); left > 0 && !in.spent(); --left) {
    if (!ReadValue(in, type.statics.emplace_back(FieldRecord{in.Id(), in.U1()}))) return false;
  }
  for (int left = in.U2(); left > 0 && !in.spent(); --left) {
    const FieldRecord& field = type.fields.emplace_back(FieldRecord{in.Id(), in.U1()});
    if (field.type != kObject && !IsPrimitive(field.type) && !in.spent()) return false;
  }
  return true;
}

RootRecord ReadRoot(HeapTag tag, Cursor& in) {
  RootRecord root{tag, in.Id()};
  if (tag == kJniGlobal) in.Id();
  const bool has_place = tag == kJniLocal || tag == kJavaFrame || tag == kThread;
  if (has_place || tag == kNativeStack || tag == kThreadBlock) root.thread = in.U4();
  if (has_place) root.place = in.U4();
  return root;
}

// For a record that is no object. `in` is just after its tag.
[[gnu::noinline]] absl::Status ReadClassOrRoot(HeapTag tag, Cursor& in, SegmentContents& contents) {
  const uint64_t offset = in.at() - 1;
  if (tag == kClass) {
    ClassRecord type;
    if (!ReadClass(in, type)) return Damaged(offset, "a field of the class has an unknown type");
    if (!in.spent()) contents.classes.push_back(std::move(type));
  } else if ((tag >= kJniGlobal && tag <= kThread) || tag == kUnknownRoot) {
    const RootRecord root = ReadRoot(tag, in);
    if (!in.spent()) contents.roots.push_back(root);
  } else {
    return Damaged(offset, absl::StrFormat("no record of the heap has the tag 0x%02X", tag));
  }
  return absl::OkStatus();
}

[[gnu::noinline]] void RefuseId(ObjectIds::Added why, uint64_t offset, const ObjectIds& ids,
                                SegmentContents& contents) {
  if (why == ObjectIds::kUnaligned) {
    contents.unaligned = true;
  } else if (why == ObjectIds::kTwice) {
    contents.status.Update(Damaged(offset, "the object's id is null, or is another object's too"));
  } else {
    contents.status.Update(ids.failure());
    contents.status.Update(Damaged(offset, "the ids of objects are too far apart for addresses"));
  }
}

}  // namespace

bool AddId(uint64_t id, uint64_t offset, ObjectIds& ids, ObjectIds::Hint& hint,
           SegmentContents& contents) {
  const ObjectIds::Added added = id == 0 ? ObjectIds::kTwice : ids.Add(id, hint);
  if (added != ObjectIds::kAdded) RefuseId(added, offset, ids, contents);
  return added == ObjectIds::kAdded;
}

[[gnu::flatten]] SegmentContents ReadSegment(const Bytes& bytes, const Segment& segment,
                                             ObjectIds& ids,
                                             absl::FunctionRef<void(Stretch)> done) {
  SegmentContents contents;
  ObjectIds::Hint hint;
  Cursor in(bytes, segment.first, segment.end);
  uint64_t told = segment.first;
  for (uint64_t at = in.at(); at < segment.end && contents.status.ok(); at = in.at()) {
    if (at - told >= kStretchBytes) done({std::exchange(told, at), at});
    const auto tag = static_cast<HeapTag>(in.U1());
    ObjectRecord object;
    if (!IsObject(tag)) [[unlikely]] {
      contents.status = ReadClassOrRoot(tag, in, contents);
    } else if (!ReadObject(tag, in, object)) [[unlikely]] {
      contents.status = Damaged(at, "the array's elements have an unknown type");
    } else if (!in.spent() || (tag != kInstance && object.first <= segment.end)) {
      if (!AddId(object.id, at, ids, hint, contents)) break;
      std::vector<Stretch>& stretches = contents.stretches;
      if (stretches.empty() || stretches.back().end != at ||
          at - stretches.back().first >= kStretchBytes)
        stretches.push_back({at});
      Stretch& stretch = stretches.back();
      stretch.end = object.end;
      stretch.least_id = std::min(stretch.least_id, object.id);
      stretch.greatest_id = std::max(stretch.greatest_id, object.id);
    }
    if (in.spent() && !segment.cut_short)
      contents.status = Damaged(at, "the record runs past the end of its segment");
  }
  done({told, segment.end});
  return contents;
}

}  // namespace weft::hprof
