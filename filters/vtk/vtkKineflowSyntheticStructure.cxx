#include "vtkKineflowSyntheticStructure.h"

#include "LentArrays.h"
#include "Resources.h"
#include "Upstream.h"

#include <vtkCellData.h>
#include <vtkFloatArray.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTypeInt32Array.h>
#include <vtkUnstructuredGrid.h>

using namespace kineflow;

namespace {

void UpdateCells(const kf_synthetic_structure &structure, int step, vtkUnstructuredGrid *grid) {
  const vtkIdType count = kf_structure_cells(&structure, step, nullptr, nullptr);
  if (count == grid->GetNumberOfCells())
    return;
  const auto connectivity = NewArray<vtkTypeInt32Array>(1, 8 * count);
  const auto parts = NewArray<vtkTypeInt32Array>(1, count, "Part");
  kf_structure_cells(&structure, step, connectivity->GetPointer(0), parts->GetPointer(0));
  SetUniformCells(VTK_HEXAHEDRON, 8, connectivity, grid);
  grid->GetCellData()->AddArray(parts);
}

void MakePoints(const kf_synthetic_structure &structure, int step, vtkUnstructuredGrid *grid) {
  const vtkIdType count = kf_structure_point_count(&structure);
  const auto coordinates = NewArray<vtkFloatArray>(3, count);
  const auto displacement = NewArray<vtkFloatArray>(3, count, "Displacement");
  const auto stress = NewArray<vtkFloatArray>(1, count, "Stress");
  kf_structure_points(&structure, step, coordinates->GetPointer(0), displacement->GetPointer(0),
                      stress->GetPointer(0));
  vtkNew<vtkPoints> points;
  points->SetData(coordinates);
  grid->SetPoints(points);
  grid->GetPointData()->SetVectors(displacement);
  grid->GetPointData()->SetScalars(stress);
}

} // namespace

kf_synthetic_structure vtkKineflowSyntheticStructure::Describe() const {
  return {static_cast<kf_structure_case>(this->Case), this->NumberOfPoints, this->NumberOfSteps, 0,
          0};
}

vtkStandardNewMacro(vtkKineflowSyntheticStructure);

vtkKineflowSyntheticStructure::vtkKineflowSyntheticStructure() { this->SetNumberOfInputPorts(0); }

vtkKineflowSyntheticStructure::~vtkKineflowSyntheticStructure() = default;

int vtkKineflowSyntheticStructure::RequestInformation(vtkInformation *, vtkInformationVector **,
                                                      vtkInformationVector *outputs) {
  const kf_synthetic_structure structure = this->Describe();
  kf_error reportedLater;
  std::vector<double> times;
  if (kf_check_synthetic_structure(&structure, &reportedLater) == KF_OK && structure.step_count > 1)
    for (int step = 0; step < structure.step_count; step++)
      times.push_back(kf_structure_time(&structure, step));
  OfferTimes(outputs->GetInformationObject(0), times);
  outputs->GetInformationObject(0)->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
  this->Cells->Initialize();
  return 1;
}

int vtkKineflowSyntheticStructure::RequestData(vtkInformation *request, vtkInformationVector **,
                                               vtkInformationVector *outputs) {
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  kf_synthetic_structure structure = this->Describe();
  structure.piece = outputs->GetInformationObject(0)->Get(Pipeline::UPDATE_PIECE_NUMBER());
  structure.piece_count =
      outputs->GetInformationObject(0)->Get(Pipeline::UPDATE_NUMBER_OF_PIECES());
  if (const std::pair piece(structure.piece, structure.piece_count);
      std::exchange(this->PieceOfCells, piece) != piece)
    this->Cells->Initialize();
  vtkUnstructuredGrid *output = vtkUnstructuredGrid::GetData(outputs);
  const auto work = [&](auto) {
    Call(kf_check_synthetic_structure, &structure);
    const int last = structure.step_count - 1;
    const int step =
        NearestStep(outputs->GetInformationObject(0), kf_structure_time(&structure, last), last);
    UpdateCells(structure, step, this->Cells);
    output->ShallowCopy(this->Cells);
    MakePoints(structure, step, output);
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(),
                                  kf_structure_time(&structure, step));
  };
  return AnswerRequest(this, request, outputs, work, Ranks::Separately);
}
