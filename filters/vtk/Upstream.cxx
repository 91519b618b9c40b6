#include "Upstream.h"

#include "ScaledTimes.h"
#include "Team.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkSmartPointer.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <cmath>
#include <sstream>

namespace kineflow {

using Pipeline = vtkStreamingDemandDrivenPipeline;

constexpr int StepsOfContinuousData = 101;

Upstream::Upstream(vtkAlgorithm *filter, int port)
    : Information(filter->GetInputInformation(port, 0)) {
  this->Executive =
      Pipeline::SafeDownCast(filter->GetInputAlgorithm(port, 0, this->Port)->GetExecutive());
}

std::vector<double> Upstream::Times() const { return TimesIn(this->Information); }

std::pair<const void *, vtkMTimeType> Upstream::Version() const {
  this->Executive->UpdatePipelineMTime();
  return {this->Information, this->Executive->GetPipelineMTime()};
}

void Upstream::Request(std::optional<double> time) const {
  if (this->Information->Has(Pipeline::WHOLE_EXTENT()))
    this->Information->Set(Pipeline::UPDATE_EXTENT(),
                           this->Information->Get(Pipeline::WHOLE_EXTENT()), 6);
  if (team::Size() > 1) {
    this->Information->Set(Pipeline::UPDATE_PIECE_NUMBER(), team::Rank());
    this->Information->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), team::Size());
  }
  if (time)
    this->Information->Set(Pipeline::UPDATE_TIME_STEP(), *time);
  else
    this->Information->Remove(Pipeline::UPDATE_TIME_STEP());
}

void Upstream::RequestNothingNew(std::optional<double> otherwise) const {
  vtkDataObject *data = vtkDataObject::GetData(this->Information);
  const bool isCurrent = data && data->GetUpdateTime() >= this->Executive->GetPipelineMTime() &&
                         data->GetNumberOfElements(vtkDataObject::POINT) > 0 &&
                         data->GetInformation()->Has(vtkDataObject::DATA_TIME_STEP());
  if (const std::vector<double> times = this->Times(); !otherwise && !times.empty())
    otherwise = times.front(); // Temporal Interpolator fails without one
  // Ranks with no cells must ask for the same time as the others.
  const double time = team::Largest(
      isCurrent ? data->GetInformation()->Get(vtkDataObject::DATA_TIME_STEP()) : -HUGE_VAL);
  this->Request(time > -HUGE_VAL ? time : otherwise);
}

vtkDataObject *Upstream::Pull(std::optional<double> time) const {
  team::Check();
  this->Executive->UpdateInformation();
  const ScaledTimes scaled(this->Executive->GetAlgorithm());
  this->Request(time ? std::optional(scaled.Distinct(*time)) : time);
  if (!PropagateRequest(this->Executive, this->Port))
    return nullptr;
  scaled.Mend();
  const bool succeeds = this->Executive->UpdateData(this->Port) != 0;
  if (this->Information->Get(vtkAlgorithm::ABORTED()))
    throw Failure("The input was cancelled.", KF_CANCELLED);
  return succeeds ? vtkDataObject::GetData(this->Information) : nullptr;
}

bool PropagateRequest(Pipeline *executive, int port) {
  executive->PropagateTime(port);
  executive->UpdateTimeDependentInformation(port);
  return executive->PropagateUpdateExtent(port) != 0;
}

std::vector<double> TimesIn(vtkInformation *port) {
  if (const double *steps = port->Get(Pipeline::TIME_STEPS()))
    return {steps, steps + port->Length(Pipeline::TIME_STEPS())};
  const double *range = port->Get(Pipeline::TIME_RANGE());
  if (!range || !(range[1] > range[0]) || !std::isfinite(range[1] - range[0]))
    return {};
  return EvenTimes(range[0], range[1], StepsOfContinuousData);
}

std::vector<double> EvenTimes(double first, double last, int count) {
  std::vector<double> times(count, first);
  for (int i = 1; i < count; i++)
    times[i] = last - (last - first) * (count - 1 - i) / (count - 1);
  return times;
}

std::string NameOfStep(const std::vector<double> &times, int step) {
  std::ostringstream name;
  name << "Step " << step << " of the input";
  if (!times.empty())
    name << " (time " << times[step] << ")";
  return name.str();
}

std::optional<double> RequestedTime(vtkInformation *output) {
  if (!output->Has(Pipeline::UPDATE_TIME_STEP()))
    return std::nullopt;
  return output->Get(Pipeline::UPDATE_TIME_STEP());
}

int NearestStep(vtkInformation *output, double duration, int lastStep) {
  const double share = std::fmin(std::fmax(RequestedTime(output).value_or(0) / duration, 0), 1);
  return static_cast<int>(std::lround(share * lastStep));
}

int MatchInputType(vtkInformationVector *input, vtkInformationVector *outputs) {
  return MatchType(vtkDataObject::GetData(input), outputs);
}

int MatchType(vtkDataObject *like, vtkInformationVector *outputs) {
  vtkDataObject *output = vtkDataObject::GetData(outputs);
  if (like && (!output || output->GetDataObjectType() != like->GetDataObjectType()))
    outputs->GetInformationObject(0)->Set(vtkDataObject::DATA_OBJECT(),
                                          vtk::TakeSmartPointer(like->NewInstance()));
  return like != nullptr;
}

void OfferTimes(vtkInformation *output, const std::vector<double> &times) {
  output->Remove(Pipeline::TIME_STEPS());
  output->Remove(Pipeline::TIME_RANGE());
  if (times.empty())
    return;
  const double range[2] = {times.front(), times.back()};
  output->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
  output->Set(Pipeline::TIME_RANGE(), range, 2);
}

} // namespace kineflow
