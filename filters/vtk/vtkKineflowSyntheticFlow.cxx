#include "vtkKineflowSyntheticFlow.h"

#include "LentArrays.h"
#include "Resources.h"
#include "Upstream.h"

#include <vtkFloatArray.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkTypeInt32Array.h>
#include <vtkUnstructuredGrid.h>

using namespace kineflow;

namespace {

void MakeCells(const kf_synthetic_flow &flow, int step, vtkUnstructuredGrid *grid) {
  const auto connectivity = NewArray<vtkTypeInt32Array>(1, 4 * kf_synthetic_tet_count(&flow));
  kf_synthetic_tets(&flow, step, connectivity->GetPointer(0));
  SetUniformCells(VTK_TETRA, 4, connectivity, grid);
}

void MakePoints(const kf_synthetic_flow &flow, int step, vtkUnstructuredGrid *grid) {
  const auto coordinates = NewArray<vtkFloatArray>(3, kf_synthetic_point_count(&flow));
  const auto velocity = NewArray<vtkFloatArray>(3, kf_synthetic_point_count(&flow));
  kf_synthetic_points(&flow, step, coordinates->GetPointer(0), velocity->GetPointer(0));
  vtkNew<vtkPoints> points;
  points->SetData(coordinates);
  grid->SetPoints(points);
  velocity->SetName("Velocity");
  grid->GetPointData()->SetVectors(velocity);
}

} // namespace

kf_synthetic_flow vtkKineflowSyntheticFlow::Describe() const {
  return {static_cast<kf_flow_case>(this->Case), static_cast<kf_mesh_motion>(this->Mesh),
          this->Resolution, this->NumberOfSteps, this->Duration};
}

vtkStandardNewMacro(vtkKineflowSyntheticFlow);

vtkKineflowSyntheticFlow::vtkKineflowSyntheticFlow() { this->SetNumberOfInputPorts(0); }

vtkKineflowSyntheticFlow::~vtkKineflowSyntheticFlow() = default;

int vtkKineflowSyntheticFlow::RequestInformation(vtkInformation *, vtkInformationVector **,
                                                 vtkInformationVector *outputs) {
  const kf_synthetic_flow flow = this->Describe();
  kf_error reportedLater;
  std::vector<double> times;
  if (kf_check_synthetic_flow(&flow, &reportedLater) == KF_OK && flow.step_count > 1)
    for (int step = 0; step < flow.step_count; step++)
      times.push_back(kf_synthetic_time(&flow, step));
  OfferTimes(outputs->GetInformationObject(0), times);
  this->Cells->Initialize();
  return 1;
}

int vtkKineflowSyntheticFlow::RequestData(vtkInformation *request, vtkInformationVector **,
                                          vtkInformationVector *outputs) {
  const kf_synthetic_flow flow = this->Describe();
  vtkUnstructuredGrid *output = vtkUnstructuredGrid::GetData(outputs);
  const auto work = [&](auto) {
    Call(kf_check_synthetic_flow, &flow);
    const int step =
        NearestStep(outputs->GetInformationObject(0), flow.duration, flow.step_count - 1);
    if (flow.motion == KF_REMESHED || this->Cells->GetNumberOfCells() == 0)
      MakeCells(flow, step, this->Cells);
    output->ShallowCopy(this->Cells);
    MakePoints(flow, step, output);
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), kf_synthetic_time(&flow, step));
  };
  return AnswerRequest(this, request, outputs, work, Ranks::Separately);
}
