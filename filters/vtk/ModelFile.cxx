#include "ModelFile.h"

#include "PlaybackFormat.h"
#include "Resources.h"
#include "SceneReader.h"

#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTypeInt64Array.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <list>
#include <sstream>

namespace kineflow {
namespace {

// Decoding a step again takes little longer than copying it.
constexpr size_t KeptStepBytes = size_t{32} << 20, KeptScenes = 4;
constexpr int MostIndexDepth = 16;

// JSON's own messages speak of keys and types.
template <typename Work> auto FromIndex(Work work) {
  try {
    return work();
  } catch (const Json::exception &exception) {
    throw Failure(std::string("The file is damaged: its index makes no sense (") +
                  exception.what() + ").");
  }
}

template <typename Value> bool Ascends(const std::vector<Value> &values) {
  return std::adjacent_find(values.begin(), values.end(), std::greater_equal()) == values.end();
}

Json ReadIndex(HeapReader &heap) {
  const kf_span frame = heap.Read(heap.Index());
  size_t size = 0;
  Call(kf_unpacked_size, frame, &size);
  Expect(static_cast<double>(size) < HostMemory() / 16, "its index claims an absurd size");
  std::string text(size, ' ');
  Call(kf_decompress, frame, kf_items{static_cast<int64_t>(size), 1, 0}, text.data());
  return Json::parse(text, [](int depth, Json::parse_event_t, Json &) {
    Expect(depth < MostIndexDepth, "its index is nested absurdly deep");
    return true;
  });
}

ModelFile::Act ReadAct(const Json &description, int first, double memory, const HeapReader &heap) {
  ModelFile::Act act;
  act.First = first;
  double bytes = 0;
  for (const Json &channel : description.at("channels")) {
    act.Channels.push_back({"", 0, KF_ON_POINTS, channel.at("dtype") == "<f8",
                            static_cast<int>(NumberFrom(channel.at("components"), 1, 1 << 24)),
                            NumberFrom(channel.at("tuples"), 1, INT32_MAX)});
    act.Moves.push_back(channel.at("moves").get<bool>());
    bytes += static_cast<double>(kf_channel_bytes(&act.Channels.back()));
  }
  if (bytes > memory)
    throw Failure("The file claims a step of an absurd size, larger than this machine's memory.");
  act.Shape = {static_cast<int>(act.Channels.size()),
               static_cast<int>(NumberFrom(description.at("steps").size(), 1, INT32_MAX - first)),
               static_cast<int>(NumberFrom(description.at("window"), 1, INT32_MAX / 2))};
  for (const Json &step : description.at("landmarks"))
    act.Landmarks.push_back(static_cast<int>(NumberFrom(step, 0, act.Shape.step_count - 1)));
  const auto records = description.at("records").get<std::vector<Address>>();
  Expect(static_cast<int64_t>(records.size()) == kf_record_count(act.Shape) &&
             !act.Landmarks.empty() && act.Landmarks.front() == 0 && Ascends(act.Landmarks),
         "its records do not fit its steps");
  for (const Address &record : records)
    heap.Check(record);
  return act;
}

} // namespace

struct ModelFile::State {
  State(const std::string &path, uint64_t piece)
      : Heap(path, piece), Index(ReadIndex(this->Heap)), Scenes(this->Heap, this->Index) {}

  size_t NumberOfActAt(int step) const;
  const Json &DescriptionOf(size_t act) const { return this->Index.at("acts").at(act); }
  void Enter(size_t act);
  const Scene &SceneAt(int step);
  void Read(int step, kf_skeleton **skeleton, const void *const **values);
  kf_reader Reader();

