#ifndef Kineflow_Upstream_h
#define Kineflow_Upstream_h

#include <vtkType.h>

#include <optional>
#include <string>
#include <vector>

class vtkAlgorithm;
class vtkDataObject;
class vtkInformation;
class vtkInformationVector;
class vtkStreamingDemandDrivenPipeline;

namespace kineflow {

// The pipeline behind one input port, from which a filter pulls the time steps that it needs.
// CONTINUE_EXECUTING is no use here: its loop never ends once a reader fails.
class Upstream {
public:
  Upstream(vtkAlgorithm *filter, int port);

  std::vector<double> Times() const;

  // Changes whenever the pipeline or the connection to it does.
  std::pair<const void *, vtkMTimeType> Version() const;

  // Sets the request that precedes RequestData: for the time that the input already has, so that
  // nothing is read, or else for `otherwise`, or else for the first.
  void RequestNothingNew(std::optional<double> otherwise) const;

  // Null if the pipeline fails, and throws if it is cancelled. Under MPI this is the rank's piece,
  // and every rank must call it.
  vtkDataObject *Pull(std::optional<double> time) const;

private:
  void Request(std::optional<double> time) const;

  vtkInformation *Information;
  vtkStreamingDemandDrivenPipeline *Executive;
  int Port = 0;
};

// What an executive's Update does before it executes anything.
bool PropagateRequest(vtkStreamingDemandDrivenPipeline *executive, int port);

// Data with a range of time and no steps, such as a vibrating mode shape, gets even ones.
std::vector<double> TimesIn(vtkInformation *port);
std::vector<double> EvenTimes(double first, double last, int count);

// As in "Step 3 of the input (time 0.3)".
std::string NameOfStep(const std::vector<double> &times, int step);

std::optional<double> RequestedTime(vtkInformation *output);

// For evenly spaced steps from time 0.
int NearestStep(vtkInformation *output, double duration, int lastStep);

// The body of a RequestDataObject, for a first output like some data or like the input.
int MatchType(vtkDataObject *like, vtkInformationVector *outputs);
int MatchInputType(vtkInformationVector *input, vtkInformationVector *outputs);

// Sets an output's timeline, or removes it if there are no times.
void OfferTimes(vtkInformation *output, const std::vector<double> &times);

} // namespace kineflow

#endif
