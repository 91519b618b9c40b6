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
  const kf_key_set *keys = this->Keys ? &this->Keys->Get().keys : nullptr;
  const kf_knots knots = settings.Knots >= 0 ? static_cast<kf_knots>(settings.Knots)
                         : keys              ? keys->knots
                                             : KF_KNOTS_AT_KEY_TIMES;
  kf_spline *spline = nullptr;
  if (settings.File) {
    Call(kf_spline_create, settings.File->Get(), nullptr, 0, knots, 0, &spline);
  } else if (keys && ancestry.IsDirect) {
    Call(kf_spline_create, this->Keys->Input().Get(), keys->steps, keys->count, knots, SlopeBytes,
         &spline);
  } else {
    this->OwnSeries = std::make_unique<InputSeries>(filter, HostMemory() / 8);
    Call(kf_spline_create, this->OwnSeries->Get(), nullptr, 0, knots, SlopeBytes, &spline);
  }
  this->Spline.reset(spline);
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

void SplineSession::FillFrame(std::optional<double> time, vtkDataObject *output) {
  if (!this->Interpolator) {
    kf_device *device = OpenDevice(this->Settings.Device);
    if (!device->shares_host_memory)
      kf_spline_set_budget(this->Spline.get(), device->free_bytes / 2);
    kf_interpolator *interpolator = nullptr;
    Call(kf_interpolator_create, this->Spline.get(), device,
         this->Settings.Device == DeviceChoice::Auto, &interpolator);
    this->Interpolator.reset(interpolator);
  }
  this->OnDevice.reset();
  kf_snapshot *frame = nullptr;
  Call(kf_interpolate_frame, this->Interpolator.get(), time.value_or(-INFINITY), &frame);
  Assemble(*Owned<kf_snapshot, kf_snapshot_release>(frame), output);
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
  std::string text =
      std::string(kf_interpolator_backend(this->Interpolator.get())) + "\n" +
      (this->Settings.File
           ? this->Settings.File->Summary()
           : std::to_string(kf_spline_keys(this->Spline.get())->last + 1) + " key frames");
  if (this->Model)
    text += "\n" + std::to_string((this->Model->GetActualMemorySize() * 1024 + 999999) / 1000000) +
            " MB for playback";
  return text;
}

void SplineSession::FillModel(vtkDataObject *output) {
  if (!this->Model)
    this->Model = MakePlaybackModel(this->Spline.get(), this->Settings.File.get(), HostMemory() / 2,
                                    ProgressOf(this->Filter));
  output->ShallowCopy(this->Model);
}

} // namespace kineflow
