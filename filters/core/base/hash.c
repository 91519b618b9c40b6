#include "base/hash.h"

#include <string.h>

enum { CHUNK = 1 << 16, STREAMS = 4, STRIDE = STREAMS * 16 };

static uint64_t fold(uint64_t a, uint64_t b) {
  const __uint128_t product = (__uint128_t)(a ^ 0x9e3779b97f4a7c15U) * (b ^ 0xd1b54a32d192ed03U);
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline void absorb(uint64_t state[STREAMS], const char *data) {
  for (size_t stream = 0; stream < STREAMS; stream++) {
    uint64_t words[2];
    memcpy(words, data + sizeof words * stream, sizeof words);
    state[stream] = fold(state[stream] ^ words[0], words[1]);
  }
}

static uint64_t hash_chunk(uint64_t seed, const char *data, size_t bytes) {
  uint64_t state[STREAMS] = {fold(seed, 0), fold(seed, 1), fold(seed, 2), fold(seed, 3)};
  for (; bytes >= STRIDE; data += STRIDE, bytes -= STRIDE)
    absorb(state, data);
  char tail[STRIDE] = {};
  memcpy(tail, data, bytes);
  absorb(state, tail);
  return fold(fold(state[0], state[1]), fold(state[2], state[3]));
}

uint64_t kf_hash(uint64_t hash, const void *data, size_t bytes) {
  uint64_t sum = bytes;
  /* Even a parallel region of one thread costs a system call. */
  if (bytes <= CHUNK)
    return fold(hash, bytes > 0 ? sum + hash_chunk(0, data, bytes) : sum);
#pragma omp parallel for reduction(+ : sum) if (bytes > (size_t)4 * CHUNK)
  for (size_t begin = 0; begin < bytes; begin += CHUNK)
    sum += hash_chunk(begin, (const char *)data + begin,
                      bytes - begin < CHUNK ? bytes - begin : CHUNK);
  return fold(hash, sum);
}
