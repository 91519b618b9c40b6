#include "vtkKineflowBSplineInterpolator.h"

#include "ModelShare.h"
#include "PlaybackModel.h"
#include "SplineSession.h"
#include "Team.h"
#include "TeamExecutive.h"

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
  return EvenTimes(original.front(), original.back(), count);
}

} // namespace

vtkStandardNewMacro(vtkKineflowBSplineInterpolator);

vtkKineflowBSplineInterpolator::vtkKineflowBSplineInterpolator() {
  this->SetNumberOfOutputPorts(2);
}

vtkKineflowBSplineInterpolator::~vtkKineflowBSplineInterpolator() = default;

const char *vtkKineflowBSplineInterpolator::GetSummary() {
  this->Summary = this->Sessions.empty() ? "" : this->Sessions.front()->Summary();
  if (this->ModelBytes > 0)
    this->Summary +=
        "\n" + std::to_string(std::lround(std::ceil(this->ModelBytes / 1e6))) + " MB for playback";
  return this->Summary.c_str();
}

vtkExecutive *vtkKineflowBSplineInterpolator::CreateDefaultExecutive() {
  return TeamExecutive::New();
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

void vtkKineflowBSplineInterpolator::StartSessions() {
  SplineSettings settings = {this->Knots, static_cast<DeviceChoice>(this->Device), nullptr};
  std::vector<std::shared_ptr<const ModelFile>> pieces = {nullptr};
  if (this->GetNumberOfInputPorts() == 0) {
    team::Together([&] { this->Share = this->GetModelFile(); });
    pieces = this->Share->Pieces();
  }
  settings.File = pieces.empty() ? nullptr : pieces.front();
  if (pieces.size() == this->Sessions.size() &&
      (pieces.empty() || this->Sessions.front()->Matches(settings)))
    return;
  this->Sessions.clear();
  this->ModelBytes = 0;
  decltype(this->Sessions) sessions;
  const auto start = [&] {
    for (const auto &piece : pieces) {
      settings.File = piece;
      sessions.push_back(std::make_unique<SplineSession>(this, settings));
    }
  };
  this->Share ? start() : team::Together(start);
  this->Sessions = std::move(sessions);
}

int vtkKineflowBSplineInterpolator::RequestInformation(vtkInformation *, vtkInformationVector **,
                                                       vtkInformationVector *outputs) {
  this->Setback = nullptr;
  std::vector<double> times;
  try {
    this->StartSessions();
    if (this->Share)
      team::Together([&] { this->Share->DescribeGrid(outputs->GetInformationObject(0)); });
    times = FrameTimes(this->Share ? this->Share->Times() : this->Sessions.front()->Timeline(),
                       this->NumberOfFrames);
  } catch (const std::exception &) {
    this->Setback = std::current_exception();
  }
  OfferTimes(outputs->GetInformationObject(0), times);
  OfferTimes(outputs->GetInformationObject(1), {});
  return 1;
}

int vtkKineflowBSplineInterpolator::RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                                                        vtkInformationVector *) {
  return InputSeries::RequestNothingNew(this);
}

int vtkKineflowBSplineInterpolator::RequestData(vtkInformation *request, vtkInformationVector **,
                                                vtkInformationVector *outputs) {
  return AnswerRequest(
      this, request, outputs,
      [&](std::optional<double>) {
        CheckPieceRequest(request, outputs);
        if (this->Setback)
          std::rethrow_exception(this->Setback);
        const std::optional<double> time = RequestedTime(outputs->GetInformationObject(0));
        const auto fill = [&](size_t piece, vtkDataObject *frame) {
          this->Sessions[piece]->FillFrame(time, frame);
        };
        if (this->Share)
          this->Share->FillFrame(time.value_or(-INFINITY), fill,
                                 vtkDataObject::GetData(outputs, 0));
        else
          fill(0, vtkDataObject::GetData(outputs, 0));
        if (!this->MakesModel)
          return;
        std::vector<vtkMultiBlockDataSet *> models(this->Sessions.size());
        for (size_t piece = 0; piece < models.size(); piece++)
          models[piece] = this->Sessions[piece]->GetModel();
        this->ModelBytes = JoinPlaybackModels(models, vtkMultiBlockDataSet::GetData(outputs, 1));
      },
      Ranks::Together);
}
