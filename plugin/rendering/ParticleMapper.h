#ifndef Kineflow_ParticleMapper_h
#define Kineflow_ParticleMapper_h

#include "ColorTable.h"
#include "Core.h"

extern "C" {
#include "sieve.h"
}

#include <vtkOpenGLPolyDataMapper.h>

#include <vector>

namespace kineflow {

// Draws the input's points as spheres: each is a square in which rays meet the true sphere.
class ParticleMapper : public vtkOpenGLPolyDataMapper {
public:
  static ParticleMapper *New();
  vtkTypeMacro(ParticleMapper, vtkOpenGLPolyDataMapper);

  // These do not rebuild buffers or shaders. A fading age of 0 is off.
  void SetParticles(vtkPolyData *particles);
  void SetRadius(double radius) { this->Radius = radius; }
  void SetFadingAge(double age) { this->FadingAge = age; }

  int GetBuildCount() const { return this->BuildCount; }

  void ReleaseGraphicsResources(vtkWindow *window) override;

protected:
  ParticleMapper();

  void ComputeBounds() override;
  void UpdateBufferObjects(vtkRenderer *renderer, vtkActor *actor) override;
  bool GetNeedToRebuildShaders(vtkOpenGLHelper &helper, vtkRenderer *renderer,
                               vtkActor *actor) override;
  void GetShaderTemplate(Shaders shaders, vtkRenderer *renderer, vtkActor *actor) override;
  void SetMapperShaderParameters(vtkOpenGLHelper &helper, vtkRenderer *renderer,
                                 vtkActor *actor) override;
  void SetCameraShaderParameters(vtkOpenGLHelper &helper, vtkRenderer *renderer,
                                 vtkActor *actor) override;
  void RenderPieceDraw(vtkRenderer *renderer, vtkActor *actor) override;

private:
  enum Coloring { Plain, ThroughTable, GivenColors };

  vtkDataArray *Ages();
  bool AreSmall(vtkRenderer *renderer, vtkActor *actor) const;
  bool DrawThroughSieve(vtkActor *actor);
  void UploadPositions();
  void UploadColors();
  void Upload(vtkDataArray *array, const kf_narrowing &how, GraphicsBuffer &buffer);

  vtkNew<vtkPolyData> Particles;
  vtkMTimeType ParticlesVersion = 0, PositionsVersion = 0, ColorsVersion = 0, AgesVersion = 0;
  double Radius = 1, FadingAge = 0, Origin[3] = {};
  Coloring Colored = Plain;
  bool IsSmall = false, IsFlat = false, SmallShaderIsFlat = false;
  bool MayBeClear = false; // then a sphere may hide nothing, even in the opaque pass
  kf_spheres Spheres = {};
  kf_sieve Sieve = {};
  GraphicsBuffer Positions, Values, AgeValues;
  ColorTable Table;
  std::vector<float> Staging;
  int BuildCount = 0;
};

} // namespace kineflow

#endif
