#include "vtkKineflowRepresentation.h"

#include "Team.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMapper.h>
#include <vtkMatrix4x4.h>
#include <vtkPVLODActor.h>
#include <vtkPVRenderView.h>
#include <vtkPVServerInformation.h>
#include <vtkPVSession.h>
#include <vtkPolyData.h>
#include <vtkProcessModule.h>
#include <vtkProperty.h>
#include <vtkScalarsToColors.h>

#include <utility>

vtkKineflowRepresentation::vtkKineflowRepresentation(vtkMapper *mapper)
    : Data(vtkSmartPointer<vtkPolyData>::New()) {
  this->Mapper->Delete();
  this->Mapper = mapper;
  this->Actor->SetMapper(mapper);
  // Without one of its own, the actor makes a new one, and so new shaders, for every frame.
  this->Actor->GetShaderProperty();
}

vtkKineflowRepresentation::~vtkKineflowRepresentation() = default;

int vtkKineflowRepresentation::RequestData(vtkInformation *request, vtkInformationVector **inputs,
                                           vtkInformationVector *outputs) {
  // A process that only renders has no input.
  vtkDataObject *input = vtkDataObject::GetData(inputs[0]);
  this->Data = this->PieceOf(input ? input : vtkNew<vtkPolyData>().Get());
  // NOLINTNEXTLINE(bugprone-parent-virtual-call): the parent would extract a surface.
  return this->vtkPVDataRepresentation::RequestData(request, inputs, outputs);
}

bool vtkKineflowRepresentation::IsTranslucent() {
  vtkScalarsToColors *colors = this->Mapper->GetLookupTable();
  const char *array = this->GetColorArrayName();
  return this->Actor->GetProperty()->GetOpacity() < 1 || (array && *array && !colors->IsOpaque());
}

// ParaView sorts ranks by cutting surfaces apart, which a model that moves does not survive. So the
// client draws a view with something translucent, and must come to that choice as the server does.
// pvbatch cannot draw on one rank alone.
void vtkKineflowRepresentation::KeepBlendingInOrder(vtkInformation *in, bool isInteractive) {
  auto *session =
      vtkPVSession::SafeDownCast(vtkProcessModule::GetProcessModule()->GetActiveSession());
  const bool hasRanks = kineflow::team::Size() > 1 ||
                        (session && session->GetServerInformation()->GetNumberOfProcesses() > 1);
  if (!hasRanks || !this->IsTranslucent())
    return;
  if (vtkProcessModule::GetProcessType() != vtkProcessModule::PROCESS_BATCH)
    vtkPVRenderView::SetRequiresDistributedRendering(in, this, false, isInteractive);
  else if (kineflow::team::Rank() == 0 && !std::exchange(this->HasWarned, true))
    vtkWarningMacro("Translucent pieces on several ranks may be blended in the wrong order. Make "
                    "them opaque, or use pvserver.");
}

int vtkKineflowRepresentation::ProcessViewRequest(vtkInformationRequestKey *request,
                                                  vtkInformation *in, vtkInformation *out) {
  // NOLINTNEXTLINE(bugprone-parent-virtual-call): the parent would deliver that surface.
  if (!this->vtkPVDataRepresentation::ProcessViewRequest(request, in, out))
    return 0;
  if (request == vtkPVView::REQUEST_UPDATE()) {
    this->AddFiguresOfAllRanks(this->Data);
    vtkPVView::SetPiece(in, this, this->Data);
    double bounds[6];
    this->BoundsOf(this->Data).GetBounds(bounds);
    vtkPVRenderView::SetGeometryBounds(in, this, bounds, this->Actor->GetMatrix());
    this->KeepBlendingInOrder(in, false);
  } else if (request == vtkPVView::REQUEST_UPDATE_LOD()) {
    this->KeepBlendingInOrder(in, true);
  } else if (request == vtkPVView::REQUEST_RENDER()) {
    this->Actor->SetEnableLOD(0);
    this->Actor->PickableOff();
    this->UpdateColoringParameters();
    this->PrepareMapper(vtkPVView::GetDeliveredPiece(in, this));
  }
  return 1;
}