  HeapReader Heap;
  Json Index;
  SceneReader Scenes;
  std::vector<double> Times;
  std::vector<Act> Acts;
  // For the present act.
  size_t ActNumber = 0;
  Owned<kf_decoder, kf_decoder_destroy> Decoder;
  std::list<std::pair<Json, Scene>> Recent; // by root node, the latest first
  std::vector<const void *> Lent;
  std::vector<Owned<void, kf_release_values>> Survivors;
  Owned<kf_series, kf_series_destroy> Series;
};

size_t ModelFile::State::NumberOfActAt(int step) const {
  return std::ranges::partition_point(this->Acts,
                                      [&](const Act &act) { return act.First <= step; }) -
         this->Acts.begin() - 1;
}

void ModelFile::State::Enter(size_t number) {
  if (this->Decoder && number == this->ActNumber)
    return;
  this->Decoder.reset();
  this->Recent.clear();
  this->ActNumber = number;
  const kf_record_source records = {
      [](void *context, int64_t record, kf_span *bytes, kf_error *error) {
        auto *self = static_cast<State *>(context);
        return Guarded(error, [&] {
          *bytes = self->Heap.Read(
              self->DescriptionOf(self->ActNumber).at("records").at(record).get<Address>());
        });
      },
      this};
  const Act &act = this->Acts[number];
  int count = 0;
  const kf_stored_act stored = {act.Shape, act.Channels.data(),
                                kf_series_times(this->Series.get(), &count) + act.First, records};
  kf_decoder *decoder = nullptr;
  Call(kf_decoder_create, &stored, nullptr, &decoder);
  this->Decoder.reset(decoder);
}

const Scene &ModelFile::State::SceneAt(int step) {
  this->Enter(this->NumberOfActAt(step));
  const Act &act = this->Acts[this->ActNumber];
  const Json &root = this->DescriptionOf(this->ActNumber).at("steps").at(step - act.First);
  for (const auto &[known, scene] : this->Recent)
    if (known == root)
      return scene;
  if (this->Recent.size() == KeptScenes)
    this->Recent.pop_back();
  return this->Recent.emplace_front(root, this->Scenes.Get(root, act.Channels)).second;
}

void ModelFile::State::Read(int step, kf_skeleton **skeleton, const void *const **values) {
  const Scene &scene = this->SceneAt(step);
  const void *const *decoded = nullptr;
  Call(kf_decode_step, this->Decoder.get(), step - this->Acts[this->ActNumber].First, &decoded);
  this->Lent.resize(scene.Sources.size());
  this->Survivors.resize(scene.Sources.size());
  for (size_t c = 0; c < scene.Sources.size(); c++) {
    const Scene::Source source = scene.Sources[c];
    this->Lent[c] = decoded[source.Channel];
    if (!source.Tuples)
      continue;
    void *taken = this->Survivors[c].release();
    Call(kf_take_tuples, &scene.Skeleton->channels[c], source.Tuples, this->Lent[c], &taken);
    this->Survivors[c].reset(taken);
    this->Lent[c] = taken;
  }
  *skeleton = scene.Skeleton.get();
  *values = this->Lent.data();
}

kf_reader ModelFile::State::Reader() {
  return {[](void *context, int step, kf_skeleton **skeleton, const void *const **values,
             kf_error *error) {
            return Guarded(error, [&] {
              FromIndex([&] { static_cast<State *>(context)->Read(step, skeleton, values); });
            });
          },
          this,
          [](void *context, int step, kf_skeleton **skeleton, kf_error *error) {
            return Guarded(error, [&] {
              *skeleton = kf_skeleton_retain(FromIndex(
                  [&] { return static_cast<State *>(context)->SceneAt(step).Skeleton.get(); }));
            });
          },
          {}};
}

ModelFile::ModelFile(const std::string &path, uint64_t piece) {
  FromIndex([&] {
    this->Own = std::make_unique<State>(path, piece);
    State &own = *this->Own;
    own.Times = own.Index.at("times").get<std::vector<double>>();
    const double memory = HostMemory();
    int steps = 0;
    for (const Json &act : own.Index.at("acts"))
      steps += own.Acts.emplace_back(ReadAct(act, steps, memory, own.Heap)).Shape.step_count;
    Expect(own.Index.at("acts").is_array() && own.Index.at("tolerance").is_number() &&
               static_cast<size_t>(steps) == std::max<size_t>(own.Times.size(), 1) &&
               Ascends(own.Times),
           "its times do not fit its steps");
    kf_series *series = nullptr;
    Call(kf_series_create, own.Times.data(), static_cast<int>(own.Times.size()), own.Reader(),
         KeptStepBytes, &series);
    own.Series.reset(series);
    this->NewOutput();
  });
}

ModelFile::~ModelFile() = default;

kf_series *ModelFile::Get() const { return this->Own->Series.get(); }

const std::vector<double> &ModelFile::Times() const { return this->Own->Times; }

vtkSmartPointer<vtkDataObject> ModelFile::NewOutput() const {
  return this->Own->Scenes.NewLike(this->Own->DescriptionOf(0).at("steps").at(0));
}

vtkSmartPointer<vtkDataObject> ModelFile::OutlineAt(double time) const {
  int count = 0;
  const double *times = kf_series_times(this->Get(), &count);
  const int step = kf_step_at(times, count, &time);
  const Json &act = this->Own->DescriptionOf(this->Own->NumberOfActAt(step));
  return FromIndex([&] {
    return this->Own->Scenes.Outline(act.at("steps").at(step - this->ActAt(step).First));
  });
}

void ModelFile::DescribeGrid(vtkInformation *port) const {
  const auto first = this->NewOutput();
  if (first->GetExtentType() != VTK_3D_EXTENT)
    return;
  std::optional<std::array<int, 6>> whole;
  for (const Json &mesh : this->Own->Index.at("meshes")) {
    const auto extent = FromIndex([&] { return mesh.at("extent").get<std::array<int, 6>>(); });
    auto &known = whole ? *whole : whole.emplace(extent);
    for (size_t i = 0; i < 6; i++)
      known[i] = i % 2 ? std::max(known[i], extent[i]) : std::min(known[i], extent[i]);
  }
  if (whole)
    port->Set(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), whole->data(), 6);
  kf_snapshot *snapshot = nullptr;
  Call(kf_series_keep, this->Get(), 0, &snapshot);
  Assemble(*Owned<kf_snapshot, kf_snapshot_release>(snapshot), first);
  first->CopyInformationToPipeline(port);
}

