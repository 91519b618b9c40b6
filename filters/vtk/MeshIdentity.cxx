#include "MeshIdentity.h"

#include "Dissection.h"
#include "GridArrays.h"

#include <vtkCellArray.h>
#include <vtkExplicitStructuredGrid.h>
#include <vtkIdList.h>
#include <vtkIdTypeArray.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

namespace kineflow {
namespace {

uint64_t HashShape(vtkDataSet *dataSet) {
  uint64_t hash = Mix(Mix(dataSet->GetDataObjectType(), dataSet->GetNumberOfPoints()),
                      dataSet->GetNumberOfCells());
  if (auto *image = vtkImageData::SafeDownCast(dataSet))
    hash = kf_hash(hash, image->GetDirectionMatrix()->GetData(), sizeof(double[9]));
  if (dataSet->GetInformation()->Has(vtkDataObject::DATA_EXTENT()))
    return kf_hash(hash, dataSet->GetInformation()->Get(vtkDataObject::DATA_EXTENT()),
                   sizeof(int[6]));
  vtkNew<vtkIdList> points;
  const vtkIdType unlisted = CellListsOf(dataSet).empty() ? dataSet->GetNumberOfCells() : 0;
  for (vtkIdType cell = 0; cell < unlisted; cell++) {
    dataSet->GetCellPoints(cell, points);
    hash = kf_hash(hash, points->GetPointer(0), sizeof(vtkIdType) * points->GetNumberOfIds());
  }
  return hash;
}

} // namespace

std::vector<vtkCellArray *> CellListsOf(vtkDataObject *data) {
  if (auto *surface = vtkPolyData::SafeDownCast(data))
    return {surface->GetVerts(), surface->GetLines(), surface->GetPolys(), surface->GetStrips()};
  if (auto *grid = vtkUnstructuredGrid::SafeDownCast(data); grid && grid->GetCells())
    return {grid->GetCells()};
  if (auto *grid = vtkExplicitStructuredGrid::SafeDownCast(data); grid && grid->GetCells())
    return {grid->GetCells()};
  return {};
}

uint64_t MeshIdentity::Of(vtkDataObject *data) {
  auto *dataSet = vtkDataSet::SafeDownCast(data);
  if (!dataSet)
    return data->GetMTime();
  std::vector<vtkDataArray *> arrays;
  uint64_t stamp = 1;
  for (vtkCellArray *cells : CellListsOf(data)) {
    arrays.insert(arrays.end(), {cells->GetOffsetsArray(), cells->GetConnectivityArray()});
    stamp = Mix(Mix(stamp, cells->GetMTime()), cells->GetNumberOfConnectivityIds());
  }
  if (auto *grid = vtkUnstructuredGrid::SafeDownCast(data)) {
    arrays.push_back(StoredCellTypes(grid));
    for (vtkDataArray *faces : StoredFaces(grid))
      arrays.push_back(faces);
  }
  for (vtkDataArray *array : arrays)
    stamp = Mix(stamp, array ? array->GetMTime() : 0);
  if (stamp != this->Stamp) {
    this->Stamp = stamp;
    this->Hash = 0;
    for (vtkDataArray *array : arrays)
      this->Hash = array ? kf_hash(this->Hash, array->GetVoidPointer(0),
                                   array->GetNumberOfValues() * array->GetDataTypeSize())
                         : this->Hash;
  }
  return Mix(this->Hash, HashShape(dataSet));
}

} // namespace kineflow
