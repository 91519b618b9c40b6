/* Preloaded into pvpython, it fails one chosen allocation among those that are large enough to grow
   with the data. The others are mostly those of Python and of VTK's objects. */
#include <errno.h>
#include <stddef.h>

#define EXPORTED __attribute__((visibility("default")))

enum { LARGE = 12000 };

EXPORTED int large_allocations_left; /* the one that takes it from 1 to 0 fails */

/* NOLINTBEGIN(bugprone-reserved-identifier): glibc's own functions. */
void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t bytes);
void *__libc_memalign(size_t alignment, size_t bytes);
/* NOLINTEND(bugprone-reserved-identifier) */

static bool fails(size_t bytes) {
  if (bytes < LARGE || __atomic_load_n(&large_allocations_left, __ATOMIC_RELAXED) <= 0 ||
      __atomic_sub_fetch(&large_allocations_left, 1, __ATOMIC_RELAXED) != 0)
    return false;
  errno = ENOMEM;
  return true;
}

EXPORTED void *malloc(size_t bytes) { return fails(bytes) ? nullptr : __libc_malloc(bytes); }

EXPORTED void *calloc(size_t count, size_t size) {
  return fails(count * size) ? nullptr : __libc_calloc(count, size);
}

EXPORTED void *realloc(void *memory, size_t bytes) {
  return fails(bytes) ? nullptr : __libc_realloc(memory, bytes);
}

EXPORTED int posix_memalign(void **memory, size_t alignment, size_t bytes) {
  *memory = fails(bytes) ? nullptr : __libc_memalign(alignment, bytes);
  return *memory ? 0 : ENOMEM;
}
