/**
 * @class vtkSMKineflowVelocityDomain
 * @brief Lists vector arrays, and defaults to the obvious velocity rather than the first array.
 */
#ifndef vtkSMKineflowVelocityDomain_h
#define vtkSMKineflowVelocityDomain_h

#include "KineflowProxiesModule.h"

#include <vtkSMArrayListDomain.h>

class KINEFLOWPROXIES_EXPORT vtkSMKineflowVelocityDomain : public vtkSMArrayListDomain {
public:
  static vtkSMKineflowVelocityDomain *New();
  vtkTypeMacro(vtkSMKineflowVelocityDomain, vtkSMArrayListDomain);

  int SetDefaultValues(vtkSMProperty *property, bool unchecked) override;

  vtkSMKineflowVelocityDomain(const vtkSMKineflowVelocityDomain &) = delete;
  void operator=(const vtkSMKineflowVelocityDomain &) = delete;

protected:
  vtkSMKineflowVelocityDomain() = default;
  ~vtkSMKineflowVelocityDomain() override = default;
};

#endif