std::string ModelFile::Summary() const {
  std::ostringstream text;
  const Act &last = this->Own->Acts.back();
  text << last.First + last.Shape.step_count << " steps, within "
       << 100 * this->Own->Index.at("tolerance").get<double>() << " %";
  return text.str();
}

const ModelFile::Act &ModelFile::ActAt(int step) const {
  return this->Own->Acts[this->Own->NumberOfActAt(step)];
}

void ModelFile::AddRecords(const Act &act, double &budget, vtkFieldData *field) const {
  const auto addresses = this->Own->DescriptionOf(&act - this->Own->Acts.data())
                             .at("records")
                             .get<std::vector<Address>>();
  const auto ends = NewArray<vtkTypeInt64Array>(1, static_cast<vtkIdType>(addresses.size()),
                                                playback::RecordEnds);
  int64_t size = 0;
  for (size_t i = 0; i < addresses.size(); i++)
    ends->SetValue(static_cast<vtkIdType>(i), size += static_cast<int64_t>(addresses[i][1]));
  if ((budget -= static_cast<double>(size)) < 0)
    throw Failure("The file is too large to play from memory. Show the first output, Frames.");
  const auto records = NewArray<vtkUnsignedCharArray>(1, size, playback::Records);
  uint8_t *to = records->GetPointer(0);
  for (const Address &address : addresses) {
    this->Own->Heap.Read(address, to);
    to += address[1];
  }
  std::vector<int64_t> sizes = {act.Shape.window_steps};
  for (const kf_channel &channel : act.Channels)
    sizes.insert(sizes.end(), {channel.is_double, channel.components, channel.tuples});
  AddValues(field, playback::RecordSizes, sizes.data(), static_cast<int>(sizes.size()));
  field->AddArray(ends);
  field->AddArray(records);
}

} // namespace kineflow
