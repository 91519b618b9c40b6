#ifndef Kineflow_ControlBuffers_h
#define Kineflow_ControlBuffers_h

#include "GraphicsBuffer.h"

#include <deque>
#include <functional>

namespace kineflow {

// One array's control points on the GPU: at all keys, or at a window of them that follows the time.
class ControlBuffers {
public:
  using Uploader = std::function<void(int key, GraphicsBuffer &)>;

  // Uploads all keys if it may and there is a slot for each, and returns how many it uploaded.
  int Reset(vtkWindow *window, int keyCount, int slots, bool mayUploadAll, Uploader uploader);

  // Makes a key and the next resident, and returns how many it had to upload.
  int Require(int key);
  GraphicsBuffer &At(int key) { return this->Slots[key % this->Slots.size()].Buffer; }

  bool IsEmpty() const { return this->Slots.empty(); }
  void Release(vtkWindow *window);

private:
  struct Slot {
    int Key = -1;
    GraphicsBuffer Buffer;
  };

  std::deque<Slot> Slots;
  Uploader Upload;
};

} // namespace kineflow

#endif
