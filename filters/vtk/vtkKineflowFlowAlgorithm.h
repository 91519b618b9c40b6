/**
 * @class vtkKineflowFlowAlgorithm
 * @brief The properties of every filter that integrates a flow, which is its input 0.
 *
 * The files in xml/fragments describe them.
 */
#ifndef vtkKineflowFlowAlgorithm_h
#define vtkKineflowFlowAlgorithm_h

#include "KineflowFiltersModule.h"

#include <vtkDataObjectAlgorithm.h>

#include <vector>

namespace kineflow {
struct FlowSettings;
}

class KINEFLOWFILTERS_EXPORT vtkKineflowFlowAlgorithm : public vtkDataObjectAlgorithm {
public:
  vtkAbstractTypeMacro(vtkKineflowFlowAlgorithm, vtkDataObjectAlgorithm);

  void AddWallBox(const double bounds[6]);
  void ClearWallBoxes();
  void AddOpeningBox(const double bounds[6]);
  void ClearOpeningBoxes();

  vtkSetMacro(Integrator, int);
  vtkSetMacro(Adaptive, bool);
  vtkSetMacro(StepSize, double);
  vtkSetMacro(Tolerance, double);
  vtkSetMacro(Period, double);
  vtkSetMacro(NumberOfPeriods, int);
  vtkSetMacro(Boundaries, int);
  vtkSetVectorMacro(PeriodicTranslations, double, 9);
  vtkSetMacro(PeriodicAngle, double);
  vtkSetVector3Macro(PeriodicAxis, double);
  vtkSetVector3Macro(PeriodicCenter, double);
  vtkSetMacro(Device, int);
  vtkSetMacro(SpreadParticles, bool);
  vtkSetMacro(MemoryBudget, double);

  vtkKineflowFlowAlgorithm(const vtkKineflowFlowAlgorithm &) = delete;
  void operator=(const vtkKineflowFlowAlgorithm &) = delete;

protected:
  vtkKineflowFlowAlgorithm();
  ~vtkKineflowFlowAlgorithm() override = default;

  vtkExecutive *CreateDefaultExecutive() override;
  int FillInputPortInformation(int port, vtkInformation *info) override;

#ifndef __VTK_WRAP__
  kineflow::FlowSettings CommonSettings();
#endif

private:
  int Integrator;
  bool Adaptive;
  double StepSize;
  double Tolerance;
  double Period = 0;
  int NumberOfPeriods;
  int Boundaries = 0;
  std::vector<double> WallBoxes, OpeningBoxes;
  double PeriodicTranslations[9] = {};
  double PeriodicAngle = 0;
  double PeriodicAxis[3] = {0, 0, 1};
  double PeriodicCenter[3] = {};
  int Device = 0;
  bool SpreadParticles = false;
  double MemoryBudget = 0;
};

#endif
