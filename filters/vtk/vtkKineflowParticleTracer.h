/**
 * @class vtkKineflowParticleTracer
 * @brief Traces particles through a flow that changes in time.
 *
 * Input 0 is the flow and input 1 the seeds. Output 0 has the living particles at the requested
 * time, and output 1 those that have ended. xml/ParticleTracer.xml describes the properties.
 */
#ifndef vtkKineflowParticleTracer_h
#define vtkKineflowParticleTracer_h

#include "KineflowFiltersModule.h"

#include <vtkPolyDataAlgorithm.h>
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

class KINEFLOWFILTERS_EXPORT vtkKineflowParticleTracer : public vtkPolyDataAlgorithm {
public:
  static vtkKineflowParticleTracer *New();
  vtkTypeMacro(vtkKineflowParticleTracer, vtkPolyDataAlgorithm);

  void AddSampledArray(const char *name);
  void ClearSampledArrays();
  void AddWallBox(const double bounds[6]);
  void ClearWallBoxes();
  void AddOpeningBox(const double bounds[6]);
  void ClearOpeningBoxes();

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

  vtkSetMacro(Integrator, int);
  vtkSetMacro(Adaptive, bool);
  vtkSetMacro(StepSize, double);
  vtkSetMacro(Tolerance, double);
  vtkSetMacro(Backward, bool);
  vtkSetMacro(UseStartTime, bool);
  vtkSetMacro(StartTime, double);
  vtkSetMacro(SteadyDuration, double);
  vtkSetMacro(ReleaseInterval, double);
  vtkSetMacro(Period, double);
  vtkSetMacro(NumberOfPeriods, int);
  vtkSetMacro(MaximumAge, double);
  vtkSetMacro(MaximumParticles, int);
  vtkSetMacro(Boundaries, int);
  vtkSetVectorMacro(PeriodicTranslations, double, 9);
  vtkSetMacro(PeriodicAngle, double);
  vtkSetVector3Macro(PeriodicAxis, double);
  vtkSetVector3Macro(PeriodicCenter, double);
  vtkSetMacro(Device, int);
  vtkSetMacro(MemoryBudget, double);

  vtkKineflowParticleTracer(const vtkKineflowParticleTracer &) = delete;
  void operator=(const vtkKineflowParticleTracer &) = delete;

protected:
  vtkKineflowParticleTracer();
  ~vtkKineflowParticleTracer() override;

  int FillInputPortInformation(int port, vtkInformation *info) override;
  int RequestInformation(vtkInformation *, vtkInformationVector **,
                         vtkInformationVector *) override;
  int RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                          vtkInformationVector *) override;
  int RequestData(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;

private:
  int Integrator;
  bool Adaptive;
  double StepSize;
  double Tolerance;
  bool Backward = false;
  bool UseStartTime = false;
  double StartTime = 0;
  double SteadyDuration = 0;
  double ReleaseInterval = 0;
  double Period = 0;
  int NumberOfPeriods;
  double MaximumAge = 0;
  int MaximumParticles = 0;
  int Boundaries = 0;
  std::vector<double> WallBoxes, OpeningBoxes;
  double PeriodicTranslations[9] = {};
  double PeriodicAngle = 0;
  double PeriodicAxis[3] = {0, 0, 1};
  double PeriodicCenter[3] = {};
  int Device = 0;
  double MemoryBudget = 0;
  std::vector<std::string> SampledArrays;
  vtkSmartPointer<vtkKineflowEmitter> Emitter;
  std::vector<std::array<double, 12>> Bursts;
  std::array<double, 4> SuggestedEmitter = {};
  vtkTimeStamp SettingsTime;

  kineflow::TraceSettings Settings();

  std::unique_ptr<kineflow::TraceSession> Session;
};

#endif
