#include "vtkKineflowParticlesRepresentation.h"

#include "JoinedArrays.h"
#include "LentArrays.h"
#include "ParticleMapper.h"
#include "Team.h"

#include <vtkAppendPolyData.h>
#include <vtkFieldData.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkObjectFactory.h>
#include <vtkPVLODActor.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

using namespace kineflow;

namespace {

constexpr double DefaultRadius = 0.002; // of the domain's diagonal

const char *const DomainDiagonal = "DomainDiagonal";

// A piece is one block, since ParaView keeps the field data of blocks when it gathers them.
vtkPolyData *CloudIn(vtkDataObject *piece) {
  auto *blocks = vtkMultiBlockDataSet::SafeDownCast(piece);
  return blocks && blocks->GetNumberOfBlocks() > 0 ? vtkPolyData::SafeDownCast(blocks->GetBlock(0))
                                                   : nullptr;
}

vtkBoundingBox BoxAround(vtkDataObject *piece) {
  vtkPolyData *cloud = CloudIn(piece);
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
  const auto piece = vtkSmartPointer<vtkMultiBlockDataSet>::New();
  if (auto *dataSet = vtkDataSet::SafeDownCast(input)) {
    piece->SetBlock(0, CloudOf(dataSet));
    return piece;
  }
  const auto blocks = DataSetsIn(input);
  vtkNew<vtkAppendPolyData> append;
  append->AddInputData(vtkNew<vtkPolyData>());
  for (vtkDataSet *block : blocks)
    append->AddInputData(CloudOf(block));
  append->Update();
  try { // the filter drops an array that any block lacks
    append->GetOutput()->GetPointData()->ShallowCopy(JoinArrays(blocks, vtkDataObject::POINT));
  } catch (const std::exception &exception) {
    vtkWarningMacro(<< MessageOf(exception) << " Only the arrays that all blocks share are shown.");
  }
  piece->SetBlock(0, append->GetOutput());
  return piece;
}

// So that particles have one size, on whichever rank they are drawn.
void vtkKineflowParticlesRepresentation::AddFiguresOfAllRanks(vtkDataObject *piece) {
  if (team::Size() == 1)
    return;
  vtkPolyData *cloud = CloudIn(piece);
  vtkDataArray *given = cloud ? cloud->GetFieldData()->GetArray(DomainDiagonal) : nullptr;
  const vtkBoundingBox own = BoxAround(piece);
  double largest[7] = {};
  for (int axis = 0; axis < 3; axis++) {
    largest[axis] = own.GetMaxPoint()[axis];
    largest[3 + axis] = -own.GetMinPoint()[axis];
  }
  largest[6] = given && given->GetNumberOfTuples() > 0 ? given->GetComponent(0, 0) : 0;
  team::Combine(KF_LARGEST, largest, 7);
  const vtkBoundingBox all(-largest[3], largest[0], -largest[4], largest[1], -largest[5],
                           largest[2]);
  const double diagonal = largest[6] > 0 || !all.IsValid() ? largest[6] : all.GetDiagonalLength();
  if (cloud && !given)
    AddValues(cloud->GetFieldData(), DomainDiagonal, &diagonal, 1);
}

double vtkKineflowParticlesRepresentation::RadiusFor(vtkDataObject *data) const {
  if (this->ParticleRadius > 0)
    return this->ParticleRadius;
  vtkPolyData *cloud = CloudIn(data);
  if (vtkDataArray *diagonal = cloud ? cloud->GetFieldData()->GetArray(DomainDiagonal) : nullptr;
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
  mapper->SetParticles(CloudIn(delivered));
  mapper->SetRadius(delivered ? this->RadiusFor(delivered) : 0);
  mapper->SetFadingAge(this->FadingAge);
  this->Actor->SetForceTranslucent(this->FadingAge > 0);
}
