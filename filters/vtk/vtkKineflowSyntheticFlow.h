/**
 * @class vtkKineflowSyntheticFlow
 * @brief Flows with known answers, on tetrahedra. xml/SyntheticFlow.xml describes the properties.
 */
#ifndef vtkKineflowSyntheticFlow_h
#define vtkKineflowSyntheticFlow_h

#include "KineflowFiltersModule.h"

#include <vtkNew.h>
#include <vtkUnstructuredGridAlgorithm.h>

struct kf_synthetic_flow;

class KINEFLOWFILTERS_EXPORT vtkKineflowSyntheticFlow : public vtkUnstructuredGridAlgorithm {
public:
  static vtkKineflowSyntheticFlow *New();
  vtkTypeMacro(vtkKineflowSyntheticFlow, vtkUnstructuredGridAlgorithm);

  vtkSetMacro(Case, int);
  vtkSetMacro(Mesh, int);
  vtkSetMacro(Resolution, int);
  vtkSetMacro(NumberOfSteps, int);
  vtkSetMacro(Duration, double);

  vtkKineflowSyntheticFlow(const vtkKineflowSyntheticFlow &) = delete;
  void operator=(const vtkKineflowSyntheticFlow &) = delete;

protected:
  vtkKineflowSyntheticFlow();
  ~vtkKineflowSyntheticFlow() override;

  int RequestInformation(vtkInformation *, vtkInformationVector **,
                         vtkInformationVector *) override;
  int RequestData(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;

private:
  int Case = 0;
  int Mesh = 0;
  int Resolution = 20;
  int NumberOfSteps = 41;
  double Duration = 4;

  kf_synthetic_flow Describe() const;

  vtkNew<vtkUnstructuredGrid> Cells; // shared by all steps, unless they are remeshed
};

#endif
