#include "vtkSMKineflowEmitterPlacer.h"

#include "InputData.h"

#include <vtkObjectFactory.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyListDomain.h>
#include <vtkSMSourceProxy.h>

#include <map>
#include <string>
#include <vector>

vtkStandardNewMacro(vtkSMKineflowEmitterPlacer);

void vtkSMKineflowEmitterPlacer::PostInitializeProxy(vtkSMProxy *tracer, vtkPVXMLElement *,
                                                     vtkMTimeType creation) {
  vtkSMProperty *choice = tracer->GetProperty("Emitter");
  auto *emitters = choice->FindDomain<vtkSMProxyListDomain>();
  auto *input = vtkSMSourceProxy::SafeDownCast(vtkSMPropertyHelper(tracer, "Input").GetAsProxy());
  if (!input || !emitters)
    return;
  if (vtkSMPropertyHelper(tracer, "SeedSource").GetAsProxy() && choice->GetMTime() <= creation)
    vtkSMPropertyHelper(choice).Set(emitters->FindProxy("kineflow_emitters", "KineflowNoEmitter"));
  kineflow::UpdateInput(input);
  tracer->InvokeCommand("SuggestEmitter");
  tracer->UpdatePropertyInformation(tracer->GetProperty("SuggestedEmitter"));
  const std::vector<double> place =
      vtkSMPropertyHelper(tracer, "SuggestedEmitter").GetDoubleArray();
  const double x = place[0], y = place[1], z = place[2], size = place[3];
  const std::map<std::string, std::vector<double>> values = {
      {"Center", {x, y, z}},
      {"Radius", {size}},
      {"Position", {x - size, y - size, z - size}},
      {"Length", {2 * size, 2 * size, 2 * size}},
      {"Point1", {x, y - size, z}},
      {"Point2", {x, y + size, z}},
      {"Origin", {x, y, z}},
      {"Size", {2 * size}}};
  for (auto *shapes :
       {emitters, tracer->GetProperty("Region")->FindDomain<vtkSMProxyListDomain>()}) {
    for (unsigned i = 0; i < shapes->GetNumberOfProxies(); i++) {
      for (const auto &[name, value] : values)
        if (vtkSMProperty *property = shapes->GetProxy(i)->GetProperty(name.c_str());
            property && property->GetMTime() <= creation)
          vtkSMPropertyHelper(property).Set(value.data(), static_cast<unsigned>(value.size()));
      shapes->GetProxy(i)->UpdateVTKObjects();
    }
  }
}
