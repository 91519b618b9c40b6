#include "vtkKineflowParticlesRepresentation.h"

#include "ParticleMapper.h"

#include <vtkAppendPolyData.h>
#include <vtkCompositeDataSet.h>
#include <vtkFieldData.h>
#include <vtkObjectFactory.h>
#include <vtkPVLODActor.h>
#include <vtkPolyData.h>

using namespace kineflow;

namespace {

constexpr double DefaultRadius = 0.002; // of the domain's diagonal

vtkBoundingBox BoxAround(vtkDataObject *data) {
  vtkBoundingBox box;
  for (vtkPolyData *block : vtkCompositeDataSet::GetDataSets<vtkPolyData>(data))
    if (block->GetNumberOfPoints() > 0)
      box.AddBounds(block->GetPoints()->GetBounds());
  return box;
}

} // namespace

vtkStandardNewMacro(vtkKineflowParticlesRepresentation);

vtkKineflowParticlesRepresentation::vtkKineflowParticlesRepresentation()
    : vtkKineflowRepresentation(ParticleMapper::New()) {}

int vtkKineflowParticlesRepresentation::GetBuildCount() {
  return static_cast<ParticleMapper *>(this->Mapper)->GetBuildCount();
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
  if (!vtkCompositeDataSet::SafeDownCast(delivered)) {
    this->Joined = delivered;
  } else if (std::exchange(this->JoinedVersion, delivered->GetMTime()) != delivered->GetMTime()) {
    vtkNew<vtkAppendPolyData> append;
    append->AddInputData(vtkNew<vtkPolyData>());
    for (vtkPolyData *block : vtkCompositeDataSet::GetDataSets<vtkPolyData>(delivered))
      append->AddInputData(block);
    append->Update();
    this->Joined = append->GetOutput();
  }
  auto *mapper = static_cast<ParticleMapper *>(this->Mapper);
  mapper->SetParticles(vtkPolyData::SafeDownCast(this->Joined));
  mapper->SetRadius(delivered ? this->RadiusFor(delivered) : 0);
  mapper->SetFadingAge(this->FadingAge);
  this->Actor->SetForceTranslucent(this->FadingAge > 0);
}
