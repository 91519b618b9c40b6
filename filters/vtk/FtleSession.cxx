#include "FtleSession.h"

#include <vtkAlgorithm.h>
#include <vtkCharArray.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTimerLog.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <sstream>

namespace kineflow {
namespace {

// As Resample To Image does, so that ParaView neither draws nor measures them.
void HideInvalidPoints(const float *exponents, vtkImageData *image) {
  const vtkIdType count = image->GetNumberOfPoints();
  const auto mask = NewArray<vtkCharArray>(1, count, "vtkValidPointMask");
  const auto ghosts =
      NewArray<vtkUnsignedCharArray>(1, count, vtkDataSetAttributes::GhostArrayName());
  char *isValid = mask->GetPointer(0);
  std::transform(exponents, exponents + count, isValid,
                 [](float value) { return !std::isnan(value); });
  image->GetPointData()->AddArray(mask);
  if (std::count(isValid, isValid + count, 0) == 0)
    return;
  std::transform(isValid, isValid + count, ghosts->GetPointer(0),
                 [](char valid) { return valid ? 0 : vtkDataSetAttributes::HIDDENPOINT; });
  image->GetPointData()->AddArray(ghosts);
}

} // namespace

void FtleSession::Refresh(const FtleSettings &settings) {
  if (!this->Flow || !this->Flow->Matches(settings))
    this->Flow = std::make_unique<FlowCache>(this->Filter, settings);
  this->Settings = settings;
  this->Flow->ShareBudget(settings);
  const std::vector<double> &times = this->Flow->Times();
  kf_trace_options &options = this->Settings.Options;
  double &duration = this->Settings.IntegrationTime;
  if (!std::isfinite(duration))
    throw Failure("IntegrationTime must be a finite number.");
  if (duration == 0)
    duration = times.size() < 2     ? this->Flow->SuggestDuration() / 2
               : options.period > 0 ? options.period
                                    : (times.back() - times.front()) / 4;
  options.backward = duration < 0;
  options.steady_duration = duration != 0 ? std::abs(duration) : 1;
  Call(kf_timeline_init, &this->Timeline, times.data(), static_cast<int>(times.size()), &options);
  double *bounds = this->Settings.Bounds;
  const int first = kf_timeline_leg(&this->Timeline, 0).steps[0];
  if (std::count(bounds, bounds + 6, 0) == 6)
    this->Flow->BoundsAt(first).GetBounds(bounds);
  double flatAxis = -1;
  this->Flow->Attempt([&] { flatAxis = team::Largest(kf_flat_axis(this->Flow->Prepared(first))); },
                      [] {});
  Call(kf_plan_grid, this->Settings.Dimensions, bounds, static_cast<int>(flatAxis), &this->Grid);
}

std::vector<double> FtleSession::TimesThatFit() const {
  if (this->Timeline.steady_leg > 0)
    return {};
  std::vector<double> times(kf_timeline_frames(&this->Timeline, nullptr));
  kf_timeline_frames(&this->Timeline, times.data());
  const double latest =
      std::max(this->Timeline.limit - 0.999999 * std::abs(this->Settings.IntegrationTime), 0.0);
  const auto isTooLate = [&](double time) { return kf_elapsed_at(&this->Timeline, time) > latest; };
  if (this->Timeline.period == 0)
    std::erase_if(times, isTooLate);
  return times;
}

void FtleSession::Plan(const FtleSettings &settings, vtkInformation *output) {
  std::vector<double> times;
  try {
    team::Together([&] { this->Refresh(settings); });
    times = this->TimesThatFit();
    this->PlanningError.clear();
  } catch (const std::exception &failure) {
    this->PlanningError = MessageOf(failure);
    this->Flow.reset();
    this->Grid = {{1, 1, 1}, {}, {1, 1, 1}, -1};
  }
  const int *size = this->Grid.dimensions;
  const int extent[6] = {0, size[0] - 1, 0, size[1] - 1, 0, size[2] - 1};
  output->Set(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), extent, 6);
  output->Set(vtkDataObject::ORIGIN(), this->Grid.origin, 3);
  output->Set(vtkDataObject::SPACING(), this->Grid.spacing, 3);
  const double upright[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1}; // or a turned input would pass on its own
  output->Set(vtkDataObject::DIRECTION(), upright, 9);
  OfferTimes(output, times);
  this->HasWarned = false;
}

