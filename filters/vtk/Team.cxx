#include "Team.h"

#include <vtkMultiProcessController.h>

#include <algorithm>
#include <numeric>
#include <unistd.h>

namespace kineflow::team {
namespace {

constexpr int Tag = 0x4b46; // MPI promises tags only up to 32767

// VTK cuts a long message into parts, but skips a broadcast or a reduction whose count does not
// fit an int.
constexpr int64_t LongestCollective = 1 << 20;

// Whether the failure that is being thrown is known on every rank. The core passes on only its
// text.
bool isFailureShared = false;

const vtkMultiProcessController *surveyed = nullptr;
Seat seat;

vtkMultiProcessController *Controller() { return vtkMultiProcessController::GetGlobalController(); }

// Throws the failure of the lowest rank that has one.
void Agree(const Failure *own) {
  const int offer = own ? Rank() : Size();
  int first = 0;
  Controller()->AllReduce(&offer, &first, 1, vtkCommunicator::MIN_OP);
  if (first == Size())
    return;
  char text[1024] = {static_cast<char>(own ? own->Status : KF_OK)};
  std::string(own ? own->what() : "").copy(text + 1, sizeof text - 2);
  Controller()->Broadcast(text, sizeof text, first);
  isFailureShared = true;
  throw Failure(text + 1, static_cast<kf_status>(text[0]));
}

// In each round the ranks pair off, and the lower of a pair sends first.
void Exchange(const kf_list *outgoing, kf_list *incoming) {
  const int rank = Rank(), size = Size();
  std::vector<vtkIdType> own(size), all(own.size() * size);
  std::transform(outgoing, outgoing + size, own.begin(),
                 [](const kf_list &list) { return list.count; });
  Check();
  Controller()->AllGather(own.data(), all.data(), size);
  for (int other = 0; other < size; other++)
    Call(kf_list_resize, &incoming[other], all[other * size + rank]);
  Check();
  for (int round = 0; round < size; round++) {
    const int other = (round - rank + size) % size;
    const auto sent = static_cast<vtkIdType>(kf_list_bytes(&outgoing[other]));
    const auto received = static_cast<vtkIdType>(kf_list_bytes(&incoming[other]));
    if (other == rank)
      kf_copy(incoming[rank].items, outgoing[rank].items, sent);
    if (other > rank && sent > 0)
      Controller()->Send(static_cast<const char *>(outgoing[other].items), sent, other, Tag);
    if (other != rank && received > 0)
      Controller()->Receive(static_cast<char *>(incoming[other].items), received, other, Tag);
    if (other < rank && sent > 0)
      Controller()->Send(static_cast<const char *>(outgoing[other].items), sent, other, Tag);
  }
}

// Launchers may deal ranks to machines in any order.
void FindSeat() {
  if (Size() == 1 || surveyed == Controller())
    return;
  char name[256] = {};
  gethostname(name, sizeof name - 1);
  const std::vector<std::string> hosts = Gather(name);
  seat = {static_cast<int>(std::count(hosts.begin(), hosts.begin() + Rank(), name)),
          static_cast<int>(std::count(hosts.begin(), hosts.end(), name))};
  Check();
  surveyed = Controller();
}

Failure FailureOf(const std::exception &exception) {
  const auto *failure = dynamic_cast<const Failure *>(&exception);
  return failure ? *failure : Failure(MessageOf(exception), KF_OUT_OF_MEMORY);
}

kf_status StatusOf(kf_error *error, const std::function<void()> &work) {
  try {
    work();
    return KF_OK;
  } catch (const std::exception &exception) {
    return KF_FAIL(error, FailureOf(exception).Status, "%s", MessageOf(exception).c_str());
  }
}

} // namespace

int Rank() { return Controller() ? Controller()->GetLocalProcessId() : 0; }
int Size() { return Controller() ? Controller()->GetNumberOfProcesses() : 1; }
Seat OnThisMachine() { return Size() > 1 ? seat : Seat(); }

void Check() {
  if (Size() > 1)
    Agree(nullptr);
}

void Together(const std::function<void()> &work) {
  isFailureShared = false;
  try {
    FindSeat();
    work();
    Check();
  } catch (const std::exception &exception) {
    const Failure failure = FailureOf(exception);
    try {
      if (Size() > 1 && !isFailureShared)
        Agree(&failure);
    } catch (const Failure &) {
      isFailureShared = false;
      throw;
    }
    isFailureShared = false;
    throw;
  }
}

void Combine(kf_combination how, double *values, int64_t count) {
  if (Size() == 1)
    return;
  std::vector<double> own(std::min(count, LongestCollective));
  Check();
  for (int64_t first = 0; first < count; first += LongestCollective) {
    const int64_t length = std::min(count - first, LongestCollective);
    std::copy_n(values + first, length, own.begin());
    Controller()->AllReduce(own.data(), values + first, length,
                            how == KF_SUM ? vtkCommunicator::SUM_OP : vtkCommunicator::MAX_OP);
  }
}

double Largest(double value) {
  Combine(KF_LARGEST, &value, 1);
  return value;
}

double Sum(double value) {
  Combine(KF_SUM, &value, 1);
  return value;
}

double SumBefore(double value) {
  const std::vector<double> all = Concatenate<double>({value});
  return std::accumulate(all.begin(), all.begin() + Rank(), 0.0);
}

void GatherInto(const void *own, size_t size,
                const std::function<void *(const std::vector<size_t> &)> &makeRoom) {
  std::vector<double> counts(Size());
  counts[Rank()] = static_cast<double>(size);
  Combine(KF_SUM, counts.data(), Size());
  const std::vector<size_t> sizes(counts.begin(), counts.end());
  char *place = static_cast<char *>(makeRoom(sizes));
  Check();
  for (int rank = 0; rank < Size(); place += sizes[rank++]) {
    if (rank == Rank())
      std::copy_n(static_cast<const char *>(own), size, place);
    for (size_t done = 0; Size() > 1 && done < sizes[rank]; done += LongestCollective)
      Controller()->Broadcast(
          place + done,
          static_cast<vtkIdType>(std::min<size_t>(sizes[rank] - done, LongestCollective)), rank);
  }
}

std::vector<std::string> Gather(const std::string &own) {
  std::string bytes;
  std::vector<size_t> ends(Size() + 1);
  GatherInto(own.data(), own.size(), [&](const std::vector<size_t> &sizes) {
    std::partial_sum(sizes.begin(), sizes.end(), ends.begin() + 1);
    bytes.resize(ends.back());
    return bytes.data();
  });
  std::vector<std::string> all(Size());
  for (int rank = 0; rank < Size(); rank++)
    all[rank] = bytes.substr(ends[rank], ends[rank + 1] - ends[rank]);
  return all;
}

kf_team ForCore() {
  return {Rank(), Size(), nullptr,
          [](void *, kf_combination how, double *values, int64_t count, kf_error *error) {
            return StatusOf(error, [&] { Combine(how, values, count); });
          },
          [](void *, const kf_list *outgoing, kf_list *incoming, kf_error *error) {
            return StatusOf(error, [&] { Exchange(outgoing, incoming); });
          }};
}

} // namespace kineflow::team
