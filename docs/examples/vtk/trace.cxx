// Carries two particles along a helix in a plain VTK pipeline, and prints where they end.
#include <vtkKineflowParticleTracer.h>
#include <vtkKineflowSyntheticFlow.h>

#include <vtkNew.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>

#include <cstdio>

int main() {
  vtkNew<vtkPoints> points;
  points->InsertNextPoint(0.25, 0, 0);
  points->InsertNextPoint(0, 0.125, 0.5);
  vtkNew<vtkPolyData> seeds;
  seeds->SetPoints(points);

  vtkNew<vtkKineflowSyntheticFlow> flow;
  vtkNew<vtkKineflowParticleTracer> tracer;
  tracer->SetInputConnection(0, flow->GetOutputPort());
  tracer->SetInputDataObject(1, seeds);
  if (!tracer->UpdateTimeStep(1.0))
    return 1;

  auto *particles = vtkPolyData::SafeDownCast(tracer->GetOutputDataObject(0));
  for (vtkIdType i = 0; i < particles->GetNumberOfPoints(); i++) {
    const double *position = particles->GetPoint(i);
    std::printf("%.6f %.6f %.6f\n", position[0], position[1], position[2]);
  }
}