Owned<kf_ftle, kf_ftle_destroy> FtleSession::Start(double time) {
  const std::vector<double> &times = this->Flow->Times();
  kf_trace_options options = this->Settings.Options;
  const double duration = std::abs(this->Settings.IntegrationTime);
  const bool isSteady = this->Timeline.steady_leg > 0, loops = this->Timeline.period > 0;
  options.use_start_time = !isSteady;
  options.start_time = isSteady || loops ? time : std::clamp(time, times.front(), times.back());
  if (loops)
    options.period_count =
        static_cast<int>(std::min(std::ceil(duration / options.period) + 1, 1e9));
  const kf_tracer_setup setup = this->Flow->SetupFor(options, this->Settings.Device,
                                                     kf_timeline_leg(&this->Timeline, 0).steps[0]);
  kf_ftle *ftle = nullptr;
  Call(kf_ftle_create, setup, &this->Grid, duration, &ftle);
  return Owned<kf_ftle, kf_ftle_destroy>(ftle);
}

void FtleSession::Compute(std::optional<double> requested, vtkImageData *output) {
  this->LastSummary.clear();
  if (!this->PlanningError.empty())
    throw Failure(this->PlanningError);
  this->Flow->Attempt([&] { this->Fill(requested.value_or(this->Timeline.start), output); }, [] {});
}

// Under MPI the first rank gets the whole field.
void FtleSession::Fill(double time, vtkImageData *output) {
  const double began = vtkTimerLog::GetUniversalTime();
  const auto ftle = this->Start(time);
  const kf_tracer *tracer = kf_ftle_tracer(ftle.get());
  if (team::Rank() == 0)
    output->SetDimensions(this->Grid.dimensions);
  else
    output->SetExtent(0, -1, 0, -1, 0, -1);
  output->SetOrigin(this->Grid.origin);
  output->SetSpacing(this->Grid.spacing);
  const auto exponents = NewArray<vtkFloatArray>(1, output->GetNumberOfPoints(), "FTLE");
  const auto tracedTimes = NewArray<vtkFloatArray>(1, output->GetNumberOfPoints(), "TracedTime");
  this->Flow->Feed(tracer, [&](int *step) {
    Call(kf_ftle_run, ftle.get(), ProgressOf(this->Filter), exponents->GetPointer(0),
         tracedTimes->GetPointer(0), step);
  });
  output->GetPointData()->SetScalars(exponents);
  output->GetPointData()->AddArray(tracedTimes);
  HideInvalidPoints(exponents->GetPointer(0), output);
  const double duration = kf_ftle_duration(ftle.get()) * this->Timeline.direction;
  const double steps = team::Sum(static_cast<double>(kf_tracer_attempts(tracer)));
  if (duration / this->Settings.IntegrationTime < 0.999 && team::Rank() == 0 &&
      !std::exchange(this->HasWarned, true))
    vtkWarningWithObjectMacro(this->Filter,
                              "From time " << time << " the data allows an IntegrationTime of only "
                                           << duration + 0 << ".");
  NameBackend(kf_tracer_backend(tracer), output);
  AddValues(output->GetFieldData(), "IntegrationTime", &duration, 1);
  AddValues(output->GetFieldData(), "StepsTaken", &steps, 1);
  output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), time);
  const int *size = this->Grid.dimensions;
  std::ostringstream line;
  line << size[0] << " x " << size[1] << " x " << size[2] << " points, over a time of " << duration;
  this->LastSummary = this->Flow->Summary(tracer, line.str(), steps, began);
}

} // namespace kineflow
