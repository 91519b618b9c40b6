/**
 * @class vtkKineflowFTLE
 * @brief The finite-time Lyapunov exponent of a flow, on a regular grid.
 *
 * xml/FTLE.xml describes the properties.
 */
#ifndef vtkKineflowFTLE_h
#define vtkKineflowFTLE_h

#include "vtkKineflowFlowAlgorithm.h"

#include <memory>
#include <string>

namespace kineflow {
class FtleSession;
}

class KINEFLOWFILTERS_EXPORT vtkKineflowFTLE : public vtkKineflowFlowAlgorithm {
public:
  static vtkKineflowFTLE *New();
  vtkTypeMacro(vtkKineflowFTLE, vtkKineflowFlowAlgorithm);

  vtkSetMacro(IntegrationTime, double);
  vtkSetVector3Macro(Dimensions, int);
  vtkSetVector6Macro(Bounds, double);

  /// The back end, the grid, the step rate and the memory of the last field, in words.
  const char *GetSummary();

  vtkKineflowFTLE(const vtkKineflowFTLE &) = delete;
  void operator=(const vtkKineflowFTLE &) = delete;

protected:
  vtkKineflowFTLE();
  ~vtkKineflowFTLE() override;

  int FillOutputPortInformation(int port, vtkInformation *info) override;
  int RequestInformation(vtkInformation *, vtkInformationVector **,
                         vtkInformationVector *) override;
  int RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                          vtkInformationVector *) override;
  int RequestData(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;

private:
  double IntegrationTime = 0;
  int Dimensions[3] = {};
  double Bounds[6] = {};
  std::unique_ptr<kineflow::FtleSession> Session;
};

#endif
