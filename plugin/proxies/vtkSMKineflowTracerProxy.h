/**
 * @class vtkSMKineflowTracerProxy
 * @brief Shows particles as spheres, and lines and surfaces as what they are.
 */
#ifndef vtkSMKineflowTracerProxy_h
#define vtkSMKineflowTracerProxy_h

#include "KineflowProxiesModule.h"

#include <vtkSMSourceProxy.h>

class KINEFLOWPROXIES_EXPORT vtkSMKineflowTracerProxy : public vtkSMSourceProxy {
public:
  static vtkSMKineflowTracerProxy *New();
  vtkTypeMacro(vtkSMKineflowTracerProxy, vtkSMSourceProxy);

  void UpdateVTKObjects() override;

  vtkSMKineflowTracerProxy(const vtkSMKineflowTracerProxy &) = delete;
  void operator=(const vtkSMKineflowTracerProxy &) = delete;

protected:
  vtkSMKineflowTracerProxy() = default;
  ~vtkSMKineflowTracerProxy() override = default;

private:
  const char *Representation = nullptr; // that suits the trace type last applied
};

#endif
