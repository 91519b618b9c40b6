/**
 * @class vtkSMKineflowReducerProxy
 * @brief Keeps the reducer from reading the series until its result is wanted.
 *
 * ParaView asks a filter for its times as soon as it is made, and the GUI asks again before Apply.
 */
#ifndef vtkSMKineflowReducerProxy_h
#define vtkSMKineflowReducerProxy_h

#include "KineflowProxiesModule.h"

#include <vtkSMSourceProxy.h>

class KINEFLOWPROXIES_EXPORT vtkSMKineflowReducerProxy : public vtkSMSourceProxy {
public:
  static vtkSMKineflowReducerProxy *New();
  vtkTypeMacro(vtkSMKineflowReducerProxy, vtkSMSourceProxy);

  void UpdatePipelineInformation() override;
  void UpdatePipeline() override;
  void UpdatePipeline(double time) override;
  void AddConsumer(vtkSMProperty *property, vtkSMProxy *proxy) override;
  void MarkDirty(vtkSMProxy *modifiedProxy) override;

  vtkSMKineflowReducerProxy(const vtkSMKineflowReducerProxy &) = delete;
  void operator=(const vtkSMKineflowReducerProxy &) = delete;

protected:
  vtkSMKineflowReducerProxy() = default;
  ~vtkSMKineflowReducerProxy() override = default;

  void CreateVTKObjects() override;
  void PostUpdateData(bool usingCache) override;

private:
  void Tell(bool isDeferred);
  void Start();

  bool HasStarted = false;
  bool TimesAreStale = false;
};

#endif
