#include "ControlBuffers.h"

namespace kineflow {

int ControlBuffers::Reset(vtkWindow *window, int keyCount, int slots, bool mayUploadAll,
                          Uploader uploader) {
  this->Release(window);
  this->Slots.resize(std::min(slots, keyCount));
  this->Upload = std::move(uploader);
  int uploads = 0;
  for (int key = 0; key + 1 < keyCount && slots >= keyCount && mayUploadAll; key++)
    uploads += this->Require(key);
  return uploads;
}

int ControlBuffers::Require(int key) {
  int uploads = 0;
  for (int needed = key; needed < key + 2 && !this->IsEmpty(); needed++) {
    Slot &slot = this->Slots[needed % this->Slots.size()];
    if (slot.Key == needed)
      continue;
    this->Upload(needed, slot.Buffer);
    slot.Key = needed;
    uploads++;
  }
  return uploads;
}

void ControlBuffers::Release(vtkWindow *window) {
  for (Slot &slot : this->Slots)
    slot.Buffer.Release(window);
  this->Slots.clear();
}

} // namespace kineflow
