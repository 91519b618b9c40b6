#ifndef Kineflow_Decimation_h
#define Kineflow_Decimation_h

#include "SolidInput.h"

extern "C" {
#include "decimate/decimate.h"
#include "mesh/fingerprint.h"
}

class vtkImplicitFunction;

namespace kineflow {

struct DecimationSettings {
  kf_decimate_options Options;
  std::vector<std::string> Arrays, LabelArrays;
  bool KeepMaterialBorders;
  std::string WeightArray;
  vtkImplicitFunction *Region;
  double RegionWeight;
};

// One decimated mesh, for one step or for many that have the same mesh.
class Decimation {
public:
  Decimation(const SolidInput &input, DecimationSettings settings);

  bool HasMeshOf(const SolidInput &input) const;
  void Show(const SolidInput &input);
  // Gives all MPI ranks the ranges of the whole mesh. One with no cells passes null.
  static void ShareRanges(Decimation *own);
  void Finish(kf_progress progress);

  const kf_coarse &Coarse() const { return *this->Result; }
  // The index among the fields that guided the collapses, or -1.
  int FieldOf(vtkAbstractArray *pointArray) const;
  // Whether the point array's values may be mixed.
  bool IsBlended(vtkDataSetAttributes *attributes, int index) const;

  // Every step gets the very same points and cells, so that later filters see a static mesh.
  void Fill(const SolidInput &input, vtkUnstructuredGrid *output) const;

private:
  bool IsLabel(vtkAbstractArray *array) const;
  void ChooseFields(const SolidInput &input);
  std::vector<kf_labels> LendLabels(const SolidInput &input, LentArrays &lent) const;

  DecimationSettings Settings;
  kf_fingerprint Fingerprint;
  std::vector<ArrayName> Fields;
  vtkSmartPointer<vtkDoubleArray> RegionValues;
  Owned<kf_decimator, kf_decimator_destroy> Decimator;
  Owned<kf_coarse, kf_coarse_destroy> Result;
  vtkNew<vtkUnstructuredGrid> Mesh;
};

vtkSmartPointer<vtkPoints> NewPoints(const kf_point *places, vtkIdType count);

} // namespace kineflow

#endif
