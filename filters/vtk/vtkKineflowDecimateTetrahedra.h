/**
 * @class vtkKineflowDecimateTetrahedra
 * @brief Splits a solid mesh into tetrahedra, and removes those that its fields need least.
 *
 * Output 0 is the decimated mesh, and output 1 the input's points with their errors.
 * xml/DecimateTetrahedra.xml describes the properties.
 */
#ifndef vtkKineflowDecimateTetrahedra_h
#define vtkKineflowDecimateTetrahedra_h

#include "KineflowFiltersModule.h"

#include <vtkImplicitFunction.h>
#include <vtkSmartPointer.h>
#include <vtkUnstructuredGridAlgorithm.h>

#include <memory>
#include <string>
#include <vector>

namespace kineflow {
class Decimation;
struct DecimationSettings;
class SolidInput;
} // namespace kineflow

class KINEFLOWFILTERS_EXPORT vtkKineflowDecimateTetrahedra : public vtkUnstructuredGridAlgorithm {
public:
  static vtkKineflowDecimateTetrahedra *New();
  vtkTypeMacro(vtkKineflowDecimateTetrahedra, vtkUnstructuredGridAlgorithm);

  void AddArray(const char *name);
  void ClearArrays();
  void AddLabelArray(const char *name);
  void ClearLabelArrays();
  void SetWeightArray(const char *name);
  void SetRegion(vtkImplicitFunction *region);

  vtkSetMacro(TargetReduction, double);
  vtkSetMacro(MaximumError, double);
  vtkSetMacro(WholeSeries, bool);
  vtkSetMacro(RegionIsUntouched, bool);
  vtkSetMacro(RegionWeight, double);
  vtkSetMacro(KeepMaterialBorders, bool);
  vtkSetMacro(BoundaryTolerance, double);
  vtkSetMacro(FeatureAngle, double);
  vtkSetMacro(MinimumQuality, double);
  vtkSetMacro(FitToInput, bool);
  vtkSetMacro(ComputePointErrors, bool);

  /// What was reached and why, and the errors, in words.
  const char *GetSummary() { return this->Summary.c_str(); }

  vtkMTimeType GetMTime() override;

  vtkKineflowDecimateTetrahedra(const vtkKineflowDecimateTetrahedra &) = delete;
  void operator=(const vtkKineflowDecimateTetrahedra &) = delete;

protected:
  vtkKineflowDecimateTetrahedra();
  ~vtkKineflowDecimateTetrahedra() override;

  int FillInputPortInformation(int port, vtkInformation *info) override;
  vtkExecutive *CreateDefaultExecutive() override;
  int FillOutputPortInformation(int port, vtkInformation *info) override;
  int RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                          vtkInformationVector *) override;
  int RequestData(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;

private:
  double TargetReduction, MaximumError, BoundaryTolerance, FeatureAngle, MinimumQuality;
  bool FitToInput;
  std::vector<std::string> Arrays, LabelArrays;
  bool WholeSeries = true;
  vtkSmartPointer<vtkImplicitFunction> Region;
  bool RegionIsUntouched = true;
  double RegionWeight = 10;
  std::string WeightArray;
  bool KeepMaterialBorders = true;
  bool ComputePointErrors = false;

  kineflow::DecimationSettings Settings(vtkDataObject *data, size_t stepCount);
  void Finish(kineflow::Decimation *decimation, double progressSoFar);
  void DecimateSeries(const std::vector<double> &times);
  void Answer(vtkDataObject *data, vtkInformationVector *outputs);

  int Piece = 0, PieceCount = 1;
  std::unique_ptr<kineflow::Decimation> OfSeries; // null if the mesh changes, or is empty here
  bool IsStatic = false;
  std::vector<uint64_t> SeriesVersion;
  std::string Summary;
};

#endif
