// A series to and from a model file. docs/model-layout.md has the layout.
#ifndef Kineflow_ModelFile_h
#define Kineflow_ModelFile_h

#include "InputSeries.h"
#include "ModelCore.h"

class vtkFieldData;

namespace kineflow {

// Leaves any earlier file as it was unless it succeeds. All MPI ranks call it together.
void WriteModelFile(const InputSeries &input, const kf_write_options &options,
                    const std::string &path, kf_progress progress);

// One piece of an open model file, as a series for the core.
class ModelFile {
public:
  ModelFile(const std::string &path, uint64_t piece);
  ~ModelFile();

  kf_series *Get() const;
  const std::vector<double> &Times() const; // empty for data without time
  vtkSmartPointer<vtkDataObject> NewOutput() const;
  vtkSmartPointer<vtkDataObject> OutlineAt(double time) const; // as in SceneReader
  // Gives an output port what filters for structured grids ask of it before there is data.
  void DescribeGrid(vtkInformation *port) const;
  std::string Summary() const;

  struct Act {
    int First = 0;
    kf_act_shape Shape = {};
    std::vector<kf_channel> Channels;
    std::vector<int> Landmarks;
    std::vector<bool> Moves;
  };

  // The act that a step is in.
  const Act &ActAt(int step) const;

  // Adds its records, as PlaybackFormat.h has them. They must fit in the budget, which they lessen.
  void AddRecords(const Act &act, double &budget, vtkFieldData *field) const;

private:
  struct State;
  std::unique_ptr<State> Own;
};

} // namespace kineflow

#endif
