#include "vtkSMKineflowReducerProxy.h"

#include <vtkClientServerStream.h>
#include <vtkCommand.h>
#include <vtkObjectFactory.h>
#include <vtkSMSession.h>
#include <vtkSMSessionProxyManager.h>

vtkStandardNewMacro(vtkSMKineflowReducerProxy);

void vtkSMKineflowReducerProxy::Tell(bool isDeferred) {
  vtkClientServerStream stream;
  stream << vtkClientServerStream::Invoke << VTKOBJECT(this) << "SetDeferred" << int{isDeferred}
         << vtkClientServerStream::End;
  this->ExecuteStream(stream);
}

void vtkSMKineflowReducerProxy::CreateVTKObjects() {
  const bool wereCreated = this->ObjectsCreated != 0;
  this->Superclass::CreateVTKObjects();
  if (!wereCreated && this->ObjectsCreated && this->Location != 0)
    this->Tell(!this->HasStarted);
}

void vtkSMKineflowReducerProxy::Start() {
  if (!this->HasStarted && this->ObjectsCreated)
    this->Tell(false);
  this->TimesAreStale |= !this->HasStarted;
  this->HasStarted = true;
}

void vtkSMKineflowReducerProxy::UpdatePipelineInformation() {
  // Only the GUI watches selections. Without it, a registered filter is asked by its script.
  if (!this->HasObserver(vtkCommand::SelectionChangedEvent) &&
      this->GetSessionProxyManager()->GetProxyName("sources", this))
    this->Start();
  this->TimesAreStale = false;
  this->GetSession()->PrepareProgress();
  this->Superclass::UpdatePipelineInformation();
  this->GetSession()->CleanupPendingProgress();
}

void vtkSMKineflowReducerProxy::UpdatePipeline() {
  this->Start();
  this->Superclass::UpdatePipeline();
}

void vtkSMKineflowReducerProxy::UpdatePipeline(double time) {
  this->Start();
  this->Superclass::UpdatePipeline(time);
}

void vtkSMKineflowReducerProxy::AddConsumer(vtkSMProperty *property, vtkSMProxy *proxy) {
  this->Superclass::AddConsumer(property, proxy);
  if (vtkSMSourceProxy::SafeDownCast(proxy))
    this->Start();
}

void vtkSMKineflowReducerProxy::MarkDirty(vtkSMProxy *modifiedProxy) {
  this->TimesAreStale = true;
  this->Superclass::MarkDirty(modifiedProxy);
}

void vtkSMKineflowReducerProxy::PostUpdateData(bool usingCache) {
  this->Superclass::PostUpdateData(usingCache);
  if (this->TimesAreStale)
    this->UpdatePipelineInformation();
}
