#include "vtkKineflowRepresentation.h"

#include "Team.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMapper.h>
#include <vtkMatrix4x4.h>
#include <vtkPVLODActor.h>
#include <vtkPVRenderView.h>
#include <vtkPolyData.h>
#include <vtkProperty.h>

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

// ParaView sorts ranks by cutting surfaces apart, which a model that moves does not survive.
void vtkKineflowRepresentation::WarnOfUnsortedRanks() {
  const bool isTranslucent =
      this->Actor->GetForceTranslucent() || this->Actor->GetProperty()->GetOpacity() < 1;
  if (isTranslucent && kineflow::team::Size() > 1 && kineflow::team::Rank() == 0 &&
      !std::exchange(this->HasWarned, true))
    vtkWarningMacro("Translucent pieces on several ranks may be blended in the wrong order. Make "
                    "them opaque, or render on the client.");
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
  } else if (request == vtkPVView::REQUEST_RENDER()) {
    this->Actor->SetEnableLOD(0);
    this->Actor->PickableOff();
    this->UpdateColoringParameters();
    this->PrepareMapper(vtkPVView::GetDeliveredPiece(in, this));
    this->WarnOfUnsortedRanks();
  }
  return 1;
}
