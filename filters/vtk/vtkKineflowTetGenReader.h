/**
 * @class vtkKineflowTetGenReader
 * @brief Reads a mesh from TetGen's .node and .ele files.
 *
 * xml/TetGenReader.xml describes the properties.
 */
#ifndef vtkKineflowTetGenReader_h
#define vtkKineflowTetGenReader_h

#include "KineflowFiltersModule.h"

#include <vtkUnstructuredGridAlgorithm.h>

#include <string>

class KINEFLOWFILTERS_EXPORT vtkKineflowTetGenReader : public vtkUnstructuredGridAlgorithm {
public:
  static vtkKineflowTetGenReader *New();
  vtkTypeMacro(vtkKineflowTetGenReader, vtkUnstructuredGridAlgorithm);

  /// Of either file.
  vtkSetStdStringFromCharMacro(FileName);
  vtkSetMacro(FirstVectorAttribute, int);

  vtkKineflowTetGenReader(const vtkKineflowTetGenReader &) = delete;
  void operator=(const vtkKineflowTetGenReader &) = delete;

protected:
  vtkKineflowTetGenReader();
  ~vtkKineflowTetGenReader() override = default;

  int RequestData(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;

private:
  void Read(vtkUnstructuredGrid *output);

  std::string FileName;
  int FirstVectorAttribute = 1;
};

#endif
