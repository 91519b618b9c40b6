#include "ExposedSurface.h"

#include "Dissection.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkCellTypes.h>
#include <vtkDataSetSurfaceFilter.h>
#include <vtkExtractCells.h>
#include <vtkIdTypeArray.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

namespace kineflow {
namespace {

struct Face {
  size_t Block;
  vtkIdType Cell;
  std::array<int, 2> Life;
  size_t First, Count; // of its points
};

struct Faces {
  std::vector<Face> ByKind[4]; // in the order of a vtkPolyData's lists
  std::vector<vtkIdType> Points;
};

vtkSmartPointer<vtkDataSet> Numbered(vtkDataSet *block) {
  auto copy = vtk::TakeSmartPointer(block->NewInstance());
  copy->CopyStructure(block);
  for (const int association : {vtkDataObject::POINT, vtkDataObject::CELL}) {
    const auto ids = NewArray<vtkIdTypeArray>(1, block->GetNumberOfElements(association), "Source");
    std::iota(ids->GetPointer(0), ids->GetPointer(ids->GetNumberOfValues()), 0);
    copy->GetAttributes(association)->Initialize();
    copy->GetAttributes(association)->AddArray(ids);
  }
  return copy;
}

vtkSmartPointer<vtkPolyData> SurfaceOf(vtkDataSet *block, const std::vector<vtkIdType> &cells) {
  vtkNew<vtkExtractCells> extraction;
  vtkNew<vtkDataSetSurfaceFilter> surface;
  if (static_cast<vtkIdType>(cells.size()) == block->GetNumberOfCells()) {
    surface->SetInputData(block);
  } else {
    extraction->SetInputData(block);
    extraction->SetCellIds(cells.data(), static_cast<vtkIdType>(cells.size()));
    extraction->AssumeSortedAndUniqueIdsOn();
    surface->SetInputConnection(extraction->GetOutputPort());
  }
  surface->Update();
  return surface->GetOutput();
}

void AddFaces(vtkPolyData *surface, size_t block, int death, Faces &faces) {
  auto *points = vtkIdTypeArray::SafeDownCast(surface->GetPointData()->GetArray("Source"));
  auto *cells = vtkIdTypeArray::SafeDownCast(surface->GetCellData()->GetArray("Source"));
  vtkCellArray *lists[4] = {surface->GetVerts(), surface->GetLines(), surface->GetPolys(),
                            surface->GetStrips()};
  vtkNew<vtkIdList> ids;
  vtkIdType cell = 0;
  for (int kind = 0; kind < 4; kind++) {
    for (vtkIdType i = 0; i < lists[kind]->GetNumberOfCells(); i++) {
      lists[kind]->GetCellAtId(i, ids);
      faces.ByKind[kind].push_back({block,
                                    cells->GetValue(cell++),
                                    {0, death},
                                    faces.Points.size(),
                                    static_cast<size_t>(ids->GetNumberOfIds())});
      for (const vtkIdType id : *ids)
        faces.Points.push_back(points->GetValue(id));
    }
  }
}

// A face between two solids shows once one of them is gone. The groups came in order of death.
void HideInnerFaces(vtkDataSet *block, size_t firstFace, Faces &faces) {
  std::unordered_map<uint64_t, Face *> seen;
  for (size_t i = firstFace; i < faces.ByKind[2].size(); i++) {
    Face &face = faces.ByKind[2][i];
    if (vtkCellTypes::GetDimension(block->GetCellType(face.Cell)) < 3)
      continue;
    uint64_t hash = 0;
    for (size_t corner = 0; corner < face.Count; corner++)
      hash += Mix(1, faces.Points[face.First + corner]);
    Face *&other = seen[hash];
    if (other)
      face.Life[0] = other->Life[0] = other->Life[1];
    other = &face;
  }
}

} // namespace

ExposedSurface::ExposedSurface(const std::vector<vtkDataSet *> &blocks,
                               const std::vector<std::vector<int>> &deaths)
    : Tuples(blocks.size()) {
  Faces faces;
  std::vector<std::vector<vtkIdType>> places(blocks.size());
  for (size_t b = 0; b < blocks.size(); b++) {
    std::map<int, std::vector<vtkIdType>> groups;
    for (size_t cell = 0; cell < deaths[b].size(); cell++)
      groups[deaths[b][cell]].push_back(static_cast<vtkIdType>(cell));
    if (groups.empty())
      continue;
    const auto numbered = Numbered(blocks[b]);
    const size_t firstFace = faces.ByKind[2].size();
    for (const auto &[death, cells] : groups)
      if (death > 0)
        AddFaces(SurfaceOf(numbered, cells), b, death, faces);
    if (groups.size() > 1)
      HideInnerFaces(blocks[b], firstFace, faces);
    places[b].resize(blocks[b]->GetNumberOfPoints(), -1);
  }
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  vtkNew<vtkCellArray> lists[4];
  for (int kind = 0; kind < 4; kind++) {
    for (const Face &face : faces.ByKind[kind]) {
      // Another piece's cells hide faces, and have none of their own.
      vtkUnsignedCharArray *ghosts = blocks[face.Block]->GetCellGhostArray();
      if (face.Life[0] == face.Life[1] ||
          (ghosts && face.Cell < ghosts->GetNumberOfValues() &&
           ghosts->GetValue(face.Cell) & vtkDataSetAttributes::DUPLICATECELL))
        continue;
      auto &[ofPoints, ofCells] = this->Tuples[face.Block];
      lists[kind]->InsertNextCell(static_cast<int>(face.Count));
      for (size_t corner = 0; corner < face.Count; corner++) {
        const vtkIdType point = faces.Points[face.First + corner];
        vtkIdType &place = places[face.Block].at(point);
        if (place < 0) {
          ofPoints.To->InsertNextId(
              place = points->InsertNextPoint(blocks[face.Block]->GetPoint(point)));
          ofPoints.From->InsertNextId(point);
        }
        lists[kind]->InsertCellPoint(place);
      }
      ofCells.From->InsertNextId(face.Cell);
      ofCells.To->InsertNextId(static_cast<vtkIdType>(this->Lives.size()));
      this->Lives.push_back(face.Life);
    }
  }
  this->Mesh->SetPoints(points);
  this->Mesh->SetVerts(lists[0]);
  this->Mesh->SetLines(lists[1]);
  this->Mesh->SetPolys(lists[2]);
  this->Mesh->SetStrips(lists[3]);
}

} // namespace kineflow
