/**
 * @class vtkKineflowModelReader
 * @brief Reads a compact model file, and gives what the interpolator gives.
 *
 * xml/ModelFile.xml describes the properties.
 */
#ifndef vtkKineflowModelReader_h
#define vtkKineflowModelReader_h

#include "vtkKineflowBSplineInterpolator.h"

namespace kineflow {
class ModelFile;
}

class KINEFLOWFILTERS_EXPORT vtkKineflowModelReader : public vtkKineflowBSplineInterpolator {
public:
  static vtkKineflowModelReader *New();
  vtkTypeMacro(vtkKineflowModelReader, vtkKineflowBSplineInterpolator);

  void SetFileName(const char *name);

  vtkKineflowModelReader(const vtkKineflowModelReader &) = delete;
  void operator=(const vtkKineflowModelReader &) = delete;

protected:
  vtkKineflowModelReader();
  ~vtkKineflowModelReader() override;

  int RequestDataObject(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;
  int RequestInformation(vtkInformation *, vtkInformationVector **,
                         vtkInformationVector *) override;
  int RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                          vtkInformationVector *) override;

private:
  std::shared_ptr<const kineflow::ModelShare> GetModelFile() override;

  std::string FileName;
  std::shared_ptr<const kineflow::ModelShare> File;
  std::string WhyNoFile;
};

#endif
