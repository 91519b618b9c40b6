// What a filter gets from the machine and from its pipeline.
#ifndef Kineflow_Resources_h
#define Kineflow_Resources_h

#include "Core.h"

#include <functional>
#include <optional>

class vtkAlgorithm;
class vtkDataObject;
class vtkInformation;
class vtkInformationVector;

namespace kineflow {

enum class DeviceChoice { Auto, Cpu, Cuda };

// The caller owns the device.
kf_device *OpenDevice(DeviceChoice choice);
void NameBackend(const char *name, vtkDataObject *output);

// In bytes, within the limits that the process has.
double HostMemory();

kf_progress ProgressOf(vtkAlgorithm *filter);

// How a filter runs under MPI. Together, a failure on one rank is a failure on all.
enum class Ranks { Separately, Together };

// The body of a RequestData. It passes on the time that was asked for, and reports any failure.
int AnswerRequest(vtkAlgorithm *filter, vtkInformation *request, vtkInformationVector *outputs,
                  const std::function<void(std::optional<double>)> &work, Ranks ranks);

} // namespace kineflow

#endif
