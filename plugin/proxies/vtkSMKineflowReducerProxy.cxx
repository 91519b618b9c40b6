#include "vtkSMKineflowReducerProxy.h"

#include <vtkClientServerStream.h>
#include <vtkCommand.h>
#include <vtkObjectFactory.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSession.h>
#include <vtkSMSessionProxyManager.h>

vtkStandardNewMacro(vtkSMKineflowReducerProxy);

constexpr int DIAMOND_MARKER = 5;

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
  // A chart joins neighbouring values with lines, and would show nothing of a lone key.
  vtkSMProperty *markers = proxy->GetProperty("SeriesMarkerStyle");
  if (markers && !this->GetSessionProxyManager()->GetProxyName("representations", proxy)) {
    vtkSMPropertyHelper helper(markers);
    if (helper.GetStatus("Key Frames", -1) < 0)
      helper.SetStatus("Key Frames", DIAMOND_MARKER);
  }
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
