#include "vtkSMKineflowTracerProxy.h"

#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkPVXMLElement.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRepresentationProxy.h>

#include <string_view>
#include <utility>

vtkStandardNewMacro(vtkSMKineflowTracerProxy);

void vtkSMKineflowTracerProxy::UpdateVTKObjects() {
  this->Superclass::UpdateVTKObjects();
  const char *suited =
      vtkSMPropertyHelper(this, "TraceType").GetAsInt() == 0 ? "Kineflow Particles" : "Surface";
  const char *earlier = std::exchange(this->Representation, suited);
  if (earlier == suited)
    return;
  vtkNew<vtkPVXMLElement> hints; // all tracers share the originals
  this->GetHints()->CopyTo(hints);
  hints->FindNestedElementByName("RepresentationType")->SetAttribute("type", suited);
  this->SetHints(hints);
  for (unsigned i = 0; earlier && i < this->GetNumberOfConsumers(); i++) {
    auto *shown = vtkSMRepresentationProxy::SafeDownCast(this->GetConsumerProxy(i));
    if (!shown || !shown->GetProperty("Representation") ||
        !shown->IsA("vtkSMPVRepresentationProxy") ||
        vtkSMPropertyHelper(shown, "Input").GetOutputPort() != 0 ||
        vtkSMPropertyHelper(shown, "Representation").GetAsString() != std::string_view(earlier))
      continue;
    shown->SetRepresentationType(suited);
  }
}
