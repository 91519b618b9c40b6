// The HDF5 container of a model file: a run of bytes for each piece, in pages with checksums.
#ifndef Kineflow_Heap_h
#define Kineflow_Heap_h

#include "ModelCore.h"

#include <array>
#include <map>
#include <vector>

namespace kineflow {

using Address = std::array<uint64_t, 2>; // an offset and a size

constexpr uint64_t PageBytes = 1 << 22;

// A file that takes another's place only once it is whole and on the disk.
class Draft {
public:
  explicit Draft(const std::string &path);
  ~Draft();
  Draft(const Draft &) = delete;
  void operator=(const Draft &) = delete;

  const std::string &Path() const { return this->Own; }
  void Reserve(uint64_t bytes);
  void Commit(uint64_t bytes);

private:
  std::string Target, Own;
  int Descriptor = -1;
  uint64_t Reserved = 0;
};

// Closes an HDF5 object.
class Handle {
public:
  explicit Handle(int64_t id = -1) : Id(id) {}
  ~Handle() { this->Reset(-1); }
  Handle(const Handle &) = delete;
  void operator=(const Handle &) = delete;

  bool Reset(int64_t id); // returns whether the earlier one closed well
  operator int64_t() const { return this->Id; }

private:
  int64_t Id;
};

// The file that is being written. A piece's heap is in the root if it is the first rank's, and in a
// group of its own otherwise.
class PageWriter {
public:
  struct Ending {
    uint64_t Piece, Size;
    Address Index;
  };

  explicit PageWriter(const std::string &path);

  void Write(uint64_t piece, kf_span page);
  void Commit(const std::vector<Ending> &pieces);

private:
  Draft Output;
  Handle File;
  std::map<uint64_t, uint64_t> PageCounts; // by piece
  uint64_t Room = 0;
};

// The numbers of a file's pieces: one or more.
std::vector<uint64_t> PiecesIn(const std::string &path);

class HeapReader {
public:
  HeapReader(const std::string &path, uint64_t piece);

  Address Index() const { return this->IndexAddress; }
  void Check(Address address) const;
  void Read(Address address, uint8_t *to);

  // Lent until the next call.
  kf_span Read(Address address);

private:
  const std::vector<uint8_t> &PageAt(uint64_t number);

  Handle Group; // which keeps the file open
  Address IndexAddress = {};
  uint64_t Size = 0;
  std::map<uint64_t, std::vector<uint8_t>> Pages;
  std::vector<uint8_t> Lent;
};

} // namespace kineflow

#endif
