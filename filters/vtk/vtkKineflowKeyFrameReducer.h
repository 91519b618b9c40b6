/**
 * @class vtkKineflowKeyFrameReducer
 * @brief Keeps the few steps of a series from which a spline rebuilds the others.
 *
 * Output 0 is the input at the key times, and output 1 a table of the errors. The keys are chosen
 * in RequestInformation, which must list their times. xml/KeyFrameReducer.xml describes the
 * properties.
 */
#ifndef vtkKineflowKeyFrameReducer_h
#define vtkKineflowKeyFrameReducer_h

#include "KineflowFiltersModule.h"

#include <vtkPassInputTypeAlgorithm.h>

#include <exception>
#include <memory>
#include <string>
#include <vector>

namespace kineflow {
class InputSeries;
class Reduction;
} // namespace kineflow

class KINEFLOWFILTERS_EXPORT vtkKineflowKeyFrameReducer : public vtkPassInputTypeAlgorithm {
public:
  static vtkKineflowKeyFrameReducer *New();
  vtkTypeMacro(vtkKineflowKeyFrameReducer, vtkPassInputTypeAlgorithm);

  void AddArray(const char *name);
  void ClearArrays();

  vtkSetMacro(Method, int);
  vtkSetMacro(Knots, int);
  vtkSetMacro(Tolerance, double);
  vtkSetMacro(NumberOfKeyFrames, int);
  vtkSetMacro(MemoryBudget, double);

  /// While this is on, RequestInformation reads nothing and lists no times.
  vtkSetMacro(Deferred, bool);

  /// The key count, bytes kept, error and similarity, in words.
  const char *GetSummary() { return this->Summary.c_str(); }

#ifndef __VTK_WRAP__
  /// Null unless the last RequestInformation chose keys.
  std::shared_ptr<const kineflow::Reduction> GetReduction() const { return this->Result; }
#endif

  vtkKineflowKeyFrameReducer(const vtkKineflowKeyFrameReducer &) = delete;
  void operator=(const vtkKineflowKeyFrameReducer &) = delete;

protected:
  vtkKineflowKeyFrameReducer();
  ~vtkKineflowKeyFrameReducer() override;

  vtkExecutive *CreateDefaultExecutive() override;
  int FillOutputPortInformation(int port, vtkInformation *info) override;
  int RequestDataObject(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;
  int RequestInformation(vtkInformation *, vtkInformationVector **,
                         vtkInformationVector *) override;
  int RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                          vtkInformationVector *) override;
  int RequestData(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;

private:
  int Method = 0;
  int Knots = 0;
  double Tolerance;
  int NumberOfKeyFrames = 0;
  double MemoryBudget = 0;
  std::vector<std::string> Arrays;
  bool Deferred = false;

  void Reduce();

  std::shared_ptr<kineflow::InputSeries> Input;
  std::shared_ptr<const kineflow::Reduction> Result;
  vtkMTimeType ResultVersion = 0;
  std::exception_ptr Setback; // of RequestInformation, for RequestData to report
  std::string Summary;
};

#endif
