#include "Team.h"

#include <vtkMultiProcessController.h>

#include <algorithm>
#include <numeric>

namespace kineflow::team {
namespace {

constexpr int Tag = 0x4b46;

// Whether the failure that is being thrown is known on every rank. The core passes on only its
// text.
bool isFailureShared = false;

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

void Check() {
  if (Size() > 1)
    Agree(nullptr);
}

void Together(const std::function<void()> &work) {
  isFailureShared = false;
  try {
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
  const std::vector<double> own(values, values + count);
  Check();
  Controller()->AllReduce(own.data(), values, count,
                          how == KF_SUM ? vtkCommunicator::SUM_OP : vtkCommunicator::MAX_OP);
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

std::vector<std::string> Gather(const std::string &own) {
  if (Size() == 1)
    return {own};
  const kf_list sent = {1, const_cast<char *>(own.data()), static_cast<int64_t>(own.size()), 0};
  const kf_team ranks = ForCore();
  kf_mail mail = {};
  const Owned<kf_mail, kf_free_mail> owner(&mail);
  Call(kf_start_mail, &mail, &ranks, 1);
  Exchange(std::vector<kf_list>(Size(), sent).data(), mail.incoming);
  std::vector<std::string> all(Size());
  for (int rank = 0; rank < Size(); rank++)
    all[rank].assign(static_cast<const char *>(mail.incoming[rank].items),
                     mail.incoming[rank].count);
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
