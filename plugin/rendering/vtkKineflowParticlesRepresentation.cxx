#include "vtkKineflowParticlesRepresentation.h"

#include "ParticleMapper.h"

#include <vtkAppendPolyData.h>
#include <vtkCompositeDataSet.h>
#include <vtkFieldData.h>
#include <vtkObjectFactory.h>
#include <vtkPVLODActor.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

using namespace kineflow;

namespace {

constexpr double DefaultRadius = 0.002; // of the domain's diagonal

vtkBoundingBox BoxAround(vtkDataObject *data) {
  auto *cloud = vtkPolyData::SafeDownCast(data);
  return cloud && cloud->GetNumberOfPoints() > 0 ? vtkBoundingBox(cloud->GetPoints()->GetBounds())
                                                 : vtkBoundingBox();
}

vtkSmartPointer<vtkPolyData> CloudOf(vtkDataSet *block) {
  auto cloud = vtkSmartPointer<vtkPolyData>::New();
  if (auto *pointSet = vtkPointSet::SafeDownCast(block)) {
    cloud->SetPoints(pointSet->GetPoints());
  } else {
    vtkNew<vtkPoints> points;
    points->SetDataTypeToDouble();
    for (vtkIdType id = 0; id < block->GetNumberOfPoints(); id++)
      points->InsertNextPoint(block->GetPoint(id));
    cloud->SetPoints(points);
  }
  cloud->GetPointData()->ShallowCopy(block->GetPointData());
  cloud->GetFieldData()->ShallowCopy(block->GetFieldData());
  return cloud;
}

} // namespace

vtkStandardNewMacro(vtkKineflowParticlesRepresentation);

vtkKineflowParticlesRepresentation::vtkKineflowParticlesRepresentation()
    : vtkKineflowRepresentation(ParticleMapper::New()) {}

int vtkKineflowParticlesRepresentation::GetBuildCount() {
  return static_cast<ParticleMapper *>(this->Mapper)->GetBuildCount();
}

vtkSmartPointer<vtkDataObject> vtkKineflowParticlesRepresentation::PieceOf(vtkDataObject *input) {
  if (auto *dataSet = vtkDataSet::SafeDownCast(input))
    return CloudOf(dataSet);
  vtkNew<vtkAppendPolyData> append;
  append->AddInputData(vtkNew<vtkPolyData>());
  for (vtkDataSet *block : vtkCompositeDataSet::GetDataSets<vtkDataSet>(input))
    append->AddInputData(CloudOf(block));
  append->Update();
  return append->GetOutput();
}

double vtkKineflowParticlesRepresentation::RadiusFor(vtkDataObject *data) const {
  if (this->ParticleRadius > 0)
    return this->ParticleRadius;
  if (vtkDataArray *diagonal = data->GetFieldData()->GetArray("DomainDiagonal");
      diagonal && diagonal->GetNumberOfTuples() > 0)
    return DefaultRadius * diagonal->GetComponent(0, 0);
  const vtkBoundingBox box = BoxAround(data);
  return box.IsValid() ? DefaultRadius * box.GetDiagonalLength() : 0;
}

vtkBoundingBox vtkKineflowParticlesRepresentation::BoundsOf(vtkDataObject *data) {
  vtkBoundingBox box = BoxAround(data);
  if (box.IsValid())
    box.Inflate(this->RadiusFor(data));
  return box;
}

void vtkKineflowParticlesRepresentation::PrepareMapper(vtkDataObject *delivered) {
  auto *mapper = static_cast<ParticleMapper *>(this->Mapper);
  mapper->SetParticles(vtkPolyData::SafeDownCast(delivered));
  mapper->SetRadius(delivered ? this->RadiusFor(delivered) : 0);
  mapper->SetFadingAge(this->FadingAge);
  this->Actor->SetForceTranslucent(this->FadingAge > 0);
}
