/**
 * @class vtkKineflowModelWriter
 * @brief Writes all steps of a series to one compact model file, within an error bound.
 *
 * xml/ModelFile.xml describes the properties.
 */
#ifndef vtkKineflowModelWriter_h
#define vtkKineflowModelWriter_h

#include "KineflowFiltersModule.h"

#include <vtkAlgorithm.h>

#include <string>

class KINEFLOWFILTERS_EXPORT vtkKineflowModelWriter : public vtkAlgorithm {
public:
  static vtkKineflowModelWriter *New();
  vtkTypeMacro(vtkKineflowModelWriter, vtkAlgorithm);

  void SetFileName(const char *name) { this->FileName = name ? name : ""; }
  vtkSetMacro(Tolerance, double);
  vtkSetMacro(MemoryBudget, double);

  /// Returns whether the file was written.
  int Write();

  vtkKineflowModelWriter(const vtkKineflowModelWriter &) = delete;
  void operator=(const vtkKineflowModelWriter &) = delete;

protected:
  vtkKineflowModelWriter();
  ~vtkKineflowModelWriter() override;

  int FillInputPortInformation(int port, vtkInformation *info) override;

private:
  void WriteOrThrow();

  std::string FileName;
  double Tolerance, MemoryBudget;
};

#endif
