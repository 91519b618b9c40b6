#include "vtkKineflowBSplineInterpolator.h"

#include "SplineSession.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>

using namespace kineflow;

namespace {

constexpr int MostFrames = 10000000;

std::vector<double> FrameTimes(const std::vector<double> &original, int count) {
  if (count < 0 || count > MostFrames)
    throw Failure("NumberOfFrames must be from 0 to " + std::to_string(MostFrames) + ".");
  if (count == 0 || original.size() < 2)
    return original;
  std::vector<double> times(count, original.front());
  for (int frame = 1; frame < count; frame++)
    times[frame] =
        original.back() - (original.back() - original.front()) * (count - 1 - frame) / (count - 1);
  return times;
}

} // namespace

vtkStandardNewMacro(vtkKineflowBSplineInterpolator);

vtkKineflowBSplineInterpolator::vtkKineflowBSplineInterpolator() {
  this->SetNumberOfOutputPorts(2);
}

vtkKineflowBSplineInterpolator::~vtkKineflowBSplineInterpolator() = default;

const char *vtkKineflowBSplineInterpolator::GetSummary() {
  this->Summary = this->Session ? this->Session->Summary() : "";
  return this->Summary.c_str();
}

int vtkKineflowBSplineInterpolator::FillOutputPortInformation(int port, vtkInformation *info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == 0 ? "vtkDataObject" : "vtkMultiBlockDataSet");
  return 1;
}

int vtkKineflowBSplineInterpolator::RequestDataObject(vtkInformation *,
                                                      vtkInformationVector **inputs,
                                                      vtkInformationVector *outputs) {
  return MatchInputType(inputs[0], outputs);
}

int vtkKineflowBSplineInterpolator::RequestInformation(vtkInformation *, vtkInformationVector **,
                                                       vtkInformationVector *outputs) {
  this->Setback = nullptr;
  std::vector<double> times;
  try {
    const SplineSettings settings = {this->Knots, static_cast<DeviceChoice>(this->Device),
                                     this->GetModelFile()};
    if (!this->Session || !this->Session->Matches(settings)) {
      this->Session.reset();
      this->Session = std::make_unique<SplineSession>(this, settings);
    }
    times = FrameTimes(this->Session->Timeline(), this->NumberOfFrames);
  } catch (const std::exception &) {
    this->Setback = std::current_exception();
  }
  OfferTimes(outputs->GetInformationObject(0), times);
  OfferTimes(outputs->GetInformationObject(1), {});
  return 1;
}

int vtkKineflowBSplineInterpolator::RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                                                        vtkInformationVector *) {
  Upstream(this, 0).RequestNothingNew(std::nullopt);
  return 1;
}

int vtkKineflowBSplineInterpolator::RequestData(vtkInformation *request, vtkInformationVector **,
                                                vtkInformationVector *outputs) {
  return AnswerRequest(this, request, outputs, [&](std::optional<double>) {
    if (this->Setback)
      std::rethrow_exception(this->Setback);
    this->Session->FillFrame(RequestedTime(outputs->GetInformationObject(0)),
                             vtkDataObject::GetData(outputs, 0));
    if (this->MakesModel)
      this->Session->FillModel(vtkDataObject::GetData(outputs, 1));
  });
}
