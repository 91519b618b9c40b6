/**
 * @class vtkKineflowMapToSeeds
 * @brief Gives seeds, which are input 0, the arrays of the particles that came from them.
 *
 * xml/MapToSeeds.xml describes the properties.
 */
#ifndef vtkKineflowMapToSeeds_h
#define vtkKineflowMapToSeeds_h

#include "KineflowFiltersModule.h"

#include <vtkPassInputTypeAlgorithm.h>

class KINEFLOWFILTERS_EXPORT vtkKineflowMapToSeeds : public vtkPassInputTypeAlgorithm {
public:
  static vtkKineflowMapToSeeds *New();
  vtkTypeMacro(vtkKineflowMapToSeeds, vtkPassInputTypeAlgorithm);

  void RemoveParticles() { this->RemoveAllInputConnections(1); }

  vtkKineflowMapToSeeds(const vtkKineflowMapToSeeds &) = delete;
  void operator=(const vtkKineflowMapToSeeds &) = delete;

protected:
  vtkKineflowMapToSeeds();
  ~vtkKineflowMapToSeeds() override = default;

  vtkExecutive *CreateDefaultExecutive() override;
  int FillInputPortInformation(int port, vtkInformation *info) override;
  int RequestInformation(vtkInformation *, vtkInformationVector **,
                         vtkInformationVector *) override;
  int RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                          vtkInformationVector *) override;
  int RequestData(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;
};

#endif
