#include "vtkSMKineflowVelocityDomain.h"

#include "InputData.h"
#include "VelocityChoice.h"

#include <vtkDataObject.h>
#include <vtkObjectFactory.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

vtkStandardNewMacro(vtkSMKineflowVelocityDomain);

int vtkSMKineflowVelocityDomain::SetDefaultValues(vtkSMProperty *property, bool unchecked) {
  auto *input = vtkSMSourceProxy::SafeDownCast(
      vtkSMUncheckedPropertyHelper(this->GetRequiredProperty("Input")).GetAsProxy());
  if (input && this->GetNumberOfStrings() == 0) {
    kineflow::UpdateInput(input);
    this->Update(nullptr);
  }
  vtkPVDataInformation *data = this->GetInputDataInformation("Input");
  vtkSMPropertyHelper choice(property);
  choice.SetUseUnchecked(unchecked);
  int highest = -1;
  for (unsigned i = 0; data && i < this->GetNumberOfStrings(); i++) {
    const int association = this->GetFieldAssociation(i);
    vtkPVArrayInformation *array = data->GetArrayInformation(this->GetString(i), association);
    if (!array)
      continue;
    const int likelihood =
        kineflow::VelocityLikelihood(this->GetString(i), array->GetNumberOfComponents(),
                                     association == vtkDataObject::FIELD_ASSOCIATION_POINTS);
    if (likelihood > highest) {
      highest = likelihood;
      choice.SetInputArrayToProcess(association, this->GetString(i));
    }
  }
  return 1;
}
