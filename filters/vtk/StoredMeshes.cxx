#include "StoredMeshes.h"

#include "Dissection.h"
#include "GridArrays.h"
#include "MeshIdentity.h"
#include "Resources.h"

#include <vtkCellArray.h>
#include <vtkDataObjectTypes.h>
#include <vtkExplicitStructuredGrid.h>
#include <vtkIdList.h>
#include <vtkIdTypeArray.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>
#include <vtkTypeInt32Array.h>
#include <vtkTypeInt64Array.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>

namespace kineflow {
namespace {

const char *const KeptNames[2] = {"kept_points", "kept_cells"};

kf_cell_list LendCells(vtkCellArray *cells, LentArrays &arrays) {
  return {arrays.Lend(cells->GetOffsetsArray()), arrays.Lend(cells->GetConnectivityArray())};
}

Json PutCells(HeapWriter &heap, vtkCellArray *cells) {
  const vtkIdType count = cells->GetNumberOfCells();
  const int size = count > 0 ? static_cast<int>(cells->GetCellSize(count / 2)) : 1;
  return {{"offsets", PutArray(heap, cells->GetOffsetsArray())},
          {"connectivity", PutArray(heap, cells->GetConnectivityArray(), size)}};
}

void PutTypes(HeapWriter &heap, vtkUnstructuredGrid *grid, Json &description) {
  const auto types = CellTypesOf(grid);
  description["types"] = PutArray(heap, types);
  vtkNew<vtkIdTypeArray> faces;
  vtkNew<vtkIdList> stream;
  const uint8_t *first = types->GetPointer(0), *end = first + types->GetNumberOfValues();
  for (const uint8_t *at = first; (at = std::find(at, end, VTK_POLYHEDRON)) != end; at++) {
    grid->GetFaceStream(at - first, stream);
    for (const vtkIdType value : *stream)
      faces->InsertNextValue(value);
  }
  if (faces->GetNumberOfValues() > 0)
    description["faces"] = PutArray(heap, faces);
}

// In the classes that vtkCellArray takes without a copy.
vtkSmartPointer<vtkDataArray> GetIndices(HeapReader &heap, const Json &description) {
  const auto array = GetArray(heap, description);
  Expect(array->GetNumberOfComponents() == 1 &&
             (description.at("dtype") == "<i4" || description.at("dtype") == "<i8") &&
             kf_holds_integers(LentArrays().Lend(vtkDataArray::SafeDownCast(array))) &&
             array->GetDataTypeSize() >= 4,
         "indices are not integers");
  auto indices = vtk::TakeSmartPointer<vtkDataArray>(
      array->GetDataTypeSize() == 4 ? static_cast<vtkDataArray *>(vtkTypeInt32Array::New())
                                    : vtkTypeInt64Array::New());
  indices->ShallowCopy(vtkDataArray::SafeDownCast(array));
  return indices;
}

vtkSmartPointer<vtkCellArray> NewCells(vtkDataArray *offsets, vtkDataArray *connectivity,
                                       int64_t pointCount) {
  LentArrays arrays;
  Expect(offsets->GetDataType() == connectivity->GetDataType(), "indices differ in type");
  Call(kf_check_cells, kf_cell_list{arrays.Lend(offsets), arrays.Lend(connectivity)}, pointCount);
  auto cells = vtkSmartPointer<vtkCellArray>::New();
  cells->SetData(offsets, connectivity);
  return cells;
}

using CellLists = std::vector<vtkSmartPointer<vtkCellArray>>;

vtkSmartPointer<vtkDataArray> NewIndicesLike(vtkDataArray *like, vtkIdType count) {
  auto array = vtk::TakeSmartPointer(like->NewInstance());
  Allocate(array, 1, count);
  return array;
}

CellLists KeepCells(const StoredMesh &base, const StoredMesh &mesh) {
  const auto &[points, cells] = mesh.Kept;
  std::vector<int32_t> later(points ? base.PointCount : 0);
  if (points)
    kf_invert_map(points->data(), mesh.PointCount, later.data(), base.PointCount);
  CellLists lists;
  int64_t first = 0;
  for (vtkCellArray *list : CellListsOf(base.Structure)) {
    LentArrays arrays;
    const kf_cell_list earlier = LendCells(list, arrays);
    const kf_survivors kept =
        cells ? kf_cells_within(Lend(*cells), first, list->GetNumberOfCells()) : kf_survivors{};
    const auto offsets = NewIndicesLike(list->GetOffsetsArray(), kept.count + 1);
    kf_keep_offsets(earlier, kept, first, offsets->GetVoidPointer(0));
    const auto connectivity =
        NewIndicesLike(offsets, kf_integer_at(arrays.Lend(offsets), kept.count));
    kf_keep_connectivity(earlier, kept, first, points ? later.data() : nullptr,
                         connectivity->GetVoidPointer(0));
    lists.push_back(NewCells(offsets, connectivity, mesh.PointCount));
    first += list->GetNumberOfCells();
  }
  return lists;
}

// Cell by cell, since the arrays behind polyhedra differ between versions of VTK.
void SetPolyhedra(vtkUnstructuredGrid *grid, vtkUnsignedCharArray *types, vtkCellArray *cells,
                  kf_array faces) {
  grid->AllocateExact(cells->GetNumberOfCells(), cells->GetNumberOfConnectivityIds());
  vtkNew<vtkIdList> points;
  std::vector<vtkIdType> stream;
  for (vtkIdType cell = 0, at = 0; cell < cells->GetNumberOfCells(); cell++) {
    cells->GetCellAtId(cell, points);
    if (types->GetValue(cell) != VTK_POLYHEDRON) {
      grid->InsertNextCell(types->GetValue(cell), points);
      continue;
    }
    const vtkIdType faceCount = kf_integer_at(faces, at++);
    stream.clear();
    for (vtkIdType face = 0; face < faceCount; face++)
      for (const vtkIdType end = at + 1 + kf_integer_at(faces, at); at < end; at++)
        stream.push_back(kf_integer_at(faces, at));
    grid->InsertNextCell(VTK_POLYHEDRON, points->GetNumberOfIds(), points->GetPointer(0), faceCount,
                         stream.data());
  }
}

void SetTypedCells(HeapReader &heap, const Json &description, vtkCellArray *cells,
                   const StoredMesh &mesh) {
  auto *grid = vtkUnstructuredGrid::SafeDownCast(mesh.Structure);
  const auto stored = GetArray(heap, description.at("types"));
  auto *types = vtkUnsignedCharArray::SafeDownCast(stored);
  Expect(types && types->GetNumberOfComponents() == 1 &&
             types->GetNumberOfValues() == cells->GetNumberOfCells(),
         "cells lack their types");
  const uint8_t *first = types->GetPointer(0);
  const int64_t polyhedra = std::count(first, first + types->GetNumberOfValues(), VTK_POLYHEDRON);
  if (polyhedra == 0)
    return grid->SetCells(types, cells);
  LentArrays arrays;
  const kf_array faces = arrays.Lend(GetIndices(heap, description.at("faces")));
  Call(kf_check_faces, faces, polyhedra, mesh.PointCount);
  SetPolyhedra(grid, types, cells, faces);
}

void SetCells(HeapReader &heap, const Json &description, const CellLists &lists,
              const StoredMesh &mesh) {
  if (auto *surface = vtkPolyData::SafeDownCast(mesh.Structure); surface && lists.size() == 4) {
    surface->SetVerts(lists[0]);
    surface->SetLines(lists[1]);
    surface->SetPolys(lists[2]);
    surface->SetStrips(lists[3]);
  } else if (mesh.Structure->IsA("vtkUnstructuredGrid") && lists.size() == 1) {
    SetTypedCells(heap, description, lists[0], mesh);
  } else if (auto *grid = vtkExplicitStructuredGrid::SafeDownCast(mesh.Structure);
             grid && lists.size() == 1) {
    grid->SetCells(lists[0]);
  }
}

template <typename... Grids> void SetExtent(vtkDataSet *dataSet, const Json &description) {
  int extent[6];
  double points = 1;
  for (int i = 0; i < 6; i++) {
    extent[i] = static_cast<int>(NumberFrom(description.at(i), INT32_MIN / 2, INT32_MAX / 2));
    points *= i % 2 ? std::max(1.0 + extent[i] - extent[i - 1], 0.0) : 1;
  }
  Expect(points <= HostMemory(), "a grid claims an absurd size");
  ((Grids::SafeDownCast(dataSet) ? Grids::SafeDownCast(dataSet)->SetExtent(extent) : void()), ...);
}

Survivors GetSurvivors(HeapReader &heap, const Json &description, const StoredMesh &mesh,
                       const StoredMesh &base) {
  Survivors survivors;
  for (int site = 0; site < 2; site++) {
    if (!description.contains(KeptNames[site]))
      continue;
    LentArrays arrays;
    const kf_array kept = arrays.Lend(GetIndices(heap, description.at(KeptNames[site])));
    Expect(kept.type == KF_INT32 && kept.tuples == (site ? mesh.CellCount : mesh.PointCount),
           "a list of survivors has the wrong size");
    Call(kf_check_indices, kept, site ? base.CellCount : base.PointCount);
    const auto *first = static_cast<const int32_t *>(kept.data);
    survivors[site].emplace(first, first + kept.tuples);
  }
  return survivors;
}

} // namespace

bool IsStorableMesh(const std::string &type) {
  const char *const types[] = {
      "vtkUnstructuredGrid", "vtkPolyData",        "vtkPointSet",
      "vtkImageData",        "vtkUniformGrid",     "vtkStructuredPoints",
      "vtkStructuredGrid",   "vtkRectilinearGrid", "vtkExplicitStructuredGrid"};
  return std::ranges::find(types, type) != std::end(types);
}

Json PutMesh(HeapWriter &heap, const StoredMesh &mesh, vtkDataSet *base) {
  vtkDataSet *dataSet = mesh.Structure;
  const char *type = vtkDataObjectTypes::GetClassNameFromTypeId(dataSet->GetDataObjectType());
  if (!IsStorableMesh(type) || !dataSet->IsA(type))
    throw Failure(std::string("A model file cannot hold a ") + dataSet->GetClassName() + ".");
  Json description = {{"type", type}, {"points", mesh.PointCount}, {"cells", mesh.CellCount}};
  if (dataSet->GetInformation()->Has(vtkDataObject::DATA_EXTENT())) {
    const int *extent = dataSet->GetInformation()->Get(vtkDataObject::DATA_EXTENT());
    description["extent"] = std::vector<int>(extent, extent + 6);
  }
  if (auto *image = vtkImageData::SafeDownCast(dataSet))
    description["direction"] = std::vector<double>(image->GetDirectionMatrix()->GetData(),
                                                   image->GetDirectionMatrix()->GetData() + 9);
  for (int site = 0; site < 2; site++) {
    if (const auto &kept = mesh.Kept[site]) {
      const auto list = NewArray<vtkTypeInt32Array>(1, Lend(*kept).count);
      std::copy(kept->begin(), kept->end(), list->GetPointer(0));
      description[KeptNames[site]] = PutArray(heap, list);
    }
  }
  const auto lists = CellListsOf(dataSet);
  if (!base || mesh.CellCount == 0 || lists.size() != CellListsOf(base).size()) {
    description["lists"] = Json::array();
    for (vtkCellArray *cells : lists)
      description["lists"].push_back(PutCells(heap, cells));
  }
  if (auto *grid = vtkUnstructuredGrid::SafeDownCast(dataSet); grid && mesh.CellCount > 0)
    PutTypes(heap, grid, description);
  return description;
}

StoredMesh GetMesh(HeapReader &heap, const Json &description, const StoredMesh *base) {
  const auto type = description.at("type").get<std::string>();
  Expect(IsStorableMesh(type), "a mesh is of no known type");
  StoredMesh mesh;
  mesh.Structure.TakeReference(
      vtkDataSet::SafeDownCast(vtkDataObjectTypes::NewDataObject(type.c_str())));
  mesh.PointCount = NumberFrom(description.at("points"), 0, INT64_MAX);
  mesh.CellCount = NumberFrom(description.at("cells"), 0, INT64_MAX);
  if (description.contains("extent"))
    SetExtent<vtkImageData, vtkRectilinearGrid, vtkStructuredGrid, vtkExplicitStructuredGrid>(
        mesh.Structure, description.at("extent"));
  if (auto *image = vtkImageData::SafeDownCast(mesh.Structure))
    image->SetDirectionMatrix(description.at("direction").get<std::array<double, 9>>().data());
  if (base)
    mesh.Kept = GetSurvivors(heap, description, mesh, *base);
  CellLists lists;
  if (base && !description.contains("lists"))
    lists = KeepCells(*base, mesh);
  else
    for (const Json &list : description.at("lists"))
      lists.push_back(NewCells(GetIndices(heap, list.at("offsets")),
                               GetIndices(heap, list.at("connectivity")), mesh.PointCount));
  if (mesh.CellCount > 0)
    SetCells(heap, description, lists, mesh);
  return mesh;
}

} // namespace kineflow
