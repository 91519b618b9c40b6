/**
 * @class vtkKineflowBSplineInterpolator
 * @brief Gives a series at any time, from a cubic spline through its steps or key frames.
 *
 * Output 0 is ordinary data, and output 1 the model for playback, which has no time steps.
 * xml/BSplineInterpolator.xml describes the properties.
 */
#ifndef vtkKineflowBSplineInterpolator_h
#define vtkKineflowBSplineInterpolator_h

#include "KineflowFiltersModule.h"

#include <vtkPassInputTypeAlgorithm.h>

#include <exception>
#include <memory>
#include <string>
#include <vector>

namespace kineflow {
class ModelShare;
class SplineSession;
} // namespace kineflow

class KINEFLOWFILTERS_EXPORT vtkKineflowBSplineInterpolator : public vtkPassInputTypeAlgorithm {
public:
  static vtkKineflowBSplineInterpolator *New();
  vtkTypeMacro(vtkKineflowBSplineInterpolator, vtkPassInputTypeAlgorithm);

  /// -1 takes those that a reducer upstream measured with.
  vtkSetMacro(Knots, int);
  vtkSetMacro(NumberOfFrames, int);
  vtkSetMacro(Device, int);

  /// Output 1 is empty unless this is on.
  vtkSetMacro(MakesModel, bool);

  /// The back end, the keys and the model's memory, in words.
  const char *GetSummary();

  vtkKineflowBSplineInterpolator(const vtkKineflowBSplineInterpolator &) = delete;
  void operator=(const vtkKineflowBSplineInterpolator &) = delete;

protected:
  vtkKineflowBSplineInterpolator();
  ~vtkKineflowBSplineInterpolator() override;

  vtkExecutive *CreateDefaultExecutive() override;
  int FillOutputPortInformation(int port, vtkInformation *info) override;
  int RequestDataObject(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;
  int RequestInformation(vtkInformation *, vtkInformationVector **,
                         vtkInformationVector *) override;
  int RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                          vtkInformationVector *) override;
  int RequestData(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;

private:
  /// A reader gives the file that takes the input's place, or throws.
  virtual std::shared_ptr<const kineflow::ModelShare> GetModelFile() { return nullptr; }
  void StartSessions();

  int Knots = -1;
  int NumberOfFrames = 0;
  int Device = 0;
  bool MakesModel = false;
  std::string Summary;

  double ModelBytes = 0;

  // One for the input, or one for each of this rank's pieces of the file.
  std::vector<std::unique_ptr<kineflow::SplineSession>> Sessions;
  std::shared_ptr<const kineflow::ModelShare> Share;
  std::exception_ptr Setback; // of RequestInformation, for RequestData to report
};

#endif
