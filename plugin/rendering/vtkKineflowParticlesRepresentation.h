/**
 * @class vtkKineflowParticlesRepresentation
 * @brief Draws points as shaded spheres. xml/Representations.xml describes the properties.
 */
#ifndef vtkKineflowParticlesRepresentation_h
#define vtkKineflowParticlesRepresentation_h

#include "vtkKineflowRepresentation.h"

class KINEFLOWRENDERING_EXPORT vtkKineflowParticlesRepresentation
    : public vtkKineflowRepresentation {
public:
  static vtkKineflowParticlesRepresentation *New();
  vtkTypeMacro(vtkKineflowParticlesRepresentation, vtkKineflowRepresentation);

  // These do not mark the representation modified, as nothing need execute again.
  void SetParticleRadius(double radius) { this->ParticleRadius = radius; }
  void SetFadingAge(double age) { this->FadingAge = age; }

  int GetBuildCount() override;

  vtkKineflowParticlesRepresentation(const vtkKineflowParticlesRepresentation &) = delete;
  void operator=(const vtkKineflowParticlesRepresentation &) = delete;

protected:
  vtkKineflowParticlesRepresentation();
  ~vtkKineflowParticlesRepresentation() override = default;

  void SetPointArrayToProcess(int, const char *) override {}
  vtkSmartPointer<vtkDataObject> PieceOf(vtkDataObject *input) override;
  bool IsTranslucent() override { return this->FadingAge > 0 || this->Superclass::IsTranslucent(); }
  void AddFiguresOfAllRanks(vtkDataObject *piece) override;
  vtkBoundingBox BoundsOf(vtkDataObject *data) override;
  void PrepareMapper(vtkDataObject *delivered) override;

private:
  double RadiusFor(vtkDataObject *data) const;

  double ParticleRadius = 0;
  double FadingAge = 0;
};

#endif
