/**
 * @class vtkKineflowCompareTraces
 * @brief The distance between the paired particles of two traces, over time.
 *
 * xml/CompareTraces.xml describes the properties.
 */
#ifndef vtkKineflowCompareTraces_h
#define vtkKineflowCompareTraces_h

#include "KineflowFiltersModule.h"

#include <vtkTableAlgorithm.h>

class KINEFLOWFILTERS_EXPORT vtkKineflowCompareTraces : public vtkTableAlgorithm {
public:
  static vtkKineflowCompareTraces *New();
  vtkTypeMacro(vtkKineflowCompareTraces, vtkTableAlgorithm);

  vtkKineflowCompareTraces(const vtkKineflowCompareTraces &) = delete;
  void operator=(const vtkKineflowCompareTraces &) = delete;

protected:
  vtkKineflowCompareTraces();
  ~vtkKineflowCompareTraces() override = default;

  vtkExecutive *CreateDefaultExecutive() override;
  int FillInputPortInformation(int port, vtkInformation *info) override;
  int RequestInformation(vtkInformation *, vtkInformationVector **,
                         vtkInformationVector *) override;
  int RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                          vtkInformationVector *) override;
  int RequestData(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;

private:
  void Compare(vtkTable *table);
};

#endif
