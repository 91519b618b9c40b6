#include "ControlStream.h"

#include "PlaybackFormat.h"

namespace kineflow {
namespace {

const char *const Unfit = "its playback model is incomplete";

} // namespace

ControlStream::ControlStream(vtkFieldData *field, const std::string &sources,
                             std::vector<double> times, const double *origin, kf_stream_plan plan)
    : Records(vtkUnsignedCharArray::SafeDownCast(field->GetArray(playback::Records))),
      Ends(field->GetArray(playback::RecordEnds)), Sizes(field->GetArray(playback::RecordSizes)),
      Sources(field->GetArray(sources.c_str())), Times(std::move(times)),
      Origin(origin, origin ? origin + 3 : origin), Plan(plan) {}

void ControlStream::ListRequests() {
  Expect(this->Sources->GetDataTypeSize() == sizeof(int64_t), Unfit);
  const auto *at = static_cast<const int64_t *>(this->Sources->GetVoidPointer(0));
  for (const int64_t *end = at + this->Sources->GetNumberOfValues(); at < end;) {
    Expect(end - at >= 2 && at[1] >= 0 && at[1] <= (end - at - 2) / 2, Unfit);
    const int64_t count = at[1];
    this->Requests.push_back({static_cast<int>(at[0]), at + 2, at + 2 + count, count,
                              this->Origin.empty() ? nullptr : this->Origin.data(), nullptr,
                              false});
    at += 2 + 2 * count;
  }
  this->Plan.requests = this->Requests.data();
  this->Plan.request_count = static_cast<int>(this->Requests.size());
}

void ControlStream::Start() {
  Expect(this->Records && this->Ends && this->Sizes && this->Sources &&
             this->Sizes->GetNumberOfTuples() % 3 == 1,
         Unfit);
  const auto size = [&](vtkIdType i) { return static_cast<int>(this->Sizes->GetTuple1(i)); };
  for (vtkIdType i = 1; i < this->Sizes->GetNumberOfTuples(); i += 3)
    this->Channels.push_back({"", 0, KF_ON_POINTS, size(i) != 0, size(i + 1), size(i + 2)});
  const auto fetch = [](void *context, int64_t record, kf_span *bytes, kf_error *error) {
    const auto *self = static_cast<ControlStream *>(context);
    return Guarded(error, [&] {
      Expect(record < self->Ends->GetNumberOfTuples(), Unfit);
      const auto begin =
          static_cast<int64_t>(record > 0 ? self->Ends->GetComponent(record - 1, 0) : 0);
      const auto end = static_cast<int64_t>(self->Ends->GetComponent(record, 0));
      Expect(begin >= 0 && begin <= end && end <= self->Records->GetNumberOfValues(), Unfit);
      *bytes = {self->Records->GetPointer(begin), static_cast<size_t>(end - begin)};
    });
  };
  this->Plan.act = {
      {static_cast<int>(this->Channels.size()), static_cast<int>(this->Times.size()), size(0)},
      this->Channels.data(),
      this->Times.data(),
      {fetch, this}};
  this->ListRequests();
  kf_control_stream *stream = nullptr;
  Call(kf_control_stream_create, &this->Plan, &stream);
  this->Stream.reset(stream);
}

const float *ControlStream::At(int step) {
  const float *controls = this->Plan.first;
  try {
    if (!this->Stream && !this->HasFailed)
      this->Start();
    if (!this->HasFailed)
      Call(kf_controls_at, this->Stream.get(), step, &controls);
  } catch (const std::exception &exception) {
    this->HasFailed = true;
    vtkErrorWithObjectMacro(nullptr, << MessageOf(exception));
  }
  return this->HasFailed ? this->Plan.first : controls;
}

} // namespace kineflow
