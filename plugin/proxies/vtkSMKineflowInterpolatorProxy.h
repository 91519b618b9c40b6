/**
 * @class vtkSMKineflowInterpolatorProxy
 * @brief Has the playback model made only once something is connected to its port.
 *
 * ParaView updates all of a filter's ports together, and the model takes every key.
 */
#ifndef vtkSMKineflowInterpolatorProxy_h
#define vtkSMKineflowInterpolatorProxy_h

#include "KineflowProxiesModule.h"

#include <vtkSMSourceProxy.h>

class KINEFLOWPROXIES_EXPORT vtkSMKineflowInterpolatorProxy : public vtkSMSourceProxy {
public:
  static vtkSMKineflowInterpolatorProxy *New();
  vtkTypeMacro(vtkSMKineflowInterpolatorProxy, vtkSMSourceProxy);

  void AddConsumer(vtkSMProperty *property, vtkSMProxy *proxy) override;

  vtkSMKineflowInterpolatorProxy(const vtkSMKineflowInterpolatorProxy &) = delete;
  void operator=(const vtkSMKineflowInterpolatorProxy &) = delete;

protected:
  vtkSMKineflowInterpolatorProxy() = default;
  ~vtkSMKineflowInterpolatorProxy() override = default;
};

#endif
