#include "HeapWriter.h"

#include "Team.h"

#include <utility>

namespace kineflow {

HeapWriter::HeapWriter(const std::string &path) {
  if (team::Rank() == 0)
    this->File.emplace(path);
}

void HeapWriter::EndPage() {
  if (this->File)
    this->File->Write(0, {this->Page.data(), this->Page.size()});
  else
    this->Unsent.push_back(this->Page);
  this->Page.clear();
}

Address HeapWriter::Put(kf_span bytes) {
  if (bytes.size == 0)
    return {};
  const auto [known, isNew] =
      this->Known.try_emplace({kf_hash(0, bytes.data, bytes.size), bytes.size}, this->Size);
  for (size_t done = 0; isNew && done < bytes.size;) {
    const size_t count = std::min<size_t>(bytes.size - done, PageBytes - this->Page.size());
    this->Page.insert(this->Page.end(), bytes.data + done, bytes.data + done + count);
    done += count;
    this->Size += count;
    if (this->Page.size() == PageBytes)
      this->EndPage();
  }
  return {known->second, bytes.size};
}

// A page from each rank at a time, so that the first needs little room.
void HeapWriter::Flush() {
  const kf_team ranks = team::ForCore();
  kf_mail mail = {};
  const Owned<kf_mail, kf_free_mail> owner(&mail);
  while (team::Largest(!this->Unsent.empty()) > 0) {
    Call(kf_start_mail, &mail, &ranks, 1);
    if (!this->Unsent.empty()) {
      const std::vector<uint8_t> &page = this->Unsent.front();
      Call(kf_post, &mail, 0, page.data(), static_cast<int64_t>(page.size()));
      this->Unsent.pop_front();
    }
    Call(kf_deliver, &mail, &ranks);
    for (int rank = 0; rank < ranks.size && this->File; rank++)
      if (const kf_list &page = mail.incoming[rank]; page.count > 0)
        this->File->Write(rank, {static_cast<const uint8_t *>(page.items), kf_list_bytes(&page)});
  }
}

void HeapWriter::Commit(std::optional<Address> index) {
  std::vector<PageWriter::Ending> own;
  if (index)
    own.push_back({static_cast<uint64_t>(team::Rank()), this->Size, *index});
  if (index && !this->Page.empty())
    this->EndPage();
  this->Flush();
  const auto pieces = team::Concatenate(own);
  if (this->File)
    this->File->Commit(pieces);
}

} // namespace kineflow
