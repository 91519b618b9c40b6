#include "InputSeries.h"

#include "Team.h"

#include <vtkAlgorithm.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace kineflow {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

// Always one layer, since a step must be the same when it is read again. It tells playback and
// decimation where pieces meet.
void AskForGhostCells(vtkAlgorithm *filter) {
  if (team::Size() > 1)
    filter->GetInputInformation(0, 0)->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 1);
}

double ShareOfEachRank(double budget) {
  return -team::Largest(-budget / team::OnThisMachine().Count);
}

} // namespace

InputSeries::InputSeries(vtkAlgorithm *filter, double budget)
    : Filter(filter), Version(Upstream(filter, 0).Version()),
      StepTimes(Upstream(filter, 0).Times()) {
  const kf_reader reader = {
      [](void *context, int step, kf_skeleton **skeleton, const void *const **values,
         kf_error *error) {
        auto *self = static_cast<InputSeries *>(context);
        try {
          *skeleton = self->Read(step);
          *values = self->Lent.Values.data();
          return KF_OK;
        } catch (const std::exception &exception) {
          return KF_FAIL(error, IsCancellation(exception) ? KF_CANCELLED : KF_BAD_INPUT, "%s: %s",
                         NameOfStep(self->StepTimes, step).c_str(), MessageOf(exception).c_str());
        }
      },
      this, nullptr, team::ForCore()};
  kf_series *series = nullptr;
  Call(kf_series_create, this->StepTimes.data(), static_cast<int>(this->StepTimes.size()), reader,
       static_cast<size_t>(team::Size() > 1 ? ShareOfEachRank(budget) : budget), &series);
  this->Series.reset(series);
}

int InputSeries::RequestNothingNew(vtkAlgorithm *filter) {
  AskForGhostCells(filter);
  Upstream(filter, 0).RequestNothingNew(std::nullopt);
  return 1;
}

bool InputSeries::IsCurrent() const { return Upstream(this->Filter, 0).Version() == this->Version; }

kf_skeleton *InputSeries::Read(int step) {
  const Upstream input(this->Filter, 0);
  this->Lent = {};
  AskForGhostCells(this->Filter);
  vtkDataObject *data =
      input.Pull(this->StepTimes.empty() ? std::nullopt : std::optional(this->StepTimes[step]));
  this->Version = input.Version(); // some readers mark themselves modified as they read
  if (team::Largest(!data) > 0)
    throw Failure("It could not be read.");
  return this->Skeletons.From(data, this->Lent);
}

void ReadTogether(kf_series *series, const std::function<void()> &work) {
  try {
    team::Together(work);
  } catch (const std::exception &) {
    if (team::Size() > 1)
      kf_series_forget_all(series);
    throw;
  }
}

void CheckPieceRequest(vtkInformation *request, vtkInformationVector *outputs) {
  const int port = std::max(request->Get(Pipeline::FROM_OUTPUT_PORT()), 0);
  const int pieces = outputs->GetInformationObject(port)->Get(Pipeline::UPDATE_NUMBER_OF_PIECES());
  if (pieces > 1 && pieces != team::Size())
    throw Failure("This filter gives one piece on each MPI rank, so it cannot give " +
                  std::to_string(pieces) + " pieces on " + std::to_string(team::Size()) + ".");
}

} // namespace kineflow
