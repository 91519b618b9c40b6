/**
 * @class vtkKineflowRepresentation
 * @brief A surface representation whose input goes to a mapper of its own as it is.
 *
 * It has all of the surface representation's properties, but extracts and decimates nothing.
 */
#ifndef vtkKineflowRepresentation_h
#define vtkKineflowRepresentation_h

#include "KineflowRenderingModule.h"

#include <vtkBoundingBox.h>
#include <vtkDataObject.h>
#include <vtkGeometryRepresentation.h>
#include <vtkSmartPointer.h>

class KINEFLOWRENDERING_EXPORT vtkKineflowRepresentation : public vtkGeometryRepresentation {
public:
  vtkAbstractTypeMacro(vtkKineflowRepresentation, vtkGeometryRepresentation);

  int ProcessViewRequest(vtkInformationRequestKey *request, vtkInformation *in,
                         vtkInformation *out) override;
  vtkDataObject *GetRenderedDataObject(int) override { return this->Data; }
  /// Every selection calls it, even on hidden ones. The parent's takes the mapper for its own kind.
  void SetArrayIdNames(const char *, const char *) override {}

  /// How many times a buffer was filled or a shader was made.
  virtual int GetBuildCount() = 0;

  vtkKineflowRepresentation(const vtkKineflowRepresentation &) = delete;
  void operator=(const vtkKineflowRepresentation &) = delete;

protected:
  /// Takes over the mapper.
  explicit vtkKineflowRepresentation(vtkMapper *mapper);
  ~vtkKineflowRepresentation() override;

  int RequestData(vtkInformation *, vtkInformationVector **, vtkInformationVector *) override;
  bool NeedsOrderedCompositing() override { return false; }

  /// What is delivered to the renderer. Its type must not depend on the input, since a client has
  /// none, and receives the type that it gets from empty polydata.
  virtual vtkSmartPointer<vtkDataObject> PieceOf(vtkDataObject *input) = 0;

  /// By the properties alone, since a client has no data.
  virtual bool IsTranslucent();

  /// All MPI ranks call it together, before the piece is delivered.
  virtual void AddFiguresOfAllRanks(vtkDataObject *) {}

  /// Where the data is; and where it is drawn, with the data as it arrived there.
  virtual vtkBoundingBox BoundsOf(vtkDataObject *data) = 0;
  virtual void PrepareMapper(vtkDataObject *delivered) = 0;

private:
  void KeepBlendingInOrder(vtkInformation *in, bool isInteractive);

  vtkSmartPointer<vtkDataObject> Data;
  bool HasWarned = false;
};

#endif
