#ifndef Kineflow_PlaybackMapper_h
#define Kineflow_PlaybackMapper_h

#include "ColorTable.h"
#include "ControlBuffers.h"
#include "Deformation.h"
#include "PlaybackShaders.h"

#include <vtkOpenGLPolyDataMapper.h>

#include <optional>

namespace kineflow {

struct PlaybackSettings {
  Displacement Displaced;
  std::string Normals, TextureCoordinates;
  double Budget = 0; // bytes of control points on the GPU

  auto Tied() const {
    return std::tie(this->Displaced.Array, this->Displaced.Scale, this->Displaced.AppliedShare,
                    this->Normals, this->TextureCoordinates, this->Budget);
  }
};

// Draws an act at any time. VTK draws the first step's surface, and the shaders move and colour it.
class PlaybackMapper : public vtkOpenGLPolyDataMapper {
public:
  static PlaybackMapper *New();
  vtkTypeMacro(PlaybackMapper, vtkOpenGLPolyDataMapper);

  // An act of each piece: one or more. A new time alone modifies nothing.
  void Show(const std::vector<std::shared_ptr<const PlaybackAct>> &acts,
            const PlaybackSettings &settings, const vtkBoundingBox &bounds, double time);

  // How many times a buffer was filled or a shader was made.
  int GetBuildCount() const;

  void Render(vtkRenderer *renderer, vtkActor *actor) override;
  void ReleaseGraphicsResources(vtkWindow *window) override;

protected:
  void ComputeBounds() override { this->Box.GetBounds(this->Bounds); }
  void BuildBufferObjects(vtkRenderer *renderer, vtkActor *actor) override;
  void ReplaceShaderValues(Shaders shaders, vtkRenderer *renderer, vtkActor *actor) override;
  void SetMapperShaderParameters(vtkOpenGLHelper &helper, vtkRenderer *renderer,
                                 vtkActor *actor) override;
  void RenderPieceStart(vtkRenderer *renderer, vtkActor *actor) override;
  void RenderPieceFinish(vtkRenderer *renderer, vtkActor *actor) override;

private:
  enum { Points, Normals, Scalars, CurveCount };

  std::optional<int> ColorAssociation() const;
  void ShowAct(const std::shared_ptr<const PlaybackAct> &act, const PlaybackSettings &settings,
               double time);
  void UploadControls(vtkWindow *window, const ControlArray &normals, const ControlArray &scalars);
  void UploadPrimitives(vtkActor *actor);

  std::vector<vtkSmartPointer<PlaybackMapper>> Others; // for the pieces after the first
  size_t OthersShown = 0;
  std::shared_ptr<const PlaybackAct> Act;
  PlaybackSettings Settings;
  vtkBoundingBox Box;
  Moment Now;
  std::tuple<int, std::string, int> ShownVersion;

  std::shared_ptr<const Deformation> Deformed;
  PlaybackFeatures Features;
  float ScalarOffset = 0; // that the shaders must add
  ControlBuffers Curves[CurveCount];
  std::optional<std::pair<const float *, const float *>> Uploaded; // the normals and scalars
  ColorTable Table;
  GraphicsBuffer Cells;
  int BuildCount = 0;
};

} // namespace kineflow

#endif
