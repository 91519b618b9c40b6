#include "vtkSMKineflowInterpolatorProxy.h"

#include <vtkObjectFactory.h>
#include <vtkSMInputProperty.h>
#include <vtkSMPropertyHelper.h>

vtkStandardNewMacro(vtkSMKineflowInterpolatorProxy);

void vtkSMKineflowInterpolatorProxy::AddConsumer(vtkSMProperty *property, vtkSMProxy *proxy) {
  this->Superclass::AddConsumer(property, proxy);
  auto *input = vtkSMInputProperty::SafeDownCast(property);
  for (unsigned i = 0; input && i < input->GetNumberOfProxies(); i++) {
    if (input->GetProxy(i) == this && input->GetOutputPortForConnection(i) == 1) {
      const bool wasCurrent = !this->NeedsUpdate;
      vtkSMPropertyHelper(this, "MakesModel").Set(1);
      this->UpdateProperty("MakesModel");
      // Showing takes its colours' ranges from data that it has just updated.
      if (wasCurrent)
        this->UpdatePipeline();
    }
  }
}
