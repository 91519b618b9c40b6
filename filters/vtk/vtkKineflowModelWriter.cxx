#include "vtkKineflowModelWriter.h"

#include "ModelFile.h"
#include "Resources.h"
#include "Team.h"
#include "vtkKineflowKeyFrameReducer.h"

#include <vtkCommand.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>

using namespace kineflow;

namespace {

// Behind a reducer, with or without its interpolator, that one's input is written. The file then
// has the original timeline, and its error does not come on top of the reducer's.
vtkAlgorithm *FilterWithOriginalInput(vtkAlgorithm *writer) {
  for (vtkAlgorithm *at = writer;
       at->GetNumberOfInputPorts() > 0 && at->GetNumberOfInputConnections(0) > 0;) {
    int port = 0;
    at = at->GetInputAlgorithm(0, 0, port);
    if (port == 0 && vtkKineflowKeyFrameReducer::SafeDownCast(at))
      return at;
    if (!at->IsA("vtkPVPostFilter") && !at->IsA("vtkKineflowBSplineInterpolator"))
      break;
  }
  return writer;
}

// The playback port has no time, and stands for the frames beside it.
void UseFramesForPlayback(vtkAlgorithm *writer) {
  int port = 0;
  vtkAlgorithm *source = writer->GetInputAlgorithm(0, 0, port);
  if (source->IsA("vtkPVPostFilter"))
    source = source->GetInputAlgorithm(0, 0, port);
  if (port == 1 && source->IsA("vtkKineflowBSplineInterpolator"))
    writer->SetInputConnection(source->GetOutputPort(0));
}

} // namespace

vtkStandardNewMacro(vtkKineflowModelWriter);

vtkKineflowModelWriter::vtkKineflowModelWriter()
    : Tolerance(kf_default_write_options().tolerance),
      MemoryBudget(static_cast<double>(kf_default_write_options().window_bytes) / 1e6) {
  this->SetNumberOfInputPorts(1);
}

vtkKineflowModelWriter::~vtkKineflowModelWriter() = default;

int vtkKineflowModelWriter::FillInputPortInformation(int, vtkInformation *info) {
  info->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  return 1;
}

void vtkKineflowModelWriter::WriteOrThrow() {
  if (this->GetNumberOfInputConnections(0) == 0 || this->FileName.empty())
    throw Failure("The writer needs an input and a file name.");
  if (!(this->MemoryBudget > 0))
    throw Failure("MemoryBudget must be over 0.");
  kf_write_options options = kf_default_write_options();
  options.tolerance = this->Tolerance;
  options.window_bytes = static_cast<size_t>(std::min(this->MemoryBudget * 1e6, HostMemory() / 4));
  options.small_series_bytes = std::min(options.window_bytes, options.small_series_bytes);
  UseFramesForPlayback(this);
  vtkAlgorithm *filter = FilterWithOriginalInput(this);
  team::Check();
  filter->GetInputAlgorithm()->UpdateInformation();
  WriteModelFile(InputSeries(filter, 0), options, this->FileName, ProgressOf(this));
}

int vtkKineflowModelWriter::Write() {
  this->AbortExecute = 0;
  this->SetAbortOutput(false);
  this->InvokeEvent(vtkCommand::StartEvent);
  bool isWritten = true;
  try {
    team::Together([&] { this->WriteOrThrow(); });
  } catch (const std::exception &exception) {
    isWritten = false;
    if (!IsCancellation(exception))
      vtkErrorMacro(<< this->FileName << ": " << MessageOf(exception));
  }
  this->InvokeEvent(vtkCommand::EndEvent);
  return isWritten;
}
