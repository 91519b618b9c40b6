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

void TeamExecutive::ExecuteDataEnd(vtkInformation *request, vtkInformationVector **inputs,
                                   vtkInformationVector *outputs) {
  this->Algorithm->SetAbortOutput(team::Largest(this->Algorithm->GetAbortOutput()) > 0);
  this->Superclass::ExecuteDataEnd(request, inputs, outputs);
}

} // namespace kineflow
