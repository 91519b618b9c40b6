#include "vtkKineflowTetGenReader.h"

#include "LentArrays.h"
#include "Resources.h"

#include <vtkCellData.h>
#include <vtkIntArray.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkUnstructuredGrid.h>

#include <filesystem>
#include <fstream>

using namespace kineflow;

namespace {

struct TextFile {
  explicit TextFile(const std::filesystem::path &path) : Name(path.filename()) {
    std::error_code fault;
    const auto size = std::filesystem::file_size(path, fault);
    this->Text.resize(fault ? 0 : size);
    if (fault || !std::ifstream(path, std::ios::binary)
                      .read(this->Text.data(), static_cast<std::streamsize>(size)))
      throw Failure("The file " + path.string() + " could not be read. " +
                    (fault ? fault.message() : ""));
  }

  kf_table_file Table() const {
    return kf_open_table(this->Name.c_str(), this->Text.c_str(), this->Text.size());
  }

  std::string Name, Text;
};

void AddAttributes(double **values, int count, vtkIdType rows, vtkDataSetAttributes *data) {
  for (int i = 0; i < count; i++)
    data->AddArray(
        Adopt<vtkDoubleArray>(values[i], rows, 1, ("Attribute" + std::to_string(i + 1)).c_str()));
}

void AddVector(int first, int dimension, vtkPointData *data) {
  if (first < 1 || first - 1 > data->GetNumberOfArrays() - dimension)
    return;
  const auto vector = NewArray<vtkDoubleArray>(3, data->GetNumberOfTuples(), "Vector");
  vector->FillComponent(2, 0);
  for (int axis = 0; axis < dimension; axis++)
    vector->CopyComponent(axis, data->GetArray(first - 1 + axis), 0);
  data->SetVectors(vector);
}

} // namespace

vtkStandardNewMacro(vtkKineflowTetGenReader);

vtkKineflowTetGenReader::vtkKineflowTetGenReader() { this->SetNumberOfInputPorts(0); }

void vtkKineflowTetGenReader::Read(vtkUnstructuredGrid *output) {
  std::filesystem::path path(this->FileName);
  const bool isInCapitals = path.extension() == ".NODE" || path.extension() == ".ELE";
  const TextFile nodes(path.replace_extension(isInCapitals ? ".NODE" : ".node"));
  const TextFile elements(path.replace_extension(isInCapitals ? ".ELE" : ".ele"));
  kf_tetgen_mesh mesh = {};
  const Owned<kf_tetgen_mesh, kf_tetgen_destroy> owner(&mesh);
  Call(kf_read_tetgen, nodes.Table(), elements.Table(), &mesh);
  vtkNew<vtkPoints> points;
  points->SetData(Adopt<vtkDoubleArray>(mesh.points, mesh.point_count, 3, "Points"));
  output->SetPoints(points);
  const int size = mesh.points_per_cell;
  SetUniformCells(size == 3   ? VTK_TRIANGLE
                  : size == 4 ? VTK_TETRA
                  : size == 6 ? VTK_QUADRATIC_TRIANGLE
                              : VTK_QUADRATIC_TETRA,
                  size,
                  Adopt<vtkTypeInt32Array>(mesh.connectivity, size * mesh.cell_count, 1, nullptr),
                  output);
  AddAttributes(mesh.point_attributes, mesh.point_attribute_count, mesh.point_count,
                output->GetPointData());
  AddAttributes(mesh.cell_attributes, mesh.cell_attribute_count, mesh.cell_count,
                output->GetCellData());
  AddVector(this->FirstVectorAttribute, mesh.dimension, output->GetPointData());
  if (mesh.markers)
    output->GetPointData()->AddArray(
        Adopt<vtkIntArray>(mesh.markers, mesh.point_count, 1, "BoundaryMarker"));
}

int vtkKineflowTetGenReader::RequestData(vtkInformation *request, vtkInformationVector **,
                                         vtkInformationVector *outputs) {
  return AnswerRequest(
      this, request, outputs, [&](auto) { this->Read(vtkUnstructuredGrid::GetData(outputs)); },
      Ranks::Separately);
}
