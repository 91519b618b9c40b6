#ifndef Kineflow_HeapWriter_h
#define Kineflow_HeapWriter_h

#include "Heap.h"

#include <deque>
#include <optional>

namespace kineflow {

// Fills the heap of this MPI rank's piece. The first rank writes the pages of all to the one file.
class HeapWriter {
public:
  explicit HeapWriter(const std::string &path);

  // Bytes that are there already are not stored again.
  Address Put(kf_span bytes);

  // All ranks call these together. A piece with no index is left out of the file.
  void Flush();
  void Commit(std::optional<Address> index);

private:
  void EndPage();

  std::optional<PageWriter> File;
  std::vector<uint8_t> Page;
  std::deque<std::vector<uint8_t>> Unsent;
  uint64_t Size = 0;
  std::map<std::pair<uint64_t, uint64_t>, uint64_t> Known; // by hash and size
};

} // namespace kineflow

#endif
