#include "SplineSession.h"

#include "PlaybackModel.h"
#include "vtkKineflowKeyFrameReducer.h"

#include <vtkInformation.h>
#include <vtkPointSet.h>

namespace kineflow {
namespace {

// Solving for slopes again takes about as long as touching fresh memory to keep them in.
constexpr size_t SlopeBytes = size_t{64} << 20;

struct Ancestry {
  std::shared_ptr<const Reduction> Keys;
  bool IsDirect = true;
};

// Finds the reducer whose keys are the input's steps. ParaView puts a post filter after each port.
Ancestry FindReduction(vtkAlgorithm *filter) {
  Ancestry found;
  for (vtkAlgorithm *at = filter;
       at->GetNumberOfInputPorts() > 0 && at->GetNumberOfInputConnections(0) > 0;) {
    at = at->GetInputAlgorithm(0, 0);
    if (auto *reducer = vtkKineflowKeyFrameReducer::SafeDownCast(at)) {
      found.Keys = reducer->GetReduction();
      return found.Keys && found.Keys->KeyTimes() == Upstream(filter, 0).Times() ? found
                                                                                 : Ancestry();
    }
    found.IsDirect &= at->IsA("vtkPVPostFilter") != 0;
  }
  return {};
}

} // namespace

SplineSession::SplineSession(vtkAlgorithm *filter, const SplineSettings &settings)
    : Filter(filter), Settings(settings) {
  const Ancestry ancestry = FindReduction(filter);
  this->Keys = ancestry.Keys;
  if (!settings.File && !(this->Keys && ancestry.IsDirect))
    this->OwnSeries = std::make_unique<InputSeries>(filter, HostMemory() / 8);
  this->StartSpline();
}

void SplineSession::StartSpline() {
  const kf_key_set *keys = this->Keys ? &this->Keys->Get().keys : nullptr;
  const kf_knots knots = this->Settings.Knots >= 0 ? static_cast<kf_knots>(this->Settings.Knots)
                         : keys                    ? keys->knots
                                                   : KF_KNOTS_AT_KEY_TIMES;
  kf_spline *spline = nullptr;
  if (this->Settings.File)
    Call(kf_spline_create, this->Settings.File->Get(), nullptr, 0, knots, 0, &spline);
  else if (keys && !this->OwnSeries)
    Call(kf_spline_create, this->Keys->Input().Get(), keys->steps, keys->count, knots, SlopeBytes,
         &spline);
  else
    Call(kf_spline_create, this->OwnSeries->Get(), nullptr, 0, knots, SlopeBytes, &spline);
  this->Spline.reset(spline);
}

// Ranks that read together must have the same in their caches, so after a failure they start anew.
void SplineSession::Read(const std::function<void()> &work) {
  kf_series *series = kf_spline_series(this->Spline.get());
  if (kf_series_team(series)->size < 2) {
    work();
    return;
  }
  try {
    ReadTogether(series, work);
  } catch (const std::exception &) {
    this->OnDevice.reset();
    this->Interpolator.reset();
    this->Model = nullptr;
    this->StartSpline();
    throw;
  }
}

bool SplineSession::Matches(const SplineSettings &settings) const {
  const Ancestry ancestry = FindReduction(this->Filter);
  return settings.Knots == this->Settings.Knots && settings.Device == this->Settings.Device &&
         settings.File == this->Settings.File && ancestry.Keys == this->Keys &&
         (this->OwnSeries ? this->OwnSeries->IsCurrent() : ancestry.IsDirect);
}

const std::vector<double> &SplineSession::Timeline() const {
  if (this->Settings.File)
    return this->Settings.File->Times();
  return (this->Keys ? this->Keys->Input() : *this->OwnSeries).Times();
}

void SplineSession::StartInterpolator() {
  kf_device *device = OpenDevice(this->Settings.Device);
  double onDevice =
      device->shares_host_memory ? -HUGE_VAL : -0.5 * static_cast<double>(device->free_bytes);
  kf_interpolator *interpolator = nullptr;
  Call(kf_interpolator_create, this->Spline.get(), device,
       this->Settings.Device == DeviceChoice::Auto, &interpolator);
  this->Interpolator.reset(interpolator);
  // Negated, so that the smallest GPU of a team decides.
  Call(kf_combine, kf_series_team(kf_spline_series(this->Spline.get())), KF_LARGEST, &onDevice, 1);
  if (std::isfinite(onDevice))
    kf_spline_set_budget(this->Spline.get(), static_cast<size_t>(-onDevice));
}

void SplineSession::FillFrame(std::optional<double> time, vtkDataObject *output) {
  this->Read([&] {
    if (!this->Interpolator)
      this->StartInterpolator();
    this->OnDevice.reset();
    kf_snapshot *frame = nullptr;
    Call(kf_interpolate_frame, this->Interpolator.get(), time.value_or(-INFINITY), &frame);
    Assemble(*Owned<kf_snapshot, kf_snapshot_release>(frame), output);
  });
  if (auto *pointSet = vtkPointSet::SafeDownCast(output); pointSet && pointSet->GetPoints()) {
    vtkDataArray *points = pointSet->GetPoints()->GetData();
    this->OnDevice.emplace(points, [this, points](auto *buffer, kf_error *error) {
      return kf_interpolator_draw(this->Interpolator.get(), points->GetVoidPointer(0), buffer,
                                  error);
    });
  }
  NameBackend(kf_interpolator_backend(this->Interpolator.get()), output);
  if (!this->Timeline().empty())
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(),
                                  time.value_or(this->Timeline().front()));
}

std::string SplineSession::Summary() const {
  if (!this->Interpolator)
    return "";
  return std::string(kf_interpolator_backend(this->Interpolator.get())) + "\n" +
         (this->Settings.File
              ? this->Settings.File->Summary()
              : std::to_string(kf_spline_keys(this->Spline.get())->last + 1) + " key frames");
}

vtkMultiBlockDataSet *SplineSession::GetModel() {
  if (!this->Model)
    this->Read([&] {
      this->Model = MakePlaybackModel(this->Spline.get(), this->Settings.File.get(),
                                      HostMemory() / 2, ProgressOf(this->Filter));
    });
  return this->Model;
}

} // namespace kineflow
