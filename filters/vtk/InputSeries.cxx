#include "InputSeries.h"

namespace kineflow {

InputSeries::InputSeries(vtkAlgorithm *filter, double budget)
    : Filter(filter), Version(Upstream(filter, 0).Version()),
      StepTimes(Upstream(filter, 0).Times()) {
  const kf_reader reader = {[](void *context, int step, kf_skeleton **skeleton,
                               const void *const **values, kf_error *error) {
                              auto *self = static_cast<InputSeries *>(context);
                              try {
                                *skeleton = self->Read(step);
                                *values = self->Lent.Values.data();
                                return KF_OK;
                              } catch (const std::exception &exception) {
                                return KF_FAIL(error, KF_BAD_INPUT, "%s: %s",
                                               NameOfStep(self->StepTimes, step).c_str(),
                                               MessageOf(exception).c_str());
                              }
                            },
                            this, nullptr};
  kf_series *series = nullptr;
  Call(kf_series_create, this->StepTimes.data(), static_cast<int>(this->StepTimes.size()), reader,
       static_cast<size_t>(budget), &series);
  this->Series.reset(series);
}

bool InputSeries::IsCurrent() const { return Upstream(this->Filter, 0).Version() == this->Version; }

kf_skeleton *InputSeries::Read(int step) {
  const Upstream input(this->Filter, 0);
  this->Lent = {};
  vtkDataObject *data =
      input.Pull(this->StepTimes.empty() ? std::nullopt : std::optional(this->StepTimes[step]));
  this->Version = input.Version(); // some readers mark themselves modified as they read
  if (!data)
    throw Failure("It could not be read.");
  return this->Skeletons.From(data, this->Lent);
}

} // namespace kineflow
