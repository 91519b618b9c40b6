// The types and faces of an unstructured grid's cells, which each version of VTK keeps differently.
#ifndef Kineflow_GridArrays_h
#define Kineflow_GridArrays_h

#include <vtkCellArray.h>
#include <vtkIdList.h>
#include <vtkIdTypeArray.h>
#include <vtkNew.h>
#include <vtkSmartPointer.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>
#include <vtkVersionMacros.h>

#include <algorithm>
#include <vector>

namespace kineflow {

inline vtkDataArray *StoredCellTypes(vtkUnstructuredGrid *grid) {
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 6, 0) // ParaView 6.1
  return grid->GetCellTypes();
#else
  return grid->GetCellTypesArray();
#endif
}

// A byte for each cell. It is a copy if the grid keeps a single type for all.
inline vtkSmartPointer<vtkUnsignedCharArray> CellTypesOf(vtkUnstructuredGrid *grid) {
  if (auto *types = vtkUnsignedCharArray::SafeDownCast(StoredCellTypes(grid)))
    return types;
  auto copy = vtkSmartPointer<vtkUnsignedCharArray>::New();
  copy->DeepCopy(StoredCellTypes(grid));
  return copy;
}

// As kf_block describes them. Both are null in a grid that has never had polyhedra.
struct FaceStreams {
  vtkSmartPointer<vtkIdTypeArray> Faces, Offsets;
};

#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 3, 20240617) // ParaView 5.13

inline std::vector<vtkDataArray *> StoredFaces(vtkUnstructuredGrid *grid) {
  std::vector<vtkDataArray *> arrays;
  for (vtkCellArray *list : {grid->GetPolyhedronFaces(), grid->GetPolyhedronFaceLocations()})
    if (list)
      arrays.insert(arrays.end(), {list->GetOffsetsArray(), list->GetConnectivityArray()});
  return arrays;
}

inline FaceStreams FaceStreamsOf(vtkUnstructuredGrid *grid) {
  vtkCellArray *facesByCell = grid->GetPolyhedronFaceLocations();
  if (!facesByCell || !grid->GetPolyhedronFaces())
    return {};
  vtkNew<vtkIdTypeArray> faces, offsets;
  vtkNew<vtkIdList> stream;
  for (vtkIdType cell = 0;
       cell < std::min(grid->GetNumberOfCells(), facesByCell->GetNumberOfCells()); cell++) {
    stream->Reset();
    if (grid->GetCellType(cell) == VTK_POLYHEDRON)
      grid->GetFaceStream(cell, stream);
    offsets->InsertNextValue(stream->GetNumberOfIds() > 0 ? faces->GetNumberOfValues() : -1);
    for (const vtkIdType value : *stream)
      faces->InsertNextValue(value);
  }
  return {faces, offsets};
}

#else

inline std::vector<vtkDataArray *> StoredFaces(vtkUnstructuredGrid *grid) {
  return {grid->GetFaces()};
}

inline FaceStreams FaceStreamsOf(vtkUnstructuredGrid *grid) {
  return {grid->GetFaces(), grid->GetFaceLocations()};
}

#endif

} // namespace kineflow

#endif
