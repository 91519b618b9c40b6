/**
 * @class vtkKineflowPlaybackRepresentation
 * @brief Plays the interpolator's model from GPU buffers.
 *
 * The model has no time steps, so a new time executes nothing. xml/Representations.xml describes
 * the properties.
 */
#ifndef vtkKineflowPlaybackRepresentation_h
#define vtkKineflowPlaybackRepresentation_h

#include "vtkKineflowRepresentation.h"

#include <memory>

class KINEFLOWRENDERING_EXPORT vtkKineflowPlaybackRepresentation
    : public vtkKineflowRepresentation {
public:
  static vtkKineflowPlaybackRepresentation *New();
  vtkTypeMacro(vtkKineflowPlaybackRepresentation, vtkKineflowRepresentation);

  void SetDisplacementArray(const char *name);
  void SetDisplacementScale(double scale);
  void SetGraphicsMemory(double megabytes);
  void SetShowEdges(bool shows) { this->SetRepresentation(shows ? SURFACE_WITH_EDGES : SURFACE); }

  void SetUpdateTime(double time) override;
  int GetBuildCount() override;

  vtkKineflowPlaybackRepresentation(const vtkKineflowPlaybackRepresentation &) = delete;
  void operator=(const vtkKineflowPlaybackRepresentation &) = delete;

protected:
  vtkKineflowPlaybackRepresentation();
  ~vtkKineflowPlaybackRepresentation() override;

  void SetPointArrayToProcess(int role, const char *name) override;
  vtkSmartPointer<vtkDataObject> PieceOf(vtkDataObject *input) override;
  vtkBoundingBox BoundsOf(vtkDataObject *data) override;
  void PrepareMapper(vtkDataObject *delivered) override;

private:
  struct State;
  std::unique_ptr<State> Own;
};

#endif
