#include "Heap.h"

#include <vtk_hdf5.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <random>

namespace kineflow {
namespace {

constexpr uint64_t Version = 1;
constexpr uint64_t PagesCheckedAtOpen = 32, PagesKept = 8;
constexpr uint64_t RoomForMetadata = 1 << 16, MetadataOfAPage = 1 << 10;
const char *const VersionName = "kineflow_model_version";

// HDF5 would print its errors, and other readers may rely on that afterwards.
class Silence {
public:
  Silence() {
    H5Eget_auto2(H5E_DEFAULT, &this->Printer, &this->Context);
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  }
  ~Silence() { H5Eset_auto2(H5E_DEFAULT, this->Printer, this->Context); }

private:
  H5E_auto2_t Printer = nullptr;
  void *Context = nullptr;
};

// Passes on the result of an HDF5 call, or throws its deepest cause.
hid_t Checked(hid_t result, const char *what) {
  if (result >= 0)
    return result;
  std::string cause;
  H5Ewalk2(
      H5E_DEFAULT, H5E_WALK_UPWARD,
      [](unsigned, const H5E_error2_t *error, void *text) {
        *static_cast<std::string *>(text) = error->desc ? error->desc : "";
        return 1;
      },
      &cause);
  throw Failure(std::string(what) + " (" + cause + ").");
}

hid_t Written(hid_t result) { return Checked(result, "The file could not be written"); }
hid_t Intact(hid_t result) { return Checked(result, "The file is damaged"); }

void CheckSystem(int code, const char *what) {
  if (code != 0)
    throw Failure(std::string(what) + ": " + std::strerror(code) + ".");
}

// The format of HDF5 1.10 has checksums on all its own structures.
hid_t NewAccess() {
  const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
  H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110);
  H5Pset_meta_block_size(access, 0);
  H5Pset_small_data_block_size(access, 0);
  return access;
}

void WriteNumbers(hid_t file, const char *name, const uint64_t *values, hsize_t count) {
  const Handle space(H5Screate_simple(1, &count, nullptr));
  const Handle attribute(
      Written(H5Acreate2(file, name, H5T_STD_U64LE, space, H5P_DEFAULT, H5P_DEFAULT)));
  Written(H5Awrite(attribute, H5T_NATIVE_UINT64, values));
}

void ReadNumbers(hid_t file, const char *name, uint64_t *values, hssize_t count) {
  const Handle attribute(Intact(H5Aopen(file, name, H5P_DEFAULT)));
  Expect(H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) == count,
         "an attribute has the wrong size");
  Intact(H5Aread(attribute, H5T_NATIVE_UINT64, values));
}

std::string NameOfPage(uint64_t number) { return "page " + std::to_string(number); }

std::string NameOfPiece(uint64_t number) {
  return number == 0 ? "/" : "piece " + std::to_string(number);
}

// Returns its size.
uint64_t Open(const std::string &path, Handle &file) {
  std::error_code unreadable;
  const uint64_t fileBytes = std::filesystem::file_size(path, unreadable);
  CheckSystem(access(path.c_str(), R_OK) != 0 ? errno : unreadable.value(),
              "The file could not be read");
  file.Reset(Checked(H5Fopen(path.c_str(), H5F_ACC_RDONLY, Handle(NewAccess())),
                     "The file is truncated or damaged, or is not a Kineflow model"));
  if (Intact(H5Aexists(file, VersionName)) == 0)
    throw Failure("The file is HDF5, but is not a Kineflow model.");
  uint64_t version = 0;
  ReadNumbers(file, VersionName, &version, 1);
  if (version > Version)
    throw Failure("The file is of version " + std::to_string(version) +
                  ", from a newer Kineflow. This one reads version " + std::to_string(Version) +
                  ".");
  Expect(version > 0, "it claims an absurd size or version");
  return fileBytes;
}

} // namespace

