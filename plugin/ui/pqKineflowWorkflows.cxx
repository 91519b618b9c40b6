#include "pqKineflowWorkflows.h"

#include "Coloring.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqDataRepresentation.h>
#include <pqObjectBuilder.h>
#include <pqOutputPort.h>
#include <pqPipelineSource.h>
#include <pqRenderView.h>
#include <pqServer.h>
#include <pqUndoStack.h>
#include <vtkBoundingBox.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMAnimationSceneProxy.h>
#include <vtkSMParaViewPipelineControllerWithRendering.h>
#include <vtkSMProperty.h>
#include <vtkSMRepresentationProxy.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMTrace.h>
#include <vtkSMTransferFunctionProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>
#include <vtkSMViewProxy.h>

#include <array>
#include <cstring>

namespace pqKineflowWorkflows {
namespace {

using Controller = vtkSMParaViewPipelineControllerWithRendering;

pqPipelineSource *addFilter(const char *name, pqPipelineSource *input, int port) {
  pqPipelineSource *filter =
      pqApplicationCore::instance()->getObjectBuilder()->createFilter("filters", name, input, port);
  filter->setModifiedState(pqProxy::UNMODIFIED);
  return filter;
}

pqView *renderView(pqServer *server) {
  pqView *view = qobject_cast<pqRenderView *>(pqActiveObjects::instance().activeView());
  if (view)
    return view;
  pqObjectBuilder *builder = pqApplicationCore::instance()->getObjectBuilder();
  view = builder->createView(pqRenderView::renderViewType(), server);
  builder->addToLayout(view);
  return view;
}

void finish(pqPipelineSource *result, pqView *view) {
  vtkSMAnimationSceneProxy::UpdateAnimationUsingDataTimeSteps(
      vtkNew<Controller>()->GetAnimationScene(result->getServer()->session()));
  pqActiveObjects::instance().setActiveSource(result);
  view->render();
}

void hidePlayback(pqOutputPort *frames, pqView *view) {
  if (pqOutputPort *playback = playbackOf(frames))
    vtkNew<Controller>()->Hide(playback->getSourceProxy(), playback->getPortNumber(),
                               view->getViewProxy());
}

// The colours' range grows to that of all times, unless the user has locked it.
void copyLook(vtkSMProxy *series, pqOutputPort *playback, pqView *view) {
  vtkSMProxy *shown = playback->getRepresentation(view)->getProxy();
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", shown);
  const QString type = vtkSMPropertyHelper(series, "Representation").GetAsString();
  vtkSMPropertyHelper(shown, "ShowEdges").Set(type == "Surface With Edges");
  for (const char *name : {"Opacity", "DiffuseColor", "AmbientColor"})
    shown->GetProperty(name)->Copy(series->GetProperty(name));
  const vtkSMPropertyHelper colours(series, "ColorArrayName");
  if (KineflowColoring::GetUsingScalarColoring(series) &&
      playback->getDataInformation()->GetArrayInformation(colours.GetInputArrayNameToProcess(),
                                                          colours.GetInputArrayAssociation())) {
    KineflowColoring::SetScalarColoring(shown, colours.GetInputArrayNameToProcess(),
                                        colours.GetInputArrayAssociation());
    KineflowColoring::RescaleTransferFunctionToDataRange(shown, true, false);
    KineflowColoring::SetScalarBarVisibility(shown, view->getProxy(), true);
  }
  shown->UpdateVTKObjects();
}

void setBursts(vtkSMProxy *tracer, const std::vector<double> &bursts, const QString &label) {
  BEGIN_UNDO_SET(label);
  {
    SM_SCOPED_TRACE(PropertiesModified).arg("proxy", tracer);
    vtkSMPropertyHelper(tracer, "Bursts").Set(bursts.data(), static_cast<unsigned>(bursts.size()));
    tracer->UpdateVTKObjects();
  }
  END_UNDO_SET();
  pqApplicationCore::instance()->render();
}

} // namespace

pqOutputPort *playbackOf(pqOutputPort *port) {
  return port && port->getSourceProxy()->GetProperty("MakesModel")
             ? port->getSource()->getOutputPort(1)
             : nullptr;
}

bool accepts(const char *filter, pqOutputPort *port) {
  if (!port || port->getSource()->modifiedState() == pqProxy::UNINITIALIZED)
    return false;
  vtkSMProxy *prototype = port->getServer()->proxyManager()->GetPrototypeProxy("filters", filter);
  if (!prototype)
    return false;
  vtkSMUncheckedPropertyHelper input(prototype, "Input");
  input.Set(port->getSource()->getProxy(), port->getPortNumber());
  const bool isAccepted = prototype->GetProperty("Input")->IsInDomains() > 0;
  input.SetNumberOfElements(0);
  return isAccepted;
}

void trace(pqOutputPort *flow) {
  BEGIN_UNDO_SET("Trace Particles");
  pqView *view = renderView(flow->getServer());
  const vtkNew<Controller> controller;
  hidePlayback(flow, view);
  // The far walls are solid and the near ones left out, as in Bußler's thesis. A flat domain has no
  // far wall.
  if (vtkSMProxy *domain =
          controller->Show(flow->getSourceProxy(), flow->getPortNumber(), view->getViewProxy())) {
    SM_SCOPED_TRACE(PropertiesModified).arg("proxy", domain);
    const vtkBoundingBox box(flow->getDataInformation()->GetBounds());
    const bool isFlat = box.ComputeInnerDimension() < 3;
    vtkSMRepresentationProxy::SetRepresentationType(domain, isFlat ? "Feature Edges" : "Surface");
    const double dark[3] = {0.35, 0.35, 0.35}; // the colour map's middle is lost on white
    if (!isFlat)
      vtkSMPropertyHelper(domain, "DiffuseColor").Set(dark, 3);
    if (KineflowColoring::GetUsingScalarColoring(domain))
      KineflowColoring::SetScalarBarVisibility(domain, view->getProxy(), false);
    KineflowColoring::SetScalarColoring(domain, nullptr, vtkDataObject::POINT);
    vtkSMPropertyHelper(domain, "BackfaceRepresentation").Set("Cull Frontface");
    domain->UpdateVTKObjects();
  }
  pqPipelineSource *tracer =
      addFilter("KineflowParticleTracer", flow->getSource(), flow->getPortNumber());
  if (vtkSMProxy *particles = controller->Show(tracer->getSourceProxy(), 0, view->getViewProxy())) {
    const vtkSMPropertyHelper vectors(tracer->getProxy(), "Vectors");
    const char *name = vectors.GetInputArrayNameToProcess();
    KineflowColoring::SetScalarColoring(particles, name, vtkDataObject::POINT);
    if (vtkPVArrayInformation *array = flow->getDataInformation()->GetArrayInformation(
            name, vectors.GetInputArrayAssociation()))
      vtkSMTransferFunctionProxy::RescaleTransferFunction(
          vtkSMPropertyHelper(particles, "LookupTable").GetAsProxy(),
          array->GetComponentFiniteRange(-1));
    KineflowColoring::SetScalarBarVisibility(particles, view->getProxy(), true);
  }
  finish(tracer, view);
  END_UNDO_SET();
}

void reduceAndPlay(pqOutputPort *series) {
  BEGIN_UNDO_SET("Reduce and Play");
  pqView *view = renderView(series->getServer());
  const vtkNew<Controller> controller;
  // A new reducer has no times yet, which sends ParaView's clock back to the start.
  vtkSMProxy *scene = controller->GetAnimationScene(series->getServer()->session());
  const double time = vtkSMPropertyHelper(scene, "AnimationTime").GetAsDouble();
  pqPipelineSource *keys =
      addFilter("KineflowKeyFrameReducer", series->getSource(), series->getPortNumber());
  pqPipelineSource *spline = addFilter("KineflowBSplineInterpolator", keys, 0);
  if (controller->Show(spline->getSourceProxy(), 1, view->getViewProxy()) &&
      series->getRepresentation(view))
    copyLook(series->getRepresentation(view)->getProxy(), spline->getOutputPort(1), view);
  hidePlayback(series, view);
  controller->Hide(series->getSourceProxy(), series->getPortNumber(), view->getViewProxy());
  finish(spline, view);
  vtkSMPropertyHelper(scene, "AnimationTime").Set(time);
  scene->UpdateVTKObjects();
  pqActiveObjects::instance().setActivePort(spline->getOutputPort(1));
  END_UNDO_SET();
}

bool canRelease(vtkSMProxy *tracer) {
  if (!tracer || std::strcmp(tracer->GetXMLName(), "KineflowParticleTracer") != 0)
    return false;
  vtkSMProxy *emitter = vtkSMUncheckedPropertyHelper(tracer, "Emitter").GetAsProxy();
  return emitter && emitter->GetProperty("Shape");
}

void releaseNow(vtkSMProxy *tracer) {
  if (!canRelease(tracer))
    return;
  const std::pair<const char *, int> places[] = {
      {"Shape", 1},  {"Count", 2},  {"Center", 3}, {"Radius", 6}, {"Position", 3}, {"Rotation", 6},
      {"Length", 9}, {"Point1", 3}, {"Point2", 6}, {"Origin", 3}, {"Normal", 6},   {"Size", 9}};
  vtkSMProxy *emitter = vtkSMUncheckedPropertyHelper(tracer, "Emitter").GetAsProxy();
  std::array<double, 12> burst = {
      vtkSMPropertyHelper(vtkNew<Controller>()->FindTimeKeeper(tracer->GetSession()), "Time")
          .GetAsDouble()};
  for (const auto &[name, place] : places)
    if (emitter->GetProperty(name))
      vtkSMUncheckedPropertyHelper(emitter, name)
          .Get(&burst.at(place), vtkSMUncheckedPropertyHelper(emitter, name).GetNumberOfElements());
  std::vector<double> bursts = vtkSMPropertyHelper(tracer, "Bursts").GetDoubleArray();
  bursts.insert(bursts.end(), burst.begin(), burst.end());
  setBursts(tracer, bursts, "Release Particles");
}

void clearBursts(vtkSMProxy *tracer) { setBursts(tracer, {}, "Clear Released Particles"); }

} // namespace pqKineflowWorkflows
