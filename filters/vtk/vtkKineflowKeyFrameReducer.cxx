#include "vtkKineflowKeyFrameReducer.h"

#include "Reduction.h"
#include "Resources.h"
#include "Team.h"
#include "TeamExecutive.h"

#include <vtkCommand.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkTable.h>

#include <iomanip>
#include <sstream>

using namespace kineflow;

namespace {

// As in Xu et al., whose GPU had 1,000 MB.
double DefaultClusteringBudget() {
  kf_device *device = OpenDevice(DeviceChoice::Auto);
  const double bytes = device->shares_host_memory ? 1e9 : static_cast<double>(device->free_bytes);
  device->close(device);
  return -0.8 * team::Largest(-bytes);
}

std::string InWords(const kf_reduction &result) {
  std::ostringstream text;
  text << result.keys.count << " of " << result.keys.step_count << " frames, " << std::fixed
       << std::setprecision(1) << result.bytes_kept / 1e6 << " MB\nWorst error "
       << std::defaultfloat << std::setprecision(3) << 100 * result.worst_error << " %\nSimilarity "
       << std::fixed << std::setprecision(6) << result.similarity;
  return text.str();
}

} // namespace

vtkStandardNewMacro(vtkKineflowKeyFrameReducer);

vtkKineflowKeyFrameReducer::vtkKineflowKeyFrameReducer()
    : Tolerance(kf_default_reduce_options().tolerance) {
  this->SetNumberOfOutputPorts(2);
}

vtkKineflowKeyFrameReducer::~vtkKineflowKeyFrameReducer() = default;

void vtkKineflowKeyFrameReducer::AddArray(const char *name) {
  this->Arrays.emplace_back(name ? name : "");
  this->Modified();
}

void vtkKineflowKeyFrameReducer::ClearArrays() {
  this->Arrays.clear();
  this->Modified();
}

vtkExecutive *vtkKineflowKeyFrameReducer::CreateDefaultExecutive() { return TeamExecutive::New(); }

int vtkKineflowKeyFrameReducer::FillOutputPortInformation(int port, vtkInformation *info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == 0 ? "vtkDataObject" : "vtkTable");
  return 1;
}

int vtkKineflowKeyFrameReducer::RequestDataObject(vtkInformation *, vtkInformationVector **inputs,
                                                  vtkInformationVector *outputs) {
  return MatchInputType(inputs[0], outputs);
}

void vtkKineflowKeyFrameReducer::Reduce() {
  const bool inputHolds = this->Input && this->Input->IsCurrent();
  if (inputHolds && this->Result && this->ResultVersion == this->GetMTime())
    return;
  this->Result.reset();
  this->Summary.clear();
  if (!inputHolds) {
    this->Input.reset();
    team::Together([&] { this->Input = std::make_shared<InputSeries>(this, HostMemory() / 2); });
  }
  std::vector<const char *> names(this->Arrays.size());
  for (size_t i = 0; i < names.size(); i++)
    names[i] = this->Arrays[i].c_str();
  kf_reduce_options options = kf_default_reduce_options();
  options.method = static_cast<kf_reduce_method>(this->Method);
  options.knots = static_cast<kf_knots>(this->Knots);
  options.tolerance = this->Tolerance;
  options.key_count = this->NumberOfKeyFrames;
  options.budget = this->MemoryBudget * 1e6;
  options.arrays = names.data();
  options.array_count = static_cast<int>(names.size());
  if (options.method == KF_CLUSTERING && options.key_count == 0 && options.budget == 0)
    options.budget = DefaultClusteringBudget();
  // The executive does these around RequestData only.
  this->AbortExecute = 0;
  this->SetAbortOutput(false);
  this->InvokeEvent(vtkCommand::StartEvent);
  const std::shared_ptr<void> atEnd(nullptr,
                                    [this](void *) { this->InvokeEvent(vtkCommand::EndEvent); });
  std::shared_ptr<Reduction> result;
  ReadTogether(this->Input->Get(), [&] {
    result = std::make_shared<Reduction>(this->Input, options, ProgressOf(this));
  });
  this->Result = result;
  this->ResultVersion = this->GetMTime();
  this->Summary = InWords(this->Result->Get());
}

int vtkKineflowKeyFrameReducer::RequestInformation(vtkInformation *, vtkInformationVector **,
                                                   vtkInformationVector *outputs) {
  this->Setback = nullptr;
  try {
    if (!this->Deferred)
      this->Reduce();
  } catch (const std::exception &) {
    this->Setback = std::current_exception();
  }
  OfferTimes(outputs->GetInformationObject(0),
             this->Result ? this->Result->KeyTimes() : std::vector<double>());
  OfferTimes(outputs->GetInformationObject(1), {});
  return 1;
}

int vtkKineflowKeyFrameReducer::RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                                                    vtkInformationVector *) {
  return InputSeries::RequestNothingNew(this);
}

int vtkKineflowKeyFrameReducer::RequestData(vtkInformation *request, vtkInformationVector **,
                                            vtkInformationVector *outputs) {
  return AnswerRequest(
      this, request, outputs,
      [&](std::optional<double>) {
        CheckPieceRequest(request, outputs);
        if (this->Setback)
          std::rethrow_exception(this->Setback);
        if (this->Deferred) {
          this->Reduce();
          OfferTimes(outputs->GetInformationObject(0), this->Result->KeyTimes());
        }
        // The table has no time, so the frame is the one that its own port asked for last.
        vtkDataObject *frame = vtkDataObject::GetData(outputs, 0);
        double time = RequestedTime(outputs->GetInformationObject(0)).value_or(-INFINITY);
        ReadTogether(this->Input->Get(), [&] { time = this->Result->FillKey(time, frame); });
        if (!this->Input->Times().empty())
          frame->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), time);
        if (team::Rank() == 0) // charts join the ranks' tables
          this->Result->FillErrors(vtkTable::GetData(outputs, 1));
      },
      Ranks::Together);
}