Draft::Draft(const std::string &path) {
  std::error_code unresolved;
  const std::filesystem::path target = std::filesystem::weakly_canonical(path, unresolved);
  CheckSystem(unresolved.value(), "The file could not be made");
  this->Target = target;
  struct stat earlier = {};
  const bool replaces = stat(target.c_str(), &earlier) == 0;
  if (replaces && !S_ISREG(earlier.st_mode))
    throw Failure("That name belongs to something that is not a file.");
  CheckSystem(replaces && access(target.c_str(), W_OK) != 0 ? errno : 0,
              "The file could not be replaced");
  this->Own =
      target.parent_path() / ("kineflow-" + std::to_string(std::random_device()()) + ".part");
  this->Descriptor = open(this->Own.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  CheckSystem(this->Descriptor < 0 ? errno : 0, "The file could not be made");
  if (replaces)
    fchmod(this->Descriptor, earlier.st_mode);
}

Draft::~Draft() {
  close(this->Descriptor);
  unlink(this->Own.c_str());
}

void Draft::Reserve(uint64_t bytes) {
  if (bytes > this->Reserved)
    CheckSystem(posix_fallocate(this->Descriptor, static_cast<off_t>(this->Reserved),
                                static_cast<off_t>(bytes - this->Reserved)),
                "The file could not be written");
  this->Reserved = std::max(bytes, this->Reserved);
}

void Draft::Commit(uint64_t bytes) {
  const bool isDone = ftruncate(this->Descriptor, static_cast<off_t>(bytes)) == 0 &&
                      fsync(this->Descriptor) == 0 &&
                      rename(this->Own.c_str(), this->Target.c_str()) == 0;
  CheckSystem(isDone ? 0 : errno, "The file could not be written");
}

bool Handle::Reset(int64_t id) {
  const bool closes = this->Id < 0 || H5Idec_ref(this->Id) >= 0;
  this->Id = id;
  return closes;
}

// HDF5 cannot close a file after a failed write, so the room for each is reserved beforehand.
PageWriter::PageWriter(const std::string &path) : Output(path), Room(RoomForMetadata) {
  const Silence silence;
  Draft(path).Reserve(RoomForMetadata); // on a file of its own, since HDF5 empties this one
  this->File.Reset(Written(
      H5Fcreate(this->Output.Path().c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, Handle(NewAccess()))));
  this->Output.Reserve(RoomForMetadata);
  WriteNumbers(this->File, VersionName, &Version, 1);
}

void PageWriter::Write(uint64_t piece, kf_span bytes) {
  const Silence silence;
  const hsize_t size = bytes.size;
  const uint64_t number = this->PageCounts[piece]++;
  const bool isNewGroup = piece > 0 && number == 0;
  this->Output.Reserve(this->Room += size + (1 + isNewGroup) * MetadataOfAPage);
  const std::string name = NameOfPiece(piece);
  const Handle group(Written(
      isNewGroup ? H5Gcreate2(this->File, name.c_str(), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)
                 : H5Gopen2(this->File, name.c_str(), H5P_DEFAULT)));
  const Handle space(H5Screate_simple(1, &size, nullptr)), layout(H5Pcreate(H5P_DATASET_CREATE));
  H5Pset_chunk(layout, 1, &size);
  H5Pset_fletcher32(layout);
  H5Pset_obj_track_times(layout, false);
  Handle page(Written(H5Dcreate2(group, NameOfPage(number).c_str(), H5T_STD_U8LE, space,
                                 H5P_DEFAULT, layout, H5P_DEFAULT)));
  Written(H5Dwrite(page, H5T_NATIVE_UINT8, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes.data));
  Written(page.Reset(-1) ? 0 : -1);
}

void PageWriter::Commit(const std::vector<Ending> &pieces) {
  const Silence silence;
  this->Output.Reserve(this->Room += pieces.size() * MetadataOfAPage);
  std::vector<uint64_t> numbers;
  for (const Ending &piece : pieces) {
    const Handle group(
        Written(H5Gopen2(this->File, NameOfPiece(piece.Piece).c_str(), H5P_DEFAULT)));
    WriteNumbers(group, "heap_bytes", &piece.Size, 1);
    WriteNumbers(group, "index", piece.Index.data(), piece.Index.size());
    numbers.push_back(piece.Piece);
  }
  if (numbers != std::vector<uint64_t>{0})
    WriteNumbers(this->File, "pieces", numbers.data(), numbers.size());
  hsize_t size = 0;
  Written(H5Fflush(this->File, H5F_SCOPE_LOCAL));
  Written(H5Fget_filesize(this->File, &size));
  Written(this->File.Reset(-1) ? 0 : -1);
  this->Output.Commit(size);
}

std::vector<uint64_t> PiecesIn(const std::string &path) {
  const Silence silence;
  Handle file;
  const uint64_t fileBytes = Open(path, file);
  if (Intact(H5Aexists(file, "pieces")) == 0)
    return {0};
  const hssize_t count = H5Sget_simple_extent_npoints(
      Handle(H5Aget_space(Handle(Intact(H5Aopen(file, "pieces", H5P_DEFAULT))))));
  Expect(count > 0 && static_cast<uint64_t>(count) < fileBytes,
         "it claims an absurd number of pieces");
  std::vector<uint64_t> numbers(count);
  ReadNumbers(file, "pieces", numbers.data(), count);
  Expect(std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end(),
         "its pieces are out of order");
  return numbers;
}

HeapReader::HeapReader(const std::string &path, uint64_t piece) {
  const Silence silence;
  Handle file;
  const uint64_t fileBytes = Open(path, file);
  this->Group.Reset(Intact(H5Gopen2(file, NameOfPiece(piece).c_str(), H5P_DEFAULT)));
  ReadNumbers(this->Group, "heap_bytes", &this->Size, 1);
  ReadNumbers(this->Group, "index", this->IndexAddress.data(), 2);
  Expect(this->Size <= fileBytes, "it claims an absurd size or version");
  for (uint64_t page = std::min((this->Size + PageBytes - 1) / PageBytes, PagesCheckedAtOpen);
       page-- > 0;)
    this->PageAt(page);
  if (this->Size <= PagesKept * PageBytes) // it is all in memory
    this->Group.Reset(-1);
}

const std::vector<uint8_t> &HeapReader::PageAt(uint64_t number) {
  if (const auto found = this->Pages.find(number); found != this->Pages.end())
    return found->second;
  const Silence silence;
  std::vector<uint8_t> bytes(std::min(PageBytes, this->Size - number * PageBytes));
  const Handle page(Intact(H5Dopen2(this->Group, NameOfPage(number).c_str(), H5P_DEFAULT)));
  const auto count = static_cast<hssize_t>(bytes.size());
  Expect(H5Sget_simple_extent_npoints(Handle(H5Dget_space(page))) == count &&
             H5Dget_storage_size(page) >= bytes.size(),
         "a page has the wrong size");
  Intact(H5Dread(page, H5T_NATIVE_UINT8, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes.data()));
  if (this->Pages.size() == PagesKept)
    this->Pages.clear();
  return this->Pages[number] = std::move(bytes);
}

void HeapReader::Check(Address address) const {
  Expect(address[0] <= this->Size && address[1] <= this->Size - address[0],
         "a part claims an absurd size");
}

void HeapReader::Read(Address address, uint8_t *to) {
  this->Check(address);
  for (uint64_t at = address[0], end = at + address[1]; at < end;) {
    const uint64_t count = std::min(end - at, PageBytes - at % PageBytes);
    to = std::copy_n(this->PageAt(at / PageBytes).data() + at % PageBytes, count, to);
    at += count;
  }
}

kf_span HeapReader::Read(Address address) {
  this->Check(address);
  this->Lent.resize(address[1]);
  this->Read(address, this->Lent.data());
  return {this->Lent.data(), this->Lent.size()};
}

} // namespace kineflow
