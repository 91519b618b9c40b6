#ifndef Kineflow_InputData_h
#define Kineflow_InputData_h

#include <vtkNew.h>
#include <vtkPVDataInformation.h>
#include <vtkSMParaViewPipelineController.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSourceProxy.h>

namespace kineflow {

// A script's input has often not run yet. Some, such as Temporal Interpolator, need a time to run.
inline void UpdateInput(vtkSMSourceProxy *input) {
  vtkSMProxy *keeper =
      vtkNew<vtkSMParaViewPipelineController>()->FindTimeKeeper(input->GetSession());
  if (keeper && input->GetDataInformation()->GetNumberOfPoints() == 0)
    input->UpdatePipeline(vtkSMPropertyHelper(keeper, "Time").GetAsDouble());
  else
    input->UpdatePipeline();
}

} // namespace kineflow

#endif
