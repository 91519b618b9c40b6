#include "vtkSMKineflowEmitterPlacer.h"

#include "InputData.h"

#include <vtkObjectFactory.h>
#include <vtkPVDataInformation.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyListDomain.h>
#include <vtkSMSourceProxy.h>

#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <vector>

vtkStandardNewMacro(vtkSMKineflowEmitterPlacer);

namespace {

// When the emitter releases, unless that is at the step which the flow is at.
std::optional<double> OtherStartOf(vtkSMProxy *tracer, vtkPVDataInformation *flow) {
  const auto setting = [&](const char *name) {
    return vtkSMPropertyHelper(tracer, name).GetAsDouble();
  };
  const bool drawsStreamlines = setting("TraceType") == 4, goesBackward = setting("Direction") == 1;
  if (drawsStreamlines || vtkSMPropertyHelper(tracer, "SeedSource").GetAsProxy())
    return std::nullopt;
  const double *times = flow->GetTimeRange();
  const auto inData = [&](double time) { return std::fmin(std::fmax(time, times[0]), times[1]); };
  const double start =
      inData(setting("UseStartTime") != 0 ? setting("StartTime") : times[goesBackward]);
  return start == inData(flow->GetTime()) ? std::nullopt : std::optional(start);
}

// The centre and radius of a ball in the flow. A mesh that moves may be elsewhere at present.
std::vector<double> PlaceAtTheStart(vtkSMProxy *tracer, vtkSMSourceProxy *input) {
  kineflow::UpdateInput(input);
  vtkPVDataInformation *flow =
      input->GetDataInformation(vtkSMPropertyHelper(tracer, "Input").GetOutputPort());
  const double present = flow->GetTime();
  const std::optional<double> start = OtherStartOf(tracer, flow);
  if (start)
    input->UpdatePipeline(*start);
  tracer->InvokeCommand("SuggestEmitter");
  tracer->UpdatePropertyInformation(tracer->GetProperty("SuggestedEmitter"));
  if (start)
    input->UpdatePipeline(present);
  return vtkSMPropertyHelper(tracer, "SuggestedEmitter").GetDoubleArray();
}

} // namespace

void vtkSMKineflowEmitterPlacer::PostInitializeProxy(vtkSMProxy *tracer, vtkPVXMLElement *,
                                                     vtkMTimeType creation) {
  vtkSMProperty *choice = tracer->GetProperty("Emitter");
  auto *emitters = choice->FindDomain<vtkSMProxyListDomain>();
  auto *input = vtkSMSourceProxy::SafeDownCast(vtkSMPropertyHelper(tracer, "Input").GetAsProxy());
  if (!input || !emitters)
    return;
  if (vtkSMPropertyHelper(tracer, "SeedSource").GetAsProxy() && choice->GetMTime() <= creation)
    vtkSMPropertyHelper(choice).Set(emitters->FindProxy("kineflow_emitters", "KineflowNoEmitter"));
  const std::vector<double> place = PlaceAtTheStart(tracer, input);
  const double x = place[0], y = place[1], z = place[2], size = place[3];
  // The line runs along y, or along x in a flow that is flat that way.
  const double *bounds =
      input->GetDataInformation(vtkSMPropertyHelper(tracer, "Input").GetOutputPort())->GetBounds();
  const double alongY = bounds[3] - bounds[2] >= 2 * size ? size : 0, alongX = size - alongY;
  const std::map<std::string, std::vector<double>> values = {
      {"Center", {x, y, z}},
      {"Radius", {size}},
      {"Position", {x - size, y - size, z - size}},
      {"Length", {2 * size, 2 * size, 2 * size}},
      {"Point1", {x - alongX, y - alongY, z}},
      {"Point2", {x + alongX, y + alongY, z}},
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
