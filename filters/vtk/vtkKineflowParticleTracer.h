/**
 * @class vtkKineflowParticleTracer
 * @brief Traces particles through a flow that changes in time.
 *
 * Input 0 is the flow and input 1 the seeds. Output 0 has the living particles or their lines at
 * the requested time, output 1 those that have ended, and output 2 the cells that they visited.
 * xml/ParticleTracer.xml describes the properties.
 */
#ifndef vtkKineflowParticleTracer_h
#define vtkKineflowParticleTracer_h

#include "vtkKineflowFlowAlgorithm.h"

#include <vtkSmartPointer.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

class vtkKineflowEmitter;

namespace kineflow {
class TraceSession;
struct TraceSettings;
} // namespace kineflow

class KINEFLOWFILTERS_EXPORT vtkKineflowParticleTracer : public vtkKineflowFlowAlgorithm {
public:
  static vtkKineflowParticleTracer *New();
  vtkTypeMacro(vtkKineflowParticleTracer, vtkKineflowFlowAlgorithm);

  void AddSampledArray(const char *name);
  void ClearSampledArrays();
  void AddIntegratedArray(const char *name);
  void ClearIntegratedArrays();

  /// Where residence time counts.
  void SetRegion(vtkKineflowEmitter *region);

  /// For when input 1 is not connected.
  void SetEmitter(vtkKineflowEmitter *emitter);

  /// Further releases. Changing them does not trace the other particles again.
  void AddBurst(const double burst[12]);
  void ClearBursts();

  /// Finds the centre and size of an emitter inside the input as it is now.
  void SuggestEmitter();
  double *GetSuggestedEmitter() VTK_SIZEHINT(4);

  /// The back end, the particles, the step rate and the memory of the last frame, in words.
  const char *GetSummary();

  void Modified() override;
  vtkMTimeType GetMTime() override;

  vtkSetMacro(TraceType, int);
  vtkSetMacro(Direction, int);
  vtkSetMacro(UseStartTime, bool);
  vtkSetMacro(StartTime, double);
  vtkSetMacro(SteadyDuration, double);
  vtkSetMacro(ReleaseInterval, double);
  vtkSetMacro(MaximumAge, double);
  vtkSetMacro(MaximumParticles, int);
  vtkSetMacro(LineTolerance, double);
  vtkSetMacro(Spacing, double);
  vtkSetMacro(TailDuration, double);
  vtkSetMacro(MaximumLength, double);
  vtkSetMacro(ComputeSpeed, bool);
  vtkSetMacro(ComputeVorticity, bool);
  vtkSetMacro(ComputeShear, bool);
  vtkSetMacro(ComputePathLength, bool);
  vtkSetMacro(ComputeResidenceTime, bool);
  vtkSetMacro(CountVisits, bool);

  vtkKineflowParticleTracer(const vtkKineflowParticleTracer &) = delete;
  void operator=(const vtkKineflowParticleTracer &) = delete;

protected:
  vtkKineflowParticleTracer();
  ~vtkKineflowParticleTracer() override;

  int FillOutputPortInformation(int port, vtkInformation *info) override;
  int RequestInformation(vtkInformation *, vtkInformationVector **,
                         vtkInformationVector *) override;
  int RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                          vtkInformationVector *) override;
  int RequestData(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;

private:
  int TraceType = 0;
  int Direction = 0;
  bool UseStartTime = false;
  double StartTime = 0;
  double SteadyDuration = 0;
  double ReleaseInterval = 0;
  double MaximumAge = 0;
  int MaximumParticles = 0;
  double LineTolerance;
  double Spacing;
  double TailDuration = 0;
  double MaximumLength = 0;
  bool ComputeSpeed = false;
  bool ComputeVorticity = false;
  bool ComputeShear = false;
  bool ComputePathLength = false;
  bool ComputeResidenceTime = false;
  bool CountVisits = false;
  std::vector<std::string> SampledArrays, IntegratedArrays;
  vtkSmartPointer<vtkKineflowEmitter> Emitter, Region;
  std::vector<std::array<double, 12>> Bursts;
  std::array<double, 4> SuggestedEmitter = {};
  vtkTimeStamp SettingsTime;

  kineflow::TraceSettings Settings();

  std::unique_ptr<kineflow::TraceSession> Session;
};

#endif
