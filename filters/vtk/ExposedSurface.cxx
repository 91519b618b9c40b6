#include "ExposedSurface.h"

#include "LentArrays.h"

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

namespace kineflow {
namespace {

struct Faces {
  std::vector<kf_face_life> ByKind[4]; // in the order of a vtkPolyData's lists
  std::vector<int64_t> Points;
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

void AddFaces(vtkPolyData *surface, vtkDataSet *block, size_t number, int death, Faces &faces) {
  auto *points = vtkIdTypeArray::SafeDownCast(surface->GetPointData()->GetArray("Source"));
  auto *cells = vtkIdTypeArray::SafeDownCast(surface->GetCellData()->GetArray("Source"));
  vtkCellArray *lists[4] = {surface->GetVerts(), surface->GetLines(), surface->GetPolys(),
                            surface->GetStrips()};
  vtkNew<vtkIdList> ids;
  vtkIdType cell = 0;
  for (int kind = 0; kind < 4; kind++) {
    for (vtkIdType i = 0; i < lists[kind]->GetNumberOfCells(); i++) {
      lists[kind]->GetCellAtId(i, ids);
      const vtkIdType source = cells->GetValue(cell++);
      faces.ByKind[kind].push_back({source,
                                    {0, death},
                                    static_cast<int64_t>(faces.Points.size()),
                                    static_cast<int32_t>(ids->GetNumberOfIds()),
                                    static_cast<int32_t>(number),
                                    vtkCellTypes::GetDimension(block->GetCellType(source)) == 3});
      for (const vtkIdType id : *ids)
        faces.Points.push_back(points->GetValue(id));
    }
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
        AddFaces(SurfaceOf(numbered, cells), numbered, b, death, faces);
    if (groups.size() > 1)
      Call(kf_hide_inner_faces, faces.ByKind[2].data() + firstFace,
           static_cast<int64_t>(faces.ByKind[2].size() - firstFace), faces.Points.data());
    places[b].resize(blocks[b]->GetNumberOfPoints(), -1);
  }
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  vtkNew<vtkCellArray> lists[4];
  for (int kind = 0; kind < 4; kind++) {
    for (const kf_face_life &face : faces.ByKind[kind]) {
      // Another piece's cells hide faces, and have none of their own.
      vtkUnsignedCharArray *ghosts = blocks[face.block]->GetCellGhostArray();
      if (face.life[0] == face.life[1] ||
          (ghosts && face.cell < ghosts->GetNumberOfValues() &&
           ghosts->GetValue(face.cell) & vtkDataSetAttributes::DUPLICATECELL))
        continue;
      auto &[ofPoints, ofCells] = this->Tuples[face.block];
      lists[kind]->InsertNextCell(face.corner_count);
      for (int corner = 0; corner < face.corner_count; corner++) {
        const vtkIdType point = faces.Points[face.first_corner + corner];
        vtkIdType &place = places[face.block].at(point);
        if (place < 0) {
          ofPoints.To->InsertNextId(
              place = points->InsertNextPoint(blocks[face.block]->GetPoint(point)));
          ofPoints.From->InsertNextId(point);
        }
        lists[kind]->InsertCellPoint(place);
      }
      ofCells.From->InsertNextId(face.cell);
      ofCells.To->InsertNextId(static_cast<vtkIdType>(this->Lives.size()));
      this->Lives.push_back({face.life[0], face.life[1]});
    }
  }
  this->Mesh->SetPoints(points);
  this->Mesh->SetVerts(lists[0]);
  this->Mesh->SetLines(lists[1]);
  this->Mesh->SetPolys(lists[2]);
  this->Mesh->SetStrips(lists[3]);
}

} // namespace kineflow
