#ifndef Kineflow_ParticleOutput_h
#define Kineflow_ParticleOutput_h

#include "Core.h"

#include <vtkCellArray.h>
#include <vtkSmartPointer.h>

#include <string>
#include <vector>

class vtkPolyData;

namespace kineflow {

// Hands the core's arrays over to VTK without copying them.
class ParticleOutput {
public:
  void Fill(kf_particle_table &table, const std::string &velocityName, vtkPolyData *output);
  static void AddSampled(kf_array &values, const std::string &name, vtkPolyData *output);

  // Bursts count down from -1, so their ids never meet those of the seeds' releases.
  static void NumberAsBurst(int burst, int earlierParticles, vtkPolyData *output);
  static void Append(const std::vector<vtkSmartPointer<vtkPolyData>> &parts, vtkPolyData *output);

  // ParaView asks for every array's ranges at each frame, and VTK takes longer to find them than
  // the tracer takes to make the frame. This fills VTK's caches.
  static void NoteRanges(vtkPolyData *output);

private:
  vtkCellArray *VerticesFor(vtkIdType count);

  vtkSmartPointer<vtkCellArray> Vertices; // shared by all frames with the same count
};

} // namespace kineflow

#endif
