/**
 * @class vtkKineflowSyntheticStructure
 * @brief A collapsing bridge and a shaken tower. xml/SyntheticStructure.xml describes the
 * properties.
 */
#ifndef vtkKineflowSyntheticStructure_h
#define vtkKineflowSyntheticStructure_h

#include "KineflowFiltersModule.h"

#include <vtkNew.h>
#include <vtkUnstructuredGridAlgorithm.h>

struct kf_synthetic_structure;

class KINEFLOWFILTERS_EXPORT vtkKineflowSyntheticStructure : public vtkUnstructuredGridAlgorithm {
public:
  static vtkKineflowSyntheticStructure *New();
  vtkTypeMacro(vtkKineflowSyntheticStructure, vtkUnstructuredGridAlgorithm);

  vtkSetMacro(Case, int);
  vtkSetMacro(NumberOfPoints, int);
  vtkSetMacro(NumberOfSteps, int);

  vtkKineflowSyntheticStructure(const vtkKineflowSyntheticStructure &) = delete;
  void operator=(const vtkKineflowSyntheticStructure &) = delete;

protected:
  vtkKineflowSyntheticStructure();
  ~vtkKineflowSyntheticStructure() override;

  int RequestInformation(vtkInformation *, vtkInformationVector **,
                         vtkInformationVector *) override;
  int RequestData(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;

private:
  int Case = 0;
  int NumberOfPoints = 20000;
  int NumberOfSteps = 832;

  kf_synthetic_structure Describe() const;

  vtkNew<vtkUnstructuredGrid> Cells; // shared by the steps between deletions
  std::pair<int, int> PieceOfCells;
};

#endif
