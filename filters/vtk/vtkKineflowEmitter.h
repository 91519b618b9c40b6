/**
 * @class vtkKineflowEmitter
 * @brief The shape that the tracer takes seeds from, or counts residence time in.
 *
 * The members are those of kf_emitter, and xml/Emitters.xml names them for each shape.
 */
#ifndef vtkKineflowEmitter_h
#define vtkKineflowEmitter_h

#include "KineflowFiltersModule.h"

#include <vtkObject.h>

struct kf_emitter;

class KINEFLOWFILTERS_EXPORT vtkKineflowEmitter : public vtkObject {
public:
  static vtkKineflowEmitter *New();
  vtkTypeMacro(vtkKineflowEmitter, vtkObject);

  vtkSetMacro(Shape, int);
  vtkSetMacro(Count, int);
  vtkSetVector3Macro(First, double);
  vtkSetVector3Macro(Second, double);
  vtkSetVector3Macro(Third, double);
  void SetRadius(double radius) { this->SetSecond(radius, 0, 0); }
  void SetSize(double size) { this->SetThird(size, 0, 0); }

#ifndef __VTK_WRAP__
  kf_emitter Describe() const;
#endif

  vtkKineflowEmitter(const vtkKineflowEmitter &) = delete;
  void operator=(const vtkKineflowEmitter &) = delete;

protected:
  vtkKineflowEmitter() = default;
  ~vtkKineflowEmitter() override = default;

private:
  int Shape = 0;
  int Count = 0;
  double First[3] = {}, Second[3] = {}, Third[3] = {};
};

#endif
