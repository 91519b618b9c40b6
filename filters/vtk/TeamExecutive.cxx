#include "TeamExecutive.h"

#include "Team.h"

#include <vtkAlgorithm.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>

namespace kineflow {

vtkStandardNewMacro(TeamExecutive);

int TeamExecutive::ForwardUpstream(vtkInformation *request) {
  const int succeeds = this->Superclass::ForwardUpstream(request);
  return request->Has(REQUEST_DATA()) ? team::Largest(!succeeds) == 0 : succeeds;
}

// Setting or clearing the flag modifies the filter, which would then plan anew on that rank alone.
void TeamExecutive::ModifyAllIfAnyAborts() {
  if (team::Size() > 1 && team::Largest(this->Algorithm->GetAbortExecute()) > 0)
    this->Algorithm->Modified();
}

void TeamExecutive::ExecuteDataStart(vtkInformation *request, vtkInformationVector **inputs,
                                     vtkInformationVector *outputs) {
  this->ModifyAllIfAnyAborts();
  this->Superclass::ExecuteDataStart(request, inputs, outputs);
}

void TeamExecutive::ExecuteDataEnd(vtkInformation *request, vtkInformationVector **inputs,
                                   vtkInformationVector *outputs) {
  this->ModifyAllIfAnyAborts();
  if (team::Size() > 1)
    this->Algorithm->SetAbortExecute(0); // or ParaView 6 would, before the next request
  this->Algorithm->SetAbortOutput(team::Largest(this->Algorithm->GetAbortOutput()) > 0);
  this->Superclass::ExecuteDataEnd(request, inputs, outputs);
}

} // namespace kineflow
