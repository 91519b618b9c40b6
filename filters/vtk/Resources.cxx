#include "Resources.h"

#include "Team.h"
#include "Upstream.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkFieldData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkNew.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>
#include <vtksys/SystemInformation.hxx>

#include <algorithm>

namespace kineflow {

kf_device *OpenDevice(DeviceChoice choice) {
  kf_device *device = nullptr;
  kf_error whyNot;
  if (choice != DeviceChoice::Cpu && team::Size() > 1)
    kf_choose_gpu(team::OnThisMachine().Place);
  if (choice == DeviceChoice::Cuda)
    Call(kf_open_cuda, &device);
  else if (choice == DeviceChoice::Cpu || kf_open_cuda(&device, &whyNot) != KF_OK)
    Call(kf_open_cpu, kf_widest_instruction_set(), &device);
  return device;
}

void NameBackend(const char *name, vtkDataObject *output) {
  vtkNew<vtkStringArray> backend;
  backend->SetName("Backend");
  backend->InsertNextValue(name);
  output->GetFieldData()->AddArray(backend);
}

double HostMemory() {
  return 1024.0 * static_cast<double>(vtksys::SystemInformation().GetProcMemoryAvailable());
}

kf_progress ProgressOf(vtkAlgorithm *filter) {
  return {[](void *context, double fraction) {
            auto *algorithm = static_cast<vtkAlgorithm *>(context);
            algorithm->UpdateProgress(fraction);
            return !algorithm->CheckAbort();
          },
          filter, 0, 0};
}

int AnswerRequest(vtkAlgorithm *filter, vtkInformation *request, vtkInformationVector *outputs,
                  const std::function<void(std::optional<double>)> &work, Ranks ranks) {
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  vtkInformation *asked =
      outputs->GetInformationObject(std::max(request->Get(Pipeline::FROM_OUTPUT_PORT()), 0));
  // A writer asks without a time, so a hidden port would go back to the last one that it was given.
  if (const auto time = RequestedTime(asked); time && asked->Has(Pipeline::TIME_RANGE()))
    for (int port = 0; port < outputs->GetNumberOfInformationObjects(); port++)
      outputs->GetInformationObject(port)->Set(Pipeline::UPDATE_TIME_STEP(), *time);
  try {
    if (ranks == Ranks::Together)
      team::Together([&] { work(RequestedTime(asked)); });
    else
      work(RequestedTime(asked));
  } catch (const std::exception &exception) {
    for (int port = 0; port < outputs->GetNumberOfInformationObjects(); port++) {
      vtkDataObject *output = vtkDataObject::GetData(outputs, port);
      output->Initialize();
      // Or VTK would take the empty output for the step that was last pulled from the input.
      if (const auto time = RequestedTime(asked))
        output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), *time);
    }
    if (IsCancellation(exception))
      return 1;
    vtkErrorWithObjectMacro(filter, << MessageOf(exception));
    return 0;
  }
  return 1;
}

} // namespace kineflow
