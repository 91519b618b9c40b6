/**
 * @class vtkSMKineflowEmitterPlacer
 * @brief Puts a new tracer's emitters inside the flow, and chooses none if it has a seed source.
 */
#ifndef vtkSMKineflowEmitterPlacer_h
#define vtkSMKineflowEmitterPlacer_h

#include "KineflowProxiesModule.h"

#include <vtkSMProxyInitializationHelper.h>

class KINEFLOWPROXIES_EXPORT vtkSMKineflowEmitterPlacer : public vtkSMProxyInitializationHelper {
public:
  static vtkSMKineflowEmitterPlacer *New();
  vtkTypeMacro(vtkSMKineflowEmitterPlacer, vtkSMProxyInitializationHelper);

  void PostInitializeProxy(vtkSMProxy *tracer, vtkPVXMLElement *, vtkMTimeType creation) override;

  vtkSMKineflowEmitterPlacer(const vtkSMKineflowEmitterPlacer &) = delete;
  void operator=(const vtkSMKineflowEmitterPlacer &) = delete;

protected:
  vtkSMKineflowEmitterPlacer() = default;
  ~vtkSMKineflowEmitterPlacer() override = default;
};

#endif
