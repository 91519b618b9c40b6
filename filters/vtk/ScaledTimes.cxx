#include "ScaledTimes.h"

#include "TeamExecutive.h"
#include "Upstream.h"

#include <vtkAlgorithm.h>
#include <vtkInformation.h>

#include <algorithm>
#include <cmath>

namespace kineflow {
namespace {

// Of the distance to the next step. A large shift costs many digits.
constexpr double Rounding = 1e-4;

double StepNear(const std::vector<double> &times, double time) {
  if (times.size() < 2)
    return time;
  const auto after = std::upper_bound(times.begin() + 1, times.end() - 1, time);
  for (const double step : {after[-1], after[0]})
    if (std::abs(time - step) <= Rounding * (after[0] - after[-1]))
      return step;
  return time;
}

} // namespace

ScaledTimes::ScaledTimes(vtkAlgorithm *last) { this->Find(last); }

// Kineflow's own filters see to what is behind them.
void ScaledTimes::Find(vtkAlgorithm *algorithm) {
  if (TeamExecutive::SafeDownCast(algorithm->GetExecutive()))
    return;
  if (algorithm->IsA("vtkTemporalShiftScale") && algorithm->GetNumberOfInputConnections(0) > 0)
    this->Scalers.push_back(algorithm);
  for (int port = 0; port < algorithm->GetNumberOfInputPorts(); port++)
    for (int i = 0; i < algorithm->GetNumberOfInputConnections(port); i++)
      if (vtkAlgorithm *input = algorithm->GetInputAlgorithm(port, i))
        this->Find(input);
}

double ScaledTimes::Distinct(double time) const {
  const bool isScaled = std::ranges::any_of(this->Scalers, [](vtkAlgorithm *scaler) {
    return TimesIn(scaler->GetInputInformation()) != TimesIn(scaler->GetOutputInformation(0));
  });
  return isScaled ? std::nextafter(time, HUGE_VAL) : time;
}

void ScaledTimes::Mend() const {
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  for (vtkAlgorithm *scaler : this->Scalers) {
    vtkInformation *input = scaler->GetInputInformation();
    const std::optional<double> asked = RequestedTime(input);
    if (!asked || StepNear(TimesIn(input), *asked) == *asked)
      continue;
    input->Set(Pipeline::UPDATE_TIME_STEP(), StepNear(TimesIn(input), *asked));
    int port = 0;
    auto *executive = Pipeline::SafeDownCast(scaler->GetInputAlgorithm(0, 0, port)->GetExecutive());
    PropagateRequest(executive, port);
  }
}

} // namespace kineflow
