#include "vtkKineflowEmitter.h"

#include "Core.h"

#include <vtkObjectFactory.h>

#include <algorithm>

vtkStandardNewMacro(vtkKineflowEmitter);

kf_emitter vtkKineflowEmitter::Describe() const {
  kf_emitter emitter = {static_cast<kf_emitter_shape>(std::clamp<int>(this->Shape, 0, KF_PLANE)),
                        this->Count,
                        {},
                        {},
                        {}};
  std::copy_n(this->First, 3, emitter.first);
  std::copy_n(this->Second, 3, emitter.second);
  std::copy_n(this->Third, 3, emitter.third);
  return emitter;
}
