#ifndef Kineflow_ParticleOutput_h
#define Kineflow_ParticleOutput_h

#include "FlowCache.h"

#include <vtkCellArray.h>
#include <vtkSmartPointer.h>

#include <string>
#include <vector>

class vtkPolyData;

namespace kineflow {

// Hands the core's arrays over to VTK without copying them.
class ParticleOutput {
public:
  void FillTrace(kf_frame &frame, kf_trace_type type, const FlowArrays &flow, vtkPolyData *output);
  void FillEnded(kf_particle_table &table, const FlowArrays &flow, vtkPolyData *output);

  // Makes the ids of one tracer count up or down from `firstId`.
  static void Renumber(int firstId, int sign, int release, vtkPolyData *output);
  static void Append(const std::vector<vtkSmartPointer<vtkPolyData>> &parts, vtkPolyData *output);

  // ParaView asks for every array's ranges at each frame, and VTK takes longer to find them than
  // the tracer takes to make the frame. This fills VTK's caches.
  static void NoteRanges(vtkPolyData *output);

  static vtkDataArray *Basic(vtkPolyData *output, kf_basic basic, const FlowArrays &flow);

private:
  vtkCellArray *VerticesFor(vtkIdType count);

  vtkSmartPointer<vtkCellArray> Vertices; // shared by all frames with the same count
};

} // namespace kineflow

#endif
