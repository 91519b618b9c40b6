// The MPI ranks that run a filter, through ParaView's controller. With one rank nothing is sent.
//
// Every rank must call these in the same order, inside Together. Each first checks that no rank has
// failed, and throws that rank's failure if one has, so none is left waiting.
#ifndef Kineflow_Team_h
#define Kineflow_Team_h

#include "Core.h"

#include <functional>
#include <numeric>
#include <vector>

namespace kineflow::team {

int Rank();
int Size();

// This rank's place among those that share its machine. It sends nothing, and is known inside
// Together.
struct Seat {
  int Place = 0, Count = 1;
};
Seat OnThisMachine();

// If the work throws on any rank, this throws the same on all.
void Together(const std::function<void()> &work);

// Call it before anything else that may communicate, such as updating the input.
void Check();

void Combine(kf_combination how, double *values, int64_t count);
double Largest(double value);
double Sum(double value);
// Of the lower ranks' values.
double SumBefore(double value);

// Every rank's bytes, by rank.
std::vector<std::string> Gather(const std::string &own);

// The same, one after another in the memory that `makeRoom` gives for their sizes.
void GatherInto(const void *own, size_t size,
                const std::function<void *(const std::vector<size_t> &)> &makeRoom);

// Every rank's items, one after another.
template <typename Item> std::vector<Item> Concatenate(const std::vector<Item> &own) {
  std::vector<Item> all;
  GatherInto(own.data(), own.size() * sizeof(Item), [&](const std::vector<size_t> &sizes) {
    all.resize(std::accumulate(sizes.begin(), sizes.end(), size_t{0}) / sizeof(Item));
    return all.data();
  });
  return all;
}

// The same ranks, for the core.
kf_team ForCore();

} // namespace kineflow::team

#endif
